"""Copying printed numbers: the towers' tables, and the mandala with a key for every space."""

from collections.abc import Sequence
from functools import lru_cache

from companion.games.mandala.entry.subjects import Spaces, Tables
from companion.games.mandala.printed import MOST_PAY, PLAIN
from companion.games.mandala.state import TALLEST
from companion.messages import msg
from display.games.mandala import layout
from display.games.mandala.spiral import disc_art
from display.games.mandala.towers import draw_pile, stone_places
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.scene.items import Stroke
from display.views.canvas import Canvas

_PALETTE = (
    *("mark +1", "mark +2", "mark h2", "mark h3", "mark h4", "mark last"),
    *("earlier", "later", "mark .", "mark ?", "towers", "mandala"),
)
_ACROSS, _DOWN = 11, 7  # spaces in the picture
# Half-spaces across and rows down, around one turn of the spiral; 0 stands for a long side.
_AROUND = ((-1, -1), (-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1))
_CORE = 5


def _palette(canvas: Canvas) -> None:
    for option, cell in zip(_PALETTE, layout.PALETTE.grid(2, 6, 6), strict=True):
        if option in ("earlier", "later"):
            canvas.key(option, cell, label="")
        else:
            canvas.key(option, cell, picture="", size=24 if "+" in option else 17)


def lay_out_tables(canvas: Canvas) -> None:
    shown: Tables = canvas.prompt.subject
    several = len(shown.towers) > 1
    pad = layout.SIDE.grid(3, 4)
    for pays in range(MOST_PAY + 1):
        canvas.key(f"pays {pays}", pad[pays - 1 if pays else 10], size=28)
    canvas.key("pays ?", pad[9], size=28)
    area = Rect(184, 60, 322, 350) if several else layout.TOWERS
    for (tower, height), cell in _draw_tables(canvas.scene, area, shown).items():
        canvas.zone(f"tower {tower + 1} height {height}", cell)
    _palette(canvas)
    canvas.key("table done", layout.TABLE_DONE)
    canvas.key("done", layout.DONE)


def _draw_tables(scene: Scene, area: Rect, shown: Tables) -> dict[tuple[int, int], Rect]:
    cells = {}
    for tower, row in zip(shown.towers, area.rows(len(shown.towers)), strict=True):
        title = msg("Tower {tower}", tower=tower + 1)
        scene.text(row.trim(left=4).top(24), title, 18, theme.MUTED, bold=True)
        for height, cell in enumerate(row.trim(top=24).columns(TALLEST), 1):
            pays, chosen = shown.printed.pays(tower, height), (tower, height) == shown.cell
            scene.box(cell, theme.KEY if chosen else theme.PANEL, theme.TEXT if chosen else None)
            pile, number = cell.inset(5, 8).split(0, cell.w * 0.4, gap=0)
            draw_pile(scene, stone_places(pile), ("",) * height)
            figure, ink = ("?", theme.MUTED) if pays is None else (str(pays), theme.TEXT)
            scene.text(number, figure, min(44, cell.h / 2), ink, bold=True, align="centre")
            cells[tower, height] = cell
    return cells


def picture_of_tables(scene: Scene, rect: Rect, shown: Tables) -> None:
    _draw_tables(scene, rect, shown)


@lru_cache(maxsize=2)
def _cells(area: Rect) -> Sequence[Rect]:
    """A spiral of six-sided turns, which packs the most keys into the room."""
    spots = [(x, 0) for x in range(1 - _CORE, _CORE, 2)]
    for ring in range(1, _DOWN // 2 + 1):
        x, y = spots[-1][0] + 2, 0
        for across, down in _AROUND:
            for _ in range(ring if down else ring + _CORE - 1):
                x, y = x + across, y + down
                spots.append((x, y))
    w, h, (left, top) = area.w / _ACROSS, area.h / _DOWN, area.centre
    return [Rect(left + (x - 1) * w / 2, top + (y - 0.5) * h, w, h) for x, y in spots]


def lay_out_spaces(canvas: Canvas) -> None:
    shown: Spaces = canvas.prompt.subject
    _palette(canvas)
    picture_of_spaces(canvas.scene, layout.WIDE, shown)
    for space, cell in zip(shown.spaces, _cells(layout.WIDE), strict=False):
        canvas.zone(f"space {space}", cell)
    canvas.key("spaces done", layout.DONE)
    canvas.key("done", layout.DONE)


def picture_of_spaces(scene: Scene, area: Rect, shown: Spaces) -> None:
    last = shown.printed.last_space or shown.spaces[-1]
    cells = _cells(area)[: len(shown.spaces)]
    path = [cell.centre for cell in cells[: max(0, last - shown.spaces[0] + 1)]]
    scene.art(area, "mandala/petals")
    if path[1:]:
        points = tuple(((x - area.x) / area.w, (y - area.y) / area.h) for x, y in path)
        scene.add(Stroke(area, points, (150, 126, 196), 4))
    for space, cell in zip(shown.spaces, cells, strict=True):
        side = min(cell.w, cell.h) * 0.86
        spot, mark = cell.middle(side, side), shown.printed.mark(space)
        if space > last:
            scene.text(spot, str(space), 15, theme.FAINT, align="centre")
            continue
        marked, ringed = mark not in (None, PLAIN), space in shown.covering
        scene.art(spot, "icons/disc", tint=theme.TEXT if marked else (34, 22, 54))
        ring = "space-next" if ringed else "space" if mark else "space-unknown"
        if not marked:
            scene.art(spot, f"mandala/{ring}")
            scene.text(spot, str(space), 18, theme.TEXT if ringed else theme.MUTED, align="centre")
        elif mark and mark.startswith("+"):
            scene.text(spot, mark, 22, theme.INK, bold=True, align="centre")
        elif mark:
            figure, hand = spot.inset(4, 0).split(side * 0.34, 0, gap=0)
            scene.text(figure, mark[1], 20, theme.INK, bold=True, align="right")
            scene.icon(hand.inset(1), "hand", theme.INK)
        if space <= len(shown.stones):
            corner = spot.at(side * 0.66, 0, side * 0.36, side * 0.36)
            scene.art(corner, disc_art(shown.stones[space - 1]))
