"""The one table that says which screen shows each place and dialog.

A screen is imported when it is first opened, so start-up loads only the one that it shows.
"""

from importlib import import_module
from typing import Any

from display import dialogs, places
from display.context import Context
from display.navigation import Dialog, Place
from display.screen import Screen

# Each is a module under `display.screens`, and then a class in it.
SCREENS: dict[type[Place | Dialog], str] = {
    places.Home: "start.home.Home",
    places.Shelf: "shelf.titles.ShelfScreen",
    places.NewGame: "start.new_game.NewGame",
    places.TitleScoring: "shelf.scoring.TitleScoring",
    places.RuleSets: "start.rule_sets.RuleChoice",
    places.HouseRules: "start.rule_sets.SwitchScreen",
    places.Deck: "start.checklist.Deck",
    places.Checklist: "start.checklist.Checklist",
    places.MyBox: "play.screen.MyBoxScreen",
    places.TryIt: "learn.try_it.TryIt",
    places.Rules: "learn.try_it.Rules",
    places.Practice: "learn.practice.Practice",
    places.Demo: "learn.practice.Demo",
    places.Help: "play.help.Help",
    places.Reading: "common.reading.Reading",
    places.Play: "play.screen.PlayScreen",
    places.GameMenu: "play.menus.GameMenu",
    places.PlayerMenu: "play.menus.PlayerMenu",
    places.Corrections: "play.menus.Corrections",
    places.SideAction: "play.screen.SideActionScreen",
    places.AdjustScore: "play.screen.SideActionScreen",
    places.Sides: "play.sides.Sides",
    places.ScoreSheet: "play.score_sheet.ScoreSheet",
    places.Clocks: "play.clocks.Clocks",
    places.Allowance: "play.clocks.AllowanceScreen",
    places.Paused: "play.clocks.Paused",
    places.EditPlay: "edit.play.EditPlay",
    places.PlayNote: "edit.note.PlayNote",
    places.Log: "log.moves.LogScreen",
    places.Review: "log.moves.Review",
    places.WrongPlayer: "log.moves.WrongPlayer",
    places.History: "history.games.GameList",
    places.Players: "history.lists.PlayerList",
    places.PlayerPage: "history.player.PlayerScreen",
    places.Leaderboard: "history.leaderboard.LeaderboardScreen",
    places.Story: "history.story.StoryScreen",
    places.Share: "history.sharing.ShareScreen",
    places.GameDate: "history.date.DateScreen",
    places.BgStats: "history.sharing.BgStatsScreen",
    places.Settings: "settings.menu.SettingsMenu",
    places.Language: "settings.menu.LanguageScreen",
    places.SettingsFault: "settings.about.SettingsFault",
    places.Hardware: "settings.menu.HardwareMenu",
    places.Picture: "settings.picture.PictureSettings",
    places.HardwareTest: "settings.hardware.HardwareTest",
    places.ShutDown: "settings.menu.ShutDown",
    places.CardReader: "settings.hardware.ReaderSetup",
    places.Buttons: "settings.hardware.ButtonSetup",
    places.DateAndTime: "settings.clock.DateAndTime",
    places.About: "settings.about.About",
    places.TimeZones: "settings.clock.TimeZones",
    places.Stick: "settings.stick.Stick",
    places.StickFiles: "settings.stick.StickFiles",
    places.Phones: "phones.joining.Joining",
    places.Wifi: "phones.wifi.WifiMenu",
    places.Networks: "phones.wifi.Networks",
    places.Tags: "tags.TagsOverview",
    places.TagPieces: "tags.Pieces",
    places.Badges: "tags.Badges",
    places.Enrol: "tags.Enrol",
    dialogs.Choose: "common.menu.FixedMenu",
    dialogs.ChoosePlayer: "history.lists.PlayerList",
    dialogs.ChooseTitle: "history.lists.TitleList",
    dialogs.AskText: "common.keyboard.Keyboard",
    dialogs.AskName: "common.keyboard.Keyboard",
    dialogs.ChooseDays: "history.days.Calendar",
    dialogs.AskScore: "shelf.scoring.AskScore",
    dialogs.AskScoring: "shelf.scoring.TitleScoring",
    dialogs.AskTeams: "edit.teams.TeamChoice",
    dialogs.PastMove: "play.screen.PastMoveScreen",
    dialogs.Amend: "log.amending.AmendScreen",
    dialogs.Working: "common.working.Working",
    dialogs.Trouble: "trouble.Trouble",
}


def screen_class(kind: type[Place | Dialog]) -> type[Screen[Any]]:
    """Import and return the class of screen that shows this kind of place or dialog."""
    module, _, name = SCREENS[kind].rpartition(".")
    found: type[Screen[Any]] = getattr(import_module(f"display.screens.{module}"), name)
    return found


def screen_for(ctx: Context, place: Place | Dialog) -> Screen[Any]:
    """Open a new screen for a place or dialog."""
    return screen_class(type(place))(ctx, place)
