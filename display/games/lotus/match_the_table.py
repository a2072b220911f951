"""The views for copying the table: a flower, the cards and the powers, with a row for each seat."""

from collections.abc import Iterator

from companion.engine.setup import Setup
from companion.games.lotus.entry.subject import Bed
from companion.games.lotus.match_the_table import CardCounts, FlowerCopy
from companion.games.lotus.state import FLOWERS
from companion.messages import msg
from display.games.lotus.garden import draw_bed, draw_counts
from display.games.lotus.pieces import draw_card, draw_figure, draw_symbol
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import BAR, Canvas

_NAME = 190
_PILES = {
    "deck": msg("deck"),
    "hand": msg("hand"),
    "wildflowers": msg("left in all"),
    "display": msg("face up"),
    "winter": msg("cards played"),
}


def _rows(canvas: Canvas, area: Rect, setup: Setup, seats: int, count: int) -> Iterator[Rect]:
    """Draws each seat's name, and one row more if there is room: the wildflowers'."""
    for seat, row in enumerate(area.rows(count)[: seats + (count > 4)]):
        mark, name, rest = row.split(32, _NAME - 38, 0)
        if seat < seats:
            draw_symbol(canvas.scene, mark, setup, seat)
        else:
            canvas.scene.art(mark, "lotus/wild-cherry")
        words = canvas.timeline.names[seat] if seat < seats else msg("Wildflowers")
        canvas.scene.text(name, words, 20, bold=True, elastic=True)
        yield rest


def _finish(canvas: Canvas) -> None:
    done = next(option for option in canvas.prompt.options if option.control == "done")
    canvas.key(done.id, BAR.right(220))


def flower_picture(scene: Scene, rect: Rect, copy: FlowerCopy) -> None:
    rect = rect.middle(min(rect.w, rect.h - 50), rect.h)
    draw_bed(scene, rect.trim(bottom=32), copy.setup, copy.at, Bed(copy.flower))
    draw_counts(scene, rect.bottom(30), copy.setup, copy.flower)


def lay_out_flower(canvas: Canvas) -> None:
    scene, copy = canvas.scene, canvas.prompt.subject
    left, right = canvas.area.split(220, 0, gap=12)
    flower_picture(scene, left.middle(220, 290), copy)
    seats = len(canvas.timeline.names)
    for seat, row in enumerate(_rows(canvas, right, copy.setup, seats, 5)):
        kinds = ("singles", "doubles", "guardians", "Elder") if seat < seats else ("wilds",)
        for place, (kind, cell) in enumerate(zip(kinds, row.columns(4), strict=False)):
            if not (option := canvas.zone(f"{kind} {seat + 1}" if seat < seats else kind, cell)):
                continue
            some = option.tone == "primary"
            scene.box(
                cell, theme.KEY if option.enabled else theme.PANEL, theme.TEXT if some else None
            )
            piece, count = cell.inset(4, 10).split(44, 0, gap=0)
            if seat == seats:
                scene.art(piece, f"lotus/wild-{FLOWERS[copy.at]}")
            elif place < 2:
                draw_card(scene, piece, copy.setup, seat, place + 1)
            else:
                draw_figure(
                    scene,
                    piece.trim(top=10) if place == 3 else piece.inset(3),
                    copy.setup,
                    seat,
                    place == 3,
                )
            ink = theme.TEXT if some else theme.MUTED
            scene.text(count, option.note, 26, ink, bold=some, align="centre")
    for name, cell in zip(("Add", "Take off"), BAR.left(370).columns(2), strict=True):
        canvas.key(name, cell)
    _finish(canvas)


def lay_out_cards(canvas: Canvas) -> None:
    cards: CardCounts = canvas.prompt.subject
    people, seats = len(cards.setup.players), len(canvas.timeline.names)
    rows = [(f"deck {seat}", f"hand {seat}") for seat in range(1, people + 1)]
    piles = [*rows, *[("winter",)] * (seats - people), ("wildflowers", "display")]
    for row, pair in zip(_rows(canvas, canvas.area, cards.setup, seats, 5), piles, strict=True):
        for cell, pile in zip(row.split(340, 0, gap=24), pair, strict=False):
            count = cards.counts[pile]
            steps = [option.id for option in canvas.prompt.group(pile)]
            half = [56] * (len(steps) // 2)
            places = list(cell.split(*half, 0, *half, gap=4))
            value = places.pop(len(half))
            for name, place in zip(steps, places, strict=True):
                canvas.key(name, place, note="")
            canvas.scene.text(value.trim(top=2).top(36), str(count), 30, bold=True, align="centre")
            note = value.trim(top=38).top(20)
            canvas.scene.text(
                note, _PILES[pile.split()[0]], 15, theme.MUTED, align="centre", elastic=True
            )
    _finish(canvas)


def lay_out_powers(canvas: Canvas) -> None:
    setup = canvas.prompt.subject.setup
    for seat, row in enumerate(_rows(canvas, canvas.area, setup, len(setup.players), 4), 1):
        options = canvas.prompt.group(f"row {seat}")
        for option, cell in zip(options, row.columns(len(options)), strict=True):
            canvas.key(option.id, cell, label="", note=option.label)
            if option.tone == "chosen":
                canvas.scene.icon(cell.trim(top=8, right=8).right(18).top(18), "tick", theme.INK)
    _finish(canvas)
