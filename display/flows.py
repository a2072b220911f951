"""Putting a game on the table or taking it off, and where the panel then goes."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine import amendments, rulesets, undo_labels
from companion.engine.entry import AnyEntry
from companion.engine.game import Game
from companion.engine.moves import Move, PrintedNumbers
from companion.engine.setup import RuleSet, Setup
from companion.errors import ChangedElsewhere, CompanionError, RecordError
from companion.games import OTHER
from companion.live import crowds, side_actions
from companion.live.edits import PastEntry, Proposal
from companion.live.match import Match
from companion.live.tabletop import is_unplayed, news_of_abandoning
from companion.messages import Phrase, msg
from display import dialogs, places
from display.context import Context, Notice
from display.navigation import Action, BackTo, Destination, Goto, Instead, Place

BACK_TO_SEATING = msg("Back to New game")


def to_table(ctx: Context) -> Goto:
    """Go to the game on the table, to its score sheet if it is over, or Home if there is none."""
    match = ctx.match
    if not match:
        return Goto(places.Home())
    if match.timeline.standing.finished or crowds.is_crowded(match.timeline):
        return Goto(places.ScoreSheet(match.id))
    return Goto(places.Paused(match.id) if match.paused else places.Play(match.id))


def start(ctx: Context) -> Goto:
    """Go to the first screen. A game that was left on the table is read from the store again."""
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


def leave_table(ctx: Context) -> Goto:
    """Take the game off the table, to be resumed later, and go Home."""
    ctx.table.leave()
    return to_table(ctx)


def back_to_seating(ctx: Context) -> Goto:
    """Drop the game on the table if nothing has been played, and open New game with its seats."""
    from companion.starting.seating import Seating  # not needed to resume a game
    from companion.starting.shelf import Shelf

    if not (ctx.match and is_unplayed(ctx.match.timeline)):
        return to_table(ctx)
    game, setup, language = ctx.match.timeline.game, ctx.match.timeline.setup, ctx.language.code
    if game is OTHER:
        shelf = Shelf(ctx.store, ctx.rule_folders)
        seating = shelf.seating(setup.rules.switches, setup.mode, language)
    else:
        seating = Seating(ctx.store, game, setup.rules, language)
    seating.seat_as_in(setup)
    ctx.table.abandon()
    ctx.seating = seating
    return Goto(places.NewGame())


def tell_abandoned(ctx: Context, game_id: int, kept: bool) -> None:
    """Say that a game has been abandoned, with a key that brings it back."""
    take_back = msg("Undo"), partial(resume, ctx, game_id)
    ctx.tell(Notice(news_of_abandoning(kept), "news", 10, take_back))


def ask_which_box(game: Game, then: Callable[[RuleSet], Place]) -> dialogs.Choose:
    """Ask which edition the players own, and open the place that `then` gives for its rules."""

    def with_box(box: str) -> Destination:
        return Instead(then(rulesets.shipped(game, box)))

    entries = [
        dialogs.MenuEntry(label, partial(with_box, box), note, picture="icons/box")
        for box, (label, note) in game.rule_sets.boxes.items()
    ]
    title = msg("Which box is on the table?")
    return dialogs.Choose(title, entries, game.rule_sets.box_question, game.id)


def begin(ctx: Context, setup: Setup, first_moves: Sequence[Move] = ()) -> Goto:
    """Save a new game, put it on the table and go to it."""
    ctx.table.begin(setup, first_moves)
    return to_table(ctx)


def resume(ctx: Context, game_id: int) -> Goto | None:
    """Put a saved game on the table and go to it, or say why it cannot be opened."""
    try:
        match = ctx.table.resume(game_id)
    except RecordError as error:
        _cannot_open(ctx, game_id, error)
        return None
    known = match.timeline.printed_numbers
    if any(match.box.get(key, value) != value for key, value in known.items()):
        offer = msg("Rescore with My box"), partial(rescore, match, match.box)
        words = msg("This game has other printed numbers than My box")
        ctx.tell(Notice(words, "news", None, offer))
    return to_table(ctx)


def back_to_game(ctx: Context, match: Match) -> Goto | BackTo:
    """Go back to the table or, for a game that is not on it, to that game's score sheet."""
    return to_table(ctx) if match is ctx.match else BackTo(places.ScoreSheet)


def after_correction(ctx: Context, match: Match) -> Goto | BackTo:
    """Say what has just been logged, and go back to the game."""
    if match.undo_label and not ctx.notice:  # the entry may have said it better
        ctx.tell(match.undo_label)
    return back_to_game(ctx, match)


def side_action_entry(match: Match, action_id: str) -> tuple[AnyEntry, str]:
    """Return the entry of a side action, and the menu that offers it."""
    for side_action in side_actions.on_offer(match):
        if side_action.id == action_id and side_action.entry:
            return side_action.entry, side_action.menu
    raise ChangedElsewhere


def rescore(
    match: Match, numbers: PrintedNumbers, also: Callable[[], None] | None = None
) -> dialogs.Amend | None:
    """Ask whether to rescore a game with corrected numbers, and to save `also` with it.

    If the numbers change nothing that has happened, save at once and return None.
    """
    amendment, label = amendments.rescore(match.timeline, numbers), undo_labels.stored("rescore")
    if amendment.conflict or amendment.done.standing != match.timeline.standing:
        return dialogs.Amend(match, amendment, label, msg("Rescore this game?"), also)
    side_actions.apply_amendment(match, amendment, label, also)
    return None


def preview(match: Match, proposal: Proposal) -> dialogs.Amend:
    """Ask whether to apply an amendment."""
    return dialogs.Amend(match, proposal.amendment, proposal.label, msg("Apply the change?"))


def edit(ask: Callable[[Match, int], PastEntry], match: Match, at: int) -> dialogs.PastMove:
    """Ask for moves at one place in the log, and then whether to apply what they lead to."""
    entry = ask(match, at)

    def then() -> dialogs.Amend:
        proposal = entry.propose()
        entry.target.reopen()  # in case the players cancel
        return preview(match, proposal)

    return dialogs.PastMove(entry.target, then)


def spare_copy_offer(
    ctx: Context, game_id: int, show: Callable[[int], Destination]
) -> tuple[Phrase, Action] | None:
    """Return a key that mends a garbled game from its spare copy, if it has a sound one.

    The key then calls `show` with the number of the mended game.
    """
    from companion.storage import garbled_games

    if not (copy := garbled_games.sound_copy(ctx.store, game_id)):
        return None
    return msg("Use its spare copy"), lambda: show(garbled_games.mend(ctx.store, game_id, copy))


def _cannot_open(ctx: Context, game_id: int, error: CompanionError) -> None:
    """Say why a game cannot be opened, and offer its spare copy if it is garbled."""
    garbled = isinstance(error, RecordError)
    offer = spare_copy_offer(ctx, game_id, partial(resume, ctx)) if garbled else None
    words = msg(
        "Game {number} is kept, but cannot be opened. {cause}", number=game_id, cause=error.message
    )
    ctx.tell(Notice(words, "refusal", None, offer))
