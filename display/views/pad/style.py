"""Adding the score pad to the way that a game is drawn. Its pages load when one is first shown."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import import_module

from msgspec.structs import replace

from companion.engine.timeline import Timeline
from companion.pad.sheet import OnPad
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.views.style import GameStyle, View


class _Views(Mapping[type, View]):
    """A game's usual views, and then its rare ones and the pad's."""

    def __init__(self, style: GameStyle) -> None:
        self._style = style

    @cached_property
    def _all(self) -> dict[type, View]:
        from display.views.pad import pages

        rare = import_module(self._style.rare_views).VIEWS if self._style.rare_views else {}
        return {**pages.views_of(self._style), **rare, **self._style.views}

    def __getitem__(self, subject: type) -> View:
        return self._style.views.get(subject) or self._all[subject]

    def __iter__(self) -> Iterator[type]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def with_pad(style: GameStyle) -> GameStyle:
    """Add the pad's views to a style. The game's own drawings are never given a pad's state."""

    def table(scene: Scene, rect: Rect, timeline: Timeline) -> None:
        if isinstance(timeline.state, OnPad):
            from display.views.pad import pages

            pages.draw_table(style, scene, rect, timeline)
        elif style.table:
            style.table(scene, rect, timeline)

    def holdings(scene: Scene, rect: Rect, game: Timeline, seat: int, ink: theme.Colour) -> None:
        if style.holdings and not isinstance(game.state, OnPad):
            style.holdings(scene, rect, game, seat, ink)

    return replace(style, views=_Views(style), table=table, holdings=style.holdings and holdings)
