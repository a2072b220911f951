"""The frame of a play screen: player tiles, the status line, and Undo, Redo, Log and Menu."""

from contextlib import nullcontext
from functools import partial
from typing import Generic, TypeVar

from companion.engine.game import Setup, Standing
from companion.engine.moves import IllegalMove, Move, Names
from companion.engine.timeline import Line, Step
from companion.history.itemised import itemised
from companion.live.match import Draft
from companion.wording import signed
from display.context import Context
from display.navigation import Action, Back, Destination, Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, Rect
from display.scene.theme import Colour
from display.screens import routes
from display.screens.old.reminder import remind
from display.screens.play.desk import Desk
from display.screens.play.history_key import history_key
from display.screens.settings.reader import reader_mark

S = TypeVar("S")

TILES = Rect(8, 8, 784, 72)
STATUS = Rect(10, 82, 780, 40)
TABLE = Rect(8, 124, 784, 216)
ROW = Rect(8, 346, 784, 60)
_UNDO, MIDDLE, _LOG, _MENU = BAR.split(206, 0, 54, 54)

ANSWERED = "answered"  # a tap in the draft that logged a printed number
_FAR_BACK = 5  # moves undone
_GAIN_SECONDS = 1.6
_RISE_SECONDS = 0.2
_FIRST_FRAME_SECONDS = 0.015
FRAME_SECONDS = 0.04


class PlayScreen(Screen, Generic[S]):
    """A game's play screen fills in `draw`, `draw_table` and `draw_tile`."""

    def __init__(self, ctx: Context, desk: Desk) -> None:
        super().__init__(ctx)
        self.desk = desk
        self._played: tuple[float, tuple[Step, ...]] = (0.0, ())
        if desk.old:
            desk.keep_draft(self.taps_of(desk.old))

    @property
    def state(self) -> S:
        state: S = self.desk.state
        return state

    @property
    def setup(self) -> Setup:
        return self.desk.timeline.setup

    @property
    def names(self) -> Names:
        return self.desk.timeline.names

    @property
    def draft(self) -> Draft:
        return self.desk.draft

    def draw(self, scene: Scene, standing: Standing) -> None:
        """Everything between the tiles and the bar, and the middle of the bar."""
        raise NotImplementedError

    def draw_table(self, scene: Scene, move: Move | None) -> None:
        """The table alone, inside TABLE and with no keys, as it stands after `move`."""
        raise NotImplementedError

    def draw_tile(self, scene: Scene, tile: Rect, seat: int, active: bool) -> None:
        """A tile's ground, name and details. Its score goes at the bottom right."""
        raise NotImplementedError

    def taps_of(self, line: Line) -> Draft:
        """The draft that fills in an old move."""
        raise NotImplementedError

    def last_tap(self) -> str:
        """The draft's last tap, in words for the Undo key."""
        raise NotImplementedError

    def build(self, scene: Scene) -> None:
        standing = self.desk.timeline.standing
        scene.banner = TILES
        scene.stage = f"{len(self.desk.timeline.steps)}"
        self.draw(scene, standing)
        if match := self.desk.match:
            ctx = self.ctx
            scene.key("Log", _LOG, partial(routes.log, ctx, match), size=19, group="menu")
            scene.key(
                "Menu", _MENU, partial(routes.game_menu, ctx, match), icon="menu", group="menu"
            )
            reader_mark(scene, ctx, _MENU.part(-17, 3, 14, 14))
        else:
            cancel = _LOG.part(0, 0, _MENU.right - _LOG.x, 0)
            scene.key("Cancel", cancel, Back, control="" if self.draft else "undo")
            scene.box(Rect(0, 0, theme.WIDTH, theme.HEIGHT), None, theme.GOLD, 0)
        self.tiles(scene, standing, standing.due_seats[:1])
        self.undo_key(scene, _UNDO)

    def tiles(self, scene: Scene, standing: Standing, active: tuple[int, ...]) -> None:
        age, steps = self.flourish(scene, _GAIN_SECONDS)
        active = self.lit_seats(active)
        for seat, tile in enumerate(TILES.columns(len(self.names))):
            self.draw_tile(scene, tile, seat, seat in active)
            ink = theme.INK if seat in active else theme.TEXT
            score = str(standing.scores[seat]).replace("-", "−")
            place = tile.part(-88, 28, 80, 42)
            scene.text(place, score, theme.SCORE_SIZE, ink, bold=True, align="right")
            gain = sum(part.amount for step in steps for part in step.points if part.seat == seat)
            if gain:
                self._gain(scene, tile, int(gain), age)
            if match := self.desk.match:
                action = partial(routes.player_menu, self.ctx, match, seat)
                scene.zone(f"Seat {seat + 1}", tile, action, group="players")

    def lit_seats(self, due: tuple[int, ...]) -> tuple[int, ...]:
        return due

    def _gain(self, scene: Scene, tile: Rect, gain: int, age: float) -> None:
        area = tile.part(6, 29, tile.w - 97, 40)
        scene.items = [item for item in scene.items if not _inside(item.rect, area)]
        if age < _RISE_SECONDS:
            scene.changes_in(FRAME_SECONDS)
        pill = area.part(2, 2 + round(6 * max(0, 1 - age / _RISE_SECONDS)), 76, 32)
        scene.box(pill, theme.INK, theme.GOLD, 16)
        scene.text(pill, signed(gain), 24, theme.GOLD, bold=True, align="centre")

    def just_played(self, scene: Scene, seconds: float) -> tuple[float, tuple[Step, ...]]:
        """The last steps and their age, while an animation this long should still show them."""
        then, steps = self._played
        age, logged = self.ctx.now() - then, self.desk.timeline.steps
        if age >= seconds or not steps or not logged or logged[-1] is not steps[-1]:
            return age, ()
        if any(step.points for step in steps):
            scene.changes_in(seconds - age)
        return age, steps

    def flourish(self, scene: Scene, seconds: float) -> tuple[float, tuple[Step, ...]]:
        """As `just_played`, from the second frame on: the result of a tap comes first."""
        age, steps = self.just_played(scene, seconds)
        if age < _FIRST_FRAME_SECONDS and any(step.points for step in steps):
            scene.changes_in(_FIRST_FRAME_SECONDS)
            return age, ()
        return age, steps

    def status(self, scene: Scene, prompt: str, hint: str = "", room: Rect = STATUS) -> None:
        """What is expected next, and beside it a hint or why the scores last changed."""
        left, right = room.split(min(430, 14 + 10.6 * len(prompt)), 0)
        scene.text(left, prompt, 22, bold=True)
        if not self.desk.match:
            old = self.desk.old
            past = f"Was: {old.move.describe(self.names)}" if old else "Adding to the past"
            hint = f"{past}\n{self.how_to_change()}".strip()
        elif remind(scene, right, self.ctx, self.desk.match):
            return
        self.hint(scene, right, hint)

    def how_to_change(self) -> str:
        return ""

    def hint(self, scene: Scene, rect: Rect, text: str, colour: Colour = theme.GOLD) -> None:
        scene.text(rect, text, 18, colour, align="right", wrap=True, elastic=True)

    def last_points(self) -> str:
        steps = self.desk.timeline.steps
        return str(itemised(steps[-1].points, self.names)) if steps else ""

    def tap(self, tap: str) -> Destination:
        self.desk.keep_draft((*self.draft, tap))
        return None

    def play(self, *moves: Move | Line, draft: Draft = ()) -> Destination:
        before = self.desk.timeline
        destination = self.desk.play(moves, draft)
        if self.desk.match:
            after = self.desk.timeline
            self._played = self.ctx.now(), after.steps[len(before.steps) :]
            turns = after.standing.turns
            if before.standing.turns.last is None and turns.last is not None:
                final = self.names[turns.last % turns.seats]
                self.ctx.tell(
                    "The end is triggered, and play stops"
                    if turns.over
                    else f"Last round! {final} takes the final turn"
                )
        return destination

    def perform(self, action: Action) -> Destination:
        """One tap may close a play and begin the next: a crash must not fall between the two."""
        with self.desk.match.one_write() if self.desk.match else nullcontext():
            return action()

    def remedy(self, error: Exception, refused: Action) -> tuple[str, Action] | None:
        if not (isinstance(error, IllegalMove) and error.fix and self.desk.match):
            return None
        fix = error.fix

        def correct_and_retry() -> Destination:
            self.play(fix, draft=self.draft)
            return refused()

        return f"Log this: {fix.describe(self.names)}", correct_and_retry

    def undo_key(self, scene: Scene, rect: Rect) -> None:
        match = self.desk.match
        if match and self.draft_under_last_move() is not None:
            label: object = match.undo_label
        else:
            label = self.last_tap() if self.draft else None
        history_key(scene, rect, "Undo", label, self.names, self._undo)

    def _undo(self) -> None:
        kept = self.draft_under_last_move()
        if kept is None:
            self.desk.keep_draft(self.draft[:-1])
        else:
            self.desk.undo(kept)
            if self.desk.match and self.desk.match.redoable == _FAR_BACK:
                self.ctx.tell("To change one old move and keep the rest, Redo and use Log")

    def draft_under_last_move(self) -> Draft | None:
        """If the last tap logged a move, the draft that undoing it leaves; otherwise None."""
        return self.draft[:-1] if self.draft[-1:] in ((), (ANSWERED,)) else None

    def redo_key(self, scene: Scene, rect: Rect) -> bool:
        """Adds Redo if there is something to redo, and says whether it did."""
        match = self.desk.match
        if not match or self.draft or not match.redo_label:
            return False
        history_key(scene, rect, "Redo", match.redo_label, self.names, match.redo)
        return True

    def score_sheet_key(self, scene: Scene, rect: Rect) -> None:
        if match := self.desk.match:
            action = partial(routes.score_sheet, self.ctx, match)
            scene.key("Score sheet", rect, action, style="primary", likely=True, control="done")


def _inside(rect: Rect, area: Rect) -> bool:
    return area.holds(*rect.centre) and rect.w <= area.w + 4
