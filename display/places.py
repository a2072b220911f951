"""Every place that the panel can go to, as plain data. `display.routes` names each one's screen.

Whatever is alive, such as an open game or the phones' switch, a screen gets from its `Context`.
"""

from companion.engine.moves import Move
from companion.engine.setup import Setup, Topic
from companion.messages import Phrase
from display.device import Medium
from display.navigation import Place

# Starting


class Home(Place, frozen=True):
    """The first screen when no game is on the table."""


class Shelf(Place, frozen=True):
    """The titles under Other games."""


class OfSeating(Place, frozen=True):
    """The base of the places that work on the game that is being set up: `Screen.seating`."""


class NewGame(OfSeating, frozen=True):
    """The choice of players, and the keys that start the game."""


class TitleScoring(OfSeating, frozen=True):
    """The choice of how a title is scored."""


class RuleSets(OfSeating, frozen=True):
    """The choice of a rule set."""


class HouseRules(OfSeating, frozen=True):
    """The switches of the chosen rule set."""


class Deck(OfSeating, frozen=True):
    """What the deck of a computer player holds."""


class Checklist(Place, frozen=True):
    """The steps that set up the real table."""

    setup: Setup
    begins: bool = False  # whether Ready begins the game


class MyBox(Place, frozen=True):
    """The numbers printed on the players' copy of a game, or those that a saved game used."""

    game: str
    game_id: int | None = None  # of that saved game
    at: Move | None = None  # its move that logged the numbers to show first


# Learning


class TryIt(Place, frozen=True):
    """The menu of guided games, demos and rules."""


class Rules(Place, frozen=True):
    setup: Setup


class Practice(Place, frozen=True):
    setup: Setup


class Demo(Place, frozen=True):
    setup: Setup


class Help(Place, frozen=True):
    """A longer explanation of what the play screen is asking."""

    setup: Setup
    question: Phrase
    answer: Phrase
    tiles: bool  # whether the screen below has the seats' tiles to tap


class Reading(Place, frozen=True):
    """Pages of short topics."""

    title: Phrase
    topics: tuple[Topic, ...]


# Playing


class OfGame(Place, frozen=True):
    """The base of the places that show a saved game, on the table or not: `Screen.match`."""

    game_id: int


class Play(OfGame, frozen=True):
    """The screen on which moves are logged."""


class GameMenu(OfGame, frozen=True):
    """The menu behind the play screen's Menu key."""


class PlayerMenu(OfGame, frozen=True):
    seat: int


class Corrections(OfGame, frozen=True):
    """The menu called Match the table."""


class SideAction(OfGame, frozen=True):
    action_id: str


class AdjustScore(OfGame, frozen=True):
    seat: int


class Sides(OfGame, frozen=True):
    """The choice of which side of the device each player sits at."""


class ScoreSheet(OfGame, frozen=True):
    """The game's result, or its scores so far."""


class Clocks(OfGame, frozen=True):
    """Each player's thinking time, and the Pause key."""


class Allowance(OfGame, frozen=True):
    """The choice of a time to count down from."""


class Paused(OfGame, frozen=True):
    """The stopped clocks, which stand in for the play screen."""


class EditPlay(OfGame, frozen=True):
    """Everything that can be changed about a play but its moves."""


class PlayNote(OfGame, frozen=True):
    """The play's note, to read or to change."""


# The log. `at` is the index of a move.


class Log(OfGame, frozen=True):
    scorer: int | None = None  # lists only the moves that gave this seat points


class Review(OfGame, frozen=True):
    at: int


class WrongPlayer(OfGame, frozen=True):
    at: int


# History


class History(Place, frozen=True):
    player: int | None = None  # lists only this player's games


class Players(Place, frozen=True):
    """The list of saved players."""


class PlayerPage(Place, frozen=True):
    player: int


class Leaderboard(Place, frozen=True):
    title: str = ""  # its key; empty for all titles


class Story(OfGame, frozen=True):
    """The game's key moments and charts."""


class Share(OfGame, frozen=True):
    """The result as a picture, which opening this saves."""


class GameDate(OfGame, frozen=True):
    """The dials that correct when the game began."""


class BgStats(OfGame, frozen=True):
    """The QR code that adds the game to the BG Stats app."""


# Settings


class Settings(Place, frozen=True):
    """The menu for everything that is not a game."""


class Language(Place, frozen=True):
    first: bool = False  # asked at the first start, with no way back


class SettingsFault(Place, frozen=True):
    """The error in the settings file."""


class Hardware(Place, frozen=True):
    """The menu for the screen and for whatever is attached to the device."""


class Picture(Place, frozen=True):
    """The screen's rotation and brightness."""


class HardwareTest(Place, frozen=True):
    """A display of each touch, press and scan as it arrives."""


class ShutDown(Place, frozen=True):
    """The question before the device is powered off."""


class CardReader(Place, frozen=True):
    """The search for a card reader, and its options."""


class Buttons(Place, frozen=True):
    """The pin that each button is wired to."""


class DateAndTime(Place, frozen=True):
    """The dials that set the device's clock."""


class About(Place, frozen=True):
    """The version, and the device's checks on itself."""


class TimeZones(Place, frozen=True):
    region: str = ""  # empty for the list of regions


class Stick(Place, frozen=True):
    only: str = ""  # the one task to offer, such as "report"


class StickFiles(Place, frozen=True):
    medium: Medium
    restoring: bool  # else importing


# Phones


class Phones(Place, frozen=True):
    """The phones' switch, and the codes that they scan."""


class Wifi(Place, frozen=True):
    """The choice between a hotspot and a home network."""


class Networks(Place, frozen=True):
    """The Wi-Fi networks nearby."""


# Tags


class Tags(Place, frozen=True):
    """The menu called Cards and tags."""


class TagPieces(Place, frozen=True):
    game: str


class Badges(Place, frozen=True):
    """The choice of a player to make a badge for."""


class Enrol(Place, frozen=True):
    """The scanning of tags that are to have this meaning."""

    meaning: str
    game: str = ""  # goes on through all this game's pieces
