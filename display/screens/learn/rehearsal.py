"""A lesson played on the real screens, over a store of its own that lives only in memory."""

from collections.abc import Callable

from companion.engine import undo_labels
from companion.engine.setup import Setup
from companion.engine.teaching import UNDO
from companion.games import new_timeline
from companion.messages import Phrase, joined, msg
from companion.storage import Store
from display import flows
from display.context import Context
from display.navigation import Place
from display.scene import Key, Scene, theme
from display.scene.geometry import BAR, Rect
from display.scene.items import Box, Text
from display.screen import Screen
from display.views.canvas import STATUS
from display.views.page import MADE_UP

Opener = Callable[[Context, Place], Screen]
_POINTER = 30
_INNER = Rect(0, 0, theme.WIDTH, theme.HEIGHT).inset(_POINTER / 2)


class Rehearsal:
    def __init__(self, ctx: Context, setup: Setup, opener: Opener) -> None:
        new_game = new_timeline(setup)
        assert new_game.game.teaching
        self._lesson = lesson = new_game.game.teaching.lesson(new_game)
        self._taps = [(cue.words, tap) for cue in lesson.cues for tap in cue.taps]
        self.ctx, self._opener = Context(Store.blank(), now=ctx.now), opener
        self.made = 0  # of its taps
        match = self.ctx.table.begin(setup)
        match.play(*lesson.table.lines, label=undo_labels.stored("practice"))
        match.set_ignored(True)  # so that its score sheet speaks of no ratings
        self._screen = self._table()

    @property
    def over(self) -> bool:
        return self.made == len(self._taps)

    @property
    def words(self) -> Phrase:
        if not self.over:
            return self._taps[self.made][0]
        done = msg("The device does the final scoring. Nothing of this game is saved.")
        return joined("\n", done, MADE_UP if self._lesson.made_up else "")

    def build(self, scene: Scene) -> tuple[Key | None, Rect]:
        """Returns the key to tap next, and a strip that has been cleared for the coaching."""
        self._screen.build(scene)
        # The strip is where that screen puts its own messages, above or below its keys.
        strip = BAR if self.over else STATUS.at_y(scene.banner.y)
        scene.clear(strip)
        scene.focus_id, scene.open_group = str(self.made), ""
        if self.over:
            return None, strip
        tap = self._taps[self.made][1]
        named = (key for key in scene.keys if tap == (key.control if tap == UNDO else key.name))
        return next(named), strip

    def tap(self, key: Key) -> None:
        assert key.action
        if key.action():
            self._screen = self._table()
        self.made += 1

    def say(self, scene: Scene, rect: Rect, words: Phrase) -> None:
        scene.box(rect, theme.GOLD)
        scene.text(
            rect.trim(left=10, top=1, right=10, bottom=5),
            words,
            21,
            theme.INK,
            bold=True,
            wrap=True,
        )
        if self.made:
            done = (rect.w - 20) * self.made / len(self._taps)
            scene.box(rect.trim(left=10, bottom=2).left(done).bottom(3), theme.INK, radius=1)

    def _table(self) -> Screen:
        return self._opener(self.ctx, flows.to_table(self.ctx).place)


def point_at(scene: Scene, key: Key) -> None:
    """A ring, with an arrow at the corner where it is near the fewest words."""
    ring = key.rect.inset(-3)
    scene.add(Box(key.rect, None, theme.INK, 10, 5))  # so that it shows round a gold key too
    scene.add(Box(ring, None, theme.GOLD, 13, 5))
    words = [item.rect for item in scene.items if isinstance(item, Text)]
    left, top, right, bottom = ring.x, ring.y, ring.right_edge, ring.bottom_edge
    corners = (right, top), (right, bottom), (left, bottom), (left, top)
    spots = {
        quarter: Rect(x, y, 0, 0).middle(_POINTER, _POINTER)
        for quarter, (x, y) in enumerate(corners)
        if _INNER.holds(x, y)
    }
    quarter = min(spots, key=lambda at: sum(map(spots[at].meets, words)))
    scene.icon(spots[quarter], "disc", theme.GOLD)
    scene.art(spots[quarter], "icons/arrow", tint=theme.INK, turn=135 + 90 * quarter, size=0.7)
