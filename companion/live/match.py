"""One saved game in play. Every change is on disk before it is visible here."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from companion.details import Details
from companion.engine import undo_labels
from companion.engine.log import Change, Log, LogEntry, Taught
from companion.engine.moves import Caption, Move, PrintedNumbers, SetTurn, caption, mover
from companion.engine.play_edit import PlayEdit
from companion.engine.setup import Setup
from companion.engine.timeline import Line, Timeline, as_line
from companion.errors import ChangedElsewhere
from companion.games import new_timeline
from companion.live.clock import Now, Stopwatch
from companion.live.drafts import DraftHistory
from companion.messages import Phrase, msg
from companion.names import checked_name, with_known_apostrophes
from companion.notation.lines import parse_lines
from companion.record import MOST_MOVES, Record, TooLong
from companion.storage import Store
from companion.storage.record_copies import RecordCopy
from companion.storage.saved_game import row_of, write_edit
from companion.storage.titles import following_renames


class TakenBack(Struct, frozen=True):
    """A move or a tap that Undo took back."""

    revision: int
    what: Caption
    phone: str  # the id of the phone on which it was done, or "" for the panel
    by: str  # the player who did it, if that is known

    @property
    def words(self) -> Phrase:
        if self.by:
            return msg("{name} has taken this back: {move}", name=self.by, move=self.what)
        return msg("Taken back with Undo: {move}", move=self.what)


class MatchState(Struct, frozen=True):
    """All that a match knows of its game at one moment."""

    timeline: Timeline
    log: Log
    entries: int  # how many entries the stored log has
    details: Details
    draft: DraftHistory
    paused: bool
    box: PrintedNumbers
    revision: int  # grows with every write to this game, and every write checks it
    # A draft that a correction swept away, by the number of steps of Undo that led to that.
    set_aside: tuple[int, DraftHistory] = (0, ())
    taken_back: Mapping[int, TakenBack] = {}  # the last of each seat's, so that it can be told
    clock_reset: int | None = None  # what a write that is under way will set the clock to
    # Each edit that gave seats or cells another meaning, after the number of its entry in the log.
    layout_edits: tuple[tuple[int, PlayEdit], ...] = ()


def _layout_edits(entries: Iterable[LogEntry], first: int = 0) -> tuple[tuple[int, PlayEdit], ...]:
    numbered = ((number, entry.edit) for number, entry in enumerate(entries, first))
    return tuple((number, edit) for number, edit in numbered if edit and edit.changes_layout)


def _seats_of(change: Change) -> set[int]:
    """Return the seats whose moves a change logged. An amendment or an edit is everyone's."""
    moves = (
        [] if change.replaced or change.entry.edit else [line.move for line in change.entry.lines]
    )
    return {
        seat for move in moves for seat in (mover(move), move.entered_for()) if seat is not None
    }


def keep_habits(store: Store, game: str, habits: Mapping[str, str]) -> None:
    """Remember these answers for later games of one kind."""
    for key, value in habits.items():
        store.preferences.put({f"{game} {key}": value})


class Match:
    """The only writer of a game. A write builds a new `MatchState`, which its commit swaps in."""

    def __init__(self, store: Store, game_id: int, now: Now = time.monotonic) -> None:
        """Open a saved game, or raise `RecordError` if it no longer replays."""
        saved = store.games.load(game_id)
        log, timeline = saved.replayed()
        self._store, self.id = store, game_id
        self._saved = MatchState(
            timeline=timeline,
            log=log,
            entries=len(saved.entries),
            details=saved.details,
            draft=saved.draft,
            paused=saved.paused,
            box=store.box(saved.setup.game).all(),
            revision=saved.revision,
            layout_edits=_layout_edits(saved.entries),
        )
        self._unsaved: MatchState | None = None  # only during a write
        self.clock = Stopwatch(now, saved.clock_ms, bool(timeline.standing.due_seats))
        self.on_saved: Callable[[], None] | None = None
        self.habits_version = 0  # grows whenever `habits` may have changed
        self.planned: tuple[Timeline, tuple[Move, ...]] | None = None  # by the device, and where

    @classmethod
    def start(cls, store: Store, setup: Setup, now: Now = time.monotonic) -> "Match":
        """Save and open a new game, which begins with every printed number that is known."""
        timeline = new_timeline(setup).with_numbers(store.box(setup.game).all())
        return cls(store, store.games.add(Record(timeline)), now)

    def read_through(self, store: Store) -> "Match":
        """Return a copy for the thread that has this connection. It saves a second replay."""
        same = copy(self)
        same._store, same.on_saved = store, None
        return same

    @property
    def state(self) -> MatchState:
        """The saved state or, inside a write, what that write has made of it so far."""
        return self._unsaved or self._saved

    @property
    def timeline(self) -> Timeline:
        return self.state.timeline

    @property
    def plan(self) -> tuple[Move, ...]:
        """The moves that the device has chosen for its seat, if it has thought about them yet."""
        return self.planned[1] if self.planned and self.planned[0] is self.timeline else ()

    @property
    def draft(self) -> DraftHistory:
        return self.state.draft

    @property
    def paused(self) -> bool:
        return self.state.paused

    @property
    def box(self) -> PrintedNumbers:
        return self.state.box

    @property
    def revision(self) -> int:
        return self.state.revision

    @property
    def uid(self) -> str:
        return self.state.details.uid

    @property
    def layout_id(self) -> str:
        """The uid, changed by every edit of the seats, the teams or the way of scoring."""
        count = len(self.state.layout_edits)
        return f"{self.uid}.{count}" if count else self.uid

    @property
    def cells_id(self) -> str:
        """The uid, changed by every edit after which a tap on a seat or a cell could miss it."""
        count = sum(edit.moves_cells for _, edit in self.state.layout_edits)
        return f"{self.uid}.{count}" if count else self.uid

    @property
    def length_ms(self) -> int:
        """The length that the players gave, or else the time that the clocks measured."""
        return self.state.details.minutes * 60_000 or self.timeline.length_ms

    @property
    def date(self) -> str:
        return self.state.details.date

    @property
    def abandoned(self) -> bool:
        return self.state.details.abandoned

    @property
    def table_revision(self) -> int:
        """The revision that phones and programs see, which no two games share."""
        return self.id * 1_000_000 + self.revision

    @property
    def record(self) -> Record:
        return Record.of(self.timeline, self.state.details)

    @property
    def copy(self) -> RecordCopy:
        """A copy of the game for recovery, in case the store is found damaged."""
        return RecordCopy(self.record, self.state.entries, self.draft, self.id)

    @property
    def undo_label(self) -> Caption | None:
        return self._label(self.state.log.done)

    @property
    def redo_label(self) -> Caption | None:
        return self._label(self.state.log.undone)

    @property
    def seats_of_undo(self) -> set[int]:
        """The seats whose moves Undo would take back."""
        return {seat for change in self.state.log.done[-1:] for seat in _seats_of(change)}

    @property
    def seats_of_redo(self) -> set[int]:
        return {seat for change in self.state.log.undone[-1:] for seat in _seats_of(change)}

    @property
    def habits(self) -> dict[str, str]:
        """What the players last answered in games of this kind."""
        start = f"{self.timeline.setup.game} "
        kept = self._store.preferences.all().items()
        return {key.removeprefix(start): value for key, value in kept if key.startswith(start)}

    def seats_since(self, entries: int) -> dict[int, int]:
        """Return where each seat's player is now, by their seat when the log was this long."""
        later = [edit for number, edit in self.state.layout_edits if number >= entries]
        seats = {seat: seat for seat in range(len(self.timeline.setup.players))}
        for edit in reversed(later):
            undoing = edit.reversed()
            before = ((undoing.seat_after(seat), now) for seat, now in seats.items())
            seats = {seat: now for seat, now in before if seat is not None}
        return seats

    @contextmanager
    def one_write(self) -> Iterator[None]:
        """Save everything that is done inside together. If it raises, none of it has happened."""
        if self._unsaved:  # already inside one
            yield
            return
        self._unsaved = self._saved
        try:
            with self._store.database.one_transaction():
                yield
            state = self._unsaved
        finally:
            self._unsaved = None
        self._saved = replace(state, clock_reset=None)
        self.clock.on_a_move = bool(state.timeline.standing.due_seats)
        if state.clock_reset is not None:
            self.clock.set(state.clock_reset)
        if self.on_saved:
            self.on_saved()

    def play(self, *moves: Move | Line, draft: DraftHistory = (), label: str = "") -> None:
        """Log moves as one step of Undo, or raise `IllegalMove` or `StoreError`."""
        spent, lines = self._clock_ms, []
        for line in map(as_line, moves):
            # The wait before turns are kept must not be charged to whoever goes first.
            starts = isinstance(line.move, SetTurn) and not self.timeline.standing.due_seats
            if spent and (line.move.timed or starts):  # the first such move gets the clock's time
                line, spent = replace(line, ms=spent), 0
            lines.append(line)
        after = self.timeline.with_numbers(self.box).plus(lines)
        self._log_change(after, len(self.timeline.steps), label, draft, spent)

    def amend(self, amended: Timeline, label: str, draft: DraftHistory = ()) -> None:
        """Replace the game's moves, as one write and one step of Undo."""
        keep = self.timeline.shared_with(amended.lines)
        self._log_change(amended, keep, label, draft, self._clock_ms)

    def edit(self, edit: PlayEdit, label: str, lines: Sequence[Line] | None = None) -> None:
        """Edit the play as one step of Undo. `lines` are all its moves then, if they change."""
        lines = self.timeline.lines if lines is None else lines
        keep = self.timeline.shared_with(lines)
        entry = LogEntry("do", keep, tuple(lines[keep:]), label, edit=edit)
        self._append(entry, {}, (), self._clock_ms)

    def undo(self, draft: DraftHistory = ()) -> None:
        """Take back the latest change, and any printed numbers that it taught the box."""
        change = self.state.log.done[-1]
        untaught = {key: (new, old) for key, (old, new) in change.entry.taught.items()}
        # A move's thinking time goes back on the clock, so its player carries on from there.
        spent = 0 if change.replaced else sum(line.ms for line in change.entry.lines)
        steps, swept_away = self.state.set_aside
        with self.one_write():
            if steps == len(self.state.log.done):
                draft = swept_away
                self._update(set_aside=(0, ()))
            edit = change.entry.edit and change.entry.edit.reversed()
            self._append(LogEntry("undo", edit=edit), untaught, draft, spent or self._clock_ms)

    def set_aside(self, draft: DraftHistory) -> None:
        """Hold a draft that the latest change left no room for. Undoing that brings it back."""
        with self.one_write():
            self._update(set_aside=(len(self.state.log.done), draft))

    def note_taken_back(self, seats: Iterable[int], what: Caption, phone: str, by: str) -> None:
        """Remember that Undo has just taken something of these seats'."""
        taken = dict.fromkeys(seats, TakenBack(self.revision, what, phone, by))
        with self.one_write():
            self._update(taken_back={**self.state.taken_back, **taken})

    def redo(self) -> None:
        """Make again the change that was last taken back."""
        change = self.state.log.undone[-1]
        timed = not change.replaced and any(line.ms for line in change.entry.lines)
        entry = LogEntry("redo", edit=change.entry.edit)
        self._append(entry, change.entry.taught, (), 0 if timed else self._clock_ms)

    def keep_draft(self, draft: DraftHistory) -> None:
        """Save the half-entered move, with the time on the clock."""
        with self._writing():
            self._store.games.keep_draft(self.id, draft, self._clock_ms)
            self._update(draft=draft)

    def pause(self, paused: bool = True) -> None:
        """Stop or start the clock. A pause outlasts a restart, and ends when a move is logged."""
        with self._writing():
            self._store.games.keep_draft(self.id, self.draft, self._clock_ms)
            self._store.games.set_paused(self.id, paused)
            self._update(paused=paused)
        self.clock.run(not (paused or self.timeline.standing.finished))

    def set_ignored(self, ignored: bool) -> None:
        with self._writing():
            self._store.games.set_ignored(self.id, ignored)

    def set_deleted(self, deleted: bool) -> None:
        with self._writing():
            self._store.games.set_deleted(self.id, deleted)

    def abandon(self, abandoned: bool = True) -> None:
        with self._writing():
            self._store.games.summarise(self.id, self.timeline, abandoned)

    def rename(self, seat: int, name: str) -> None:
        """Change who sits in a seat, in this game only."""
        with self._writing():
            setup = self.timeline.setup
            before, after = setup.players[:seat], setup.players[seat + 1 :]
            name = with_known_apostrophes(name, self._store.players.called)
            name = self._store.players.seat(checked_name(name, (*before, *after)), self.id, seat)
            renamed = new_timeline(replace(setup, players=(*before, name, *after)))
            self._update(timeline=renamed.plus(self.state.log.lines))

    def learn(self, habits: Mapping[str, str]) -> None:
        """Remember these answers for later games of this kind."""
        keep_habits(self._store, self.timeline.setup.game, habits)
        self.habits_version += len(habits)

    def reread_box(self) -> None:
        """Take up printed numbers that were changed in My box."""
        self.habits_version += 1
        with self.one_write():
            self._update(box=self._store.box(self.timeline.setup.game).all())

    def catch_up(self) -> None:
        """Take up names and details that another program has changed.

        If the play itself has changed, raise `ChangedElsewhere`: the game must be opened again.
        """
        if self._store.games.revision(self.id) == self.revision:
            return
        saved = self._store.games.load(self.id)
        theirs = len(saved.entries), saved.draft, saved.details.abandoned, saved.paused
        if theirs != (self.state.entries, self.draft, self.abandoned, self.paused):
            raise ChangedElsewhere
        with self.one_write():
            if saved.setup != self.timeline.setup:
                log, timeline = saved.replayed()
                self._update(log=log, timeline=timeline)
            self._update(details=saved.details, revision=saved.revision)

    @property
    def _clock_ms(self) -> int:
        return self.clock.ms if self.state.clock_reset is None else self.state.clock_reset

    def _update(self, **changes: object) -> None:
        """Change the state that the write under way will leave."""
        assert self._unsaved
        self._unsaved = replace(self._unsaved, **changes)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Lock the store and catch up with it. Afterwards, read back what it now says."""
        games = self._store.games
        with self.one_write(), self._store.transaction():
            self.catch_up()
            yield
            self._update(details=games.details(self.id), revision=games.revision(self.id))

    def _label(self, changes: Sequence[Change]) -> Caption | None:
        """Name the last of these changes, for the Undo or Redo key."""
        if not changes:
            return None
        entry = changes[-1].entry
        if entry.label:
            return Caption("", undo_labels.in_words(entry.label))
        moves = [line.move for line in entry.lines]
        played = next((move for move in moves if move.kind != "printed"), None)
        if not played and len(moves) > 1:
            return Caption("", msg("the printed numbers"))
        said, seat = caption(played or moves[0], self.timeline.names), mover(played or moves[0])
        if len(moves) > 1 and seat is not None and self.timeline.setup.computer_at(seat):
            return Caption(said.who, msg("its whole turn"))
        return said

    def _after_edit(self, entry: LogEntry, lines: Sequence[Line]) -> Timeline:
        """Note an edit that the store has just made, and return the game as it leaves it."""
        if edits := _layout_edits([entry], self.state.entries):
            self._update(layout_edits=self.state.layout_edits + edits, taken_back={})
        setup = self._store.games.setup(self.id)
        if setup != self.timeline.setup:
            return new_timeline(setup).plus(lines)
        shared = self.timeline.shared_with(lines)
        return self.timeline.first(shared).plus(lines[shared:])

    def _log_change(
        self, after: Timeline, keep: int, label: str, draft: DraftHistory, ms: int
    ) -> None:
        """Log that the game keeps its first `keep` moves, and then goes on as `after` does."""
        lines = tuple(step.line for step in after.steps[keep:])
        was, now = self.timeline.printed_numbers, after.printed_numbers
        taught: Taught = {
            key: (self.box.get(key), now[key])
            for line in lines
            for key in line.move.printed_numbers()
            if now[key] not in (self.box.get(key), was.get(key))
        }
        self._append(LogEntry("do", keep, lines, label, taught), taught, draft, ms, after)

    def _append(
        self,
        entry: LogEntry,
        taught: Taught,
        draft: DraftHistory,
        ms: int,
        after: Timeline | None = None,
    ) -> None:
        """Save one entry of the log, with the draft, the clock and the numbers that it taught."""
        log, games = self.state.log.plus([entry]), self._store.games
        if len(log.lines) > MOST_MOVES:
            raise TooLong
        row = row_of(entry)
        if not entry.edit:
            parse_lines(row.lines, self.timeline.setup)  # what is saved must read back
        # A number that has been corrected in My box since then stays as it was corrected.
        learnt = {key: new for key, (old, new) in taught.items() if self.box.get(key) == old}
        with self._writing():
            if entry.edit:
                edit = entry.edit
                if entry.op != "do":
                    edit = following_renames(self._store.database, edit)
                entry = replace(entry, edit=games.apply(self.id, edit))
                log, row = self.state.log.plus([entry]), row._replace(edit=write_edit(entry.edit))
                after = self._after_edit(entry, log.lines)
                parse_lines(row.lines, after.setup)
            elif after is None or after.setup != self.timeline.setup:  # as after a rename elsewhere
                shared = self.timeline.shared_with(log.lines)
                after = self.timeline.first(shared).plus(log.lines[shared:])
            paused = self.paused and entry.edit is not None
            if self.paused != paused:
                games.set_paused(self.id, paused)
            games.append(self.id, self.state.entries, row)
            games.keep_draft(self.id, draft, ms)
            games.summarise(self.id, after, self.abandoned)
            if learnt:
                self._store.box(after.setup.game).put(learnt)
                numbers = {**self.box, **learnt}
                self._update(box={key: value for key, value in numbers.items() if value})
            self._update(
                timeline=after,
                log=log,
                entries=self.state.entries + 1,
                draft=draft,
                paused=paused,
                clock_reset=ms,
            )
