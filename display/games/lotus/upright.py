"""The garden on a phone: a row for each flower, with its keys beside it."""

from companion.games.lotus.entry.draft import BEDS
from companion.games.lotus.entry.shown_garden import Garden
from companion.games.lotus.state import FLOWERS, SIZES, flower_name
from companion.messages import joined
from display.games.lotus.garden import draw_counts, draw_teams
from display.games.lotus.pieces import DIM, draw_card, draw_figure, draw_flower
from display.scene import theme
from display.scene.geometry import Rect
from display.views.canvas import Canvas

_ROW_HEIGHT = 82


def lay_out(canvas: Canvas) -> None:
    garden: Garden = canvas.prompt.subject
    rows = canvas.area.top(len(BEDS) * (_ROW_HEIGHT + 3) - 3)
    if garden.setup.mode == "teams":
        draw_teams(canvas.scene, rows.top(24), garden.setup, garden.state)
        rows = rows.at_y(28)
    for at, row in enumerate(rows.rows(len(BEDS), 3)):
        _lay_out_row(canvas, row, garden, at)


def _lay_out_row(canvas: Canvas, row: Rect, garden: Garden, at: int) -> None:
    """Lay out one flower: its picture, its name and counts, and its four keys."""
    scene, setup, bed = canvas.scene, garden.setup, garden.beds[at]
    scene.box(row, (0, 0, 0, 44), theme.TEXT if bed.lit else None, 12)
    picture, rest = row.trim(left=4, top=2, right=5, bottom=2).split(_ROW_HEIGHT + 6, 0)
    draw_flower(scene, picture, setup, at, bed.flower, bed.waiting)
    title, counts = rest.top(24).split(130, 0)
    laid = f"{len(bed.flower.petals)}/{SIZES[at]}"
    scene.text(title, joined(" ", flower_name(at), laid), 17, bold=True, elastic=True)
    draw_counts(scene, counts, setup, bed.flower)
    cells = rest.trim(top=25, bottom=3).columns(4, 4)
    for kind, cell in zip(("", "double", "wild", "guardian"), cells, strict=True):
        option = canvas.zone(f"{BEDS[at]} {kind}".strip(), cell)
        face = cell.middle(42, 42)
        opacity = 1 if option and option.enabled else DIM
        scene.box(cell, (255, 255, 255, round(28 * opacity)))
        if kind == "wild":
            scene.art(face, f"lotus/wild-{FLOWERS[at]}", opacity=opacity)
        elif kind == "guardian":
            draw_figure(scene, face.inset(2), setup, garden.acting, opacity=opacity)
        else:
            draw_card(scene, face, setup, garden.card_owner_at(at), 2 if kind else 1, opacity)
