"""The clocks of the game on the table, with pause and the choice of turn reminder."""

from functools import partial
from math import ceil

from companion.engine.timeline import thinking_now
from companion.formats import on_clock
from companion.live import preferences
from companion.live.match import Match
from companion.messages import msg
from display import flows, places
from display.games import style_of
from display.navigation import Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen
from display.views.style import draw_badge

_REMINDERS = (0, 1, 2, 3, 5)  # in minutes; 0 is off


class Clocks(Screen[places.Clocks]):
    """Each player's thinking time, the choice of turn reminder, and the Pause key."""

    def build(self, scene: Scene) -> None:
        match, chosen = self.match, preferences.reminder_minutes(self.ctx.store)
        scene.title(msg("Clocks"), msg("Time switched off does not count"))
        _draw_clocks(scene, BODY.top(232), match)
        if match.clock.running:
            scene.changes_in((1000 - match.clock.ms % 1000) / 1000)
        label, *keys = BODY.trim(bottom=12).bottom(64).split(200, *[0] * len(_REMINDERS))
        scene.text(label.trim(left=6, top=8).top(26), msg("Turn reminder"), 20, bold=True)
        scene.text(label.trim(left=6, top=34).top(22), msg("when a move takes"), 16, theme.MUTED)
        for minutes, key in zip(_REMINDERS, keys, strict=True):
            choose = partial(self.ctx.store.preferences.put, {preferences.REMINDER: str(minutes)})
            text = msg("{minutes} min", minutes=minutes) if minutes else msg("Off")
            scene.key(text, key, choose, style=chosen_if(minutes == chosen))
        scene.back()
        scene.confirm(msg("Pause"), None if match.timeline.standing.finished else self._pause)

    def _pause(self) -> Destination:
        self.match.pause()
        return flows.to_table(self.ctx)


class Paused(Screen[places.Paused]):
    """The stopped clocks, which stand in for the play screen during a pause."""

    def build(self, scene: Scene) -> None:
        scene.text(Rect(8, 40, 784, 90), msg("Paused"), 64, theme.GOLD, bold=True, align="centre")
        _draw_clocks(scene, BODY.trim(top=92).top(232), self.match)
        scene.confirm(msg("Carry on"), self._carry_on)

    def _carry_on(self) -> Destination:
        self.match.pause(False)
        return flows.to_table(self.ctx)


def _draw_clocks(scene: Scene, area: Rect, match: Match) -> None:
    """Draw each player's thinking time, and below them the length of the game."""
    timeline, standing = match.timeline, match.timeline.standing
    spent, thinkers = timeline.thinking_ms(), thinking_now(standing)
    running = 0 if standing.finished else match.clock.ms
    players, style = timeline.setup.players, style_of(timeline.setup.game)
    rows = ceil(len(players) / 4)
    scene.ground(style.palette)
    cards = area.trim(bottom=62).grid(ceil(len(players) / rows), rows)
    for seat, (name, card) in enumerate(zip(players, cards, strict=False)):
        active, face = seat in thinkers, card.middle(card.w - 16, min(card.h - 2, 100))
        scene.box(card, theme.PANEL, theme.GOLD if active else None)
        draw_badge(scene, face.at(0, 2, 22, 22), style.seat(timeline.setup, seat))
        scene.text(face.trim(left=28).top(26), name, 21, bold=True, elastic=True)
        time = on_clock(spent[seat] + running if active else spent[seat])
        ink = theme.GOLD if active else theme.TEXT
        scene.text(face.trim(top=26), time, min(48, face.h - 30), ink, bold=True, align="centre")
    whole = area.bottom(56)
    scene.box(whole)
    label, total, move = whole.inset(16, 2).columns(3)
    scene.text(label, msg("The game so far"), 22, theme.MUTED)
    scene.text(total, on_clock(timeline.length_ms + running), 36, bold=True, align="centre")
    if thinkers:
        words = msg("this move {time}", time=on_clock(running))
        scene.text(move, words, 18, theme.MUTED, align="right")
