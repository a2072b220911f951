"""My box: entering or correcting all the printed numbers in one go."""

from functools import partial

from companion.engine.moves import Move
from companion.games.mandala.moves import PrintedEnd, PrintedSpaces, PrintedTower, mark_name
from companion.games.mandala.printed import (
    END_KEY,
    LONGEST_TRACK,
    PLAIN,
    PRINTED_TOWERS,
    Printed,
    space_key,
    tower_key,
)
from companion.games.mandala.state import TALLEST
from companion.live.match import Match
from display.context import Context
from display.games.mandala import questions
from display.navigation import Back, Destination, Screen
from display.scene import Scene, Style, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screens import routes
from display.screens.common.pager import Pager

_GAME = "mandala-stones"
_GRID, _ANSWERS = BODY.part(0, 0, 0, -72), BODY.part(0, -62, 0, 0)
_CELLS = [(tower, height) for tower in PRINTED_TOWERS for height in range(1, TALLEST + 1)]
_SPACES_A_PAGE = 40


class MyBox(Screen):
    """Tap a cell, then its value; the next cell is then selected by itself.

    Opened from a game's log, it edits that game's numbers, starting at `fact`.
    """

    def __init__(
        self, ctx: Context, game: Match | None = None, fact: Move | None = None, space: int = 0
    ) -> None:
        super().__init__(ctx)
        self._shelf, self._game = ctx.store.box(_GAME), game
        self._facts = dict(game.timeline.state.printed.facts) if game else self._shelf.all()
        self._title = "This game" if game else "My box"
        self._on_towers, self._pager = True, Pager(_SPACES_A_PAGE)
        self._cell, self._space = _CELLS[0], 1
        if isinstance(fact, PrintedTower):
            self._cell = fact.tower, fact.height
        elif isinstance(fact, PrintedSpaces | PrintedEnd):
            space = fact.last if isinstance(fact, PrintedEnd) else fact.first
        if space:
            self._on_towers = False
            self._select_space(space)

    def build(self, scene: Scene) -> None:
        scene.stage = f"{self._on_towers}"
        (self._towers if self._on_towers else self._spaces)(scene)
        for label, cell in zip(
            ("Towers", "Mandala"), BAR.part(0, 0, 290, 0).columns(2), strict=True
        ):
            towers = label == "Towers"
            style: Style = "chosen" if towers == self._on_towers else "plain"
            scene.key(label, cell, partial(self._show, towers), style=style)
        scene.key("Done", BAR.part(-200, 0, 0, 0), self._done, style="primary", control="done")

    def _towers(self, scene: Scene) -> None:
        scene.title(f"{self._title}: the towers", "What each pays, as on a player's board")
        questions.pay_keys(scene, _ANSWERS, *self._cell, self._set_pay)
        for tower, row in zip(PRINTED_TOWERS, _GRID.rows(3), strict=True):
            label, *cells = row.split(130, 0, 0, 0, 0)
            scene.text(label.inset(6), f"Tower {tower + 1}", 22, bold=True)
            for height, cell in enumerate(cells, 1):
                scene.key(
                    self._facts.get(tower_key(tower, height), "?"),
                    cell,
                    partial(self._select_cell, (tower, height)),
                    note=f"height {height}",
                    name=f"Tower {tower + 1} height {height}",
                    style="chosen" if (tower, height) == self._cell else "quiet",
                    size=26,
                    group=f"tower {tower}",
                )

    def _spaces(self, scene: Scene) -> None:
        scene.title(f"{self._title}: the mandala", "Mark a space: those before it become plain")
        printed = Printed(self._facts)
        last = printed.last_space or LONGEST_TRACK
        mark = questions.BEYOND if self._space > last else printed.mark(self._space)
        label, keys = _ANSWERS.split(130, 0)
        scene.text(label.inset(6), f"Space {self._space}", 22, bold=True)
        questions.mark_keys(scene, keys, self._space, mark, self._set_mark)
        first = self._pager.keys(scene, LONGEST_TRACK, Rect(310, BAR.y, 260, BAR.h)) + 1
        for space, cell in enumerate(_GRID.grid(10, 4, 4), first):
            mark, chosen = printed.mark(space), space == self._space
            words = "none" if space > last else mark_name(mark) if mark else "?"
            special = space <= last and mark not in (None, PLAIN)
            action = partial(self._select_space, space)
            style: Style = "plain" if special else "quiet"
            scene.key(
                str(space),
                cell,
                action,
                note=words,
                name=f"Space {space}",
                style="chosen" if chosen else style,
                group=f"row {(space - 1) // 10}",
            )
            if special and not chosen:
                scene.box(cell, None, theme.GOLD)

    def _show(self, towers: bool) -> None:
        self._on_towers = towers

    def _select_cell(self, cell: tuple[int, int]) -> None:
        self._cell = cell

    def _select_space(self, space: int) -> None:
        self._space = min(space, LONGEST_TRACK)
        self._pager.page = (self._space - 1) // _SPACES_A_PAGE

    def _set_pay(self, pays: int) -> None:
        self._save({tower_key(*self._cell): str(pays)})
        self._cell = _CELLS[(_CELLS.index(self._cell) + 1) % len(_CELLS)]

    def _set_mark(self, mark: str) -> None:
        space = self._space
        earlier = (space_key(before) for before in range(1, space))
        changes = {key: PLAIN for key in earlier if key not in self._facts}
        if mark.startswith("h"):  # each number of hands is printed once
            changes |= {key: PLAIN for key, old in self._facts.items() if old == mark}
        if mark == questions.BEYOND:
            changes[END_KEY] = str(space - 1)
        else:
            changes[space_key(space)] = mark
            if space > int(self._facts.get(END_KEY, LONGEST_TRACK)):
                changes[END_KEY] = str(space)
        self._save(changes)
        self._select_space(space + (mark != questions.BEYOND))

    def _save(self, changes: dict[str, str]) -> None:
        if not self._game:
            self._shelf.put(changes)
            if self.ctx.match:
                self.ctx.match.reread_box()
        self._facts |= changes

    def _done(self) -> Destination:
        match = self._game or self.ctx.match
        if not match or match.timeline.setup.game != _GAME:
            return Back()
        closing = 1 + bool(self._game)  # the move in the log may no longer be there
        offer = routes.rescoring(self.ctx, match, self._facts)
        return Back(closing, offer) if offer else Back(closing)
