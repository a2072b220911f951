"""The menus of the game on the table: its own, Match the table, and each player's."""

from collections.abc import Iterator
from functools import partial

from companion import sheet
from companion.engine import gaps
from companion.engine.corrections import ADJUST
from companion.engine.entry import SideAction
from companion.engine.gaps import actions_in
from companion.engine.moves import IllegalMove
from companion.games import GAMES
from companion.live import preferences, side_actions
from companion.live.match import Match
from companion.messages import joined, msg, msg_n
from display import dialogs, flows, places
from display.context import Context, Notice
from display.dialogs import MenuEntry
from display.navigation import Action, Destination
from display.screens.common.menu import Menu
from display.screens.log import edits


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


class PlayerMenu(Menu[places.PlayerMenu]):
    def on_open(self) -> None:
        self.game = self.match.timeline.setup.game

    def entries(self) -> list[MenuEntry]:
        match, timeline, seat = self.match, self.match.timeline, self.place.seat
        self.title = name = timeline.names[seat]
        parts = (
            joined(" ", source.label, points[seat])
            for source, points in timeline.by_source().items()
            if points[seat]
        )
        self.aside = joined(" · ", *parts)
        corrections = [
            side_action
            for side_action in side_actions.on_offer(match)
            if side_action.menu == "corrections"
        ]
        log, note = places.Log(match.id, seat), msg("Move by move")
        entries = [MenuEntry(msg("Explain the score"), log, note, picture="icons/list")]
        if ADJUST in corrections:
            adjust = places.AdjustScore(match.id, seat)
            entries.append(MenuEntry(msg("Adjust score"), adjust, ADJUST.note, picture="icons/sum"))
        if corrections:
            mend, note = places.Corrections(match.id), msg("When the device is wrong")
            entries.append(MenuEntry(msg("Match the table"), mend, note, picture="icons/pencil"))
        if seat >= len(timeline.setup.players):
            return entries
        rename = dialogs.AskText(msg("New name"), name, self._rename)
        turns = [self._my_turn(), *self._unlogged()] if timeline.first(0).gap else []
        entries.append(
            MenuEntry(msg("Rename"), rename, msg("In this game"), picture="icons/person")
        )
        return [*turns, *entries]

    def _my_turn(self) -> MenuEntry:
        again = self.match.timeline.standing.turn.seat == self.place.seat
        label = msg("A whole round was missed") if again else msg("It is my turn")
        try:
            missing = side_actions.gaps_before_turn_of(self.match, self.place.seat)
        except IllegalMove as refusal:
            return MenuEntry(label, None, refusal.message, picture="icons/play")
        count = actions_in(missing)
        note = msg_n("Logs {n} action as missed", "Logs {n} actions as missed", count)
        if not count:
            note = msg("Logs the draw as missed") if missing else msg("Ends the turn before")
        return MenuEntry(
            label, self._skip, note, "plain" if again else "primary", picture="icons/play"
        )

    def _unlogged(self) -> list[MenuEntry]:
        """A turn that nobody logged leaves the next player's move under this seat."""
        timeline = self.match.timeline
        return [
            MenuEntry(
                msg("Add my turn of round {round}", round=timeline.round_of(at)),
                partial(edits.add_turn, self.match, at),
                msg("Not mine: {move}", move=timeline.steps[at].line.move.describe(timeline.names)),
                name=f"Unlogged turn {number}",
                picture="icons/plus",
            )
            for number, at in enumerate(gaps.latest_turns(timeline, self.place.seat, 2), 1)
        ]

    def _skip(self) -> Destination:
        side_actions.skip_to(self.match, self.place.seat)
        return flows.to_table(self.ctx)

    def _rename(self, name: str) -> Destination:
        self.match.rename(self.place.seat, name)
        return flows.to_table(self.ctx)
