"""For screens whose work runs on another thread."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from companion.device.jobs import Job
from companion.formats import day
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage import backups
from display import places
from display.context import Context
from display.device import DeviceSetup, Medium
from display.navigation import Action, Back
from display.scene import Scene

T = TypeVar("T")
_LOOK_SECONDS = 0.15


def setup_of(ctx: Context) -> DeviceSetup:
    """For the screens that are offered only where there is something to set up."""
    assert ctx.device.setup
    return ctx.device.setup


def running(scene: Scene, job: Job[Any] | None) -> bool:
    """While it is, the scene is built afresh now and then."""
    if job is None or job.done:
        return False
    scene.changes_in(_LOOK_SECONDS)
    return True


class Watch(Generic[T]):
    """Asks again and again, on another thread. `result` and `fault` are of the latest answer."""

    def __init__(self, ctx: Context, ask: Callable[[], T], every_seconds: float) -> None:
        self._now, self._ask, self._every = ctx.now, ask, every_seconds
        self.result: T | None = None
        self.fault: Phrase = ""
        self._start()

    def follow(self, scene: Scene) -> None:
        if not running(scene, self.job):
            self.result, self.fault = self.job.result, self.job.fault
            if self._now() >= self._due:
                self._start()
            scene.changes_in(self._every / 3)

    def _start(self) -> None:
        self.job, self._due = Job[T](lambda _: self._ask()), self._now() + self._every


class Done(Struct, frozen=True):
    heading: Phrase
    words: Phrase = ""
    offer: tuple[Phrase, Action] | None = None
    well: bool = True
    details: Sequence[tuple[Phrase, Phrase]] = ()
    then: Action = Back


def with_medium(
    ctx: Context,
    medium: Medium,
    work: Callable[[Path, Job[Done]], Done],
    *,
    writing: bool = False,
    stoppable: bool = False,
) -> places.Working:
    """`work` is given the top folder of the stick."""

    def opened(job: Job[Done]) -> Done:
        with setup_of(ctx).opened(writing) as top:
            return work(top, job)

    if not medium.is_stick:
        return places.Working("folder", "", opened, stoppable=stoppable)
    safe = msg("It is safe to pull the stick out")
    return places.Working("stick", msg("Leave the stick in"), opened, safe, stoppable)


def restore_offer(ctx: Context, backup: Path, folder: Path) -> Done:
    """What a backup holds, and the key that restores it. It belongs in a `Job`."""
    fetched = backups.fetch(backup, folder)
    held = backups.describe(fetched)
    heading = joined(
        " · ",
        msg_n("{n} game", "{n} games", held.games),
        msg_n("{n} player", "{n} players", held.players),
        msg_n("{n} tag", "{n} tags", held.tags),
    )
    words = joined(
        "\n",
        held.last_date and msg("Its latest game is of {date}.", date=day(held.last_date)),
        msg("It takes the place of the games here, which are set aside."),
    )
    return Done(heading, words, (msg("Restore"), partial(ctx.restore, fetched)))
