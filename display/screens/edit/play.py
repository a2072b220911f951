"""Edit this play: a key for each seat, and one for everything else that can be changed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from companion.details import LONGEST_PLACE
from companion.editing.editor import PlayEditor, WouldLose, length_in_words
from companion.engine.moves import Caption
from companion.engine.scores import Score, digits
from companion.formats import day_and_time, number, team_name
from companion.live import side_actions
from companion.live.tabletop import is_unplayed
from companion.messages import Phrase, all_of, joined, msg
from companion.names import is_placeholder
from companion.pad.any_game.title import LONGEST_TITLE, WAYS_TO_SCORE, Title
from companion.pad.moves import START
from companion.pad.sums import evaluate
from display import dialogs, flows, places
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, BackTo, Destination
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common import seats
from display.screens.common.pager import Pager

T = TypeVar("T")
_SEATS, _PARTS = BODY.split(0, 0, gap=14)
_UNDO, _REDO = BAR.trim(left=410).columns(2)
_PAGE_KEYS = BAR.trim(left=156).left(248)
_SEATS_TO_A_PAGE = 12
_HERE = BackTo(places.EditPlay)


def _two_lines(scene: Scene, cell: Rect, heading: Phrase, words: Phrase) -> None:
    """Draw the face of a key: a small heading, above words that may be of any length."""
    scene.box(cell, theme.KEY)
    face = cell.inset(9, 0).middle(cell.w - 18, 46)
    scene.text(face.top(20), heading, 15, theme.MUTED)
    scene.text(face.bottom(26), words or "–", 18, bold=True, elastic=True)


def _then_here(change: Callable[[T], None]) -> Callable[[T], Destination]:
    """Return a function that makes a change with a dialog's answer, and closes the dialog."""

    def accept(answer: T) -> Destination:
        change(answer)
        return _HERE

    return accept


class EditPlay(Screen[places.EditPlay]):
    """All that can be changed about a play, with Undo and Redo for those changes."""

    def on_open(self) -> None:
        self._editor, self._pager = PlayEditor(self.ctx.store, self.match), Pager(_SEATS_TO_A_PAGE)

    def build(self, scene: Scene) -> None:
        editor = self._editor
        scene.ground(style_of(editor.setup.game).palette)
        scene.title(msg("Edit this play"), self.match.timeline.title)
        self._seat_keys(scene)
        parts = list(self._parts())
        for (label, value, action), cell in zip(parts, _PARTS.grid(2, 4), strict=False):
            _two_lines(scene, cell, label, value)
            scene.zone(label, cell, action, group="parts")
        scene.back(likely=True)
        self._history_key(scene, _UNDO, msg("Undo"), editor.undo_label, editor.undo)
        self._history_key(scene, _REDO, msg("Redo"), editor.redo_label, editor.redo)

    def _history_key(
        self, scene: Scene, cell: Rect, label: Phrase, what: Caption | None, action: Action
    ) -> None:
        note = what or ""
        scene.key(label, cell, action if what else None, note=note, counts_once=True)

    def _seat_keys(self, scene: Scene) -> None:
        """Add a key for each player, and one for a latecomer if there is room."""
        players, teams = self._editor.setup.players, self.match.timeline.standing.teams
        team_of = {seat: team_name(at) for at, team in enumerate(teams) for seat in team}
        shown = self._pager.shown(scene, range(len(players) + self._editor.has_room), _PAGE_KEYS)
        cells = _SEATS.grid(1, 5) if len(players) <= 4 else _SEATS.grid(2, 6, gap=4)
        for seat, cell in zip(shown, cells, strict=False):
            if seat == len(players):
                label = msg("Seat a latecomer")
                ask = seats.ask_latecomer(self.ctx, self._editor, places.EditPlay, lambda: _HERE)
                scene.key(label, cell, ask, style="quiet", size=18, group="seats")
                continue
            team = team_of[seat] if len(teams) > 1 and seat in team_of else ""
            heading = joined(" · ", msg("Seat {seat}", seat=seat + 1), team)
            _two_lines(scene, cell, heading, players[seat])
            scene.zone(f"Seat {seat + 1}", cell, partial(self._seat_menu, seat), group="seats")

    def _parts(self) -> Iterator[tuple[Phrase, Phrase, Action]]:
        """Yield the label, the present value and the action of each part but the seats."""
        editor, match = self._editor, self.match
        timeline, details = match.timeline, match.state.details
        if editor.on_pad:
            title, rename = editor.title, partial(editor.set_title, folders=self.ctx.rule_folders)
            ask_title = dialogs.AskText(msg("Title"), title.name, _then_here(rename), LONGEST_TITLE)
            yield msg("Title"), title.name, ask_title
            scoring = dialogs.AskScoring(title, self._set_scoring)
            yield msg("Scoring"), WAYS_TO_SCORE[title.scoring][0], scoring
            mode = editor.setup.mode
            teams = dialogs.AskTeams(editor.setup.players, title, mode, self._set_teams)
            yield msg("Teams"), timeline.about.modes[mode].label, teams
            yield self._who_wins()
        yield msg("Date"), day_and_time(details.date), places.GameDate(match.id)
        minutes = dialogs.AskScore(
            msg("Length in minutes"), details.minutes or None, self._set_length
        )
        yield msg("Length"), length_in_words(match), minutes
        set_place = _then_here(editor.set_place)
        place = dialogs.AskText(msg("Where"), details.place, set_place, LONGEST_PLACE)
        yield msg("Where"), details.place, place
        yield msg("Note"), " ".join(details.note.split())[:80], places.PlayNote(match.id)
        if not editor.on_pad and match is self.ctx.match and is_unplayed(timeline):
            yield msg("Players"), flows.BACK_TO_SEATING, partial(flows.back_to_seating, self.ctx)

    def _who_wins(self) -> tuple[Phrase, Phrase, Action]:
        """Return the key that names the winners or, until the end, turns highest into lowest."""
        match, title = self.match, self._editor.title
        if any(action.id == "winners" for action in side_actions.on_offer(match)):
            winners = all_of(match.timeline.names[seat] for seat in match.timeline.standing.winners)
            return msg("Who won?"), winners, places.SideAction(match.id, "winners")
        words = msg("Lowest wins") if title.lowest_wins else msg("Highest wins")
        shown = "" if title.scoring == "winners" else words
        return msg("Who wins"), shown, dialogs.AskScoring(title, self._set_scoring)

    def _seat_menu(self, seat: int) -> dialogs.Choose:
        editor, name = self._editor, self._editor.setup.players[seat]
        editor.require_person(seat)
        prompt = msg("Who is in seat {seat}?", seat=seat + 1)
        put = _then_here(partial(editor.seat, seat))
        retyped = partial(seats.retyped, self.ctx, editor, seat, put, lambda: _HERE)
        typed = dialogs.AskName(prompt, "" if is_placeholder(name) else name, retyped)
        move = _then_here(editor.move_up)
        people = [at for at, level in enumerate(editor.setup.levels) if not level]
        up = partial(move, seat) if seat - 1 in people else None
        down = partial(move, seat + 1) if seat + 1 in people else None
        stays = msg("The scores stay with the seat")
        goes = msg("The scores go with the player") if editor.on_pad else stays
        entries = [
            MenuEntry(msg("Type a name"), typed, stays, picture="icons/pencil"),
            seats.known_player(self.ctx, prompt, put, stays),
            MenuEntry(msg("Move up"), up, goes, picture="icons/up"),
            MenuEntry(msg("Move down"), down, goes, picture="icons/down"),
        ]
        if (text := editor.starting_scores.get(seat)) is not None:
            score, mend = evaluate(text), partial(self._set_starting_score, seat)
            ask = seats.ask_starting_score(editor, name, score, mend)
            entries.append(MenuEntry(START.label, ask, number(score), picture="icons/sum"))
        if editor.can_remove_seats:
            remove = partial(self._once_agreed, partial(editor.remove_seat, seat))
            note = msg("As if they had never played")
            entries.append(MenuEntry(msg("Remove"), remove, note, picture="icons/cross"))
        fixed = msg("To play with more or fewer players, abandon this game and start another.")
        begun = not (editor.on_pad or editor.match.timeline.standing.finished)
        return dialogs.Choose(name, entries, fixed if begun else "", editor.setup.game)

    def _set_starting_score(self, seat: int, score: Score) -> Destination:
        self._editor.set_starting_score(seat, digits(score))
        return _HERE

    def _set_length(self, minutes: Score) -> Destination:
        self._editor.set_length(digits(minutes))
        return _HERE

    def _set_scoring(self, title: Title) -> Destination:
        return self._once_agreed(partial(self._editor.set_scoring, title))

    def _set_teams(self, mode: str, teams: tuple[int, ...]) -> Destination:
        return self._once_agreed(partial(self._editor.set_teams, mode, teams))

    def _once_agreed(self, change: Callable[[bool], None]) -> Destination:
        """Make a change. If it cannot carry all the scores over, say so first."""
        try:
            change(False)
        except WouldLose as loss:
            go_on = partial(_then_here(change), True)
            entry = MenuEntry(msg("Change it"), go_on, msg("Undo brings it all back"), "primary")
            return dialogs.Choose(msg("Apply the change?"), [entry], loss.message)
        return _HERE
