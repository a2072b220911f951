"""Setting one flower's petals and figures to what is on the table."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.editing import CorrectionForm
from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Setup
from companion.games.lotus.corrections import SetElder, SetGuardians, SetPetals, correct
from companion.games.lotus.state import FLOWERS, WILD, Flower, Petal, State, flower_name
from companion.messages import Phrase, msg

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
