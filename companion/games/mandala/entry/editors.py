"""Setting a player's towers, or the stones on the mandala, to what is on the table."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.corrections import step_options
from companion.engine.editing import CorrectionForm
from companion.engine.entry import EntryContext
from companion.engine.moves import Move
from companion.engine.prompts import Option, Prompt
from companion.games.mandala.corrections import TOO_TALL
from companion.games.mandala.entry import options
from companion.games.mandala.entry.subjects import OnMandala, Rebuilt
from companion.games.mandala.moves import SetMandala, SetTower
from companion.games.mandala.printed import LONGEST_TRACK
from companion.games.mandala.state import TALLEST, State, Tower
from companion.messages import msg


class Rebuilding(Struct, frozen=True):
    at: int = 0
    towers: dict[int, Tower] = {}  # those that have been changed


class TowerEditor(CorrectionForm[State, Rebuilding]):
    id, blank = "towers", Rebuilding()

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def page(self, context: EntryContext[State], draft: Rebuilding) -> Prompt:
        state, seat = context.state, self._seat
        for at, tower in draft.towers.items():
            state = state.with_tower(seat, at, tower)
        player = state.players[seat]
        height = len(player.towers[draft.at])
        none = "" if height else msg("Tower {tower} is empty", tower=draft.at + 1)
        offered = (
            *options.colours(TOO_TALL if height == TALLEST else ""),
            *(options.tower(at, tower, at == draft.at) for at, tower in enumerate(player.towers)),
            Option("lift", msg("Lift the top"), art="icons/up", refusal=none),
        )
        return Prompt(
            (seat,),
            msg("{name}'s towers", name=player.name),
            offered,
            msg("Pick a tower, then add or lift stones"),
            msg("Make each tower look as it does on the table. Stones go on from the bottom up."),
            Rebuilt(state, seat),
        )

    def edited(self, state: State, draft: Rebuilding, chosen: str) -> Rebuilding:
        if chosen.startswith("tower"):
            return replace(draft, at=int(chosen.split()[1]) - 1)
        tower = draft.towers.get(draft.at, state.players[self._seat].towers[draft.at])
        tower = tower[:-1] if chosen == "lift" else (*tower, chosen)
        return replace(draft, towers=draft.towers | {draft.at: tower})

    def fixes(self, state: State, draft: Rebuilding) -> list[Move]:
        was, changed = state.players[self._seat].towers, sorted(draft.towers.items())
        return [SetTower(self._seat, at, tower) for at, tower in changed if tower != was[at]]


class MoreStones(Struct, frozen=True):
    more: int = 0


class MandalaEditor(CorrectionForm[State, MoreStones]):
    id, blank = "mandala", MoreStones()

    def page(self, context: EntryContext[State], draft: MoreStones) -> Prompt:
        count = len(context.state.mandala) + draft.more
        limit = msg("The mandala holds 0 to {most} stones", most=LONGEST_TRACK)
        steps = step_options((1, 5, 10, -1, -5, -10), count, range(LONGEST_TRACK + 1), limit)
        return Prompt(
            (),
            msg("Stones on the mandala: {count}", count=count),
            tuple(steps),
            help=msg("Count the stones on the mandala. Their colours make no difference."),
            subject=OnMandala(context.state.with_stones_laid(count)),
        )

    def edited(self, state: State, draft: MoreStones, chosen: str) -> MoreStones:
        return MoreStones(draft.more + int(chosen.split()[1]))

    def fixes(self, state: State, draft: MoreStones) -> list[Move]:
        return [SetMandala(len(state.mandala) + draft.more)] if draft.more else []
