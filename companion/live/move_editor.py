"""The one path from a choice to a saved move, for the panel and for phones."""

from contextlib import nullcontext
from math import inf
from typing import Any

from msgspec.structs import replace

from companion.engine.entry import DraftStep, EntryContext
from companion.engine.moves import Caption, Fix, Gap, IllegalMove, Slip, caption
from companion.engine.prompts import Choice, Prompt
from companion.engine.timeline import Line, Timeline, as_line
from companion.live import drafts
from companion.live.targets import LiveTarget, OwnDraftTarget, Target
from companion.messages import Phrase, joined, msg

_LOOK_SECONDS = 0.8  # quicker than anyone does what a prompt shows


class MoveEditor:
    """Shows the prompt of a target's entry, applies choices to it, and undoes them.

    `seat` is the one seat that it serves, as on a phone. With None it serves the whole table.
    `phone` is the id of the phone that it serves, if it is not the panel's.
    """

    def __init__(
        self, target: Target, *, advice: bool = False, seat: int | None = None, phone: str = ""
    ) -> None:
        self.target, self.advice, self.seat, self.phone = target, advice, seat, phone
        self.match = target.match if isinstance(target, LiveTarget) else None
        self._prompt: Prompt | None = None
        self._context: object = None  # this and the next are what the prompt was made from
        self._inputs: object = None

    @property
    def context(self) -> EntryContext[Any]:
        return replace(self.target.context, advice=self.advice, seat=self.seat, phone=self.phone)

    @property
    def draft(self) -> Any:
        return drafts.last_tap(self.target.draft_history, self.target.entry).draft

    @property
    def begun(self) -> bool:
        """Whether a move is half entered."""
        return self.target.entry.begun(self.draft)

    @property
    def prompt(self) -> Prompt:
        """The question that is asked now. It is worked out again only when something changes."""
        inputs = self.target.draft_history, self.advice, self.seat
        context = self.target.context
        if not self._prompt or self._context is not context or self._inputs != inputs:
            self._prompt = self.target.entry.prompt(self.context, self.draft)
            self._context, self._inputs = context, inputs
        return self._prompt

    def opened_by(self, choice: Choice) -> str:
        """Return the id of the side action that a screen must open for a choice, if any."""
        option = self.prompt.option(choice.id)
        return option.opens if option and option.enabled else ""

    def choose(self, choice: Choice, shown_for: float = inf) -> Phrase:
        """Apply a choice and return any news, or raise `IllegalMove` and change nothing.

        `shown_for` is how many seconds its option has been in view, if the screen knows.
        """
        prompt = self.prompt
        known = (*prompt.options, *prompt.late, *prompt.spots)
        option = next((option for option in known if option.id == choice.id), None)
        if option is None:
            raise IllegalMove(msg("That cannot be chosen now"))
        if option.refusal:
            raise IllegalMove(option.refusal, option.fix)
        if option.too_soon and shown_for < _LOOK_SECONDS:
            raise IllegalMove(option.too_soon)
        return "" if option.opens else self.take(choice)

    def scanned(self, meaning: str, tag: str) -> Choice | None:
        """Return the choice that a tag makes, if any, to be given to `take`."""
        return self.target.entry.scanned(self.context, self.draft, meaning, tag)

    def take(self, choice: Choice, draft: Any = None) -> Phrase:
        """Apply a choice as `choose` does, without checking that the prompt offers it.

        A `draft` takes the place of the present one, for a screen that has made its own.
        """
        target, entry, context = self.target, self.target.entry, self.context
        outcome = entry.choose(context, self.draft if draft is None else draft, choice)
        steps = [moves for moves in (outcome.closed, outcome.moves) if moves]
        if outcome.moves and as_line(outcome.moves[0]).move.entered_for() is not None:
            steps[-1:] = [(move,) for move in outcome.moves]  # each seat can take back its own
        step = DraftStep(outcome.draft, logged=1 if outcome.replaces else len(steps))
        history = drafts.with_tap(target.draft_history, entry, step)
        if not (match := self.match):
            target.keep(history, steps)
            if isinstance(target, OwnDraftTarget):
                target.match.learn(outcome.habits)
            return outcome.news
        with match.one_write():
            if outcome.replaces:
                kept = match.timeline.first(len(match.timeline.steps) - outcome.replaces)
                match.amend(kept.plus(map(as_line, (*outcome.closed, *outcome.moves))), "", history)
            else:
                target.keep(history, steps)
            match.learn(outcome.habits)
        return joined(" · ", outcome.news, _end_news(context.timeline, match.timeline))

    def go_to(self, draft: Any) -> None:
        """Make this the draft, as if a tap had led to it."""
        target = self.target
        target.keep(drafts.with_tap(target.draft_history, target.entry, DraftStep(draft)), [])

    def correct(self, fix: Fix) -> Phrase:
        """Do what a refusal offered, and say what that did.

        A correction keeps the draft, so that the refused choice can be made again. The mend of a
        slip sees to that choice itself.
        """
        if isinstance(fix, Slip):
            return self.take(Choice(fix.choice))
        target, step, names = (
            self.target,
            DraftStep(self.draft, logged=1),
            self.context.timeline.names,
        )
        target.keep(drafts.with_tap(target.draft_history, target.entry, step), [[fix]])
        if isinstance(fix, Gap):
            return msg("{name}'s turn is marked as not logged", name=names[fix.seat])
        return caption(fix, names)

    def label_of_fix(self, fix: Fix) -> Phrase:
        """Say what a refusal's offer would do, and to whose cards or turn."""
        if isinstance(fix, Slip):
            return fix.label
        names = self.context.timeline.names
        if isinstance(fix, Gap):
            skipped, playing = (names[seat] for seat in self.seats_of_fix(fix))
            return msg("Skip {name}'s turn: {other} is playing", name=skipped, other=playing)
        return fix.as_offer(names)

    def seats_of_fix(self, fix: Fix) -> tuple[int, ...]:
        """Return the seats that a screen must log for, if a refusal's offer is to apply there."""
        if isinstance(fix, Gap):
            return fix.seat, self.context.timeline.plus([Line(fix)]).standing.turn.seat
        return fix.seats if isinstance(fix, Slip) else ()

    @property
    def undo_label(self) -> Caption | None:
        """What Undo would take back: the last tap of the draft, or else the last change."""
        return self._to_undo()[0]

    @property
    def seats_of_undo(self) -> set[int]:
        """The seats whose move or tap Undo would take back."""
        return self._to_undo()[1]

    def _to_undo(self) -> tuple[Caption | None, set[int]]:
        history, entry, context = self.target.draft_history, self.target.entry, self.context
        tap, before = drafts.last_tap(history, entry), drafts.last_tap(history[:-1], entry)
        changed = history and tap.draft != before.draft
        if changed and (what := entry.last_tap(context, before.draft, tap.draft)):
            seat = entry.tapped_for(context, before.draft, tap.draft)
            if self.match and tap.logged and not entry.begun(tap.draft):  # the turn may have passed
                seat = min(self.match.seats_of_undo, default=seat)
            if seat is None:
                return Caption("", what), set()
            return Caption(context.timeline.names[seat], what), {seat}
        if self.match and (tap.logged or not history):
            return self.match.undo_label, self.match.seats_of_undo
        return Caption("", msg("the last tap")) if history else None, set()

    def undo(self, by: str = "") -> None:
        """Take back the last tap, with any moves that it logged, or else the last change.

        Whoever made it can then be told, with the name of the player who took it back, `by`.
        """
        history, (what, seats) = self.target.draft_history, self._to_undo()
        if not what:
            raise IllegalMove(msg("There is nothing to undo"))
        steps = drafts.last_tap(history, self.target.entry).logged if history else 1
        with self.match.one_write() if self.match else nullcontext():
            self.target.take_back(history[:-1], steps)
            if self.match:
                self.match.note_taken_back(seats, what, self.phone, by)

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
