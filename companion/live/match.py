"""One saved game in play. Every change is on disk before it is visible here."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from companion.engine import undo_labels
from companion.engine.log import Change, LogEntry, Taught
from companion.engine.moves import Caption, Move, PrintedNumbers, caption
from companion.engine.setup import Setup
from companion.engine.timeline import Line, Timeline, as_line
from companion.errors import ChangedElsewhere
from companion.games import new_timeline
from companion.live.clock import Now, Stopwatch
from companion.live.drafts import DraftHistory
from companion.names import checked_name
from companion.notation.lines import parse_lines
from companion.record import MOST_MOVES, Record, TooLong
from companion.storage import Store
from companion.storage.record_copies import RecordCopy
from companion.storage.saved_game import row_of


class Match:
    def __init__(self, store: Store, game_id: int, now: Now = time.monotonic) -> None:
        """Opens a saved game, or raises `RecordError` if it no longer replays."""
        saved = store.games.load(game_id)
        self._store, self._entries = store, len(saved.entries)
        self.id, self.uid, self.date, self.draft = game_id, saved.uid, saved.date, saved.draft
        self.revision = saved.revision  # grows with every write to this game, and all check it
        self.abandoned, self.paused = saved.status == "abandoned", saved.paused
        self.ignored, self.listed = saved.ignored, saved.listed
        self.clock = Stopwatch(now, saved.clock_ms, lambda: bool(self.timeline.standing.due_seats))
        self._log, self.timeline = saved.replayed()
        self.box: PrintedNumbers = store.box(saved.setup.game).all()
        self.on_saved: Callable[[], None] | None = None
        self._log_bytes: int | None = None
        self._gathering = False

    @classmethod
    def start(cls, store: Store, setup: Setup, now: Now = time.monotonic) -> "Match":
        """A new game, which begins with every printed number that is known."""
        timeline = new_timeline(setup).with_numbers(store.box(setup.game).all())
        return cls(store, store.games.add(Record(timeline)), now)

    @property
    def table_revision(self) -> int:
        """For phones and programs: a move made on one game is stale for the next."""
        return self.id * 1_000_000 + self.revision

    @property
    def record(self) -> Record:
        return Record(self.timeline, self.date, self.uid, self.abandoned, self.ignored, self.listed)

    @property
    def copy(self) -> RecordCopy:
        """For recovery, should the store be found damaged."""
        return RecordCopy(self.record, self._entries, self.draft, self.id)

    @property
    def undo_label(self) -> Caption | None:
        return self._label(self._log.done)

    @property
    def redo_label(self) -> Caption | None:
        return self._label(self._log.undone)

    @property
    def redoable(self) -> int:
        return len(self._log.undone)

    def _label(self, changes: Sequence[Change]) -> Caption | None:
        if not changes:
            return None
        entry = changes[-1].entry
        moves = [line.move for line in entry.lines]
        played = [move for move in moves if move.kind != "printed"] or moves[-1:]
        if entry.label:
            return Caption("", undo_labels.in_words(entry.label))
        return caption(played[0], self.timeline.names)

    def play(self, *moves: Move | Line, draft: DraftHistory = (), label: str = "") -> None:
        """Log moves as one step of Undo, or raise `IllegalMove` or `StoreError`."""
        timeline, spent = self.timeline, self.clock.ms
        lines = []
        for move in moves:
            line = as_line(move)
            if spent and line.move.timed:
                line, spent = replace(line, ms=spent), 0
            lines.append(line)
        after = timeline.with_numbers(self.box).plus(lines)
        self._change(after, len(timeline.steps), label, draft, spent)

    def amend(self, amended: Timeline, label: str, draft: DraftHistory = ()) -> None:
        """Replace the game's moves, as one write and one step of Undo."""
        keep = self.timeline.shared_with(amended.lines)
        self._change(amended, keep, label, draft, self.clock.ms)

    def undo(self, draft: DraftHistory = ()) -> None:
        change = self._log.done[-1]
        untaught = {key: (new, old) for key, (old, new) in change.entry.taught.items()}
        # A move's thinking time goes back on the clock, so its player carries on from there.
        spent = 0 if change.replaced else sum(line.ms for line in change.entry.lines)
        self._commit(LogEntry("undo"), untaught, draft, spent or self.clock.ms)

    def redo(self) -> None:
        change = self._log.undone[-1]
        timed = not change.replaced and any(line.ms for line in change.entry.lines)
        self._commit(LogEntry("redo"), change.entry.taught, (), 0 if timed else self.clock.ms)

    def keep_draft(self, draft: DraftHistory) -> None:
        with self._writing():
            self._store.games.keep_draft(self.id, draft, self.clock.ms)
        self.draft = draft
        self._saved()

    def pause(self, paused: bool = True) -> None:
        """It lasts through a restart, until it is lifted or a move is logged."""
        with self._writing():
            self._store.games.keep_draft(self.id, self.draft, self.clock.ms)
            self._store.games.set_paused(self.id, paused)
        self.paused = paused
        self.clock.run(not (paused or self.timeline.standing.finished))
        self._saved()

    def set_date(self, date: str) -> None:
        with self._writing():
            self._store.games.set_date(self.id, date)
        self.date, self.listed = date, ""
        self._saved()

    def set_ignored(self, ignored: bool) -> None:
        with self._writing():
            self._store.games.set_ignored(self.id, ignored)
        self.ignored = ignored
        self._saved()

    def set_deleted(self, deleted: bool) -> None:
        with self._writing():
            self._store.games.set_deleted(self.id, deleted)
        self._saved()

    def abandon(self, abandoned: bool = True) -> None:
        with self._writing():
            self._store.games.summarise(self.id, self.timeline, abandoned)
        self.abandoned = abandoned and not self.timeline.standing.finished
        self._saved()

    def rename(self, seat: int, name: str) -> None:
        """Changes who sits there in this game only."""
        self.catch_up()
        setup = self.timeline.setup
        before, after = setup.players[:seat], setup.players[seat + 1 :]
        name = checked_name(name, (*before, *after))
        with self._writing():
            name = self._store.players.seat(name, self.id, seat)
            renamed = new_timeline(replace(setup, players=(*before, name, *after)))
        self.timeline = renamed.plus(self._log.lines)
        self._saved()

    def catch_up(self) -> bool:
        """Takes up names and a date that were changed elsewhere, and says if there were any.

        If the play itself has changed, it raises `ChangedElsewhere`: open the game again.
        """
        if self._store.games.revision(self.id) == self.revision:
            return False
        saved = self._store.games.load(self.id)
        theirs = len(saved.entries), saved.draft, saved.status == "abandoned", saved.paused
        if theirs != (self._entries, self.draft, self.abandoned, self.paused):
            raise ChangedElsewhere
        if saved.setup != self.timeline.setup:
            self._log, self.timeline = saved.replayed()
        self.date, self.listed, self.ignored = saved.date, saved.listed, saved.ignored
        self.revision = saved.revision
        return True

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._store.transaction():
            self.catch_up()
            yield
            revision = self._store.games.revision(self.id)
        self.revision = revision

    @contextmanager
    def one_write(self) -> Iterator[None]:
        """Everything done inside is saved together; if it raises, none of it has happened."""
        before, ms = vars(self).copy(), self.clock.ms
        self._gathering = True
        try:
            with self._store.database.gathered():
                yield
        except BaseException:
            if self._entries != before["_entries"]:
                self.clock.set(ms)
            vars(self).update(before)
            raise
        self._gathering = before["_gathering"]
        self._saved()

    @property
    def habits(self) -> dict[str, str]:
        """What the players last answered in games of this kind."""
        start = f"{self.timeline.setup.game} "
        kept = self._store.preferences.all().items()
        return {key.removeprefix(start): value for key, value in kept if key.startswith(start)}

    def learn(self, habits: Mapping[str, str]) -> None:
        for key, value in habits.items():
            self._store.preferences.put({f"{self.timeline.setup.game} {key}": value})

    def reread_box(self) -> None:
        self.box = self._store.box(self.timeline.setup.game).all()
        self._saved()

    def _saved(self) -> None:
        if self.on_saved and not self._gathering:
            self.on_saved()

    def _change(self, after: Timeline, keep: int, label: str, draft: DraftHistory, ms: int) -> None:
        lines = tuple(step.line for step in after.steps[keep:])
        was, now = self.timeline.printed_numbers, after.printed_numbers
        taught: Taught = {
            key: (self.box.get(key), now[key])
            for line in lines
            for key in line.move.printed_numbers()
            if now[key] not in (self.box.get(key), was.get(key))
        }
        self._commit(LogEntry("do", keep, lines, label, taught), taught, draft, ms, after)

    def _commit(
        self,
        entry: LogEntry,
        taught: Taught,
        draft: DraftHistory,
        ms: int,
        after: Timeline | None = None,
    ) -> None:
        log, before = self._log.plus([entry]), self.timeline
        if len(log.lines) > MOST_MOVES:
            raise TooLong
        row = row_of(entry)
        parse_lines(row[2], self.timeline.setup)  # what is saved must read back
        # A number that was corrected in "My box" since stays as it was corrected.
        learnt = {key: new for key, (old, new) in taught.items() if self.box.get(key) == old}
        games = self._store.games
        with self._writing():
            if after is None or after.setup != self.timeline.setup:  # as after a rename elsewhere
                shared = self.timeline.shared_with(log.lines)
                after = self.timeline.first(shared).plus(log.lines[shared:])
            abandoned = self.abandoned and not after.standing.finished
            if self.paused:
                games.set_paused(self.id, False)
            log_bytes = games.append(self.id, self._entries, row, self._log_bytes)
            games.keep_draft(self.id, draft, ms)
            games.summarise(self.id, after, abandoned, before.standing)
            self._store.box(after.setup.game).put(learnt)
        self._entries, self._log_bytes, self.paused = self._entries + 1, log_bytes, False
        self._log, self.timeline, self.draft, self.abandoned = log, after, draft, abandoned
        if learnt:  # a new box is how `LiveTarget` knows to look again
            self.box = {key: value for key, value in {**self.box, **learnt}.items() if value}
        self.clock.set(ms)
        self._saved()
