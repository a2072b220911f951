"""Players' names: tidied once on the way in, so that every later use is safe."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import product

from companion.errors import SetupError
from companion.messages import msg, msg_n

LONGEST_NAME = 40
_LONGEST_COMPOSED = 1000  # composing accents takes quadratic time, and no name is this long
# Joiners and the tags of emoji flags are invisible, but change how their neighbours are drawn.
JOINERS = "\u200c\u200d"
_JOINING = f"{JOINERS}\U000e0020-\U000e007f"
_JOINER = re.compile(f"[{_JOINING}]")
_IDLE_JOINERS = rf"(?<![^\x00-\u058f])[{_JOINING}]+|(?<![{JOINERS}])[{JOINERS}]+(?![^\x00-\u058f])"
# Not in the catalogues: a record must show who was a guest wherever it is read.
_GUESTS = {"en": "Player", "de": "Spieler", "fr": "Joueur", "es": "Jugador", "pl": "Gracz"}
_GUEST_WORDS = tuple(_GUESTS.values())
_GUEST = re.compile(f"({'|'.join(_GUESTS.values())}) [0-9]{{1,2}}", re.IGNORECASE)
_COMPUTER = re.compile(r".+ \(computer: ([a-z-]+)\)")
_APOSTROPHES = "'’‘"  # a keyboard types the first, and iOS the other two
_APOSTROPHE = re.compile(f"[{_APOSTROPHES}]")
# Unicode does not count these as a plain letter with an accent, but whoever searches does.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe"})
_MOST_MIXED = 3  # apostrophes in one name, for which every mixture of their kinds is tried


def _drawable(char: str) -> bool:
    """Return whether a character is a joiner, or anything but a control, format or surrogate."""
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") or bool(_JOINER.match(char))


def tidy(text: str) -> str:
    """Return text with one spelling for each accent, single spaces, and nothing undrawable."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(_IDLE_JOINERS, "", "".join(filter(_drawable, text)))
    text = " ".join(text.split())
    return text if len(text) > _LONGEST_COMPOSED else unicodedata.normalize("NFC", text)


def name_key(name: str) -> str:
    """Return the key that identifies a player by name. It is stored, so it must never change."""
    return tidy(_JOINER.sub("", name)).casefold()


def dotless_key(name: str) -> str:
    """Return the key with every kind of i made plain. Names that pass `same_name` share it."""
    return name_key(name).replace("i\u0307", "i").replace("ı", "i")


def plain_apostrophes(text: str) -> str:
    """Return text with every typographic apostrophe made a plain one."""
    return _APOSTROPHE.sub("'", text)


def typed_key(text: str) -> str:
    """Return a key for comparing what is typed, whatever its apostrophes. It is never stored."""
    return plain_apostrophes(name_key(text))


def with_known_apostrophes(text: str, is_known: Callable[[str], object]) -> str:
    """Return typed text with the apostrophes under which it is known, or else as it was typed."""
    first, *rest = _APOSTROPHE.split(text)
    if not rest or is_known(text):
        return text
    mixtures: Iterable[Iterable[str]] = (mark * len(rest) for mark in _APOSTROPHES)
    if len(rest) <= _MOST_MIXED:
        mixtures = product(_APOSTROPHES, repeat=len(rest))
    for marks in mixtures:
        spelling = first + "".join(mark + part for mark, part in zip(marks, rest, strict=True))
        if is_known(spelling):
            return spelling
    return text


def unaccented(name: str) -> str:
    """Return a name in lower case and without accents, for searching and sorting."""
    letters = unicodedata.normalize("NFKD", plain_apostrophes(dotless_key(name)))
    if letters.isascii():
        return letters
    letters = letters.translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def has_words(name: str, sought: str) -> bool:
    """Return whether every word sought is in the name, whatever its case and accents."""
    return all(word in unaccented(name) for word in unaccented(sought).split())


def same_name(one: str, other: str) -> bool:
    """Return whether two names differ only in case, by the usual rules or the Turkish ones.

    `IŞIL` is `Işıl`, but `Sıla` is not `Sila`.
    """

    def in_turkish(name: str) -> str:
        return name_key(tidy(name).replace("I", "ı").replace("İ", "i"))

    return name_key(one) == name_key(other) or in_turkish(one) == in_turkish(other)


def guest_name(number: int, language: str = "en") -> str:
    """Return a guest's default name, such as "Player 2"."""
    return f"{_GUESTS.get(language, _GUESTS['en'])} {number}"


def numbered(name: str, number: int) -> str:
    """Number a name to tell apart players who share it: `Alex`, `Alex (2)`, `Alex (3)`."""
    suffix = f" ({number})"
    return name if number == 1 else tidy(name[: LONGEST_NAME - len(suffix)]) + suffix


def with_level(name: str, level: str) -> str:
    """Add any level to a name, so that a file with only names shows which seats the device had."""
    if not level or level_in(name):
        return name
    suffix = f" (computer: {level})"
    return tidy(name[: LONGEST_NAME - len(suffix)]) + suffix


def level_in(name: str) -> str:
    """Return the level that `with_level` put in a name, or ""."""
    found = _COMPUTER.fullmatch(name)
    return found[1] if found else ""


def is_placeholder(name: str) -> bool:
    """Return whether a name is nobody's own: a guest's default, or one that has a level."""
    return bool(_GUEST.fullmatch(name) or level_in(name))


def is_guest_name(text: str) -> bool:
    """Return whether any text is a guest's name exactly as `guest_name` writes one."""
    return text.startswith(_GUEST_WORDS) and bool(_GUEST.fullmatch(text))


def within_length(text: str, longest: int = LONGEST_NAME) -> str:
    """Return the text unchanged, or raise `SetupError` if it is too long. Joiners do not count."""
    if len(_JOINER.sub("", text)) > longest or len(text) > 4 * longest:
        raise SetupError(
            msg_n(
                "A name can have at most {n} letter", "A name can have at most {n} letters", longest
            )
        )
    return text


def checked_name(text: str, others: Iterable[str] = ()) -> str:
    """Return a name tidied, or raise `SetupError` if it is empty, too long or among `others`."""
    name = within_length(tidy(text))
    if not name:
        raise SetupError(msg("A name cannot be empty"))
    if name_key(name) in map(name_key, others):
        raise SetupError(msg("There is already a player called {name}", name=name))
    return name
