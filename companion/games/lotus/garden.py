"""Adding petals to a flower and removing them, for a player or for Winter."""

from msgspec.structs import replace

from companion.engine.moves import Applied, IllegalMove, Points
from companion.games.lotus.moves import petal_name
from companion.games.lotus.scoring import PETALS
from companion.games.lotus.state import SIZES, Petal, Picked, State, flower_name
from companion.messages import Phrase, msg, msg_n


def not_started(flower: int) -> Phrase:
    """Return the refusal for a flower that has no petals."""
    return msg("The {flower} has not been started", flower=flower_name(flower))


def require_started(state: State, flower: int) -> None:
    if not state.garden[flower].petals:
        raise IllegalMove(not_started(flower))


def lay(state: State, seat: int, flower: int, cards: tuple[str, ...]) -> Applied[State]:
    """Add petals to a flower. If they complete it, clear it, score it and note who is rewarded."""
    lacks = state.petals_missing(flower)
    if len(cards) > lacks:
        raise IllegalMove(
            msg_n(
                "The {flower} has room for only {n} more petal",
                "The {flower} has room for only {n} more petals",
                lacks,
                flower=flower_name(flower),
            )
        )
    state = state.with_flower(flower, petals=state.garden[flower].with_cards(seat, cards).petals)
    return (state, ()) if len(cards) < lacks else pick(state, seat, flower)


def pick(state: State, seat: int, flower: int) -> Applied[State]:
    """Take a whole flower out of the garden, score it for a seat, and note who is rewarded."""
    whole = state.garden[flower]
    cleared = replace(state.with_flower(flower, petals=()), completed=flower)
    picked = Picked(whole, seat, whole.leaders(len(state.players)))
    return with_control(cleared, picked), petal_points(state, seat, flower)


def petal_points(state: State, seat: int, flower: int) -> tuple[Points, ...]:
    """Return what a seat scores for completing a flower."""
    detail = msg("{flower} petals", flower=flower_name(flower))
    return (Points(seat, SIZES[flower], PETALS, detail),) if state.switches.petal_points else ()


def with_control(state: State, picked: Picked) -> State:
    """Note who is still owed a reward for a completed flower. Forget it once all are taken."""
    owed = tuple(seat for seat in picked.leaders if seat not in picked.rewarded)
    if len(picked.leaders) > 1 and state.switches.control_tie == "nobody":
        owed = ()
    return replace(state, rewards=owed, picked=None if picked.rewarded and not owed else picked)


def remove_petal(state: State, flower: int, petal: Petal) -> State:
    """Take one such petal off a flower, or raise `IllegalMove` if it has none."""
    require_started(state, flower)
    petals = list(state.garden[flower].petals)
    if petal not in petals:
        wanted = petal_name(petal, [player.name for player in state.players])
        raise IllegalMove(
            msg(
                "The {flower} does not have {petal} on it", flower=flower_name(flower), petal=wanted
            )
        )
    petals.remove(petal)
    return state.with_flower(flower, petals=tuple(petals))
