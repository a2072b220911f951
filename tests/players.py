"""Entering a game's moves on the play screens, with the taps that a practised player would use.

`choose` is how a named key gets pressed: by touch unless a test passes its own way.
"""

from companion.games.mandala import moves as mandala
from companion.games.mandala.printed import Printed, SpacesNeeded, TowerNeeded
from tests.lotus.tapping import enter_lotus


def enter_game(table, game, choose=None, start=0):
    """Enter `game` from its move `start` on. Numbers that are asked for come from its record."""
    choose = choose or table.tap
    moves = [line.move for line in game.lines[start:] if line.move.kind != "fact"]
    printed = Printed(game.game.known(game.state))
    for at, move in enumerate(moves):
        if game.setup.game == "lotus":
            enter_lotus(table, move, moves[at + 1 :], choose)
        else:
            enter_mandala(table, move, printed, choose)


def turns_in(game):
    return game.standing.turns.now


def enter_mandala(table, move, printed, choose):
    match move:
        case mandala.Take():
            choose(*(colour.capitalize() for colour in move.stones), f"Tower {move.tower + 1}")
        case mandala.ScoreColour():
            choose(f"Score {move.colour}")
        case mandala.ScoreTops():
            if not table.keys[f"Tower {move.towers[0] + 1}"].enabled and choose != table.tap:
                choose("Score tops")
            choose(*(f"Tower {at + 1}" for at in move.towers), "Done")
        case mandala.Stuck():
            choose("Stuck")
        case mandala.Objective():
            # The screen asks seat by seat, whatever order the record has them in.
            answers = table.__dict__.setdefault("objectives", {})
            answers[move.seat] = move.points
            while (due := table.timeline.standing.due_seats) and due[0] in answers:
                choose(f"Objective {answers.pop(due[0])}")
    while pending := getattr(table.app.screen, "pending", None):
        match table.app.screen.needed_for(pending):
            case TowerNeeded(tower=tower, height=height):
                choose(f"Pays {printed.pays(tower, height)}")
            case SpacesNeeded(spaces=spaces):
                marked = [space for space in spaces if printed.mark(space) != "."]
                choose(*(f"Space {space} {printed.mark(space)}" for space in marked), "Answer")
