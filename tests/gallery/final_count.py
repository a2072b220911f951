"""The final count of both games. The numbers are made up."""

from tests.gallery._games import LOTUS_4P, MANDALA, renamed
from tests.games import typed
from tests.pad.counter import keys


def show_the_count_of_lotus(table, names):
    table.open(typed("three-powers", "count", names[:3]))
    yield "count-playing"
    table.tap("score", "control iris 1", "pieces 2", "control lily 2", "control lily 3", "pieces 5")
    table.tap("control lotus 3")
    yield "count-flowers"
    table.tap("pieces 3", "next", *keys(2321), *keys(1))
    yield "count-petals"
    table.tap(*keys(8), *keys(23), *keys(1))
    yield "count-tokens"
    table.tap("next", "cell 2 1", *keys(26))
    yield "count-tie"
    table.tap(*keys(64))
    yield "count-done"
    table.tap("finish")
    yield "count-score-sheet"


def show_stop_logging(table, names):
    game = renamed(LOTUS_4P, names)
    table.open(game.first(len(game.steps) * 2 // 3)).tap("Menu")
    yield "stop-logging-menu"
    table.tap("stop logging", "score")
    yield "stop-logging-flowers"
    table.tap("next", *keys("+4+3"))
    yield "stop-logging-tokens"
    table.tap("next", "Log", f"Move {len(table.timeline.steps) + 1}")
    yield "stop-logging-review"
    table.open(renamed(MANDALA, names).first(40)).tap("Menu", "stop logging", "score", *keys(71))
    yield "stop-logging-mandala"
    table.open(typed("four-powers", "count; left none", names[:1], "solo"))
    yield "count-solo"
