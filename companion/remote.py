"""What phones and other programs can do to the table.

Each action names the revision that it was made on, and has an id so that a repeat does nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion import record
from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.engine.timeline import Timeline
from companion.errors import CompanionError
from companion.history import importing, listing
from companion.live import preferences, side_actions
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.tabletop import Tabletop
from companion.live.targets import LiveTarget, SideActionTarget
from companion.messages import Phrase, msg
from companion.notation.lines import parse_lines
from companion.storage.key_values import KeyValues

ActionId = Annotated[str, Meta(min_length=1, max_length=200)]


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


class TapAction(Struct, frozen=True):
    """A tap on a phone. `seat` is the seat that it is made for; None is the whole table."""

    game: str
    revision: int
    id: ActionId
    do: Literal["choose", "fix", "undo", "redo", "errand", "cancel"]  # "errand" is a side action
    option: str = ""
    seat: Annotated[int, Meta(ge=0)] | None = None


class Snapshot(Struct, frozen=True, eq=False):
    """A copy of the table that any thread may read. Nothing may be written through it."""

    live: LiveTarget | None = None
    line: dict[str, object] = {}  # as `history --json` has it, with the revision
    advice: bool = False
    side_actions: dict[str, SideActionTarget] = {}  # by the phone that is on one
    _editors: dict[tuple[str | None, int | None], MoveEditor] = {}

    @property
    def match(self) -> Match | None:
        return self.live.match if self.live else None

    def editor(self, phone: str, seat: int | None) -> MoveEditor:
        """Return the editor that a phone shows for a seat: its side action, or else the turn."""
        assert self.live
        key = phone if phone in self.side_actions else None, seat
        if key not in self._editors:
            target = self.side_actions.get(phone) or self.live
            self._editors[key] = MoveEditor(target, advice=self.advice, seat=seat)
        return self._editors[key]


def is_asked(editor: MoveEditor) -> bool:
    """Return whether an editor's seat may answer its prompt.

    Anyone may answer a correction, or for a seat in which no player sits.
    """
    players = range(len(editor.context.timeline.setup.players))
    asked = [seat for seat in editor.prompt.seats if seat in players]
    return editor.seat in (None, *asked) or not (asked and editor.match)


class Remote:
    """Carries out actions from afar. It is used only on the main thread."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._side_actions: dict[str, SideActionTarget] = {}
        self._side_actions_at: Timeline | None = None

    def snapshot(self) -> Snapshot:
        if not self._table.match:
            return Snapshot()
        store, match = self._table.store, copy(self._table.match)
        live = LiveTarget(match)
        _ = live.context  # worked out now, since it reads the store, which belongs to this thread
        targets = {phone: copy(target) for phone, target in self._open_side_actions().items()}
        for target in targets.values():
            target.match = match
        line = listing.as_json(store.history.summary(match.id)) | {"revision": match.table_revision}
        return Snapshot(live, line, preferences.advice(store), targets)

    def _open_side_actions(self) -> dict[str, SideActionTarget]:
        """Return each phone's side action. A move ends them all, as they may no longer fit."""
        if not self._table.match or self._table.match.timeline is not self._side_actions_at:
            self._side_actions = {}
        return self._side_actions

    def require_room(self) -> None:
        """Raise `Clash` if an unfinished game is on the table."""
        if (match := self._table.match) and not match.timeline.standing.finished:
            raise Clash(msg("An unfinished game is on the table"))

    def begin(self, new: record.Record) -> None:
        """Put a record's game on the table. One that has an `id` is not saved twice."""
        self.require_room()
        store = self._table.store
        self._table.resume(importing.add(store, new)[0] if new.uid else store.games.add(new))

    def resume(self, game_id: int) -> None:
        self.require_room()
        if all(game.id != game_id for game in self._table.store.history.unfinished()):
            raise Clash(msg("That cannot be chosen now"))
        self._table.resume(game_id)

    def log(self, action: LineAction) -> None:
        """Log another program's move."""

        def play(match: Match) -> Phrase:
            lines = parse_lines(action.move, match.timeline.setup)
            if len(lines) != 1:
                raise IllegalMove(msg("A move is one line of a record"))
            side_actions.log_beside_the_turn(match, lines)
            return ""

        self._table.catch_up()
        self._once(None, action.revision, str(action.id), play)

    def tap(self, phone: str, action: TapAction) -> Phrase:
        """Carry out a phone's tap, and return any news."""
        self._table.catch_up()
        target = self._open_side_actions().get(phone)

        def work(match: Match) -> Phrase:
            nonlocal target
            if action.do in ("errand", "cancel"):
                target = _start_side_action(match, action.option) if action.do == "errand" else None
                return ""
            if action.seat is not None and action.seat >= len(match.timeline.names):
                raise IllegalMove(msg("That cannot be chosen now"))
            advice = preferences.advice(self._table.store)
            editor = MoveEditor(target or LiveTarget(match), advice=advice, seat=action.seat)
            return _tap(editor, action)

        news = self._once(action.game, action.revision, action.id, work)
        self._open_side_actions().pop(phone, None)
        if target and not target.done:
            self._side_actions[phone] = target
            self._side_actions_at = target.match.timeline
        return news

    def _once(
        self, game: str | None, revision: int, action_id: str, work: Callable[[Match], Phrase]
    ) -> Phrase:
        """Do the work of an action, unless it has been done before.

        The id is saved in the same write as its move, so a repeat is known after a kill.
        """
        if not (match := self._table.match):
            raise NoGame
        done = KeyValues(self._table.store.database, "actions")
        ours = done.get("") == match.uid  # the key "" says which game the ids belong to
        if ours and game in (None, match.uid) and done.get(action_id):
            return ""
        if game not in (None, match.uid) or revision != match.table_revision:
            raise Clash(msg("The game has moved on. Look again"))
        with match.one_write():
            news = work(match)
            forgotten = {} if ours else {**dict.fromkeys(done.all()), "": match.uid}
            done.put({**forgotten, action_id: "done"})
        return news


def _start_side_action(match: Match, wanted: str) -> SideActionTarget | None:
    """Return the target for a side action's entry. One with no entry is logged at once."""
    side_action = next((each for each in side_actions.on_offer(match) if each.id == wanted), None)
    if not side_action or not (side_action.entry or side_action.moves):
        raise IllegalMove(msg("That cannot be chosen now"))
    if side_action.entry:
        return SideActionTarget(match, side_action.entry)
    side_actions.log_beside_the_turn(match, side_action.moves)
    return None


def _tap(editor: MoveEditor, action: TapAction) -> Phrase:
    """Undo, redo or choose. For "fix", log the correction that a refusal offers and try again."""
    if action.do == "undo":
        editor.undo()
    elif action.do == "redo":
        editor.redo()
    else:
        choice = Choice(action.option)
        try:
            return _choose(editor, choice)
        except IllegalMove as refusal:
            if not (action.do == "fix" and refusal.fix and editor.match):
                raise
            editor.correct(refusal.fix)
        with suppress(IllegalMove):  # the correction stands, though it has passed the turn on
            return _choose(editor, choice)
    return ""


def _choose(editor: MoveEditor, choice: Choice) -> Phrase:
    if editor.target.done or not is_asked(editor):
        raise IllegalMove(msg("That cannot be chosen now"))
    return editor.choose(choice)
