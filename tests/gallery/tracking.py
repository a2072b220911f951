"""Board tracking, on both boards. The printed numbers are made up."""

from tests.board.simulator import made_up_numbers
from tests.games import then, typed

_UNDER_WAY = """
    artists star d2 d6 circle b4 f4
    set stack b1 2; set stack c2 3; set stack f7 1; set stack g6 0; set stack g2 2 star
    set stack a6 3 circle; set stack f1 1 star; set stack d7 2; set stack e4 3 circle
    set tower 1 1 red yellow; set tower 1 3 purple red yellow; set tower 2 2 blue blue
"""


def _tracked(rules, names, moves=""):
    return then(typed(rules, made_up_numbers(20), names, "tracking"), moves)


def show_tracking_24_stacks(table, names):
    table.open(_tracked("24-stacks", names))
    yield "board-24-set-up"
    table.open(_tracked("24-stacks", names, _UNDER_WAY))
    yield "board-turn"
    table.tap("Artist d2")
    yield "board-space"
    table.tap("Artist d6", "Space f6", "Other pattern", "Other pattern")
    yield "board-no-stone"
    table.tap("Stack g6", refused=True)
    yield "board-refusal"
    table.tap("Artist d2", "Space b2", "Red")
    yield "board-ask"
    table.tap("Blue", "Yellow")
    yield "board-first-stone"
    table.tap("Stack c2")
    yield "board-tower"
    table.tap("Tower 4", "Log", f"Move {len(table.moves) + 1}")
    yield "board-review"
    table.tap("Change")
    yield "board-change"


def show_tracking_25_stacks(table, names):
    table.open(_tracked("25-stacks", names)).tap("Space b2", "Space h4", "Space f8")
    yield "board-25-set-up"
    table.tap("Space h8")
    yield "board-25-turn"
    table.tap("Artist b2")
    yield "board-25-space"
    table.tap("Space f4", "Other pattern")
    yield "board-25-ask"
    table.tap("Space d4", "Red", "Blue", "Yellow", "Purple")
    yield "board-25-first-stone"
    table.tap("First e3", "Tower 2", "Seat 3", "It is my turn")
    yield "board-missed"
    table.tap("Check the artists")
    yield "board-check"
    table.tap("Artist h4")
    yield "board-move-artist"
    table.tap("Space h2", "Stack i1", "Height 2", "Circle")
    yield "board-set-stack"
    table.tap("Save", "Menu", "Match the table")
    yield "board-match"
