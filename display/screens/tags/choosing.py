"""Choosing what to tag: one of a game's pieces, or a player's badge."""

from collections import Counter
from functools import partial

from companion.engine.tags import badge_of, badge_owner
from companion.games import GAMES
from companion.messages import msg
from companion.names import checked_name, is_placeholder, name_key
from companion.tags.book import TagBook
from display import dialogs, places
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Destination, Instead
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen
from display.screens.common.menu import Menu
from display.screens.common.pager import Pager
from display.screens.settings.reader import reader_title
from display.screens.tags.faces import draw_face, draw_mark, progress, tags_note

_RECENT_PLAYERS = 23


class Pieces(Screen[places.TagPieces]):
    def on_open(self) -> None:
        self._sets = GAMES[self.place.game].tag_sets
        self._shown, self._pager = self._sets[0], Pager(16 if len(self._sets) > 1 else 20)

    def build(self, scene: Scene) -> None:
        counts, owner, area = TagBook(self.ctx.store).counts(), self._shown, BODY
        scene.ground(style_of(self.place.game).palette)
        several = len(self._sets) > 1
        reader_title(
            scene, self.ctx, GAMES[self.place.game].about.title if several else owner.title
        )
        if several:
            self._tabs(scene, BODY.top(62), counts)
            area = BODY.trim(top=68)
        faces = self._pager.shown(scene, owner.faces)
        columns = 5 if len(owner.faces) <= 10 else 4
        cells = area.grid(columns, -(-min(len(owner.faces), self._pager.size) // columns))
        if len(owner.faces) == 10:  # neighbours in the series are then a pair
            cells = sorted(cells, key=lambda cell: cell.x)
        for face, cell in zip(faces, cells, strict=False):
            scene.box(cell, theme.KEY)
            if cell.h > 100:
                room, words = (
                    cell.trim(top=8, bottom=44),
                    cell.trim(left=4, right=4, bottom=2).bottom(40),
                )
                height = min(room.h, 160)
                card = room.middle(height * 0.72, height)
            else:
                card, words = (
                    cell.trim(left=8).left(44).middle(44, 52),
                    cell.trim(left=56, top=2, right=4, bottom=2),
                )
            draw_face(scene, card, owner, face)
            scene.text(words, face.label, 16, bold=True, align="centre", wrap=True)
            if count := counts[face.meaning]:
                pill = cell.trim(top=3, right=3).right(29).top(22)
                scene.box(pill, theme.GOOD, radius=11)
                scene.text(pill, str(count), 15, theme.INK, bold=True, align="centre")
            enrol = places.Enrol(face.meaning, self.place.game)
            scene.zone(face.label, cell, enrol, group=f"row {cell.y}")
        scene.back()

    def _tabs(self, scene: Scene, row: Rect, counts: Counter[str]) -> None:
        for owner, tab in zip(self._sets, row.columns(len(self._sets)), strict=True):
            chosen = owner is self._shown
            scene.box(tab, theme.KEY if chosen else theme.PANEL, theme.TEXT if chosen else None)
            scene.text(
                tab.trim(left=4, top=4, right=4).top(24),
                owner.title,
                17,
                bold=True,
                align="centre",
                elastic=True,
            )
            below = tab.trim(top=30).top(26).middle(min(tab.w - 8, 104), 26)
            draw_mark(scene, below.left(26), owner)
            scene.text(below.trim(left=31), progress(counts, owner), 15, theme.MUTED, elastic=True)
            scene.zone(owner.title, tab, partial(setattr, self, "_shown", owner), likely=chosen)


def _enrol(name: str) -> places.Enrol:
    return places.Enrol(badge_of(name))


class Badges(Menu[places.Badges]):
    title = msg("Whose badge?")
    aside = msg("Scanned at New game, it takes a seat")

    def entries(self) -> list[MenuEntry]:
        counts = TagBook(self.ctx.store).counts()
        owners = {name: n for words, n in sorted(counts.items()) if (name := badge_owner(words))}
        taken = set(map(name_key, owners))
        recent = [
            name
            for name in self.ctx.store.players.recent(_RECENT_PLAYERS)
            if not is_placeholder(name) and name_key(name) not in taken
        ]
        players = [
            MenuEntry(
                name,
                _enrol(name),
                tags_note(owners.get(name, 0)),
                name=f"Badge {name}",
                picture="icons/tag" if name in owners else "icons/person",
            )
            for name in (*owners, *recent)
        ]
        ask = dialogs.AskText(self.title, "", self._named)
        return [*players, MenuEntry(msg("Someone new"), ask, style="quiet", picture="icons/plus")]

    def _named(self, name: str) -> Destination:
        return Instead(_enrol(checked_name(name)))
