"""The questions that take the place of the Double and Wild row."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.game import Setup
from companion.engine.moves import Move, Names, SeatMove
from companion.games.lotus import drawing, moves
from companion.games.lotus.state import CARDS, POWERS, TOKEN, Petal, State, flower_name
from companion.wording import counted
from display.navigation import Destination
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens.common.stepper import stepper
from display.screens.play.frame import ROW
from display.screens.seats import seat_colour, seat_mark

Play = Callable[[Move], Destination]

POWER_NOTES = {
    "elder": "a figure worth 2",
    "enlightenment": "a hand of 5",
    "growth": "no 2-card limit",
    "pluck": "take a petal",
}


def _cells(count: int, row: Rect = ROW) -> Sequence[Rect]:
    return row.middle(min(row.w, count * 250), row.h).columns(count)


def draw_keys(scene: Scene, state: State, play: Play) -> None:
    draws = drawing.possible_draws(state)
    for draw, cell in zip(draws, _cells(len(draws)), strict=True):
        scene.key(
            counted(draw.wild, "wildflower") if draw.wild else "No wildflowers",
            cell,
            partial(play, draw),
            note=f"{draw.deck or 'none'} from the deck",
            name=f"Draw {draw.wild} wild",
            style="primary",
            likely=draw is draws[0],
            control="done" if draw is draws[0] else f"slot{draw.wild}",
        )


def reward_keys(
    scene: Scene,
    state: State,
    seat: int,
    points: int,
    set_points: Callable[[int], None],
    take: Callable[[moves.Reward], Destination],
) -> None:
    powers: list[str | None] = [*state.powers_on_offer(seat)]
    row, paid = ROW, None
    if state.switches.reward == "points-and-power":
        counter, row = ROW.split(170, 0)
        stepper(scene, counter, "Points", points, range(100), set_points, note="points")
        powers, paid = powers or [None], points
    else:
        powers.insert(0, None)
    for at, (power, cell) in enumerate(zip(powers, _cells(len(powers), row), strict=True)):
        scene.key(
            POWERS[power] if power else counted(TOKEN if paid is None else paid, "point"),
            cell,
            partial(take, moves.Reward(seat, power, paid)),
            note=POWER_NOTES[power] if power else "scoring token",
            name=POWERS[power] if power else "Token",
            style="primary",
            size=19,
            likely=not at,
            control=f"slot{at + 1}" if len(powers) > 1 else "done",
        )


def figure_keys(scene: Scene, options: list[SeatMove], play: Play) -> None:
    for move, cell in zip(options, _cells(len(options)), strict=True):
        label, note = "The Elder", "counts 2"
        if isinstance(move, moves.Guardian):
            label = "From supply" if move.origin is None else f"From {flower_name(move.origin)}"
            note = "guardian"
        action = partial(play, move)
        scene.key(label, cell, action, note=note, style="primary", likely=move is options[0])


def petal_keys(
    scene: Scene,
    setup: Setup,
    names: Names,
    petals: list[Petal],
    pick: Callable[[Petal], Destination],
) -> None:
    for petal, cell in zip(petals, _cells(len(petals)), strict=True):
        face, owner = cell.part(4, 6, -4, 26), petal.owner
        scene.box(cell, theme.COLOURS["wild"] if owner is None else seat_colour(setup, owner))
        if owner is None:
            scene.text(cell, "Wildflower", 20, theme.INK, bold=True, align="centre")
        else:
            for place in face.middle(24 * petal.symbols, 20).columns(petal.symbols, 0):
                scene.icon(place, seat_mark(setup, owner), theme.INK)
            words = f"{names[owner]}'s {CARDS[petal.symbols]}"
            scene.text(cell.part(4, 34, -4, 20), words, 15, theme.INK, align="centre", elastic=True)
        name = f"Petal {moves.petal_words(petal)}"
        scene.zone(name, cell, partial(pick, petal), likely=petal is petals[0])
