"""An entry at work on a target: the one path from a choice to a saved move, for every screen."""

from typing import Any

from msgspec.structs import replace

from companion.engine.entry import DraftStep, EntryContext
from companion.engine.moves import Caption, IllegalMove, Move
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Timeline, as_line
from companion.live import drafts
from companion.live.targets import LiveTarget, Target
from companion.messages import Phrase, joined, msg


class MoveEditor:
    """`seat` is the one seat that is served, as on a phone; None is the whole table."""

    def __init__(self, target: Target, *, advice: bool = False, seat: int | None = None) -> None:
        self.target, self.advice, self.seat = target, advice, seat
        self.match = target.match if isinstance(target, LiveTarget) else None
        self._asked: tuple[EntryContext[Any], object, Prompt] | None = None

    @property
    def context(self) -> EntryContext[Any]:
        return replace(self.target.context, advice=self.advice, seat=self.seat)

    @property
    def draft(self) -> Any:
        return drafts.last_tap(self.target.draft_history, self.target.entry).draft

    @property
    def begun(self) -> bool:
        return self.target.entry.begun(self.draft)

    @property
    def prompt(self) -> Prompt:
        context, given = self.target.context, (self.target.draft_history, self.advice, self.seat)
        if not self._asked or self._asked[0] is not context or self._asked[1] != given:
            self._asked = context, given, self.target.entry.prompt(self.context, self.draft)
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
        return self.target.entry.scanned(self.context, self.draft, meaning, tag)

    def take(self, choice: Choice) -> Phrase:
        """As `choose`, for a choice that the entry itself has named."""
        target, entry, context = self.target, self.target.entry, self.context
        outcome = entry.choose(context, self.draft, choice)
        steps = [moves for moves in (outcome.closed, outcome.moves) if moves]
        tap, match = DraftStep(outcome.draft, 1 if outcome.replaces else len(steps)), self.match
        history = drafts.with_tap(target.draft_history, entry, tap)
        if not match:
            target.keep(history, steps)
            return outcome.news
        with match.one_write():
            if outcome.replaces:
                kept = match.timeline.first(len(match.timeline.steps) - outcome.replaces)
                match.amend(kept.plus(map(as_line, (*outcome.closed, *outcome.moves))), "", history)
            else:
                target.keep(history, steps)
            match.learn(outcome.habits)
        return joined(" · ", outcome.news, _end_news(context.timeline, match.timeline))

    def correct(self, fix: Move) -> None:
        """Log the correction that a refusal offered, and keep the draft."""
        target = self.target
        target.keep(
            drafts.with_tap(target.draft_history, target.entry, DraftStep(self.draft, 1)), [[fix]]
        )

    @property
    def undo_label(self) -> Caption | None:
        history, entry = self.target.draft_history, self.target.entry
        tap, before = drafts.last_tap(history, entry), drafts.last_tap(history[:-1], entry)
        if history and tap.draft != before.draft:
            return Caption("", entry.last_tap(self.context, before.draft, tap.draft))
        if self.match and (tap.logged or not history):
            return self.match.undo_label
        return Caption("", msg("the last tap")) if history else None

    def undo(self) -> None:
        history = self.target.draft_history
        if not self.undo_label:
            raise IllegalMove(msg("There is nothing to undo"))
        steps = drafts.last_tap(history, self.target.entry).logged if history else 1
        self.target.take_back(history[:-1], steps)

    @property
    def redo_label(self) -> Caption | None:
        return self.match.redo_label if self.match and not self.target.draft_history else None

    def redo(self) -> None:
        if not (self.match and self.redo_label):
            raise IllegalMove(msg("There is nothing to redo"))
        self.match.redo()


def _end_news(before: Timeline, after: Timeline) -> Phrase:
    """Announce the end of the game, if it has just been triggered."""
    turn = after.standing.turn
    if before.standing.turn.final or not turn.final or after.standing.finished:
        return ""
    if turn.over:
        return msg("The end is triggered, and play stops")
    return msg("Last round! {name} takes the final turn", name=after.names[turn.final.seat])
