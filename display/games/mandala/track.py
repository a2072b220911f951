"""The mandala as a strip: the last stones laid, the spaces ahead, and how near the end is."""

from companion.games.mandala.printed import LONGEST_TRACK
from companion.games.mandala.state import State
from companion.wording import counted
from display.games.mandala.stones import draw_stone
from display.scene import Scene, remembered, theme
from display.scene.geometry import Rect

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


@remembered
def _draw_spaces(
    scene: Scene, strip: Rect, stones: tuple[str, ...], marks: tuple[str | None, ...], hands: str
) -> None:
    spots = [cell.middle(27, 27) for cell in strip.columns(round(strip.w / _PITCH), 0)]
    for stone, spot in zip(stones, spots, strict=False):
        if stone:
            draw_stone(scene, spot, stone)
        else:
            scene.icon(spot, "disc", theme.FAINT)
    for at, (mark, spot) in enumerate(zip(marks, spots[len(stones) :], strict=False)):
        if mark == hands:
            scene.icon(spot, "disc", theme.GOLD)
            scene.icon(spot.inset(5), "hand", theme.INK)
            continue
        scene.icon(spot, "ring", theme.LINE if mark else theme.KEY)
        if mark is None and not at:
            scene.text(spot, "?", 15, theme.FAINT, align="centre")
        elif mark and mark.startswith("+"):
            scene.text(spot, mark, 15, bold=True, align="centre")


def draw_track(scene: Scene, area: Rect, state: State) -> None:
    laid, count = len(state.mandala), int(area.w // _PITCH)
    stones = state.mandala[-_BEHIND:]
    ahead = range(
        laid + 1, min(laid + count - len(stones), state.printed.last_space or LONGEST_TRACK) + 1
    )
    strip = area.part(0, 4, 0, 28).middle(count * _PITCH, 28)
    _draw_spaces(
        scene, strip, stones, tuple(map(state.printed.mark, ahead)), f"h{len(state.players)}"
    )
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
