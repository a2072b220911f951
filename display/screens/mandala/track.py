"""The mandala as a strip: the last stones laid, the spaces ahead, and how near the end is."""

from companion.games.mandala.state import State
from companion.wording import counted
from display import theme
from display.geometry import Rect
from display.scene import Scene
from display.screens.mandala.stones import draw_stone

_PITCH = 30
_BEHIND = 2


def nearness(state: State) -> str:
    turns = state.turns
    if turns.over:
        return "Play has stopped"
    if turns.left is not None:
        return f"Last round: {counted(turns.left, 'turn')} left"
    hands = state.printed.hands_space(len(state.players), after=len(state.mandala))
    if hands is None:
        return f"{counted(len(state.mandala), 'stone')} · watch for the {len(state.players)} hands"
    goal = "play stops" if state.switches.ending == "at-once" else "the last round"
    return f"{counted(hands - len(state.mandala), 'stone')} until {goal}"


def draw_track(scene: Scene, area: Rect, state: State) -> None:
    laid, count = len(state.mandala), int(area.w // _PITCH)
    first = max(1, laid - _BEHIND + 1)
    strip = area.part(0, 4, 0, 28).middle(count * _PITCH, 28)
    for space, cell in enumerate(strip.columns(count, 0), first):
        spot, mark = cell.middle(27, 27), state.printed.mark(space)
        if space <= laid and state.mandala[space - 1]:
            draw_stone(scene, spot, state.mandala[space - 1])
        elif space <= laid:
            scene.icon(spot, "disc", theme.FAINT)
        elif mark == f"h{len(state.players)}":
            scene.icon(spot, "disc", theme.GOLD)
            scene.icon(spot.inset(5), "hand", theme.INK)
        elif space <= (state.printed.last_space or space):
            scene.icon(spot, "ring", theme.LINE if mark else theme.KEY)
            if mark is None and space == laid + 1:
                scene.text(spot, "?", 15, theme.FAINT, align="centre")
            elif mark and mark.startswith("+"):
                scene.text(spot, mark, 15, bold=True, align="centre")
    last = state.turns.last is not None
    scene.text(
        area.part(0, 33, 0, 0),
        nearness(state),
        17,
        theme.GOLD,
        bold=last,
        align="centre",
        wrap=True,
    )
