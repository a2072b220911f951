"""The Lotus play screen. Flowers, the keys under them and the bar never move or change meaning."""

from collections.abc import Sequence
from math import cos, sin, tau

from companion.engine.setup import Setup
from companion.games.lotus import moves
from companion.games.lotus.entry.draft import BEDS
from companion.games.lotus.entry.reading import last_completed
from companion.games.lotus.entry.subject import Garden
from companion.games.lotus.moves import CARD_NAMES
from companion.games.lotus.state import DISPLAY, FLOWERS
from companion.messages import msg
from display.games.lotus.garden import draw_bed, draw_counts, draw_teams
from display.games.lotus.pieces import draw_card, draw_figure, draw_symbol
from display.games.lotus.strip import lay_out_strip
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect
from display.views.canvas import BAR, FRAME_SECONDS, TILES, Canvas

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


_KEY = theme.SMALLEST_KEY
_UNDER = ("double", "wild", "guardian")
_DIM = 0.3
_BAR_GAP = 4
_WIDTHS = {"Exchange": 98, "Pass": 66, "Pluck": 72, "Slip": 62}
_SOLO_WIDTHS = {"Pluck": 86, "Winter card": 78, "Winter effect": 80, "Winter points": 68}


def lay_out(canvas: Canvas) -> None:
    scene, area = canvas.scene, canvas.area
    garden: Garden = canvas.prompt.subject
    setup, play = garden.setup, garden.draft.play
    flowers, keys = area.trim(bottom=2 * _KEY + 4), area.bottom(2 * _KEY + 2).top(_KEY)
    strip = area.bottom(_KEY)
    if setup.mode == "teams":
        draw_teams(scene, flowers.top(24), setup, garden.state)
        flowers = flowers.trim(top=25)
    beds = flowers.columns(len(BEDS), 0)
    for at, (bed, under) in enumerate(zip(beds, keys.columns(len(BEDS), 0), strict=True)):
        draw_bed(scene, bed.inset(1, 0), setup, at, garden.beds[at])
        canvas.zone(BEDS[at], bed)
        cells = zip(_UNDER, under.columns(len(_UNDER), 0), strict=True)
        live = [
            bool((key := canvas.zone(f"{BEDS[at]} {kind}", cell)) and key.enabled)
            for kind, cell in cells
        ]
        layer = garden.layer_at(at)
        _draw_keys(scene, under, setup, at, layer, garden.acting, live[0], live[2])
    scene.open_group = BEDS[play[0].flower] if play else ""
    free = lay_out_strip(canvas, strip)
    for shown, room in zip(garden.beds, free, strict=False):
        draw_counts(scene, room, setup, shown.flower)
    if free and not any(shown.flower.petals or shown.lit for shown in garden.beds):
        _draw_legend(scene, strip, setup, garden.acting)
    _lay_out_bar(canvas, garden)
    draw_blooming(canvas, beds)


@remembered
def _draw_keys(
    scene: Scene,
    rect: Rect,
    setup: Setup,
    at: int,
    layer: int,
    mover: int,
    lays: bool,
    guards: bool,
) -> None:
    tray = rect.inset(5, 1)
    double, wild, guardian = tray.columns(3, 0)
    scene.box(tray, theme.KEY if lays else theme.IDLE_KEY)
    for cell in (wild, guardian):
        scene.box(cell.inset(0, 8).left(1), theme.KEY, radius=0)
    draw_card(scene, double.middle(42, 42), setup, layer, 2, 1 if lays else _DIM)
    scene.art(wild.middle(42, 42), f"lotus/wild-{FLOWERS[at]}", opacity=1 if lays else _DIM)
    draw_figure(scene, guardian.middle(36, 36), setup, mover, opacity=1 if guards else _DIM)


@remembered
def _draw_legend(scene: Scene, strip: Rect, setup: Setup, seat: int) -> None:
    """What the keys under a flower are, while a bare garden leaves room to say."""
    cells = [cell.split(34, 0) for cell in strip.middle(480, 34).columns(len(_UNDER))]
    draw_card(scene, cells[0][0], setup, seat, 2)
    scene.art(cells[1][0], "lotus/wild-cherry")
    draw_figure(scene, cells[2][0].inset(2), setup, seat)
    names = CARD_NAMES["double"], CARD_NAMES["wild"], msg("guardian")
    for (_, words), name in zip(cells, names, strict=True):
        scene.text(words, name, 18, theme.MUTED)


def _lay_out_bar(canvas: Canvas, garden: Garden) -> None:
    """The rules alone decide the places, so they are the same all game."""
    rules, solo = garden.state.switches, garden.setup.mode == "solo"
    absent = "Slip" if solo else "" if rules.pluck else "Pluck"
    widths = {name: width for name, width in _WIDTHS.items() if name != absent}
    widths |= _SOLO_WIDTHS if solo else {}
    wilds = [_KEY] * (DISPLAY if rules.wildflowers == "hand" else 0)
    crowded = sum(widths.values()) + sum(wilds) > 510
    if crowded:
        widths = dict.fromkeys(widths, _KEY)
    elif not (wilds or solo):
        widths = dict.fromkeys(widths, 100)
    cells = BAR.split(*widths.values(), 0, *wilds, gap=_BAR_GAP - 2 * crowded)
    for name, cell in zip(widths, cells, strict=False):
        if name == "Slip":
            _slip_key(canvas, cell, garden)
        elif crowded:
            canvas.key(name, cell, label="", note="")
        else:
            canvas.key(name, cell, note="", picture="", size=18)
    done = cells[len(widths)]
    if done.w < 70:
        canvas.key("Done", done, label="", note="")
    else:
        canvas.key("Done", done, picture="", **({"note": ""} if done.w < 125 else {}))
    for count, cell in enumerate(cells[len(widths) + 1 :], 1):
        _draw_wild_key(canvas.scene, cell, count, bool(canvas.zone(f"Draw {count} wild", cell)))


@remembered
def _draw_wild_key(scene: Scene, rect: Rect, count: int, live: bool) -> None:
    scene.box(rect, theme.TEXT if live else theme.IDLE_KEY)
    fan = rect.trim(top=4).top(30)
    cards = count if live else 1
    for at in range(cards):
        across = (at - (cards - 1) / 2) * 0.28
        scene.art(fan, f"lotus/wild-{FLOWERS[at]}", shift=(across, 0), opacity=1 if live else _DIM)
    ink = theme.INK if live else theme.FAINT
    words = msg("{count} wild", count=count)
    scene.text(
        rect.trim(bottom=2).bottom(22), words, 16, ink, bold=True, align="centre", elastic=True
    )


def _slip_key(canvas: Canvas, rect: Rect, garden: Garden) -> None:
    """The last card, and whose it may have been."""
    if option := canvas.zone("Slip", rect):
        scene = canvas.scene
        scene.box(rect, theme.PANEL)
        petal, arrow, owner = rect.trim(top=5).top(28).middle(56, 28).split(20, 14, 22, gap=0)
        scene.art(petal.inset(-3, 0), option.art)
        scene.icon(arrow, "right", theme.MUTED)
        draw_symbol(scene, owner, garden.setup, garden.slipped)
        scene.text(
            rect.trim(left=2, right=2, bottom=4).bottom(20),
            msg("Mine?"),
            15,
            theme.MUTED,
            align="centre",
            elastic=True,
        )
