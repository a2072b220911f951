"""Pictures of what tags are stuck to, and of how many are done."""

from collections import Counter

from companion.engine.tags import TagFace, TagSet
from companion.messages import Phrase, msg, msg_n
from companion.tags.enrolment import tagged
from display.scene import Scene, theme
from display.scene.geometry import Rect


def tags_note(count: int) -> Phrase:
    return msg_n("{n} tag", "{n} tags", count) if count else msg("No tags yet")


def progress(counts: Counter[str], owner: TagSet) -> Phrase:
    done = tagged(counts, owner.faces)
    if owner.total:
        return msg("{done} of {total}", done=done, total=owner.total)
    return msg_n("{n} tag", "{n} tags", done)


def draw_mark(scene: Scene, rect: Rect, owner: TagSet) -> None:
    scene.art(rect, owner.art or "icons/tag")


def draw_face(scene: Scene, card: Rect, owner: TagSet, face: TagFace) -> None:
    """As a card that fills `card`."""
    scene.box(card, theme.TEXT, radius=card.w / 12)
    picture = card.inset(card.w * 0.14)
    if face.art:
        scene.art(picture, face.art, tint=theme.INK)
    else:
        scene.box(card.inset(card.w / 16), owner.colour or theme.GOLD, radius=card.w / 20)
        size = min(card.w, card.h) * 0.5
        scene.text(card.inset(2), face.figure, size, theme.INK, bold=True, align="centre")
    side = card.w * 0.3
    for at in range(face.marks):
        draw_mark(scene, card.at(3, 3 + at * side * 1.05, side, side), owner)
