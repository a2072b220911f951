"""The shelf and the score pad. Every title is made up."""

from msgspec.structs import replace

from companion.games import new_timeline
from companion.history.results_only import finished_play
from companion.pad.any_game.title import Title
from tests.games import other_setup, then

SHELF = ("Harbour Lights", "Tricks and Trumps", "The Long Road North: Winter of the Second Comet")


def other_game(names, moves="", players=4, mode="", **title):
    setup = other_setup(players, mode, **title)
    return then(new_timeline(replace(setup, players=(*names, *setup.players[4:])[:players])), moves)


def rounds(count, players):
    cells = ((row, seat) for row in range(1, count + 1) for seat in range(1, players + 1))
    return ";".join(f"score {seat} {row * seat * 7 % 23 - 4} row {row}" for row, seat in cells)


def keys(text):
    return [f"key {key}" for key in text]


def show_the_shelf(table, names):
    table.tap("Other games")
    yield "shelf-of-starters"
    for title in (*SHELF, *(f"Made-up {number}" for number in range(12)))[::-1]:
        table.store.games.add(finished_play(Title(title), names[:3], ["1", "2", ""], [1]))
    table.tap("Back")
    yield "home-with-other-games"
    table.tap("Other games")
    yield "shelf"
    table.tap("New title").type("Lantern Market\n").tap("rounds", "Target score", *keys("100"))
    yield "target-score"
    table.tap("OK")
    yield "scoring-by-rounds"
    table.tap("categories")
    for name in ("Lanterns", "Longest street of stalls", "Coins"):
        table.tap("Add a category").type(f"{name}\n")
    yield "scoring-by-categories"
    table.tap("OK", "Same players", "Way to play", "Teams", "Teams", "Seat 3")
    yield "choosing-teams"
    table.tap("OK")
    yield "new-other-game"
    table.tap("Start", "turns")
    yield "pad-playing"
    table.tap("turn 2").wait(95)
    table.tap("end turn").wait(12)
    yield "pad-turns"
    table.tap("score", *keys("12+7-3"))
    yield "pad-categories-in-teams"


def show_the_pad(table, names):
    table.open(other_game(names, rounds(5, 4) + ";score 1 9 row 6", scoring="rounds", target=100))
    table.tap(*keys("13.5"))
    yield "pad-rounds"
    table.tap("Log", "Move 21")
    yield "pad-review"
    table.open(other_game(names, rounds(30, 12), 12, scoring="rounds", lowest_wins=True))
    table.tap(*keys("-12"), "next")
    yield "pad-twelve-seats"
    table.tap("winners")
    yield "pad-twelve-winners"
    table.tap("back", "turns", "turn 7")
    yield "pad-twelve-turns"
    table.tap("Log", "Move 361")
    yield "pad-twelve-review"
    table.open(other_game(names, "score 1 48800; score 2 57; score 3 -4; score 6 1", 6))
    yield "pad-totals"
    table.tap("finish")
    yield "other-score-sheet"
    table.open(other_game(names, "", 3, "together", scoring="winners"))
    yield "pad-together"
    table.open(other_game(names, rounds(2, 3) + ";arrive 4 120", scoring="rounds"))
    yield "pad-latecomer"
    table.tap("Menu", "Edit this play", "Seat 4")
    yield "edit-latecomer"
