"""The clocks of the game on the table, with pause and the choice of turn reminder."""

from functools import partial

from companion.history import story
from companion.live.match import Match
from display import flows
from display.context import Context
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screens.history import reminder
from display.screens.history.times import on_clock
from display.screens.seats import draw_mark

_REMINDERS = (0, 1, 2, 3, 5)


class Clocks(Screen):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match

    def build(self, scene: Scene) -> None:
        match, chosen = self._match, reminder.minutes(self.ctx)
        scene.title("Clocks", "Time switched off does not count")
        _draw_clocks(scene, BODY.part(0, 0, 0, 232), match)
        if match.clock.running:
            scene.changes_in((1000 - match.clock.ms % 1000) / 1000)
        label, *keys = BODY.part(0, -76, 0, 64).split(200, *[0] * len(_REMINDERS))
        scene.text(label.part(6, 8, 0, 26), "Turn reminder", 20, bold=True)
        scene.text(label.part(6, 34, 0, 22), "when a move takes", 16, theme.MUTED)
        for minutes, key in zip(_REMINDERS, keys, strict=True):
            choose = partial(self.ctx.store.preferences.put, {reminder.PREFERENCE: str(minutes)})
            text = f"{minutes} min" if minutes else "Off"
            scene.key(text, key, choose, style="chosen" if minutes == chosen else "plain")
        scene.back()
        scene.confirm("Pause", None if match.timeline.standing.finished else self._pause)

    def _pause(self) -> Screen:
        self._match.keep_draft(self._match.draft)  # saves the clock, in case the power goes next
        return Paused(self.ctx, self._match)


class Paused(Screen):
    stops_clock = True

    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match

    def build(self, scene: Scene) -> None:
        scene.text(Rect(8, 40, 784, 90), "Paused", 64, theme.GOLD, bold=True, align="centre")
        _draw_clocks(scene, BODY.part(0, 92, 0, 232), self._match)
        scene.confirm("Carry on", partial(flows.to_table, self.ctx))


def _draw_clocks(scene: Scene, area: Rect, match: Match) -> None:
    timeline, standing = match.timeline, match.timeline.standing
    spent, running = story.thinking_ms(timeline), 0 if standing.finished else match.clock.ms
    thinker = None if standing.due in (None, "objective") else standing.due_seats[0]
    cards = area.part(0, 0, 0, -76).columns(len(timeline.setup.players))
    for seat, card in enumerate(cards):
        active = seat == thinker
        scene.box(card, theme.PANEL, theme.GOLD if active else None)
        draw_mark(scene, card.part(14, 20, 16, 16), timeline.setup, seat)
        scene.text(card.part(38, 12, -10, 32), timeline.names[seat], 22, bold=True, elastic=True)
        time, ink = on_clock(spent[seat] + running * active), theme.GOLD if active else theme.TEXT
        scene.text(card.part(8, 54, -8, 58), time, 48, ink, bold=True, align="centre")
        note = f"this move {on_clock(running)}" if active else ""
        scene.text(card.part(8, -38, -8, 24), note, 17, theme.MUTED, align="centre")
    whole = area.part(0, -70, 0, 0)
    scene.box(whole)
    label, time_cell = whole.inset(16, 6).columns(2)
    scene.text(label, "The game so far", 22, theme.MUTED)
    scene.text(
        time_cell, on_clock(story.length_ms(timeline) + running), 40, bold=True, align="right"
    )
