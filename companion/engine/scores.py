"""Scores are exact: whole numbers stay `int`, and the rest are `Decimal`, never `float`."""

from collections.abc import Iterable
from decimal import Decimal

Number = int | Decimal
Score = Number | None  # None is a score that nobody wrote down, which is not 0


def exact(number: Number | float) -> Number:
    """Return a number in its one exact form. A float, as from SQLite, is read as it prints."""
    if isinstance(number, int):
        return number
    value = Decimal(str(number))
    return int(value) if value == value.to_integral_value() else value.normalize()


def total(scores: Iterable[Score]) -> Score:
    """Add up scores. The total is empty only if every one of them is."""
    written = [score for score in scores if score is not None]
    return exact(sum(written)) if written else None


def digits(score: Score) -> str:
    """Write a score for a record or a terminal."""
    return "" if score is None else f"{Decimal(exact(score)):f}"


def as_plain(score: Score) -> int | float | None:
    """Convert a score for JSON, CSV and SQLite, which have no `Decimal`."""
    number = score if score is None else exact(score)
    return float(number) if isinstance(number, Decimal) else number
