"""Questions about a play's seats that several menus ask."""

from collections.abc import Callable
from functools import partial

from companion.editing.editor import PlayEditor
from companion.engine.scores import Score, digits
from companion.formats import number
from companion.messages import Phrase, msg
from companion.storage.players import SavedPlayer
from display import dialogs
from display.context import Context, Notice
from display.dialogs import MenuEntry
from display.navigation import Action, BackTo, Destination, Place

Accept = Callable[[str], Destination]


def known_player(ctx: Context, prompt: Phrase, accept: Accept, note: Phrase = "") -> MenuEntry:
    """Return the entry that gives `accept` the name of a saved player."""
    name_of = ctx.store.players.name
    choose = dialogs.ChoosePlayer(prompt, lambda player_id: accept(name_of(player_id)))
    return MenuEntry(msg("Choose a player"), choose, note, picture="icons/people")


def retyped(
    ctx: Context, editor: PlayEditor, seat: int, put: Accept, done: Action, name: str
) -> Destination:
    """Give `put` the name that was typed over a seat's, first asking if it may be a respelling."""
    if not (player := editor.perhaps_misspelt(seat, name)):
        return put(name)

    def rename_everywhere() -> Destination:
        _rename(ctx, editor, player, name)
        undo = msg("Undo"), partial(_rename, ctx, editor, player, player.name)
        ctx.tell(Notice(msg("Renamed in all games"), "news", 10, undo))
        return done()

    entries = [
        MenuEntry(msg("The same person"), rename_everywhere, msg("New name, in all games")),
        MenuEntry(msg("Someone else"), partial(put, name), msg("In this game")),
    ]
    lead = msg(
        "{old} has played other games. Is {new} the same person?", old=player.name, new=name.strip()
    )
    return dialogs.Choose(msg("Who is in seat {seat}?", seat=seat + 1), entries, lead)


def _rename(ctx: Context, editor: PlayEditor, player: SavedPlayer, name: str) -> None:
    ctx.store.players.rename(player.id, name)
    editor.match.catch_up()
    ctx.table.catch_up()


def ask_latecomer(
    ctx: Context, editor: PlayEditor, asker: type[Place], done: Action
) -> dialogs.Choose:
    """Ask for a latecomer's name and starting score. Cancelling that leads back to `asker`."""

    def seat(name: str, score: Score) -> Destination:
        editor.seat_latecomer(name, digits(score))
        return done()

    def named(name: str) -> Destination:
        name = editor.checked_newcomer(name)
        if editor.title.scoring == "winners":
            return seat(name, None)
        return BackTo(asker, ask_starting_score(editor, name, None, partial(seat, name)))

    prompt = msg("Who is in seat {seat}?", seat=len(editor.setup.players) + 1)
    entries = [
        MenuEntry(msg("Type a name"), dialogs.AskName(prompt, "", named), picture="icons/pencil"),
        known_player(ctx, prompt, named),
    ]
    return dialogs.Choose(msg("Seat a latecomer"), entries)


def ask_starting_score(
    editor: PlayEditor, name: str, score: Score, accept: Callable[[Score], Destination]
) -> dialogs.AskScore:
    """Ask what a latecomer starts with, beside the totals of the others who are still playing."""
    names, standing = editor.setup.players, editor.match.timeline.standing
    totals = [
        (names[seat], number(total))
        for seat, total in enumerate(standing.written)
        if total is not None and names[seat] != name and seat not in standing.withdrawn
    ]
    return dialogs.AskScore(msg("{name}'s starting score", name=name), score, accept, totals)
