"""Talking to systemd: readiness, the watchdog and shutting down."""

import os

from drivers import commands


class Notifier:
    """The sender of status messages to systemd. It does nothing unless systemd started us."""

    def __init__(self) -> None:
        self._systemd = None
        if os.environ.get("NOTIFY_SOCKET"):
            from sdnotify import SystemdNotifier

            self._systemd = SystemdNotifier()
            if self._systemd.socket is not None:
                self._systemd.socket.setblocking(False)
        # A third of the limit, so that one lost datagram does no harm.
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 3e6
        self._due = 0.0

    def ready(self) -> None:
        self._send("READY=1")

    def feed_watchdog(self, now: float) -> None:
        """Tell the watchdog that we are alive, if that is due."""
        if self._interval and now >= self._due:
            self._due = now + self._interval
            self._send("WATCHDOG=1")

    def close(self) -> None:
        self._send("STOPPING=1")
        if self._systemd is not None and self._systemd.socket is not None:
            self._systemd.socket.close()
        self._systemd = None

    def _send(self, state: str) -> None:
        if self._systemd is not None:
            self._systemd.notify(state)


def is_service() -> bool:
    """Return whether this process is the installed service, whose unit sets the variable."""
    return os.environ.get("COMPANION_SERVICE") == "1"


def is_running() -> bool:
    """Return whether the installed service is running, in this process or another."""
    return _systemctl("is-active", "--quiet", "companion.service") is None


def power_off() -> str | None:
    """Begin shutting down. Return the reason if that fails."""
    return _systemctl("--no-ask-password", "poweroff")


def _systemctl(*words: str) -> str | None:
    """Run systemctl. Return its complaint, or None if it succeeds."""
    try:
        commands.run("systemctl", *words)  # well inside the watchdog's limit
    except commands.CommandFailed as error:
        return str(error)
    return None
