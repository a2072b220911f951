"""The pad's page of cells, with its keypad. Any cell can be selected at any time."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Outcome
from companion.engine.moves import Contested, IllegalMove, Move
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.scores import Score, digits
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.formats import number
from companion.messages import Phrase, joined, msg
from companion.pad import keypad, turn_page, winners_page
from companion.pad.moves import Finish, written
from companion.pad.sheet import NOWHERE, Draft, Sheet, Spot
from companion.pad.sums import check_points, evaluate

ROOMY = 6  # the most columns that fit in one block; with more, fewer rows are in view
_NO_NUMBER = msg("Type a number first, or 0 for none")
HELP = msg(
    "Type a score, or a sum such as 12+7−3, then tap Next. Tap any cell to mend it: "
    "a number replaces it, and Plus or Minus changes it. The ± key makes a number negative."
)


class Scoring(Struct, frozen=True):
    """What a view needs to draw this page."""

    setup: Setup
    sheet: Sheet
    rows: range  # those in view
    at: Spot | None = None  # the selected cell
    text: str = ""  # what is in it
    value: Score = None  # and the points that it comes to
    typed: bool = False  # the text is new, rather than what the cell already held


def at_rest(setup: Setup, sheet: Sheet) -> Scoring:
    """Return the page with its latest rows in view and no cell selected, for a picture."""
    return Scoring(setup, sheet, _rows_in_view(sheet, None))


def selected(sheet: Sheet, draft: Draft) -> Spot | None:
    """Return the selected cell: the draft's, or else the next empty one while scores are wanted."""
    if draft.at is not None:
        return draft.at if has_cell(sheet, draft.at) else None
    if sheet.over or sheet.finished:
        return None
    waits_at = draft.waits_at
    if waits_at and has_cell(sheet, waits_at) and sheet.is_wanted(waits_at):
        return waits_at
    return sheet.next_empty()


def has_cell(sheet: Sheet, spot: Spot) -> bool:
    row, column = spot
    return 0 <= row < len(sheet.rows) and column in sheet.columns_of(row)


def cell_id(spot: Spot) -> str:
    """Return the id of the option that selects a cell."""
    return f"cell {spot[0] + 1} {spot[1] + 1}"


def _rows_in_view(sheet: Sheet, at: Spot | None) -> range:
    """Return the rows to show. They turn by whole pages, so that a cell stays where it is.

    Rounds are paged from the end, so that the latest is shown with those before it.
    """
    count = end = len(sheet.rows)
    if sheet.counting:
        return range(count)
    size = 3 if len(sheet.columns) <= ROOMY else 2
    if sheet.over and sheet.in_play and (at is None or at[0] < count - 1):
        end -= 1  # the spare round after the last stays out of view until it is selected
    row = at[0] if at else end - 1
    if sheet.in_play:
        end -= (end - 1 - row) // size * size
    else:
        end = min(end, row // size * size + size)
    return range(max(0, end - size), min(count, max(end, size)))


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    """Ask for the selected cell's score, or offer to finish if no cell is selected."""
    at = selected(sheet, draft)
    rows = _rows_in_view(sheet, at)
    seats = tuple(range(sheet.marker.turns.seats))
    options = [*_cell_options(sheet, rows, at), *_page_options(sheet, rows)]
    if at is None:
        if not sheet.finished:
            options.append(finish_option(sheet))
        state = msg("Tap a score to mend it") if sheet.finished else msg("All is counted")
        subject, hint = Scoring(timeline.setup, sheet, rows), sheet.warning or sheet.note
        return Prompt(seats, state, tuple(options), hint, HELP, subject, "counted")
    row, typed = sheet.rows[at[0]], draft.text is not None
    text = keypad.as_typed(sheet.cell(at), row) if draft.text is None else draft.text
    value = _points(sheet, at, text) if typed else sheet.value(at)
    question = sheet.name_of_cell(at)
    onward = next_option(sheet, at, value)
    if value is None and draft.at is None:  # the tap may be a repeat of the one that led here
        onward = replace(onward, too_soon=_NO_NUMBER)
    options += [*keypad.options(sheet.counting), onward]
    subject = Scoring(timeline.setup, sheet, rows, at, text, value, typed)
    hint = "" if row.hint else sheet.note  # a row's own hint is in `Sheet.instruction`
    hint = sheet.warning or (sheet.play_first if sheet.logged is not None else hint)
    help_text = joined("\n", row.help, HELP)
    return Prompt(seats, question, tuple(options), hint, help_text, subject, f"cell {at}")


def finish_option(sheet: Sheet) -> Option:
    """Return the Finish key, with a note of who would win."""
    ending = sheet.verdict(sheet.leaders) if len(sheet.sides) > 1 else msg("Won or lost?")
    if sheet.tied:
        ending = msg("A tie")
    return _enter_key("finish", msg("Finish"), ending)


def next_option(sheet: Sheet, at: Spot, value: Score) -> Option:
    """Return the Next key, with a note of what it would write in the selected cell."""
    if value is not None:
        return _enter_key("next", msg("Next"), number(value))
    if sheet.if_empty == "ask":
        return _enter_key("next", msg("Next"), refusal=_NO_NUMBER)
    stays_empty = sheet.if_empty == "skip" or not sheet.is_wanted(at)
    return _enter_key("next", msg("Next"), msg("Leave it empty") if stays_empty else number(0))


def _enter_key(option_id: str, label: Phrase, note: Phrase = "", refusal: Phrase = "") -> Option:
    """Return the page's main option, which Enter on a keyboard also chooses."""
    return done_option(option_id, label, note, refusal=refusal, likely=True, types="\n")


def _cell_options(sheet: Sheet, rows: range, at: Spot | None) -> list[Option]:
    return [
        Option(
            cell_id((row, column)),
            sheet.name_of_cell((row, column)),
            number(sheet.value((row, column))),
            "cells",
            tone="chosen" if (row, column) == at else "plain",
        )
        for row in rows
        for column in sheet.columns_of(row)
    ]


def _page_options(sheet: Sheet, rows: range) -> list[Option]:
    """Return the options that lead to other rows and other pages."""
    options = []
    if rows.start:
        note = sheet.rows[rows.start - 1].source.label
        options.append(Option("earlier", msg("Earlier"), note, "pages", "icons/left"))
    if rows.stop < len(sheet.rows):
        note = sheet.rows[rows.stop].source.label
        options.append(Option("later", msg("Later"), note, "pages", "icons/right"))
    return [*options, *other_pages(sheet)]


def other_pages(sheet: Sheet) -> list[Option]:
    """Return the options that lead to the turns and to the winners, where there are any."""
    options = []
    if not sheet.finished:
        label = msg("Running score") if sheet.running else turn_page.OPEN.label
        options.append(replace(turn_page.OPEN, label=label))
    if not (sheet.finished or sheet.counting):
        options.append(Option("winners", msg("End the game"), group="pages", art="icons/trophy"))
    return options


def _points(sheet: Sheet, at: Spot, text: str) -> Score:
    """Return the points that a text comes to in this cell, whose row may multiply it."""
    value = evaluate(text)
    return None if value is None else value * sheet.rows[at[0]].each


def _write_move(sheet: Sheet, at: Spot, text: str) -> Move:
    row = sheet.rows[at[0]]
    points = text if row.each == 1 else digits(_points(sheet, at, text))
    return written(sheet.columns[at[1]][0], row.source, points)


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    """Handle a key, or a move to another cell or page."""
    at = selected(sheet, draft)
    verb, _, rest = choice.id.partition(" ")
    if choice.settles == "keep":
        return Outcome(Draft("scores"))
    if choice.settles == "use":
        draft = replace(draft, saw=None)
    if at and verb == "key":
        return _press_key(sheet, draft, at, rest)
    if at and verb == "next":
        return _press_next(sheet, draft, at)
    kept = _moves_for_typing(sheet, draft, at) if at else ()  # leaving a cell saves it
    match verb:
        case "finish" if sheet.prizes and not sheet.prizes.counted:
            return Outcome(Draft("shares"), kept)
        case "finish" if len(sheet.sides) > 1 and sheet.leaders and not sheet.tied:
            return Outcome(Draft(), (Finish(),))
        case "finish" | "winners":
            return Outcome(Draft(winners_page.first_page(sheet)), kept)
        case "turns":
            return Outcome(Draft("turns"), kept)
        case "earlier" | "later":
            rows = _rows_in_view(sheet, at)
            row = rows.start - 1 if verb == "earlier" else rows.stop
            column = at[1] if at else 0
        case _:
            row, column = (int(word) - 1 for word in rest.split())
    if sheet.is_shared_out(row):
        return Outcome(Draft("shares"), kept)
    return Outcome(Draft("scores", (row, column)), kept)


def _moves_for_typing(sheet: Sheet, draft: Draft, at: Spot) -> tuple[Move, ...]:
    """Return the move that saves what was typed, or none if there is nothing to save."""
    text = draft.text
    if text is None or (evaluate(text) is None and sheet.key(at) not in sheet.cells):
        return ()
    _check_count(sheet, at, text)
    now, mine = sheet.value(at), _points(sheet, at, text)
    if draft.saw is not None and sheet.written(at) not in ("", draft.saw):
        if mine == now:
            return ()
        question = msg(
            "{cell}: someone else has just entered {theirs}. You typed {yours}",
            cell=sheet.name_of_cell(at),
            theirs=number(now),
            yours=number(mine),
        )
        keep, use = msg("Keep {value}", value=number(now)), msg("Use {value}", value=number(mine))
        raise Contested(question, keep, use, sheet.written(at))
    return (_write_move(sheet, at, text),)


def _check_count(sheet: Sheet, at: Spot, text: str) -> None:
    """Raise `IllegalMove` if this cell of a final count cannot hold what the text comes to."""
    if not sheet.counting:
        return
    points, most = _points(sheet, at, text), sheet.rows[at[0]].most_points
    check_points(points)
    if points is not None and most is not None and not 0 <= points <= most:
        raise IllegalMove(msg("Choose a whole number, up to {most}", most=most))


def _press_key(sheet: Sheet, draft: Draft, at: Spot, key: str) -> Outcome[Draft]:
    """Type one key into the selected cell."""
    text = keypad.pressed(draft.text, keypad.as_typed(sheet.cell(at), sheet.rows[at[0]]), key)
    if key != "erase":  # refuse it now, or the cell could be neither kept nor left
        _check_count(sheet, at, text)
    saw = sheet.written(at) if draft.text is None else draft.saw
    return Outcome(Draft("scores", at, text, saw=saw))


def _press_next(sheet: Sheet, draft: Draft, at: Spot) -> Outcome[Draft]:
    """Save the selected cell and go on. An empty one is skipped, or gets what it shows or 0."""
    if typed := _moves_for_typing(sheet, draft, at):
        return Outcome(Draft(), typed)
    if not sheet.is_wanted(at):
        return Outcome(Draft("scores"))
    if sheet.if_empty == "skip":
        return Outcome(Draft("scores", sheet.next_empty(at) or NOWHERE))
    row, seat = sheet.rows[at[0]].source, sheet.columns[at[1]][0]
    return Outcome(Draft(), (written(seat, row, digits(sheet.value(at) or 0)),))
