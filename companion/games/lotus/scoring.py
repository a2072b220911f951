"""The end of a Lotus game: unfinished flowers, teams and the tie-break."""

from itertools import compress

from companion.engine.moves import Points, Source
from companion.engine.standing import Standing, sides_of
from companion.games.lotus.state import State, flower_name
from companion.games.lotus.switches import Switches
from companion.messages import Phrase, msg, msg_in
from companion.pad.sheet import ranks_of

PETALS = Source("petals", msg("Completed flowers"))
TOKENS = Source("tokens", msg("Scoring tokens"))
PLUCKED = Source("plucked", msg("Plucked petals"))
WINTER_EFFECTS = Source("winter-effects", msg("Winter cards"))
UNFINISHED = Source("unfinished", msg("Unfinished flowers"))
TEAMS = ((0, 2), (1, 3))


def sources_in_play(switches: Switches, mode: str) -> tuple[Source, ...]:
    used = switches.petal_points, True, switches.pluck, mode == "solo"
    return tuple(compress((PETALS, TOKENS, PLUCKED, WINTER_EFFECTS), used))


def breaks_ties_by_cards(state: State) -> bool:
    """Winter holds no cards, so counting them would decide every solo tie the same way."""
    return state.switches.win_tie == "most-cards" and state.mode != "solo"


def flower_shares(state: State, at: int) -> tuple[Points, ...]:
    """What a flower pays if the game ends with it as it is."""
    flower = state.garden[at]
    leaders = flower.leaders(len(state.players))
    if not leaders or (len(leaders) > 1 and state.switches.unfinished_tie == "nobody"):
        return ()
    share = len(flower.petals) // len(leaders)
    detail = msg("unfinished {flower}", flower=flower_name(at))
    return tuple(Points(seat, share, UNFINISHED, detail) for seat in leaders if share)


def settlement(state: State) -> tuple[Points, ...]:
    if not state.finished:
        return ()
    return tuple(part for at in range(len(state.garden)) for part in flower_shares(state, at))


def standing(state: State) -> Standing:
    scores = tuple(player.score for player in state.players)
    teams = TEAMS if state.mode == "teams" else ()
    if state.rewards:
        return Standing(state.turns.current, scores, "reward", state.rewards, teams=teams)
    if not state.finished:
        seats = (state.turns.seat,)
        return Standing(
            state.turns.current, scores, "action" if state.actions else "draw", seats, teams=teams
        )
    sides = sides_of(teams, len(scores))
    totals = [sum(scores[seat] for seat in side) for side in sides]
    by_cards = breaks_ties_by_cards(state)
    cards = [
        sum(state.players[seat].deck + state.players[seat].hand for seat in side) if by_cards else 0
        for side in sides
    ]
    tied = [held for total, held in zip(totals, cards, strict=True) if total == max(totals)]
    tie_break: Phrase = ""
    if len(tied) > 1:
        most, *fewer = sorted(tied, reverse=True)
        counts: Phrase = str(most)
        for count in fewer:
            counts = msg_in("comparing counts", "{more} to {fewer}", more=counts, fewer=count)
        tie_break = msg("Tied on points, so the win is shared")
        if by_cards:
            tie_break = msg("Tied on points: most cards left wins, {counts}", counts=counts)
    ranks = ranks_of(sides, list(zip(totals, cards, strict=True)), None)
    return Standing(state.turns.current, scores, None, (), ranks, tie_break, teams)
