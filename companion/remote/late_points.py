"""Points of a running score that a phone was typing or sending when the game was finished."""

from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.engine.scores import digits
from companion.errors import CompanionError
from companion.formats import signed
from companion.live.move_editor import MoveEditor
from companion.live.targets import OwnDraftTarget
from companion.messages import Phrase, joined, msg
from companion.pad import running_page
from companion.pad.entry import PAD, sheet_of
from companion.pad.moves import Add
from companion.pad.sheet import Draft, Sheet, running_sheet
from companion.pad.sums import evaluate
from companion.remote.phone import PhoneView


class NotAdded(IllegalMove):
    """Points that missed the finish. The tap "add" takes their `option` and `text`."""

    def __init__(self, sheet: Sheet, column: int, text: str) -> None:
        super().__init__(msg("The game is over"))
        name, points = sheet.name_of(sheet.columns[column]), evaluate(text) or 0
        self.label: Phrase = joined(": ", name, signed(points))
        self.option, self.text = str(column + 1), digits(points)


def typed(view: PhoneView) -> NotAdded | None:
    """Return the amount that the finish left on the phone's keypad, if any."""
    if view.prompt or not view.held.own_draft or not (editor := _editor(view)):
        return None
    draft = editor.draft
    if draft.page != "running" or draft.column is None:
        return None
    try:
        points = NotAdded(sheet_of(editor.context), draft.column, draft.text or "")
    except CompanionError:  # not yet a number
        return None
    return points if evaluate(points.text) else None


def follow(view: PhoneView, option: str, shown_column: str) -> None:
    """Follow a tap that missed the finish, and raise `NotAdded` if it would add points."""
    if not (editor := _editor(view)):
        raise IllegalMove(msg("The game is over"))
    sheet, draft = sheet_of(editor.context), editor.draft
    if draft.page != "running" or draft.column is None:
        draft = Draft("running", column=_column(sheet, shown_column))
    offered = running_page.prompt(view.match.timeline, sheet, draft).option(option)
    # The keys may have learnt other amounts since the page showed them.
    if not (offered or (option.startswith("add ") and len(option.split()) == 2)):
        raise IllegalMove(msg("The game is over"))
    column = running_page.selected(sheet, draft)
    outcome = running_page.choose(sheet, draft, Choice(option))
    editor.go_to(Draft("running", column=column) if outcome.moves else outcome.draft)
    view.held.own_draft = editor.target.draft_history
    for move in outcome.moves:
        if isinstance(move, Add):
            raise NotAdded(sheet, column, move.text)


def add(view: PhoneView, column: str, text: str) -> None:
    """Add points to a column, whether or not the game is finished."""
    if not (editor := _editor(view)):
        raise IllegalMove(msg("That cannot be chosen now"))
    at = _column(sheet_of(editor.context), column)
    editor.take(Choice("next"), Draft("running", column=at, text=text))
    view.held.own_draft = ()


def _editor(view: PhoneView) -> MoveEditor | None:
    if not running_sheet(view.match.timeline.state):
        return None
    return MoveEditor(OwnDraftTarget(view.table.live, view.held.own_draft, PAD))


def _column(sheet: Sheet, number: str) -> int:
    numbers = [str(at + 1) for at in range(len(sheet.columns))]
    if number not in numbers:
        raise IllegalMove(msg("That cannot be chosen now"))
    return numbers.index(number)
