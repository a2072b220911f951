"""The garden as a prompt shows it, and what is to be done there for the device."""

from msgspec import Struct

from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.games.lotus.entry import queries
from companion.games.lotus.entry.draft import TurnDraft
from companion.games.lotus.state import Flower, State
from companion.messages import Phrase


class Bed(Struct, frozen=True):
    """One flower's place. `flower` has the open play on it, or is whole while it is rewarded."""

    flower: Flower
    lit: bool = False  # highlighted, as the flower that the move is about
    waiting: int = 0  # cards that will be laid here


class Garden(Struct, frozen=True):
    """The subject of a turn's prompt: all that the play screen needs to draw it."""

    setup: Setup
    state: State
    beds: tuple[Bed, ...]
    draft: TurnDraft
    acting: int  # whose piece a key would place, apart from more cards on the open play
    points: int  # as set so far, for a reward's tokens or a Winter card

    def counted(self, flower: int) -> Flower:
        """Return the flower whose counts are shown there. They outlast one that nobody won."""
        shown = self.beds[flower].flower
        return shown if shown.petals or self.draft.play else self.state.last_seen(flower)

    def card_owner_at(self, flower: int) -> int:
        """Return the seat whose card a key under that flower would lay."""
        return self.state.turns.seat if flower == self.draft.open_flower else self.acting


class Instruction(Struct, frozen=True):
    """One thing to do for the device: a move, the table before and after it, and its words."""

    move: Move
    before: State
    after: State
    words: Phrase
    note: Phrase = ""
    tokens: int | None = None  # the flower of a reward whose points are read off its tokens


class ComputerTurn(Struct, frozen=True):
    """The subject of the device's prompt. It has no `instructions` while the device thinks."""

    garden: Garden
    instructions: tuple[Instruction, ...]


def beds_of(timeline: Timeline, draft: TurnDraft) -> tuple[Bed, ...]:
    """Return the flowers as they lie on the table, which includes what is only in the draft."""
    state: State = timeline.state
    flowers, lit = list(state.garden), draft.at
    if draft.play:
        lit = draft.play[0].flower
        flowers[lit] = flowers[lit].with_cards(state.turns.seat, draft.kinds)
    elif state.rewards and state.picked:
        lit = state.completed
        flowers[lit] = state.picked.flower
    elif draft.guessed == "figure":
        _, ways = queries.last_figure(timeline)
        lit = ways[0].flower if ways else None
    waiting = [card.flower for card in draft.waiting]
    return tuple(Bed(flower, at == lit, waiting.count(at)) for at, flower in enumerate(flowers))
