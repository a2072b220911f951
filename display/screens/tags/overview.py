"""Cards and tags: what can be tagged, and what any scanned tag is."""

from functools import partial

from companion.engine.tags import badge_owner
from companion.games import GAMES
from companion.messages import msg
from companion.tags.book import CONTROLS, Scan, TagBook, name_of
from companion.tags.enrolment import tagged
from display import places
from display.context import Notice
from display.games import style_of
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.posters import BLUE, PINK, tile
from display.screens.settings.reader import reader_title
from display.screens.tags.faces import tags_note

_GAMES, _OTHERS = BODY.split(0, 270)


class TagsOverview(Screen[places.Tags]):
    def build(self, scene: Scene) -> None:
        counts = TagBook(self.ctx.store).counts()
        reader_title(scene, self.ctx, msg("Cards and tags"))
        games = [game for game in GAMES.values() if game.tag_sets]
        for game, card in zip(games, _GAMES.columns(len(games)), strict=True):
            style = style_of(game.id)
            scene.box(card, style.palette.glow)
            style.emblem(scene, card.trim(left=24, top=20, right=24, bottom=90))
            scene.text(
                card.trim(left=6, right=6, bottom=46).bottom(34),
                game.about.title,
                26,
                bold=True,
                align="centre",
            )
            note = tags_note(sum(tagged(counts, owner.faces) for owner in game.tag_sets))
            scene.text(
                card.trim(left=6, right=6, bottom=20).bottom(24),
                note,
                18,
                theme.GOLD,
                align="centre",
            )
            scene.zone(game.about.title, card, places.TagPieces(game.id))
        badges, *controls = _OTHERS.rows(1 + len(CONTROLS.faces))
        note = tags_note(sum(n for meaning, n in counts.items() if badge_owner(meaning)))
        tile(scene, badges, "person", msg("Player badges"), note, places.Badges(), PINK)
        for face, cell in zip(CONTROLS.faces, controls, strict=True):
            icon, note = face.art.removeprefix("icons/"), tags_note(counts[face.meaning])
            tile(scene, cell, icon, face.label, note, places.Enrol(face.meaning), BLUE)
        scene.back()
        words = msg("Scan any tag here to see what it is")
        scene.text(BAR.trim(left=166, right=286), words, 17, theme.MUTED, align="centre", wrap=True)
        if self.ctx.device.setup:
            cell, save = BAR.right(270), places.Stick("labels")
            scene.key(msg("Labels to print"), cell, save, picture="icons/printer")

    def scanned(self, scan: Scan) -> Action:
        if scan.meaning:
            offer = msg("Forget this tag"), partial(self._forget, scan)
            notice = Notice(name_of(scan.meaning), "news", None, offer)
        else:
            words = msg("Unknown tag {tag}. Choose what it is, then scan it again", tag=scan.tag)
            notice = Notice(words)
        return partial(self.ctx.tell, notice)

    def _forget(self, scan: Scan) -> None:
        book = TagBook(self.ctx.store)
        book.assign(scan.tag, "")
        offer = msg("Undo"), partial(book.assign, scan.tag, scan.meaning)
        self.ctx.tell(Notice(msg("Tag {tag} is forgotten", tag=scan.tag), "news", 8, offer))
