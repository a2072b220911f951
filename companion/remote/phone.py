"""One phone at the table: who holds it, what it has in hand, and so what it is asked."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from zlib import crc32

from msgspec import Struct

from companion.engine.entry import DraftStep
from companion.engine.moves import Move, mover
from companion.engine.prompts import Prompt
from companion.live import drafts
from companion.live.drafts import DraftHistory
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import OVERTAKEN, LiveTarget, OwnDraftTarget, SideActionTarget
from companion.messages import Phrase, msg
from companion.pad import moves, running_page
from companion.pad.entry import PadEntry, sheet_of
from companion.pad.sheet import Draft, Page
from companion.remote.old_moves import OldMove

_CHANGE_CLOSED = msg("The log changed meanwhile, so your change was closed and not saved")


class Viewer(Struct, frozen=True):
    """One phone, and what it has chosen."""

    id: str = ""
    language: str = ""  # if not its browser's
    role: str = ""  # "anyone" or "watching", if it holds no seats
    game: str = ""  # the uid of the game in which it chose its seats
    seats: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # by which it finds its seats in the next game
    since: int = 0  # how long that game's log was then, as the seats may be reordered later

    def seats_in(self, match: Match, renamed: Mapping[str, str]) -> tuple[int, ...]:
        """Return the seats that it chose in this game, or else those of the same players."""
        players = enumerate(match.timeline.setup.players)
        if self.game == match.uid:
            moved = match.seats_since(self.since)
            return tuple(sorted(now for then, now in moved.items() if then in self.seats))
        names = {renamed.get(name, name) for name in self.names}
        return tuple(seat for seat, name in players if name in names)


class InHand(Struct):
    """What one phone has in hand in the game on the table. None of it is saved."""

    side_action: SideActionTarget | None = None
    old_move: OldMove | None = None
    own_draft: DraftHistory = ()  # on the pad
    seat: int | None = None  # that it has turned to, of several that may answer
    answered: tuple[int, ...] = ()  # the seats for which it has answered in secret
    written: frozenset[Move] = frozenset()  # the cells that it has written
    closed: tuple[int, Phrase] | None = None  # at which revision its correction closed, and why

    def keep_up(self, match: Match) -> None:
        """Follow what others have done to the game, and close whatever no longer fits it."""
        if self.side_action:
            self.side_action.match = match
            if self.side_action.overtaken:
                self.side_action, self.closed = None, (match.revision, OVERTAKEN)
        if self.old_move and not self.old_move.keep_up(match):
            self.old_move, self.closed = None, (match.revision, _CHANGE_CLOSED)

    def reseated(self, seats: Mapping[int, int]) -> "InHand":
        """Return what is left in hand once the seats have these numbers: the written cells."""
        kept = (move for move in self.written if move.entered_for() in seats)
        return InHand(written=frozenset(moves.reseated(move, seats) for move in kept))

    def copy_for(self, match: Match) -> "InHand":
        """Return a copy for another thread to read, which looks at that thread's match."""
        held = copy(self)
        if self.side_action:
            held.side_action = copy(self.side_action)
            held.side_action.match = match
        if self.old_move:
            held.old_move = self.old_move.copy_for(match)
        return held


class Table:
    """The game in play at one moment, as all the phones see it."""

    def __init__(self, live: LiveTarget, advice: bool, renamed: Mapping[str, str]) -> None:
        self.live, self.match, self.advice, self._renamed = live, live.match, advice, renamed
        self.editor = MoveEditor(live, advice=advice)

    def seats_of(self, viewer: Viewer) -> tuple[int, ...]:
        return viewer.seats_in(self.match, self._renamed)

    def position(self, seat: int | None = None) -> str:
        """Return a short text that changes whenever the log's end or the draft does.

        To a `seat`, the rewards that others have just taken make no difference.
        """
        steps, last = self.match.timeline.steps, ""
        count = len(steps)
        while count and not last:
            move = steps[count - 1].line.move
            if seat is not None and move.kind == "reward" and mover(move) != seat:
                count -= 1
            else:
                last = move.notate()
        return f"{count}.{crc32(' '.join((last, *self.match.draft)).encode()):x}"


class PhoneView:
    """What one phone is asked at one moment. With no seats, it answers for the whole table."""

    def __init__(self, table: Table, viewer: Viewer, held: InHand) -> None:
        self.table, self.match, self.viewer, self.held = table, table.match, viewer, held
        self.seats = table.seats_of(viewer)

    @property
    def name(self) -> str:
        """The name of the phone's one player, or ""."""
        return self.match.timeline.names[self.seats[0]] if len(self.seats) == 1 else ""

    @property
    def aside(self) -> bool:
        """Whether it is on a correction or an old move, and not on the game's own question."""
        return bool(self.held.side_action or self.held.old_move)

    @property
    def on_pad(self) -> bool:
        return not self.aside and isinstance(self.editor.target, OwnDraftTarget)

    @cached_property
    def editor(self) -> MoveEditor:
        """The editor that takes this phone's choices."""
        held, table = self.held, self.table
        if held.old_move and held.old_move.entry:
            return MoveEditor(held.old_move.entry.target)
        if held.side_action:
            return MoveEditor(held.side_action)
        if self.aside or table.live.done:
            return table.editor
        if table.live.entry.own_drafts:
            return self.pad_editor()
        waiting = [each for each in self.may_answer if each.seat == held.seat] + self.may_answer
        return next(iter(waiting), self._idle_editor)

    @cached_property
    def may_answer(self) -> list[MoveEditor]:
        """An editor for each of this phone's seats that has something to answer."""
        table = self.table
        if self.aside or table.live.done or table.live.entry.own_drafts:
            return []
        if table.live.entry.independent:
            seats = self.seats or range(len(self.match.timeline.setup.players))
            editors = [self.editor_for(seat) for seat in seats]
            return [each for each in editors if each.prompt.options and not each.prompt.late]
        asked = self._players_asked if self.seats else []
        if not asked:  # anyone may answer for a seat in which no person sits
            return [table.editor]
        return [self.editor_for(seat) for seat in asked if seat in self.seats]

    @property
    def _players_asked(self) -> list[int]:
        setup = self.match.timeline.setup
        people = (seat for seat in self.table.editor.prompt.seats if not setup.computer_at(seat))
        return [seat for seat in people if seat < len(setup.players)]

    @property
    def _idle_editor(self) -> MoveEditor:
        """The editor of a phone that has nothing to answer. Its own answer may yet be changed."""
        if self.seats and self.table.live.entry.independent:
            own = [seat for seat in self.held.answered if seat in self.seats]
            return self.editor_for((own or self.seats)[-1])
        return self.table.editor

    @property
    def asked(self) -> bool:
        """Whether this phone may choose from its prompt's options."""
        if self.aside or self.table.live.done:
            return self.aside
        return self.table.live.entry.independent or bool(self.may_answer)

    @property
    def prompt(self) -> Prompt | None:
        """The question that this phone shows, or None once the game is over."""
        if (old_move := self.held.old_move) and not old_move.entry:
            return old_move.prompt
        return None if self.table.live.done and not self.aside else self.editor.prompt

    def editor_for(self, seat: int) -> MoveEditor:
        return MoveEditor(
            self.table.live, advice=self.table.advice, seat=seat, phone=self.viewer.id
        )

    def pad_editor(self, page: Page = "") -> MoveEditor:
        """Return the editor of this phone's own draft on the pad, perhaps turned to a `page`."""
        live, history = self.table.live, self.held.own_draft
        if not history:
            history = drafts.with_tap((), live.entry, DraftStep(self._followed_draft))
        seat = self.seats[0] if len(self.seats) == 1 else None
        editor = MoveEditor(OwnDraftTarget(live, history, live.entry), seat=seat)
        if page and page != page_of(editor):
            history = drafts.with_tap((), live.entry, DraftStep(Draft(page)))
            return MoveEditor(OwnDraftTarget(live, history, live.entry), seat=seat)
        return editor

    @property
    def _followed_draft(self) -> Draft:
        """The draft of a phone that has chosen no page: it ends a running score with the table."""
        sheet = self.table.live.context.state.sheet()
        ended = sheet.running and self.table.editor.draft.page == "scores"
        return Draft("scores") if ended else Draft()

    @property
    def question_id(self) -> str:
        """What a choice must name, to show that it answers the question that is asked now."""
        if self.held.old_move:
            return f"old {self.held.old_move.step}"
        if self.held.side_action:
            return f"aside {self.held.side_action.entry.id}"
        if self.table.live.done:
            return "over"
        if self.match.timeline.standing.due != "reward" and not self.table.live.entry.independent:
            return f"turn {self.table.position()}"
        return self.question_id_of(self.editor)

    def question_id_of(self, editor: MoveEditor) -> str:
        """Return an id for an editor's live question, which only a change to that changes."""
        if page := page_of(editor):
            sheet = sheet_of(editor.context)
            whose_turn = f"{sheet.marker.turns.now} {sheet.marker.used}"
            if page == "running":
                return f"pad running {running_page.selected(sheet, editor.draft) + 1} {whose_turn}"
            return f"pad turns {whose_turn}" if page == "turns" else f"pad {page}"
        if editor.target.entry.independent:
            return f"seat {editor.seat}"
        seat = next((seat for seat in editor.prompt.seats if seat in self.seats), None)
        return f"reward {seat} {self.table.position(seat)}"


def page_of(editor: MoveEditor) -> Page:
    """Return the page of the pad that an editor is on, or "" if it is not on the pad."""
    entry, context = editor.target.entry, editor.context
    if not isinstance(entry, PadEntry):
        return ""
    return entry.page(context, context.state.sheet(), editor.draft)
