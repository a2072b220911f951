"""Logging side actions and amendments without losing the move that is half entered."""

from collections.abc import Callable, Sequence

from companion.engine import undo_labels
from companion.engine.amendments import Amendment
from companion.engine.entry import DraftStep, EntryContext, SideAction
from companion.engine.gaps import actions_in, gaps_until
from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Line, Timeline, as_line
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


def surviving_draft(match: Match, after: Timeline) -> DraftHistory:
    """Return the draft if it can still be finished once the game is `after`, and else none.

    Undo will take back that change first, and then the taps of the draft.
    """
    if not match.draft or after.standing.finished:
        return ()
    before, then = EntryContext.of(match.timeline, match.box), EntryContext.of(after, match.box)
    entry = before.entry
    history = drafts.readable(match.draft, before)
    draft = drafts.last_tap(history, entry).draft
    same_turn = after.standing.turn.seat == match.timeline.standing.turn.seat
    fits = same_turn and then.entry.id == entry.id and entry.fits(then, draft)
    return drafts.with_tap(history, entry, DraftStep(draft, logged=1)) if fits else ()


def on_offer(match: Match) -> Sequence[SideAction]:
    """Return the side actions that the game offers now."""
    return EntryContext.of(with_open_moves(match), match.box).side_actions()


def log_beside_the_turn(match: Match, moves: Sequence[Move | Line], label: str = "") -> None:
    """Log moves as one step of Undo. An open move is logged first, since these build on it."""
    with match.one_write():
        if laid := open_moves(match):
            match.play(*laid)
        if moves:
            after = match.timeline.with_numbers(match.box).plus(map(as_line, moves))
            match.play(*moves, draft=surviving_draft(match, after), label=label)


def apply_amendment(
    match: Match, amendment: Amendment, label: str, also: Callable[[], None] | None = None
) -> None:
    """Save an amendment, in one write with whatever `also` saves."""
    amended = amendment.done
    if amendment.original.lines != match.timeline.lines:
        raise IllegalMove(msg("A move was logged meanwhile: cancel, and make this change again"))
    with match.one_write():
        if also:
            also()
        if amended != match.timeline:
            match.amend(amended, label, surviving_draft(match, amended))


def gaps_before_turn_of(match: Match, seat: int) -> list[Line]:
    """Return the gaps that lead to a seat's turn, or raise `IllegalMove`."""
    after = with_open_moves(match)
    arrived = after.standing.turn.seat == seat != match.timeline.standing.turn.seat
    return [] if arrived else gaps_until(after, seat)


def skip_to(match: Match, seat: int) -> None:
    """Make it a seat's turn, by logging the actions before it as missed."""
    gaps = gaps_before_turn_of(match, seat)
    log_beside_the_turn(match, gaps, undo_labels.stored("missed", actions_in(gaps)))
