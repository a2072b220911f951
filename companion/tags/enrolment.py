"""Tagging pieces face after face, and set after set."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.engine.tags import TagFace, TagSet
from companion.messages import msg, msg_n
from companion.storage import Store
from companion.tags.book import CONTROLS, Scan, ScanError, TagBook, name_of


class TagInUse(ScanError):
    """The scanned tag already stands for something else."""

    def __init__(self, scan: Scan) -> None:
        super().__init__(msg("That tag is in use: {meaning}", meaning=name_of(scan.meaning)))
        self.scan = scan


def tagged(counts: Counter[str], faces: Iterable[TagFace]) -> int:
    """Return how many tags these faces have between them."""
    return sum(counts[face.meaning] for face in faces)


def _require_room(most: int | None, already: int) -> None:
    """Raise `ScanError` if as many pieces are tagged as a box can hold."""
    if most is not None and already >= most:
        raise ScanError(
            msg_n(
                "A box has only {n} of these, and it is tagged",
                "A box has only {n} of these, and all are tagged",
                most,
            )
        )


class Enrolment:
    """A run of tagging through the faces of some sets, from the one with `meaning`, with Undo."""

    def __init__(self, store: Store, sets: Sequence[TagSet], meaning: str) -> None:
        self._store = store
        self._series = [(owner, face) for owner in sets for face in owner.faces]
        self._at = [face.meaning for _, face in self._series].index(meaning)
        self._undoing: list[tuple[Scan, int]] = []  # each tag as it was, and `_at` then
        self.newest = ""  # the tag to highlight

    @property
    def place(self) -> tuple[TagSet, TagFace]:
        """The set and the face that are being tagged."""
        return self._series[self._at]

    @property
    def following(self) -> tuple[TagSet, TagFace] | None:
        """The set and the face that come next, if any do."""
        return self._series[self._at + 1] if self._at + 1 < len(self._series) else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undoing)

    def move_on(self) -> None:
        self._at, self.newest = self._at + 1, ""

    def take(self, scan: Scan, reassign: bool = False) -> TagSet | None:
        """Give a scanned tag to the present face, or raise `ScanError`.

        If that completes a set, return the set, and go on to the next deck.
        """
        owner, face = self.place
        book = TagBook(self._store)
        if scan.meaning == face.meaning:
            self.newest = scan.tag
            raise ScanError(msg("That copy is already counted"))
        if scan.meaning and not reassign:
            raise TagInUse(scan)
        counts = book.counts() - Counter([scan.meaning])
        alike = [other for other in owner.faces if other.pool == face.pool] if face.pool else [face]
        _require_room(face.most, tagged(counts, alike))
        _require_room(owner.total, tagged(counts, owner.faces))
        self._assign(scan, face.meaning)
        if owner.printable and owner is not CONTROLS and face is not owner.faces[-1]:
            self.move_on()  # there is one of each label
        if tagged(counts, owner.faces) + 1 != owner.total:
            return None
        for at, (deck, _) in enumerate(self._series):
            if at > self._at and deck.total and deck is not owner:
                self._at = at
                break
        return owner

    def forget(self, tag: str) -> None:
        self._assign(Scan(tag, self.place[1].meaning), "")

    def undo(self) -> None:
        was, at = self._undoing[-1]
        TagBook(self._store).assign(was.tag, was.meaning)
        self._undoing.pop()
        self._at, self.newest = at, was.tag

    def _assign(self, was: Scan, meaning: str) -> None:
        TagBook(self._store).assign(was.tag, meaning)
        self._undoing.append((was, self._at))
        self.newest = was.tag
