"""The shelf: pick a title, search for one, or type a new one."""

from functools import partial

from companion.games import OTHER
from companion.messages import joined, msg, msg_n
from companion.pad.any_game.title import LONGEST_TITLE, WAYS_TO_SCORE, Title, checked_title
from companion.starting.shelf import Shelf, Shelved
from display import dialogs, places
from display.games import style_of
from display.navigation import Back, Destination, Instead
from display.scene import Scene, Style, theme
from display.scene.geometry import BAR, BODY, TITLE, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.start.which_box import new_game


class ShelfScreen(Screen[places.Shelf]):
    """The titles under Other games, with a search and a key to type a new one."""

    def on_open(self) -> None:
        self._shelf = Shelf(self.ctx.store, self.ctx.rule_folders)
        self._pager, self._sought = Pager(12), ""

    def build(self, scene: Scene) -> None:
        style, found = style_of(OTHER.id), self._shelf.matching(self._sought)
        scene.ground(style.palette)
        scene.banner = heading = TITLE.trim(right=372)
        scene.text(heading.inset(6, 4), msg("Other games"), 28, bold=True)
        faults, search = TITLE.right(366).split(60, 0)
        if self._shelf.faults:
            topics = tuple(("", fault) for fault in self._shelf.faults)
            read = places.Reading(msg("Files not loaded"), topics)
            scene.key(msg("Files not loaded"), faults, read, icon="warning", style="danger")
        if self._shelf.titles:
            label = self._sought or msg("Search")
            ask = dialogs.AskText(msg("Search"), "", self._typed_search, 24)
            look: Style = "chosen" if self._sought else "quiet"
            scene.key(label, search, ask, picture="icons/search", name="Search", style=look)
        shown = self._pager.shown(scene, found)
        for at, (shelved, cell) in enumerate(zip(shown, BODY.grid(3, 4), strict=False)):
            self._draw_title(scene, cell, shelved, at)
        if not found:
            style.emblem(scene, BODY.trim(top=20).top(200))
            words = msg("Keep the score of any game. Type its title just once.")
            words = msg("No title matches") if self._sought else words
            below = BODY.trim(left=90, top=236, right=90).top(70)
            scene.text(below, words, 22, theme.MUTED, align="centre", wrap=True)
        scene.back(partial(self._search, "") if self._sought else Back)
        ask = dialogs.AskText(msg("Title"), self._sought, self._typed_title, LONGEST_TITLE)
        new = BAR.right(220)
        scene.key(msg("New title"), new, ask, picture="icons/plus", style="primary", control="done")

    def _draw_title(self, scene: Scene, cell: Rect, shelved: Shelved, at: int) -> None:
        """Draw a title like the side of its box, in the colour that it has in the history."""
        colour = theme.colour_of(shelved.key)
        scene.box(cell, (*colour, 34))
        scene.box(cell.inset(8, 10).left(8), colour, radius=4)
        plays = msg_n("{n} play", "{n} plays", shelved.plays) if shelved.plays else ""
        way = WAYS_TO_SCORE[shelved.title.scoring][0] if shelved.title else ""
        words = cell.trim(left=26, top=3, right=6, bottom=5)
        scene.text(words.trim(bottom=21), shelved.name, 22, bold=True, wrap=True, elastic=True)
        scene.text(words.bottom(22), joined(" · ", plays, way), 15, theme.MUTED, elastic=True)
        action = partial(self._pick, shelved)
        scene.zone(f"Title {shelved.name}", cell, action, group=f"row {at // 3}", likely=not at)

    def _search(self, text: str) -> None:
        self._sought, self._pager.page = text.strip(), 0

    def _typed_search(self, text: str) -> Destination:
        self._search(text)
        return Back()

    def _pick(self, shelved: Shelved) -> places.NewGame | dialogs.Choose:
        """Begin setting up a game of a title, as it was last played."""
        if shelved.game:
            return new_game(self.ctx, shelved.game)
        self._set_up(*self._shelf.as_last_played(shelved))
        return places.NewGame()

    def _set_up(self, title: Title, mode: str = "") -> None:
        self.ctx.seating = self._shelf.seating(title, mode, self.ctx.language.code)

    def _typed_title(self, text: str) -> Destination:
        """Pick the title with this name or, if it is new, ask how it is scored."""
        if known := self._shelf.called(text):
            return Instead(self._pick(known))
        self._set_up(Title(checked_title(text)))
        return Instead(places.TitleScoring(new_title=True))
