"""Page keys, since cheap panels turn drags into taps."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from companion.messages import msg
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect

T = TypeVar("T")
PAGE_KEYS = BAR.trim(left=262).left(260)


class Pager:
    def __init__(self, size: int, page: int = 0) -> None:
        self.size, self.page = size, page

    def shown(self, scene: Scene, things: Sequence[T], rect: Rect = PAGE_KEYS) -> Sequence[T]:
        """This page's share, with page keys added if there is more than one page."""
        first = self.keys(scene, len(things), rect)
        return things[first : first + self.size]

    def keys(self, scene: Scene, total: int, rect: Rect = PAGE_KEYS) -> int:
        """Adds the page keys and returns the index of this page's first thing."""
        pages = max(1, -(-total // self.size))
        self.page = min(self.page, pages - 1)
        if pages > 1:
            before, count, after = rect.split(76, 0, 76)
            earlier = partial(self._turn, -1) if self.page else None
            later = partial(self._turn, 1) if self.page < pages - 1 else None
            scene.key(msg("Previous page"), before, earlier, icon="left")
            words = msg("{page} of {pages}", page=self.page + 1, pages=pages)
            scene.text(count, words, 18, theme.MUTED, align="centre")
            scene.key(msg("Next page"), after, later, icon="right")
        return self.page * self.size

    def _turn(self, by: int) -> None:
        self.page += by
