"""Scanning the copies of one face, and then of the next."""

from functools import partial

from companion.games import GAMES
from companion.messages import Phrase, msg, msg_n
from companion.tags.book import Scan, TagBook, face_of, name_of
from companion.tags.enrolment import Enrolment, TagInUse, tagged
from display import places
from display.games import style_of
from display.navigation import Action
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.settings.reader import reader_title
from display.screens.tags.faces import draw_face, draw_mark, progress

_FACE, _SIDE = BODY.split(240, 0)


class Enrol(Screen[places.Enrol]):
    """With a `game`, Next face goes on through all its sets, so sorted decks need no other key."""

    def on_open(self) -> None:
        meaning, game = self.place.meaning, self.place.game
        alone = [found[0]] if (found := face_of(meaning)) else []
        sets = GAMES[game].tag_sets if game else alone
        self._enrolment, self._pager = Enrolment(self.ctx.store, sets, meaning), Pager(6)

    def build(self, scene: Scene) -> None:
        enrolment, book = self._enrolment, TagBook(self.ctx.store)
        owner, face = enrolment.place
        tags = sorted(book.tags_of(face.meaning), key=lambda tag: tag != enrolment.newest)
        scene.ground(style_of(self.place.game).palette)
        reader_title(scene, self.ctx, name_of(face.meaning))
        scene.box(_FACE)
        scene.box(_SIDE)
        draw_face(scene, _FACE.middle(196, 280), owner, face)
        side = _SIDE.inset(18, 12)
        count = msg_n("{n} tag", "{n} tags", len(tags))
        scene.text(side.trim(right=230).top(56), count, 44, theme.GOLD, bold=True)
        words = (
            msg("Scan more, or tap a tag to forget it") if tags else msg("Scan each copy in turn")
        )
        scene.text(side.trim(top=62).top(26), words, 19, theme.MUTED)
        self._tags(scene, side.trim(top=102).top(126), tags, side.right(224).top(56))
        if owner.total:
            row, counts = side.trim(bottom=8).bottom(48), book.counts()
            draw_mark(scene, row.left(48), owner)
            scene.text(row.trim(left=62).top(26), progress(counts, owner), 19, bold=True)
            bar = row.trim(left=62, top=32).top(12)
            scene.box(bar, theme.KEY, radius=6)
            if share := min(1, tagged(counts, owner.faces) / owner.total):
                filled = bar.left(max(bar.h, bar.w * share))
                scene.box(filled, owner.colour or theme.TEXT, radius=6)
        following = enrolment.following if self.place.game else None
        scene.back(likely=not following)
        undo = enrolment.undo if enrolment.can_undo else None
        scene.key(msg("Undo"), BAR.trim(left=156).left(170), undo, picture="icons/undo")
        if following:
            new_deck = following[0].total and following[0] is not owner
            label = msg("Next deck") if new_deck else msg("Next face")
            scene.confirm(label, enrolment.move_on, name_of(following[1].meaning))

    def _tags(self, scene: Scene, area: Rect, tags: list[str], page_keys: Rect) -> None:
        if not tags:
            scene.icon(area.middle(72, 72), "waves", theme.LINE)
        for tag, cell in zip(
            self._pager.shown(scene, tags, page_keys), area.grid(3, 2), strict=False
        ):
            scene.key(
                tag if len(tag) <= 14 else f"…{tag[-12:]}",
                cell,
                partial(self._enrolment.forget, tag),
                name=f"Forget {tag}",
                style=chosen_if(tag == self._enrolment.newest),
                size=17,
                group="tags",
            )

    def scanned(self, scan: Scan) -> Action | None:
        if self.place.game and scan.control == "undo" and self._enrolment.can_undo:
            return self._enrolment.undo
        if self.place.game and scan.control == "done":
            return None  # the key that the Done button presses
        return partial(self._take, scan)

    def remedy(self, error: Exception, refused: Action) -> tuple[Phrase, Action] | None:
        if isinstance(error, TagInUse):
            return msg("Reassign it to this"), partial(self._take, error.scan, reassign=True)
        return None

    def _take(self, scan: Scan, reassign: bool = False) -> None:
        self._pager.page = 0
        if complete := self._enrolment.take(scan, reassign):
            self.ctx.tell(msg("{deck}: all tagged", deck=complete.title))
