"""Putting a game on the table or taking it off, and where the panel then goes."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.engine import amendments, undo_labels
from companion.engine.moves import Move, PrintedNumbers
from companion.engine.setup import Setup
from companion.errors import CompanionError, RecordError
from companion.live import side_actions
from companion.live.match import Match
from companion.messages import Phrase, msg
from display import places
from display.context import Context, Notice
from display.navigation import Action, BackTo, Destination, Goto, Instead, Place


def to_table(ctx: Context) -> Goto:
    """The game on the table, its score sheet if it is over, or Home if there is none."""
    match = ctx.match
    if not match:
        return Goto(places.Home())
    if match.timeline.standing.finished:
        return Goto(places.ScoreSheet(match))
    return Goto(places.Paused(match) if match.paused else places.Play(match))


def start(ctx: Context) -> Goto:
    """Opens the game in progress afresh, if there is one."""
    table = ctx.table
    table.put(None)
    if game_id := table.left_on_table:
        try:
            table.put(table.open(game_id))
        except CompanionError as error:
            _cannot_open(ctx, game_id, error)
    elif ctx.language_unchosen:
        return Goto(places.Language(first=True))
    return to_table(ctx)


def afresh(ctx: Context, place: Place | None) -> Instead | None:
    """For a screen of a saved game that has changed while other screens covered it."""
    if not isinstance(place, places.OfGame) or place.match is ctx.match:
        return None
    if ctx.store.games.revision(place.match.id) == place.match.revision:
        return None
    return Instead(replace(place, match=ctx.table.open(place.match.id)))


def home(ctx: Context) -> Goto:
    ctx.table.leave()
    return to_table(ctx)


def begin(ctx: Context, setup: Setup, first_moves: Sequence[Move] = ()) -> Goto:
    ctx.table.begin(setup, first_moves)
    return to_table(ctx)


def resume(ctx: Context, game_id: int) -> Goto | None:
    try:
        match = ctx.table.resume(game_id)
    except RecordError as error:
        _cannot_open(ctx, game_id, error)
        return None
    known = match.timeline.printed_numbers
    if any(match.box.get(key, value) != value for key, value in known.items()):
        offer = msg("Rescore with My box"), partial(rescore, match, match.box)
        ctx.tell(
            Notice(msg("This game has other printed numbers than My box"), "news", None, offer)
        )
    return to_table(ctx)


def back_to(ctx: Context, match: Match) -> Goto | BackTo:
    """A game that is not on the table was reached from its score sheet."""
    return to_table(ctx) if match is ctx.match else BackTo(places.ScoreSheet)


def logged(ctx: Context, match: Match) -> Goto | BackTo:
    """Back to the game after a correction, saying what it was."""
    if match.undo_label:
        ctx.tell(match.undo_label)
    return back_to(ctx, match)


def rescore(
    match: Match, numbers: PrintedNumbers, also: Callable[[], None] | None = None
) -> places.Amend | None:
    """There is nothing to ask if the corrected numbers change nothing that has happened."""
    amendment, label = amendments.rescore(match.timeline, numbers), undo_labels.stored("rescore")
    if amendment.conflict or amendment.done.standing != match.timeline.standing:
        return places.Amend(match, amendment, label, msg("Rescore this game?"), also)
    side_actions.apply_amendment(match, amendment, label, also)
    return None


def spare_offer(
    ctx: Context, game_id: int, show: Callable[[int], Destination]
) -> tuple[Phrase, Action] | None:
    """For a game that no longer replays. `show` is given its number once it is mended."""
    from companion.storage import garbled_games

    if not (copy := garbled_games.sound_copy(ctx.store, game_id)):
        return None
    return msg("Use its spare copy"), lambda: show(garbled_games.mend(ctx.store, game_id, copy))


def _cannot_open(ctx: Context, game_id: int, error: CompanionError) -> None:
    garbled = isinstance(error, RecordError)
    offer = spare_offer(ctx, game_id, partial(resume, ctx)) if garbled else None
    words = msg(
        "Game {number} is kept, but cannot be opened. {cause}", number=game_id, cause=error.message
    )
    ctx.tell(Notice(words, "refusal", None, offer))
