"""The old play screens' ways to one another."""

from companion.engine.game import Facts
from companion.live.match import Match
from display.context import Context
from display.navigation import Screen
from display.screens.looks import look


def score_sheet(ctx: Context, match: Match) -> Screen:
    from display.screens.play.score_sheet import ScoreSheet

    return ScoreSheet(ctx, match)


def log(ctx: Context, match: Match) -> Screen:
    """Of any saved game, on the table or not. Its moves can be stepped through and amended."""
    from display.screens.old.pages import LogScreen

    return LogScreen(ctx, match)


def game_menu(ctx: Context, match: Match) -> Screen:
    from display.screens.old.menu import GameMenu

    return GameMenu(ctx, match)


def corrections(ctx: Context, match: Match) -> Screen:
    return look(match.timeline.setup.game).corrections(ctx)


def rescoring(ctx: Context, match: Match, facts: Facts) -> Screen | None:
    from display.screens.old.amending import offer_rescoring

    return offer_rescoring(ctx, match, facts)


def player_menu(ctx: Context, match: Match, seat: int) -> Screen:
    from display.screens.old.player_menu import PlayerMenu

    return PlayerMenu(ctx, match, seat)
