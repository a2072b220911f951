"""The touchscreen's hold on its data folder: the lock, the open store, and recovering it."""

import logging
import threading
from pathlib import Path

from companion.errors import StoreError
from companion.live.clock import Now
from companion.live.match import Match
from companion.storage import Store
from companion.storage.failures import DamagedStore
from companion.storage.lock import Lock
from companion.storage.safety import spares
from companion.storage.safety.keeper import Keeper
from companion.storage.safety.spares import Spare

_PATIENCE_SECONDS = 0.5  # an import's write is far shorter, and the screen waits meanwhile
_PARTING_SECONDS = 4.0  # well inside the time that systemd allows for stopping

_log = logging.getLogger(__name__)


class Recovering(StoreError):
    def __init__(self) -> None:
        super().__init__("The file of saved games is damaged, and is being recovered")


def open_store(folder: Path) -> Store:
    """With only the checks that cost no time; `Keeper` makes the rest after the first frame."""
    store = Store(folder, patience=_PATIENCE_SECONDS)
    try:
        if spares.are_ahead(store):
            raise DamagedStore(f"Cannot open {store.database.path}")
    except BaseException:
        store.database.leave_as_it_is()
        raise
    return store


class Custody:
    def __init__(self, folder: Path, now: Now) -> None:
        self.keeper: Keeper | None = None
        self._folder, self._now = folder, now
        self._lock: Lock | None = None
        self._store: Store | None = None
        self._damaged = False
        self._on_table: Spare | None = None
        self._recovery: threading.Thread | None = None
        self._failure: StoreError | None = None

    def open(self) -> Store:
        """The store, or `StoreError` saying why not yet. It never takes long; call it again."""
        if self._store:
            return self._store
        if self._recovery and self._recovery.is_alive():
            raise Recovering
        try:
            self._store = self._attempt()
        except StoreError as error:
            if not isinstance(error, Recovering):
                self._unlock()  # so that `companion restore` can be the cure
            raise
        self.keeper = Keeper(self._store, self._now)
        return self._store

    def _attempt(self) -> Store:
        if failure := self._failure:
            self._failure = None
            raise failure
        self._lock = self._lock or Lock(self._folder)
        if not self._damaged:
            try:
                return open_store(self._folder)
            except DamagedStore as error:
                _log.warning("%s", error)
        # On a thread, since a large store could take longer than the watchdog allows.
        self._recovery = threading.Thread(target=self._recover, args=(self.keeper,), daemon=True)
        self.keeper = None
        self._recovery.start()
        raise Recovering

    def give_up_as_damaged(self, on_table: Match | None) -> None:
        """The next `open` recovers the store, with this game as it stands in memory."""
        assert self._store
        self._store.database.leave_as_it_is()
        self._store, self._damaged = None, True
        self._on_table = Spare.of(on_table) if on_table else None

    def _recover(self, keeper: Keeper | None) -> None:
        from companion.storage.safety.recovery import recover

        if keeper:
            keeper.wait()
        try:
            recover(self._folder, self._on_table)
        except Exception as error:
            _log.error("Not recovered: %s", error, exc_info=not isinstance(error, StoreError))
            self._failure = StoreError(f"The damaged saved games were not recovered. {error}")
        else:
            self._damaged, self._on_table = False, None

    def wait(self, seconds: float | None = None) -> None:
        """Until no recovery, check or copy is under way."""
        if self._recovery:
            self._recovery.join(seconds)
        if self.keeper:
            self.keeper.wait(seconds)

    def close(self) -> None:
        if self.keeper:
            self.keeper.finish()
        self.wait(_PARTING_SECONDS)
        if self._store:
            self._store.close()
        self._unlock()

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
