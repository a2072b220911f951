"""Random text for the sum parser, checked against a slower reading in fractions."""

import random
import re
from collections import Counter
from fractions import Fraction

from companion.errors import NotationError
from companion.pad.sums import MOST_DIGITS, evaluate


def _by_hand(text: str) -> Fraction | None:
    """Raises ValueError for what is no sum."""
    terms, sign = [], 1
    for word in (word.strip() for word in re.split("([-+])", text)):
        if word == "-":
            sign = -sign
        elif word not in ("", "+"):
            whole, _, part = word.partition(".")
            if set(whole + part) - set("0123456789") or max(len(whole), len(part)) > MOST_DIGITS:
                raise ValueError(word)
            terms += [sign * Fraction(word)] if word != "." else []
            sign = 1
    return sum(terms, Fraction()) if terms else None


def try_one(rng: random.Random) -> bool:
    """Whether it was a sum."""
    letters = "0123456789" * 3 + "++--." * 2 + rng.choice(["", "", " ", " e_x²\0"])
    text = "".join(rng.choices(letters, k=rng.choice([1, 3, 6, 12, 40])))
    try:
        expected: object = _by_hand(text)
    except ValueError:
        expected = "refused"
    try:
        found: object = evaluate(text)
    except NotationError:
        found = "refused"
    assert found == expected, f"{text!r} gave {found}, not {expected}"
    return found != "refused"


def run(count: int, seed: int) -> Counter[str]:
    rng = random.Random(seed)
    return Counter("added up" if try_one(rng) else "refused" for _ in range(count))
