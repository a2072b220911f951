"""Lotus on a phone: a row for each flower with its keys beside it.

The rules alone decide where a turn's keys lie. The keys that log an answer to a question take the
flowers' side, so a tap that was meant for a card, for Pass or for End turn never hits one.
"""

from functools import partial
from typing import TYPE_CHECKING

from companion.formats import signed
from companion.games.lotus import guide
from companion.games.lotus.entry.draft import BEDS, CONTROL, mend_id
from companion.games.lotus.entry.questions import DIAL, dial_place
from companion.games.lotus.entry.shown_garden import Bed, Garden
from companion.games.lotus.state import CARDS, DISPLAY, FLOWERS, SIZES, flower_name
from companion.messages import joined, msg, msg_n
from display.games.lotus.garden import draw_bed, draw_counts, draw_teams
from display.games.lotus.pieces import draw_card, draw_figure, draw_flower
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect

if TYPE_CHECKING:
    from display.views.stage import Draw, Stage

_SIDE = 132  # the width of the flowers' side of the garden
_FLOWER = 50
BAR = 46
_TEAMS = 22
_COUNT = 32  # the least width in which `draw_counts` shows a seat
_LEGEND = msg("Beside each flower: single, double, wild, guardian")
_LOGGING = msg(
    "For each card that you lay, tap a key beside its flower: a single has one symbol, a double "
    "has two, and the third is a wildflower. The last key moves a guardian there. A full play "
    "closes by itself; otherwise tap your next action, or the wide key at the bottom."
)


def lay_out(stage: "Stage") -> None:
    """Lay out the garden or the open question, above the keys that stand all game."""
    garden: Garden = stage.prompt.subject
    solo, draws = garden.setup.mode == "solo", garden.state.switches.wildflowers == "hand"
    bars = 3 if solo and draws else 2
    area = stage.row(max(stage.HEIGHT - bars * BAR, len(BEDS) * stage.KEY))
    if garden.state.rewards:
        _lay_out_reward(stage, area, garden)
    elif garden.draft.asking == "points":
        _lay_out_winter_points(stage, area, garden)
    elif garden.draft.asking and garden.draft.at is not None:
        _lay_out_pieces(stage, area, garden, garden.draft.at)
    else:
        _lay_out_garden(stage, area, garden)
    if solo:
        names = "Winter card", "Winter effect", "Winter points"
        for name, cell in zip(names, stage.row(BAR).columns(3, 0), strict=True):
            stage.key(name, cell, note="")
    if draws:
        _lay_out_draws(stage, stage.row(BAR), garden)
    _lay_out_actions(stage, one_row=solo or draws)


def _lay_out_garden(stage: "Stage", area: Rect, garden: Garden) -> None:
    if stage.hint == guide.FIRST_TAP:
        stage.hint = _LEGEND
    if stage.help == guide.ACTION_HELP:
        stage.help = guide.action_help(_LOGGING)
    if garden.setup.mode == "teams":
        stage.draw(area.top(_TEAMS - 2), draw_teams, garden.setup, garden.state, zoom=0.85)
        area = area.trim(top=_TEAMS)
    for at, row in enumerate(area.rows(len(BEDS), 0)):
        _lay_out_row(stage, row, garden, at)


def _lay_out_row(stage: "Stage", row: Rect, garden: Garden, at: int) -> None:
    """Lay out one flower: its picture, its name and counts or a key about it, and its four keys."""
    setup, bed, name = garden.setup, garden.beds[at], BEDS[at]
    stage.plate(row, "lit" if bed.lit else "panel")
    picture, words, keys = row.split(_FLOWER, _SIDE - _FLOWER, 0, gap=0)
    stage.draw(picture.inset(2), draw_flower, setup, at, bed.flower, bed.waiting, zoom=0.5)
    about_it = f"Pluck {name}", f"From {name}", "Elder" if bed.lit else ""
    if any(stage.key(option_id, words, note="") for option_id in about_it):
        _lay_out_mend(stage, picture, at)
    else:
        title, counts = words.inset(1, 3).rows(2, 0)
        stage.draw(title, _draw_title, at, len(bed.flower.petals))
        counted = garden.counted(at)
        if seats := sum(1 for seat in range(4) if counted.strength(seat)):
            zoom = min(0.8, counts.w / (_COUNT * seats + 1))
            counts = counts.left(min(counts.w, 34 * seats))
            stage.draw(counts, draw_counts, setup, counted, zoom=zoom)
        _lay_out_mend(stage, words, at, pencil=seats < 2)
    owner = garden.card_owner_at(at)
    faces: dict[str, str | Draw] = {
        name: partial(draw_card, setup=setup, seat=owner, symbols=1),
        f"{name} double": partial(draw_card, setup=setup, seat=owner, symbols=2),
        f"{name} wild": f"lotus/wild-{FLOWERS[at]}",
        f"{name} guardian": partial(draw_figure, setup=setup, seat=garden.acting),
    }
    for (option_id, face), cell in zip(faces.items(), keys.columns(4, 0), strict=True):
        stage.key(option_id, cell, label="", face=face)


def _lay_out_mend(stage: "Stage", rect: Rect, at: int, pencil: bool = False) -> None:
    """Make what has been drawn in a rectangle the key that mends a flower."""
    if mend_id(at) in stage.options:
        canvas = stage.picture(rect)
        canvas.zone(mend_id(at), canvas.area)
        if pencil:
            corner = canvas.area.trim(right=8, bottom=7).right(12).bottom(12)
            canvas.scene.icon(corner, "pencil", theme.FAINT)


@remembered
def _draw_title(scene: Scene, rect: Rect, at: int, petals: int) -> None:
    scene.text(rect, joined(" ", flower_name(at), f"{petals}/{SIZES[at]}"), 14, bold=True)


def _lay_out_draws(stage: "Stage", row: Rect, garden: Garden) -> None:
    """Lay out a place for each number of wildflowers in the draw, and Close."""
    *wilds, close = row.split(*[46] * DISPLAY, 0, gap=0)
    for count, cell in enumerate(wilds, 1):
        words = msg("{count} wild", count=count)
        face = "lotus/wild-cherry"
        if not stage.key(f"Draw {count} wild", cell, label="", note=words, face=face):
            stage.plate(cell, "idle", words)
    if not stage.key("Close", close, note="") and garden.setup.mode == "solo":
        stage.key(CONTROL.id, close)  # Winter's keys have taken the room above the garden


def _lay_out_actions(stage: "Stage", one_row: bool) -> None:
    """Lay out Exchange, Pass, any Pluck and Done."""
    names = [name for name in ("Exchange", "Pass", "Pluck") if name in stage.options]
    row = stage.row(BAR)
    if one_row:
        *cells, done = row.split(*(72, 58, 72)[: len(names)], 0, gap=0)
    else:
        cells = row.columns(len(names), 0)
        done = stage.row(BAR)
    for name, cell in zip(names, cells, strict=True):
        stage.key(name, cell)
    stage.key("Done", done)


def _show_flower(stage: "Stage", area: Rect, garden: Garden, at: int) -> Rect:
    """Draw the flower that a question is about, and return the room for the answers beside it."""
    answers, picture = area.split(_SIDE, 0, gap=0)
    if stage.key(CONTROL.id, picture.bottom(stage.KEY)):
        picture = picture.trim(bottom=stage.KEY)
    stage.plate(picture, "panel")
    stage.draw(picture.inset(4), _draw_asked_flower, garden, at)
    _lay_out_mend(stage, picture.bottom(stage.KEY), at, pencil=True)
    return answers


def _draw_asked_flower(scene: Scene, rect: Rect, garden: Garden, at: int) -> None:
    bed = garden.beds[at]
    draw_bed(scene, rect.trim(bottom=28), garden.setup, at, Bed(bed.flower, waiting=bed.waiting))
    draw_counts(scene, rect.bottom(26).inset(16, 0), garden.setup, bed.flower)


def _lay_out_reward(stage: "Stage", area: Rect, garden: Garden) -> None:
    """Lay out the keys for the tokens' points, if there are any, above what can be taken."""
    if "Points plus" in stage.options:
        _lay_out_points(stage, area.top(stage.KEY), garden.points)
        area = area.trim(top=stage.KEY)
    answers = _show_flower(stage, area, garden, garden.state.completed)
    rewards = [o for o in stage.prompt.options if o.id.startswith(("Token", "Take"))]
    for option, cell in zip(rewards, answers.rows(max(3, len(rewards)), 0), strict=False):
        stage.key(option.id, cell, face=option.art)


def _lay_out_points(stage: "Stage", row: Rect, points: int) -> None:
    """Lay out minus and plus, on either side of the dial or else of the points themselves."""
    minus, *numbers, plus = row.columns(DIAL + 2, 0)
    stage.key("Points minus", minus, label="", face="icons/minus")
    if f"Points {points}" in stage.options:
        for number, cell in enumerate(numbers, points - dial_place(points)):
            stage.key(f"Points {number}", cell)
    else:
        stage.plate(row.inset(minus.w, 0), "panel", msg_n("{n} point", "{n} points", points))
    stage.key("Points plus", plus, label="", face="icons/plus")


def _lay_out_winter_points(stage: "Stage", area: Rect, garden: Garden) -> None:
    """Lay out who gets the points of a Winter card and how many, beside that number."""
    answers, figure = area.split(_SIDE, 0, gap=0)
    stage.plate(figure, "panel")
    stage.draw(figure, _draw_points, garden.points)
    player, winter, steps, save = answers.rows(4, 0)
    stage.key("For 1", player, elastic=True)
    stage.key("For 2", winter, elastic=True)
    for sign, cell in zip(("minus", "plus"), steps.columns(2, 0), strict=True):
        stage.key(f"Points {sign}", cell, label="", face=f"icons/{sign}")
    stage.key("Save", save)


def _draw_points(scene: Scene, rect: Rect, points: int) -> None:
    scene.text(rect, signed(points), 64, bold=True, align="centre")


def _lay_out_pieces(stage: "Stage", area: Rect, garden: Garden, at: int) -> None:
    """Lay out the figures that could go to a flower, or the petals that it could lose."""
    answers, options = _show_flower(stage, area, garden, at), stage.prompt.options
    if not stage.key(f"Pluck {BEDS[at]}", answers.top(stage.KEY)):
        figures = [option for option in options if option.id.startswith(("From", "Elder"))]
        for option, cell in zip(figures, answers.rows(max(3, len(figures)), 0), strict=False):
            stage.key(option.id, cell, face=option.art)
        return
    petals = [option for option in options if option.id.startswith(("Petal", "Symbol"))]
    cells = answers.trim(top=stage.KEY).grid(2, 3 if len(petals) <= 6 else 4, 0)
    for option, cell in zip(petals, cells, strict=False):
        match option.id.split():
            case ["Petal", number, kind]:
                seat, symbols = int(number) - 1, CARDS.index(kind)
                card = partial(draw_card, setup=garden.setup, seat=seat, symbols=symbols)
                stage.key(option.id, cell, label="", note=stage.timeline.names[seat], face=card)
            case ["Petal", "wild"]:
                stage.key(option.id, cell, label="", face=f"lotus/wild-{FLOWERS[at]}")
            case _:
                stage.key(option.id, cell, label="", face=option.art)
