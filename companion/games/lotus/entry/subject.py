"""The garden as a prompt shows it."""

from msgspec import Struct

from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.games.lotus.entry import reading
from companion.games.lotus.entry.draft import Turn
from companion.games.lotus.state import Flower, State


class Bed(Struct, frozen=True, cache_hash=True):
    """One flower's place. `flower` has the open play on it, or is whole while it is rewarded."""

    flower: Flower
    lit: bool = False
    waiting: int = 0  # cards that will be laid here


class Garden(Struct, frozen=True):
    setup: Setup
    state: State
    beds: tuple[Bed, ...]
    draft: Turn
    acting: int  # whose piece a key would place, apart from more cards on the open play
    points: int
    slipped: int  # whose the last card would be, while that can be mended

    def layer_at(self, flower: int) -> int:
        """Whose card a key under that flower would lay."""
        play = self.draft.play
        return self.state.turns.seat if play and play[0].flower == flower else self.acting


def beds_of(timeline: Timeline, draft: Turn) -> tuple[Bed, ...]:
    state: State = timeline.state
    flowers, lit = list(state.garden), draft.at
    if draft.play:
        lit = draft.play[0].flower
        flowers[lit] = flowers[lit].with_cards(state.turns.seat, tuple(c.kind for c in draft.play))
    elif state.rewards and (whole := reading.last_completed(timeline)):
        lit = whole[0]
        flowers[lit] = whole[1]
    elif draft.guessed == "figure":
        lit = next((way.flower for way in reading.last_figure(timeline)[1]), None)
    waiting = [card.flower for card in draft.waiting]
    return tuple(Bed(flower, at == lit, waiting.count(at)) for at, flower in enumerate(flowers))
