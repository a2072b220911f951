"""Sums as people type them on a keypad: `12+7-3`, `13.5`, and the half-finished `12+4+`."""

import re
from decimal import Decimal

from companion.engine.scores import Score, exact
from companion.errors import NotationError
from companion.messages import msg, quoted

LONGEST_SUM = 400
MOST_DIGITS = 12  # on each side of the point, which keeps every total within Decimal's 28
_SPELLINGS = str.maketrans("−–,＋－", "--.+-")
_NUMBER = rf"[0-9]{{1,{MOST_DIGITS}}}(?:\.[0-9]{{0,{MOST_DIGITS}}})?|\.[0-9]{{0,{MOST_DIGITS}}}"
_TERM = re.compile(rf"([-+ ]*)(?:({_NUMBER}) *)?(?=[-+]|\Z)")
_MAYBE_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")  # 1,500 or 1.5?


def tidy_sum(text: str) -> str:
    """In the characters that a record holds."""
    return " ".join(text.split()).translate(_SPELLINGS)


def evaluate(text: str) -> Score:
    """None if it holds no digit. Each minus turns a sign round, and a last sign is ignored."""
    if len(text) > LONGEST_SUM:
        raise NotationError(msg("A sum can have at most {most} characters", most=LONGEST_SUM))
    tidied, at = tidy_sum(text), 0
    terms, unclear = [], _MAYBE_THOUSANDS.search(text)
    while at < len(tidied):
        term = _TERM.match(tidied, at)
        if unclear or not term or term.end() == at:
            raise NotationError(
                msg(
                    "{text} is not a score such as 57, -4, 13.5 or 12+7-3, of up to {most} digits",
                    text=quoted(text),
                    most=MOST_DIGITS,
                )
            )
        if term[2] not in (None, "."):
            terms.append(Decimal(term[2]) * (-1) ** term[1].count("-"))
        at = term.end()
    return exact(sum(terms)) if terms else None
