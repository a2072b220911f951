"""A half-entered Lotus turn, and the ids of what can be chosen in it."""

from typing import Literal

from msgspec import Struct

from companion.engine.prompts import DISPUTE, Option
from companion.engine.timeline import Line
from companion.games.lotus import moves
from companion.games.lotus.state import FLOWERS
from companion.messages import msg

# Each flower's id. It also begins the ids of the keys under that flower, and names their group.
BEDS = tuple(flower.capitalize() for flower in FLOWERS)

CONTROL = Option(
    "Control", msg("Someone else controls it"), group=DISPUTE, ends=True, opens="Control"
)

Asking = Literal["", "figure", "pluck", "points", "missing"]


class Card(Struct, frozen=True):
    """A card that was tapped or scanned. Its `tag` and `owner` are known only from a scan."""

    flower: int
    kind: str
    tag: str = ""
    owner: int | None = None


class TurnDraft(Struct, frozen=True, omit_defaults=True):
    """The draft of a turn: what has been entered, but is not yet a move in the log."""

    play: tuple[Card, ...] = ()  # the open play: cards on the table, which more could join
    asking: Asking = ""
    at: int | None = None  # the flower that is asked about
    points: int | None = None  # of a reward's tokens, or of Winter's card
    paid: int | None = None  # the seat that Winter's points go to
    winter: bool = False  # the keys work for Winter
    drawn: tuple[str, ...] = ()  # the tags of the wildflowers scanned for the draw
    waiting: tuple[Card, ...] = ()  # laid once the reward or draw that is due has been answered
    # What the last choice logged on a guess: Undo or another option takes back just that much.
    guessed: Literal["", "card", "figure"] = ""
    tokens: tuple[tuple[int, int], ...] = ()  # flowers of the device's rewards, with their points

    @property
    def open_flower(self) -> int | None:
        """The flower that the open play is on, if there is one."""
        return self.play[0].flower if self.play else None

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kind of each card in the open play."""
        return tuple(card.kind for card in self.play)


def line_of(seat: int, cards: tuple[Card, ...]) -> Line:
    """Return the line that logs these cards as one play."""
    play = moves.Play(seat, cards[0].flower, tuple(card.kind for card in cards))
    return Line(play, tags=tuple(card.tag for card in cards if card.tag))


def cards_of(line: Line) -> tuple[Card, ...]:
    """Return the cards of a logged play.

    A line does not say which of its cards were scanned, so its tags go to the first ones.
    """
    assert isinstance(line.move, moves.Play)
    tags = iter(line.tags)
    return tuple(Card(line.move.flower, kind, next(tags, "")) for kind in line.move.cards)


def card_id(flower: int, kind: str) -> str:
    """Return the id of the option that lays this kind of card on a flower."""
    return BEDS[flower] if kind == "single" else f"{BEDS[flower]} {kind}"


def mend_id(flower: int) -> str:
    """Return the id of the option that mends a flower, and of the side action that it opens."""
    return f"Mend {BEDS[flower]}"


def figure_id(move: moves.Guardian | moves.Elder) -> str:
    """Return the id of the option that says which figure moved."""
    if isinstance(move, moves.Elder):
        return "Elder"
    return "From supply" if move.origin is None else f"From {BEDS[move.origin]}"
