"""Queries that the entry makes of a game: who acts, what they could do, and what they did."""

from companion.engine.entry import EntryContext
from companion.engine.moves import IllegalMove, Move
from companion.engine.timeline import Timeline
from companion.games.lotus import card_draw, moves, rules, winter
from companion.games.lotus.state import FLOWERS, TOKEN, WINTER, Flower, Petal, State

Figure = moves.Guardian | moves.Elder


def after(state: State, move: Move) -> State | None:
    """Return the state after a move, or None if the rules refuse it."""
    try:
        return rules.apply(state, move)[0]
    except IllegalMove:
        return None


def can_grow(state: State, play: moves.Play) -> bool:
    """Return whether the rules would let one more card join this play."""
    longer = (moves.Play(play.seat, play.flower, (*play.cards, c)) for c in ("single", "wild"))
    return any(after(state, move) for move in longer)


def figures(state: State, flower: int) -> list[Figure]:
    """Return every way for the player to bring a figure to a flower, the likeliest first."""
    seat = state.turns.seat
    found: list[Figure] = [moves.Guardian(seat, flower)] if state.guardians_home(seat) else []
    origins = (origin for origin in state.guarded_flowers(seat) if origin != flower)
    found += [moves.Guardian(seat, flower, origin) for origin in origins]
    if "elder" in state.player.powers and state.elder_at(seat) != flower:
        found.append(moves.Elder(seat, flower))
    return found


def last_figure(timeline: Timeline) -> tuple[int, list[Figure]]:
    """Return where in the log a guardian has just moved, and what else could have gone there."""
    steps = timeline.steps
    at = len(steps) - 2 if steps[-1].line.move.kind == "draw" else len(steps) - 1
    move = steps[at].line.move
    if not isinstance(move, moves.Guardian):  # a correction has followed it
        return at, []
    return at, figures(timeline.state_after(at), move.flower)[1:]


def removal(state: State, flower: int, petal: Petal, for_winter: bool) -> Move:
    """Return the move by which Winter, or else the player, takes a petal off a flower."""
    if for_winter:
        return moves.WinterRemove(WINTER, flower, petal)
    return moves.Pluck(state.turns.seat, flower, petal)


def removals(state: State, flower: int, for_winter: bool) -> dict[str, Move]:
    """Return each move by which Pluck or Winter could take from a flower, by option id."""
    found = {
        f"Petal {moves.petal_words(petal)}": removal(state, flower, petal, for_winter)
        for petal in state.garden[flower].petals
    }
    if for_winter and WINTER in state.garden[flower].guardians:
        found["Symbol"] = winter.symbols_changed(state, flower, -1)
    return found


def draws(state: State, scanned: int = 0) -> list[moves.Draw]:
    """Return the draws that can be made now with at least `scanned` wildflowers, fewest first."""
    if state.actions or state.rewards or state.finished:
        return []
    return [draw for draw in card_draw.possible_draws(state) if draw.wild >= scanned]


def ends_game(state: State, move: Move) -> bool:
    """Return whether the game is over after a move, and after any draw that leaves no choice."""
    if state.actions > 1:
        return False
    state = after(state, move) or state
    if len(forced := draws(state)) == 1:
        state = after(state, forced[0]) or state
    return state.finished


def computer_follows(state: State) -> bool:
    """Return whether the player has one action left, and the device plays the next seat."""
    return state.actions == 1 and state.players[state.turns.advanced().seat].is_computer


def last_play(timeline: Timeline) -> moves.Play | None:
    """Return the latest play in the log, if there is one."""
    played = (step.line.move for step in reversed(timeline.steps))
    return next((move for move in played if isinstance(move, moves.Play)), None)


def scans_draws(timeline: Timeline) -> bool:
    """Return whether the last wildflowers drawn were scanned.

    If they were, a draw with no scan can be taken to have no wildflowers.
    """
    for step in reversed(timeline.steps):
        if isinstance(step.line.move, moves.Draw) and step.line.move.wild:
            return bool(step.line.tags)
    return False


def seat_to_reward(context: EntryContext[State]) -> int:
    """Return the seat whose reward is being entered.

    Tied players take theirs in any order, so the seat of the move being changed, or of the phone
    that is looking, goes first.
    """
    owed = context.state.rewards
    old = context.old.move if context.old else None
    wanted = old.seat if isinstance(old, moves.Reward) else context.seat
    return wanted if wanted is not None and wanted in owed else owed[0]


def token_habit_key(flower: int) -> str:
    """Return the key under which a flower's token points are remembered."""
    return f"token {FLOWERS[flower]}"


def usual_points(context: EntryContext[State]) -> int:
    """Return the points last entered for this kind of flower's tokens, or else the usual 5."""
    return int(context.habits.get(token_habit_key(context.state.completed), TOKEN))


def last_completed(timeline: Timeline) -> tuple[int, Flower, int] | None:
    """Return the flower that the latest play completed, or None if that play completed none.

    The result is the flower's index, the whole flower before it left, and the seat that picked it.
    """
    for at in reversed(range(len(timeline.steps))):
        move, state = timeline.steps[at].line.move, timeline.steps[at].state
        if isinstance(move, moves.Play | moves.WinterLay):
            if state.garden[move.flower].petals:
                return None
            before = timeline.state_after(at).garden[move.flower]
            return move.flower, before.with_cards(move.seat, move.cards), move.seat
    return None
