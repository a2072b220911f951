"""Carrying out one tap of a phone.

A tap names what it was made on. It clashes only with a change to that same thing, and never with
the phone's own earlier taps, which its page may not have shown yet.
"""

from contextlib import suppress
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.engine.moves import Contested, IllegalMove, Move, Slip, caption, mover
from companion.engine.prompts import COMPUTER_DONE, Choice
from companion.errors import CompanionError
from companion.live import side_actions
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget, OwnDraftTarget, SideActionTarget
from companion.messages import Phrase, capitalised, joined, msg
from companion.pad import own_cells
from companion.pad.entry import PAD
from companion.pad.own_cells import Entered
from companion.pad.sheet import NOWHERE, Draft, OnPad, Page
from companion.remote import late_points
from companion.remote.old_moves import OldMove
from companion.remote.phone import PhoneView, page_of
from companion.remote.undoing import OWN, redo_offer, undo_cell, undo_offer

MOVED_ON = msg("The game has moved on. Look again")
_NOT_NOW = msg("That cannot be chosen now")
_PAGES: tuple[Page, ...] = ("turns", "scores", "shares", "running", "winners", "tie", "order")
_MOST_UNSEEN = 40  # of its own taps that a page may be behind by


class Tap(Struct, frozen=True):
    """One tap on a phone."""

    game: str
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")]  # a tap that is sent again is done once
    # "write" and "look" are for a cell of the pad, "seat" turns to one of several that may answer,
    # and "aside" and "old" open a side action and an old move. "add" saves late points.
    do: Literal["choose", "undo", "redo", "write", "add", "look", "seat", "aside", "old", "cancel"]
    option: str = ""
    seen: str = ""  # the id of the question, or of the offer of Undo or Redo
    text: str | None = None  # typed into a cell
    saw: str | None = None  # in the cell before that
    meaning: str = ""  # of that cell, by which it is found after the seats have changed
    cell: str = ""  # whose entry Undo said that it would take back
    insist: Literal["", "fix", "keep", "use"] = ""  # after a refusal that offered this


class Answer(Struct, frozen=True):
    """What came of a tap. Each of `offers` is a label, and the tap that it would send, if any."""

    words: Phrase = ""
    refused: bool = False
    offers: tuple[tuple[Phrase, Tap | None], ...] = ()
    must_choose: bool = False
    meant_for: int | None = None  # the number of its game, if that has left the table
    unsaved: Phrase = ""  # the points that it would have added, which the one offer saves


class OwnTaps:
    """The ids that one phone's own taps have led through, since anyone else changed anything."""

    def __init__(self) -> None:
        self._runs: dict[str, list[str]] = {}

    def note(self, view: PhoneView, after_own_tap: bool) -> None:
        """Note the ids that the phone's page would have now."""
        undo, redo = undo_offer(view), redo_offer(view)
        now = {"choose": view.question_id, "undo": undo and undo.id, "redo": redo and redo.id}
        for do, seen in now.items():
            run = self._runs.get(do, [])[-_MOST_UNSEEN:]
            if run[-1:] != [seen or ""]:
                self._runs[do] = [*run, seen or ""] if after_own_tap else [seen or ""]

    def led_from(self, tap: Tap) -> bool:
        """Return whether only this phone's own taps lie between what a tap saw and the present."""
        run = self._runs[tap.do]
        # Undo may follow an entry so quickly that the key has not yet offered to take that back.
        return tap.seen in run or (len(run) > 1 and run[-1] == OWN)


def id_of_old_move(at: int, move: Move) -> str:
    """Return the option that opens a move of the log, for as long as it is that move."""
    return f"{at}.{crc32(move.notate().encode()):x}"


def in_its_new_cell(match: Match, tap: Tap) -> Tap | None:
    """Return a score from before an edit of the play with its present cell, if it still has one."""
    state = match.timeline.state
    if tap.do != "write" or not tap.meaning or not isinstance(state, OnPad):
        return None
    cell = own_cells.cell_meaning(state.sheet(), tap.meaning)
    return replace(tap, game=match.cells_id, option=cell) if cell else None


def carry_out(view: PhoneView, tap: Tap, own_taps: OwnTaps) -> Phrase:
    """Do what a tap says and return any news, or raise `CompanionError` and change nothing."""
    held, match = view.held, view.match
    match tap.do:
        case "choose":
            return _choose(view, tap, own_taps.led_from(tap))
        case "undo" if tap.cell and not view.aside:
            undo_cell(view, tap.cell)
        case "undo" | "redo":
            offer = undo_offer(view) if tap.do == "undo" else redo_offer(view)
            if not (offer and own_taps.led_from(tap)):
                nothing = msg("There is nothing to undo"), msg("There is nothing to redo")
                raise IllegalMove(MOVED_ON if offer else nothing[tap.do == "redo"])
            begun = view.on_pad and view.editor.begun
            offer.do()
            if begun:
                held.own_draft = view.editor.target.draft_history
        case "write" | "look":
            _write(view, tap)
        case "add":
            late_points.add(view, tap.option, tap.text or "")
        case "seat":
            seats = (each.seat for each in view.may_answer if str(each.seat) == tap.option)
            held.seat = next(seats, None)
        case "aside":
            held.side_action, held.old_move = _side_action(match, tap.option), None
        case "old":
            held.side_action, held.old_move = None, _old_move(match, tap.option)
        case "cancel":
            held.side_action = held.old_move = None
    return ""


def refusal(view: PhoneView, tap: Tap, error: CompanionError) -> Answer:
    """Return the answer to a tap that was refused, with any ways to go on from there."""
    words = capitalised(error.message)
    if isinstance(error, late_points.NotAdded):
        add = replace(tap, do="add", option=error.option, text=error.text)
        return Answer(words, True, ((msg("Save"), add),), unsaved=error.label)
    if isinstance(error, Contested):
        use = replace(tap, saw=error.now) if tap.do == "write" else replace(tap, insist="use")
        keep = replace(tap, insist="keep") if tap.seen == "pad shares" else None
        return Answer(words, True, ((error.keep, keep), (error.use, use)), must_choose=True)
    if isinstance(error, IllegalMove) and error.fix and view.editor.match:
        needed = view.editor.seats_of_fix(error.fix)
        if not view.seats or {*needed} <= {*view.seats}:
            fix = view.editor.label_of_fix(error.fix), replace(tap, insist="fix")
            return Answer(words, True, (fix,))
    return Answer(words, True)


def _choose(view: PhoneView, tap: Tap, up_to_date: bool) -> Phrase:
    held = view.held
    if view.prompt is None and tap.option == "finish":  # someone else was quicker
        # On the other pages, this phone may have named other winners.
        return "" if tap.seen == "pad scores" else msg("The game is over")
    if view.prompt is None and tap.seen.startswith("pad running "):
        late_points.follow(view, tap.option, tap.seen.split(" ")[2])
        return ""
    if _confirms_a_saved_turn(view.match, tap.option):
        return ""
    editor = view.editor if up_to_date else _editor_seen(view, tap)
    if view.prompt is None:
        raise IllegalMove(msg("The game is over"))
    if not view.asked:
        raise IllegalMove(msg("It is not your turn"))
    if held.old_move and not held.old_move.entry:
        held.old_move.choose(tap.option)
        held.old_move = None if held.old_move.done else held.old_move
        return ""
    choice = Choice(tap.option, settles=tap.insist if tap.insist != "fix" else "")
    if opened := editor.opened_by(choice):
        held.side_action = _side_action(view.match, opened)
        return ""
    if isinstance(editor.target, OwnDraftTarget):
        return _choose_on_pad(view, editor, choice)
    count = len(view.match.timeline.steps)
    news = _choose_with_fix(editor, choice) if tap.insist == "fix" else editor.choose(choice)
    if held.side_action and isinstance(view.match.timeline.state, OnPad):
        held.written |= {step.line.move for step in view.match.timeline.steps[count:]}
    if editor.seat is not None and editor.target.entry.independent:
        held.answered = (*(seat for seat in held.answered if seat != editor.seat), editor.seat)
    if editor.target.done and held.side_action:
        held.side_action = None
        return news or view.match.undo_label or ""
    return news


def _confirms_a_saved_turn(match: Match, option: str) -> bool:
    """Return whether an option is Done for a computer's turn that is in the log already."""
    at, timeline = option.removeprefix(COMPUTER_DONE), match.timeline
    if at == option or not (at.isdecimal() and len(at) < 9):
        return False
    seats = (mover(step.line.move) for step in timeline.steps[int(at) :])
    seat = next((seat for seat in seats if seat is not None), None)
    return seat is not None and bool(timeline.setup.computer_at(seat))


def _editor_seen(view: PhoneView, tap: Tap) -> MoveEditor:
    """Return the editor for a question that the phone has left, if it can still be answered."""
    if view.prompt is None:
        raise IllegalMove(msg("The game is over"))
    editors = []
    if view.on_pad:
        editors = [view.pad_editor(page) for page in _PAGES if tap.seen.startswith(f"pad {page}")]
        if editors and tap.option == "score":  # whoever's turn it has become
            return editors[0]
        if editors and page_of(editors[0]) == "running" and tap.option != "end turn":
            # The points are for the player whom the page showed.
            column = tap.seen.removeprefix("pad running ").partition(" ")[0]
            if not editors[0].begun:
                editors[0].choose(Choice(f"side {column}"))
            return editors[0]
    elif not view.aside and view.table.live.entry.independent:
        seats = view.seats or range(len(view.match.timeline.setup.players))
        editors = [view.editor_for(seat) for seat in seats]
    for editor in editors:
        if view.question_id_of(editor) == tap.seen:
            return editor
    raise IllegalMove(_moved_on(view))


def _moved_on(view: PhoneView) -> Phrase:
    """Say that a tap came too late, and what came first, which may be the very same thing."""
    timeline = view.match.timeline
    shared = not (view.aside or view.on_pad)
    if shared and view.match.draft:
        return msg("Someone else is entering this turn too. Check it before you tap again")
    if not (shared and timeline.steps):
        return MOVED_ON
    last = caption(timeline.steps[-1].line.move, timeline.names)
    return joined(". ", MOVED_ON, msg("The last saved move is {move}", move=last))


def _choose_with_fix(editor: MoveEditor, choice: Choice) -> Phrase:
    """Do what the choice's refusal offers, and then make the choice."""
    try:
        return editor.choose(choice)
    except IllegalMove as error:
        if not (error.fix and editor.match):
            raise
        news = editor.correct(error.fix)
        if isinstance(error.fix, Slip):
            return news
    with suppress(IllegalMove):  # the correction stands, though the choice is still refused
        return joined(" · ", news, editor.choose(choice))
    return news


def _choose_on_pad(view: PhoneView, editor: MoveEditor, choice: Choice) -> Phrase:
    sheet, count = editor.context.state.sheet(), len(view.match.timeline.steps)
    if choice.id == "finish" and page_of(editor) == "scores":
        if sheet.if_empty != "skip" and not sheet.over and (empty := sheet.next_empty()):
            lacking = msg("{cell} is still empty", cell=sheet.name_of_cell(empty))
            why = msg("A score that is being typed counts only after Next")
            raise IllegalMove(joined(". ", lacking, why))
        news = editor.take(choice, Draft("scores", NOWHERE))
    else:
        news = editor.choose(choice)
    view.held.own_draft = editor.target.draft_history
    view.held.written |= {step.line.move for step in view.match.timeline.steps[count:]}
    # A running score that is ended goes on to its categories for everyone.
    if choice.id == "end" and sheet.rows and view.table.editor.prompt.option(choice.id):
        view.table.editor.choose(choice)
        view.held.own_draft = ()
    return news


def _write(view: PhoneView, tap: Tap) -> None:
    """Save a cell that was typed on the phone or, for "look", bring one into view."""
    held, match = view.held, view.match
    if view.aside:
        editor = view.editor
    elif isinstance(match.timeline.state, OnPad):  # even if someone has just finished the game
        editor = MoveEditor(OwnDraftTarget(LiveTarget(match), (), PAD))
    else:
        raise IllegalMove(MOVED_ON)
    if editor is view.table.editor or not page_of(editor):
        raise IllegalMove(MOVED_ON)
    sheet = editor.context.state.sheet()
    draft = own_cells.draft_for(sheet, Entered(tap.option, tap.text, tap.saw))
    if tap.do == "look" or draft.at is None:
        editor.go_to(replace(draft, text=None, saw=None))
        if not view.aside:
            held.own_draft = editor.target.draft_history
        return
    key = sheet.with_rounds_ahead().key(draft.at)
    if own_cells.last_write(editor.context.timeline, key) in held.written:
        draft = replace(draft, saw=None)  # its own earlier answer, which it may not have seen
    count = len(match.timeline.steps)
    editor.take(Choice("next"), draft)
    if not view.aside:
        held.own_draft = ()
        held.written |= {step.line.move for step in match.timeline.steps[count:]}
    elif editor.target.done:
        held.side_action = None


def _side_action(match: Match, wanted: str) -> SideActionTarget | None:
    """Return the target for a side action's entry. One with no entry is logged at once."""
    side_action = next((each for each in side_actions.on_offer(match) if each.id == wanted), None)
    if not side_action or not (side_action.entry or side_action.moves):
        raise IllegalMove(_NOT_NOW)
    if side_action.entry:
        return SideActionTarget(match, side_action.entry)
    side_actions.log_beside_the_turn(match, side_action.moves)
    return None


def _old_move(match: Match, wanted: str) -> OldMove:
    at, steps = wanted.partition(".")[0], match.timeline.steps
    if not (at.isdecimal() and len(at) < 9 and int(at) < len(steps)):
        raise IllegalMove(MOVED_ON)
    if wanted != id_of_old_move(int(at), steps[int(at)].line.move):
        raise IllegalMove(MOVED_ON)
    return OldMove(match, int(at))
