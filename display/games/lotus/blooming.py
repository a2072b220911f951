"""A completed flower sparkles, and once it has been rewarded it is picked."""

from collections.abc import Sequence
from math import cos, sin, tau

from companion.games.lotus import moves
from companion.games.lotus.entry.reading import last_completed
from companion.games.lotus.state import FLOWERS
from display.scene import Scene
from display.scene.geometry import Rect
from display.views.canvas import FRAME_SECONDS, TILES, Canvas

_BLOOM_FRAMES = _PICK_FRAMES = 12
_SPARKS = 9
_PALE = (255, 240, 190)


def draw_blooming(canvas: Canvas, beds: Sequence[Rect]) -> None:
    timeline, scene = canvas.timeline, canvas.scene
    moved = (step.line.move for step in timeline.steps[:-4:-1] if step.line.move.kind != "draw")
    move = next(moved, None)
    if not isinstance(move, moves.Play | moves.WinterLay | moves.Reward):
        return
    if not (whole := last_completed(timeline)):
        return
    at, _, picker = whole
    bloom, owed = 0 if move.kind == "reward" else _BLOOM_FRAMES, bool(timeline.state.rewards)
    frames = bloom + (0 if owed else _PICK_FRAMES)
    age, steps = canvas.flourish(frames * FRAME_SECONDS)
    if not any(step.line.move is move for step in steps):
        return
    scene.changes_in(FRAME_SECONDS)
    side, frame = min(beds[at].w, beds[at].h - 26) - 4, int(age / FRAME_SECONDS)
    square = Rect(beds[at].centre[0] - side / 2, beds[at].bottom_edge - side - 3, side, side)
    if frame < bloom:
        if not owed:
            scene.art(square, f"lotus/flower-{FLOWERS[at]}")
        _sparkle(scene, square, frame / bloom)
    else:
        tile = TILES.columns(len(timeline.names))[picker]
        _pick(scene, square, tile, at, (frame - bloom) / _PICK_FRAMES)


def _sparkle(scene: Scene, square: Rect, done: float) -> None:
    (x, y), out = square.centre, square.w * (0.2 + 0.27 * done**0.5)
    for spark in range(_SPARKS):
        turn, side = tau * spark / _SPARKS + done, round((20 if spark % 2 else 13) * (1.2 - done))
        place = Rect(x + sin(turn) * out - side / 2, y - cos(turn) * out - side / 2, side, side)
        scene.art(place, "lotus/spark", tint=_PALE)


def _pick(scene: Scene, square: Rect, tile: Rect, at: int, done: float) -> None:
    eased = done * done
    x, y = (a + (b - a) * eased for a, b in zip(square.centre, tile.centre, strict=True))
    side = round(square.w * (1 - 0.75 * done))
    place = Rect(x - side / 2, y - side / 2, side, side)
    scene.art(place, f"lotus/flower-{FLOWERS[at]}", turn=round(90 * done))
