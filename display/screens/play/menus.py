"""The menus of the game on the table: its own, and Match the table."""

from functools import partial

from companion import sheet
from companion.engine.playable import Errand
from companion.games import GAMES
from companion.live import mending, preferences
from companion.live.match import Match
from companion.messages import msg
from display import flows, places
from display.context import Context, Notice
from display.navigation import Action, Destination
from display.places import MenuEntry
from display.screens.common.menu import Menu


class GameMenu(Menu):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match
        self.title, self.aside = (
            match.timeline.title,
            sheet.rules_in_words(match.timeline),
        )
        self.game = match.timeline.setup.game

    def entries(self) -> list[MenuEntry]:
        ctx, match = self.ctx, self._match
        setup = match.timeline.setup
        guide, advice = GAMES[setup.game].guide, preferences.advice(ctx.store)
        offered = (
            (GAMES[setup.game].teaches, msg("Rules"), places.Rules(setup), "", "book"),
            (guide.checklist(setup), msg("Set-up"), places.Checklist(setup), "", "tick"),
            (_errands(ctx, match, "corrections"), _MATCH, places.Corrections(match), "", "pencil"),
            (GAMES[setup.game].has_box, msg("My box"), places.MyBox(setup.game), "", "box"),
            (True, msg("Clocks"), places.Clocks(match), msg("Times and pause"), "clock"),
            (setup.players[1:], msg("Face the player"), places.Sides(match), "", "turn"),
            (
                GAMES[setup.game].gives_advice,
                msg("Advice"),
                partial(preferences.set_advice, ctx.store, not advice),
                msg("On") if advice else msg("Off"),
                "sun",
            ),
            (ctx.phones, msg("Phones"), places.Phones(), "", "phone"),
            (True, msg("Settings"), places.Settings(), "", "sliders"),
            (True, msg("Leave for later"), partial(flows.home, ctx), "", "home"),
        )
        *first, leave = (
            MenuEntry(label, action, note, picture=f"icons/{icon}")
            for wanted, label, action, note, icon in offered
            if wanted
        )
        abandon = MenuEntry(
            msg("Abandon game"), self._abandon, style="danger", picture="icons/cross"
        )
        return [*first[:3], *_errands(ctx, match, "game"), *first[3:], leave, abandon]

    def _abandon(self) -> Destination:
        ctx = self.ctx
        kept = ctx.table.abandon()
        words = msg("Game abandoned. It stays in History") if kept else msg("Game abandoned")
        take_back = msg("Undo"), partial(flows.resume, ctx, self._match.id)
        ctx.tell(Notice(words, "news", 10, take_back))
        return flows.to_table(ctx)


_MATCH = msg("Match the table")


class Corrections(Menu):
    title = _MATCH
    aside = msg("Each change is logged and can be undone")

    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match, self.game = match, match.timeline.setup.game

    def entries(self) -> list[MenuEntry]:
        return _errands(self.ctx, self._match, "corrections")


def _errands(ctx: Context, match: Match, menu: str) -> list[MenuEntry]:
    return [
        MenuEntry(
            errand.label, _start(ctx, match, errand), errand.note, "plain", errand.id, errand.art
        )
        for errand in mending.errands(match)
        if errand.menu == menu
    ]


def _start(ctx: Context, match: Match, errand: Errand) -> Action | None:
    def log_at_once() -> Destination:
        mending.log_beside_the_turn(match, errand.moves)
        return flows.logged(ctx, match)

    if errand.entry:
        return places.Errand(match, errand.entry, back=errand.menu == "corrections")
    return log_at_once if errand.moves else None
