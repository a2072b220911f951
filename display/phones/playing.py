"""What the play page shows to one phone: its question, its Undo, and what it must be told."""

from collections.abc import Hashable, Iterator
from typing import Any

from markupsafe import Markup

from companion.engine.amendments import Amendment
from companion.engine.corrections import ending_action
from companion.engine.timeline import Timeline
from companion.history.itemised import itemised
from companion.live import amendment_preview
from companion.messages import Language, Phrase, all_of, joined, msg
from companion.pad import keypad, own_cells, score_page
from companion.pad.moves import Write
from companion.remote import Snapshot, late_points
from companion.remote.phone import PhoneView, page_of
from companion.remote.undoing import redo_offer, undo_offer
from display.phones.turn import WIDE, plain_turn, turn_for

Values = dict[str, Any]
_NEWS = Markup('<p data-told="{}">{}</p>')
_TYPED = Markup('<p data-typed="{}" data-column="{}">{}</p>')


def play_values(view: PhoneView, language: Language) -> Values:
    """Return the values for the play page of the game on the table."""
    timeline, prompt = view.match.timeline, view.prompt
    plays = _plays(view)
    values: Values = {
        "view": view,
        "plays": plays,
        "undo": undo_offer(view) if plays else None,
        "redo": redo_offer(view) if plays else None,
        "news": "" if view.match.draft or view.aside else _latest_points(timeline),
        "ending": _ending(timeline),
        "turn": None,
        "cells": None,
        "amendment": None,
    }
    if not prompt:
        return values | {"reopen": ending_action(timeline)}
    if view.held.old_move and not view.held.old_move.entry:
        if isinstance(prompt.subject, Amendment):
            changes = amendment_preview.changes(prompt.subject)
            values |= {"amendment": prompt.subject, "changes": changes}
        return values | {"turn": plain_turn(prompt, timeline)}
    if not (plays or view.aside):
        return values | {"turn": turn_for(view.table.editor, False, language)}
    if page_of(view.editor) == "scores":
        return values | _cell_values(view, values["undo"] and values["undo"].move)
    return values | {"turn": turn_for(view.editor, view.asked, language)}


def _plays(view: PhoneView) -> bool:
    return bool(view.seats) or view.viewer.role == "anyone"


def likeness(view: PhoneView) -> Hashable:
    """Return a value that is equal for phones whose play pages are the same, but for `own_part`.

    In an ordinary turn there are few such pages, however many phones there are.
    """
    live = view.table.live
    if view.aside or not _plays(view):
        return view.viewer
    if not (live.done or live.entry.independent):
        as_the_table = len(view.may_answer) < 2 and view.prompt == view.table.editor.prompt
        return None if as_the_table else view.editor, view.asked, view.question_id
    if not live.done and (view.seats or live.entry.own_drafts):  # it has answers of its own
        return view.viewer
    offers = undo_offer(view), redo_offer(view)
    return view.question_id, *((offer.label, offer.id) if offer else None for offer in offers)


def board_values(snapshot: Snapshot, language: Language) -> Values:
    """Return the values for the scoreboard of the game on the table."""
    table = snapshot.table
    assert table
    turn = None if table.live.done else turn_for(table.editor, False, language, WIDE)
    timeline = table.match.timeline
    return {"turn": turn, "news": joined(" · ", _latest_points(timeline), _ending(timeline))}


def _cell_values(view: PhoneView, to_undo: object) -> Values:
    """Return the values for the pad's cells, and the cell that Undo would empty."""
    editor = view.editor
    sheet = editor.context.state.sheet()
    cells = own_cells.view(sheet, editor.draft, () if view.aside else view.seats)
    rows = [cells.sheet.rows[row] for row in cells.rows]
    return {
        "cells": cells,
        "keypad": keypad.options(sheet.counting),
        "finish": None if view.aside else score_page.finish_option(sheet),
        "pages": [] if view.aside else score_page.other_pages(sheet),
        "help": joined("\n", *dict.fromkeys(row.help for row in rows), score_page.HELP),
        "undone_cell": own_cells.cell_of(sheet, to_undo) if isinstance(to_undo, Write) else "",
    }


def _latest_points(timeline: Timeline) -> Phrase:
    return itemised(timeline.steps[-1].points if timeline.steps else (), timeline.names)


def _ending(timeline: Timeline) -> Phrase:
    """Say that the last round has begun, if it has."""
    turn = timeline.standing.turn
    if not turn.final or turn.over or timeline.standing.finished:
        return ""
    return msg("Last round! {name} takes the final turn", name=timeline.names[turn.final.seat])


def own_part(snapshot: Snapshot, view: PhoneView, language: Language) -> str:
    """Return the end of the play page, which is one phone's own: its seats, and its news."""
    news = [_NEWS.format(news_id, language.say(words)) for news_id, words in _told(snapshot, view)]
    if typed := late_points.typed(view):
        news.append(_TYPED.format(typed.text, typed.option, language.say(typed.label)))
    return f'<div hidden data-seats="{" ".join(map(str, view.seats))}">{"".join(news)}</div>'


def _told(snapshot: Snapshot, view: PhoneView) -> Iterator[tuple[str, Phrase]]:
    """Yield what others have done to this phone's seats. The page shows each id once."""
    match, viewer = view.match, view.viewer
    for seat in view.seats:
        taken = match.state.taken_back.get(seat)
        if taken and taken.phone != viewer.id:
            yield f"{match.uid} undo {taken.revision}", taken.words
    if view.held.closed:
        revision, why = view.held.closed
        yield f"{match.uid} closed {revision}", why
    if view.seats and (shared := sorted(snapshot.held_by_others(viewer) & {*view.seats})):
        names = all_of(match.timeline.names[seat] for seat in shared)
        yield (
            f"{match.uid} shared {shared}",
            msg("Another phone also logs for {names}", names=names),
        )
