"""Sums as people type them."""

from decimal import Decimal

import pytest

from companion.errors import NotationError
from companion.pad.sums import evaluate


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "57": 57,
        "-4": -4,
        "12+7-3": 16,
        "12+4+": 16,
        "6.+8": 14,
        "5+0--0-3": 2,
        "5--3": 8,
        " 13,5 − .5 ": 13,
        "0.1+0.2": Decimal("0.3"),
        "0,125": Decimal("0.125"),
        "-0": 0,
        "": None,
        "+-.": None,
    }.items(),
)
def test_a_sum_is_exact(text, value):
    assert repr(evaluate(text)) == repr(value)


@pytest.mark.parametrize("text", ["1 2", "1,500", "1.2.3", "nan", "1e5", "٣", "9" * 13, "1+" * 500])
def test_anything_else_is_refused(text):
    with pytest.raises(NotationError):
        evaluate(text)
