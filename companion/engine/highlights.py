"""The moments that mattered in a game, as it describes them for the review."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from companion.engine.moves import Move, Source
from companion.engine.scores import Number
from companion.engine.timeline import Step, Timeline
from companion.messages import Phrase


class Figure(Struct, frozen=True):
    """One bar of a highlight's chart. `points` is None if the log cannot tell."""

    label: Phrase
    points: Number | None
    seat: int | None = None  # if it is a player's, rather than a choice's
    chosen: bool = False


class Highlight(Struct, frozen=True):
    """One moment, told only as the log proves it. `weight` is roughly the points at stake."""

    kind: str
    at: int  # the move
    gainers: tuple[int, ...]
    weight: float
    heading: Phrase
    words: tuple[Phrase, ...]  # whole sentences
    caption: Phrase  # of the figures
    figures: tuple[Figure, ...]
    pictured_before: bool = False  # the table as the mover found it, rather than left it
    outcome: Phrase = ""  # what the move brought about, in a few words that follow its own


class Review(Struct, frozen=True):
    """The optional part with which a game adds to the story of a finished play."""

    # The moments of the logged moves, from which the review picks three.
    highlights: Callable[[Timeline], Iterable[Highlight]] = lambda timeline: ()
    # What a reward gave beside points, as the points that it stands in for.
    worth_in_kind: Callable[[Move], int] = lambda move: 0
    final_sources: tuple[Source, ...] = ()  # the score sheet's rows that are settled at the end


def with_rewards(timeline: Timeline, at: int) -> Iterator[Step]:
    """Yield the step of the move at `at`, and then those of the rewards that it led to."""
    steps = timeline.steps
    yield steps[at]
    for later in range(at + 1, len(steps)):
        if steps[later].line.move.kind != "reward":
            return
        yield steps[later]
