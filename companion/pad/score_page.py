"""The pad's cells and its keypad. Any cell can be taken in hand at any time."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entry import Outcome
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Option, Prompt, done_option
from companion.engine.scores import Score, digits
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.formats import number
from companion.messages import Phrase, joined, msg
from companion.pad import keypad
from companion.pad.counting import check_points
from companion.pad.moves import Finish, written
from companion.pad.sheet import NOWHERE, Draft, Sheet, Spot
from companion.pad.sums import evaluate

ROOMY = 6  # columns; with more, fewer rows are in view
_HELP = msg(
    "Type a score, or a sum such as 12+7−3, then tap Next. Tap any cell to mend it: "
    "a number replaces it, and Plus adds to it."
)


class Scoring(Struct, frozen=True):
    setup: Setup
    sheet: Sheet
    rows: range  # those in view
    at: Spot | None = None
    text: str = ""  # in the cell in hand
    value: Score = None  # and the points that it comes to
    typed: bool = False


def at_rest(setup: Setup, sheet: Sheet) -> Scoring:
    """The latest rows that have anything in them, with no cell in hand."""
    return Scoring(setup, sheet, _in_view(sheet, None))


def _in_hand(sheet: Sheet, draft: Draft) -> Spot | None:
    if draft.at is None:
        return None if sheet.over or sheet.finished else sheet.next_empty()
    row, column = draft.at
    return draft.at if 0 <= row < len(sheet.rows) and column in sheet.columns_of(row) else None


def _in_view(sheet: Sheet, at: Spot | None) -> range:
    """Whole pages, so that a cell stays where it is; but the latest round keeps its forerunners."""
    count, size = len(sheet.rows), 3 if len(sheet.columns) <= ROOMY else 2
    if sheet.counting:
        return range(count)
    end = count - (sheet.over and sheet.in_play and (at is None or at[0] < count - 1))
    row = at[0] if at else end - 1
    if sheet.in_play:
        end -= (end - 1 - row) // size * size
    else:
        end = min(end, row // size * size + size)
    return range(max(0, end - size), min(count, max(end, size)))


def prompt(timeline: Timeline, sheet: Sheet, draft: Draft) -> Prompt:
    at = _in_hand(sheet, draft)
    rows, seats = _in_view(sheet, at), tuple(range(sheet.marker.turns.seats))
    options = [*_cells(sheet, rows, at), *_elsewhere(sheet, rows)]
    if at is None:
        if not sheet.finished:
            ending = sheet.verdict(sheet.leaders) if sheet.sides[1:] else msg("Won or lost?")
            options.append(_done("finish", msg("Finish"), ending))
        state = msg("Tap a score to mend it") if sheet.finished else msg("All is counted")
        subject = Scoring(timeline.setup, sheet, rows)
        return Prompt(seats, state, tuple(options), sheet.note, _HELP, subject, "counted")
    row, typed = sheet.rows[at[0]], draft.text is not None
    text = keypad.as_typed(sheet.cell(at), row) if draft.text is None else draft.text
    value = _points(sheet, at, text) if typed else sheet.value(at)
    question = joined(" · ", sheet.name_of(sheet.columns[at[1]]), row.source.label)
    wanted = value is None and sheet.if_empty == "ask"
    stays_empty = sheet.if_empty == "skip" or sheet.key(at) in sheet.cells
    empty = msg("Leave it empty") if stays_empty else number(0)
    onward = _done("next", msg("Next"), "" if wanted else empty if value is None else number(value))
    options += [
        *keypad.options(sheet.counting),
        replace(onward, refusal=msg("Type a number first, or 0 for none") if wanted else ""),
    ]
    subject = Scoring(timeline.setup, sheet, rows, at, text, value, typed)
    hint, focus_id = row.hint or sheet.note, f"cell {at}"
    return Prompt(
        seats, question, tuple(options), hint, joined("\n", row.help, _HELP), subject, focus_id
    )


def _done(option_id: str, label: Phrase, note: Phrase) -> Option:
    return done_option(option_id, label, note, likely=True, types="\n")


def _cells(sheet: Sheet, rows: range, at: Spot | None) -> list[Option]:
    return [
        Option(
            f"cell {row + 1} {column + 1}",
            joined(" · ", sheet.name_of(sheet.columns[column]), sheet.rows[row].source.label),
            number(sheet.value((row, column))),
            "cells",
            tone="chosen" if (row, column) == at else "plain",
        )
        for row in rows
        for column in sheet.columns_of(row)
    ]


def _elsewhere(sheet: Sheet, rows: range) -> list[Option]:
    options = []
    if rows.start:
        note = sheet.rows[rows.start - 1].source.label
        options.append(Option("earlier", msg("Earlier"), note, "pages", "icons/left"))
    if rows.stop < len(sheet.rows):
        note = sheet.rows[rows.stop].source.label
        options.append(Option("later", msg("Later"), note, "pages", "icons/right"))
    if not sheet.finished:
        options.append(Option("turns", msg("Turns"), group="pages", art="icons/clock"))
    if not (sheet.finished or sheet.counting):
        options.append(Option("winners", msg("End the game"), group="pages", art="icons/trophy"))
    return options


def _points(sheet: Sheet, at: Spot, text: str) -> Score:
    value = evaluate(text)
    return value and value * sheet.rows[at[0]].each


def _writing(sheet: Sheet, at: Spot, text: str) -> Move:
    row = sheet.rows[at[0]]
    points = text if row.each == 1 else digits(_points(sheet, at, text))
    return written(sheet.columns[at[1]][0], row.source, points)


def choose(sheet: Sheet, draft: Draft, choice: Choice) -> Outcome[Draft]:
    at, (verb, _, rest) = _in_hand(sheet, draft), choice.id.partition(" ")
    if at and verb == "key":
        return _type(sheet, draft, at, rest)
    if at and verb == "next":
        return _next(sheet, draft, at)
    # Whatever was typed is kept on leaving its cell.
    kept = _typed_in(sheet, draft, at) if at else ()
    rows, column = _in_view(sheet, at), at[1] if at else 0
    match verb:
        case "finish" if sheet.sides[1:] and sheet.leaders:
            return Outcome(Draft(), (Finish(),))
        case "finish" | "winners":
            return Outcome(Draft("winners"), kept)
        case "turns":
            return Outcome(Draft("turns"), kept)
        case "earlier" | "later":
            row = rows.start - 1 if verb == "earlier" else rows.stop
        case _:
            row, column = (int(word) - 1 for word in rest.split())
    if sheet.is_shared_out(row):
        return Outcome(Draft("shares"), kept)
    return Outcome(Draft("scores", (row, column)), kept)


def _typed_in(sheet: Sheet, draft: Draft, at: Spot) -> tuple[Move, ...]:
    text = draft.text
    if text is None or (evaluate(text) is None and sheet.key(at) not in sheet.cells):
        return ()
    return (_writing(sheet, at, text),)


def _type(sheet: Sheet, draft: Draft, at: Spot, key: str) -> Outcome[Draft]:
    row = sheet.rows[at[0]]
    text = keypad.pressed(draft.text, keypad.as_typed(sheet.cell(at), row), key)
    if sheet.counting and key != "erase":  # or the cell could be neither kept nor left
        check_points(_points(sheet, at, text))
    # Only while a Next tapped from habit would be refused, rather than pass over a known number.
    if key != "erase" and keypad.is_whole_answer(text, row) and not sheet.known:
        return Outcome(Draft(), (_writing(sheet, at, text),))
    return Outcome(Draft("scores", at, text))


def _next(sheet: Sheet, draft: Draft, at: Spot) -> Outcome[Draft]:
    if typed := _typed_in(sheet, draft, at):
        return Outcome(Draft(), typed)
    if sheet.key(at) in sheet.cells:
        return Outcome(Draft("scores"))
    if sheet.if_empty == "skip":
        return Outcome(Draft("scores", sheet.next_empty(at) or NOWHERE))
    row, seat = sheet.rows[at[0]].source, sheet.columns[at[1]][0]
    return Outcome(Draft(), (written(seat, row, digits(sheet.value(at) or 0)),))
