"""The key with which a screen is narrowed to one title."""

from collections.abc import Callable
from functools import partial

from companion.messages import Phrase, msg
from display import dialogs
from display.context import Context
from display.games import style_of
from display.navigation import Back, Destination
from display.scene import Scene
from display.scene.geometry import Rect
from display.screens.history.title_pictures import title_key

_ALL = msg("All games")


class TitleFilter:
    def __init__(self, ctx: Context, changed: Callable[[], None], key: str = "") -> None:
        self._ctx, self._changed, self.key = ctx, changed, key
        labels = (
            (each.label for each in ctx.store.history.titles() if each.key == key) if key else ()
        )
        self._label: Phrase = next(iter(labels), _ALL)

    def draw(self, scene: Scene, rect: Rect) -> None:
        scene.ground(style_of(self.key).palette)
        title_key(scene, rect, self.key, self._label, self._ask)

    def _ask(self) -> Destination:
        titles = self._ctx.store.history.titles()
        choices: list[tuple[str, Phrase, int]] = [("", _ALL, sum(each.games for each in titles))]
        choices += [(each.key, each.label, each.games) for each in titles]
        return dialogs.ChooseTitle(
            [dialogs.TitleOption(*each, partial(self._choose, *each[:2])) for each in choices]
        )

    def _choose(self, key: str, label: Phrase) -> Destination:
        self.key, self._label = key, label
        self._changed()
        return Back()
