"""The two play screens, at each of their moments."""

from tests.gallery._games import LOTUS_3P, LOTUS_4P, MANDALA, renamed, until
from tests.games import then, typed

BUSY_GARDEN = """
set petals iris 2 single; set petals cherry 3 single 4 double wild
set petals lily 2 single 1 double wild 2 single
set petals lotus 4 single 4 single 2 single 3 double 1 single
set guardians cherry 3; set guardians lotus 2 2
set powers 3 elder; set powers 2 elder enlightenment growth
set elder 2 lily; set deck 1 9; set deck 2 3; set deck 3 11; set deck 4 8
adjust 1 +23; adjust 2 +31; adjust 3 +18; adjust 4 +12; 1 guardian lily
"""


def show_lotus(table, names):
    table.open(typed("three-powers", BUSY_GARDEN, names))
    yield "lotus"
    table.tap("Lily")
    yield "lotus-open-play"
    table.tap("Iris", refused=True)
    yield "lotus-refusal"
    table.tap("Lily double")
    yield "lotus-reward"
    table.tap("Token")
    table.wait(3)
    yield "lotus-draw"
    table.tap("Draw 1 wild", "Guardian")
    yield "lotus-guardian"
    table.tap("Cherry")
    yield "lotus-which-figure"
    table.tap("The Elder", "Undo")
    yield "lotus-redo"
    table.press("right", "right")
    yield "lotus-button-focus"
    table.tap("Cherry", "Done", "Primrose", "Primrose", "Done", "Draw 1 wild")
    yield "lotus-last-round"
    table.open(renamed(LOTUS_3P, names))
    yield "score-sheet-lotus"
    table.tap("Undo", "Redo")
    yield "lotus-settled"


def show_lotus_four_powers(table, names):
    table.open(until(renamed(LOTUS_4P, names, mode="teams"), lambda state: state.rewards))
    yield "lotus-teams-reward"
    table.open(typed("four-powers", BUSY_GARDEN + "set powers 1 pluck; set hand 1 0", names))
    table.tap("Primrose", refused=True)
    yield "lotus-offered-fix"
    table.tap("More")
    yield "lotus-more"
    table.tap("Pluck", "Lotus")
    yield "lotus-pluck"
    table.open(then(renamed(LOTUS_4P, names, mode="teams"), "adjust 2 -3"))
    yield "score-sheet-teams"


def show_lotus_solo(table, names):
    table.open(
        typed("four-powers", "1 play lily single double; 1 guardian lily", names[:1], "solo")
    )
    yield "lotus-solo"
    table.tap("More")
    yield "lotus-solo-more"
    table.tap("Next Winter card", "Lily double", "Iris")
    yield "lotus-winter"
    table.tap("Points", "Seat 2", "+1")
    yield "lotus-winter-points"
    table.tap("Save", "Menu", "Set-up")
    yield "checklist-solo"
    table.tap("Ready", "Rules")
    yield "rules-solo"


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
