"""The table as phones and programs reach it. Each action has an id, so a repeat does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Annotated

from msgspec import Meta, Struct

from companion import record
from companion.engine.moves import IllegalMove
from companion.engine.timeline import KEPT_WHOLE
from companion.errors import CompanionError, StoreError
from companion.history import importing, listing
from companion.live import crowds, preferences, side_actions
from companion.live.allowance import Allowance, allowance_of
from companion.live.match import Match
from companion.live.tabletop import Tabletop
from companion.live.targets import LiveTarget
from companion.messages import capitalised, msg
from companion.notation.lines import parse_lines
from companion.remote.phone import InHand, PhoneView, Table, Viewer
from companion.remote.taps import (
    MOVED_ON,
    Answer,
    OwnTaps,
    Tap,
    carry_out,
    in_its_new_cell,
    refusal,
)
from companion.storage.history import Summary
from companion.storage.key_values import KeyValues

ActionId = Annotated[str, Meta(min_length=1, max_length=200)]
_MOST_PHONES = 64
_MOST_ANSWERS = 100


class Clash(CompanionError):
    """The table has changed since whoever asked last saw it."""


class NoGame(CompanionError):
    def __init__(self) -> None:
        super().__init__(msg("There is no game on the table"))


class LineAction(Struct, frozen=True):
    """A move from another program, as one line of a record."""

    move: str
    revision: int
    id: ActionId | int


class Snapshot(Struct, frozen=True, eq=False):
    """A copy of the table that any thread may read. Nothing may be written through it."""

    table: Table | None = None
    line: dict[str, object] = {}  # as `history --json` has it, with the revision
    # The rest is by the id of a phone.
    viewers: dict[str, Viewer] = {}
    in_hand: dict[str, InHand] = {}
    last_taps: dict[str, str] = {}  # the id of the last tap that was dealt with
    allowance: Allowance | None = None  # of the game on the table
    interrupted: Summary | None = None  # the game in play that made way for it

    @property
    def match(self) -> Match | None:
        return self.table.match if self.table else None

    def view(self, viewer: Viewer) -> PhoneView:
        assert self.table
        return PhoneView(self.table, viewer, self.in_hand.get(viewer.id) or InHand())

    def held_by_others(self, viewer: Viewer) -> set[int]:
        """Return the seats that other phones have taken."""
        assert self.table
        others = (other for other in self.viewers.values() if other.id != viewer.id)
        return {seat for other in others for seat in self.table.seats_of(other)}


class _Phone:
    """All that is remembered of one phone."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.game = viewer, ""
        # Of that game, when `held` was last brought up to date.
        self.layout, self.cells, self.entries = "", "", 0
        self.held, self.own_taps = InHand(), OwnTaps()
        self.answers: dict[str, Answer] = {}  # to its latest taps, in case it missed them


class Remote:
    """Carries out actions from afar. It is used only on the main thread."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._phones: dict[str, _Phone] = {}
        self._live: LiveTarget | None = None

    def snapshot(self) -> Snapshot:
        phones = self._phones.items()
        viewers = {name: phone.viewer for name, phone in phones}
        last_taps = {name: next(reversed(phone.answers), "") for name, phone in phones}
        if not (match := self._table.match):
            self._live = None  # these would keep the last game in memory
            for _, phone in phones:
                phone.held.side_action = phone.held.old_move = None
            return Snapshot(viewers=viewers, last_taps=last_taps)
        store, frozen = self._table.store, copy(match)
        # The context is worked out now, since it reads the store, which belongs to this thread.
        live = self._live_target(match).frozen(frozen)
        in_hand = {name: self._held(phone, match).copy_for(frozen) for name, phone in phones}
        return Snapshot(
            Table(live, preferences.advice(store), self._table.renamed),
            self.line(),
            viewers,
            in_hand,
            last_taps,
            allowance_of(store, match),
            self._table.interrupted,
        )

    def line(self) -> dict[str, object]:
        """Return the game on the table as `history --json` has it, with its revision."""
        if not (match := self._table.match):
            raise NoGame
        summary = self._table.store.history.summary(match.id)
        return listing.as_json(summary) | {"revision": match.table_revision}

    def seat(self, viewer: Viewer) -> None:
        """Note which seats a phone has taken."""
        self._phone(viewer)

    def _phone(self, viewer: Viewer) -> _Phone:
        """Return what is remembered of a phone. The one unheard of for longest makes room."""
        phone = self._phones.pop(viewer.id, None) or _Phone(viewer)
        phone.viewer, self._phones[viewer.id] = viewer, phone
        if len(self._phones) > _MOST_PHONES:
            del self._phones[next(iter(self._phones))]
        return phone

    def _held(self, phone: _Phone, match: Match) -> InHand:
        """Return what a phone has in hand, brought up to date with the game."""
        if phone.game != match.uid:
            phone.game, phone.held, phone.own_taps = match.uid, InHand(), OwnTaps()
        elif phone.layout != match.layout_id:
            typed = phone.held.own_draft if phone.cells == match.cells_id else ()
            phone.held = phone.held.reseated(match.seats_since(phone.entries))
            phone.held.own_draft, phone.own_taps = typed, OwnTaps()
        phone.layout, phone.cells = match.layout_id, match.cells_id
        phone.entries = match.state.entries
        phone.held.keep_up(match)
        return phone.held

    def _live_target(self, match: Match) -> LiveTarget:
        if not self._live or self._live.match is not match:
            self._live = LiveTarget(match)
        return self._live

    def _view(self, phone: _Phone, match: Match) -> PhoneView:
        advice = preferences.advice(self._table.store)
        table = Table(self._live_target(match), advice, self._table.renamed)
        return PhoneView(table, phone.viewer, self._held(phone, match))

    def require_room(self) -> None:
        """Raise `Clash` if an unfinished game is on the table."""
        if (match := self._table.match) and not match.timeline.standing.finished:
            raise Clash(msg("An unfinished game is on the table"))

    def begin(self, new: record.Record) -> None:
        """Put a record's game on the table. One that has an `id` is not saved twice."""
        self.require_room()
        crowds.require_seats_or_result(new.timeline)
        store = self._table.store
        self._table.add_and_resume(
            lambda: importing.add(store, new)[0] if new.uid else store.games.add(new)
        )

    def log(self, action: LineAction) -> None:
        """Log another program's move, if it was made on the present revision."""
        self._table.catch_up()
        if not (match := self._table.match):
            raise NoGame
        if self._was_done(match, str(action.id)):
            return
        if action.revision != match.table_revision:
            raise Clash(MOVED_ON)
        lines = parse_lines(action.move, match.timeline.setup)
        if len(lines) != 1:
            raise IllegalMove(msg("A move is one line of a record"))
        with self._doing(match, str(action.id)):
            side_actions.log_beside_the_turn(match, lines)

    def tap(self, viewer: Viewer, tap: Tap) -> Answer:
        """Carry out a phone's tap, unless that has been done, and say what came of it."""
        phone = self._phone(viewer)
        if tap.id not in phone.answers:
            phone.answers[tap.id] = self._answer(phone, tap)
            if len(phone.answers) > _MOST_ANSWERS:
                del phone.answers[next(iter(phone.answers))]
        return phone.answers[tap.id]

    def _answer(self, phone: _Phone, tap: Tap) -> Answer:
        self._table.catch_up()
        match, uid = self._table.match, tap.game.partition(".")[0]
        if not match or match.uid != uid:
            meant_for = self._table.store.games.with_uid(uid)
            return Answer(msg("That game is no longer on the table"), True, meant_for=meant_for)
        if self._was_done(match, tap.id):  # before a restart
            return Answer()
        if tap.game != match.cells_id:
            if not (moved := in_its_new_cell(match, tap)):
                return Answer(msg("The seats or the scoring were changed meanwhile"), refused=True)
            tap = moved
        view, before = self._view(phone, match), phone.held.copy_for(match)
        phone.own_taps.note(view, after_own_tap=False)
        try:
            with self._doing(match, tap.id):
                news = carry_out(view, tap, phone.own_taps)
        except StoreError as error:
            phone.held = before
            return Answer(capitalised(error.message), refused=True)
        except CompanionError as error:
            return refusal(view, tap, error)
        if phone.held.old_move and len(match.timeline.steps) > KEPT_WHOLE:
            self._close_old_moves(match, but=phone)
        phone.own_taps.note(self._view(phone, match), after_own_tap=True)
        return Answer(news)

    def _close_old_moves(self, match: Match, but: _Phone) -> None:
        """Close the other phones' changes, since each may hold a whole copy of a very long game."""
        why = msg("Another phone is changing this long game, so your change was not saved")
        for phone in self._phones.values():
            if phone is not but and phone.held.old_move:
                phone.held.old_move, phone.held.closed = None, (match.revision, why)

    def _was_done(self, match: Match, action_id: str) -> bool:
        done = KeyValues(self._table.store.database, "actions")
        return done.get("") == match.uid and bool(done.get(action_id))

    @contextmanager
    def _doing(self, match: Match, action_id: str) -> Iterator[None]:
        """Save an action's id in the same write as its move, so a repeat is known after a kill."""
        done = KeyValues(self._table.store.database, "actions")
        ours = done.get("") == match.uid  # the key "" says which game the ids belong to
        with match.one_write():
            yield
            forgotten = {} if ours else {**dict.fromkeys(done.all()), "": match.uid}
            done.put({**forgotten, action_id: "done"})
