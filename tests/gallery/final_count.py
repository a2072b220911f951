"""The end and the final count of both games. The numbers are made up."""

from tests.gallery._games import LOTUS_4P, MANDALA, renamed
from tests.games import typed
from tests.pad.counter import answers, keys


def show_the_count_of_lotus(table, names):
    table.open(typed("three-powers", "count", names[:3]))
    yield "count-start"
    table.tap("turns")
    yield "count-playing"
    table.tap("score", "prize iris", "pieces 2")
    yield "count-nobody"
    table.tap("control iris 1", "pieces 2", "control lily 2", "control lily 3", "pieces 5")
    table.tap("control lotus 3")
    yield "count-flowers"
    table.tap("pieces 3", "next", *answers(23, 21), *keys(1))
    yield "count-petals"
    table.tap(*answers(8, 2, 3), *keys(1))
    yield "count-tokens"
    table.tap("next", "cell 2 1", *answers(26))
    yield "count-tie"
    table.tap(*answers(6, 4))
    yield "count-done"
    table.tap("finish")
    yield "count-score-sheet"


def show_stop_logging(table, names):
    game = renamed(LOTUS_4P, names)
    table.open(game.first(len(game.steps) * 2 // 3)).tap("Menu")
    yield "stop-logging-menu"
    table.tap("stop logging")
    yield "stop-logging-flowers"
    table.tap("next", *keys("4+3"))
    yield "stop-logging-tokens"
    table.tap("next", "Log", f"Move {len(table.timeline.steps) + 1}")
    yield "stop-logging-review"
    table.open(renamed(MANDALA, names).first(40)).tap("Menu", "stop logging", *keys(71))
    yield "stop-logging-mandala"
    table.tap("cell 2 1")
    yield "stop-logging-objective"
    table.open(typed("four-powers", "count; left none", names[:1], "solo"))
    yield "count-solo"
    for row, name in ((3, "plucked"), (4, "winter")):
        table.tap(f"cell {row} 1")
        yield f"count-solo-{name}"


def show_the_players_ending_a_game(table, names):
    table.open(renamed(MANDALA, names).first(40)).tap("Menu")
    yield "game-over-menu"
    table.tap("game over")
    yield "game-over-objectives"
    table.open(renamed(LOTUS_4P, names).first(40)).tap("Menu", "game over").wait(3)
    yield "game-over-score-sheet"
