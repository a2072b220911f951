"""The corrections that make the device match a Lotus table. Only impossible tables are refused."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.joining import Join
from companion.engine.moves import EndNow, IllegalMove, Move, Names, PlayOn, SetEnd, SetTurn
from companion.games.lotus.garden import require_started
from companion.games.lotus.moves import petal_words
from companion.games.lotus.state import (
    ACTIONS,
    CARDS,
    DISPLAY,
    FLOWERS,
    HAND,
    POWERS,
    SIZES,
    WILDFLOWERS,
    WINTER,
    WINTER_CARDS,
    DeckCard,
    Petal,
    State,
    flower_name,
    without,
)
from companion.games.lotus.switches import FULL_DECK
from companion.messages import Phrase, all_of, msg, msg_n

MOST_CARDS = {"deck": FULL_DECK, "hand": HAND + 1}
_TOO_MANY = {
    "deck": msg("A deck holds at most 31 cards"),
    "hand": msg("A hand holds at most 5 cards"),
}


class SetPetals(Move, frozen=True):
    """A correction of all the petals on a flower."""

    flower: int
    petals: tuple[Petal, ...]

    def notate(self) -> str:
        petals = " ".join(map(petal_words, self.petals)) or "none"
        return f"set petals {FLOWERS[self.flower]} {petals}"

    def describe(self, names: Names) -> Phrase:
        return msg_n(
            "{flower} set to {n} petal",
            "{flower} set to {n} petals",
            len(self.petals),
            flower=flower_name(self.flower),
        )


class SetGuardians(Move, frozen=True):
    """A correction of the guardians on a flower, with the owner's seat for each."""

    flower: int
    seats: tuple[int, ...]

    def notate(self) -> str:
        seats = " ".join(str(seat + 1) for seat in self.seats) or "none"
        return f"set guardians {FLOWERS[self.flower]} {seats}"

    def describe(self, names: Names) -> Phrase:
        owners = all_of(names[seat] for seat in self.seats) or msg("none")
        return msg(
            "guardians on {flower} set to {owners}", flower=flower_name(self.flower), owners=owners
        )


class SetElder(Move, frozen=True):
    """A correction of where a player's Elder stands. With no flower, it is at home."""

    player: int
    flower: int | None

    def notate(self) -> str:
        place = "home" if self.flower is None else FLOWERS[self.flower]
        return f"set elder {self.player + 1} {place}"

    def describe(self, names: Names) -> Phrase:
        name = names[self.player]
        if self.flower is None:
            return msg("{name}'s Elder put at home", name=name)
        return msg("{name}'s Elder put on {flower}", name=name, flower=flower_name(self.flower))


class SetCards(Move, frozen=True):
    """A correction of the number of cards in a player's deck or hand."""

    pile: str  # "deck" or "hand"
    player: int
    count: int

    def notate(self) -> str:
        return f"set {self.pile} {self.player + 1} {self.count}"

    def describe(self, names: Names) -> Phrase:
        name, count = names[self.player], self.count
        if self.pile == "deck":
            return msg_n(
                "{name}'s deck set to {n} card", "{name}'s deck set to {n} cards", count, name=name
            )
        return msg_n(
            "{name}'s hand set to {n} card", "{name}'s hand set to {n} cards", count, name=name
        )

    def as_offer(self, names: Names) -> Phrase:
        name, count = names[self.player], self.count
        if self.pile == "deck":
            return super().as_offer(names)
        return msg_n("{name} does hold {n} card", "{name} does hold {n} cards", count, name=name)


class SetPile(Move, frozen=True):
    """The correction that the table has only so many of a card that the device would play."""

    player: int
    card: DeckCard
    count: int

    def notate(self) -> str:
        return f"set pile {self.player + 1} {FLOWERS[self.card[0]]} {self.card[1]} {self.count}"

    def describe(self, names: Names) -> Phrase:
        return msg("{name}'s pile: {left}", name=names[self.player], left=self.what_is_left)

    @property
    def what_is_left(self) -> Phrase:
        flower, double = flower_name(self.card[0]), self.card[1] == "double"
        if not self.count:
            if double:
                return msg("no {flower} double", flower=flower)
            return msg("no {flower} single", flower=flower)
        if double:
            return msg_n(
                "only {n} {flower} double", "only {n} {flower} doubles", self.count, flower=flower
            )
        return msg_n(
            "only {n} {flower} single", "only {n} {flower} singles", self.count, flower=flower
        )


class SetWildflowers(Move, frozen=True):
    """A correction of how many wildflowers are left, and how many of those lie face up."""

    count: int
    display: int

    def notate(self) -> str:
        return f"set wildflowers {self.count} display {self.display}"

    def describe(self, names: Names) -> Phrase:
        return msg(
            "wildflowers set to {count}, with {shown} face up", count=self.count, shown=self.display
        )

    def as_offer(self, names: Names) -> Phrase:
        return msg_n(
            "{n} wildflower does lie face up", "{n} wildflowers do lie face up", self.display
        )


class SetWinterCards(Move, frozen=True):
    """A correction of how many Winter Lotus cards have been played."""

    count: int

    def notate(self) -> str:
        return f"set winter {self.count}"

    def describe(self, names: Names) -> Phrase:
        return msg("Winter cards played set to {count}", count=self.count)


class SetPowers(Move, frozen=True):
    """A correction of all the powers that a player holds."""

    player: int
    powers: tuple[str, ...]

    def notate(self) -> str:
        return f"set powers {self.player + 1} {' '.join(self.powers) or 'none'}"

    def describe(self, names: Names) -> Phrase:
        powers = all_of(POWERS[power] for power in self.powers) or msg("none")
        return msg("{name}'s powers set to {powers}", name=names[self.player], powers=powers)

    def as_offer(self, names: Names) -> Phrase:
        """Name the last of the powers, which is the one that a refusal found lacking."""
        return msg(
            "{name} does have {power}", name=names[self.player], power=POWERS[self.powers[-1]]
        )


def correct(state: State, move: Move) -> State:
    """Apply a correction, or raise `IllegalMove` if no table could be like that."""
    if isinstance(move, SetCards | SetPowers | SetElder | SetTurn):
        _require_person(state, move.player)
    match move:
        case SetPetals():
            if len(move.petals) >= SIZES[move.flower]:
                reason = msg_n(
                    "With {n} petal the {flower} would have left the garden",
                    "With {n} petals the {flower} would have left the garden",
                    SIZES[move.flower],
                    flower=flower_name(move.flower),
                )
                raise IllegalMove(reason)
            return state.with_flower(move.flower, petals=move.petals)
        case SetGuardians():
            return _set_guardians(state, move)
        case SetElder():
            if move.flower is not None:
                require_started(state, move.flower)
                player = state.players[move.player]
                if "elder" not in player.powers:
                    raise IllegalMove(msg("{name} has no Elder", name=player.name))
            return state.with_elder(move.player, move.flower)
        case SetCards():
            if move.count > MOST_CARDS[move.pile]:
                raise IllegalMove(_TOO_MANY[move.pile])
            if move.pile == "deck":
                state = state.with_player(move.player, miscounted=False)
            return state.with_player(move.player, **{move.pile: move.count})
        case SetPile():
            return _set_pile(state, move)
        case SetWildflowers():
            if move.count > WILDFLOWERS or move.display > min(DISPLAY, move.count):
                raise IllegalMove(
                    msg("There are 20 wildflowers, and at most 4 of those left lie face up")
                )
            return replace(state, wildflowers=move.count, display=move.display)
        case SetWinterCards():
            if not state.is_winter(WINTER) or move.count > WINTER_CARDS:
                raise IllegalMove(msg("Only a solo game has Winter cards, and it has 7"))
            return replace(state, winter_cards=move.count)
        case SetPowers():
            if "pluck" in move.powers and not state.switches.pluck:
                raise IllegalMove(msg("These rules have no Pluck power"))
            if "elder" not in move.powers:
                state = state.with_elder(move.player, None)
            powers = tuple(power for power in POWERS if power in move.powers)
            return state.with_player(move.player, powers=powers)
        case SetTurn():
            turns = state.turns.given_to(move.player)
            display = state.display if turns == state.turns else min(DISPLAY, state.wildflowers)
            return replace(state, turns=turns, actions=move.actions or ACTIONS, display=display)
        case Join():
            return replace(state, joining=move.step) if move.step else _finish_joining(state)
        case SetEnd():
            if move.by is not None:
                _require_person(state, move.by)
            return _set_end(state, move)
        case EndNow():
            return replace(state, turns=state.turns.stopped_now(state.actions < ACTIONS))
        case PlayOn():
            return _play_on(state)
    raise IllegalMove(msg("That is not a move in Lotus"))


def _require_person(state: State, seat: int) -> None:
    """Raise `IllegalMove` if the seat is Winter's."""
    if state.is_winter(seat):
        raise IllegalMove(msg("Winter has no cards, powers or turns"))


def _set_pile(state: State, move: SetPile) -> State:
    """Take the cards that are not there from the device's deck, and then from its hand.

    The cards behind them move up, as if they had never been dealt.
    """
    player = state.players[move.player]
    if player.cards is None:
        raise IllegalMove(msg("The device does not play for {name}", name=player.name))
    lost = max(0, player.cards.count(move.card) - move.count)
    cards = _without_last(player.cards, [move.card] * lost)
    hand = min(player.hand, max(0, player.hand + player.deck - lost))
    return state.with_player(move.player, cards=cards, deck=max(0, player.deck - lost), hand=hand)


def _without_last(cards: Sequence[DeckCard], gone: Sequence[DeckCard]) -> tuple[DeckCard, ...]:
    return without(reversed(cards), gone)[::-1]


def with_cards_following(before: State, after: State, flower: int) -> State:
    """Let the device's cards follow a correction of a flower, so that none is in two places.

    A petal that was added comes out of its deck, or else its hand. One that was taken off goes
    under its deck. The counts have corrections of their own.
    """
    for seat, player in enumerate(after.players):
        if player.cards is not None:
            old, new = _cards_on(before, flower, seat), _cards_on(after, flower, seat)
            kept = _without_last(player.cards, without(new, old))
            after = after.with_player(seat, cards=(*kept, *without(old, new)))
    return after


def _cards_on(state: State, flower: int, seat: int) -> list[DeckCard]:
    """Return a seat's cards on a flower, which may have just been completed."""
    picked = state.picked_at(flower)
    petals = state.garden[flower].petals + (picked.flower.petals if picked else ())
    return [(flower, CARDS[petal.symbols]) for petal in petals if petal.owner == seat]


def _set_guardians(state: State, move: SetGuardians) -> State:
    if move.seats:
        require_started(state, move.flower)
    state = state.with_flower(move.flower, guardians=tuple(sorted(move.seats)))
    for seat in set(move.seats):
        if state.guardians_home(seat) < 0 and not state.is_winter(seat):
            name = state.players[seat].name
            raise IllegalMove(msg("{name} has only 2 guardians: take one off first", name=name))
    return state


def _finish_joining(state: State) -> State:
    """End the copying of a table. An empty deck triggered the end in its owner's latest turn."""
    state = replace(state, joining=0)
    turns = state.turns
    longest_ago_first = ((turns.seat + later) % turns.seats for later in range(turns.seats))
    empty = next((seat for seat in longest_ago_first if not state.players[seat].deck), None)
    if empty is None or turns.last is not None:
        return state
    # That turn may have been in the round before this one, which must then exist.
    state = replace(state, turns=replace(turns, now=turns.now + turns.seats))
    return _set_end(state, SetEnd(True, empty))


def _set_end(state: State, move: SetEnd) -> State:
    turns = state.turns.with_end(move.triggered, state.switches.ending, move.by)
    # A turn that falls after the end is over too, whatever was left of it.
    return replace(state, turns=turns, actions=ACTIONS if turns.ran_out else state.actions)


def _play_on(state: State) -> State:
    """Reopen the game. If it ended by itself, the decks that seemed empty were miscounted."""
    for seat, player in enumerate(state.players[: state.turns.seats]):
        if state.turns.ran_out and not player.deck:
            state = state.with_player(seat, miscounted=True, hand=player.hand_size)
    return replace(state, turns=state.turns.played_on())
