"""Keys and posters that are made round one large icon."""

from companion.messages import Phrase
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.scene.theme import Colour

BLUE, PINK, VIOLET = (theme.SEATS[at].colour for at in (2, 4, 5))
CARD = Rect(BODY.x, 8, BODY.w, BODY.bottom_edge - 8)  # for a screen with no title


def emblem(scene: Scene, rect: Rect, icon: str, colour: Colour) -> None:
    """Draw an icon on a disc of colour."""
    side = min(rect.w, rect.h)
    scene.box(rect.middle(side, side), colour, radius=side / 2)
    scene.icon(rect.middle(side * 0.58, side * 0.58), icon, theme.INK)


def tile(
    scene: Scene,
    cell: Rect,
    icon: str,
    label: Phrase,
    note: Phrase,
    action: Action | None,
    colour: Colour = theme.GOLD,
) -> None:
    """Add a key with an emblem beside its words, or above them if it is narrow."""
    ink, faint = (theme.TEXT, theme.MUTED) if action else (theme.FAINT, theme.FAINT)
    scene.box(cell, theme.KEY if action else theme.PANEL)
    colour = colour if action else theme.FAINT
    if cell.w > 2 * cell.h:
        side = min(64, cell.h - 24)
        emblem(scene, cell.trim(left=14).left(side), icon, colour)
        words = cell.trim(left=side + 28, right=8)
        words = words.middle(words.w, 74 if note else 56)
        scene.text(words.top(30) if note else words, label, 22, ink, bold=True, wrap=True)
        scene.text(words.trim(top=32), note, 16, faint, wrap=True, top=True, elastic=True)
    else:
        words = cell.bottom(66 if cell.h > 140 else 46).trim(left=4, right=4, bottom=4)
        picture = Rect(cell.x, cell.y + 10, cell.w, words.y - cell.y - 12)
        emblem(scene, picture.middle(76, min(76, picture.h)), icon, colour)
        heading = words.top(24 if note else 42)
        scene.text(heading, label, 19, ink, bold=True, align="centre", wrap=True, top=True)
        below = words.trim(top=24)
        scene.text(below, note, 15, faint, align="centre", wrap=True, top=True, elastic=True)
    scene.zone(label, cell, action)


def poster(
    scene: Scene, card: Rect, icon: str, colour: Colour, heading: Phrase, words: Phrase = ""
) -> None:
    """Draw a card that says one thing: a large emblem, a heading and a few words."""
    scene.box(card)
    block = card.middle(card.w - 32, min(card.h - 16, 300))
    emblem(scene, block.trim(top=8).top(104), icon, colour)
    size = 30 if card.w > 400 else 24
    scene.text(block.trim(top=120).top(72), heading, size, bold=True, align="centre", wrap=True)
    below = block.trim(top=196)
    scene.text(below, words, 19, theme.MUTED, align="centre", wrap=True, top=True, elastic=True)


def draw_empty(scene: Scene, area: Rect, icon: str, words: Phrase) -> None:
    """Draw a faint icon and a few words in place of a list that is empty."""
    scene.icon(area.middle(110, 230).top(110), icon, theme.FAINT)
    below = area.middle(min(area.w, 560), 230).trim(top=126)
    scene.text(below, words, 24, theme.MUTED, align="centre", wrap=True, top=True)
