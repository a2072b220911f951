"""Turns for a computer player in seat 2. They are given, so that tuning it cannot change them."""

from tests.games import NAMES, lines_of, typed, with_computers

_NEARLY_DONE = """
set petals iris 2 double 2 single; set petals primrose 1 single 2 double
set petals cherry 2 double 2 single wild wild; set petals lily 1 double 3 single 1 single wild
set petals lotus 2 double 4 single 2 single; set guardians lotus 1 2
set powers 2 growth pluck; 1 pass;
"""
_PASSED = _NEARLY_DONE + "1 pass"
_DRAWN = "set petals lily 1 double; 1 pass; 1 play lotus single; 1 draw deck 1 wild 0"
# Each has its rules, the moves so far and the device's plan.
TURNS = {
    "cards": ("three-powers", _DRAWN, "2 play lily double single; 2 guardian lily"),
    "token": (
        "three-powers",
        "set petals iris 2 double 1 single; 1 pass; 1 pass",
        "2 play iris single; 2 reward token; 2 exchange lily single",
    ),
    "figures": ("four-powers", _PASSED, "2 guardian lily from lotus; 2 pluck lily 1 double"),
    "lost": ("four-powers", _PASSED, "2 play lily single single"),
    "four-cards": ("four-powers", _PASSED, "2 pass; 2 play lotus single single single double"),
    "tied": (
        "three-powers",
        """set petals iris 2 double 1 single; set petals primrose 1 single 3 single 4 single
        1 pass; 1 pass""",
        "2 play iris single; 2 reward enlightenment; 2 play primrose single; 2 reward elder",
    ),
    "five-steps": (
        "four-powers",
        _NEARLY_DONE + "1 play iris wild",
        """2 reward points 5 enlightenment; 2 play primrose single double; 2 reward points 5 elder
        2 play cherry single; 2 reward points 5""",
    ),
}


def game_before(turn, names=NAMES, mode=""):
    rules, moves, _ = TURNS[turn]
    return with_computers(typed(rules, moves, names, mode), 1)


def plan(match, moves):
    """Have the device choose these moves."""
    match.planned = match.timeline, tuple(line.move for line in lines_of(match.timeline, moves))


def show(table, turn, names=NAMES, mode=""):
    """Open a game at one of the `TURNS`, and give the players time to look at it."""
    plan(table.open(game_before(turn, names, mode)).match, TURNS[turn][2])
    table.app.refresh()
    return table.let_think()
