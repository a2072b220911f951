"""Titles in the history's screens: a picture for each, and the key that narrows a screen to one."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.games import GAMES
from companion.messages import Phrase, msg, msg_n
from display import dialogs
from display.context import Context
from display.games import style_of
from display.navigation import Action, Back, Destination
from display.scene import Scene, theme
from display.scene.geometry import Rect

ALL_TITLES = msg("All games")


def draw_title(scene: Scene, rect: Rect, key: str, name: str) -> None:
    """Draw a title's emblem, or else its initials. An empty key stands for all titles."""
    side = min(rect.w, rect.h)
    square = rect.middle(side, side)
    if not key:
        scene.icon(square.inset(side / 6), "die")
    elif key in GAMES:
        style_of(key).emblem(scene, square)
    else:
        draw_initials(scene, square.inset(2), name, key, radius=side / 5)


def draw_initials(scene: Scene, square: Rect, name: str, key: str, radius: float) -> None:
    """Draw up to two initials of a name, on the colour that belongs to `key`."""
    scene.box(square, theme.colour_of(key), radius=radius)
    letters = "".join([word[0] for word in name.split() if word[0].isalnum()][:2]).upper()
    scene.text(square.inset(3), letters, square.h * 0.48, theme.INK, bold=True, align="centre")


def title_key(scene: Scene, rect: Rect, key: str, label: Phrase, action: Action) -> None:
    """Draw a key that shows the chosen title and leads to the choice of another."""
    scene.box(rect, theme.KEY)
    picture, words, arrow = rect.inset(8, 5).split(46, 0, 18)
    draw_title(scene, picture, key, scene.say(label))
    scene.text(words, label, 20, bold=True, wrap=True, elastic=True)
    scene.icon(arrow, "down", theme.MUTED)
    scene.zone("Game filter", rect, action)


class TitleFilter:
    """The title that a screen is narrowed to, whose `key` is "" for all titles.

    `counts` gives the number of games that the screen would show, by title.
    """

    def __init__(
        self,
        ctx: Context,
        changed: Callable[[], None],
        counts: Callable[[], Mapping[str, int]],
        key: str = "",
        in_words: Callable[[int], Phrase] = lambda games: msg_n("{n} game", "{n} games", games),
    ) -> None:
        self._ctx, self._changed, self.key = ctx, changed, key
        self._counts, self._in_words = counts, in_words
        titles = ctx.store.history.titles() if key else ()
        self._label: Phrase = next((each.label for each in titles if each.key == key), ALL_TITLES)

    def draw(self, scene: Scene, rect: Rect) -> None:
        """Draw the filter's key, and give the screen the title's background."""
        scene.ground(style_of(self.key).palette)
        title_key(scene, rect, self.key, self._label, self._ask)

    def _ask(self) -> Destination:
        titles, counts = self._ctx.store.history.titles(), self._counts()
        options = [self._option("", ALL_TITLES, sum(counts.values()))]
        options += [self._option(each.key, each.label, counts.get(each.key, 0)) for each in titles]
        return dialogs.ChooseTitle(options)

    def _option(self, key: str, label: Phrase, games: int) -> dialogs.TitleOption:
        return dialogs.TitleOption(
            key, label, self._in_words(games), partial(self._choose, key, label)
        )

    def _choose(self, key: str, label: Phrase) -> Destination:
        self.key, self._label = key, label
        self._changed()
        return Back()
