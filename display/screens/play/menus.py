"""The menus of the game on the table: its own, and Match the table."""

from collections.abc import Iterator
from functools import partial

from companion import sheet
from companion.engine.entry import SideAction
from companion.games import GAMES
from companion.live import preferences, side_actions
from companion.live.match import Match
from companion.messages import msg
from display import flows, places
from display.context import Context, Notice
from display.dialogs import MenuEntry
from display.navigation import Action, Destination
from display.screens.common.menu import Menu


class GameMenu(Menu[places.GameMenu]):
    def on_open(self) -> None:
        timeline = self.match.timeline
        self.game = timeline.setup.game
        self.title, self.aside = timeline.title, sheet.rules_in_words(timeline)

    def entries(self) -> list[MenuEntry]:
        return list(self._offered())

    def _offered(self) -> Iterator[MenuEntry]:
        ctx, match, game = self.ctx, self.match, GAMES[self.game]
        setup = match.timeline.setup
        if game.teaching:
            yield MenuEntry(msg("Rules"), places.Rules(setup), picture="icons/book")
        if game.about.checklist(setup):
            yield MenuEntry(msg("Set-up"), places.Checklist(setup), picture="icons/tick")
        if _side_actions(ctx, match, "corrections"):
            yield MenuEntry(Corrections.title, places.Corrections(match.id), picture="icons/pencil")
        yield from _side_actions(ctx, match, "game")
        if game.box_numbers:
            yield MenuEntry(msg("My box"), places.MyBox(game.id), picture="icons/box")
        note = msg("Times and pause")
        yield MenuEntry(msg("Clocks"), places.Clocks(match.id), note, picture="icons/clock")
        if setup.players[1:]:
            yield MenuEntry(msg("Face the player"), places.Sides(match.id), picture="icons/turn")
        if game.about.gives_advice:
            on = preferences.advice(ctx.store)
            flip = partial(preferences.set_advice, ctx.store, not on)
            yield MenuEntry(
                msg("Advice"), flip, msg("On") if on else msg("Off"), picture="icons/sun"
            )
        if ctx.phones:
            yield MenuEntry(msg("Phones"), places.Phones(), picture="icons/phone")
        yield MenuEntry(msg("Settings"), places.Settings(), picture="icons/sliders")
        yield MenuEntry(
            msg("Leave for later"), partial(flows.leave_table, ctx), picture="icons/home"
        )
        yield MenuEntry(msg("Abandon game"), self._abandon, style="danger", picture="icons/cross")

    def _abandon(self) -> Destination:
        ctx = self.ctx
        kept = ctx.table.abandon()
        words = msg("Game abandoned. It stays in History") if kept else msg("Game abandoned")
        take_back = msg("Undo"), partial(flows.resume, ctx, self.match.id)
        ctx.tell(Notice(words, "news", 10, take_back))
        return flows.to_table(ctx)


class Corrections(Menu[places.Corrections]):
    title = msg("Match the table")
    aside = msg("Each change is logged and can be undone")

    def on_open(self) -> None:
        self.game = self.match.timeline.setup.game

    def entries(self) -> list[MenuEntry]:
        return _side_actions(self.ctx, self.match, "corrections")


def _side_actions(ctx: Context, match: Match, menu: str) -> list[MenuEntry]:
    return [
        MenuEntry(
            side_action.label,
            _start(ctx, match, side_action),
            side_action.note,
            "plain",
            side_action.id,
            side_action.art,
        )
        for side_action in side_actions.on_offer(match)
        if side_action.menu == menu
    ]


def _start(ctx: Context, match: Match, side_action: SideAction) -> Action | None:
    def log_at_once() -> Destination:
        side_actions.log_beside_the_turn(match, side_action.moves)
        return flows.after_correction(ctx, match)

    if side_action.entry:
        return places.SideAction(match.id, side_action.id)
    return log_at_once if side_action.moves else None
