"""The Mandala Stones play screen: which keys each moment of a turn offers."""

from functools import partial

from companion.engine.game import Standing
from companion.engine.moves import Move
from companion.games.mandala import moves, scoring
from companion.games.mandala.printed import SpacesNeeded, TowerNeeded
from companion.games.mandala.state import COLOURS, MOST_OBJECTIVE
from companion.wording import counted
from display.games.mandala import questions
from display.games.mandala.flight import FLIGHT_SECONDS, draw_flight
from display.games.mandala.objective_cards import ObjectiveCards
from display.games.mandala.stones import colour_keys, draw_stone, levels
from display.games.mandala.table import BOARD, SIDE
from display.games.mandala.track import draw_track
from display.scene import Scene, theme
from display.scene.geometry import Rect
from display.screens.play.frame import MIDDLE, ROW, TABLE

_COLOUR_ROW, _CORNER = ROW.split(0, SIDE.w)
_WHOLE = Rect(TABLE.x, TABLE.y, TABLE.w, ROW.bottom - TABLE.y)
_REDO, _SHORT_TRACK = MIDDLE.split(190, 0)


class MandalaPlay(ObjectiveCards):
    def draw(self, scene: Scene, standing: Standing) -> None:
        pending = self.pending
        scene.stage += f"{bool(pending)}"
        if standing.finished:
            self.towers(scene, TABLE, standing.winners[0])
            self.score_sheet_key(scene, ROW.middle(320, ROW.h))
            self.status(scene, "The game is over", self.last_points())
        elif standing.due == "objective":
            self._objective(scene, self.lit_seats(standing.due_seats)[0])
        elif pending:
            self._question(scene, pending)
        else:
            self.turn(scene)
        draw_track(scene, _SHORT_TRACK if self.redo_key(scene, _REDO) else MIDDLE, self.state)
        age, steps = self.flourish(scene, FLIGHT_SECONDS)
        if steps:
            timeline = self.desk.timeline
            before = timeline.state_after(len(timeline.steps) - 1)
            draw_flight(scene, before, steps[-1].line.move, age, BOARD, MIDDLE)

    def lit_seats(self, due: tuple[int, ...]) -> tuple[int, ...]:
        old = self.desk.old
        return (old.move.seat,) if old and isinstance(old.move, moves.Objective) else due

    def turn(self, scene: Scene) -> None:
        state, entry = self.state, self.entry
        player, seat = state.player, state.turns.seat
        empty = [at for at, tower in enumerate(player.towers) if not tower]
        how = self.take_keys(scene, _COLOUR_ROW, bool(empty))
        targets = ([entry.tower] if entry.tower is not None else empty) if entry.stones else []
        cards = self.towers(scene, BOARD, seat, entry.tops or targets, entry.tops or ())
        for at, card in enumerate(cards):
            enabled = at in empty if entry.stones else at not in empty and entry.tops is not None
            action = partial(self.tap_tower, at)
            scene.zone(f"Tower {at + 1}", card, action, enabled=enabled, control=f"slot{at + 1}")
        if entry.stones:
            self._stone_keys(scene)
            hint = (
                "Tap its new colour"
                if entry.picked is not None
                else "More stones, or an empty tower"
            )
            self.status(
                scene, f"{player.name} · taking {counted(len(entry.stones), 'stone')}", hint
            )
            return
        self._colour_scores(scene)
        self._tops_key(scene)
        if entry.tops is None:
            choices = {"take stones": bool(empty), "score": any(player.towers)}
            prompt = f"{player.name} · {' or '.join(verb for verb in choices if choices[verb])}"
            self.status(scene, prompt, self.last_points() or (how if empty else ""))
        else:
            self.status(
                scene, f"{player.name} · score top stones", "Tap each tower to lift its top"
            )

    def how_to_change(self) -> str:
        entry = self.entry
        if entry.tower is None:
            return ""
        return "Tap a stone, then its colour" if entry.picked is None else "Tap its new colour"

    def take_keys(self, scene: Scene, row: Rect, enabled: bool) -> str:
        """Adds the keys that begin a take, and says how to use them."""
        colour_keys(scene, row, self.tap_colour, enabled)
        return "Tap colours from the bottom up"

    def _stone_keys(self, scene: Scene) -> None:
        entry = self.entry
        scene.box(SIDE)
        for at, (colour, slot) in enumerate(zip(entry.stones, levels(SIDE, 2), strict=False)):
            draw_stone(scene, slot.middle(120, 42), colour, at == entry.picked)
            if at == entry.picked:
                scene.icon(slot.part(14, 14, 24, -14), "right", theme.GOLD)
            scene.zone(f"Stone {at + 1}", slot, partial(self.tap, f"pick {at}"), group="stones")
        if entry.tower is None:
            words = "Wrong colour? Tap the stone, then the right one"
            scene.text(_CORNER.inset(4, 0), words, 16, theme.MUTED, align="centre", wrap=True)
        else:
            action, note = partial(self.tap_tower, entry.tower), f"to tower {entry.tower + 1}"
            scene.key("Done", _CORNER, action, note=note, style="primary", control="done")

    def _worth(self, pays: list[int | None]) -> tuple[str, str]:
        """What scoring these stones would bring, and the bonus within it."""
        marks = scoring.next_marks(self.state, len(pays)).values()
        bonus = sum(map(scoring.bonus, marks))
        known = bonus + sum(points or 0 for points in pays)
        total = "+?" if None in pays else f"+{known}?" if None in marks else f"+{known}"
        return total, f" · bonus +{bonus}" if bonus else ""

    def _colour_scores(self, scene: Scene) -> None:
        state, seat = self.state, self.state.turns.seat
        ready = [colour for colour in COLOURS if len(state.player.topped_by(colour)) > 1]
        if not ready:
            words = "Two towers topped by the same colour can score it"
            scene.text(SIDE.inset(18), words, 18, theme.FAINT, align="centre", wrap=True)
        for colour, cell in zip(ready, SIDE.rows(2), strict=False):
            towers, ink = state.player.topped_by(colour), theme.COLOURS[colour]
            total, bonus = self._worth([scoring.tower_pays(state, seat, at) for at in towers])
            scene.box(cell, theme.PANEL, ink)
            scene.icon(cell.part(12, 26, 20, 20), theme.MARKS[colour], ink)
            scene.text(cell.part(39, 20, 66, 32), "Score", 22, bold=True)
            scene.text(cell.part(104, 10, -12, 52), total, 42, ink, bold=True, align="right")
            which = f"towers {', '.join(str(at + 1) for at in towers)}{bonus}"
            scene.text(cell.part(12, 62, -8, 40), which, 17, theme.MUTED, wrap=True)
            scene.zone(
                f"Score {colour}", cell, partial(self.score, moves.ScoreColour(seat, colour))
            )

    def _tops_key(self, scene: Scene) -> None:
        seat, tops = self.state.turns.seat, self.entry.tops
        if not any(self.state.player.towers):
            scene.key(
                "Stuck",
                _CORNER,
                partial(self.play, moves.Stuck(seat)),
                note="cannot take: ends the game",
                style="quiet",
            )
        elif tops is None:
            scene.key("Score tops", _CORNER, partial(self.tap, "tops"), note="1 point a stone")
        else:
            total, bonus = self._worth([1] * len(tops))
            scene.key(
                f"Score {total}" if tops else "Score tops",
                _CORNER,
                partial(self.score, moves.ScoreTops(seat, tops)) if tops else None,
                note=f"{counted(len(tops), 'stone')}{bonus}",
                name="Done",
                style="primary",
                control="done",
            )

    def _question(self, scene: Scene, pending: Move) -> None:
        match self.needed_for(pending):
            case TowerNeeded(tower=tower, height=height):
                self.towers(scene, TABLE, self.state.turns.seat, [tower])
                questions.pay_keys(
                    scene,
                    ROW,
                    tower,
                    height,
                    lambda pays: self.answer([moves.PrintedTower(tower, height, pays)]),
                )
                self.status(
                    scene,
                    f"What does tower {tower + 1} pay at height {height}?",
                    "Read it off your board. Asked only once",
                )
            case SpacesNeeded(spaces=spaces):
                questions.space_keys(
                    scene,
                    _WHOLE,
                    spaces,
                    self.entry.marks,
                    lambda space, mark: self.tap(f"mark {space} {mark}"),
                    self.answer,
                )
                which = f"spaces {spaces[0]}–{spaces[-1]}" if spaces[1:] else f"space {spaces[0]}"
                self.status(
                    scene,
                    f"Anything printed on mandala {which}?",
                    "Look under these stones. Asked only once",
                )
            case _:  # the number was entered in "My box" meanwhile
                self.towers(scene, TABLE, self.state.turns.seat)
                action = partial(self.play, pending)
                scene.key(
                    "Score",
                    ROW.middle(320, ROW.h),
                    action,
                    style="primary",
                    likely=True,
                    control="done",
                )
                self.status(scene, f"{self.state.player.name} · every number is known")

    def _objective(self, scene: Scene, seat: int) -> None:
        board, pad = _WHOLE.split(0, 424, gap=10)
        self.towers(scene, board.part(0, 0, 0, TABLE.h), seat)
        words = "Reveal both cards and score one that is met, or 0"
        scene.text(board.part(4, -60, -4, 0), words, 18, theme.MUTED, wrap=True)
        if self.scanned_objective(scene, pad, seat):
            return
        for points, cell in zip(range(MOST_OBJECTIVE + 1), pad.grid(7, 3), strict=True):
            action = partial(self.score_objective, seat, points)
            scene.key(
                str(points),
                cell,
                action,
                name=f"Objective {points}",
                size=26,
                group=f"row {points // 7}",
            )
        self.status(scene, f"{self.names[seat]} · objective points?", self.last_points())
