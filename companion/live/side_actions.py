"""Logging side actions and amendments without losing the move that is half entered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from companion.engine import undo_labels
from companion.engine.amendments import Amendment
from companion.engine.corrections import ending_action
from companion.engine.entry import DraftStep, EntryContext, SideAction
from companion.engine.gaps import actions_in, gaps_until
from companion.engine.moves import IllegalMove, Move, PrintedNumbers
from companion.engine.my_box import NewBox
from companion.engine.timeline import Line, Timeline
from companion.live import drafts
from companion.live.drafts import DraftHistory
from companion.live.match import Match
from companion.messages import msg


def open_moves(match: Match) -> tuple[Line, ...]:
    """Return the moves that the draft has put on the table, though nobody has ended them."""
    if not match.draft:
        return ()
    context = EntryContext.of(match.timeline, match.box)
    entry = context.entry
    history = drafts.readable(match.draft, context)
    return entry.open_moves(context, drafts.last_tap(history, entry).draft)


def with_open_moves(match: Match) -> Timeline:
    """Return the game as the play screen shows it, with its open moves played."""
    return match.timeline.plus(open_moves(match))


def _is_half_entered(match: Match) -> bool:
    if not match.draft:
        return False
    context = EntryContext.of(match.timeline, match.box)
    draft = drafts.last_tap(drafts.readable(match.draft, context), context.entry).draft
    return context.entry.begun(draft)


def would_lose_draft(match: Match, after: Timeline) -> bool:
    """Return whether a half-entered move could not be finished once the game is `after`."""
    if not _is_half_entered(match):
        return False
    return not _carried_over(match.draft, match.timeline, after, match.box)


def _carried_over(
    stored: DraftHistory, was: Timeline, now: Timeline, box: PrintedNumbers
) -> DraftHistory:
    """Return what is left of a draft when the game changes under it.

    Undo will take back that change first, and then the taps of the draft. Where each screen has its
    own draft, the change is somebody else's, so any taps of the draft come first.
    """
    if now.standing.finished or was.standing.finished:
        return ()
    before, after = EntryContext.of(was, box), EntryContext.of(now, box)
    entry = before.entry
    if after.entry.id != entry.id or not (stored or entry.own_drafts):
        return ()
    history = drafts.readable(stored, before)
    draft = drafts.last_tap(history, entry).draft
    same_turn = now.standing.turn.seat == was.standing.turn.seat
    if not (entry.fits(after, draft) and (same_turn or entry.independent)):
        return ()
    if not entry.own_drafts:
        return drafts.with_tap(history, entry, DraftStep(draft, logged=1))
    if entry.begun(draft):
        return drafts.logging_nothing(history, entry)
    return drafts.with_tap((), entry, DraftStep(entry.in_place(before, after, draft), logged=1))


@contextmanager
def beside_the_draft(match: Match) -> Iterator[None]:
    """Change the log in one write, and keep as much of the table's draft as still fits."""
    stored, was, steps_of_undo = match.draft, match.timeline, len(match.state.log.done)
    layout = match.cells_id
    with match.one_write():
        yield
        if match.timeline is was or match.cells_id != layout:  # its cell may be another player's
            return
        if kept := _carried_over(stored, was, match.timeline, match.box):
            match.keep_draft(kept)
        elif stored and len(match.state.log.done) > steps_of_undo:
            match.set_aside(stored)


def on_offer(match: Match) -> Sequence[SideAction]:
    """Return the side actions that the game offers now."""
    laid = open_moves(match)
    offered = EntryContext.of(
        match.timeline.plus(laid), match.box, unended=len(laid)
    ).side_actions()
    # An open move may be the game's last, but play has not ended until it is logged.
    ending = ending_action(match.timeline, half_entered=not laid and _is_half_entered(match))
    return [ending, *offered] if ending else offered


def log_beside_the_turn(match: Match, moves: Sequence[Move | Line], label: str = "") -> None:
    """Log moves as one step of Undo. An open move is logged first, since these build on it."""
    with match.one_write():
        if laid := open_moves(match):
            match.play(*laid)
        if moves:
            with beside_the_draft(match):
                match.play(*moves, label=label)


def log_new_numbers(match: Match, new: NewBox) -> None:
    """Save a game as mended numbers score it. My box learns them in the same step of Undo."""
    with beside_the_draft(match):
        if new.rescored and new.rescored.lines != match.timeline.lines:
            match.amend(new.rescored, undo_labels.stored("rescore"))
        match.learn(new.habits)


def apply_amendment(
    match: Match, amendment: Amendment, label: str, also: Callable[[], None] | None = None
) -> None:
    """Save an amendment, in one write with whatever `also` saves."""
    amended = amendment.done
    if amendment.original.lines != match.timeline.lines:
        raise IllegalMove(msg("A move was logged meanwhile: cancel, and make this change again"))
    with beside_the_draft(match):
        if also:
            also()
        if amended != match.timeline:
            match.amend(amended, label)


def gaps_before_turn_of(match: Match, seat: int) -> list[Line]:
    """Return the gaps that lead to a seat's turn, or raise `IllegalMove`."""
    after = with_open_moves(match)
    arrived = after.standing.turn.seat == seat != match.timeline.standing.turn.seat
    return [] if arrived else gaps_until(after, seat)


def skip_to(match: Match, seat: int) -> None:
    """Make it a seat's turn, by logging the actions before it as missed."""
    gaps = gaps_before_turn_of(match, seat)
    log_beside_the_turn(match, gaps, undo_labels.stored("missed", actions_in(gaps)))
