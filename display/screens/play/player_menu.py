"""What a tap on a player's tile offers, under an account of their score."""

from functools import partial

from companion.engine import gaps
from companion.engine.corrections import ADJUST
from companion.engine.gaps import actions_in
from companion.engine.moves import IllegalMove
from companion.live import side_actions
from companion.messages import joined, msg, msg_n
from display import dialogs, flows, places
from display.dialogs import MenuEntry
from display.navigation import Destination
from display.screens.common.menu import Menu
from display.screens.log import edits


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
