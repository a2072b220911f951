"""The moves of Lotus, each with its record form and its plain words."""

from typing import ClassVar

from companion.engine.moves import Gap, Kind, Move, Names, SeatMove
from companion.games.lotus.state import CARDS, FLOWERS, POWERS, TOKEN, Petal, flower_name
from companion.wording import counted, listed, signed


def petal_words(petal: Petal) -> str:
    return "wild" if petal.owner is None else f"{petal.owner + 1} {CARDS[petal.symbols]}"


def petal_name(petal: Petal, names: Names) -> str:
    if petal.owner is None:
        return "a wildflower"
    return f"{names[petal.owner]}'s {CARDS[petal.symbols]}"


def cards_on(cards: tuple[str, ...], flower: int) -> str:
    kinds = [
        card if cards.count(card) == 1 else counted(cards.count(card), card)
        for card in dict.fromkeys(cards)
    ]
    return f"{' + '.join(kinds)} on {flower_name(flower)}"


class Play(SeatMove, frozen=True):
    flower: int
    cards: tuple[str, ...]

    def words(self) -> str:
        return f"play {FLOWERS[self.flower]} {' '.join(self.cards)}"

    def describe(self, names: Names) -> str:
        return cards_on(self.cards, self.flower)


class Exchange(SeatMove, frozen=True):
    count: int | None = None

    def words(self) -> str:
        return f"exchange {self.count}" if self.count else "exchange"

    def describe(self, names: Names) -> str:
        return f"exchanged {counted(self.count, 'card') if self.count else 'cards'}"


class Guardian(SeatMove, frozen=True):
    flower: int
    origin: int | None = None

    def words(self) -> str:
        origin = "" if self.origin is None else f" from {FLOWERS[self.origin]}"
        return f"guardian {FLOWERS[self.flower]}{origin}"

    def describe(self, names: Names) -> str:
        origin = "" if self.origin is None else f" from {flower_name(self.origin)}"
        return f"guardian{origin} to {flower_name(self.flower)}"


class Elder(SeatMove, frozen=True):
    flower: int

    def words(self) -> str:
        return f"elder {FLOWERS[self.flower]}"

    def describe(self, names: Names) -> str:
        return f"Elder to {flower_name(self.flower)}"


class Pluck(SeatMove, frozen=True):
    flower: int
    petal: Petal

    def words(self) -> str:
        return f"pluck {FLOWERS[self.flower]} {petal_words(self.petal)}"

    def describe(self, names: Names) -> str:
        return f"plucked {petal_name(self.petal, names)} from {flower_name(self.flower)}"


class Pass(SeatMove, frozen=True):
    def words(self) -> str:
        return "pass"

    def describe(self, names: Names) -> str:
        return "passed"


class Draw(SeatMove, frozen=True):
    kind: ClassVar[Kind] = "draw"
    deck: int
    wild: int

    def words(self) -> str:
        return f"draw deck {self.deck} wild {self.wild}"

    def describe(self, names: Names) -> str:
        parts = [f"{self.deck} from the deck"] if self.deck or not self.wild else []
        if self.wild:
            parts.append(counted(self.wild, "wildflower"))
        return f"drew {listed(parts)}"


class MissedDraw(Gap, frozen=True):
    """Counted as a draw from the deck."""

    kind: ClassVar[Kind] = "draw"

    def words(self) -> str:
        return "missed draw"

    def describe(self, names: Names) -> str:
        return "draw not logged"


class Reward(SeatMove, frozen=True):
    """Without `points` it is the either-or reward: the power, or else the token."""

    kind: ClassVar[Kind] = "reward"
    power: str | None = None
    points: int | None = None

    def words(self) -> str:
        if self.points is None:
            return f"reward {self.power or 'token'}"
        return f"reward points {self.points} {self.power or ''}".strip()

    def describe(self, names: Names) -> str:
        parts = [] if self.points is None else [counted(self.points, "point")]
        parts += [POWERS[self.power]] if self.power else []
        return f"took {listed(parts) or f'a {TOKEN}-point token'}"


class WinterMove(SeatMove, frozen=True):
    kind: ClassVar[Kind] = "event"


class WinterCard(WinterMove, frozen=True):
    def words(self) -> str:
        return "card"

    def describe(self, names: Names) -> str:
        return "a Winter Lotus card"


class WinterLay(WinterMove, frozen=True):
    flower: int
    cards: tuple[str, ...]

    def words(self) -> str:
        return f"lay {FLOWERS[self.flower]} {' '.join(self.cards)}"

    def describe(self, names: Names) -> str:
        return cards_on(self.cards, self.flower)


class WinterRemove(WinterMove, frozen=True):
    flower: int
    petal: Petal

    def words(self) -> str:
        return f"remove {FLOWERS[self.flower]} {petal_words(self.petal)}"

    def describe(self, names: Names) -> str:
        return f"removed {petal_name(self.petal, names)} from {flower_name(self.flower)}"


class WinterSymbols(WinterMove, frozen=True):
    """Winter's symbols on a flower apart from those on its petals."""

    flower: int
    count: int

    def words(self) -> str:
        return f"symbols {FLOWERS[self.flower]} {self.count}"

    def describe(self, names: Names) -> str:
        return f"{counted(self.count, 'extra symbol')} on {flower_name(self.flower)}"


class WinterPoints(WinterMove, frozen=True):
    player: int
    points: int

    def words(self) -> str:
        return f"points {self.points:+d} to {self.player + 1}"

    def describe(self, names: Names) -> str:
        return f"{signed(self.points)} to {names[self.player]}"


class SetPetals(Move, frozen=True):
    flower: int
    petals: tuple[Petal, ...]

    def notate(self) -> str:
        petals = " ".join(map(petal_words, self.petals)) or "none"
        return f"set petals {FLOWERS[self.flower]} {petals}"

    def describe(self, names: Names) -> str:
        return f"{flower_name(self.flower)} set to {counted(len(self.petals), 'petal')}"


class SetGuardians(Move, frozen=True):
    flower: int
    seats: tuple[int, ...]

    def notate(self) -> str:
        seats = " ".join(str(seat + 1) for seat in self.seats) or "none"
        return f"set guardians {FLOWERS[self.flower]} {seats}"

    def describe(self, names: Names) -> str:
        owners = listed(names[seat] for seat in self.seats) or "none"
        return f"guardians on {flower_name(self.flower)} set to {owners}"


class SetElder(Move, frozen=True):
    player: int
    flower: int | None

    def notate(self) -> str:
        place = "home" if self.flower is None else FLOWERS[self.flower]
        return f"set elder {self.player + 1} {place}"

    def describe(self, names: Names) -> str:
        place = "at home" if self.flower is None else f"on {flower_name(self.flower)}"
        return f"{names[self.player]}'s Elder put {place}"


class SetCards(Move, frozen=True):
    pile: str  # "deck" or "hand"
    player: int
    count: int

    def notate(self) -> str:
        return f"set {self.pile} {self.player + 1} {self.count}"

    def describe(self, names: Names) -> str:
        return f"{names[self.player]}'s {self.pile} set to {counted(self.count, 'card')}"


class SetWildflowers(Move, frozen=True):
    count: int
    display: int

    def notate(self) -> str:
        return f"set wildflowers {self.count} display {self.display}"

    def describe(self, names: Names) -> str:
        return f"wildflowers set to {self.count}, with {self.display} face up"


class SetPowers(Move, frozen=True):
    player: int
    powers: tuple[str, ...]

    def notate(self) -> str:
        return f"set powers {self.player + 1} {' '.join(self.powers) or 'none'}"

    def describe(self, names: Names) -> str:
        powers = listed(POWERS[power] for power in self.powers) or "none"
        return f"{names[self.player]}'s powers set to {powers}"
