"""A small picture of whatever a tag is stuck to."""

from companion.games.lotus.state import CARDS, FLOWERS, SIZES
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Bloom, PetalLook
from display.tags import Badge, Control, Meaning, ObjectiveCard, PetalCard


def draw_bloom(scene: Scene, rect: Rect, card: PetalCard) -> None:
    """The card's flower, with the one petal that it is."""
    mark = theme.MARKS.get(card.colour, "")
    petal = PetalLook(theme.COLOURS[card.colour], None, mark, CARDS.index(card.card))
    others = [PetalLook(outline=theme.LINE)] * (SIZES[FLOWERS.index(card.flower)] - 1)
    scene.add(Bloom(rect, (petal, *others)))


def draw_face(scene: Scene, rect: Rect, meaning: Meaning) -> None:
    colour = theme.COLOURS[meaning.colour] if isinstance(meaning, PetalCard) else theme.GOLD
    scene.box(rect, theme.BACKGROUND, colour, 14)
    art = rect.part(10, 12, -10, -44)
    emblem = art.middle(art.w * 0.6, art.w * 0.6)
    match meaning:
        case PetalCard():
            draw_bloom(scene, art, meaning)
            label = meaning.flower.capitalize()
        case ObjectiveCard():
            scene.text(art, str(meaning.points), art.w * 0.6, colour, bold=True, align="centre")
            label = "Objective"
        case Badge():
            scene.icon(emblem, "person", colour)
            label = meaning.name
        case Control():
            scene.icon(emblem, "tick" if meaning.name == "done" else "undo", colour)
            label = meaning.name.capitalize()
    scene.text(rect.part(8, -42, -8, 30), label, 21, bold=True, align="centre", elastic=True)
