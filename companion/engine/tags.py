"""RFID tags: the pieces of a game that can have one, badges, and the spellings of an id."""

from msgspec import Struct

from companion.messages import Phrase

_TYPED_BYTES = 4  # a reader that types often gives only so much of an ID
_SHORTEST_DECIMAL = 8
_BADGE = "badge "


class TagFace(Struct, frozen=True):
    """One thing that a tag can stand for. `meaning` is how it is stored."""

    meaning: str
    label: Phrase
    art: str = ""
    most: int | None = None  # how many such pieces a box can hold
    pool: str = ""  # faces of a set that share their `most`
    marks: int = 0  # how often it bears its set's picture
    figure: str = ""  # shown if it has no art


class TagSet(Struct, frozen=True):
    """Pieces that are tagged in one go, such as a deck."""

    id: str
    title: Phrase
    faces: tuple[TagFace, ...]
    use: Phrase  # when to scan one
    total: int | None = None
    printable: bool = False  # there is no such piece, so its tag needs a label
    art: str = ""
    colour: tuple[int, ...] = ()


def badge_of(name: str) -> str:
    """Return the meaning under which a player's badges are stored."""
    return _BADGE + name


def badge_owner(meaning: str) -> str:
    """Return whose badge a meaning stands for, or "" if it is no badge."""
    return meaning.removeprefix(_BADGE) if meaning.startswith(_BADGE) else ""


def same_tag(one: str, other: str) -> bool:
    """Return whether two readers mean the same tag.

    Readers differ in byte order, in typing decimal, and in which four bytes they keep.
    """
    if one == other:
        return True
    for short in _spellings(one):
        for long in _spellings(other):
            a, b = sorted((short, long), key=len)
            if a == b or (len(a) == _TYPED_BYTES and a in (b[:_TYPED_BYTES], b[-_TYPED_BYTES:])):
                return True
    return False


def _spellings(tag: str) -> set[bytes]:
    """Return the bytes that an id may stand for, in either order."""
    try:
        found = {bytes.fromhex(tag)}
    except ValueError:
        return set()
    if tag.isdecimal() and len(tag.lstrip("0")) >= _SHORTEST_DECIMAL:
        found.add(int(tag).to_bytes(max(_TYPED_BYTES, (int(tag).bit_length() + 7) // 8)))
    return found | {spelling[::-1] for spelling in found}
