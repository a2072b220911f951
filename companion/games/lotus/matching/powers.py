"""Setting who holds which power."""

from msgspec import Struct

from companion.engine.editing import CorrectionForm
from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt
from companion.engine.setup import Setup
from companion.games.lotus import guide
from companion.games.lotus.corrections import SetPowers
from companion.games.lotus.state import POWERS, State
from companion.messages import msg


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
