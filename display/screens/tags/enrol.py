"""Enrolling the copies of one card face."""

from collections.abc import Sequence
from functools import partial

from companion.wording import counted, sentence
from display.context import Context, Notice
from display.navigation import Action, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screens.common.pager import Pager
from display.screens.settings.reader import reader_title
from display.screens.tags.faces import draw_face
from display.screens.tags.progress import draw_deck_progress
from display.tags import Meaning, PetalCard, Scan, ScanError, TagBook

_FACE, _SIDE = BODY.split(240, 0)


def forget(ctx: Context, tag: str, meaning: Meaning) -> None:
    TagBook(ctx.store).assign(tag, None)
    keep = partial(TagBook(ctx.store).assign, tag, meaning)
    ctx.tell(Notice(f"Tag {tag} is forgotten", "news", 8, ("Keep it after all", keep)))


class Enrol(Screen):
    """Next face goes on through `series`, so a sorted deck is tagged without leaving."""

    def __init__(self, ctx: Context, meaning: Meaning, series: Sequence[Meaning] = ()) -> None:
        super().__init__(ctx)
        self._meaning, self._series, self._pager = meaning, series, Pager(6)
        self._newest = ""

    def build(self, scene: Scene) -> None:
        meaning, book = self._meaning, TagBook(self.ctx.store)
        tags = sorted(book.tags_of(meaning), key=lambda tag: tag != self._newest)
        reader_title(scene, self.ctx, sentence(str(meaning)))
        scene.box(_FACE)
        scene.box(_SIDE)
        draw_face(scene, _FACE.middle(196, 280), meaning)
        side = _SIDE.inset(18, 12)
        scene.text(side.part(0, 0, 0, 56), counted(len(tags), "tag"), 44, theme.GOLD, bold=True)
        words = "Scan each copy in turn" if not tags else "Scan more, or tap a tag to forget it"
        scene.text(side.part(0, 58, 0, 26), words, 19, theme.MUTED)
        self._tags(scene, side.part(0, 98, 0, 126), tags)
        if isinstance(meaning, PetalCard):
            draw_deck_progress(scene, side.part(0, -66, 0, 0), meaning.colour, book.counts())
        later = self._series[self._series.index(meaning) + 1 :] if self._series else ()
        scene.back(likely=not later)
        if later:
            scene.confirm("Next face", partial(self._turn_to, later[0]), sentence(str(later[0])))

    def _tags(self, scene: Scene, area: Rect, tags: list[str]) -> None:
        if not tags:
            scene.icon(area.middle(72, 72), "waves", theme.LINE)
        shown = self._pager.shown(scene, tags, BAR.part(230, 0, 260, 0))
        for tag, cell in zip(shown, area.grid(3, 2), strict=False):
            scene.key(
                tag if len(tag) <= 14 else f"…{tag[-12:]}",
                cell,
                partial(forget, self.ctx, tag, self._meaning),
                name=f"Forget {tag}",
                style="chosen" if tag == self._newest else "plain",
                size=17,
                group="tags",
            )

    def _turn_to(self, meaning: Meaning) -> None:
        self._meaning, self._newest = meaning, ""

    def scanned(self, scan: Scan) -> Action:
        return partial(self._take, scan)

    def _take(self, scan: Scan) -> None:
        if scan.meaning == self._meaning:
            self._newest, self._pager.page = scan.tag, 0
            raise ScanError("That copy is already counted")
        if scan.meaning is None:
            self._assign(scan.tag)
        else:
            offer = "Reassign it to this", partial(self._assign, scan.tag)
            self.ctx.tell(Notice(f"That tag is in use: {scan.meaning}", "refusal", None, offer))

    def _assign(self, tag: str) -> None:
        TagBook(self.ctx.store).assign(tag, self._meaning)
        self._newest, self._pager.page = tag, 0
