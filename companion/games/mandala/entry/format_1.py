"""Half-entered moves of store format 1, which kept a few words for each tap."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.entry import DraftStep
from companion.games.mandala.entry.artists import Placing
from companion.games.mandala.entry.objectives import Card, Revealing
from companion.games.mandala.entry.printed_numbers import Copying
from companion.games.mandala.entry.taking import TakeDraft
from companion.games.mandala.entry.tracked import Tracked
from companion.games.mandala.entry.turn import Turn
from companion.games.mandala.moves import END_KEY, space_key
from companion.games.mandala.state import State


def taps_of(state: State, words: Sequence[str]) -> list[DraftStep[Any]]:
    if state.turns.over:
        match words[-1].split():
            case ["objective", points, tag]:
                return [DraftStep(Revealing(scanned=Card(int(points), tag)))]
        return []
    if state.board and not state.board.artists:
        spaces = tuple(tap.removeprefix("place ") for tap in words if tap.startswith("place "))
        return [DraftStep(Placing(spaces[:count])) for count in range(1, len(spaces) + 1)]
    take, turn, taps = TakeDraft(), Turn(), list[DraftStep[Any]]()
    for tap in words:
        take, turn = _take_after(take, tap), _turn_after(turn, tap)
        taps.append(DraftStep(Tracked(take, turn) if state.board else turn, tap == "answered"))
    return taps


def _turn_after(draft: Turn, tap: str) -> Turn:
    match tap.split():
        case ["stone", colour]:
            return draft.with_stone(colour)
        case ["pick", at]:
            return replace(draft, picked=int(at))
        case ["top", at]:
            return draft.with_top(int(at))
        case ["pending", *line]:
            return replace(draft, pending=" ".join(line))
        case ["mark", space, mark]:
            fact = (
                {END_KEY: str(int(space) - 1)} if mark == "none" else {space_key(int(space)): mark}
            )
            return replace(draft, copying=Copying(draft.copying.changes | fact))
    return draft


def _take_after(draft: TakeDraft, tap: str) -> TakeDraft:
    match tap.split():
        case ["artist", start]:
            return TakeDraft(start)
        case ["space", space]:
            return TakeDraft(draft.start, space)
        case ["shows", at, answer]:
            return replace(draft, answers=draft.answers | {at: answer}, picked="")
        case ["ask", at]:
            return replace(draft, picked=at)
        case ["first", at]:
            return replace(draft, first=at)
        case ["reorder"]:
            return replace(draft, first="")
    return draft
