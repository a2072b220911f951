"""The one table from places to screens.

A screen is imported when it is first opened, so start-up loads only the one that it shows.
"""

from display import places
from display.context import Context
from display.navigation import Place
from display.screen import Screen


def screen_for(ctx: Context, place: Place) -> Screen:
    # fmt: off
    match place:
        case places.Choose():
            from display.screens.common.menu import FixedMenu
            return FixedMenu(ctx, place)
        case places.Trouble():
            from display.screens.trouble import Trouble
            return Trouble(ctx, place)
        case places.Reading():
            from display.screens.common.reading import Reading
            return Reading(ctx, place)
        case places.AskText():
            from display.screens.common.keyboard import Keyboard
            return Keyboard(ctx, place)
        case places.Working():
            from display.screens.common.working import Working
            return Working(ctx, place)

        case places.Home():
            from display.screens.start.home import Home
            return Home(ctx)
        case places.NewGame():
            from display.screens.start.new_game import NewGame
            return NewGame(ctx, place)
        case places.Shelf():
            from display.screens.shelf.titles import ShelfScreen
            return ShelfScreen(ctx)
        case places.TitleScoring():
            from display.screens.shelf.scoring import TitleScoring
            return TitleScoring(ctx, place)
        case places.AskScore():
            from display.screens.shelf.ask_score import AskScore
            return AskScore(ctx, place)
        case places.RuleSets():
            from display.screens.start.rule_sets import RuleChoice
            return RuleChoice(ctx, place.seating)
        case places.HouseRules():
            from display.screens.start.rule_sets import SwitchScreen
            return SwitchScreen(ctx, place.seating)
        case places.Checklist():
            from display.screens.start.checklist import Checklist
            return Checklist(ctx, place.setup, place.begin)

        case places.TryIt():
            from display.screens.learn.try_it import TryIt
            return TryIt(ctx)
        case places.Rules():
            from display.screens.learn.rules import Rules
            return Rules(ctx, place.setup)
        case places.Practice():
            from display.screens.learn.practice import Practice
            return Practice(ctx, place.setup, screen_for)
        case places.Demo():
            from display.screens.learn.practice import Demo
            return Demo(ctx, place.setup, screen_for)

        case places.Play() | places.SideAction() | places.PastMove() | places.MyBox():
            from display.screens.play.editors import editor_for
            from display.screens.play.screen import PlayScreen
            return PlayScreen(ctx, *editor_for(ctx, place))
        case places.ScoreSheet():
            from display.screens.play.score_sheet import ScoreSheet
            return ScoreSheet(ctx, place.match)
        case places.Clocks():
            from display.screens.play.clocks import Clocks
            return Clocks(ctx, place.match)
        case places.Paused():
            from display.screens.play.clocks import Paused
            return Paused(ctx, place.match)
        case places.GameMenu():
            from display.screens.play.menus import GameMenu
            return GameMenu(ctx, place.match)
        case places.Corrections():
            from display.screens.play.menus import Corrections
            return Corrections(ctx, place.match)
        case places.PlayerMenu():
            from display.screens.play.player_menu import PlayerMenu
            return PlayerMenu(ctx, place.match, place.seat)
        case places.Help():
            from display.screens.play.help import Help
            return Help(ctx, place)
        case places.Sides():
            from display.screens.play.sides import Sides
            return Sides(ctx, place.match)

        case places.Log():
            from display.screens.log.move_list import LogScreen
            return LogScreen(ctx, place.match, place.scorer)
        case places.Review():
            from display.screens.log.review import Review
            return Review(ctx, place.match, place.at)
        case places.WrongPlayer():
            from display.screens.log.review import WrongPlayer
            return WrongPlayer(ctx, place.match, place.at)
        case places.Amend():
            from display.screens.log.amending import AmendScreen
            return AmendScreen(ctx, place)

        case places.History():
            from display.screens.history.games import GameList
            return GameList(ctx, place.player)
        case places.Players():
            from display.screens.history.player_list import PlayerList
            return PlayerList(ctx)
        case places.ChoosePlayer():
            from display.screens.history.player_list import PlayerList
            return PlayerList(ctx, place)
        case places.PlayerPage():
            from display.screens.history.player import PlayerScreen
            return PlayerScreen(ctx, place.player)
        case places.ChooseTitle():
            from display.screens.history.title_list import TitleList
            return TitleList(ctx, place)
        case places.Leaderboard():
            from display.screens.history.leaderboard import LeaderboardScreen
            return LeaderboardScreen(ctx, place.title)
        case places.Share():
            from display.paint.painter import save_picture
            from display.screens.history.share import ShareScreen
            return ShareScreen(ctx, place.match, save_picture)
        case places.Story():
            from display.screens.history.story import StoryScreen
            return StoryScreen(ctx, place.match)
        case places.GameDate():
            from display.screens.history.date import DateScreen
            return DateScreen(ctx, place.match)
        case places.BgStats():
            from display.screens.history.bg_stats import BgStatsScreen
            return BgStatsScreen(ctx, place.match)

        case places.Settings():
            from display.screens.settings.menu import SettingsMenu
            return SettingsMenu(ctx)
        case places.Language():
            from display.screens.settings.language import LanguageScreen
            return LanguageScreen(ctx, place.first)
        case places.SettingsFault():
            from display.screens.settings.settings_fault import SettingsFault
            return SettingsFault(ctx)
        case places.Picture():
            from display.screens.settings.picture import PictureSettings
            return PictureSettings(ctx)
        case places.HardwareTest():
            from display.screens.settings.hardware_test import HardwareTest
            return HardwareTest(ctx)
        case places.ShutDown():
            from display.screens.settings.power import ShutDown
            return ShutDown(ctx)
        case places.CardReader():
            from display.screens.settings.find_reader import ReaderSetup
            return ReaderSetup(ctx)
        case places.Buttons():
            from display.screens.settings.buttons import ButtonSetup
            return ButtonSetup(ctx)
        case places.DateAndTime():
            from display.screens.settings.clock import DateAndTime
            return DateAndTime(ctx)
        case places.TimeZones():
            from display.screens.settings.clock import TimeZones
            return TimeZones(ctx, place.region)
        case places.About():
            from display.screens.settings.about import About
            return About(ctx)
        case places.Stick():
            from display.screens.settings.stick import Stick
            return Stick(ctx, place.only)
        case places.StickFiles():
            from display.screens.settings.stick_files import StickFiles
            return StickFiles(ctx, place)

        case places.Phones() if ctx.phones:
            from display.screens.phones.joining import Joining
            return Joining(ctx, ctx.phones)
        case places.Wifi():
            from display.screens.phones.wifi import WifiMenu
            return WifiMenu(ctx, place.phones)
        case places.Networks():
            from display.screens.phones.wifi import Networks
            return Networks(ctx, place.phones)

        case places.Tags():
            from display.screens.tags.overview import TagsOverview
            return TagsOverview(ctx)
        case places.TagPieces():
            from display.screens.tags.choosing import Pieces
            return Pieces(ctx, place.game)
        case places.Badges():
            from display.screens.tags.choosing import Badges
            return Badges(ctx)
        case places.Enrol():
            from display.screens.tags.enrol import Enrol
            return Enrol(ctx, place.meaning, place.game)
    # fmt: on
    raise LookupError(f"No screen for {place!r}")
