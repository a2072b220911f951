"""Page keys, since cheap panels turn drags into taps."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from companion.messages import msg
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect

T = TypeVar("T")
_PAGE_KEYS = BAR.trim(left=262).left(260)


class Pager:
    """The page that a screen is on, in a list with `size` things to a page."""

    def __init__(self, size: int, page: int = 0) -> None:
        self.size, self.page = size, page

    def shown(self, scene: Scene, things: Sequence[T], rect: Rect = _PAGE_KEYS) -> Sequence[T]:
        """Return the things on this page, and add page keys if there is more than one page."""
        first = self.keys(scene, len(things), rect)
        return things[first : first + self.size]

    def keys(self, scene: Scene, total: int, rect: Rect = _PAGE_KEYS) -> int:
        """Add page keys if they are needed, and return the index of this page's first thing."""
        pages = max(1, ceil(total / self.size))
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
