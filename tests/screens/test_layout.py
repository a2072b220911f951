"""Every screen of the gallery, with four long names, at both panel sizes, in every language."""

from functools import cache
from itertools import combinations

import pygame
import pytest

from display.navigation import Back
from display.paint.painter import picture
from display.paint.pieces import pieces
from display.paint.text import fit
from display.paint.viewport import Viewport
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Box, Text
from tests.catalogues import TRANSLATED
from tests.gallery import LONG_NAMES, tours
from tests.wordless import WORDLESS, unmarked

SCREEN = Rect(-0.5, -0.5, theme.WIDTH + 1, theme.HEIGHT + 1)
# A file's keys, the system's cities and a made-up key or password are the same in any language.
SHOWS_OUTSIDE_WORDS = {"settings-fault", "rule-set-fault", "time-zones-region", "phones-hotspot"}
SHOWS_OUTSIDE_WORDS |= {"import-preview", "import-take-back-details", "edit-same-person"}
VIEWPORTS = Viewport((800, 480)), Viewport((1280, 720))


def luminance(colour):
    r, g, b = (
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4
        for v in (c / 255 for c in colour)
    )
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def inked(text, viewport):
    rects = [sprite.get_bounding_rect().move(x, y) for sprite, x, y in pieces(text, viewport)]
    return rects[0].unionall(rects)


def least_contrast(text, behind):
    """Against what is painted behind each third of the words."""
    ink = inked(text, VIEWPORTS[0]).clip(behind.get_rect())
    thirds = [(ink.x + ink.w * at // 3, ink.y, ink.w // 3 + 1, ink.h or 1) for at in range(3)]
    grounds = [pygame.transform.average_color(behind, third)[:3] for third in thirds]
    return min(contrast(text.colour, ground) for ground in grounds)


def faults(scene):
    names = [key.name for key in scene.keys]
    yield from (f"two keys named {name}" for name in set(names) if names.count(name) > 1)
    if not any(key.enabled for key in scene.keys):
        yield "no key to press"
    for key in scene.keys:
        if min(key.rect.w, key.rect.h) < theme.SMALLEST_KEY - 0.01:
            yield f"key {key.name} is small: {key.rect}"
    for one, other in combinations(scene.keys, 2):
        if one.rect.meets(other.rect):
            yield f"keys {one.name} and {other.name} overlap"
    for item in scene.items:
        rect = item.rect
        if not (SCREEN.holds(rect.x, rect.y) and SCREEN.holds(rect.right_edge, rect.bottom_edge)):
            yield f"off the screen: {item}"
        if isinstance(item, Text) and item.size < theme.SMALLEST_TEXT:
            yield f"tiny: {item.text}"
    texts = [item for item in scene.items if isinstance(item, Text)]
    behind = picture([item for item in scene.items if not isinstance(item, Text)], (800, 480))
    for text in texts:
        if (least := least_contrast(text, behind)) < 4.5:
            yield f"faint ({least:.1f}): {text.text}"
    yield from crowding(scene)


@cache
def set_in(text, viewport):
    """Whether it is cut short, and where its ink is. Most text recurs on many screens."""
    *_, width, height = viewport.upright(text.rect)
    return fit(text, width, height, viewport.scale).cut, inked(text, viewport)


def crowding(scene, english=None):
    texts = [item for item in scene.items if isinstance(item, Text)]
    for viewport in VIEWPORTS:
        for text in texts:
            if set_in(text, viewport)[0] and not may_be_cut(text, english, viewport):
                yield f"clipped at {viewport.panel}: {text.text}"
        inks = [(text.text, set_in(text, viewport)[1]) for text in texts]
        for (one, here), (other, there) in combinations(inks, 2):
            if here.colliderect(there):
                yield f"{one!r} overlaps {other!r} at {viewport.panel}"


def may_be_cut(text, english, viewport):
    """Long descriptions may end in an ellipsis; a name on its own never may.

    Nor may a translation of what is whole in English, unless a long name takes its room.
    """
    if not text.elastic or text.text in LONG_NAMES:
        return False
    if english is None or any(name in text.text for name in LONG_NAMES):
        return True
    there = (item for item in english.items if isinstance(item, Text) and item.rect == text.rect)
    return any(set_in(item, viewport)[0] for item in there)


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize(
    "rect", [(0, 0, 800, 480), (7, 9, 16, 17), (3, 40, 701, 30), (780, 1, 20, 479), (5, 5, 2, 90)]
)
def test_a_plain_box_covers_exactly_its_pixels(rect, size):
    drawn = picture([Box(Rect(*rect), theme.GOLD, radius=0)], size)
    gold = pygame.mask.from_threshold(drawn, theme.GOLD, (1, 1, 1))
    x, y, w, h = rect
    place = rect if size[0] > size[1] else (480 - y - h, x, h, w)
    assert (gold.get_bounding_rects(), gold.count()) == ([pygame.Rect(place)], w * h)


def test_text_is_faint_on_pale_art_though_clear_on_the_ground():
    scene = Scene()
    scene.key("Go", Rect(0, 0, 60, 60), Back)
    scene.icon(Rect(300, 100, 200, 200), "disc", theme.GOLD)
    scene.text(Rect(380, 180, 80, 40), "lost")
    scene.text(Rect(600, 180, 80, 40), "clear")
    assert list(faults(scene)) == ["faint (1.5): lost"]


@pytest.mark.parametrize("tour", tours().values(), ids=tours())
def test_no_clipped_text_overlap_or_small_keys(table, tour):
    found = []
    for name in tour(table, LONG_NAMES):
        scene = table.app.scene
        found += [f"{name}: {fault}" for fault in faults(scene)]
        afresh = picture(scene.items, table.size)
        if pygame.image.tobytes(afresh, "RGB") != pygame.image.tobytes(table.surface, "RGB"):
            found.append(f"{name}: redrawing only the changes left a different picture")
        for code in TRANSLATED:
            found += [f"{name} in {code}: {f}" for f in crowding(table.scene_in(code), scene)]
        if name not in SHOWS_OUTSIDE_WORDS:
            texts = (item.text for item in table.scene_in(WORDLESS).items if isinstance(item, Text))
            found += [f"{name}: {word!r} is in no message" for word in unmarked(texts, table.store)]
    assert not found, "\n".join(found)
