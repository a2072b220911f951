"""New game: the players, the rules, and how much to log. Choosing that last starts the game."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from math import ceil
from typing import TypeVar

from companion.device.wall_clock import is_plainly_wrong
from companion.engine.moves import WayToLog
from companion.engine.rulesets import label_of
from companion.formats import day, level_name, team_name
from companion.games import OTHER
from companion.messages import Phrase, joined, msg
from companion.names import checked_name, is_placeholder
from companion.pad.any_game.game import TEAMS, rules_for
from companion.pad.any_game.title import WAYS_TO_SCORE, with_teams
from companion.starting.seating import HOW_IT_PLAYS, NOT_WITH_COMPUTER, Seating
from companion.storage.history import Filter
from companion.tags.book import Scan
from display import dialogs, flows, places
from display.context import Context
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, Back, BackTo, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import TITLE, Rect
from display.screen import Screen
from display.views.style import draw_badge

T = TypeVar("T")
_ROWS = 4
_SEATS, _KNOWN = Rect(8, 66, 784, 242).split(450, 0, gap=14)
_OPTIONS = Rect(8, 316, 784, 58)
_BACK, _WAYS = Rect(8, 382, 784, 90).split(100, 0)


def _mention_wrong_clock(scene: Scene, ctx: Context, rect: Rect) -> bool:
    """Question the device's date if it is plainly wrong, and return whether it is."""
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


def _draw_seats(scene: Scene, area: Rect, seating: Seating) -> None:
    """Draw a row for each seat or, if the game allows too many seats for that, a tile."""
    roomy = seating.game.about.most_seats <= _ROWS
    cells, teams = area.grid(1 if roomy else 3, _ROWS), seating.teams
    draw = _draw_row if roomy else _draw_tile
    for at, cell in enumerate(cells[: len(seating.seats)]):
        draw(scene, cell, seating, at, team_name(teams[at]) if at in teams else "")
    if seating.has_room:
        cell, plus = cells[len(seating.seats)], "icons/plus" if roomy else ""
        scene.key(msg("Add a player"), cell, seating.add_guest, style="quiet", picture=plus)


def _draw_known(scene: Scene, area: Rect, seating: Seating, page: int, turn: Action) -> None:
    """Draw the recent players, to tap. `turn` goes to the next page, or from last to first."""
    scene.box(area, radius=14)
    area = area.inset(4)
    cells = area.grid(2, _ROWS)
    if group := seating.last_group:
        row, same = area.rows(_ROWS)[0], seating.seat_last_group
        note, style = joined(", ", *group), chosen_if(seating.names == group)
        scene.key(msg("Same players"), row, same, note=note, picture="icons/people", style=style)
        cells = cells[2:]
    names = seating.recent
    if len(names) > len(cells):
        *cells, last = cells
        search, more = last.columns(2)
        ask = partial(_ask_whom_to_seat, seating)
        scene.key(msg("Search"), search, ask, icon="search", style="quiet", group="recent")
        scene.key(msg("More"), more, turn, icon="right", style="quiet", group="recent")
        names = names[page % ceil(len(names) / len(cells)) * len(cells) :]
    for name, cell in zip(names, cells, strict=False):
        style = chosen_if(seating.seat_of(name) is not None)
        action = partial(seating.toggle, name)
        key = f"Recent {name}"
        scene.key(name, cell, action, name=key, style=style, group="recent", counts_once=True)
    if not seating.recent:
        scene.icon(area.trim(top=30).top(56), "people", theme.LINE)
        words = msg("Tap a player to type their name. Next time it will be here.")
        below = area.inset(20, 16).trim(top=80)
        scene.text(below, words, 19, theme.MUTED, align="centre", wrap=True)


def _draw_seat_mark(scene: Scene, rect: Rect, seating: Seating, at: int) -> None:
    """Draw a seat's badge, or its number in a game that shows no badges."""
    style = style_of(seating.game.id)
    if style.badges:
        draw_badge(scene, rect, style.seat(seating.setup, at))
    else:
        scene.text(rect, str(at + 1), 26, theme.MUTED, bold=True, align="centre")


def _draw_row(scene: Scene, row: Rect, seating: Seating, at: int, team: Phrase) -> None:
    """Draw a seat with keys to change its colour and name, move it up and remove it."""
    seat, group, number = seating.seats[at], f"seat {at}", at + 1
    badge, name, up, out = row.split(62, 0, 56, 56)
    if seat.colour:
        scene.key("", badge, partial(seating.next_colour, at), name=f"Colour {number}", group=group)
    _draw_seat_mark(scene, badge.inset(5), seating, at)
    rename: Action = partial(_ask_name, seating, at)
    label, note = seating.names[at], team
    if seat.level and (computer := seating.game.computer):
        rename = partial(_ask_level, seating, at)
        note = joined(" · ", level_name(computer.levels[seat.level]), team)
    scene.key(label, name, rename, note=note, name=f"Name {number}", size=22, group=group)
    earlier = partial(seating.move_up, at) if at else None
    scene.key(f"Move up {number}", up, earlier, icon="up", group=group)
    remove = partial(seating.remove, at) if seating.can_remove(at) else None
    scene.key(f"Remove {number}", out, remove, icon="cross", group=group)


def _draw_tile(scene: Scene, tile: Rect, seating: Seating, at: int, team: Phrase) -> None:
    """Draw a seat that opens its menu. A guest's asks for a name, with the menu in a corner."""
    name, group, menu = seating.names[at], f"row {at // 3}", tile
    words = tile.trim(left=7, top=28, right=4).top(24)
    scene.box(tile, theme.KEY)
    if is_placeholder(name):
        guest, menu = tile.split(0, theme.SMALLEST_KEY, gap=0)
        scene.zone(f"Name {at + 1}", guest, partial(_ask_name, seating, at), group=group)
        scene.icon(menu.trim(right=12, bottom=6).right(20).bottom(20), "menu", theme.MUTED)
        words = words.trim(right=30)
    scene.zone(f"Seat {at + 1}", menu, partial(_seat_menu, seating, at), group=group)
    _draw_seat_mark(scene, tile.at(6, 4, 24, 24), seating, at)
    heading = tile.trim(left=36, top=5, right=4).top(22)
    scene.text(heading, joined(" · ", at + 1, team), 15, theme.MUTED)
    scene.text(words, name, 18, bold=True, elastic=True)


def _then_back(change: Callable[[T], None], value: T) -> Action:
    """Return a menu's action that calls `change(value)` and then closes the menu."""

    def act() -> Back:
        change(value)
        return Back()

    return act


def _seat_menu(seating: Seating, at: int) -> dialogs.Choose:
    earlier = _then_back(seating.move_up, at) if at else None
    later = _then_back(seating.move_up, at + 1) if at + 1 < len(seating.seats) else None
    remove = _then_back(seating.remove, at) if seating.can_remove(at) else None
    entries = [
        MenuEntry(msg("Change the name"), _ask_name(seating, at), picture="icons/pencil"),
        MenuEntry(msg("Remove"), remove, picture="icons/cross"),
        MenuEntry(msg("Move up"), earlier, picture="icons/up"),
        MenuEntry(msg("Move down"), later, picture="icons/down"),
    ]
    return dialogs.Choose(seating.names[at], entries, game=seating.game.id)


def _ask_level(seating: Seating, at: int) -> dialogs.Choose:
    """Ask how well the device is to play a seat. One that it has can go back to a person."""
    assert seating.game.computer
    present = seating.levels[at] if at < len(seating.seats) else ""
    give = partial(seating.seat_computer, at)
    entries = [
        MenuEntry(label, _then_back(give, level), style=chosen_if(level == present))
        for level, label in seating.game.computer.levels.items()
    ]
    if present:
        entries.append(MenuEntry(msg("A person"), _ask_name(seating, at), picture="icons/person"))
    title = msg("The device plays seat {seat}", seat=at + 1)
    return dialogs.Choose(title, entries, HOW_IT_PLAYS, seating.game.id)


def _ask_whom_to_seat(seating: Seating) -> dialogs.AskName:
    def accept(name: str) -> Destination:
        seating.seat(checked_name(name))
        return Back()

    return dialogs.AskName(msg("Add a player"), "", accept)


def _ask_name(seating: Seating, at: int) -> dialogs.AskName:
    def accept(name: str) -> Destination:
        seating.rename(at, name)
        return BackTo(places.NewGame)

    name = seating.seats[at].name
    prompt = msg("Who is in seat {seat}?", seat=at + 1)
    return dialogs.AskName(prompt, "" if is_placeholder(name) else name, accept)


class NewGame(Screen[places.NewGame]):
    """The seats, the recent players, the game's options, and a start key for each way to log."""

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
        if not _mention_wrong_clock(scene, self.ctx, aside):
            hint = msg("Seat 1 starts")
            scene.text(aside.inset(6), hint, 17, theme.MUTED, align="right", wrap=True)
        _draw_seats(scene, _SEATS, self.seating)
        _draw_known(scene, _KNOWN, self.seating, self._page, self._turn_page)
        self._option_keys(scene)
        scene.key(msg("Back"), _BACK, Back, control="undo")
        *others, usual = _WAYS.columns(max(2, len(game.ways_to_log) + 1))
        with_computer = any(self.seating.levels)
        for way, cell in zip(game.ways_to_log, reversed(others), strict=False):
            start = None if with_computer else partial(self._start_with, way)
            scene.key(
                way.label,
                cell,
                start,
                note=NOT_WITH_COMPUTER if with_computer else way.note,
                picture=way.art,
                name=way.id,
                counts_once=True,
            )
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

    def _option_keys(self, scene: Scene) -> None:
        """Add the keys for the rules or scoring, the way to play, and a random first player."""
        seating, game = self.seating, self.seating.game
        has_teams = game is OTHER and seating.mode == TEAMS
        cells = _OPTIONS.split(0, 236, 170, 0) if game.computer else _OPTIONS.columns(3 + has_teams)
        rules, mode, *extra, first = cells
        if has_teams:
            ask = dialogs.AskTeams(seating.names, seating.rules.switches, TEAMS, self._set_teams)
            scene.key(msg("Teams"), extra[0], ask, picture="icons/people", style="quiet")
        elif game.computer:
            self._computer_key(scene, extra[0])
        if game is OTHER:
            note, scoring = WAYS_TO_SCORE[seating.rules.switches.scoring][0], places.TitleScoring()
            scene.key(msg("Scoring"), rules, scoring, note=note, picture="icons/sum", style="quiet")
        elif game.rule_sets.switches or game.rule_sets.has_choice:
            note, choose = label_of(game, seating.rules), places.RuleSets()
            scene.key(msg("Rules"), rules, choose, note=note, picture="icons/book", style="quiet")
        if len(game.about.modes) > 1:
            label, note = msg("Way to play"), game.about.modes[seating.mode].label
            scene.key(label, mode, self._modes, note=note, picture="icons/sliders", style="quiet")
        pick = self._pick_first if len(seating.seats) > 1 else None
        scene.key(msg("Random first player"), first, pick, picture="icons/die", style="quiet")

    def _computer_key(self, scene: Scene, cell: Rect) -> None:
        """Add the key that gives the device a seat, or says why it cannot have one."""
        seating, at = self.seating, self.seating.seat_for_computer
        note = msg("No free seat") if at is None else msg("takes a seat")
        if not seating.game.about.modes[seating.mode].takes_computers:
            at, note = None, msg("Not in solo")
        ask = None if at is None else partial(_ask_level, seating, at)
        scene.key(msg("Computer"), cell, ask, note=note, picture="icons/robot")

    def _modes(self) -> dialogs.Choose:
        """Return the menu of the ways to play."""
        seating, entries = self.seating, []
        for key, mode in seating.game.about.modes.items():
            if any(seating.levels) and not mode.takes_computers:
                entries.append(MenuEntry(mode.label, None, NOT_WITH_COMPUTER))
                continue
            use = _then_back(seating.use_mode, key)
            entries.append(MenuEntry(mode.label, use, mode.note, chosen_if(key == seating.mode)))
        return dialogs.Choose(msg("Way to play"), entries, game=seating.game.id)

    def _set_teams(self, mode: str, teams: tuple[int, ...]) -> Destination:
        self.seating.rules = rules_for(with_teams(self.seating.rules.switches, teams))
        self.seating.use_mode(mode)
        return Back()

    def _pick_first(self) -> None:
        self.ctx.tell(msg("{name} goes first", name=self.seating.draw_first()))

    def _start(self) -> Destination:
        """Start a game in which every move is logged, after its checklist if it has one."""
        setup = self.seating.confirm()
        if self.seating.game.about.checklist(setup):
            return places.Checklist(setup, begins=True)
        return flows.begin(self.ctx, setup)

    def _start_with(self, way: WayToLog) -> Destination:
        """Start with another way to log. It skips the checklist, as play may have begun already."""
        return flows.begin(self.ctx, self.seating.confirm(), way.moves)
