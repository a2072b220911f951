"""The Undo and Redo keys."""

from companion.engine.moves import Names
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import Rect


def history_key(
    scene: Scene, rect: Rect, verb: str, said: object, names: Names, action: Action
) -> None:
    """Undo or Redo, naming the move: its player beside the verb, and the rest below."""
    move = str(said) if said else None
    who = next((name for name in names if move and move.startswith(f"{name}: ")), "")
    what = (move or "").removeprefix(f"{who}: ")
    label = f"{verb} · {who}" if who and len(who) * 9 < rect.w - 70 else verb
    if len(what) * 7.3 < rect.w - 12:
        scene.key(label, rect, action if move else None, note=what, name=verb, control=verb.lower())
        return
    scene.box(rect, theme.KEY)
    scene.text(rect.part(6, 1, -6, 22), label, 18, bold=True, align="centre")
    words = rect.part(6, 21, -6, 38)
    scene.text(words, what, 15, theme.MUTED, align="centre", wrap=True, elastic=True)
    scene.zone(verb, rect, action, control=verb.lower())
