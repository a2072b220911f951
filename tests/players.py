"""Entering a game's moves on the play screens, with the taps that a practised player would use.

`choose` is how a named key gets pressed: by touch unless a test passes its own way.
"""

from companion.games.lotus import moves as lotus
from companion.games.lotus.state import flower_name
from companion.games.mandala import moves as mandala
from companion.games.mandala.printed import Printed, SpacesNeeded, TowerNeeded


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


def card_key(flower, card):
    return flower_name(flower) + ("" if card == "single" else f" {card}")


def enter_lotus(table, move, later, choose):
    state = table.timeline.state
    match move:
        case lotus.Play():
            choose(*(card_key(move.flower, card) for card in move.cards))
            if table.match.draft and not _closes_the_play(table, move, later):
                choose("Done")
        case lotus.Exchange():
            choose("Exchange")
        case lotus.Pass():
            choose("More", "Pass")
        case lotus.Guardian() | lotus.Elder():
            choose("Guardian", flower_name(move.flower))
            if table.match.draft and isinstance(move, lotus.Elder):
                choose("The Elder")
            elif table.match.draft:
                choose("From supply" if move.origin is None else f"From {flower_name(move.origin)}")
        case lotus.Pluck():
            choose("More", "Pluck", flower_name(move.flower))
            if table.match.draft:
                choose(f"Petal {lotus.petal_words(move.petal)}")
        case lotus.Draw() if not state.actions:  # else it was the only draw, and is logged
            choose(f"Draw {move.wild} wild")
        case lotus.Reward():
            answers = table.__dict__.setdefault("rewards", {})
            answers[move.seat] = move
            while (owed := table.timeline.state.rewards) and owed[0] in answers:
                _take_reward(table, answers.pop(owed[0]), choose)


def _closes_the_play(table, play, later):
    following = later[0] if later else None
    same_flower = isinstance(following, lotus.Play) and following.flower == play.flower
    return table.timeline.state.actions > 1 and following and not same_flower


def _take_reward(table, reward, choose):
    if reward.points is not None:
        change = reward.points - table.app.screen.token_points
        choose(*["Points plus" if change > 0 else "Points minus"] * abs(change))
    choose(lotus.POWERS[reward.power] if reward.power else "Token")
