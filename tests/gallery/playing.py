"""The two play screens, at each of their moments."""

from tests.gallery._games import MANDALA, renamed, until
from tests.gallery.lotus import BUSY_GARDEN  # noqa: F401
from tests.games import then, typed


def show_mandala(table, names):
    game = renamed(MANDALA, names)
    towers = "set tower 1 1 red yellow; set tower 1 2 blue; set tower 1 3 purple red yellow;"
    towers += "set tower 1 4 none; set tower 1 5 blue purple yellow blue; set turn 1"
    table.open(then(until(game, lambda state: len(state.mandala) > 20), towers))
    yield "mandala"
    table.tap("Red", "Blue", "Yellow")
    yield "mandala-take"
    table.tap("Undo", "Undo", "Undo", "Tower 1", "Tower 5")
    yield "mandala-tops"
    table.tap("Score yellow")
    table.wait(0.5)
    yield "mandala-scored"
    table.tap("Undo")
    yield "mandala-redo"
    table.open(until(game, lambda state: state.turns.over))
    yield "mandala-objective"
    table.open(game)
    yield "score-sheet-mandala"


def show_mandala_questions(table, names):
    towers = "set tower 1 1 red; set tower 1 2 red; set tower 1 3 blue blue red; set tower 1 5 red"
    table.open(typed("25-stacks", towers, names))
    yield "mandala-unknown-points"
    table.tap("Score red", "Pays 5")
    yield "mandala-ask-tower"
    table.tap("Pays 4", "Space 3 +1")
    yield "mandala-ask-spaces"
