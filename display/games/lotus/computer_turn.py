"""The turn of a seat that the device plays: a picture for each thing to do, above the garden."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from companion.engine.setup import Setup
from companion.games.lotus import moves
from companion.games.lotus.entry.computer_turn import BACK, MISSING, SHORTAGES
from companion.games.lotus.entry.draft import CONTROL, mend_id
from companion.games.lotus.entry.shown_garden import ComputerTurn, Garden, Instruction
from companion.games.lotus.state import FLOWERS, SIZES, TOKEN, Petal, flower_name, petal_of
from companion.games.lotus.tags import points_id
from companion.messages import msg
from display.games.lotus.garden import draw_counts, draw_teams
from display.games.lotus.pieces import draw_figure, draw_flower, draw_symbol
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.canvas import BAR, Canvas

if TYPE_CHECKING:
    from display.views.stage import Stage

_KEY = theme.SMALLEST_KEY
_GARDEN = 66  # the height of the strip of flowers
_STEPS = {-1: "icons/minus", 1: "icons/plus"}


def lay_out(canvas: Canvas) -> None:
    """Lay out the instructions side by side, above the garden or the cards that may be missing."""
    scene, turn, area = canvas.scene, canvas.prompt.subject, canvas.area
    garden: Garden = turn.garden
    if garden.setup.mode == "teams":
        draw_teams(scene, area.top(24), garden.setup, garden.state)
        area = area.trim(top=27)
    above, strip = area.trim(bottom=_GARDEN + 6), area.bottom(_GARDEN)
    feet = _draw_instructions(scene, above, turn, notes=True)
    for each, foot in zip(turn.instructions, feet, strict=True):
        keys = foot.middle(min(foot.w, 180), _KEY).columns(2, 4)
        if not _points_keys(canvas, each, keys):
            scene.text(foot, each.note, 17, theme.GOLD, align="centre", wrap=True, elastic=True)
    if shortages := canvas.prompt.group(SHORTAGES):
        for option, cell in zip(shortages, strip.columns(max(2, len(shortages))), strict=False):
            canvas.key(option.id, cell, picture=option.art if cell.w > 200 else "", size=18)
        canvas.key(BACK, BAR.left(250))
        return
    canvas.key(MISSING, BAR.left(250), size=18)
    canvas.key(canvas.prompt.options[-1].id, BAR.trim(left=256), size=24)
    for at, cell in enumerate(strip.columns(len(SIZES), 4)):
        scene.box(cell, theme.IDLE_KEY)
        _draw_small_bed(scene, cell, garden, at)
        canvas.zone(mend_id(at), cell)


def _points_keys(canvas: Canvas, each: Instruction, places: Sequence[Rect]) -> bool:
    """Lay out minus and plus, and return whether the instruction has tokens that need them."""
    if each.tokens is None or not canvas.prompt.option(points_id(each.tokens, 1)):
        return False
    for (step, icon), place in zip(_STEPS.items(), places, strict=True):
        canvas.key(points_id(each.tokens, step), place, label="", note="", picture=icon)
    return True


def lay_out_upright(stage: "Stage") -> None:
    """Lay out a row for each instruction on a phone.

    The garden comes last, so that Done is not where End turn has just been.
    """
    turn: ComputerTurn = stage.prompt.subject
    garden, area = turn.garden, stage.row(stage.HEIGHT - stage.KEY - _GARDEN)
    if shortages := stage.prompt.group(SHORTAGES):
        for option, row in zip(shortages, area.rows(max(4, len(shortages)), 0), strict=False):
            stage.key(option.id, row, face=option.art)
        stage.key(BACK, stage.row(stage.KEY))
    else:
        if not turn.instructions:
            stage.draw(area, _draw_thinking, garden)
        for each, row in zip(
            turn.instructions, area.rows(max(2, len(turn.instructions)), 0), strict=False
        ):
            _lay_out_row(stage, row, garden.setup, each)
        others = [name for name in (MISSING, CONTROL.id) if name in stage.options]
        widths = {0: (0,), 1: (0, 0), 2: (0, 130, 70)}[len(others)]
        cells = stage.row(stage.KEY).split(*widths, gap=0)
        for name, cell in zip((*others, stage.prompt.options[-1].id), cells, strict=True):
            stage.key(name, cell)
    for at, cell in enumerate(stage.row(_GARDEN).columns(len(SIZES), 0)):
        canvas = stage.picture(cell, zoom=0.63)
        _draw_small_bed(canvas.scene, canvas.area, garden, at)
        canvas.zone(mend_id(at), canvas.area)


def _lay_out_row(stage: "Stage", row: Rect, setup: Setup, each: Instruction) -> None:
    stage.plate(row, "panel")
    picture, words = row.split(min(160, 2 * row.h - 10), 0, gap=0)
    words = words.trim(right=4)
    if each.tokens is not None:
        picture, words, *keys = row.split(min(picture.w, 84), 0, stage.KEY, stage.KEY, gap=0)
        for (step, icon), key in zip(_STEPS.items(), keys, strict=True):
            place = key.middle(key.w, stage.KEY)
            stage.key(points_id(each.tokens, step), place, label="", note="", face=icon)
    elif each.note:
        words, note = words.middle(words.w, min(words.h, 84)).rows(2, 0)
        stage.plate(note, "note", each.note)
    stage.draw(picture.inset(4), _draw_move, setup, each, zoom=0.6)
    stage.plate(words, "words", each.words)


def draw_picture(scene: Scene, rect: Rect, turn: ComputerTurn) -> None:
    """Draw the instructions above the garden, with no keys."""
    _draw_instructions(scene, rect.trim(bottom=_GARDEN + 20), turn, notes=False)
    for at, cell in enumerate(rect.bottom(_GARDEN + 14).columns(len(SIZES), 2)):
        _draw_small_bed(scene, cell, turn.garden, at)


def _draw_instructions(scene: Scene, rect: Rect, turn: ComputerTurn, notes: bool) -> list[Rect]:
    """Draw each instruction on a plate. Return the room left on each for its `notes`."""
    if not (count := len(turn.instructions)):
        _draw_thinking(scene, rect, turn.garden)
        return []
    rows, feet = 1 if rect.w / count > 130 else 2, []
    cells = rect.middle(min(rect.w, 480 * count), rect.h).grid(ceil(count / rows), rows, 4)
    for number, (each, cell) in enumerate(zip(turn.instructions, cells, strict=False), 1):
        wide, inside = cell.w > 230, cell.inset(5, 3)
        foot = 0.0
        if notes and each.note:
            foot = _KEY if each.tokens is not None else 38 if wide else 56
        words = inside.trim(bottom=foot).bottom(38 if wide else 56)
        scene.box(cell, theme.PANEL)
        picture = inside.trim(top=4, bottom=foot + words.h)
        _draw_move(scene, picture.inset(18 if wide else 0, 0), turn.garden.setup, each)
        scene.text(words, each.words, 26 if wide else 20, bold=True, align="centre", wrap=True)
        if wide and count > 1:
            scene.box(cell.at(3, 3, 24, 24), theme.TEXT, radius=12)
            scene.text(cell.at(3, 3, 24, 24), str(number), 17, theme.INK, bold=True, align="centre")
        feet.append(inside.bottom(foot))
    return feet


def _draw_thinking(scene: Scene, rect: Rect, garden: Garden) -> None:
    middle = rect.middle(rect.w, 130)
    draw_symbol(scene, middle.top(90), garden.setup, garden.acting)
    scene.text(middle.bottom(34), msg("Thinking…"), 24, theme.MUTED, align="centre")


def _draw_move(scene: Scene, rect: Rect, setup: Setup, each: Instruction) -> None:
    """Draw a move. Where a piece goes to or from a flower, an arrow leads there."""
    move, state = each.move, each.before
    if isinstance(move, moves.Reward):
        return _draw_reward(scene, rect, move)
    if not isinstance(move, moves.Play | moves.Guardian | moves.Elder | moves.Pluck):
        art = {moves.Exchange: "exchange", moves.Pass: "pass"}.get(type(move), "deck")
        return scene.art(rect, f"lotus/{art}", size=0.7)
    at, side = move.flower, min(rect.h, rect.w * 0.44)
    row = rect.middle(min(rect.w, side * 2.6), side)
    source, arrow, target = row.split(0, side * 0.2, side, gap=2)
    scene.icon(arrow, "arrow")
    if isinstance(move, moves.Pluck):
        draw_flower(scene, source, setup, at, state.garden[at])
        return _draw_cards(scene, target, setup, at, [move.petal])
    draw_flower(scene, target, setup, at, each.after.last_seen(at))
    if isinstance(move, moves.Play):
        return _draw_cards(scene, source, setup, at, [petal_of(move.seat, c) for c in move.cards])
    origin = move.origin if isinstance(move, moves.Guardian) else state.elder_at(move.seat)
    if origin is not None:
        draw_flower(scene, source, setup, origin, state.garden[origin])
    figure = source.middle(side * 0.48, side * 0.48)
    return draw_figure(scene, figure, setup, move.seat, elder=isinstance(move, moves.Elder))


def _draw_cards(scene: Scene, rect: Rect, setup: Setup, at: int, petals: Sequence[Petal]) -> None:
    """Draw cards of one flower. They overlap if they must, and leave their symbols in view."""
    high = min(rect.h * 0.85, rect.w * (1.4 if len(petals) == 1 else 0.8))
    wide = high * 0.72
    step = min(wide + 3, (rect.w - wide) / max(1, len(petals) - 1))
    fan = rect.middle(wide + step * (len(petals) - 1), high)
    for place, petal in enumerate(petals):
        card = fan.at(place * step, 0, wide, high)
        scene.art(card.middle(high, high), "lotus/card")
        scene.art(card.trim(left=wide * 0.12, top=high * 0.2), f"lotus/petal-{FLOWERS[at]}")
        for symbol in range(petal.symbols):
            assert petal.owner is not None
            spot = card.at(wide * 0.06, high * (0.06 + 0.26 * symbol), high * 0.25, high * 0.25)
            draw_symbol(scene, spot, setup, petal.owner)


def _draw_reward(scene: Scene, rect: Rect, move: moves.Reward) -> None:
    """Draw a token with its points, a power, or both."""
    points = TOKEN if move.points is None and not move.power else move.points
    count = (points is not None) + bool(move.power)
    side = min(rect.h, rect.w / count, 130) * 0.85
    cells = rect.middle(side * count + 4, side).columns(count, 4)
    if points is not None:
        scene.box(cells[0], theme.GOLD, radius=side / 2)
        size = max(theme.SMALLEST_TEXT, round(side * 0.55))
        scene.text(cells[0], str(points), size, theme.INK, bold=True, align="centre")
    if move.power:
        scene.art(cells[-1], f"lotus/{move.power}", tint=theme.GOLD, size=0.85)


def _draw_small_bed(scene: Scene, rect: Rect, garden: Garden, at: int) -> None:
    """Draw a flower as it is before the instructions, with its name if there is room."""
    flower, counts = garden.beds[at].flower, rect.trim(bottom=3).bottom(28)
    picture = rect.trim(bottom=30)
    if rect.w > 2 * rect.h - 20:
        picture, beside = rect.inset(2, 0).split(rect.h - 8, 0, gap=0)
        scene.text(beside.top(18), flower_name(at), 15, bold=True, align="centre", elastic=True)
        counts = beside.trim(top=18)
    draw_flower(scene, picture, garden.setup, at, flower)
    draw_counts(scene, counts, garden.setup, garden.counted(at))
