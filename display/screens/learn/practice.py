"""A lesson on the real screens: as a guided game, or as a demo that plays itself."""

from functools import partial
from math import inf

from msgspec.structs import replace

from companion.engine import undo_labels
from companion.engine.setup import Setup
from companion.engine.teaching import UNDO
from companion.games import new_timeline
from companion.messages import Phrase, joined, msg
from companion.storage import Store
from display import flows, places
from display.context import Context
from display.navigation import Back, Dialog, Place
from display.routes import screen_for
from display.scene import Key, Scene, theme
from display.scene.geometry import BAR, Rect
from display.scene.items import Box, Text
from display.screen import Screen
from display.views.canvas import STATUS
from display.views.page import MADE_UP

_POINTER = 30
_INNER = Rect(0, 0, theme.WIDTH, theme.HEIGHT).inset(_POINTER / 2)


class Rehearsal:
    def __init__(self, ctx: Context, setup: Setup) -> None:
        new_game = new_timeline(setup)
        assert new_game.game.teaching
        self._lesson = lesson = new_game.game.teaching.lesson(new_game)
        self._taps = [(cue.words, tap) for cue in lesson.cues for tap in cue.taps]
        self.ctx = Context(Store.blank(), now=ctx.now)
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

    def _table(self) -> Screen[Place | Dialog]:
        return screen_for(self.ctx, flows.to_table(self.ctx).place)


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


_NUDGE_SECONDS = 1.5


class Practice(Screen[places.Practice]):
    def on_open(self) -> None:
        self._game, self._nudged = Rehearsal(self.ctx, self.place.setup), -inf

    def build(self, scene: Scene) -> None:
        wanted, strip = self._game.build(scene)
        words, (banner, leave) = self._game.words, strip.split(0, 52 if wanted else 150)
        if (left := self._nudged + _NUDGE_SECONDS - self.ctx.now()) > 0:
            words = msg("No harm done. Tap the key in the gold ring.")
            scene.changes_in(left)
        self._game.say(scene, banner, words)
        scene.banner = banner
        if not wanted:
            scene.keys = []
            scene.key(msg("Done"), leave, Back, style="primary", control="done")
            return
        scene.keys = [
            replace(key, action=partial(self._tap, key), group="", likely=True)
            if key is wanted
            else replace(key, action=self._nudge, enabled=False, likely=False)
            for key in scene.keys
        ]
        scene.key(msg("Cancel"), leave, Back, icon="cross", style="quiet")
        point_at(scene, wanted)

    def _tap(self, key: Key) -> None:
        self._game.tap(key)
        self._nudged = -inf

    def _nudge(self) -> None:
        self._nudged = self.ctx.now()


_READING_SECONDS = 3.2
_TAP_SECONDS = 1.1
_RESULT_SECONDS = 9


class Demo(Screen[places.Demo]):
    def on_open(self) -> None:
        self._game, self._stopped = Rehearsal(self.ctx, self.place.setup), False
        self._due = self.ctx.now() + _READING_SECONDS

    def outdated(self) -> bool:
        return self._stopped

    def touched(self, x: float, y: float) -> None:
        self._stopped = True

    def pressed(self, control: str) -> bool:
        self._stopped = True
        return True

    def build(self, scene: Scene) -> None:
        if self.ctx.now() >= self._due:
            self._due = self.ctx.now() + self._play_on()
        key, strip = self._game.build(scene)
        scene.banner, stop = strip.split(0, 150)
        self._game.say(scene, scene.banner, self._game.words)
        scene.keys = []
        scene.text(stop, msg("Demo: touch to stop"), 17, theme.MUTED, align="centre", wrap=True)
        scene.zone("Stop", stop, Back)
        if key:
            point_at(scene, key)
        scene.changes_in(self._due - self.ctx.now())

    def _play_on(self) -> float:
        """Returns how long to show what follows."""
        words, (key, _) = self._game.words, self._game.build(Scene())
        if not key:
            self._game.ctx.store.close()
            self._game = Rehearsal(self.ctx, self.place.setup)
            return _READING_SECONDS
        self._game.tap(key)
        if self._game.over:
            return _RESULT_SECONDS
        return _TAP_SECONDS if self._game.words == words else _READING_SECONDS
