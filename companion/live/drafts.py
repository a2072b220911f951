"""The one codec for half-entered moves: a line of JSON for each tap that Undo can take back."""

from typing import Any

import msgspec

from companion.engine.entry import AnyEntry, DraftStep, EntryContext

DraftHistory = tuple[str, ...]

_LONGEST = 24  # further back than this, Undo takes the rest of the draft at once


def with_tap(history: DraftHistory, entry: AnyEntry, tap: DraftStep[Any]) -> DraftHistory:
    if tap.draft == entry.blank:
        return ()
    line = msgspec.json.encode((entry.id, tap.logged, tap.draft)).decode()
    return (*history, line)[-_LONGEST:]


def last_tap(history: DraftHistory, entry: AnyEntry) -> DraftStep[Any]:
    if not history:
        return DraftStep(entry.blank)
    _, logged, draft = msgspec.json.decode(history[-1])
    return DraftStep(msgspec.convert(draft, type(entry.blank), str_keys=True), logged)


def readable(stored: DraftHistory, entry: AnyEntry, context: EntryContext[Any]) -> DraftHistory:
    """What was stored, if it is this entry's. Store format 1 kept plain words instead."""
    if not stored or stored[0].startswith(f'["{entry.id}",'):
        return stored
    history: DraftHistory = ()
    for tap in (
        ()
        if stored[0].startswith("[")
        else context.timeline.game.rules.read_format_1(context, stored)
    ):
        history = with_tap(history, entry, tap)
    return history
