"""What can be chosen in a turn and why the rest cannot, and the options that prompts share."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from companion.engine.moves import Missed, Move
from companion.engine.prompts import Option, done_option
from companion.games.mandala import moves, rules, scoring
from companion.games.mandala.pieces import COLOUR_NAMES, stone_art, stones_in_words, which_towers
from companion.games.mandala.state import COLOURS, TALLEST, MandalaPlayer, State, Tower
from companion.messages import Phrase, capitalised, joined, msg, msg_n


@lru_cache(maxsize=16)
def colours(refusal: Phrase = "", fix: Move | None = None) -> tuple[Option, ...]:
    return tuple(
        Option(
            colour,
            capitalised(COLOUR_NAMES[colour]),
            art=stone_art(colour),
            refusal=refusal,
            fix=fix,
            likely=colour == "red",
            control=colour,
        )
        for colour in COLOURS
    )


@lru_cache(maxsize=64)
def tower_option(at: int, stones: Tower, chosen: bool = False, **rest: Any) -> Option:
    return Option(
        f"tower {at + 1}",
        msg("Tower {tower}", tower=at + 1),
        stones_in_words(stones) or msg("empty"),
        art=stone_art(stones[-1]) if stones else "mandala/tower-space",
        tone="chosen" if chosen else "plain",
        control=f"slot{at + 1}",
        **rest,
    )


def _later(state: State) -> Sequence[MandalaPlayer]:
    """The other players who have a turn to come."""
    seat, players = state.turns.seat, state.players
    return (*players[seat:], *players[:seat])[1 : state.turns.left]


def _turn_missed(state: State, possible_later: Iterable[object]) -> Move | None:
    """A tap that is impossible for this player, but not for a later one, suggests a missed turn."""
    return Missed(state.turns.seat) if any(possible_later) else None


def no_room(state: State) -> tuple[Phrase, Move | None]:
    """Why no take can begin, if none can, and the correction that would allow one."""
    if not all(state.player.towers):
        return "", None
    missed = _turn_missed(state, (not all(other.towers) for other in _later(state)))
    return rules.must_score(state.player), missed


def colours_to_take(state: State, stones: Tower, picked: int | None) -> Sequence[Option]:
    if len(stones) == TALLEST and picked is None:
        too_many = msg("A take is at most {most} stones. To change one, tap it first", most=TALLEST)
        return colours(too_many)
    return colours(*no_room(state))


def places_for_a_take(state: State, chosen: int | None) -> Iterator[Option]:
    seat, player = state.turns.seat, state.player
    for at, tower in enumerate(player.towers):
        if tower:
            missed = _turn_missed(state, (not other.towers[at] for other in _later(state)))
            fix = missed or moves.SetTower(seat, at, ())
            yield tower_option(at, tower, refusal=rules.already_built(player, at), fix=fix)
        else:
            yield tower_option(at, tower, at == chosen)
    if chosen is not None:
        yield done_option("done", msg("Done"), msg("to tower {tower}", tower=chosen + 1))


def taking(state: State, stones: Tower, picked: int | None, tower: int | None) -> Iterator[Option]:
    yield from places_for_a_take(state, tower)
    for at, colour in enumerate(stones):
        yield Option(
            f"stone {at + 1}",
            msg("Change stone {number}", number=at + 1),
            capitalised(COLOUR_NAMES[colour]),
            "stones",
            stone_art(colour),
            tone="chosen" if at == picked else "quiet",
        )


def scorings(state: State, tops: tuple[int, ...]) -> Iterator[Option]:
    player = state.player
    for colour in COLOURS:
        if len(towers := player.topped_by(colour)) > 1:
            label = msg("Score {colour}", colour=COLOUR_NAMES[colour])
            note = joined(" · ", scoring.colour_worth(state, colour), which_towers(towers))
            yield Option(f"score {colour}", label, note, art=stone_art(colour))
    for at, tower in enumerate(player.towers):
        if tower:
            yield tower_option(at, tower, at in tops, group="tops")
            continue
        refusal: Phrase = msg("First tap the stones' colours, from the bottom up")
        if tops:
            refusal = rules.no_top_stone(player, at)
        missed = _turn_missed(state, (other.towers[at] for other in _later(state)))
        yield tower_option(at, tower, refusal=refusal, fix=None if tops else missed)
    if tops:
        count = msg_n("{n} stone", "{n} stones", len(tops))
        worth = scoring.worth(state, [1] * len(tops))
        yield done_option("done", msg("Score tops"), joined(" · ", worth, count))
    elif any(player.towers):
        how = msg("First tap each tower whose top stone you score")
        yield done_option("done", msg("Score tops"), msg("1 point a stone"), refusal=how)
    else:
        yield Option("stuck", msg("No take possible"), msg("Triggers the end"), tone="quiet")
