"""Spare copies, integrity checks and backups, made on a thread of their own while people play."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from companion.engine.timeline import Timeline
from companion.errors import CompanionError
from companion.live.clock import Now
from companion.live.match import Match
from companion.storage import Store, backups
from companion.storage.failures import DamagedStore
from companion.storage.safety import spares
from companion.storage.safety.spares import Spare

CALM_SECONDS = 3.0  # after start-up or a move, when the screen is busiest
RETRY_SECONDS = 60.0

_log = logging.getLogger(__name__)


class Keeper:
    """The main loop calls `follow` after each frame, and shows what turns up in `news`."""

    def __init__(self, store: Store, now: Now) -> None:
        self.news: deque[str] = deque()
        self._store, self._now = store, now
        self._damaged = False
        self._told: set[str] = set()
        self._check_at: float | None = now() + CALM_SECONDS
        self._match: Match | None = None
        self._round = 0
        self._spare: Spare | None = None
        self._timeline: Timeline | None = None
        self._copy_at: float | None = None
        self._thread: threading.Thread | None = None

    @property
    def found_damage(self) -> bool:
        return self._damaged or self._store.database.damaged

    def follow(self, match: Match | None) -> None:
        if match is not self._match:
            if self._match:
                self._copy(self._match)
            self._match, self._timeline, self._round = match, None, 0
        if match and match.timeline is not self._timeline:
            self._changed(match)
        if match and self._copy_at is not None and self._now() >= self._copy_at:
            self._copy(match)
        if self._check_at is not None and self._now() >= self._check_at:
            self._check_at = None
            self._later(self._check)

    def wait(self, seconds: float | None = None) -> None:
        """Until the work asked for so far is done."""
        if self._thread:
            self._thread.join(seconds)

    def finish(self) -> None:
        """Ask for the last copies. Any that the process does not wait for are made next time."""
        self._check_at = None
        self.follow(None)
        if not self.found_damage:
            self._later(self._back_up_if_due)

    def _changed(self, match: Match) -> None:
        """A new round is copied at once, and any other change at the next lull."""
        standing, later = match.timeline.standing, self._now() + CALM_SECONDS
        self._timeline, self._copy_at = match.timeline, later
        if standing.finished or standing.turns.round != self._round:
            self._round = standing.turns.round
            self._copy(match)
        if standing.finished:
            self._check_at = later

    def _copy(self, match: Match) -> None:
        self._copy_at = None
        if (spare := Spare.of(match)) != self._spare:
            self._spare = spare
            self._later(partial(spares.write, self._store.folder, spare))

    def _check(self) -> None:
        with Store(self._store.folder, read_only=True) as store:
            store.database.verify()
            for fault in spares.fill_in(store):
                self._tell(fault)
            if backups.is_due(store):
                backups.take(store)
            spares.prune(store)

    def _back_up_if_due(self) -> None:
        with Store(self._store.folder, read_only=True) as store:
            if backups.is_due(store):
                store.database.verify()
                backups.take(store)

    def _later(self, job: Callable[[], None]) -> None:
        """Each job waits for the one before, so files are written in order."""
        self._thread = threading.Thread(target=self._do, args=(job, self._thread), daemon=True)
        self._thread.start()

    def _do(self, job: Callable[[], None], before: threading.Thread | None) -> None:
        if before:
            before.join()
        try:
            job()
        except DamagedStore as error:
            _log.warning("%s", error)
            self._damaged = True
        except CompanionError as error:
            self._tell(error)
            self._check_at = self._now() + RETRY_SECONDS
        except Exception:
            _log.exception("The saved games were not checked or copied")

    def _tell(self, error: CompanionError) -> None:
        if str(error) not in self._told:
            _log.warning("%s", error)
            self._told.add(str(error))
            self.news.append(str(error))
