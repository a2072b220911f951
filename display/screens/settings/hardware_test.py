"""The hardware test: shows each touch, press and scan as it arrives."""

from collections import Counter, deque
from functools import partial
from math import dist

from companion.messages import Phrase, msg
from companion.tags.book import Scan, name_of
from display import places
from display.context import Notice
from display.navigation import Action, Back
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.settings.controls import CONTROLS, pin_note
from display.screens.settings.reader import reader_title

_TOUCH, _BUTTONS, _SCANS = BODY.split(230, 0, 204)
_PAD = _TOUCH.trim(left=14, top=48, right=14, bottom=14)
_TARGETS = [
    *(_PAD.at(x, y, 52, 52) for y in (0, _PAD.h - 52) for x in (0, _PAD.w - 52)),
    _PAD.middle(52, 52),
]
_CONTROLS = CONTROLS | {"redo": msg("Redo")}
_RING = 36


class HardwareTest(Screen[places.HardwareTest]):
    """The buttons still move the focus and select, which is how they leave; Undo only shows."""

    def on_open(self) -> None:
        self._touch: tuple[float, float] | None = None
        self._hit: set[Rect] = set()
        self._presses: Counter[str] = Counter()
        self._last_press = ""
        self._scans: deque[Scan] = deque(maxlen=5)

    def touched(self, x: float, y: float) -> None:
        self._touch = x, y
        self._hit |= {target for target in _TARGETS if dist(target.centre, (x, y)) <= target.w / 2}

    def pressed(self, control: str) -> bool:
        self._presses[control] += 1
        self._last_press = control
        return control not in ("previous", "next", "select")

    def scanned(self, scan: Scan) -> Action:
        return partial(self._scans.appendleft, scan)

    def build(self, scene: Scene) -> None:
        ctx = self.ctx
        reader_title(scene, ctx, msg("Hardware test"))
        self._touches(scene)
        self._buttons(scene)
        self._tags(scene)
        _, accepted, refused = BAR.split(0, 260, 260)
        for label, cell, notice in (
            (msg("Signal accepted"), accepted, Notice(msg("Accepted: one short pulse"))),
            (msg("Signal refused"), refused, Notice(msg("Refused: three pulses"), "refusal")),
        ):
            scene.key(label, cell, partial(ctx.tell, notice), picture="icons/buzzer")
        scene.key(msg("Back"), BAR.left(150), Back)
        if self._touch:
            limits = zip(self._touch, (theme.WIDTH, theme.HEIGHT), strict=True)
            x, y = (min(max(at, _RING / 2), most - _RING / 2) for at, most in limits)
            scene.icon(Rect(x, y, 0, 0).middle(_RING, _RING), "ring", theme.GOLD)
            scene.icon(Rect(x, y, 0, 0).middle(10, 10), "disc", theme.GOLD)

    def _touches(self, scene: Scene) -> None:
        place = "{:.0f}, {:.0f}".format(*self._touch) if self._touch else msg("Tap each target")
        _card(scene, _TOUCH, msg("Touch"), place)
        for target in _TARGETS:
            hit = target in self._hit
            scene.icon(target, "disc" if hit else "ring", theme.GOOD if hit else theme.LINE)
            mark = target.middle(24, 24)
            scene.icon(mark, "tick" if hit else "plus", theme.INK if hit else theme.MUTED)

    def _buttons(self, scene: Scene) -> None:
        ready = self.ctx.hardware.get("gpio") == "ready"
        _card(scene, _BUTTONS, msg("Buttons"), "" if ready else msg("No GPIO"))
        setup = self.ctx.device.setup
        pins = (setup.wiring if setup else self.ctx).settings.buttons.inputs() if ready else {}
        cells = _BUTTONS.trim(left=10, top=48, right=10, bottom=10).grid(3, 5, 4)
        for control, cell in zip(_CONTROLS, cells, strict=True):
            count, pin = self._presses[control], pins.get(control)
            ground = theme.GOLD if control == self._last_press else theme.GOOD
            ink, faint = (theme.INK,) * 2 if count else (theme.TEXT, theme.FAINT)
            note = msg("hold Undo") if control == "redo" else pin_note(pin)
            scene.box(cell, ground if count else theme.BACKGROUND, radius=8)
            name = cell.trim(left=2, top=5, right=2).top(22)
            scene.text(name, _CONTROLS[control], 16, ink, bold=True, align="centre", elastic=True)
            below = cell.trim(left=2, top=27, right=2).top(20)
            scene.text(
                below, f"× {count}" if count else note, 15, faint, align="centre", elastic=True
            )

    def _tags(self, scene: Scene) -> None:
        _card(scene, _SCANS, msg("Scans"), self.ctx.device.reader_kind or "")
        area = _SCANS.trim(left=10, top=48, right=10, bottom=10)
        if not self._scans:
            scene.icon(area.middle(72, 72), "waves", theme.LINE)
        for at, (scan, row) in enumerate(zip(self._scans, area.rows(5, 4), strict=False)):
            scene.box(row, theme.BACKGROUND, None if at else theme.GOLD, 8)
            scene.text(
                row.trim(left=10, top=5, right=6).top(22), scan.tag, 17, bold=True, elastic=True
            )
            meaning = name_of(scan.meaning) or msg("Not enrolled")
            scene.text(
                row.trim(left=10, top=27, right=6).top(20), meaning, 15, theme.MUTED, elastic=True
            )


def _card(scene: Scene, card: Rect, heading: Phrase, note: Phrase) -> None:
    scene.box(card)
    left, right = card.trim(left=14, top=4, right=14).top(42).split(106, 0)
    scene.text(left, heading, 20, bold=True)
    scene.text(right, note, 15, theme.MUTED, align="right", wrap=True)
