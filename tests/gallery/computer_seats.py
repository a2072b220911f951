"""Giving the device a seat, and how such games are counted."""

from tests.lotus.results import save_result


def show_seating_the_computer(table, names):
    table.tap("Lotus", "Three powers", "Name 1").type(names[0]).tap("OK")
    yield "new-game-alone"
    table.tap("Computer")
    yield "computer-level"
    table.tap("Strong", "Computer", "Easy", "Way to play")
    yield "way-to-play-with-computer"
    table.tap("Teams")
    yield "new-game-with-computers"
    table.tap("Name 2")
    yield "computer-seat"
    table.tap("Back", "Start")
    yield "checklist-computer"
    table.tap("What a deck holds")
    yield "computer-deck"


def show_record_against_the_computer(table, names):
    for level, score in (("easy", 20), ("easy", 31), ("normal", 44), ("strong", 52)):
        save_result(table.store, {names[0]: 40, "Robot": score}, {1: level})
    scores = {names[0]: 30, names[1]: 25, "Robot": 20, "Robot 2": 10}
    save_result(table.store, scores, {2: "strong", 3: "easy"}, "teams")
    table.tap("History")
    yield "history-with-computer"
    table.tap("Back", "Players", f"Player: {names[0]}")
    yield "player-against-computer"
