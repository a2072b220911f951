"""New game: the players, the rules, and how much to log. Choosing that last starts the game."""

from functools import partial

from companion.engine.moves import WayToLog
from companion.engine.rulesets import label_of
from companion.messages import msg
from companion.tags.book import Scan
from display import flows, places
from display.context import Context
from display.games import style_of
from display.navigation import Action, Back, Destination
from display.places import MenuEntry
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import TITLE, Rect
from display.screen import Screen
from display.screens.common.menu import entry_key
from display.screens.start.seats import draw_known, draw_seats
from display.screens.start.wrong_clock import mention_wrong_clock

_SEATS, _KNOWN = Rect(8, 66, 784, 242).split(450, 0, gap=14)
_OPTIONS = Rect(8, 316, 784, 58)
_BACK, _WAYS = Rect(8, 382, 784, 90).split(100, 0)


class NewGame(Screen):
    def __init__(self, ctx: Context, place: places.NewGame) -> None:
        super().__init__(ctx)
        self.seating, self._own_rules = place.seating, place.own_rules
        self._page = 0

    def build(self, scene: Scene) -> None:
        game = self.seating.game
        style = style_of(game.id)
        scene.ground(style.palette)
        emblem, title, aside = TITLE.split(56, 0, 200, gap=10)
        style.emblem(scene, emblem.inset(2))
        words = msg("New game of {game}", game=game.describe(self.seating.rules).title)
        scene.text(title, words, 28, bold=True, elastic=True)
        if not mention_wrong_clock(scene, self.ctx, aside):
            scene.text(
                aside.inset(6), msg("Seat 1 starts"), 17, theme.MUTED, align="right", wrap=True
            )
        draw_seats(scene, _SEATS, self.seating)
        draw_known(scene, _KNOWN, self.seating, self._page, self._turn_page)
        self._options(scene)
        scene.key(msg("Back"), _BACK, Back, control="undo")
        *others, usual = _WAYS.columns(max(2, len(game.ways_to_log) + 1))
        for way, cell in zip(game.ways_to_log, reversed(others), strict=False):
            start = partial(self._start_with, way)
            scene.key(way.label, cell, start, note=way.note, picture=way.art, name=way.id)
        scene.key(
            msg("Start"),
            usual,
            self._start,
            note=msg("Log every move") if game.ways_to_log else "",
            picture="icons/play",
            style="primary",
            size=24,
            control="done",
            likely=True,
        )

    def scanned(self, scan: Scan) -> Action | None:
        return partial(self.seating.seat, scan.badge) if scan.badge else None

    def _turn_page(self) -> None:
        self._page += 1

    def _options(self, scene: Scene) -> None:
        seating, game = self.seating, self.seating.game
        rules, mode, first = _OPTIONS.columns(3)
        if self._own_rules:
            entry_key(scene, self._own_rules(), rules, 20)
        elif game.rule_sets.switches or game.rule_sets.has_choice:
            note, choose = label_of(game, seating.rules), places.RuleSets(seating)
            scene.key(msg("Rules"), rules, choose, note=note, picture="icons/book", style="quiet")
        if len(game.about.modes) > 1:
            label, note = msg("Way to play"), game.about.modes[seating.mode].label
            scene.key(label, mode, self._modes, note=note, picture="icons/sliders", style="quiet")
        draw = self._draw_first if seating.seats[1:] else None
        scene.key(msg("Random first player"), first, draw, picture="icons/die", style="quiet")

    def _modes(self) -> places.Choose:
        seating, entries = self.seating, []

        def use(mode: str) -> Destination:
            seating.use_mode(mode)
            return Back()

        for key, mode in seating.game.about.modes.items():
            style = chosen_if(key == seating.mode)
            entries.append(MenuEntry(mode.label, partial(use, key), mode.note, style))
        return places.Choose(msg("Way to play"), entries, game=seating.game.id)

    def _draw_first(self) -> None:
        self.ctx.tell(msg("{name} goes first", name=self.seating.draw_first()))

    def _start(self) -> Destination:
        setup = self.seating.settle()
        begin = partial(flows.begin, self.ctx, setup)
        return (
            places.Checklist(setup, begin) if self.seating.game.about.checklist(setup) else begin()
        )

    def _start_with(self, way: WayToLog) -> Destination:
        """No checklist: these players may have begun, or even finished."""
        return flows.begin(self.ctx, self.seating.settle(), way.moves)
