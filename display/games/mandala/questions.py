"""Asking for a printed number at the moment it first matters."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.engine.moves import Move
from companion.games.mandala import moves
from companion.games.mandala.printed import MARKS, MOST_PAY, PLAIN, moves_stating, space_key
from display.navigation import Destination
from display.scene import Scene, Style, theme
from display.scene.geometry import Rect

BEYOND = "none"  # the track ended before this space
# (tower, height), towers counted from 0: what reviews suggest. Only ever highlighted.
SUGGESTED = {(1, 4): 1, (2, 3): 4, (3, 4): 6}


def pay_keys(
    scene: Scene, row: Rect, tower: int, height: int, answer: Callable[[int], Destination]
) -> None:
    suggested = SUGGESTED.get((tower, height))
    for pays, cell in enumerate(row.columns(MOST_PAY + 1)):
        scene.key(
            str(pays),
            cell,
            partial(answer, pays),
            note="likely" if pays == suggested else "",
            name=f"Pays {pays}",
            style="chosen" if pays == suggested else "plain",
            size=26,
            likely=pays == (suggested or 3),
        )


def mark_keys(
    scene: Scene,
    row: Rect,
    space: int,
    chosen: str | None,
    pick: Callable[[str], Destination],
    group: str = "",
) -> None:
    for mark, cell in zip((*MARKS, BEYOND), row.columns(len(MARKS) + 1, 4), strict=True):
        label, note = (
            (mark[1], "hands") if mark[0] == "h" else ("Plain" if mark == PLAIN else mark, "")
        )
        label, note = ("No", "space") if mark == BEYOND else (label, note)
        action = None if mark == BEYOND and space == 1 else partial(pick, mark)
        style: Style = "chosen" if mark == chosen else "plain"
        name = f"Space {space} {mark}"
        scene.key(label, cell, action, note=note, name=name, style=style, size=19, group=group)


def space_keys(
    scene: Scene,
    area: Rect,
    spaces: Sequence[int],
    marks: Mapping[int, str],
    pick: Callable[[int, str], Destination],
    answer: Callable[[list[Move]], Destination],
) -> None:
    grid, side = area.split(0, 160, gap=10)
    chosen = {space: marks.get(space, PLAIN) for space in spaces}
    plain = set(chosen.values()) == {PLAIN}
    action = partial(answer, _stated(chosen))
    note = "all plain" if plain else "as marked"
    label = "Nothing" if plain else "That's it"
    scene.key(
        label,
        side,
        action,
        note=note,
        name="Answer",
        style="primary",
        size=26,
        likely=True,
        control="done",
    )
    for space, row in zip(spaces, grid.rows(5, 4), strict=False):
        label_cell, keys = row.split(88, 0)
        scene.text(label_cell, f"Space {space}", 19, theme.MUTED)
        mark_keys(scene, keys, space, chosen[space], partial(pick, space), group=f"space {space}")


def _stated(chosen: Mapping[int, str]) -> list[Move]:
    beyond = min((space for space, mark in chosen.items() if mark == BEYOND), default=None)
    facts = {
        space_key(space): mark for space, mark in chosen.items() if not beyond or space < beyond
    }
    return moves_stating(facts) + ([moves.PrintedEnd(beyond - 1)] if beyond else [])
