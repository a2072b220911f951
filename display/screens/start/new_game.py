"""New game: the players, the rules, and how much to log. Choosing that last starts the game."""

from datetime import datetime
from functools import partial
from math import ceil

from companion.device.wall_clock import is_plainly_wrong
from companion.engine.moves import WayToLog
from companion.engine.rulesets import label_of
from companion.formats import day, team_name
from companion.games import OTHER
from companion.messages import Phrase, joined, msg
from companion.names import is_placeholder
from companion.pad.any_game.title import WAYS_TO_SCORE
from companion.starting.seating import Seating
from companion.storage.history import Filter
from companion.tags.book import Scan
from display import dialogs, flows, places
from display.context import Context
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, Back, BackTo, Destination
from display.scene import Scene, Style, chosen_if, theme
from display.scene.geometry import TITLE, Rect
from display.screen import Screen
from display.views.style import draw_badge


def mention_wrong_clock(scene: Scene, ctx: Context, rect: Rect) -> bool:
    """Whether it had anything to draw."""
    now, latest = datetime.now(), ctx.store.history.page(Filter(), 0, 1)
    if not is_plainly_wrong(now, latest[0].date if latest else ""):
        return False
    setup, words = ctx.device.setup, msg("Is it really {date}?", date=day(str(now)))
    if setup and setup.can_set_clock:
        place = places.DateAndTime()
        scene.key(words, rect, place, name="Date", picture="icons/clock", style="danger", size=16)
    else:
        scene.text(rect.inset(6), words, 17, theme.ALERT, align="right", wrap=True)
    return True


_ROWS = 4


def draw_seats(scene: Scene, area: Rect, seating: Seating) -> None:
    """A row for each seat where they fit; in a game for more, a tile that opens its menu."""
    roomy = seating.game.about.most_seats <= _ROWS
    cells, teams = area.grid(1 if roomy else 3, _ROWS), seating.teams
    for at, cell in enumerate(cells[: len(seating.seats)]):
        team = team_name(teams[at]) if at in teams else ""
        (_row if roomy else _tile)(scene, cell, seating, at, team)
    if seating.has_room:
        cell, plus = cells[len(seating.seats)], "icons/plus" * roomy
        scene.key(msg("Add a player"), cell, seating.add_guest, style="quiet", picture=plus)


def draw_known(scene: Scene, area: Rect, seating: Seating, page: int, turn: Action) -> None:
    """`turn` asks for the next page, and after the last comes the first."""
    scene.box(area, radius=14)
    area = area.inset(4)
    cells = area.grid(2, _ROWS)
    if group := seating.last_group:
        scene.key(
            msg("Same players"),
            area.rows(_ROWS)[0],
            partial(seating.seat_group, group),
            note=joined(", ", *group),
            picture="icons/people",
            style=chosen_if(seating.names == group),
        )
        cells = cells[2:]
    names = seating.recent
    if len(names) > len(cells):
        *cells, more = cells
        scene.key(msg("More"), more, turn, picture="icons/right", style="quiet", group="recent")
        names = names[page % ceil(len(names) / len(cells)) * len(cells) :]
    for name, cell in zip(names, cells, strict=False):
        style: Style = "plain" if seating.seat_of(name) is None else "chosen"
        action = partial(seating.toggle, name)
        scene.key(name, cell, action, name=f"Recent {name}", style=style, group="recent")
    if not seating.recent:
        scene.icon(area.trim(top=30).top(56), "people", theme.LINE)
        words = msg("Tap a player to type their name. Next time it will be here.")
        scene.text(
            area.trim(left=20, top=96, right=20, bottom=16),
            words,
            19,
            theme.MUTED,
            align="centre",
            wrap=True,
        )


def _badge(scene: Scene, rect: Rect, seating: Seating, at: int) -> None:
    style = style_of(seating.game.id)
    if style.badges:
        draw_badge(scene, rect, style.seat(seating.setup, at))
    else:
        scene.text(rect, str(at + 1), 26, theme.MUTED, bold=True, align="centre")


def _row(scene: Scene, row: Rect, seating: Seating, at: int, team: Phrase) -> None:
    seat, group, number = seating.seats[at], f"seat {at}", at + 1
    badge, name, up, out = row.split(62, 0, 56, 56)
    if seat.colour:
        scene.key("", badge, partial(seating.next_colour, at), name=f"Colour {number}", group=group)
    _badge(scene, badge.inset(5), seating, at)
    rename = partial(_ask_name, seating, at)
    scene.key(seat.name, name, rename, note=team, name=f"Name {number}", size=22, group=group)
    earlier = partial(seating.move_up, at) if at else None
    scene.key(f"Move up {number}", up, earlier, icon="up", group=group)
    remove = partial(seating.remove, at) if seating.can_remove(at) else None
    scene.key(f"Remove {number}", out, remove, icon="cross", group=group)


def _tile(scene: Scene, tile: Rect, seating: Seating, at: int, team: Phrase) -> None:
    """A tap on a guest asks for their name at once, so their menu has a corner to itself."""
    name, group, menu = seating.seats[at].name, f"row {at // 3}", tile
    words = tile.trim(left=7, top=28, right=4).top(24)
    scene.box(tile, theme.KEY)
    if is_placeholder(name):
        guest, menu = tile.split(0, theme.SMALLEST_KEY, gap=0)
        scene.zone(f"Name {at + 1}", guest, partial(_ask_name, seating, at), group=group)
        scene.icon(menu.trim(right=12, bottom=6).right(20).bottom(20), "menu", theme.MUTED)
        words = words.trim(right=30)
    scene.zone(f"Seat {at + 1}", menu, partial(_seat_menu, seating, at), group=group)
    _badge(scene, tile.at(6, 4, 24, 24), seating, at)
    scene.text(
        tile.trim(left=36, top=5, right=4).top(22), joined(" · ", at + 1, team), 15, theme.MUTED
    )
    scene.text(words, name, 18, bold=True, elastic=True)


def _seat_menu(seating: Seating, at: int) -> dialogs.Choose:
    def closing(change: Action) -> Action:
        return lambda: change() or Back()

    earlier = closing(partial(seating.move_up, at)) if at else None
    later = closing(partial(seating.move_up, at + 1)) if seating.seats[at + 1 :] else None
    remove = closing(partial(seating.remove, at)) if seating.can_remove(at) else None
    entries = [
        MenuEntry(msg("Change the name"), _ask_name(seating, at), picture="icons/pencil"),
        MenuEntry(msg("Remove"), remove, picture="icons/cross"),
        MenuEntry(msg("Move up"), earlier, picture="icons/up"),
        MenuEntry(msg("Move down"), later, picture="icons/down"),
    ]
    return dialogs.Choose(seating.seats[at].name, entries, game=seating.game.id)


def _ask_name(seating: Seating, at: int) -> dialogs.AskText:
    def accept(name: str) -> Destination:
        seating.rename(at, name)
        return BackTo(places.NewGame)

    name = seating.seats[at].name
    prompt = msg("Who is in seat {seat}?", seat=at + 1)
    return dialogs.AskText(prompt, "" if is_placeholder(name) else name, accept)


_SEATS, _KNOWN = Rect(8, 66, 784, 242).split(450, 0, gap=14)
_OPTIONS = Rect(8, 316, 784, 58)
_BACK, _WAYS = Rect(8, 382, 784, 90).split(100, 0)


class NewGame(Screen[places.NewGame]):
    def on_open(self) -> None:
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
        if game is OTHER:
            note, scoring = WAYS_TO_SCORE[seating.rules.switches.scoring][0], places.TitleScoring()
            scene.key(msg("Scoring"), rules, scoring, note=note, picture="icons/sum", style="quiet")
        elif game.rule_sets.switches or game.rule_sets.has_choice:
            note, choose = label_of(game, seating.rules), places.RuleSets()
            scene.key(msg("Rules"), rules, choose, note=note, picture="icons/book", style="quiet")
        if len(game.about.modes) > 1:
            label, note = msg("Way to play"), game.about.modes[seating.mode].label
            scene.key(label, mode, self._modes, note=note, picture="icons/sliders", style="quiet")
        draw = self._draw_first if seating.seats[1:] else None
        scene.key(msg("Random first player"), first, draw, picture="icons/die", style="quiet")

    def _modes(self) -> dialogs.Choose:
        seating, entries = self.seating, []

        def use(mode: str) -> Destination:
            seating.use_mode(mode)
            return Back()

        for key, mode in seating.game.about.modes.items():
            style = chosen_if(key == seating.mode)
            entries.append(MenuEntry(mode.label, partial(use, key), mode.note, style))
        return dialogs.Choose(msg("Way to play"), entries, game=seating.game.id)

    def _draw_first(self) -> None:
        self.ctx.tell(msg("{name} goes first", name=self.seating.draw_first()))

    def _start(self) -> Destination:
        setup = self.seating.confirm()
        if self.seating.game.about.checklist(setup):
            return places.Checklist(setup, begins=True)
        return flows.begin(self.ctx, setup)

    def _start_with(self, way: WayToLog) -> Destination:
        """No checklist: these players may have begun, or even finished."""
        return flows.begin(self.ctx, self.seating.confirm(), way.moves)
