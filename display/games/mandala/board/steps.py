"""The board with its questions: where the artists start, and each step of a take."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from companion.games.mandala.board.state import PATTERNS, other_pattern
from companion.games.mandala.state import TOWERS
from display.games.mandala.board.entry import OTHER, Taking, artists_on, placed
from display.games.mandala.board.pieces import (
    PATTERN_COLOURS,
    draw_artist,
    draw_legend,
    draw_ring,
)
from display.games.mandala.board.turn import TrackedTurn
from display.games.mandala.board.view import ANSWERS, BoardView, quarters, say
from display.games.mandala.stones import colour_keys, draw_stone, levels
from display.scene import Scene, theme
from display.scene.geometry import Rect

_UPPER, _LOWER = ANSWERS.part(0, 0, 0, -66), ANSWERS.part(0, -60, 0, 0)
_TAGS = {"blocked": theme.ALERT, "empty": theme.MUTED, **PATTERN_COLOURS}


def _reach_in_words(taking: Taking) -> str:
    reasons = Counter(map(taking.why_not, taking.board.layout.around[taking.space]))
    words = {"": "in reach", "blocked": "blocked by an artist", "empty": "empty"}
    words |= {pattern: f"showing a {pattern}" for pattern in PATTERNS}
    return ", ".join(f"{reasons[why]} {text}" for why, text in words.items() if reasons[why])


class BoardSteps(TrackedTurn):
    def setting_up(self, scene: Scene) -> None:
        board, spaces = self.board, placed(self.draft)
        view = BoardView(replace(board, artists=artists_on(spaces)), quarters(self.ctx))
        starts, pattern = board.layout.starts or board.layout.around, PATTERNS[len(spaces) // 2]
        view.draw(scene, offered=starts)
        for at in view.in_order(board.layout.around):
            action, group = partial(self.tap_start, at), view.row_of(at) * (len(starts) > 4)
            enabled = at in starts and at not in spaces
            scene.zone(f"Space {at}", view.cell(at), action, enabled=enabled, group=group)
        which = "the other" if len(spaces) % 2 else "a"
        hint = "Tap its space. The round arrow turns the drawing to match your table"
        say(scene, f"Where is {which} {pattern} artist?", hint)
        scene.box(_UPPER)
        draw_artist(scene, _UPPER.part(0, 18, 0, 80).middle(80, 80), pattern)
        words = "No stones to enter: a top is asked about when it matters"
        scene.text(_UPPER.part(12, -52, -12, 46), words, 16, theme.MUTED, align="centre", wrap=True)
        if self.desk.match and not self.redo_key(scene, _LOWER):
            scene.key("Stop tracking", _LOWER, self.stop_tracking, note="follow scores only")

    def take(self, scene: Scene, taking: Taking) -> None:
        choosing = not (taking.asked or taking.stones)
        scene.stage += f" {taking.start} {taking.space} {taking.asked} {taking.order}"
        if choosing:
            self._board(scene, taking, choosing)
            self._choose_space(scene, taking)
            return
        if taking.asked:
            self._ask(scene, taking)
        elif taking.order:
            self._choose_tower(scene, taking)
        else:
            self._choose_first(scene, taking)
        self._board(scene, taking, choosing)

    def _board(self, scene: Scene, taking: Taking, choosing: bool) -> None:
        board, start, space = taking.board, taking.start, taking.space
        view = BoardView(taking.shown, quarters(self.ctx))
        touched = board.layout.around.get(space, ())
        reasons = {at: why for at in touched if (why := taking.why_not(at))}
        blockers = (board.blocker(at, start) for at, why in reasons.items() if why == "blocked")
        reaches = dict.fromkeys(filter(None, blockers), theme.ALERT)
        offered = [at for at in board.empty_spaces if at != space and board.hopeful(start, at)]
        view.draw(
            scene,
            chosen=space or start,
            offered=offered if choosing else (),
            reaches=reaches | {space: theme.GOLD} if space else {},
            colours={at: colour for at, colour in taking.stones.items() if at != taking.asked},
            asked=taking.asked,
        )
        if space:
            draw_ring(scene, view.cell(start).middle(32, 32), PATTERN_COLOURS[taking.pattern], 1.5)
        for at, why in reasons.items():
            view.tag(scene, at, why, _TAGS[why])
        if len(taking.order) > 1 and not taking.asked:
            view.tag(scene, taking.order[0], "first", theme.GOLD)
        for at in view.in_order(board.empty_spaces):
            group = view.row_of(at) * (len(offered) > 6) if choosing else "spaces"
            action = partial(self.tap_space, at)
            scene.zone(f"Space {at}", view.cell(at), action, enabled=at in offered, group=group)
        for at in view.in_order(board.artists):
            scene.zone(f"Artist {at}", view.cell(at), partial(self.tap_artist, at), group="artists")
        for at in touched:
            ask, enabled = partial(self.tap_stack, at), at in taking.hopeful
            scene.zone(f"Stack {at}", view.cell(at), ask, enabled=enabled, group="stacks")

    def _choose_space(self, scene: Scene, taking: Taking) -> None:
        if taking.space:
            say(scene, "No stone there: try another", _reach_in_words(taking))
        else:
            hint = "Tap its new space, or another artist"
            say(scene, f"Where does the {taking.pattern} go?", hint)
        draw_legend(scene, _UPPER)
        fix, stop = _LOWER.columns(2)
        scene.key("Fix the board", fix, self.edit_board, size=18, group="board")
        if self.desk.match:
            scene.key("Stop tracking", stop, self.stop_tracking, size=18, group="board")

    def _ask(self, scene: Scene, taking: Taking) -> None:
        known, pattern = taking.board.stacks[taking.asked].top, taking.pattern
        prompt = f"Which colour is that {known}?" if known else "What tops the marked stack?"
        say(scene, prompt, _reach_in_words(taking))
        colour_keys(scene, _UPPER, self.tap_top, rows=2)
        if known:
            note = f"if it is not a {pattern} after all"
            scene.key("Fix the board", _LOWER, self.edit_board, note=note, size=18)
            return
        other, face = other_pattern(taking.pattern), _LOWER.middle(256, 40)
        scene.box(_LOWER, theme.KEY)
        scene.icon(face.part(0, 0, 32, 0), other, PATTERN_COLOURS[other])
        scene.text(face.part(42, 0, 0, 0), f"Other pattern: {other}", 21, bold=True)
        scene.zone("Other pattern", _LOWER, partial(self.tap_top, OTHER), control="done")

    def _choose_first(self, scene: Scene, taking: Taking) -> None:
        hint = "Tap it, or the tower that it builds"
        if self.only_tower is not None:
            hint += f". That goes on space {self.only_tower + 1}, the last one free"
        say(scene, "Which stone came first?", hint)
        towers = taking.towers
        for (tower, first), card in zip(towers.items(), ANSWERS.columns(len(towers)), strict=True):
            scene.box(card, theme.KEY)
            _draw_tower(scene, card.part(0, -184, 0, 144), tower)
            scene.text(card.part(2, -32, -2, 24), tower[0], 17, theme.MUTED, align="centre")
            only = [other[0] for other in towers].count(tower[0]) == 1
            action = partial(self.tap_first, first)
            scene.zone(f"First {first}", card, action, control=tower[0] if only else "")

    def _choose_tower(self, scene: Scene, taking: Taking) -> None:
        state, old = self.state, self.desk.old
        tower = taking.move(state.turns.seat, 0).stones
        hint = "Wrong colour? Tap that stone"
        say(scene, "Change this take" if old else "Onto which tower space?", hint)
        for at, card in enumerate(_UPPER.columns(TOWERS, 4)):
            standing, base = state.player.towers[at], card.part(0, 32, 0, -10)
            lit = not standing and taking.tower in (None, at)
            scene.box(card, theme.PANEL if standing else theme.KEY, theme.GOLD if lit else None)
            scene.text(card.part(0, 4, 0, 26), str(at + 1), 19, theme.MUTED, align="centre")
            _draw_tower(scene, base, standing or (tower if at == taking.tower else ()))
            action = partial(self.tap_onto, at)
            scene.zone(
                f"Tower {at + 1}", card, action, enabled=not standing, control=f"slot{at + 1}"
            )
        held, done = _LOWER.split(0, 104) if taking.tower is not None else (_LOWER, _LOWER)
        reorder = partial(self.tap, "reorder") if len(taking.towers) > 1 else None
        scene.box(held, theme.KEY if reorder else theme.PANEL)
        row = held.part(0, 7, 0, 26).middle(46 * len(tower) - 4, 26)
        for colour, spot in zip(tower, row.columns(len(tower), 4), strict=True):
            draw_stone(scene, spot, colour)
        words = "bottom first · change" if reorder else "bottom first" if tower[1:] else "one stone"
        scene.text(held.part(4, -24, -4, 20), words, 15, theme.MUTED, align="centre")
        if reorder:
            scene.zone("Change the order", held, reorder)
        if taking.tower is not None:
            action = partial(self.tap_onto, taking.tower)
            scene.key("Done", done, action, style="primary", likely=True, control="done")


def _draw_tower(scene: Scene, area: Rect, tower: tuple[str, ...]) -> None:
    spots = levels(area.middle(min(78, area.w - 12), area.h), 3)
    for colour, spot in zip(tower, spots, strict=False):
        draw_stone(scene, spot, colour)
    if not tower:
        draw_ring(scene, spots[0], theme.LINE, 2.5)
