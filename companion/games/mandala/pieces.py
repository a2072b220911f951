"""What the pieces are called, and which picture shows each."""

from collections.abc import Iterable

from companion.messages import Phrase, joined, msg, msg_in

COLOUR_NAMES = {
    "yellow": msg("yellow"),
    "red": msg("red"),
    "purple": msg("purple"),
    "blue": msg("blue"),
}
PATTERN_NAMES = {"star": msg_in("pattern", "star"), "circle": msg_in("pattern", "circle")}


def stones_in_words(stones: Iterable[str]) -> Phrase:
    return joined(", ", *(COLOUR_NAMES[colour] for colour in stones))


def mark_name(mark: str) -> Phrase:
    """Return what players call a mark on the mandala, such as "2 hands" for "h2"."""
    if mark.startswith("h"):
        return msg("{players} hands", players=mark[1])
    return msg("plain") if mark == "." else mark


def stone_art(colour: str) -> str:
    """Return a stone's picture from the side. The colour is "" if nobody has named it."""
    return f"mandala/stone-{colour or 'unknown'}"


def artist_art(pattern: str) -> str:
    return f"mandala/artist-{pattern}"


def towers_in_words(towers: Iterable[int]) -> Phrase:
    """List towers by the numbers that players know them by, as in "towers 1, 3"."""
    return msg("towers {towers}", towers=joined(", ", *(at + 1 for at in towers)))
