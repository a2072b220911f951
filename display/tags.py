"""What a tag stands for. The store keeps each meaning as a few words."""

from collections import Counter

from msgspec import Struct

from companion.errors import CompanionError
from companion.storage import Store
from companion.wording import counted

_TYPED_DIGITS = 8  # a reader that types gives only an ID's last four bytes


class ScanError(CompanionError):
    """A scan that logged nothing."""


class PetalCard(Struct, frozen=True):
    colour: str  # "wild" for a wildflower
    flower: str
    card: str

    def __str__(self) -> str:
        flower = self.flower.capitalize()
        return f"wild {flower}" if self.card == "wild" else f"{self.colour} {flower} {self.card}"


class ObjectiveCard(Struct, frozen=True):
    points: int

    def __str__(self) -> str:
        return f"objective for {counted(self.points, 'point')}"


class Badge(Struct, frozen=True):
    name: str

    def __str__(self) -> str:
        return f"{self.name}'s badge"


class Control(Struct, frozen=True):
    name: str

    def __str__(self) -> str:
        return f"{self.name.capitalize()} tag"


Meaning = PetalCard | ObjectiveCard | Badge | Control


class Scan(Struct, frozen=True):
    """`tag` is the ID as it was enrolled, if it was."""

    tag: str
    meaning: Meaning | None


def to_words(meaning: Meaning) -> str:
    match meaning:
        case PetalCard():
            return f"petal {meaning.colour} {meaning.flower} {meaning.card}"
        case ObjectiveCard():
            return f"objective {meaning.points}"
        case Badge():
            return f"badge {meaning.name}"
        case Control():
            return f"control {meaning.name}"


def from_words(words: str) -> Meaning | None:
    match words.split(" "):
        case ["petal", colour, flower, card]:
            return PetalCard(colour, flower, card)
        case ["objective", points]:
            return ObjectiveCard(int(points))
        case ["badge", *name]:
            return Badge(" ".join(name))
        case ["control", control]:
            return Control(control)
    return None


def same_tag(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) == _TYPED_DIGITS and long.endswith(short))


class TagBook:
    """The tags as they are enrolled now."""

    def __init__(self, store: Store) -> None:
        self._shelf = store.tags
        self._words = self._shelf.all()

    def identify(self, tag: str) -> Scan:
        alike = [known for known in self._words if same_tag(known, tag)]
        if tag not in alike and len(alike) == 1:
            tag = alike[0]
        return Scan(tag, from_words(self._words.get(tag, "")))

    def counts(self) -> Counter[Meaning]:
        return Counter(filter(None, map(from_words, self._words.values())))

    def tags_of(self, meaning: Meaning) -> list[str]:
        wanted = to_words(meaning)
        return sorted(tag for tag, words in self._words.items() if words == wanted)

    def assign(self, tag: str, meaning: Meaning | None) -> None:
        """None forgets the tag."""
        self._shelf.put({tag: to_words(meaning) if meaning else None})
        self._words = self._shelf.all()
