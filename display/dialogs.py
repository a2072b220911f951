"""The questions that a screen can ask. Unlike a place, each carries its answer back to the asker.

The function that takes the answer returns a destination, usually `Back()` to close the dialog.
If it refuses the answer by raising, the dialog stays open.
"""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from msgspec import Struct

from companion.device.jobs import Job
from companion.engine.amendments import Amendment
from companion.engine.scores import Score
from companion.live.match import Match
from companion.live.targets import PastTarget
from companion.messages import Phrase
from companion.pad.any_game.title import Title
from display.navigation import Action, Destination, Dialog
from display.scene import Style


class MenuEntry(Struct, frozen=True):
    """One key of a menu, dimmed if it has no action. `name` is needed only if labels may repeat."""

    label: Phrase
    action: Action | None
    note: Phrase = ""
    style: Style = "plain"
    name: str = ""
    picture: str = ""


class Choose(Dialog, frozen=True):
    """A menu of actions, under the paragraph `lead` and on the background of `game`."""

    title: Phrase
    entries: Sequence[MenuEntry]
    lead: Phrase = ""
    game: str = ""


class ChoosePlayer(Dialog, frozen=True):
    """A list of the saved players. `choose` is given the id of one, which cannot be `but`."""

    title: Phrase
    choose: Callable[[int], Destination]
    but: int | None = None


class TitleOption(Struct, frozen=True):
    """A title that can be chosen, and how many games of it there are."""

    key: str
    label: Phrase
    games: Phrase
    choose: Action


class ChooseTitle(Dialog, frozen=True):
    """A list of titles that can be searched."""

    options: Sequence[TitleOption]


class AskText(Dialog, frozen=True):
    """The keyboard, with `text` already typed."""

    prompt: Phrase
    text: str
    accept: Callable[[str], Destination]
    longest: int = 0  # if more than a player's name
    exact: bool = False  # as for a password: no capital is guessed, and every sign is offered
    sentence: bool = False  # only the first word gets a capital


class AskName(AskText, frozen=True):
    """The keyboard for a player's name, which suggests saved players as it is typed."""


class ChooseDays(Dialog, frozen=True):
    """A calendar, open at the month of `near`, on which a first and a last day are tapped."""

    near: date
    accept: Callable[[date, date], Destination]


class AskScore(Dialog, frozen=True):
    """The number pad, with `value` already shown."""

    title: Phrase
    value: Score
    accept: Callable[[Score], Destination]
    totals: Sequence[tuple[str, Phrase]] = ()  # other players', to compare with


class AskScoring(Dialog, frozen=True):
    """The choice of how `title` is scored. `accept` is given the title as it was changed."""

    title: Title
    accept: Callable[[Title], Destination]


class AskTeams(Dialog, frozen=True):
    """The choice of teams on the pad. `accept` is given the mode, and each seat's team."""

    names: Sequence[str]
    title: Title
    mode: str
    accept: Callable[[str, tuple[int, ...]], Destination]


class PastMove(Dialog, frozen=True):
    """The play screen, asking for a move in the past. `then` runs once `target` has it."""

    target: PastTarget
    then: Action


class Amend(Dialog, frozen=True):
    """An amendment that has been worked out, for the players to confirm or cancel."""

    match: Match
    amendment: Amendment
    label: str  # as the log stores it
    title: Phrase
    also: Callable[[], None] | None = None  # saves something else in the same write


class Working(Dialog, frozen=True):
    """A wait while `work` runs on a thread of its own. The work returns what to say afterwards."""

    icon: str
    advice: Phrase
    work: Callable[[Job[Any]], Any]
    footer: Phrase = ""  # said beside the outcome
    stoppable: bool = False


class Trouble(Dialog, frozen=True):
    """A report of something that has gone wrong, with one key to go on."""

    title: Phrase
    words: Phrase
    key: Phrase
    action: Action
