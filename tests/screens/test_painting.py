"""Art, grounds and translucent boxes, as pixels."""

import gc
import weakref

import pygame
import pytest

from display.paint import shapes
from display.paint.painter import Painter, picture
from display.paint.viewport import Viewport
from display.scene import Scene, svg, theme
from display.scene.geometry import Rect
from display.scene.items import Art

RED = (255, 0, 0)
SQUARE = Rect(300, 140, 200, 200)


def red_in(drawn):
    return pygame.mask.from_threshold(drawn, RED, (9, 9, 9)).get_bounding_rects()


def test_every_file_of_art_draws_something():
    names = [
        file.relative_to(svg.ART).with_suffix("").as_posix() for file in svg.ART.rglob("*.svg")
    ]
    assert len(names) > 50
    assert [name for name in names if not shapes.art(Art(SQUARE, name), 48, 48)[0].width] == []


@pytest.mark.parametrize(("turn", "centre"), [(0, (400, 190)), (90, (450, 240)), (180, (400, 290))])
def test_art_is_scaled_shifted_and_then_turned_clockwise(turn, centre):
    art = Art(SQUARE, "icons/disc", RED, turn, size=0.2, shift=(0, -0.25))
    (spot,) = red_in(picture([art], (800, 480)))
    assert (spot.center, spot.w) == (centre, 38)


def test_art_stays_round_and_sharp_on_a_wider_turned_panel():
    (spot,) = red_in(picture([Art(SQUARE, "icons/disc", RED)], (720, 1280)))
    assert spot.w == spot.h == pytest.approx(294, abs=2)


def test_faded_art_shows_what_is_under_it():
    drawn = picture([Art(SQUARE, "icons/disc", RED, opacity=0.5)], (800, 480))
    assert drawn.get_at((400, 240))[:3] == pytest.approx((128, 0, 0), abs=1)


def test_a_key_takes_its_colour_from_the_ground():
    scene = Scene()
    scene.ground(theme.Palette((0, 80, 0), (0, 0, 80)))
    scene.box(Rect(0, 400, 100, 80), theme.KEY)
    drawn = picture(scene.items, (800, 480))
    assert drawn.get_at((400, 202))[:3] == pytest.approx((0, 80, 0), abs=2)
    assert drawn.get_at((799, 479))[:3] == pytest.approx((0, 0, 80), abs=6)
    assert drawn.get_at((12, 468))[:3] == pytest.approx((28, 30, 97), abs=8)


def test_twelve_seats_differ_in_colour_and_in_mark():
    marks = {
        pygame.image.tobytes(shapes.art(Art(SQUARE, seat.mark), 16, 16)[0], "RGBA")
        for seat in theme.SEATS
    }
    assert len(marks) == len({seat.colour for seat in theme.SEATS}) == 12


def test_the_frames_of_a_large_animation_are_not_all_kept(monkeypatch):
    made, art = [], shapes.art

    def watched(*args):
        drawn = art(*args)
        made.append(weakref.ref(drawn[0]))
        return drawn

    monkeypatch.setattr(shapes, "art", watched)
    painter = Painter(pygame.Surface((800, 480)), Viewport((800, 480)))
    for frame in range(40):
        painter.paint([Art(Rect(0, 0, 480, 480), "mandala/mark-purple", turn=frame)])
    gc.collect()
    assert len(made) == 40
    assert sum(sprite() is not None for sprite in made) < 16
