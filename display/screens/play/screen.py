"""The play screen, and its variants for side actions, past moves and My box."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Literal

from companion import sheet
from companion.engine.corrections import AdjustScore
from companion.engine.entry import AnyEntry
from companion.engine.moves import Contested, IllegalMove, Slip
from companion.engine.prompts import Choice, Option
from companion.engine.timeline import Step, Timeline
from companion.games import GAMES
from companion.live import preferences
from companion.live.match import Match
from companion.live.move_editor import MoveEditor
from companion.live.my_box import BoxTarget, keep_box
from companion.live.tabletop import is_unplayed
from companion.live.targets import OVERTAKEN, LiveTarget, PastTarget, SideActionTarget, Target
from companion.messages import Phrase, msg
from companion.tags.book import Scan
from display import dialogs, flows, places
from display.context import Notice
from display.dialogs import MenuEntry
from display.games import style_of
from display.navigation import Action, Back, BackTo, Destination
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screen import P, Screen
from display.screens.play import status
from display.screens.play.tiles import draw_tiles, tile_rects
from display.views.canvas import AREA, STATUS, TILES, UNDO, Canvas
from display.views.plain import PLAIN

_GAIN_SECONDS = 1.6
_FAR_BACK = 5  # after so many moves are undone, the log is suggested instead


class EditorScreen(Screen[P]):
    """The base of the screens on which something is entered by answering prompts."""

    enter_selects = True

    def on_open(self) -> None:
        self.editor = MoveEditor(self.new_target())
        self._shown = self.editor.context.timeline
        self._style = style_of(self._shown.setup.game)
        self._played: tuple[float, tuple[Step, ...]] = (0.0, ())
        self._first_shown: dict[str, float] = {}  # of the options that can be chosen too soon
        self._question: Phrase = ""  # to which those belong

    def new_target(self) -> Target:
        """Return the target that takes what is entered."""
        raise NotImplementedError

    def on_done(self) -> Destination:
        """Return where to go, now that the target has all that it was opened for."""
        raise NotImplementedError

    def build(self, scene: Scene) -> None:
        editor, style, match = self.editor, self._style, self.editor.match
        editor.advice = preferences.advice(self.ctx.store)
        prompt, timeline = editor.prompt, editor.context.timeline
        known = self._first_shown if prompt.question == self._question else {}
        self._question = prompt.question
        self._first_shown = {
            option.id: known.get(option.id, self.ctx.now())
            for option in prompt.options
            if option.too_soon
        }
        view = style.views.get(type(prompt.subject), PLAIN)
        tiles = tile_rects(len(timeline.names)) if view.tiles else ()
        line = STATUS.at_y(tiles[-1].bottom_edge + 2 if tiles else TILES.y)
        area = Rect(AREA.x, line.bottom_edge + 2, AREA.w, AREA.bottom_edge - line.bottom_edge - 2)
        played, stored = self._just_played(timeline), self.ctx.store.preferences
        thinking_ms = match.clock.ms if match else 0
        canvas = Canvas(scene, prompt, timeline, self._action_of, stored, area, played, thinking_ms)
        self.takes_text = any(option.types for option in prompt.options)
        scene.ground(style.palette)
        scene.focus_id = f"{len(timeline.steps)} {prompt.focus_id}"
        scene.question = prompt.question
        view.lay_out(canvas)
        if match:
            status.draw_in_play(scene, line, self.ctx, editor, view.tiles, self._action_of)
        else:
            status.draw_with_cancel(scene, line, editor, prompt)
        if tiles:
            draw_tiles(scene, style, timeline, prompt.seats[:1], _gains(canvas))
        if match:
            for seat, tile in enumerate(tiles):
                menu = partial(places.PlayerMenu, match.id, seat)
                scene.zone(f"Seat {seat + 1}", tile, menu, group="players")
        status.undo_key(scene, UNDO, editor.undo_label, self._undo)
        if isinstance(editor.target, PastTarget):
            scene.box(Rect(0, 0, theme.WIDTH, theme.HEIGHT), None, theme.GOLD, 0)

    def typed(self, text: str) -> Destination:
        for option in self.editor.prompt.options:
            if text in option.types:
                return self._choose(option)
        return None

    def scanned(self, scan: Scan) -> Action | None:
        choice = scan.meaning and self.editor.scanned(scan.meaning, scan.tag)
        return partial(self._take, self.editor.take, choice) if choice else None

    def remedy(self, error: Exception, refused: Action) -> tuple[Phrase, Action] | None:
        if not (isinstance(error, IllegalMove) and error.fix and self.editor.match):
            return None
        fix, match = error.fix, self.editor.match
        seen = match.timeline.steps, match.draft

        def correct_and_retry() -> Destination:
            if seen != (match.timeline.steps, match.draft):  # as by a phone
                self.ctx.tell(Notice(msg("The game has moved on. Look again"), "refusal"))
                return None
            self.ctx.tell(self.editor.correct(fix))
            return None if isinstance(fix, Slip) else refused()

        return self.editor.label_of_fix(fix), correct_and_retry

    def _undo(self) -> Destination:
        if self.editor.match and _would_undo_the_start(self.editor.match):
            return flows.back_to_seating(self.ctx)
        self.editor.undo()
        if self.editor.match and len(self.editor.match.state.log.undone) == _FAR_BACK:
            self.ctx.tell(msg("To change one old move and keep the rest, Redo and use Log"))
        return None

    def _action_of(self, option: Option) -> Action:
        return partial(self._choose, option)

    def _choose(self, option: Option) -> Destination:
        shown_for = self.ctx.now() - self._first_shown.get(option.id, -inf)
        return self._take(partial(self.editor.choose, shown_for=shown_for), Choice(option.id))

    def _take(self, take: Callable[[Choice], Phrase], choice: Choice) -> Destination:
        """Hand a choice to `take`, show any news, and go on if the target is now done."""
        if self.editor.match and (opened := self.editor.opened_by(choice)):
            return places.SideAction(self.editor.match.id, opened)
        try:
            news = take(choice)
        except Contested as contested:
            return self._ask_which(contested, choice)
        if news:
            self.ctx.tell(news)
        return self.on_done() if self.editor.target.done else None

    def _ask_which(self, contested: Contested, choice: Choice) -> dialogs.Choose:
        """Ask whether to keep what a phone has entered, or to use what was entered here."""

        def settle(how: Literal["keep", "use"]) -> Destination:
            return self._take(self.editor.take, Choice(choice.id, settles=how)) or Back()

        entries = [
            MenuEntry(contested.keep, partial(settle, "keep"), name="Keep"),
            MenuEntry(contested.use, partial(settle, "use"), name="Use"),
        ]
        game = self._shown.setup.game
        return dialogs.Choose(msg("Which is right?"), entries, lead=contested.message, game=game)

    def _just_played(self, timeline: Timeline) -> tuple[float, tuple[Step, ...]]:
        """Return how long ago the game last changed, and the steps added then, by any screen."""
        now, before = self.ctx.now(), self._shown.steps
        if self.editor.match and timeline is not self._shown:
            grew = not before or timeline.steps[len(before) - 1 : len(before)] == before[-1:]
            added = timeline.steps[len(before) :] if grew else ()
            self._shown, self._played = timeline, (now, added)
        return now - self._played[0], self._played[1]


class PlayScreen(EditorScreen[places.Play]):
    """The screen on which the moves of the game in play are logged."""

    def new_target(self) -> Target:
        return LiveTarget(self.match)

    def outdated(self) -> bool:
        return self.editor.target.done  # as by Redo

    def on_done(self) -> Destination:
        return flows.to_table(self.ctx)


class SideActionScreen(EditorScreen[places.SideAction | places.AdjustScore]):
    """The entry of a side action. One from Match the table leads back to that menu.

    If it changes who won, it says so on the score sheet instead.
    """

    def new_target(self) -> Target:
        self._was_in_play, self._to_menu = self.ctx.game_in_play, False
        self._before = self.match.timeline.standing
        if isinstance(self.place, places.AdjustScore):
            entry: AnyEntry = AdjustScore(self.place.seat)
        else:
            entry, menu = flows.side_action_entry(self.match, self.place.action_id)
            self._to_menu = menu == "corrections"
        self._target = SideActionTarget(self.match, entry)
        return self._target

    def outdated(self) -> bool:
        if overtaken := self._target.overtaken:
            self.ctx.tell(Notice(OVERTAKEN, "refusal", 8))
        return overtaken

    def on_done(self) -> Destination:
        game = flows.after_correction(self.ctx, self.match)
        before, now = self._before, self.match.timeline.standing
        if before.finished and now.finished and before.winners != now.winners:
            self.ctx.tell(msg("New result: {verdict}", verdict=sheet.verdict(self.match.timeline)))
            return game
        return Back() if self._to_menu and self.ctx.game_in_play == self._was_in_play else game


class PastMoveScreen(EditorScreen[dialogs.PastMove]):
    """The entry of a move in the past, for an amendment."""

    def new_target(self) -> Target:
        return self.place.target

    def on_done(self) -> Destination:
        return self.place.then()


class MyBoxScreen(EditorScreen[places.MyBox]):
    """A game's printed numbers. Nothing is kept until any rescoring has been agreed to."""

    def new_target(self) -> Target:
        ctx, place, game = self.ctx, self.place, GAMES[self.place.game]
        self._logged = logged = ctx.saved_game(place.game_id) if place.game_id else None
        numbers = logged.timeline.printed_numbers if logged else ctx.store.box(game.id).all()
        assert game.box_numbers
        self._target = BoxTarget(game, game.box_numbers.entry(place.at), numbers)
        return self._target

    def on_done(self) -> Destination:
        match, numbers = self.ctx.match, self._target.box.numbers
        if self._logged:
            return flows.rescore(self._logged, numbers) or BackTo(places.Log)
        keep = partial(keep_box, self.ctx.table, self.place.game, self._target.box)
        if match and match.timeline.setup.game == self.place.game:
            return flows.rescore(match, numbers, keep) or Back()
        keep()
        return Back()


def _would_undo_the_start(match: Match) -> bool:
    """Return whether Undo would take back the choice of a way to log, with nothing to redo."""
    log, half_entered = match.state.log, match.draft or match.state.set_aside[1]
    only_step = len(log.done) == 1 and not (log.undone or half_entered or log.done[0].entry.edit)
    if not (only_step and is_unplayed(match.timeline)):
        return False
    return any(line.move.kind != "printed" for line in log.done[0].entry.lines)


def _gains(canvas: Canvas) -> list[int]:
    """Return the points that each seat has just scored, for as long as its tile shows them."""
    gains = [0] * len(canvas.timeline.names)
    for step in canvas.steps_to_animate(_GAIN_SECONDS, scoring=True)[1]:
        for part in step.points:
            gains[part.seat] += int(part.amount)
    return gains
