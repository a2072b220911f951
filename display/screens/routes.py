"""The ways between the parts of the interface.

Screens are imported when first opened: they may then lead to one another in any direction, and
start-up loads only the one it shows.
"""

from collections.abc import Callable
from functools import partial

from companion.engine.game import Facts, Setup
from companion.errors import CompanionError, RecordError
from companion.live.match import Match
from companion.storage.key_values import ON_THE_TABLE
from companion.storage.safety import spares
from display.context import Context, Notice
from display.navigation import Action, Destination, Goto, Screen
from display.screens.looks import look
from display.screens.play.desk import LiveDesk


def start(ctx: Context) -> Goto:
    """The game in progress if there is one, else Home."""
    ctx.match = None
    if game_id := ctx.store.preferences.get(ON_THE_TABLE):
        try:
            return _table(ctx, Match(ctx.store, int(game_id), ctx.now))
        except CompanionError as error:
            _cannot_open(ctx, int(game_id), error)
    return Goto(_home(ctx))


def spare_offer(
    ctx: Context, game_id: int, show: Callable[[int], Destination]
) -> tuple[str, Action] | None:
    """For a game that no longer replays. `show` is given the number of its revived copy."""
    if not (spare := spares.find(ctx.store, game_id)):
        return None
    return "Use its spare copy", lambda: show(spares.revive(ctx.store, game_id, spare))


def _cannot_open(ctx: Context, game_id: int, error: CompanionError) -> None:
    garbled = isinstance(error, RecordError)
    offer = spare_offer(ctx, game_id, partial(resume, ctx)) if garbled else None
    ctx.tell(
        Notice(f"Game {game_id} is kept, but cannot be opened. {error}", "refusal", None, offer)
    )


def home(ctx: Context) -> Goto:
    """Leaves the game on the table for later."""
    with ctx.store.transaction():
        if ctx.match:
            ctx.match.keep_draft(ctx.match.draft)
        ctx.store.preferences.put({ON_THE_TABLE: None})
    ctx.match = None
    return Goto(_home(ctx))


def resume(ctx: Context, game_id: int) -> Goto | None:
    try:
        match = Match(ctx.store, game_id, ctx.now)
    except RecordError as error:
        _cannot_open(ctx, game_id, error)
        return None
    ctx.store.preferences.put({ON_THE_TABLE: str(game_id)})
    known = match.timeline.game.known(match.timeline.state)
    if any(match.box.get(key, value) != value for key, value in known.items()):
        offer = "Rescore with My box", lambda: rescoring(ctx, match, match.box)
        ctx.tell(Notice("This game has other printed numbers than My box", "news", None, offer))
    return _table(ctx, match)


def begin(ctx: Context, setup: Setup) -> Goto:
    with ctx.store.transaction():
        match = Match.start(ctx.store, setup, ctx.now)
        ctx.store.preferences.put({ON_THE_TABLE: str(match.id)})
    return _table(ctx, match)


def back_to_game(ctx: Context) -> Goto:
    return _table(ctx, ctx.match) if ctx.match else Goto(_home(ctx))


def _table(ctx: Context, match: Match) -> Goto:
    ctx.match = match
    play = look(match.timeline.setup.game).play(ctx, LiveDesk(match))
    return Goto(play, score_sheet(ctx, match)) if match.timeline.standing.finished else Goto(play)


def _home(ctx: Context) -> Screen:
    from display.screens.start.home import Home

    return Home(ctx)


def score_sheet(ctx: Context, match: Match) -> Screen:
    from display.screens.play.score_sheet import ScoreSheet

    return ScoreSheet(ctx, match)


def log(ctx: Context, match: Match) -> Screen:
    """Of any saved game, on the table or not. Its moves can be stepped through and amended."""
    from display.screens.log.pages import LogScreen

    return LogScreen(ctx, match)


def game_menu(ctx: Context, match: Match) -> Screen:
    from display.screens.play.menu import GameMenu

    return GameMenu(ctx, match)


def corrections(ctx: Context, match: Match) -> Screen:
    return look(match.timeline.setup.game).corrections(ctx)


def rescoring(ctx: Context, match: Match, facts: Facts) -> Screen | None:
    from display.screens.log.amending import offer_rescoring

    return offer_rescoring(ctx, match, facts)


def player_menu(ctx: Context, match: Match, seat: int) -> Screen:
    from display.screens.play.player_menu import PlayerMenu

    return PlayerMenu(ctx, match, seat)


def clocks(ctx: Context, match: Match) -> Screen:
    from display.screens.history.clocks import Clocks

    return Clocks(ctx, match)


def bg_stats(ctx: Context, match: Match) -> Screen:
    from display.screens.history.bg_stats import BgStatsScreen

    return BgStatsScreen(ctx, match)


def history(ctx: Context) -> Screen:
    from display.screens.history.games import GameList

    return GameList(ctx)


def players(ctx: Context) -> Screen:
    from display.screens.history.player import PlayerScreen
    from display.screens.history.player_list import PlayerList

    return PlayerList(ctx, "Players", lambda player_id: PlayerScreen(ctx, player_id))


def settings(ctx: Context) -> Screen:
    from display.screens.settings.menu import SettingsMenu

    return SettingsMenu(ctx)


def settings_fault(ctx: Context) -> Screen:
    from display.screens.settings.settings_fault import SettingsFault

    return SettingsFault(ctx)
