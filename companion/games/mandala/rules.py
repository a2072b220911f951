"""The turns of Mandala Stones."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.joining import Join
from companion.engine.moves import (
    Adjust,
    Applied,
    IllegalMove,
    Move,
    Points,
    SeatMove,
    SetEnd,
    not_their_turn,
)
from companion.engine.timeline import Line, as_line
from companion.games.mandala import moves, scoring
from companion.games.mandala.board.moves import BoardMove
from companion.games.mandala.board.rules import after_action, after_setting
from companion.games.mandala.corrections import correct
from companion.games.mandala.pieces import COLOUR_NAMES
from companion.games.mandala.printed import Printed, SpacesNeeded, TowerNeeded, hands_mark
from companion.games.mandala.state import TALLEST, MandalaPlayer, State
from companion.messages import Phrase, msg, msg_n


def apply(state: State, move: Move) -> Applied[State]:
    points: tuple[Points, ...] = ()
    match move:
        case moves.PrintedMove():
            if not move.printed_numbers().items() <= state.printed.numbers.items():
                state = replace(
                    state, printed=Printed({**state.printed.numbers, **move.printed_numbers()})
                )
        case moves.Objective():
            state, points = _objective(state, move)
        case SeatMove():
            state, points = _action(state, move)
        case BoardMove():
            state = replace(state, board=after_setting(state.board, move))
        case Adjust():
            points = move.itemised
        case Join():
            state = replace(state, joining=move.step)
        case _:
            state, points = _without_early_objectives(correct(state, move))
    for part in points:
        state = state.with_player(part.seat, score=state.players[part.seat].score + part.amount)
    return state, points


def after(state: State, played: Iterable[Move | Line]) -> State:
    for move in played:
        state, _ = apply(state, as_line(move).move)
    return state


def _action(state: State, move: SeatMove) -> Applied[State]:
    player = state.player
    if state.turns.over:
        finished = scoring.standing(state).finished
        raise IllegalMove(
            msg("The game is over") if finished else msg("Play has stopped: objectives are due")
        )
    if move.seat != state.turns.seat:
        raise not_their_turn(player.name, state.players[move.seat].name)
    points: tuple[Points, ...] = ()
    match move:
        case moves.Take():
            state = _take(state, move)
        case moves.ScoreColour():
            state, points = _score_colour(state, move)
        case moves.ScoreTops():
            state, points = _score_tops(state, move)
        case moves.Stuck():
            if any(player.towers):
                raise IllegalMove(
                    msg("{name} is not stuck: any top stone can be scored", name=player.name)
                )
            state = replace(state, turns=state.turns.triggered(state.switches.ending))
    board = state.board and after_action(state.board, move)
    return replace(state, turns=state.turns.advanced(), board=board, joining=0), points


def must_score(player: MandalaPlayer) -> Phrase:
    return msg("{name} has no empty tower space, so must score", name=player.name)


def already_built(player: MandalaPlayer, at: int) -> Phrase:
    return msg(
        "{name}'s tower {tower} is not empty, and cannot be added to",
        name=player.name,
        tower=at + 1,
    )


def no_top_stone(player: MandalaPlayer, at: int) -> Phrase:
    return msg("{name}'s tower {tower} is empty", name=player.name, tower=at + 1)


def _take(state: State, move: moves.Take) -> State:
    player = state.player
    if len(move.stones) > TALLEST:
        raise IllegalMove(msg("A take is at most {most} stones", most=TALLEST))
    if player.towers[move.tower]:
        reason = must_score(player) if all(player.towers) else already_built(player, move.tower)
        raise IllegalMove(reason, moves.SetTower(move.seat, move.tower, ()))
    return state.with_tower(move.seat, move.tower, move.stones)


def _score_colour(state: State, move: moves.ScoreColour) -> Applied[State]:
    player = state.player
    towers = player.topped_by(move.colour)
    if len(towers) < 2:
        raise IllegalMove(
            msg(
                "Scoring {colour} needs two towers topped by it; {name} has {count}",
                colour=COLOUR_NAMES[move.colour],
                name=player.name,
                count=len(towers),
            )
        )
    points = []
    for at in towers:
        pays = scoring.tower_pays(state, move.seat, at)
        if pays is None:
            raise TowerNeeded(at, len(player.towers[at]))
        which = msg("tower {tower}", tower=at + 1)
        points.append(Points(move.seat, pays, scoring.COLOUR_SCORING, which))
    state, bonuses = _to_mandala(state, towers)
    return state, (*points, *bonuses)


def _score_tops(state: State, move: moves.ScoreTops) -> Applied[State]:
    for at in move.towers:
        if not state.player.towers[at]:
            raise IllegalMove(no_top_stone(state.player, at))
        if move.towers.count(at) > 1:
            raise IllegalMove(
                msg("Only the top stone of tower {tower} can be scored", tower=at + 1)
            )
    count = len(move.towers)
    state, bonuses = _to_mandala(state, move.towers)
    stones = msg_n("{n} stone", "{n} stones", count)
    return state, (Points(move.seat, count, scoring.TOPS, stones), *bonuses)


def _to_mandala(state: State, towers: tuple[int, ...]) -> Applied[State]:
    seat, player, turns = state.turns.seat, state.player, state.turns
    marks = scoring.next_marks(state, len(towers))
    if unknown := tuple(space for space, mark in marks.items() if mark is None):
        raise SpacesNeeded(unknown)
    if hands_mark(len(state.players)) in marks.values():
        turns = turns.triggered(state.switches.ending)
    for at in towers:
        state = state.with_tower(seat, at, player.towers[at][:-1])
    mandala = (*state.mandala, *(player.towers[at][-1] for at in towers))
    bonuses = [scoring.bonus(mark) for mark in marks.values()]
    points = tuple(Points(seat, bonus, scoring.BONUSES, msg("bonus")) for bonus in bonuses if bonus)
    return replace(state, mandala=mandala, turns=turns), points


def _objective(state: State, move: moves.Objective) -> Applied[State]:
    player = state.players[move.seat]
    if not state.turns.over:
        raise IllegalMove(
            msg("Objectives are scored only when play has stopped"),
            SetEnd(True) if state.turns.last is None else None,
        )
    if player.objective is not None:
        raise IllegalMove(msg("{name} has already scored an objective", name=player.name))
    points = Points(move.seat, move.points, scoring.OBJECTIVE, msg("objective"))
    return state.with_player(move.seat, objective=move.points), (points,) if move.points else ()


def _without_early_objectives(state: State) -> Applied[State]:
    """When a correction reopens play, objectives go back to being secret."""
    points = []
    for seat, player in enumerate(state.players):
        if player.objective is not None and not state.turns.over:
            state = state.with_player(seat, objective=None)
            points.append(Points(seat, -player.objective, scoring.OBJECTIVE, msg("objective")))
    return state, tuple(part for part in points if part.amount)
