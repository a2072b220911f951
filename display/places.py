"""Every screen, as a value that says which one and of what. `routes` turns one into its screen."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from companion.device.jobs import Job
from companion.engine.amendments import Amendment
from companion.engine.entry import AnyEntry
from companion.engine.moves import Move
from companion.engine.scores import Score
from companion.engine.setup import Setup, Topic
from companion.live.match import Match
from companion.live.targets import PastTarget
from companion.messages import Phrase
from companion.starting.seating import Seating
from display.device import Medium
from display.navigation import Action, Destination, Place
from display.phone_switch import PhoneSwitch
from display.scene import Style

# Dialogs


class MenuEntry(Struct, frozen=True):
    """With no action it is shown dimmed. `name` is needed only if labels may repeat."""

    label: Phrase
    action: Action | None
    note: Phrase = ""
    style: Style = "plain"
    name: str = ""
    picture: str = ""


class Choose(Place, frozen=True):
    """`lead` is a paragraph above the entries. `game` lends its ground and emblem."""

    title: Phrase
    entries: Sequence[MenuEntry]
    lead: Phrase = ""
    game: str = ""


class Trouble(Place, frozen=True):
    title: Phrase
    words: Phrase
    key: Phrase
    action: Action


class Reading(Place, frozen=True):
    title: Phrase
    topics: Sequence[Topic]
    aside: Phrase = ""


class AskText(Place, frozen=True):
    """`accept` may refuse the text by raising; the keyboard then stays open."""

    prompt: Phrase
    text: str
    accept: Callable[[str], Destination]
    longest: int = 0  # if more than a player's name
    exact: bool = False  # as for a password: no capital is guessed, and every sign is offered


class Working(Place, frozen=True):
    """`work` runs on a thread of its own, and returns what to say."""

    icon: str
    advice: Phrase
    work: Callable[[Job[Any]], Any]
    footer: Phrase = ""  # said beside the outcome
    stoppable: bool = False


# Starting


class Home(Place, frozen=True): ...


class NewGame(Place, frozen=True):
    """`own_rules` gives the key for a game whose rules are not a set of switches."""

    seating: Seating
    own_rules: Callable[[], MenuEntry] | None = None


class Shelf(Place, frozen=True): ...


class TitleScoring(Place, frozen=True):
    seating: Seating
    then: Destination


class AskScore(Place, frozen=True):
    title: Phrase
    value: Score
    accept: Callable[[Score], Destination]


class RuleSets(Place, frozen=True):
    seating: Seating


class HouseRules(Place, frozen=True):
    seating: Seating


class Checklist(Place, frozen=True):
    setup: Setup
    begin: Action | None = None


# Learning


class TryIt(Place, frozen=True): ...


class Rules(Place, frozen=True):
    setup: Setup


class Practice(Place, frozen=True):
    setup: Setup


class Demo(Place, frozen=True):
    setup: Setup


# Playing


class OfGame(Place, frozen=True):
    """Of a saved game, on the table or not."""

    match: Match


class Play(OfGame, frozen=True): ...


class GameMenu(OfGame, frozen=True): ...


class PlayerMenu(OfGame, frozen=True):
    seat: int


class Corrections(OfGame, frozen=True): ...


class SideAction(OfGame, frozen=True):
    entry: AnyEntry
    back: bool = False  # afterwards to the screen below, rather than to the game


class MyBox(Place, frozen=True):
    """A game's printed numbers or, with `match`, those that it was played with."""

    game: str
    match: Match | None = None
    at: Move | None = None


class Help(Place, frozen=True):
    setup: Setup
    question: Phrase
    answer: Phrase
    tiles: bool  # whether the screen below has the seats' tiles to tap


class Sides(OfGame, frozen=True): ...


class ScoreSheet(OfGame, frozen=True): ...


class Clocks(OfGame, frozen=True): ...


class Paused(OfGame, frozen=True): ...


# The log


class Log(OfGame, frozen=True):
    scorer: int | None = None


class Review(OfGame, frozen=True):
    at: int


class WrongPlayer(OfGame, frozen=True):
    at: int


class PastMove(Place, frozen=True):
    """Entering one move in the past. `then` follows once `target` has it."""

    target: PastTarget
    then: Action


class Amend(OfGame, frozen=True):
    amendment: Amendment
    label: str  # as the log stores it
    title: Phrase
    also: Callable[[], None] | None = None  # saved with it


# History


class History(Place, frozen=True):
    player: int | None = None


class Players(Place, frozen=True): ...


class PlayerPage(Place, frozen=True):
    player: int


class ChoosePlayer(Place, frozen=True):
    title: Phrase
    choose: Callable[[int], Destination]
    but: int | None = None


class TitleOption(Struct, frozen=True):
    key: str
    label: Phrase
    games: int
    choose: Action


class ChooseTitle(Place, frozen=True):
    options: Sequence[TitleOption]


class Leaderboard(Place, frozen=True):
    title: str = ""  # its key; empty for all titles


class Story(OfGame, frozen=True): ...


class Share(OfGame, frozen=True): ...


class GameDate(OfGame, frozen=True): ...


class BgStats(OfGame, frozen=True): ...


# Settings


class Settings(Place, frozen=True): ...


class Language(Place, frozen=True):
    first: bool = False


class SettingsFault(Place, frozen=True): ...


class Picture(Place, frozen=True): ...


class HardwareTest(Place, frozen=True): ...


class ShutDown(Place, frozen=True): ...


class CardReader(Place, frozen=True): ...


class Buttons(Place, frozen=True): ...


class DateAndTime(Place, frozen=True): ...


class About(Place, frozen=True): ...


class TimeZones(Place, frozen=True):
    region: str = ""


class Stick(Place, frozen=True):
    only: str = ""  # the one thing to do with it


class StickFiles(Place, frozen=True):
    medium: Medium
    restoring: bool  # else importing


# Phones


class Phones(Place, frozen=True): ...


class Wifi(Place, frozen=True):
    phones: PhoneSwitch


class Networks(Place, frozen=True):
    phones: PhoneSwitch


# Tags


class Tags(Place, frozen=True): ...


class TagPieces(Place, frozen=True):
    game: str


class Badges(Place, frozen=True): ...


class Enrol(Place, frozen=True):
    meaning: str
    game: str = ""
