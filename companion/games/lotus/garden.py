"""Petals coming and going, whoever moves them."""

from msgspec.structs import replace

from companion.engine.moves import IllegalMove, Points
from companion.games.lotus.moves import petal_name
from companion.games.lotus.scoring import PETALS
from companion.games.lotus.state import SIZES, Petal, State, flower_name, petal_of
from companion.wording import counted

Outcome = tuple[State, tuple[Points, ...]]


def require_started(state: State, flower: int) -> None:
    if not state.garden[flower].petals:
        raise IllegalMove(f"The {flower_name(flower)} has not been started")


def lay(state: State, seat: int, flower: int, cards: tuple[str, ...]) -> Outcome:
    """Add petals, and settle the flower at once if that completes it."""
    name, lacks = flower_name(flower), state.lacks(flower)
    if len(cards) > lacks:
        raise IllegalMove(f"The {name} has room for only {counted(lacks, 'more petal')}")
    petals = (*state.garden[flower].petals, *(petal_of(seat, card) for card in cards))
    state = state.with_flower(flower, petals=petals)
    if len(cards) < lacks:
        return state, ()
    leaders = state.garden[flower].leaders(len(state.players))
    if len(leaders) > 1 and state.switches.control_tie == "nobody":
        leaders = ()
    state = replace(state.with_flower(flower, petals=()), rewards=leaders, completed=flower)
    if not state.switches.petal_points:
        return state, ()
    return state, (Points(seat, SIZES[flower], PETALS, f"{name} petals"),)


def lift(state: State, flower: int, petal: Petal) -> State:
    require_started(state, flower)
    petals = list(state.garden[flower].petals)
    if petal not in petals:
        wanted = petal_name(petal, [player.name for player in state.players])
        raise IllegalMove(f"The {flower_name(flower)} does not have {wanted} on it")
    petals.remove(petal)
    return state.with_flower(flower, petals=tuple(petals))
