"""Cards and tags: what can be tagged, and what any scanned tag is."""

from functools import partial

from companion.wording import counted, sentence
from display.context import Notice
from display.games import style_of
from display.navigation import Action, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY
from display.screens.settings.reader import reader_title
from display.screens.settings.tile import tile
from display.screens.tags.choosing import Badges, ObjectivePoints, PetalCards
from display.screens.tags.enrol import Enrol, forget
from display.tags import Badge, Control, ObjectiveCard, PetalCard, Scan, TagBook


class TagsOverview(Screen):
    def build(self, scene: Scene) -> None:
        ctx, counts = self.ctx, TagBook(self.ctx.store).counts()
        reader_title(scene, ctx, "Cards and tags")

        def total(kind: type) -> int:
            return sum(count for meaning, count in counts.items() if isinstance(meaning, kind))

        lotus, mandala, others = BODY.columns(3)
        for game, card, label, kind, choose in (
            ("lotus", lotus, "Petal cards", PetalCard, PetalCards),
            ("mandala-stones", mandala, "Objective cards", ObjectiveCard, ObjectivePoints),
        ):
            scene.box(card)
            style_of(game).emblem(scene, card.part(28, 20, -28, -90))
            scene.text(card.part(0, -80, 0, 34), label, 26, bold=True, align="centre")
            note = _tagged(total(kind))
            scene.text(card.part(0, -44, 0, 24), note, 18, theme.GOLD, align="centre")
            scene.zone(label, card, partial(choose, ctx))
        badges, *controls = others.rows(3)
        tile(scene, badges, "person", "Player badges", _tagged(total(Badge)), partial(Badges, ctx))
        for name, icon, cell in zip(("done", "undo"), ("tick", "undo"), controls, strict=True):
            control = Control(name)
            note = _tagged(counts[control])
            tile(scene, cell, icon, str(control), note, partial(Enrol, ctx, control))
        scene.back()
        words = "Scan any tag here to see what it is, or to forget it"
        scene.text(BAR.part(170, 0, -6, 0), words, 18, theme.MUTED, align="right")

    def scanned(self, scan: Scan) -> Action:
        if scan.meaning is None:
            notice = Notice(f"Unknown tag {scan.tag}. Choose what it is, then scan it again")
        else:
            offer = "Forget this tag", partial(forget, self.ctx, scan.tag, scan.meaning)
            notice = Notice(sentence(str(scan.meaning)), "news", None, offer)
        return partial(self.ctx.tell, notice)


def _tagged(count: int) -> str:
    return counted(count, "tag") if count else "No tags yet"
