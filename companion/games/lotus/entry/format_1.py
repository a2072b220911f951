"""Half-entered moves of store format 1, which kept a few words for each tap."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.entry import DraftStep, EntryContext
from companion.games.lotus.entry.draft import Card, TurnDraft
from companion.games.lotus.entry.scanning import seat_of
from companion.games.lotus.state import FLOWERS, State


def read_steps(context: EntryContext[State], taps: Sequence[str]) -> list[DraftStep[TurnDraft]]:
    """Return the draft as it stood after each stored tap.

    Guardian, More and Symbols were steps on the way to what is now one tap, so they add nothing.
    """
    draft, mode = TurnDraft(), ""
    steps = []
    for tap in taps:
        match tap.split():
            case ["winter"]:
                draft = replace(draft, winter=True)
            case ["mode", mode]:
                plucking = mode in ("pluck", "remove")
                draft = replace(draft, asking="pluck" if plucking else "", at=None)
            case ["flower", name]:
                asking = "figure" if mode == "guardian" else draft.asking
                draft = replace(draft, asking=asking, at=FLOWERS.index(name))
            case ["card", name, kind, *tag]:
                card = Card(FLOWERS.index(name), kind, "".join(tag))
                draft = replace(draft, play=(*draft.play, card))
            case ["points", number]:
                draft = replace(draft, points=int(number))
            case ["waiting", colour, name, kind, scanned]:
                card = Card(FLOWERS.index(name), kind, scanned, seat_of(context.timeline, colour))
                draft = replace(draft, waiting=(*draft.waiting, card))
        steps.append(DraftStep(draft))
    return steps
