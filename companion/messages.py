"""Words for players, kept as values until a screen or a page says them in its own language.

`msg`, `msg_n` and `msg_in` mark a whole sentence for gettext. Blanks are named, as in
`msg("{name} wins", name=name)`, and may hold other messages. `str()` gives the English.

A noun's translation may list its other forms, as in "Lilia|acc=Lilię", and the translation of a
sentence then asks for one with `{flower:acc}`.
"""

from collections.abc import Iterable
from decimal import Decimal
from gettext import NullTranslations
from typing import TypeAlias

from msgspec import Struct


class Language:
    """One language, and the catalogue of its translations."""

    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code, self.catalogue = code, catalogue

    def say(self, value: object, form: str = "") -> str:
        """Return any phrase or number as text. `form` asks for a form of a noun, such as "acc"."""
        if isinstance(value, Message):
            return value.said_in(self, form)
        if isinstance(value, TranslatedName):
            return value.message.said_in(self, form)
        if isinstance(value, Decimal):
            return self.say(figures(f"{value:f}"))
        return str(value).replace("-", "−") if isinstance(value, int) else str(value)


ENGLISH = Language("en", NullTranslations())


class Message(Struct, frozen=True, cache_hash=True):
    """Words that are not yet in any language."""

    def said_in(self, language: Language, form: str = "") -> str:
        """Return the words as text in this language."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.said_in(ENGLISH)


# A plain string is what no language changes: a name, a title, digits, a path.
Phrase: TypeAlias = Message | str


class TranslatedName(str):
    """The name of a seat that the game itself fills: stored in English, but said translated."""

    def __init__(self, message: Message) -> None:
        self.message = message


class _Sentence(Message, frozen=True):
    """A text from the catalogue, and the values for its blanks."""

    text: str
    blanks: tuple[tuple[str, object], ...]
    plural: str = ""
    count: int = 1
    context: str = ""

    def said_in(self, language: Language, form: str = "") -> str:
        catalogue = language.catalogue
        if self.plural:
            text = catalogue.ngettext(self.text, self.plural, abs(self.count))
        elif self.context:
            text = catalogue.pgettext(self.context, self.text)
        else:
            text = catalogue.gettext(self.text)
        if "|" in text:
            text, *others = text.split("|")
            text = dict(other.split("=", 1) for other in others).get(form, text)
        return text.format_map({name: _Blank(value, language) for name, value in self.blanks})


class _Blank(Struct):
    """A value for `format_map`, which passes on the form that `{flower:acc}` asks for."""

    value: object
    language: Language

    def __format__(self, form: str) -> str:
        return self.language.say(self.value, form)


class _Joined(Message, frozen=True):
    """Several phrases with a separator between them."""

    separator: str
    parts: tuple[object, ...]

    def said_in(self, language: Language, form: str = "") -> str:
        return self.separator.join(language.say(part, form) for part in self.parts)


class _Capitalised(Message, frozen=True):
    """A phrase whose first letter is made a capital once it is translated."""

    phrase: Phrase

    def said_in(self, language: Language, form: str = "") -> str:
        text = language.say(self.phrase, form)
        return text[:1].upper() + text[1:]


def msg(text: str, /, **blanks: object) -> Message:
    """Mark a sentence for translation, and give the values for its blanks."""
    return _Sentence(text, tuple(blanks.items()))


def msg_n(one: str, many: str, count: int | Decimal, /, **blanks: object) -> Message:
    """Mark a sentence that depends on a number, which fills the blank `{n}`."""
    whole = int(count) if count % 1 == 0 else 2  # a fraction takes the same form as 2
    return _Sentence(one, (("n", count), *blanks.items()), many, whole)


def msg_in(context: str, text: str, /, **blanks: object) -> Message:
    """Mark a text whose English has two meanings, such as "Score". `context` says which."""
    return _Sentence(text, tuple(blanks.items()), context=context)


def joined(separator: str, *parts: object) -> Phrase:
    """Join whole phrases with punctuation, leaving out any that are empty."""
    kept = tuple(part for part in parts if part != "")
    return _Joined(separator, kept) if kept else ""


def figures(digits: str) -> Phrase:
    """Return a number or a sum with a true minus sign and the language's decimal mark."""
    first, *rest = digits.replace("-", "−").split(".")
    marked = (part for after in rest for part in (msg_in("decimal mark", "."), after))
    return joined("", first, *marked) if rest else first


def all_of(items: Iterable[object]) -> Phrase:
    """List items as "a, b and c"."""
    *first, last = [*items] or [""]
    if not first:
        return joined("", last)
    return msg("{first} and {last}", first=joined(", ", *first), last=last)


def one_of(items: Iterable[object]) -> Phrase:
    """List items as "a, b or c"."""
    *first, last = [*items] or [""]
    if not first:
        return joined("", last)
    return msg("{first} or {last}", first=joined(", ", *first), last=last)


def capitalised(phrase: Phrase) -> Phrase:
    return phrase and _Capitalised(phrase)


def quoted(text: str) -> str:
    """Quote someone's input for an error message, short and printable whatever it was."""
    return repr(text if len(text) <= 30 else text[:30] + "…")
