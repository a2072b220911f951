"""A picture for every title: a built-in game's emblem, or initials on a colour of their own."""

from companion.games import GAMES
from companion.messages import Phrase
from display.games import style_of
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import Rect


def draw_title(scene: Scene, rect: Rect, key: str, name: str) -> None:
    """An empty key stands for all titles."""
    square = rect.middle(side := min(rect.w, rect.h), side)
    if not key:
        scene.icon(square.inset(side / 6), "die")
    elif key in GAMES:
        style_of(key).emblem(scene, square)
    else:
        draw_initials(scene, square.inset(2), name, key, radius=side / 5)


def draw_initials(scene: Scene, square: Rect, name: str, key: str, radius: float) -> None:
    scene.box(square, theme.colour_of(key), radius=radius)
    letters = "".join([word[0] for word in name.split() if word[0].isalnum()][:2]).upper()
    scene.text(square.inset(3), letters, square.h * 0.48, theme.INK, bold=True, align="centre")


def title_key(scene: Scene, rect: Rect, key: str, label: Phrase, action: Action) -> None:
    """Shows the chosen title, and leads to the choice of another."""
    scene.box(rect, theme.KEY)
    picture, words, arrow = rect.inset(8, 5).split(46, 0, 18)
    draw_title(scene, picture, key, scene.say(label))
    scene.text(words, label, 20, bold=True, wrap=True, elastic=True)
    scene.icon(arrow, "down", theme.MUTED)
    scene.zone("Game filter", rect, action)
