"""A Lotus table: the garden, and what can be counted of each player's cards."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.turns import Turns
from companion.games.lotus.switches import FLOWER_NAMES, Switches
from companion.messages import Phrase, msg

FLOWERS = ("iris", "primrose", "cherry", "lily", "lotus")
SIZES = (3, 4, 5, 6, 7)  # the petals that complete each flower
CARDS = ("wild", "single", "double")  # by the number of symbols they bear
POWERS = {
    "elder": msg("Elder Guardian"),
    "enlightenment": msg("Enlightenment"),
    "growth": msg("Infinite Growth"),
    "pluck": msg("Pluck"),
}
COLOURS = ("yellow", "red", "blue", "green")
ACTIONS = 2  # in a turn
GUARDIANS = 2  # for each player
ELDER_STRENGTH = 2
HAND = 4
WILDFLOWERS = 20
DISPLAY = 4  # wildflowers that lie face up
TOKEN = 5  # the points of a usual scoring token
WINTER = 1  # the rival's seat in a solo game
WINTER_CARDS = 7


def flower_name(flower: int) -> Phrase:
    return FLOWER_NAMES[flower]


class Petal(Struct, frozen=True):
    """A card on a flower. A wildflower has no owner and no symbols."""

    owner: int | None
    symbols: int


WILD = Petal(None, 0)
DeckCard = tuple[int, str]  # its flower, and one of `CARDS`


def without(cards: Iterable[DeckCard], gone: Iterable[DeckCard]) -> tuple[DeckCard, ...]:
    """Return some cards, less the first that matches each of those that are gone."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


def petal_of(seat: int, card: str) -> Petal:
    return WILD if card == "wild" else Petal(seat, CARDS.index(card))


class Flower(Struct, frozen=True, cache_hash=True):
    """A flower in the garden. `guardians` and `elders` hold the owner's seat for each figure."""

    petals: tuple[Petal, ...] = ()
    guardians: tuple[int, ...] = ()
    elders: tuple[int, ...] = ()

    def strength(self, seat: int) -> int:
        """Count what a seat has towards control: its symbols, its guardians and its Elder."""
        symbols = sum(petal.symbols for petal in self.petals if petal.owner == seat)
        return symbols + self.guardians.count(seat) + ELDER_STRENGTH * self.elders.count(seat)

    def strengths(self, seats: int) -> list[int]:
        return [self.strength(seat) for seat in range(seats)]

    def with_cards(self, seat: int, cards: tuple[str, ...]) -> "Flower":
        return replace(self, petals=(*self.petals, *(petal_of(seat, card) for card in cards)))

    def leaders(self, seats: int) -> tuple[int, ...]:
        """Return the seats with the greatest strength, or none if nobody has any."""
        strengths = self.strengths(seats)
        best = max(strengths)
        return tuple(seat for seat in range(seats) if strengths[seat] == best) if best else ()


class Picked(Struct, frozen=True):
    """A flower that has just been completed, as it was before it left the garden."""

    flower: Flower
    picker: int  # the seat that laid its last petal
    leaders: tuple[int, ...]  # the seats that control it
    rewarded: tuple[int, ...] = ()  # those that have taken their reward


class LotusPlayer(Struct, frozen=True):
    """A player, or Winter. `deck` and `hand` are numbers of cards."""

    name: str
    deck: int
    hand: int
    powers: tuple[str, ...] = ()
    score: int = 0
    miscounted: bool = False  # the deck was counted as empty, but the table has played on
    # Only for a seat that the device plays: its hand, and then its deck from the top down. A draw
    # moves no card, since the hand is just the first `hand` of them.
    cards: tuple[DeckCard, ...] | None = None

    @property
    def is_computer(self) -> bool:
        return self.cards is not None

    @property
    def drawable(self) -> int:
        """The most cards that can come from the deck. A miscounted one can fill any hand."""
        return self.hand_size if self.miscounted else self.deck

    @property
    def hand_size(self) -> int:
        """The number of cards that the player draws up to."""
        return HAND + 1 if "enlightenment" in self.powers else HAND


class State(Struct, frozen=True):
    """Everything that the device knows of a Lotus table."""

    switches: Switches
    mode: str
    players: tuple[LotusPlayer, ...]
    turns: Turns
    garden: tuple[Flower, ...] = (Flower(),) * len(FLOWERS)
    actions: int = ACTIONS  # left in this turn; at 0 the turn awaits rewards or the draw
    wildflowers: int = WILDFLOWERS  # the display included
    display: int = DISPLAY
    rewards: tuple[int, ...] = ()  # the seats that are owed one for `completed`
    completed: int = 0  # the flower that was completed last
    winter_cards: int = 0  # played so far
    joining: int = 0  # the step reached in copying a game under way
    # That flower, until its last reward is taken or, if it has none, until the next action.
    picked: Picked | None = None

    @property
    def player(self) -> LotusPlayer:
        """The player whose turn it is."""
        return self.players[self.turns.seat]

    @property
    def finished(self) -> bool:
        return self.turns.over and not self.rewards

    def is_winter(self, seat: int) -> bool:
        return self.mode == "solo" and seat == WINTER

    def picked_at(self, flower: int) -> Picked | None:
        """Return a flower that has just been completed, if this is its place and still empty."""
        return self.picked if flower == self.completed and not self.garden[flower].petals else None

    def last_seen(self, flower: int) -> Flower:
        """Return a flower as it stands, or whole if it has just been completed."""
        picked = self.picked_at(flower)
        return picked.flower if picked else self.garden[flower]

    def petals_missing(self, flower: int) -> int:
        """Return how many more petals would complete a flower."""
        return SIZES[flower] - len(self.garden[flower].petals)

    def guardians_home(self, seat: int) -> int:
        """Return how many of a seat's guardians are not on a flower."""
        return GUARDIANS - sum(flower.guardians.count(seat) for flower in self.garden)

    def guarded_flowers(self, seat: int) -> list[int]:
        return [at for at, flower in enumerate(self.garden) if seat in flower.guardians]

    def elder_at(self, seat: int) -> int | None:
        """Return the flower on which a seat's Elder stands, if any."""
        return next((at for at, flower in enumerate(self.garden) if seat in flower.elders), None)

    def powers_on_offer(self, seat: int) -> tuple[str, ...]:
        """Return the powers that a seat could still take as a reward."""
        if self.is_winter(seat):
            return ()
        held = self.players[seat].powers
        return tuple(p for p in POWERS if p not in held and (p != "pluck" or self.switches.pluck))

    def with_player(self, seat: int, **changes: object) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_flower(self, at: int, **changes: object) -> "State":
        flower = replace(self.garden[at], **changes)
        if not flower.petals:
            flower = Flower()  # with nothing to stand on, the figures go home
        return replace(self, garden=(*self.garden[:at], flower, *self.garden[at + 1 :]))

    def with_elder(self, seat: int, at: int | None) -> "State":
        """Move a seat's Elder to the flower `at`, or home if that is None."""
        state, old = self, self.elder_at(seat)
        if old is not None:
            state = state.with_flower(old, elders=tuple(set(self.garden[old].elders) - {seat}))
        if at is not None:
            state = state.with_flower(at, elders=tuple(sorted((*state.garden[at].elders, seat))))
        return state
