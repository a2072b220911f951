"""An entry at work on a target: the one path from a choice to a saved move, for every screen."""

from typing import Any

from msgspec.structs import replace

from companion.engine.entry import Moment, Tap
from companion.engine.moves import Caption, IllegalMove, Move
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Timeline, as_line
from companion.live import drafts
from companion.live.targets import LiveTarget, Target
from companion.messages import Phrase, joined, msg


class Sitting:
    """`seat` is the one seat that is served, as on a phone; None is the whole table."""

    def __init__(self, target: Target, *, advice: bool = False, seat: int | None = None) -> None:
        self.target, self.advice, self.seat = target, advice, seat
        self.match = target.match if isinstance(target, LiveTarget) else None
        self._asked: tuple[Moment[Any], object, Prompt] | None = None

    @property
    def moment(self) -> Moment[Any]:
        return replace(self.target.moment, advice=self.advice, seat=self.seat)

    @property
    def draft(self) -> Any:
        return drafts.last_tap(self.target.trail, self.target.entry).draft

    @property
    def begun(self) -> bool:
        return self.target.entry.begun(self.draft)

    @property
    def prompt(self) -> Prompt:
        moment, given = self.target.moment, (self.target.trail, self.advice, self.seat)
        if not self._asked or self._asked[0] is not moment or self._asked[1] != given:
            self._asked = moment, given, self.target.entry.prompt(self.moment, self.draft)
        return self._asked[2]

    def choose(self, choice: Choice) -> Phrase:
        """Returns any news. A refusal raises `IllegalMove`, and has changed nothing."""
        option = self.prompt.option(choice.id)
        if option is None:
            raise IllegalMove(msg("That cannot be chosen now"))
        if option.refusal:
            raise IllegalMove(option.refusal, option.fix)
        return self.take(choice)

    def scanned(self, meaning: str, tag: str) -> Choice | None:
        """What the tag would choose, to be given to `take`."""
        return self.target.entry.scanned(self.moment, self.draft, meaning, tag)

    def take(self, choice: Choice) -> Phrase:
        """As `choose`, for a choice that the entry itself has named."""
        target, entry, moment = self.target, self.target.entry, self.moment
        outcome = entry.choose(moment, self.draft, choice)
        steps = [moves for moves in (outcome.closed, outcome.moves) if moves]
        tap, match = Tap(outcome.draft, 1 if outcome.replaces else len(steps)), self.match
        trail = drafts.with_tap(target.trail, entry, tap)
        if not match:
            target.keep(trail, steps)
            return outcome.news
        with match.one_write():
            if outcome.replaces:
                kept = match.timeline.first(len(match.timeline.steps) - outcome.replaces)
                match.amend(kept.plus(map(as_line, (*outcome.closed, *outcome.moves))), "", trail)
            else:
                target.keep(trail, steps)
            match.learn(outcome.habits)
        return joined(" · ", outcome.news, _end_news(moment.timeline, match.timeline))

    def correct(self, fix: Move) -> None:
        """Log the correction that a refusal offered, and keep the draft."""
        target = self.target
        target.keep(drafts.with_tap(target.trail, target.entry, Tap(self.draft, 1)), [[fix]])

    @property
    def undo_label(self) -> Caption | None:
        trail, entry = self.target.trail, self.target.entry
        tap, before = drafts.last_tap(trail, entry), drafts.last_tap(trail[:-1], entry)
        if trail and tap.draft != before.draft:
            return Caption("", entry.last_tap(self.moment, before.draft, tap.draft))
        if self.match and (tap.logged or not trail):
            return self.match.undo_label
        return Caption("", msg("the last tap")) if trail else None

    def undo(self) -> None:
        trail = self.target.trail
        if not self.undo_label:
            raise IllegalMove(msg("There is nothing to undo"))
        steps = drafts.last_tap(trail, self.target.entry).logged if trail else 1
        self.target.take_back(trail[:-1], steps)

    @property
    def redo_label(self) -> Caption | None:
        return self.match.redo_label if self.match and not self.target.trail else None

    def redo(self) -> None:
        if not (self.match and self.redo_label):
            raise IllegalMove(msg("There is nothing to redo"))
        self.match.redo()


def _end_news(before: Timeline, after: Timeline) -> Phrase:
    turns = after.standing.turns
    if before.standing.turns.last is not None or turns.last is None or after.standing.finished:
        return ""
    if turns.over:
        return msg("The end is triggered, and play stops")
    return msg(
        "Last round! {name} takes the final turn", name=after.names[turns.last % turns.seats]
    )
