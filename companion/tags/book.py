"""What a tag stands for: a badge, a control, or some words that a game understands.

The store keeps each as a few words, such as "badge Ana" or "control done".
"""

from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from msgspec import Struct

from companion.engine.tags import TagFace, TagSet, badge_of, badge_owner, same_tag
from companion.errors import CompanionError
from companion.games import GAMES
from companion.messages import Phrase, joined, msg
from companion.storage import Store

CONTROLS = TagSet(
    "controls",
    "",
    (
        TagFace("control done", msg("Done tag"), "icons/tick"),
        TagFace("control undo", msg("Undo tag"), "icons/undo"),
    ),
    msg("it has nothing to do just now"),
    printable=True,
)


class ScanError(CompanionError):
    """A scan that logged nothing."""


class Scan(Struct, frozen=True):
    """A scanned tag. If it is enrolled, `tag` is its ID as enrolled, and it has a `meaning`."""

    tag: str
    meaning: str = ""

    @property
    def badge(self) -> str:
        """The name of the player whose badge this is, or ""."""
        return badge_owner(self.meaning)

    @property
    def control(self) -> str:
        """The control that this tag stands for, such as "done", or ""."""
        kind, _, name = self.meaning.partition(" ")
        return name if kind == "control" else ""

    def refuse(self) -> NoReturn:
        """Raise a `ScanError` that says why the tag does nothing here."""
        if not (found := face_of(self.meaning)):
            raise ScanError(
                msg(
                    "Unknown tag {tag}. Tags are enrolled in Settings, under Hardware",
                    tag=self.tag,
                )
            )
        raise ScanError(joined(": ", name_of(self.meaning), found[0].use))


def _badge_set(name: str) -> TagSet:
    face = TagFace(badge_of(name), msg("{name}'s badge", name=name), "icons/person")
    return TagSet("badge", "", (face,), msg("scan it at New game, to take a seat"))


def tag_sets() -> Iterator[TagSet]:
    """Yield every set that can be tagged, except badges."""
    yield CONTROLS
    for game in GAMES.values():
        yield from game.tag_sets


def face_of(meaning: str) -> tuple[TagSet, TagFace] | None:
    """Return the set and the face that a stored meaning stands for."""
    name = badge_owner(meaning)
    sets = [_badge_set(name)] if name else tag_sets()
    found = ((owner, face) for owner in sets for face in owner.faces if face.meaning == meaning)
    return next(found, None)


def name_of(meaning: str) -> Phrase:
    """Return a stored meaning in players' words."""
    found = face_of(meaning)
    return joined(" · ", found[0].title, found[1].label) if found else meaning


class TagBook:
    """The tags as they are enrolled now."""

    def __init__(self, store: Store) -> None:
        self._stored = store.tags
        self._meanings = self._stored.all()

    def identify(self, tag: str) -> Scan:
        """Look up a scanned ID, allowing for a reader that spells it another way."""
        if tag not in self._meanings:
            alike = [known for known in self._meanings if same_tag(known, tag)]
            tag = alike[0] if len(alike) == 1 else tag
        return Scan(tag, self._meanings.get(tag, ""))

    def counts(self) -> Counter[str]:
        """Count the tags that have each meaning."""
        return Counter(self._meanings.values())

    def tags_of(self, meaning: str) -> list[str]:
        return sorted(tag for tag, words in self._meanings.items() if words == meaning)

    def assign(self, tag: str, meaning: str) -> None:
        """Save a tag's meaning. With no meaning, the tag is forgotten."""
        self._stored.put({tag: meaning or None})
        self._meanings = self._stored.all()
