"""New game: the players, their order, the rule set and the way to play."""

from functools import partial

from companion import house_rules
from companion.engine.game import AnyGame, RuleSet, Setup
from companion.errors import SetupError
from companion.games import GAMES
from companion.names import is_placeholder
from display import flows
from display.context import Context
from display.navigation import Action, Back, Destination, Screen
from display.scene import Scene, Style, theme
from display.scene.geometry import BODY, Rect
from display.screens.common.keyboard import Keyboard
from display.screens.common.menu import Choice, Entry
from display.screens.start.checklist import Checklist
from display.screens.start.rule_choice import RuleChoice, rules_label
from display.screens.start.seating import Seating
from display.tags import Badge, Scan

_RECENT = 8
_SEATS, _NAMES = BODY.part(0, 0, 0, -70).split(440, 0, gap=14)


class NewGame(Screen):
    def __init__(self, ctx: Context, game: AnyGame, rules: RuleSet) -> None:
        super().__init__(ctx)
        self._game, self._rules, self._guide = game, rules, GAMES[game.id].guide
        recent = ctx.store.players.recent(_RECENT + 5)
        self._recent = [name for name in recent if not is_placeholder(name)][:_RECENT]
        self.seating = Seating(game)

    def build(self, scene: Scene) -> None:
        seating = self.seating
        scene.title(f"New game of {self._game.title}", "Seat 1 starts")
        rows = _SEATS.rows(4)
        for at, row in enumerate(rows[: len(seating.seats)]):
            self._seat(scene, row, at)
        if len(seating.seats) < seating.allowed[-1]:
            scene.key("Add a player", rows[len(seating.seats)], seating.add, style="quiet")
        for name, cell in zip(self._recent, _NAMES.grid(2, 4), strict=False):
            style: Style = "plain" if seating.seat_of(name) is None else "chosen"
            action = partial(seating.toggle, name)
            scene.key(name, cell, action, name=f"Recent {name}", style=style, group="recent")
        if not self._recent:
            words = "Tap a name to change it.\nNames you have used will be listed here."
            scene.text(_NAMES.inset(24), words, 19, theme.MUTED, align="centre", wrap=True)
        rules, mode, first = BODY.part(0, -62, 0, 0).columns(3)
        choose = partial(RuleChoice, self.ctx, self._game, self._rules, self._use_rules)
        scene.key("Rules", rules, choose, note=rules_label(self._game, self._rules))
        scene.key("Way to play", mode, self._modes, note=self._guide.modes[seating.mode][0])
        scene.key("Random first player", first, self._draw_first if seating.seats[1:] else None)
        scene.back()
        scene.confirm("Start", self._start)

    def _seat(self, scene: Scene, row: Rect, at: int) -> None:
        seating, group = self.seating, f"seat {at}"
        seat = seating.seats[at]
        badge, name, up, out = row.split(62, 0, 56, 56)
        number = str(at + 1)
        if seat.colour:
            scene.box(badge, theme.COLOURS[seat.colour])
            scene.icon(badge.part(0, 9, 0, 24), theme.MARKS[seat.colour], theme.INK)
            scene.text(badge.part(0, 37, 0, 20), seat.colour, 15, theme.INK, align="centre")
            scene.zone(f"Colour {number}", badge, partial(seating.next_colour, at), group=group)
        else:
            scene.text(badge, number, 26, theme.MUTED, bold=True, align="centre")
        note = f"Team {'AB'[at % 2]}" if seating.mode == "teams" else ""
        rename = partial(self._ask_name, at)
        scene.key(seat.name, name, rename, note=note, name=f"Name {number}", size=22, group=group)
        earlier = partial(seating.move_up, at) if at else None
        scene.key(f"Move up {number}", up, earlier, icon="up", group=group)
        spare = len(seating.seats) > seating.allowed[0] or not is_placeholder(seat.name)
        remove = partial(seating.remove, at) if spare else None
        scene.key(f"Remove {number}", out, remove, icon="cross", group=group)

    def scanned(self, scan: Scan) -> Action | None:
        badge = scan.meaning
        return partial(self._seat_badge, badge.name) if isinstance(badge, Badge) else None

    def _seat_badge(self, name: str) -> None:
        if (seat := self.seating.seat_of(name)) is not None:
            raise SetupError(f"{name} is already in seat {seat + 1}")
        self.seating.toggle(name)

    def _ask_name(self, at: int) -> Screen:
        def accept(name: str) -> Destination:
            self.seating.rename(at, name)
            return Back()

        name = self.seating.seats[at].name
        return Keyboard(
            self.ctx, f"Who is in seat {at + 1}?", "" if is_placeholder(name) else name, accept
        )

    def _use_rules(self, rules: RuleSet) -> None:
        self._rules = rules

    def _modes(self) -> Screen:
        def use(mode: str) -> Destination:
            players = tuple(map(str, range(self._game.modes[mode][0])))
            self._game.check(Setup(self._game.id, self._rules, players, mode))
            self.seating.use_mode(mode)
            return Back()

        entries = []
        for mode in self._game.modes:
            label, note = self._guide.modes[mode]
            chosen = mode == self.seating.mode
            entries.append(Entry(label, partial(use, mode), note, "chosen" if chosen else "plain"))
        return Choice(self.ctx, "Way to play", entries)

    def _draw_first(self) -> None:
        self.ctx.tell(f"{self.seating.draw_first()} goes first")

    def _start(self) -> Destination:
        seating = self.seating
        colours = tuple(seat.colour for seat in seating.seats if seat.colour)
        setup = Setup(self._game.id, self._rules, tuple(seating.names), seating.mode, colours)
        self._game.check(setup)
        house_rules.remember(self._game, self.ctx.store, self._rules)
        return Checklist(self.ctx, setup, partial(flows.begin, self.ctx, setup))
