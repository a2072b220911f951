"""The menus of the game on the table: its own, Match the table, and each player's."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from companion import sheet
from companion.editing.editor import PlayEditor
from companion.engine import amendments, gaps
from companion.engine.corrections import ADJUST
from companion.engine.entry import SideAction
from companion.engine.moves import IllegalMove, mover
from companion.games import GAMES
from companion.live import edits, preferences, side_actions
from companion.live.match import Match
from companion.live.tabletop import is_unplayed
from companion.messages import joined, msg, msg_n
from display import dialogs, flows, places
from display.context import Context
from display.dialogs import MenuEntry
from display.navigation import Action, Destination
from display.scene import Style
from display.screens.common import seats
from display.screens.common.menu import Menu


class GameMenu(Menu[places.GameMenu]):
    """The menu behind the play screen's Menu key."""

    most_rows = 5

    def on_open(self) -> None:
        timeline = self.match.timeline
        self.game = timeline.setup.game
        self.title, self.aside = timeline.title, sheet.rules_in_words(timeline)

    def entries(self) -> Iterator[MenuEntry]:
        ctx, match, game = self.ctx, self.match, GAMES[self.game]
        setup = match.timeline.setup
        if game.teaching:
            yield MenuEntry(msg("Rules"), places.Rules(setup), picture="icons/book")
        if game.about.checklist(setup):
            yield MenuEntry(msg("Set-up"), places.Checklist(setup), picture="icons/tick")
        if _offered(match, "corrections"):
            yield MenuEntry(Corrections.title, places.Corrections(match.id), picture="icons/pencil")
        yield from _side_action_entries(ctx, match, "game")
        if (editor := PlayEditor(ctx.store, match)).has_room:
            late = seats.ask_latecomer(ctx, editor, places.GameMenu, partial(flows.to_table, ctx))
            yield MenuEntry(msg("Seat a latecomer"), late, picture="icons/plus")
        yield MenuEntry(msg("Edit this play"), places.EditPlay(match.id), picture="icons/people")
        if game.box_numbers:
            yield MenuEntry(msg("My box"), places.MyBox(game.id), picture="icons/box")
        note = msg("Times and pause")
        yield MenuEntry(msg("Clocks"), places.Clocks(match.id), note, picture="icons/clock")
        if len(setup.players) > 1:
            yield MenuEntry(msg("Face the player"), places.Sides(match.id), picture="icons/turn")
        if game.about.gives_advice:
            on = preferences.advice(ctx.store)
            flip = partial(preferences.set_advice, ctx.store, not on)
            note = msg("On") if on else msg("Off")
            yield MenuEntry(msg("Advice"), flip, note, picture="icons/sun")
        if game.computer:
            hint = "" if match.timeline.setup.mode else msg("With Advice: who is winning")
            yield MenuEntry(msg("Story"), places.Story(match.id), hint, picture="icons/chart")
        if ctx.phones:
            yield MenuEntry(msg("Phones"), places.Phones(), picture="icons/phone")
        yield MenuEntry(msg("Settings"), places.Settings(), picture="icons/sliders")
        leave = partial(flows.leave_table, ctx)
        yield MenuEntry(msg("Leave for later"), leave, picture="icons/home")
        yield MenuEntry(msg("Abandon game"), self._abandon, style="danger", picture="icons/cross")
        if is_unplayed(match.timeline):
            back = partial(flows.back_to_seating, ctx)
            yield MenuEntry(flows.BACK_TO_SEATING, back, picture="icons/undo")

    def _abandon(self) -> Destination:
        flows.tell_abandoned(self.ctx, self.match.id, kept=self.ctx.table.abandon())
        return flows.to_table(self.ctx)


class Corrections(Menu[places.Corrections]):
    """The menu of corrections that make the device agree with the real table."""

    title = msg("Match the table")
    aside = msg("Each change is logged and can be undone")

    def on_open(self) -> None:
        self.game = self.match.timeline.setup.game
        if self.match is not self.ctx.match or not self.ctx.game_in_play:
            self.title = msg("Correct")  # as the score sheet's key is called

    def entries(self) -> Iterator[MenuEntry]:
        yield from _side_action_entries(self.ctx, self.match, "corrections")
        if self.match.timeline.standing.finished:  # in play, the game's own menu has it
            edit = places.EditPlay(self.match.id)
            yield MenuEntry(msg("Edit this play"), edit, picture="icons/people")


def _offered(match: Match, menu: str) -> list[SideAction]:
    """Return the side actions that the game offers now in one of its menus."""
    return [action for action in side_actions.on_offer(match) if action.menu == menu]


def _side_action_entries(ctx: Context, match: Match, menu: str) -> Iterator[MenuEntry]:
    for action in _offered(match, menu):
        start = _start(ctx, match, action)
        yield MenuEntry(action.label, start, action.note, name=action.id, picture=action.art)


def _start(ctx: Context, match: Match, side_action: SideAction) -> Action | None:
    """Return the action that begins a side action, or None if it cannot be done just now."""

    def log_at_once() -> Destination:
        side_actions.log_beside_the_turn(match, side_action.moves)
        if match.timeline.standing.due in (None, "final"):  # news would cover the result
            return flows.back_to_game(ctx, match)
        return flows.after_correction(ctx, match)

    if side_action.entry:
        return places.SideAction(match.id, side_action.id)
    return log_at_once if side_action.moves else None


class PlayerMenu(Menu[places.PlayerMenu]):
    """The menu behind a seat's tile, with that seat's points by source beside its title."""

    def on_open(self) -> None:
        self.game = self.match.timeline.setup.game

    def entries(self) -> Iterator[MenuEntry]:
        match, timeline, seat = self.match, self.match.timeline, self.place.seat
        self.title = name = timeline.names[seat]
        scored = {source: row[seat] for source, row in timeline.by_source().items() if row[seat]}
        parts = (joined(" ", source.label, points) for source, points in scored.items())
        self.aside = joined(" · ", *parts)
        is_player = seat < len(timeline.setup.players)  # and not a seat that the game adds
        if is_player and timeline.first(0).gap:  # a game in which actions can be logged as missed
            yield self._my_turn()
            yield from self._unlogged_turns()
            yield from self._latest_actions()
        log, note = places.Log(match.id, seat), msg("Move by move")
        yield MenuEntry(msg("Explain the score"), log, note, picture="icons/list")
        corrections = _offered(match, "corrections")
        if ADJUST in corrections:
            adjust = places.AdjustScore(match.id, seat)
            yield MenuEntry(msg("Adjust score"), adjust, ADJUST.note, picture="icons/sum")
        if corrections:
            mend, note = places.Corrections(match.id), msg("When the device is wrong")
            yield MenuEntry(msg("Match the table"), mend, note, picture="icons/pencil")
        if is_player and not timeline.setup.computer_at(seat):
            editor, done = PlayEditor(self.ctx.store, match), partial(flows.to_table, self.ctx)
            retyped = partial(seats.retyped, self.ctx, editor, seat, self._rename, done)
            rename = dialogs.AskName(msg("New name"), name, retyped)
            yield MenuEntry(msg("Rename"), rename, picture="icons/person")

    def _my_turn(self) -> MenuEntry:
        """Return the entry that skips to this seat's next turn, or says why it cannot."""
        again = self.match.timeline.standing.turn.seat == self.place.seat
        label = msg("A whole round was missed") if again else msg("It is my turn")
        try:
            missing = side_actions.gaps_before_turn_of(self.match, self.place.seat)
        except IllegalMove as refusal:
            return MenuEntry(label, None, refusal.message, picture="icons/play")
        count = gaps.actions_in(missing)
        note = msg_n("Logs {n} action as missed", "Logs {n} actions as missed", count)
        if not count:
            note = msg("Logs the draw as missed") if missing else msg("Ends the turn before")
        style: Style = "plain" if again else "primary"
        return MenuEntry(label, self._skip, note, style, picture="icons/play")

    def _unlogged_turns(self) -> Iterator[MenuEntry]:
        """Offer to insert a turn before each of this seat's last two.

        When nobody logs a turn, the next player's move ends up under this seat.
        """
        timeline = self.match.timeline
        for number, at in enumerate(gaps.latest_turns(timeline, self.place.seat, 2), 1):
            label = msg("I forgot to log round {round}", round=timeline.round_of(at))
            add = partial(flows.edit, edits.add_turn, self.match, at)
            move = timeline.steps[at].line.move.describe(timeline.names)
            name = timeline.names[gaps.seat_after_turn(timeline.first(at))]
            note = msg("Then {name} played: {move}", name=name, move=move)
            yield MenuEntry(label, add, note, name=f"Unlogged turn {number}", picture="icons/plus")

    def _latest_actions(self) -> Iterator[MenuEntry]:
        """Offer to change each of this seat's last two actions, with no search through the log."""
        timeline = self.match.timeline
        latest_first = reversed([*enumerate(line.move for line in timeline.lines)])
        own = (
            (at, move)
            for at, move in latest_first
            if amendments.is_logged_action(move) and mover(move) == self.place.seat
        )
        for number, (at, move) in enumerate(islice(own, 2), 1):
            label = msg("Change my move of round {round}", round=timeline.round_of(at))
            change = partial(flows.edit, edits.change, self.match, at)
            note, name = move.describe(timeline.names), f"Latest move {number}"
            yield MenuEntry(label, change, note, name=name, picture="icons/undo")

    def _skip(self) -> Destination:
        side_actions.skip_to(self.match, self.place.seat)
        return flows.to_table(self.ctx)

    def _rename(self, name: str) -> Destination:
        PlayEditor(self.ctx.store, self.match).set_players({self.place.seat: name})
        return flows.to_table(self.ctx)
