"""The turns of Mandala Stones."""

from msgspec.structs import replace

from companion.engine.moves import ADJUSTMENTS, Adjust, IllegalMove, Move, Points, SeatMove, SetEnd
from companion.games.mandala import moves, scoring
from companion.games.mandala.board.moves import BoardMove
from companion.games.mandala.board.rules import after_action, after_setting
from companion.games.mandala.corrections import correct
from companion.games.mandala.printed import Printed, SpacesNeeded, TowerNeeded, facts_of
from companion.games.mandala.state import TALLEST, State
from companion.wording import counted

Outcome = tuple[State, tuple[Points, ...]]


def apply(state: State, move: Move) -> Outcome:
    points: tuple[Points, ...] = ()
    match move:
        case moves.Fact():
            if not facts_of(move).items() <= state.printed.facts.items():
                state = replace(state, printed=Printed({**state.printed.facts, **facts_of(move)}))
        case moves.Objective():
            state, points = _objective(state, move)
        case SeatMove():
            state, points = _action(state, move)
        case BoardMove():
            state = replace(state, board=after_setting(state.board, move))
        case Adjust():
            points = (Points(move.player, move.points, ADJUSTMENTS, "adjustment"),)
        case _:
            state, points = _without_early_objectives(correct(state, move))
    for part in points:
        state = state.with_player(part.seat, score=state.players[part.seat].score + part.amount)
    return state, points


def _action(state: State, move: SeatMove) -> Outcome:
    player = state.player
    if state.turns.over:
        finished = scoring.standing(state).finished
        raise IllegalMove(
            "The game is over" if finished else "Play has stopped: objectives are due"
        )
    if move.seat != state.turns.seat:
        raise IllegalMove(f"It is {player.name}'s turn, not {state.players[move.seat].name}'s")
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
                raise IllegalMove(f"{player.name} is not stuck: any top stone can be scored")
            state = replace(state, turns=state.turns.triggered(state.switches.ending))
    board = state.board and after_action(state.board, move)
    return replace(state, turns=state.turns.advanced(), board=board), points


def _take(state: State, move: moves.Take) -> State:
    player = state.player
    if len(move.stones) > TALLEST:
        raise IllegalMove(f"A take is at most {TALLEST} stones")
    if player.towers[move.tower]:
        reason = f"{player.name}'s tower {move.tower + 1} is not empty, and cannot be added to"
        if all(player.towers):
            reason = f"{player.name} has no empty tower space, so must score"
        raise IllegalMove(reason, moves.SetTower(move.seat, move.tower, ()))
    return state.with_tower(move.seat, move.tower, move.stones)


def _score_colour(state: State, move: moves.ScoreColour) -> Outcome:
    player = state.player
    towers = player.topped_by(move.colour)
    if len(towers) < 2:
        raise IllegalMove(
            f"Scoring {move.colour} needs two towers topped by it; {player.name} has {len(towers)}"
        )
    points = []
    for at in towers:
        pays = scoring.tower_pays(state, move.seat, at)
        if pays is None:
            raise TowerNeeded(at, len(player.towers[at]))
        points.append(Points(move.seat, pays, scoring.COLOUR_SCORING, f"tower {at + 1}"))
    state, bonuses = _to_mandala(state, towers)
    return state, (*points, *bonuses)


def _score_tops(state: State, move: moves.ScoreTops) -> Outcome:
    for at in move.towers:
        if not state.player.towers[at]:
            raise IllegalMove(f"{state.player.name}'s tower {at + 1} is empty")
        if move.towers.count(at) > 1:
            raise IllegalMove(f"Only the top stone of tower {at + 1} can be scored")
    count = len(move.towers)
    state, bonuses = _to_mandala(state, move.towers)
    return state, (Points(move.seat, count, scoring.TOPS, counted(count, "stone")), *bonuses)


def _to_mandala(state: State, towers: tuple[int, ...]) -> Outcome:
    seat, player, turns = state.turns.seat, state.player, state.turns
    marks = scoring.next_marks(state, len(towers))
    if unknown := tuple(space for space, mark in marks.items() if mark is None):
        raise SpacesNeeded(unknown)
    if f"h{len(state.players)}" in marks.values():
        turns = turns.triggered(state.switches.ending)
    for at in towers:
        state = state.with_tower(seat, at, player.towers[at][:-1])
    mandala = (*state.mandala, *(player.towers[at][-1] for at in towers))
    bonuses = [scoring.bonus(mark) for mark in marks.values()]
    points = tuple(Points(seat, bonus, scoring.BONUSES, "bonus") for bonus in bonuses if bonus)
    return replace(state, mandala=mandala, turns=turns), points


def _objective(state: State, move: moves.Objective) -> Outcome:
    player = state.players[move.seat]
    if not state.turns.over:
        raise IllegalMove(
            "Objectives are scored only when play has stopped",
            SetEnd(True) if state.turns.last is None else None,
        )
    if player.objective is not None:
        raise IllegalMove(f"{player.name} has already scored an objective")
    points = Points(move.seat, move.points, scoring.OBJECTIVE, "objective")
    return state.with_player(move.seat, objective=move.points), (points,) if move.points else ()


def _without_early_objectives(state: State) -> Outcome:
    """When a correction reopens play, objectives go back to being secret."""
    points = []
    for seat, player in enumerate(state.players):
        if player.objective is not None and not state.turns.over:
            state = state.with_player(seat, objective=None)
            points.append(Points(seat, -player.objective, scoring.OBJECTIVE, "objective"))
    return state, tuple(part for part in points if part.amount)
