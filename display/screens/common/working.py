"""Waiting for slow work, and then saying how it went."""

from companion.device.jobs import Job
from companion.messages import capitalised, msg
from display import places
from display.context import Context
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.screen import Screen
from display.screens.common.posters import BLUE, CARD, poster
from display.screens.common.slow_work import Done, running


class Working(Screen):
    """There is no way out until the work ends, or `stoppable` work has been asked to."""

    def __init__(self, ctx: Context, place: places.Working) -> None:
        super().__init__(ctx)
        self._place = place
        self.job: Job[Done] = Job(place.work)

    def build(self, scene: Scene) -> None:
        job = self.job
        if running(scene, job):
            poster(scene, CARD, self._place.icon, BLUE, msg("One moment"), self._place.advice)
            self._bar(scene, CARD.trim(left=120, right=120, bottom=40).bottom(12))
            if self._place.stoppable:
                scene.back(job.stop.set, msg("Stop"))
            return
        scene.focus_id = "done"
        done = job.result or Done(msg("That did not work"), capitalised(job.fault), well=False)
        icon, colour = ("tick", theme.GOOD) if done.well else ("warning", theme.ALERT)
        poster(
            scene, CARD, self._place.icon if done.offer else icon, colour, done.heading, done.words
        )
        if job.result:
            footer = BAR.trim(left=160, right=230)
            scene.text(footer, self._place.footer, 19, theme.GOOD, align="centre", wrap=True)
        if done.details:
            details = places.Reading(msg("Details"), done.details)
            scene.key(msg("Details"), BAR.left(150), details)
        if done.offer:
            scene.back(label=msg("Cancel"), likely=True)
            scene.confirm(*done.offer, likely=False)
        else:
            scene.confirm(msg("Done"), done.then)

    def _bar(self, scene: Scene, bar: Rect) -> None:
        share, start = self.job.progress, 0.0
        if share is None:
            share, start = 0.2, 0.8 * abs(self.ctx.now() / 1.5 % 2 - 1)
        scene.box(bar, theme.KEY, radius=6)
        scene.box(bar.trim(left=start * bar.w).left(max(bar.h, share * bar.w)), BLUE, radius=6)
