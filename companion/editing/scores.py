"""Mending the cells of any play on the pad as one form, while another may be on the table."""

from companion.engine.moves import IllegalMove
from companion.engine.prompts import Choice
from companion.errors import SetupError
from companion.live import crowds
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.targets import LiveTarget, OwnDraftTarget
from companion.pad import keypad, own_cells
from companion.pad.entry import PAD
from companion.pad.own_cells import Entered, OwnCells
from companion.pad.sheet import Draft, OnPad
from companion.pad.sums import evaluate, tidy_sum


def cells_of(match: Match, around: str = "") -> OwnCells | None:
    """Return a play's cells, if it has any. Of many rounds, those `around` a cell are in view."""
    state = match.timeline.state
    if not isinstance(state, OnPad) or crowds.is_crowded(match.timeline):
        return None
    if not (sheet := state.sheet()).rows:
        return None
    try:
        return own_cells.view(sheet, own_cells.draft_for(sheet, Entered(around)), ())
    except IllegalMove:
        return own_cells.view(sheet, Draft(), ())


def text_in(match: Match, cell: str) -> str | None:
    """Return what a cell holds as it would be typed, or None if nothing can be typed there."""
    if not (cells := cells_of(match, cell)) or not cells.at:
        return None
    spot = own_cells.draft_for(cells.sheet, Entered(cell)).at
    assert spot
    return keypad.as_typed(cells.sheet.cell(spot), cells.sheet.rows[spot[0]])


def write(match: Match, cell: str, text: str) -> bool:
    """Write a cell as the pad does, and return whether that leaves the winners in doubt."""
    evaluate(text)  # before it is tidied, which would hide that 1,500 is unclear
    editor = MoveEditor(OwnDraftTarget(LiveTarget(match), (), PAD))
    draft = own_cells.draft_for(editor.context.state.sheet(), Entered(cell, tidy_sum(text)))
    try:
        editor.take(Choice("next"), draft)
    except IllegalMove as error:
        raise SetupError(error.message) from None
    return editor.draft.page in ("winners", "tie")
