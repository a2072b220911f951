"""The log, amendments and corrections."""

from tests.gallery._games import LOTUS_3P, MANDALA, renamed
from tests.gallery.playing import BUSY_GARDEN
from tests.games import typed


def show_amending_lotus(table, names):
    table.open(renamed(LOTUS_3P, names).first(24)).tap("Log")
    yield "log"
    table.tap("Move 13")
    yield "review-lotus"
    table.tap("Wrong player")
    yield "wrong-player"
    table.tap("Back", "Change")
    yield "change-lotus"
    table.tap("Card 1", "Done")
    yield "amend-conflict"
    table.tap("Decide")
    yield "amend-decide"
    table.tap("Cancel", "Cancel", "Undo", "Iris", "Done")
    yield "amend-misfit"
    while "Apply" not in table.keys:
        if table.keys["Drop it"].enabled:
            table.tap("Drop it")
        else:
            table.tap("Decide").tap("Token" if "Token" in table.keys else "Draw 0 wild")
    yield "amend-after-drop"
    table.tap("See what is dropped")
    yield "amend-dropped"


def show_amending_mandala(table, names):
    game = renamed(MANDALA, names)
    take = max(at for at, line in enumerate(game.lines[:60]) if hasattr(line.move, "stones"))
    table.open(game.first(take + 1)).tap("Log")
    yield "log-mandala"
    table.tap(f"Move {take + 1}")
    yield "review-mandala"
    table.tap("Change", "Stone 1")
    yield "change-mandala"
    table.tap("Blue", "Done")
    yield "amend-preview"
    table.tap("Apply", "Menu", "My box", "Tower 3 height 2", "Pays 9", "Done")
    yield "rescore"
    table.tap("Cancel", "Match the table")
    yield "match-mandala"
    table.tap("Towers 2")
    yield "match-towers"
    table.tap("Cancel", "The mandala", "+1")
    yield "match-mandala-count"


def show_matching_lotus(table, names):
    table.open(typed("four-powers", BUSY_GARDEN, names)).tap("Seat 3")
    yield "player-menu"
    table.tap("Match the table")
    yield "match-lotus"
    for key, name in [
        ("Lotus", "flower"),
        ("Cards", "cards"),
        ("Powers", "powers"),
        ("Whose turn", "turn"),
        ("The end", "end"),
        ("A score", "scores"),
    ]:
        table.tap(key)
        yield f"match-{name}"
        table.press("escape")
        table.app.focus.visible = False
