"""Match the table, for Lotus."""

from functools import partial

from companion.engine.moves import Move, SetEnd
from companion.games.lotus import moves
from companion.games.lotus.corrections import MOST_CARDS
from companion.games.lotus.drawing import cards_to_draw
from companion.games.lotus.state import (
    ACTIONS,
    DISPLAY,
    FLOWERS,
    POWERS,
    SIZES,
    WILDFLOWERS,
    State,
    flower_name,
)
from display.context import Context
from display.games.lotus.flower_editor import FlowerEditor
from display.navigation import Destination
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screens.common.menu import Entry
from display.screens.common.stepper import stepper
from display.screens.play.corrections import Correcting, Corrections
from display.screens.seats import draw_mark


def _end_in_step(state: State, decks: dict[int, int]) -> list[Move]:
    """An emptied deck triggers the end, and refilling the only empty one takes it back."""
    were = [player.deck for player in state.players[: state.turns.seats]]
    now = [decks.get(seat, deck) for seat, deck in enumerate(were)]
    if state.turns.last is None:
        return [SetEnd(True, now.index(0))] if 0 in now and 0 not in were else []
    return [SetEnd(False)] if 0 in were and 0 not in now else []


class LotusCorrections(Corrections[State]):
    actions_a_turn = ACTIONS

    def cut_short(self, seat: int) -> list[Move]:
        """The player whose turn is over will have drawn; it is counted as from the deck."""
        state, player = self.state, self.state.player
        drawn = min(cards_to_draw(state), player.deck)
        if seat == state.turns.seat or state.turns.over or not drawn:
            return []
        counts = {"hand": player.hand + drawn, "deck": player.deck - drawn}
        fixes: list[Move] = [
            moves.SetCards(pile, state.turns.seat, n) for pile, n in counts.items()
        ]
        return fixes + _end_in_step(state, {state.turns.seat: counts["deck"]})

    def game_entries(self) -> list[Entry]:
        state = self.state
        flowers = [
            Entry(
                flower_name(at),
                partial(FlowerEditor, self.ctx, at),
                f"{len(state.garden[at].petals)} of {SIZES[at]} petals",
            )
            for at in range(len(FLOWERS))
        ]
        return [
            *flowers,
            Entry("Cards", partial(CardCounts, self.ctx), "Decks, hands and wildflowers"),
            Entry("Powers", partial(Powers, self.ctx), "Who holds which"),
        ]


class CardCounts(Correcting[State]):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        state = self.state
        people = state.players[: state.turns.seats]
        self._first = {
            (pile, seat): getattr(player, pile)
            for seat, player in enumerate(people)
            for pile in MOST_CARDS
        } | {("wildflowers", 0): state.wildflowers, ("display", 0): state.display}
        self._counts = dict(self._first)

    def build(self, scene: Scene) -> None:
        scene.title("Count the cards")
        setup, rows = self.match.timeline.setup, BODY.rows(5)
        most = {**MOST_CARDS, "wildflowers": WILDFLOWERS}
        most["display"] = min(DISPLAY, self._counts["wildflowers", 0])
        notes = {"wildflowers": "left in all", "display": "face up"}
        for seat, label in enumerate((*setup.players, "Wildflowers")):
            name, *cells = rows[seat].split(0, 230, 230, gap=24)
            wild = seat == len(setup.players)
            if not wild:
                draw_mark(scene, name.part(8, 0, 18, 0), setup, seat)
            scene.text(name.part(36, 0, 0, 0), label, 22, bold=True, elastic=True)
            for pile, cell in zip(notes if wild else MOST_CARDS, cells, strict=True):
                key = pile, 0 if wild else seat
                change, allowed = partial(self._set, key), range(most[pile] + 1)
                title = pile if wild else f"{pile} {seat + 1}"
                note, group = notes.get(pile, pile), f"row {seat}"
                stepper(
                    scene, cell, title, self._counts[key], allowed, change, note=note, group=group
                )
        scene.back(label="Cancel")
        scene.confirm("Save", self._save if self._counts != self._first else None, likely=False)

    def _set(self, key: tuple[str, int], count: int) -> None:
        counts = self._counts
        counts[key] = count
        counts["display", 0] = min(counts["display", 0], counts["wildflowers", 0])

    def _save(self) -> Destination:
        counts = self._counts
        changed = [key for key, count in counts.items() if count != self._first[key]]
        fixes: list[Move] = [
            moves.SetCards(pile, seat, counts[pile, seat])
            for pile, seat in changed
            if pile in MOST_CARDS
        ]
        if len(fixes) < len(changed):
            fixes.append(moves.SetWildflowers(counts["wildflowers", 0], counts["display", 0]))
        decks = {seat: counts[pile, seat] for pile, seat in changed if pile == "deck"}
        return self.log(*fixes, *_end_in_step(self.state, decks))


class Powers(Correcting[State]):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._held = [set(player.powers) for player in self.state.players[: self.state.turns.seats]]

    def build(self, scene: Scene) -> None:
        scene.title("Who holds which power?")
        setup = self.match.timeline.setup
        powers = [power for power in POWERS if power != "pluck" or self.state.switches.pluck]
        for seat, (held, row) in enumerate(zip(self._held, BODY.rows(4), strict=False)):
            name, *cells = row.split(190, *[0] * len(powers))
            draw_mark(scene, name.part(8, 0, 18, 0), setup, seat)
            scene.text(name.part(36, 0, 0, 0), setup.players[seat], 22, bold=True, elastic=True)
            for power, cell in zip(powers, cells, strict=True):
                scene.key(
                    f"{POWERS[power]} {seat + 1}",
                    cell,
                    partial(held.symmetric_difference_update, {power}),
                    note=POWERS[power],
                    icon=power,
                    style="chosen" if power in held else "plain",
                    group=f"row {seat}",
                )
                if power in held:
                    scene.icon(cell.part(-26, 8, 18, 18), "tick", theme.INK)
        fixes = [
            moves.SetPowers(seat, tuple(power for power in POWERS if power in held))
            for seat, held in enumerate(self._held)
            if held != set(self.state.players[seat].powers)
        ]
        scene.back(label="Cancel")
        scene.confirm("Save", partial(self.log, *fixes) if fixes else None, likely=False)
