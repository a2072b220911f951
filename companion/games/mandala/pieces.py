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
    if mark.startswith("h"):
        return msg("{players} hands", players=mark[1])
    return msg("plain") if mark == "." else mark


def stone_art(colour: str) -> str:
    """A stone of no colour is one that nobody has named."""
    return f"mandala/stone-{colour or 'unknown'}"


def artist_art(pattern: str) -> str:
    return f"mandala/artist-{pattern}"


def which_towers(towers: Iterable[int]) -> Phrase:
    return msg("towers {towers}", towers=joined(", ", *(at + 1 for at in towers)))
