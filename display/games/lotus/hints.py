"""Telling a Lotus player what a move would score."""

from companion.games.lotus.state import SIZES, State, flower_name
from display.games.lotus.entry import Entry, with_cards

_NUMBERS = ("", "One", "Two", "Three", "Four", "Five", "Six", "Seven")


def completion_hint(state: State, entry: Entry) -> str:
    """What finishing the open play's flower, or else the nearest one, would bring."""
    seat, player, laid = state.turns.seat, state.player, len(entry.cards)
    reach = min(player.hand, max(SIZES) if "growth" in player.powers else 2)
    flowers = [entry.flower] if entry.flower is not None else range(len(SIZES))
    near = [
        at
        for at in flowers
        if laid < state.lacks(at) <= reach and (laid or state.garden[at].petals)
    ]
    if not near:
        return ""
    at = min(near, key=lambda at: (state.lacks(at), -at))
    more = state.lacks(at) - laid
    finished = with_cards(state.garden[at], seat, (*entry.cards, *["single"] * more))
    leaders = finished.leaders(len(state.players))
    if len(leaders) > 1:
        control = "control is tied"
    else:
        control = (
            "you control it"
            if leaders == (seat,)
            else f"{state.players[leaders[0]].name} controls it"
        )
    points = f"+{SIZES[at]}, and " if state.switches.petal_points else ""
    singles = "single" if more == 1 else "singles"
    return f"{_NUMBERS[more]} more {singles} on {flower_name(at)}: {points}{control}"


def counts(state: State, entry: Entry) -> str:
    """Without the cards of the open play, which are on the table already."""
    from_display = entry.cards.count("wild") if state.switches.wildflowers == "display" else 0
    hand = max(0, state.player.hand - len(entry.cards) + from_display)
    return f"Hand {hand} · wildflowers {max(0, state.wildflowers - from_display)}"
