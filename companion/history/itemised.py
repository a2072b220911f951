"""A move's points in words."""

from collections.abc import Sequence

from companion.engine.moves import Names, Points
from companion.formats import signed
from companion.messages import Phrase, joined


def itemised(points: Sequence[Points], names: Names, implied: int | None = None) -> Phrase:
    """Word points as "Ana +9: round 1 +4, bonus +5". An `implied` lone scorer is not named."""
    sentences = []
    for seat in dict.fromkeys(part.seat for part in points):
        parts = [part for part in points if part.seat == seat]
        total = signed(sum(part.amount for part in parts))
        details = (joined(" ", part.detail, signed(part.amount)) for part in parts)
        why = joined(", ", *details) if len(parts) > 1 else parts[0].detail
        alone = seat == implied and len(parts) == len(points)
        sentences.append(joined(": ", total if alone else joined(" ", names[seat], total), why))
    return joined("; ", *sentences)
