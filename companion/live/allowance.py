"""Allowances of time, from which the clocks count down. They warn, and never end a game."""

from typing import Literal

import msgspec
from msgspec import Struct

from companion.engine.moves import mover
from companion.engine.timeline import Timeline, thinking_now
from companion.errors import SetupError
from companion.formats import on_clock
from companion.games import counts_as
from companion.live.match import Match
from companion.messages import Phrase, msg
from companion.storage import Store
from companion.storage.key_values import KeyValues

Per = Literal["turn", "player", "game"]
_MINUTE = 60
_LATEST_PLAY = "latest play"  # the other keys are titles
_LOW_SHARE = 5  # time is short in the last fifth of an allowance,
_LEAST_WARNING_MS, _MOST_WARNING_MS = 5_000, 300_000  # but within these bounds

LOW, OUT = msg("Time is short"), msg("Time is up")
NEVER_ENDS = msg("The clock warns when time is short, and never ends a turn or the game.")
NEEDS_TURNS = msg("It starts when you say whose turn it is.")


class Kind(Struct, frozen=True):
    """One thing that time can be allowed for, and the lengths on offer for it, in seconds."""

    label: Phrase
    note: Phrase
    lengths: tuple[int, ...]


def _minutes(*counts: int) -> tuple[int, ...]:
    return tuple(count * _MINUTE for count in counts)


KINDS: dict[Per, Kind] = {
    "turn": Kind(
        msg("Each turn"),
        msg("starts afresh every turn"),
        (10, 15, 20, 30, 45, 60, 90, *_minutes(2, 3, 5, 10, 15)),
    ),
    "player": Kind(
        msg("Each player"),
        msg("for all of their turns"),
        _minutes(1, 2, 3, 5, 10, 15, 20, 25, 30, 45, 60, 90),
    ),
    "game": Kind(
        msg("The whole game"),
        msg("for everyone together"),
        _minutes(5, 10, 15, 20, 30, 45, 60, 90, 120, 150, 180, 240),
    ),
}


class Allowance(Struct, frozen=True):
    """So many seconds for each turn, for all of each player's turns, or for the whole game."""

    per: Per
    seconds: int

    @property
    def length(self) -> Phrase:
        """The length in words, as "45 s" or "5 min"."""
        if self.seconds % _MINUTE:
            return msg("{seconds} s", seconds=self.seconds)
        return msg("{minutes} min", minutes=self.seconds // _MINUTE)


class Countdown(Struct, frozen=True):
    """An allowance at one moment. Once it has run out, `left_ms` is negative."""

    whose: Phrase
    left_ms: int
    low_ms: int  # time is short when no more than this is left
    runs_ms: int  # how much longer it will run if nobody does anything

    @property
    def is_out(self) -> bool:
        return self.left_ms <= 0

    @property
    def warning(self) -> Phrase:
        """The warning that is due, or "" while there is plenty of time."""
        if self.is_out:
            return OUT
        return LOW if self.left_ms <= self.low_ms else ""

    @property
    def time(self) -> str:
        """The time left, rounded up, or the time over with a plus."""
        if self.left_ms <= -1000:
            return f"+{on_clock(-self.left_ms)}"
        return on_clock(self.left_ms + 999)

    @property
    def changes_in(self) -> float | None:
        """The seconds until `time` reads differently, or None if the clock has stopped."""
        return (self.left_ms % 1000 or 1000) / 1000 if self.runs_ms else None


def allowance_of(store: Store, match: Match) -> Allowance | None:
    """Return a play's allowance: the one that was last set for its title."""
    kept = _kept(store).all()
    if not kept:
        return None
    uid, _, text = kept.get(_LATEST_PLAY, "").partition(" ")
    if uid != match.uid:
        text = kept.get(_key_of(match), "null")
    return msgspec.json.Decoder(Allowance | None).decode(text)


def set_allowance(store: Store, match: Match, allowance: Allowance | None) -> None:
    """Set or clear the allowance of a play and of its title, or raise `SetupError`.

    It is saved for the play too, which so keeps it if its title is corrected.
    """
    if allowance and allowance.seconds not in KINDS[allowance.per].lengths:
        raise SetupError(msg("Choose one of the lengths that are offered"))
    text = msgspec.json.encode(allowance).decode()
    values = {_key_of(match): text if allowance else None, _LATEST_PLAY: f"{match.uid} {text}"}
    with match.one_write():  # so that every screen hears of it
        _kept(store).put(values)


def countdown(match: Match, allowance: Allowance | None) -> Countdown | None:
    """Return what is left of an allowance, or None if nothing is being counted down."""
    timeline, standing = match.timeline, match.timeline.standing
    if not allowance or standing.due in (None, "final"):
        return None
    whose: Phrase
    if allowance.per == "game":
        whose, spent = msg("The game"), timeline.length_ms
    elif (thinking := thinking_now(standing)) and not timeline.computer_to_act:
        whose = timeline.names[thinking[0]]
        spent = _in_this_turn(timeline) if allowance.per == "turn" else _by_seat(timeline, thinking)
    else:
        return None
    allowed, running = allowance.seconds * 1000, match.clock.ms
    low = min(max(allowed // _LOW_SHARE, _LEAST_WARNING_MS), _MOST_WARNING_MS)
    runs = 0 if match.paused else match.clock.longest_ms - running
    return Countdown(whose, allowed - spent - running, low, runs)


def _in_this_turn(timeline: Timeline) -> int:
    """Add up the time of the moves that have been logged so far in the present turn."""
    now, spent = timeline.standing, 0
    for at in reversed(range(len(timeline.steps))):
        before = timeline.standing_after(at)
        if before.turn.number != now.turn.number or not before.due_seats:
            break
        if thinking_now(before) == thinking_now(now):  # others may answer within a turn
            spent += timeline.steps[at].line.ms
    return spent


def _by_seat(timeline: Timeline, seats: tuple[int, ...]) -> int:
    """Add up a seat's time. That of a score on the pad goes to whoever's turn it was."""
    spent = 0
    for at, step in enumerate(timeline.steps):
        if step.line.ms:
            seat = mover(step.line.move)
            thinking = thinking_now(timeline.standing_after(at)) if seat is None else (seat,)
            spent += step.line.ms if thinking == seats else 0
    return spent


def _kept(store: Store) -> KeyValues:
    return KeyValues(store.database, "allowances")


def _key_of(match: Match) -> str:
    return f"title {counts_as(match.timeline.setup)}"
