"""Entering a game's moves on the play screens, with the taps that a practised player would use.

`choose` is how a named key gets pressed: by touch unless a test passes its own way.
"""

from companion.games.mandala.printed import Printed
from tests.lotus.tapping import enter_lotus
from tests.mandala.player import enter_move


def enter_game(table, game, choose=None, start=0):
    """Enter `game` from its move `start` on. Numbers that are asked for come from its record."""
    choose = choose or table.tap
    moves = [line.move for line in game.lines[start:] if line.move.kind != "printed"]
    printed = Printed(game.printed_numbers)
    for at, move in enumerate(moves):
        if game.setup.game == "lotus":
            enter_lotus(table, move, moves[at + 1 :], choose)
        else:
            enter_move(table, move, printed, choose)


def turns_in(game):
    return game.standing.turn.number
