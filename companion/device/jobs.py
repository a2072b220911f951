"""Slow work on a thread of its own, so that the screen and the watchdog carry on."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.errors import CompanionError
from companion.messages import Phrase, msg

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Job(Generic[T]):
    """Work that starts at once on a thread. When it is `done`, it has a `result` or a `fault`.

    The work is passed its job, so that it can report `progress` and heed `stop`.
    """

    def __init__(self, work: Callable[["Job[T]"], T]) -> None:
        self.stop = threading.Event()
        self.progress: float | None = None  # 0 to 1, if the work can tell
        self.result: T | None = None
        self.fault: Phrase = ""
        self.done = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[["Job[T]"], T]) -> None:
        try:
            self.result = work(self)
        except CompanionError as error:
            self.fault = error.message
        except Exception:
            _log.exception("Unexpected error")
            self.fault = msg("Something went wrong. Your games are saved")
        self.done = True
