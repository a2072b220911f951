"""The log: every move in plain words, twelve to a page, ending with the latest."""

from functools import partial

from companion.engine.moves import Gap, mover
from companion.history.itemised import itemised
from companion.live.match import Match
from companion.messages import capitalised
from display.context import Context
from display.navigation import Screen
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screens.common.pager import Pager
from display.screens.old.review import Review
from display.screens.seats import draw_mark

_PAGE = 12
_NOBODY = {"fact": "Printed number", "setup": "Set-up"}
_CELLS = [cell for column in BODY.columns(2) for cell in column.rows(_PAGE // 2, 4)]


class LogScreen(Screen):
    def __init__(self, ctx: Context, match: Match) -> None:
        super().__init__(ctx)
        self._match = match
        self._pager = Pager(_PAGE, page=len(match.timeline.steps))

    def build(self, scene: Scene) -> None:
        timeline = self._match.timeline
        total = len(timeline.steps)
        # Pages are counted back from the end, so that the latest moves share a full page.
        short = -total % _PAGE if total > _PAGE else 0
        first = self._pager.keys(scene, total + short) - short
        shown = range(max(0, first), min(total, first + _PAGE))
        rounds = [timeline.round_of(at) for at in shown]
        if not shown:
            scene.title("Log")
            scene.text(BODY, "No moves yet", 22, theme.MUTED, align="centre")
        else:
            span = (
                f"round {rounds[0]}"
                if rounds[0] == rounds[-1]
                else f"rounds {rounds[0]}–{rounds[-1]}"
            )
            scene.title(f"Log · {span}", "Tap a move to see or change it")
        for index, at in enumerate(shown):
            opens = index in (0, _PAGE // 2) or rounds[index] != rounds[index - 1]
            self._row(scene, _CELLS[index], at, rounds[index] if opens else None, at == shown[-1])
        scene.back()
        start = partial(Review, self.ctx, self._match, 0) if total else None
        scene.key("From the start", BAR.part(-200, 0, 0, 0), start, note="step through the game")

    def _row(self, scene: Scene, cell: Rect, at: int, round_: int | None, likely: bool) -> None:
        timeline = self._match.timeline
        step, names = timeline.steps[at], timeline.names
        move, seat = step.line.move, mover(step.line.move)
        gutter, card = cell.split(34, 0, gap=2)
        if round_:
            scene.text(gutter, f"R{round_}", 15, theme.MUTED, align="centre")
        scene.box(card, theme.PANEL, theme.ALERT if isinstance(move, Gap) else None)
        who = names[seat] if seat is not None else _NOBODY.get(move.kind, "Correction")
        if seat is not None:
            draw_mark(scene, card.part(9, 8, 14, 14), timeline.setup, seat)
        top, below = card.part(28, 4, -8, 22), card.part(9, 27, -8, 22)
        words = capitalised(move.describe(names))
        if step.points:  # these get the whole of the second line
            top, beside = top.split(min(140, 8 + 9.5 * len(who)), 0)
            scene.text(beside, words, 17, elastic=True)
            scene.text(below, itemised(step.points, names, seat), 17, theme.GOLD, elastic=True)
        else:
            scene.text(below, words, 17, elastic=True)
        scene.text(
            top, who, 17, theme.MUTED if seat is None else theme.TEXT, bold=True, elastic=True
        )
        scene.zone(
            f"Move {at + 1}", card, partial(Review, self.ctx, self._match, at), likely=likely
        )
