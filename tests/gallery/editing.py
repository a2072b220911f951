"""Edit this play. Every title, place and note is made up."""

from tests.gallery.other_games import keys, other_game, rounds
from tests.games import typed


def show_editing_a_play(table, names):
    table.open(other_game(names, rounds(2, 4), scoring="rounds"))
    table.tap("Menu", "Edit this play", "Where").type("Harbour\n")
    table.tap("Note", "Add a line").type("Harbour Lights, " * 9 + "\n")
    yield "edit-note"
    table.tap("Back")
    yield "edit-play"
    table.tap("Seat 2")
    yield "edit-seat"
    table.tap("Back", "Seat a latecomer", "Type a name").type("Ivo\n").tap(*keys("12"), "OK")
    table.tap("Teams", "Teams", "Seat 5")
    yield "edit-teams"
    table.tap("OK", "Scoring", "total", "OK")
    yield "edit-would-lose"
    table.open(other_game(names, "score 1 3; finish", 12, "teams")).tap("More", "Edit this play")
    yield "edit-twelve-seats"
    table.open(typed("four-powers", "1 pass")).tap("Menu", "Edit this play")
    yield "edit-lotus"
    table.open(other_game(names, rounds(2, 4), scoring="rounds")).tap("Menu", "Edit this play")
    table.tap("Seat 4", "Remove", "Change it")
    yield "edit-seat-removed"
    table.tap("Seat a latecomer", "Type a name").type(names[3]).tap("OK")
    yield "edit-starting-score"
    table.tap("Cancel", "Seat 1", "Type a name", "Backspace", "OK")
    yield "edit-same-person"
