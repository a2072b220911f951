"""Setting the decks, hands and wildflowers to what the players count."""

from collections.abc import Mapping

from msgspec import Struct

from companion.engine.editing import CorrectionForm
from companion.engine.entry import EntryContext
from companion.engine.moves import Move, SetEnd
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Setup
from companion.formats import signed
from companion.games.lotus.corrections import MOST_CARDS, SetCards, SetWildflowers, SetWinterCards
from companion.games.lotus.state import DISPLAY, WILDFLOWERS, WINTER, WINTER_CARDS, State
from companion.messages import Phrase, joined, msg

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
