"""The moves that are played in Lotus, each with its record form and its plain words."""

from typing import ClassVar

from companion.engine.moves import Gap, Kind, Names, SeatMove
from companion.formats import signed
from companion.games.lotus.state import CARDS, FLOWERS, POWERS, TOKEN, DeckCard, Petal, flower_name
from companion.messages import Phrase, joined, msg, msg_n

MOST_SYMBOLS = 9  # Winter's extra symbols on one flower
CARD_NAMES = {"single": msg("single"), "double": msg("double"), "wild": msg("wild")}


def petal_words(petal: Petal) -> str:
    """Write a petal as a record does, such as "2 double" or "wild"."""
    return "wild" if petal.owner is None else f"{petal.owner + 1} {CARDS[petal.symbols]}"


def petal_name(petal: Petal, names: Names) -> Phrase:
    """Name a petal for the players, such as "Ana's double"."""
    if petal.owner is None:
        return msg("a wildflower")
    if petal.symbols > 1:
        return msg("{name}'s double", name=names[petal.owner])
    return msg("{name}'s single", name=names[petal.owner])


def _count_of(card: str, count: int) -> Phrase:
    """Name some cards of one kind, such as "single" or "2 singles"."""
    if count == 1:
        return CARD_NAMES[card]
    return {
        "single": msg_n("{n} single", "{n} singles", count),
        "double": msg_n("{n} double", "{n} doubles", count),
        "wild": msg_n("{n} wild", "{n} wilds", count),
    }[card]


def cards_on(cards: tuple[str, ...], flower: int) -> Phrase:
    """Describe cards laid on a flower, such as "2 singles + wild on Lily"."""
    kinds = (_count_of(card, cards.count(card)) for card in dict.fromkeys(cards))
    return msg("{cards} on {flower}", cards=joined(" + ", *kinds), flower=flower_name(flower))


class Play(SeatMove, frozen=True):
    """The action of laying cards on one flower. Each is "single", "double" or "wild"."""

    flower: int
    cards: tuple[str, ...]

    @property
    def deck_cards(self) -> tuple[DeckCard, ...]:
        return tuple([(self.flower, kind) for kind in self.cards])

    def words(self) -> str:
        return f"play {FLOWERS[self.flower]} {' '.join(self.cards)}"

    def describe(self, names: Names) -> Phrase:
        return cards_on(self.cards, self.flower)


class Exchange(SeatMove, frozen=True):
    """The action of exchanging cards with the deck. How many need not be logged.

    The device names its `cards`, so that its hand follows from the record.
    """

    count: int | None = None
    cards: tuple[DeckCard, ...] = ()

    def words(self) -> str:
        if self.cards:
            return " ".join(["exchange", *(f"{FLOWERS[at]} {kind}" for at, kind in self.cards)])
        return f"exchange {self.count}" if self.count else "exchange"

    def describe(self, names: Names) -> Phrase:
        if not self.count:
            return msg("exchanged cards")
        return msg_n("exchanged {n} card", "exchanged {n} cards", self.count)


class Guardian(SeatMove, frozen=True):
    """The action of moving a guardian to a flower, from `origin` or else from the supply."""

    flower: int
    origin: int | None = None

    def words(self) -> str:
        origin = "" if self.origin is None else f" from {FLOWERS[self.origin]}"
        return f"guardian {FLOWERS[self.flower]}{origin}"

    def describe(self, names: Names) -> Phrase:
        flower = flower_name(self.flower)
        if self.origin is None:
            return msg("guardian to {flower}", flower=flower)
        return msg(
            "guardian from {origin} to {flower}", origin=flower_name(self.origin), flower=flower
        )


class Elder(SeatMove, frozen=True):
    """The action of moving the Elder Guardian to a flower."""

    flower: int

    def words(self) -> str:
        return f"elder {FLOWERS[self.flower]}"

    def describe(self, names: Names) -> Phrase:
        return msg("Elder to {flower}", flower=flower_name(self.flower))


class Pluck(SeatMove, frozen=True):
    """The action of taking one petal off a flower, for a point."""

    flower: int
    petal: Petal

    def words(self) -> str:
        return f"pluck {FLOWERS[self.flower]} {petal_words(self.petal)}"

    def describe(self, names: Names) -> Phrase:
        petal, flower = petal_name(self.petal, names), flower_name(self.flower)
        return msg("plucked {petal} from {flower}", petal=petal, flower=flower)


class Pass(SeatMove, frozen=True):
    """An action that is given up."""

    def words(self) -> str:
        return "pass"

    def describe(self, names: Names) -> Phrase:
        return msg("passed")


class Draw(SeatMove, frozen=True):
    """The draw that ends a turn: so many cards from the deck, and so many wildflowers."""

    kind: ClassVar[Kind] = "draw"
    deck: int
    wild: int

    def words(self) -> str:
        return f"draw deck {self.deck} wild {self.wild}"

    def describe(self, names: Names) -> Phrase:
        if not self.wild:
            return msg("drew {deck} from the deck", deck=self.deck)
        if not self.deck:
            return msg_n("drew {n} wildflower", "drew {n} wildflowers", self.wild)
        return msg_n(
            "drew {deck} from the deck and {n} wildflower",
            "drew {deck} from the deck and {n} wildflowers",
            self.wild,
            deck=self.deck,
        )


class MissedDraw(Gap, frozen=True):
    """A draw that nobody logged. It is counted as a draw from the deck."""

    kind: ClassVar[Kind] = "draw"

    def words(self) -> str:
        return "missed draw"

    def describe(self, names: Names) -> Phrase:
        return msg("draw not logged")


class Reward(SeatMove, frozen=True):
    """The reward for controlling a completed flower.

    With `points` it is tokens of that worth, and any power as well. Without, it is either the power
    or else one token.
    """

    kind: ClassVar[Kind] = "reward"
    power: str | None = None
    points: int | None = None

    def words(self) -> str:
        if self.points is None:
            return f"reward {self.power or 'token'}"
        return f"reward points {self.points} {self.power or ''}".strip()

    def describe(self, names: Names) -> Phrase:
        power = POWERS[self.power] if self.power else ""
        if self.points is None and power:
            return msg("took {power}", power=power)
        if self.points is None:
            return msg("took a {points}-point token", points=TOKEN)
        if power:
            return msg_n(
                "took {n} point and {power}",
                "took {n} points and {power}",
                self.points,
                power=power,
            )
        return msg_n("took {n} point", "took {n} points", self.points)


class WinterMove(SeatMove, frozen=True):
    """Something that Winter, the solo rival, does."""

    kind: ClassVar[Kind] = "event"


class WinterCard(WinterMove, frozen=True):
    """The playing of a Winter Lotus card. Its effects are logged as moves of their own."""

    def words(self) -> str:
        return "card"

    def describe(self, names: Names) -> Phrase:
        return msg("a Winter Lotus card")


class WinterLay(WinterMove, frozen=True):
    """Winter's laying of cards on a flower."""

    flower: int
    cards: tuple[str, ...]

    def words(self) -> str:
        return f"lay {FLOWERS[self.flower]} {' '.join(self.cards)}"

    def describe(self, names: Names) -> Phrase:
        return cards_on(self.cards, self.flower)


class WinterRemove(WinterMove, frozen=True):
    """Winter's removal of a petal from a flower."""

    flower: int
    petal: Petal

    def words(self) -> str:
        return f"remove {FLOWERS[self.flower]} {petal_words(self.petal)}"

    def describe(self, names: Names) -> Phrase:
        petal, flower = petal_name(self.petal, names), flower_name(self.flower)
        return msg("removed {petal} from {flower}", petal=petal, flower=flower)


class WinterSymbols(WinterMove, frozen=True):
    """The new number of Winter's symbols on a flower, apart from those on its petals."""

    flower: int
    count: int

    def words(self) -> str:
        return f"symbols {FLOWERS[self.flower]} {self.count}"

    def describe(self, names: Names) -> Phrase:
        return msg_n(
            "{n} extra symbol on {flower}",
            "{n} extra symbols on {flower}",
            self.count,
            flower=flower_name(self.flower),
        )


class WinterPoints(WinterMove, frozen=True):
    """Points that a Winter card gives to a seat, or takes from it."""

    player: int
    points: int

    def words(self) -> str:
        return f"points {self.points:+d} to {self.player + 1}"

    def describe(self, names: Names) -> Phrase:
        return msg("{change} to {name}", change=signed(self.points), name=names[self.player])
