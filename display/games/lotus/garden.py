"""The five flowers side by side, with who controls each, at any size."""

from collections.abc import Sequence
from math import ceil

from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.formats import signed
from companion.games.lotus import moves
from companion.games.lotus.entry.draft import TurnDraft
from companion.games.lotus.entry.queries import last_completed
from companion.games.lotus.entry.shown_garden import Bed, Garden, beds_of
from companion.games.lotus.scoring import TEAMS, flower_shares
from companion.games.lotus.state import SIZES, Flower, State, flower_name
from companion.messages import Phrase
from display.games.lotus.pieces import draw_flower, draw_symbol
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect

_MOST_SEATS = 4
_TITLE, _COUNTS = 22, 30  # the heights of the rows above and below a flower
_ROOMY = 120  # the width from which a flower's title has room for its count of petals


@remembered
def draw_bed(scene: Scene, rect: Rect, setup: Setup, at: int, bed: Bed) -> None:
    """Draw a flower under its name, in a frame if it is lit."""
    if bed.lit:
        scene.box(rect, None, theme.TEXT, 12)
    name = flower_name(at)
    title = rect.trim(top=3).top(_TITLE)
    if rect.w < _ROOMY:
        scene.text(title.inset(2, 0), name, 15, bold=True, align="centre", elastic=True)
    else:
        laid = f"{len(bed.flower.petals)}/{SIZES[at]}"
        scene.text(title.trim(left=9, right=36), name, 18, bold=True, elastic=True)
        scene.text(title.trim(right=8).right(30), laid, 16, theme.MUTED, align="right")
    picture = rect.trim(left=3, top=_TITLE + 1, right=3, bottom=3)
    draw_flower(scene, picture, setup, at, bed.flower, bed.waiting)


@remembered
def draw_counts(scene: Scene, rect: Rect, setup: Setup, flower: Flower) -> None:
    """Draw each seat's count for control, strongest first, with the leaders on a pale ground."""
    seats = [seat for seat in range(_MOST_SEATS) if flower.strength(seat)]
    seats.sort(key=flower.strength, reverse=True)
    leaders = flower.leaders(_MOST_SEATS)
    numbers = [(seat, str(flower.strength(seat)), seat in leaders) for seat in seats]
    _draw_numbers(scene, rect, setup, numbers)


def _draw_numbers(
    scene: Scene, rect: Rect, setup: Setup, numbers: Sequence[tuple[int, Phrase, bool]]
) -> None:
    """Draw as many as fit of these numbers, each given as (seat, number, whether it leads)."""
    if not numbers:
        return
    rows = 2 if rect.w / len(numbers) < 46 and rect.h >= 48 else 1
    numbers = numbers[: rows * max(1, int(rect.w // 32))]
    across = ceil(len(numbers) / rows)
    block = rect.middle(min(rect.w, 54 * across), min(rect.h, 28 * rows))
    for (seat, number, leads), cell in zip(numbers, block.grid(across, rows, 2), strict=False):
        side = min(cell.h - 4, cell.w - 21)
        if leads:
            scene.box(cell, (255, 255, 255, 46), radius=cell.h / 2)
        draw_symbol(scene, cell.trim(left=2).left(side), setup, seat)
        ink = theme.TEXT if leads else theme.MUTED
        scene.text(cell.trim(left=side + 2, right=1), number, 19, ink, bold=leads, align="centre")


def draw_teams(scene: Scene, rect: Rect, setup: Setup, state: State) -> None:
    """Draw each team's symbols and total score."""
    for team, cell in zip(TEAMS, rect.middle(230, rect.h).columns(2), strict=True):
        scene.box(cell, theme.PANEL, radius=cell.h / 2)
        for at, seat in enumerate(team):
            draw_symbol(scene, cell.trim(left=4 + 22 * at, top=2, bottom=2).left(20), setup, seat)
        total = scene.say(sum(state.players[seat].score for seat in team))
        scene.text(cell.trim(left=48, right=6), total, 20, bold=True, align="centre")


def _draw_garden(scene: Scene, rect: Rect, setup: Setup, state: State, beds: Sequence[Bed]) -> None:
    """Draw every flower above its counts for control, or above its points once the game is over."""
    if state.mode == "teams":
        draw_teams(scene, rect.top(24), setup, state)
        rect = rect.trim(top=26)
    cells = rect.columns(len(beds), 2)
    if rect.h / 2 - _TITLE - _COUNTS > rect.w / len(beds):  # they come out larger in two rows
        upper, lower = rect.rows(2, 0)
        cells = [*upper.columns(3, 0), *lower.middle(lower.w * 2 / 3, lower.h).columns(2, 0)]
    for at, (bed, cell) in enumerate(zip(beds, cells, strict=True)):
        cell = cell.middle(cell.w, min(cell.h, cell.w + _TITLE + _COUNTS))
        draw_bed(scene, cell.trim(bottom=_COUNTS), setup, at, bed)
        foot = cell.bottom(_COUNTS - 2)
        if state.finished:
            shares = flower_shares(state, at)
            numbers = [(share.seat, signed(int(share.amount)), True) for share in shares]
            _draw_numbers(scene, foot, setup, numbers)
        else:
            draw_counts(scene, foot, setup, bed.flower)


def draw_picture(scene: Scene, rect: Rect, garden: Garden) -> None:
    """Draw a prompt's garden without any keys."""
    _draw_garden(scene, rect, garden.setup, garden.state, garden.beds)


def draw_table(scene: Scene, rect: Rect, timeline: Timeline) -> None:
    """Draw the garden after the last move. Its flower is lit, and whole if it was completed."""
    beds = list(beds_of(timeline, TurnDraft()))
    move = timeline.steps[-1].line.move if timeline.steps else None
    if isinstance(move, moves.Play | moves.WinterLay) and (completed := last_completed(timeline)):
        at, whole, _ = completed
        beds[at] = Bed(whole, lit=True)
    elif (moved_at := getattr(move, "flower", None)) is not None:
        beds[moved_at] = Bed(beds[moved_at].flower, lit=True)
    _draw_garden(scene, rect, timeline.setup, timeline.state, beds)
