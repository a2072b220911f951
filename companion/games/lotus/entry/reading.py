"""What can be read off a game for its entry: who acts, what they could do, and what they did."""

from typing import Any

from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Timeline
from companion.games.lotus import card_draw, moves, rules, winter
from companion.games.lotus.state import FLOWERS, TOKEN, WINTER, Flower, State

Figure = moves.Guardian | moves.Elder


def after(state: State, move: Move) -> State | None:
    """None if the move is refused."""
    try:
        return rules.apply(state, move)[0]
    except IllegalMove:
        return None


def can_grow(state: State, play: moves.Play) -> bool:
    longer = (moves.Play(play.seat, play.flower, (*play.cards, c)) for c in ("single", "wild"))
    return any(after(state, move) for move in longer)


def figures(state: State, flower: int) -> list[Figure]:
    """Every way for the player to bring a figure to a flower, the likeliest first."""
    seat = state.turns.seat
    found: list[Figure] = [moves.Guardian(seat, flower)] if state.guardians_home(seat) else []
    found += [
        moves.Guardian(seat, flower, origin)
        for origin, other in enumerate(state.garden)
        if origin != flower and seat in other.guardians
    ]
    if "elder" in state.player.powers and state.elder_at(seat) != flower:
        found.append(moves.Elder(seat, flower))
    return found


def last_figure(timeline: Timeline) -> tuple[int, list[Figure]]:
    """Where in the log a guardian has just moved, and what else could have gone there."""
    steps = timeline.steps
    at = len(steps) - 1 - (steps[-1].line.move.kind == "draw")
    move = steps[at].line.move
    if not isinstance(move, moves.Guardian):  # a correction has followed it
        return at, []
    return at, figures(timeline.state_after(at), move.flower)[1:]


def liftable(state: State, flower: int, for_winter: bool) -> dict[str, Move]:
    """What Pluck, or Winter, could take off a flower, by option id."""
    kind, seat = (moves.WinterRemove, WINTER) if for_winter else (moves.Pluck, state.turns.seat)
    found: dict[str, Move] = {
        f"Petal {moves.petal_words(petal)}": kind(seat, flower, petal)
        for petal in state.garden[flower].petals
    }
    if for_winter and WINTER in state.garden[flower].guardians:
        found["Symbol"] = winter.symbols_changed(state, flower, -1)
    return found


def draws(state: State, scanned: int = 0) -> list[moves.Draw]:
    """Those that are open just now, fewest wildflowers first."""
    if state.actions or state.rewards:
        return []
    return [draw for draw in card_draw.possible_draws(state) if draw.wild >= scanned]


def scans_draws(timeline: Timeline) -> bool:
    """Whether the last wildflowers drawn were scanned, so that no scan means none was drawn."""
    for step in reversed(timeline.steps):
        if isinstance(step.line.move, moves.Draw) and step.line.move.wild:
            return bool(step.line.tags)
    return False


def rewarded(context: EntryContext[State]) -> int:
    """Tied players take their rewards in any order."""
    owed, old = context.state.rewards, context.old and context.old.move
    wanted = old.seat if isinstance(old, moves.Reward) else context.seat
    return wanted if wanted is not None and wanted in owed else owed[0]


def token_habit(state: State) -> str:
    return f"token {FLOWERS[state.completed]}"


def usual_points(context: EntryContext[Any]) -> int:
    return int(context.habits.get(token_habit(context.state), TOKEN))


def last_completed(timeline: Timeline) -> tuple[int, Flower, int] | None:
    """The flower that the latest play completed, as it was before it left, and who picked it."""
    for at in range(len(timeline.steps) - 1, -1, -1):
        move, state = timeline.steps[at].line.move, timeline.steps[at].state
        if isinstance(move, moves.Play | moves.WinterLay):
            if state.garden[move.flower].petals:
                return None
            before = timeline.state_after(at).garden[move.flower]
            return move.flower, before.with_cards(move.seat, move.cards), move.seat
    return None
