"""Small pieces of English that messages share."""

from collections.abc import Iterable
from decimal import Decimal


def counted(number: int | Decimal, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], joint: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(points: int | Decimal) -> str:
    return f"{Decimal(points).normalize():+f}".replace("-", "−")


def plain(number: object) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def sentence(text: str) -> str:
    """With a capital first letter; unlike `str.capitalize`, names inside keep theirs."""
    return text[:1].upper() + text[1:]


def quoted(text: str) -> str:
    """Someone's input inside an error: short and printable whatever it was."""
    return repr(text if len(text) <= 30 else text[:30] + "…")
