"""Finding the fewest presses of the default five buttons that work a key."""

from collections import deque
from copy import copy


def routes(focus):
    """Each key that Previous, Next and Select can reach, with the presses: shortest first."""
    seen = set()
    queue = deque([(focus, () if focus.visible else ("next",))])
    while queue:
        here, presses = queue.popleft()
        place = here.inside, *(str(key.name) for key in here.keys)
        if place in seen:
            continue
        seen.add(place)
        for control in ("select", "next", "previous"):
            there = copy(here)
            if control != "select":
                there.step(1 if control == "next" else -1)
            elif key := there.select():
                yield str(key.name), (*presses, control)
            queue.append((there, (*presses, control)))


def route(table, name):
    scene = table.app.scene
    for control in ("done", "undo"):
        key = next((key for key in scene.keys if key.control == control), None)
        if key and str(key.name) == name:
            return (control,)
    found = next((presses for key, presses in routes(table.app.focus) if key == name), None)
    assert found, f"no way to {name!r}; screen says {table.text}"
    return found


def by_buttons(table, press=None):
    """A `choose` for `enter_game` that counts its presses."""

    def choose(*names, refused=False):
        for name in names:
            for control in route(table, name):
                (press or table.app.press)(control)
                table.presses += 1
            assert table.keys, "the screen that follows has keys"
        assert bool(table.refusal) == refused, f"after {names}: {table.refusal}"

    return choose
