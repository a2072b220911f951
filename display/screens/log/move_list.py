"""The log: every move in plain words, twelve to a page, ending with the latest."""

from functools import partial

from companion.engine import gaps
from companion.engine.moves import Gap, caption, mover
from companion.formats import signed
from companion.history.itemised import itemised
from companion.messages import Phrase, joined, msg
from display import places
from display.games import style_of
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.log import edits
from display.views.style import draw_badge

_PAGE = 12
_CELLS = [cell for column in BODY.columns(2) for cell in column.rows(_PAGE // 2, 4)]


class LogScreen(Screen[places.Log]):
    def on_open(self) -> None:
        self._style = style_of(self.match.timeline.setup.game)
        self._pager = Pager(_PAGE, page=len(self.match.timeline.steps))

    def build(self, scene: Scene) -> None:
        match, timeline, scorer = self.match, self.match.timeline, self.place.scorer
        listed = [
            at
            for at, step in enumerate(timeline.steps)
            if scorer is None or any(part.seat == scorer for part in step.points)
        ]
        # Pages are counted back from the end, so that the latest moves share a full page.
        short = -len(listed) % _PAGE if len(listed) > _PAGE else 0
        first = self._pager.keys(scene, len(listed) + short) - short
        shown = listed[max(0, first) : first + _PAGE]
        rounds = [timeline.round_of(at) for at in shown]
        scene.ground(self._style.palette)
        scene.title(self._title(rounds), msg("Tap a move to see or change it") if shown else "")
        if not shown:
            empty = msg("No moves yet") if scorer is None else msg("No points yet")
            scene.text(BODY, empty, 22, theme.MUTED, align="centre")
        for index, at in enumerate(shown):
            gutter, card = _CELLS[index].split(34, 0, gap=2)
            if index in (0, _PAGE // 2) or rounds[index] != rounds[index - 1]:
                number = msg("R{round}", round=rounds[index])
                scene.text(gutter, number, 15, theme.MUTED, align="centre")
            self._row(scene, card, at, at == shown[-1])
        scene.back()
        if missing := gaps.places_of_gaps(timeline):
            fill = partial(edits.fill, match, missing[0])
            scene.confirm(msg("Fill in a gap"), fill, likely=False)
        elif listed:
            start = places.Review(match.id, 0)
            scene.key(msg("From the start"), BAR.right(220), start)

    def _title(self, rounds: list[int]) -> Phrase:
        if self.place.scorer is not None:
            return msg("{name}'s points", name=self.match.timeline.names[self.place.scorer])
        if not rounds:
            return msg("Log")
        if rounds[0] == rounds[-1]:
            return msg("Log · round {round}", round=rounds[0])
        return msg("Log · rounds {first}–{last}", first=rounds[0], last=rounds[-1])

    def _row(self, scene: Scene, card: Rect, at: int, likely: bool) -> None:
        timeline, scorer = self.match.timeline, self.place.scorer
        step, names = timeline.steps[at], timeline.names
        move, seat = step.line.move, mover(step.line.move)
        scene.box(card, theme.PANEL, theme.ALERT if isinstance(move, Gap) else None)
        badge, words = (
            card.trim(left=7).left(28).middle(28, 28),
            card.trim(left=42, top=2, right=6, bottom=2),
        )
        if seat is None:
            scene.icon(badge.inset(4), "box" if move.kind == "printed" else "pencil", theme.MUTED)
        else:
            draw_badge(scene, badge, self._style.seat(timeline.setup, seat))
        owner = seat if scorer is None else scorer
        points = [part for part in step.points if part.seat == owner]
        said: Phrase = caption(move, names)
        if points:
            total = signed(sum(part.amount for part in points))
            words, figure = words.split(0, 50, gap=2)
            scene.text(figure, total, 21, theme.GOLD, bold=True, align="right")
        if scorer is not None:
            said = itemised(points, names, scorer)
        elif step.points and not points:
            said = joined(" · ", said, itemised(step.points, names))
        scene.text(words, said, 17, wrap=True, elastic=True)
        scene.zone(f"Move {at + 1}", card, places.Review(self.match.id, at), likely=likely)
