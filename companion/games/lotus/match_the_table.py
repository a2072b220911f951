"""Making the device match a Lotus table: forms for a flower, the cards and the powers."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import ADJUST, CorrectionForm, TheEnd, WhoseTurn
from companion.engine.entry import AnyEntry, EntryContext, SideAction
from companion.engine.joining import copying
from companion.engine.moves import Move, SetEnd
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Setup
from companion.formats import signed
from companion.games.lotus import guide
from companion.games.lotus.card_draw import cards_to_draw
from companion.games.lotus.corrections import (
    MOST_CARDS,
    SetCards,
    SetElder,
    SetGuardians,
    SetPetals,
    SetPowers,
    SetWildflowers,
    SetWinterCards,
    correct,
)
from companion.games.lotus.entry.draft import BEDS
from companion.games.lotus.state import (
    ACTIONS,
    DISPLAY,
    FLOWERS,
    POWERS,
    SIZES,
    WILD,
    WILDFLOWERS,
    WINTER,
    WINTER_CARDS,
    Flower,
    Petal,
    State,
    flower_name,
)
from companion.messages import Phrase, joined, msg, msg_n

T = TypeVar("T")


class FlowerDraft(Struct, frozen=True):
    flower: Flower | None = None  # None until it is changed
    adding: bool = True


class FlowerCopy(Struct, frozen=True):
    setup: Setup
    at: int
    flower: Flower


def _changed(things: tuple[T, ...], thing: T, adding: bool) -> tuple[T, ...]:
    if adding:
        return (*things, thing)
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


class FlowerEditor(CorrectionForm[State, FlowerDraft]):
    """Each choice is tried on a copy of the table, so nothing impossible can be saved."""

    id, blank = "flower", FlowerDraft()

    def __init__(self, at: int) -> None:
        self._at = at

    def page(self, context: EntryContext[State], draft: FlowerDraft) -> Prompt:
        at, adding = self._at, draft.adding
        flower = draft.flower or context.state.garden[at]

        def counter(name: str, label: Phrase, count: int, group: str, art: str) -> Option:
            refusal = "" if adding or count else msg("There is none to take off")
            return Option(
                name, label, str(count), group, art, refusal, tone="primary" if count else "plain"
            )

        options, petal = [], f"lotus/petal-{FLOWERS[at]}"
        for seat, player in enumerate(context.state.players):
            name, row = player.name, f"row {seat + 1}"
            singles, doubles = (flower.petals.count(Petal(seat, symbols)) for symbols in (1, 2))
            guardians, elders = flower.guardians.count(seat), flower.elders.count(seat)
            pieces = [
                ("singles", msg("{name}'s singles", name=name), singles, petal),
                ("doubles", msg("{name}'s doubles", name=name), doubles, "lotus/double"),
                ("guardians", msg("{name}'s guardians", name=name), guardians, "lotus/guardian"),
            ]
            if "elder" in player.powers:
                pieces.append(("Elder", msg("{name}'s Elder", name=name), elders, "lotus/elder"))
            options += [
                counter(f"{kind} {seat + 1}", label, n, row, art) for kind, label, n, art in pieces
            ]
        wilds = flower.petals.count(WILD)
        options += [
            counter("wilds", msg("Wildflowers"), wilds, "", f"lotus/wild-{FLOWERS[at]}"),
            Option("Add", msg("Add"), art="icons/plus", tone="chosen" if adding else "plain"),
            Option(
                "Take off", msg("Take off"), art="icons/minus", tone="plain" if adding else "chosen"
            ),
        ]
        return Prompt(
            (),
            msg("What is on the {flower}?", flower=flower_name(at)),
            tuple(options),
            msg("Each tap adds one") if adding else msg("Each tap takes one off"),
            msg("Make the picture match the table: first the petals, then the figures on them."),
            FlowerCopy(context.timeline.setup, at, flower),
        )

    def edited(self, state: State, draft: FlowerDraft, chosen: str) -> FlowerDraft:
        if chosen in ("Add", "Take off"):
            return replace(draft, adding=chosen == "Add")
        for fix in self.fixes(state, draft):
            state = correct(state, fix)
        at, flower, adding = self._at, state.garden[self._at], draft.adding
        kind, _, number = chosen.partition(" ")
        seat = int(number or 0) - 1
        move: Move
        if kind == "guardians":
            move = SetGuardians(at, _changed(flower.guardians, seat, adding))
        elif kind == "Elder":
            move = SetElder(seat, at if adding else None)
        else:
            petal = WILD if kind == "wilds" else Petal(seat, 1 if kind == "singles" else 2)
            move = SetPetals(at, _changed(flower.petals, petal, adding))
        return replace(draft, flower=correct(state, move).garden[at])

    def fixes(self, state: State, draft: FlowerDraft) -> list[Move]:
        at, old = self._at, state.garden[self._at]
        new = draft.flower or old
        fixes: list[Move] = [SetPetals(at, new.petals)] if old.petals != new.petals else []
        if new.petals:
            if old.guardians != new.guardians:
                fixes.append(SetGuardians(at, new.guardians))
            moved = sorted(set(old.elders) ^ set(new.elders))
            fixes += [SetElder(seat, at if seat in new.elders else None) for seat in moved]
        return fixes


_STEPS = {"less": -5, "minus": -1, "plus": 1, "more": 5}
_MOST = {**MOST_CARDS, "wildflowers": WILDFLOWERS, "display": DISPLAY, "winter": WINTER_CARDS}


class CardsDraft(Struct, frozen=True):
    counts: Mapping[str, int] = {}  # those that were changed, by pile, such as "deck 2"


class CardCounts(Struct, frozen=True):
    setup: Setup
    counts: Mapping[str, int]


def end_in_step(state: State, decks: Mapping[int, int]) -> list[Move]:
    """An emptied deck triggers the end, and refilling the only empty one takes it back."""
    were = [player.deck for player in state.players[: state.turns.seats]]
    now = [decks.get(seat, deck) for seat, deck in enumerate(were)]
    if state.turns.last is None:
        return [SetEnd(True, now.index(0))] if 0 in now and 0 not in were else []
    return [SetEnd(False)] if 0 in were and 0 not in now else []


def _counted(state: State) -> dict[str, int]:
    people = enumerate(state.players[: state.turns.seats], 1)
    piles = {f"{pile} {seat}": getattr(who, pile) for seat, who in people for pile in MOST_CARDS}
    piles |= {"wildflowers": state.wildflowers, "display": state.display}
    return piles | ({"winter": state.winter_cards} if state.is_winter(WINTER) else {})


def _title(state: State, pile: str) -> Phrase:
    kind, _, seat = pile.partition(" ")
    if kind == "winter":
        return msg("Winter cards")
    if not seat:
        return msg("Wildflowers face up") if kind == "display" else msg("Wildflowers left in all")
    name = state.players[int(seat) - 1].name
    return msg("{name}'s deck", name=name) if kind == "deck" else msg("{name}'s hand", name=name)


def _most(pile: str, counts: Mapping[str, int]) -> int:
    most = _MOST[pile.split()[0]]
    return min(most, counts["wildflowers"]) if pile == "display" else most


class CardsEditor(CorrectionForm[State, CardsDraft]):
    id, blank = "cards", CardsDraft()

    def __init__(self, ends: bool = True) -> None:
        """`ends` is whether an empty deck says at once that the end was triggered."""
        self._ends = ends

    def page(self, context: EntryContext[State], draft: CardsDraft) -> Prompt:
        counts = _counted(context.state) | dict(draft.counts)
        limit = msg("It cannot go any further")
        options = (
            Option(
                f"{pile} {step}",
                signed(by),
                joined(": ", _title(context.state, pile), count),
                pile,
                refusal=limit if (count <= 0 if by < 0 else count >= _most(pile, counts)) else "",
            )
            for pile, count in counts.items()
            for step, by in _STEPS.items()
            if abs(by) == 1 or _MOST[pile.split()[0]] >= WILDFLOWERS
        )
        help_ = msg("The device counts cards to know when the end has come. It never sees a hand.")
        subject = CardCounts(context.timeline.setup, counts)
        return Prompt((), msg("Count the cards"), tuple(options), "", help_, subject)

    def edited(self, state: State, draft: CardsDraft, chosen: str) -> CardsDraft:
        first = _counted(state)
        counts, (pile, _, step) = first | dict(draft.counts), chosen.rpartition(" ")
        counts[pile] = max(0, min(counts[pile] + _STEPS[step], _most(pile, counts)))
        counts["display"] = min(counts["display"], counts["wildflowers"])
        return CardsDraft({pile: count for pile, count in counts.items() if count != first[pile]})

    def fixes(self, state: State, draft: CardsDraft) -> list[Move]:
        cards = [
            SetCards(pile, seat, draft.counts[f"{pile} {seat + 1}"])
            for seat in range(state.turns.seats)
            for pile in MOST_CARDS
            if f"{pile} {seat + 1}" in draft.counts
        ]
        fixes: list[Move] = [*cards]
        if "winter" in draft.counts:
            fixes.append(SetWinterCards(draft.counts["winter"]))
        if draft.counts.keys() & {"wildflowers", "display"}:
            counts = _counted(state) | dict(draft.counts)
            fixes.append(SetWildflowers(counts["wildflowers"], counts["display"]))
        decks = {move.player: move.count for move in cards if move.pile == "deck"}
        return fixes + (end_in_step(state, decks) if self._ends else [])


class PowersDraft(Struct, frozen=True):
    switched: tuple[str, ...] = ()  # such as "growth 2"


class PowersHeld(Struct, frozen=True):
    setup: Setup


def _held(state: State, draft: PowersDraft, seat: int) -> tuple[str, ...]:
    had = state.players[seat].powers
    return tuple(p for p in POWERS if (p in had) != (f"{p} {seat + 1}" in draft.switched))


class PowersEditor(CorrectionForm[State, PowersDraft]):
    id, blank = "powers", PowersDraft()

    def page(self, context: EntryContext[State], draft: PowersDraft) -> Prompt:
        state, setup = context.state, context.timeline.setup
        options = (
            Option(
                f"{power} {seat + 1}",
                label,
                name,
                f"row {seat + 1}",
                f"lotus/{power}",
                tone="chosen" if power in _held(state, draft, seat) else "plain",
            )
            for seat, name in enumerate(setup.players)
            for power, label in POWERS.items()
            if power != "pluck" or state.switches.pluck
        )
        question, help_ = msg("Who holds which power?"), guide.powers(state.switches)
        return Prompt((), question, tuple(options), "", help_, PowersHeld(setup))

    def edited(self, state: State, draft: PowersDraft, chosen: str) -> PowersDraft:
        return PowersDraft(tuple(sorted(set(draft.switched) ^ {chosen})))

    def fixes(self, state: State, draft: PowersDraft) -> list[Move]:
        held = {seat: _held(state, draft, seat) for seat in range(state.turns.seats)}
        return [
            SetPowers(seat, now) for seat, now in held.items() if now != state.players[seat].powers
        ]


def _cut_short(state: State, seat: int) -> list[Move]:
    """The player whose turn is over will have drawn; it is counted as from the deck."""
    player, mover = state.player, state.turns.seat
    drawn = min(cards_to_draw(state), player.deck)
    if seat == mover or state.turns.over or not drawn:
        return []
    return [
        SetCards("hand", mover, player.hand + drawn),
        SetCards("deck", mover, player.deck - drawn),
        *end_in_step(state, {mover: player.deck - drawn}),
    ]


def copy_of_the_table(state: State) -> AnyEntry:
    """Powers come first, since they say who has an Elder to place."""
    flowers = map(FlowerEditor, range(len(FLOWERS)))
    table: list[AnyEntry] = [PowersEditor(), *flowers, CardsEditor(ends=False)]
    return copying(state.joining, table, len(state.players), ACTIONS)


def side_actions(state: State) -> list[SideAction]:
    flowers = (
        SideAction(
            BEDS[at],
            flower_name(at),
            msg_n(
                "{laid} of {n} petal", "{laid} of {n} petals", SIZES[at], laid=len(flower.petals)
            ),
            FlowerEditor(at),
            art=f"lotus/flower-{FLOWERS[at]}",
        )
        for at, flower in enumerate(state.garden)
    )
    return [
        *flowers,
        SideAction(
            "Cards",
            msg("Cards"),
            msg("Decks, hands and wildflowers"),
            CardsEditor(),
            art="lotus/deck",
        ),
        SideAction(
            "Powers", msg("Powers"), msg("Who holds which"), PowersEditor(), art="lotus/elder"
        ),
        SideAction(
            "turn",
            msg("Whose turn"),
            state.player.name,
            WhoseTurn(ACTIONS, _cut_short),
            art="icons/person",
        ),
        SideAction("end", msg("The end"), msg("Triggered or not"), TheEnd(), art="icons/trophy"),
        ADJUST,
    ]
