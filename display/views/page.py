"""A page of the rules, as the panel and the phones both show it."""

from companion.engine.teaching import Page
from companion.history.itemised import itemised
from companion.messages import Phrase, msg
from display.scene import Scene
from display.scene.geometry import Rect
from display.views.style import GameStyle

MADE_UP = msg("The printed numbers here are made up")


def draw_example(scene: Scene, rect: Rect, style: GameStyle, page: Page) -> None:
    """Draw a page's picture: the game's own example, or else the page's table."""
    if style.example:
        style.example(scene, rect, page)
    elif style.table:
        style.table(scene, rect, page.table)


def outcome_of(page: Page) -> Phrase:
    """Return the points that a page's example scores, item by item, or else its caption."""
    return itemised(page.points, page.table.names) or page.caption
