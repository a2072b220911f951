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
    table.tap("space d2")
    yield "board-space"
    table.tap("space d6", "space f6", "other", "other")
    yield "board-no-stone"
    table.tap("stack g6", refused=True)
    yield "board-refusal"
    table.tap("space d2", "space b2", "red")
    yield "board-ask"
    table.tap("blue", "yellow")
    yield "board-first-stone"
    table.tap("stack c2")
    yield "board-tower"
    table.tap("tower 4", "Log", f"Move {len(table.moves) + 1}")
    yield "board-review"
    table.tap("Change")
    yield "board-change"


def show_tracking_25_stacks(table, names):
    table.open(_tracked("25-stacks", names)).tap("space b2", "space h4", "space f8")
    yield "board-25-set-up"
    table.tap("space h8")
    yield "board-25-turn"
    table.tap("space b2")
    yield "board-25-space"
    table.tap("space f4", "other")
    yield "board-25-ask"
    table.tap("space d4", "red", "blue", "yellow", "purple")
    yield "board-25-first-stone"
    table.tap("stack e3", "tower 2", "Seat 3", "It is my turn")
    yield "board-missed"
    table.tap("check")
    yield "board-check"
    table.tap("space h4")
    yield "board-move-artist"
    table.tap("space h2", "stack i1", "height 2", "top circle")
    yield "board-set-stack"
    table.tap("done", "Menu", "Match the table")
    yield "board-match"
