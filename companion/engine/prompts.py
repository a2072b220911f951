"""What a game asks of the players, and what they answer. It says nothing of the layout."""

from typing import Any, Literal

from msgspec import Struct

from companion.engine.moves import Fix
from companion.messages import Phrase

DISPUTE = "dispute"  # the group of an option that denies the question, and so stands beside it


class Option(Struct, frozen=True):
    """One thing that can be done now. Its `id` stays the same for as long as its meaning does.

    The label and note must be enough on their own: a phone and a screen reader have no more.
    """

    id: str
    label: Phrase
    note: Phrase = ""
    group: str = ""  # options that belong together: a row of keys, and one stop for the buttons
    art: str = ""  # its picture
    refusal: Phrase = ""  # why it cannot be chosen now
    fix: Fix | None = None  # what would lift the refusal
    likely: bool = False
    tone: Literal["plain", "primary", "chosen", "danger", "quiet"] = "plain"
    control: str = ""  # the button, desktop key or control tag that chooses it
    types: str = ""  # characters of a real keyboard that choose it
    ends: bool = False  # it ends an action, a turn or an answer, as every primary option does
    # The id of a side action whose entry it opens, in the game in play only (`EntryContext.live`).
    # The prompt's own entry never hears of it, and is asked again when that one ends.
    opens: str = ""
    # It confirms what the prompt shows, so the panel refuses it in these words for a moment. A
    # press that was meant for the question before then confirms nothing unseen.
    too_soon: Phrase = ""

    @property
    def enabled(self) -> bool:
        return not self.refusal

    @property
    def counts_once(self) -> bool:
        """Whether a double tap on it is one tap. A card, a stone or a digit takes both."""
        return self.ends or self.tone == "primary"


# Followed by the length of the log, this is the id of Done for a computer's turn.
COMPUTER_DONE = "Computer done "


def done_option(option_id: str, label: Phrase, note: Phrase = "", **rest: Any) -> Option:
    """Return the main answer to a prompt, which the Done button gives too."""
    return Option(option_id, label, note, tone="primary", control="done", **rest)


class Prompt(Struct, frozen=True):
    """A question with its options. The type of `subject` says which view draws it."""

    seats: tuple[int, ...]  # who is asked
    question: Phrase
    options: tuple[Option, ...]
    hint: Phrase = ""
    # The question at more length, for a newcomer. Blank lines part topics that have headings.
    help: Phrase = ""
    subject: Any = None  # the game's own value, for its view to draw
    focus_id: str = ""  # when it changes, button focus returns to the likeliest option
    late: tuple[Option, ...] = ()  # no longer shown, but a screen that is behind may send one
    # Places in the picture, too close together to be keys: a tap chooses the nearest. Whatever they
    # do, the options must be able to do as well, for the buttons.
    spots: tuple[Option, ...] = ()

    def option(self, option_id: str) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)

    def group(self, name: str) -> list[Option]:
        return [option for option in self.options if option.group == name]


class Choice(Struct, frozen=True):
    """The players' answer. A tap, a button, a scan and a phone each come down to one."""

    id: str
    tag: str = ""  # of the card that was scanned
    settles: Literal["", "keep", "use"] = ""  # what to do, now that it has been `Contested`
