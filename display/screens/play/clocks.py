"""The clocks of the game on the table, with pause, the turn reminder and allowances."""

from functools import partial
from math import ceil

from companion.engine.timeline import thinking_now
from companion.formats import on_clock
from companion.live import allowance, preferences
from companion.live.allowance import KINDS, Allowance, Per
from companion.live.match import Match
from companion.messages import joined, msg
from display import flows, places
from display.countdown import time_left
from display.games import style_of
from display.navigation import Back, Destination
from display.scene import Scene, chosen_if, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.play.status import draw_countdown
from display.views.style import draw_badge

_REMINDERS = (0, 1, 2, 3, 5)  # in minutes; 0 is off


class Clocks(Screen[places.Clocks]):
    """Each player's thinking time, the turn reminder, and the Allowance and Pause keys."""

    def build(self, scene: Scene) -> None:
        match, chosen = self.match, preferences.reminder_minutes(self.ctx.store)
        scene.title(msg("Clocks"), msg("They stop while the device is off"))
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
        self._draw_allowance(scene)
        scene.confirm(msg("Pause"), None if match.timeline.standing.finished else self._pause)

    def _draw_allowance(self, scene: Scene) -> None:
        """Draw the key that names the allowance and changes it, beside what is left of it."""
        match, allowed = self.match, allowance.allowance_of(self.ctx.store, self.match)
        key, clock = BAR.trim(left=156, right=226).split(0, 150)
        note = joined(" · ", KINDS[allowed.per].label, allowed.length) if allowed else msg("Off")
        scene.key(msg("Time limit"), key, places.Allowance(match.id), note=note)
        if left := time_left(match, allowed):
            draw_countdown(scene, clock, left)

    def _pause(self) -> Destination:
        self.match.pause()
        return flows.to_table(self.ctx)


class AllowanceScreen(Screen[places.Allowance]):
    """The choice of what time is allowed for, and of how much."""

    def on_open(self) -> None:
        allowed = allowance.allowance_of(self.ctx.store, self.match)
        self._per: Per = allowed.per if allowed else "turn"

    def build(self, scene: Scene) -> None:
        allowed = allowance.allowance_of(self.ctx.store, self.match)
        scene.title(msg("Time limit"), msg("Kept for the next game of this title"))
        for (per, kind), key in zip(KINDS.items(), BODY.top(68).columns(len(KINDS)), strict=True):
            style = chosen_if(per == self._per)
            scene.key(kind.label, key, partial(self._show, per), note=kind.note, style=style)
        cells = BODY.trim(top=84).top(190).grid(4, 3)
        for seconds, key in zip(KINDS[self._per].lengths, cells, strict=True):
            offer = Allowance(self._per, seconds)
            choose, style = partial(self._choose, offer), chosen_if(offer == allowed)
            scene.key(offer.length, key, choose, style=style, size=24, group="lengths")
        waits = self._per != "game" and not self.match.timeline.standing.due_seats
        words = joined(" ", allowance.NEVER_ENDS, allowance.NEEDS_TURNS if waits else "")
        scene.text(BODY.bottom(58).inset(6, 2), words, 18, theme.MUTED, wrap=True)
        scene.back()
        off = partial(self._choose, None)
        scene.key(msg("No time limit"), BAR.right(220), off, style=chosen_if(not allowed))

    def _show(self, per: Per) -> None:
        self._per = per

    def _choose(self, allowed: Allowance | None) -> Destination:
        allowance.set_allowance(self.ctx.store, self.match, allowed)
        return Back()


class Paused(Screen[places.Paused]):
    """The stopped clocks, which stand in for the play screen during a pause."""

    def build(self, scene: Scene) -> None:
        scene.text(Rect(8, 40, 784, 90), msg("Paused"), 64, theme.GOLD, bold=True, align="centre")
        _draw_clocks(scene, BODY.trim(top=92).top(232), self.match)
        allowed = allowance.allowance_of(self.ctx.store, self.match)
        if left := time_left(self.match, allowed):
            draw_countdown(scene, BAR.left(150), left)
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
