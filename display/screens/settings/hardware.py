"""Setting up the buttons and the card reader, and testing them and the touchscreen."""

from collections import Counter, deque
from functools import partial
from math import dist
from pathlib import PurePath

from companion.device.jobs import Job
from companion.messages import Phrase, joined, msg
from companion.tags.book import Scan, name_of
from display import places
from display.context import Notice
from display.navigation import Action, Back
from display.scene import Scene, Style, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common.dials import stepper
from display.screens.common.posters import BLUE, poster
from display.screens.common.slow_work import running
from display.screens.settings.reader import reader_state, reader_title

# By their keys in the settings.
CONTROLS: dict[str, Phrase] = {
    "previous": msg("Previous"),
    "next": msg("Next"),
    "select": msg("Select"),
    "done": msg("Done"),
    "undo": msg("Undo"),
    **{f"slot{slot}": msg("Key {number}", number=slot) for slot in range(1, 6)},
    "yellow": msg("Yellow"),
    "red": msg("Red"),
    "purple": msg("Purple"),
    "blue": msg("Blue"),
}


def pin_note(pin: int | None) -> Phrase:
    return msg("GPIO {pin}", pin=pin) if pin else msg("no pin")


_ICONS = {"previous": "left", "next": "right", "select": "disc", "done": "tick", "undo": "undo"}
_OUTPUTS = (("buzzer", msg("Buzzer"), "buzzer", 12), ("led", msg("LED"), "sun", 13))


class ButtonSetup(Screen[places.Buttons]):
    def on_open(self) -> None:
        self._setup = self.ctx.device_setup
        self._search: Job[bool] | None = None
        self._control = ""

    def build(self, scene: Scene) -> None:
        search, wiring = self._search, self._setup.wiring
        if search and running(scene, search):
            scene.focus_id = "learning"
            scene.title(msg("Buttons"))
            heading = msg("Press the button for {control}", control=CONTROLS[self._control])
            words = msg("Wire it from ground to GPIO 5, 6, 16, 17 or 22 to 27.")
            poster(scene, BODY, "button", BLUE, heading, words)
            scene.back(search.stop.set, msg("Cancel"))
            scene.key(msg("It has no button"), BAR.right(260), self._clear)
            return
        missed = search and not search.result and not search.stop.is_set()
        aside = msg("No press was seen") if missed else msg("Choose one, then press its button")
        scene.title(msg("Buttons"), (search and search.fault) or aside)
        pins = wiring.settings.buttons.pins() if wiring.settings.buttons.enabled else {}
        for at, (control, cell) in enumerate(zip(CONTROLS, BODY.grid(5, 3), strict=False)):
            latest = control == self._control
            style: Style = "plain" if control in pins else "quiet"
            scene.key(
                CONTROLS[control],
                cell,
                partial(self._learn, control),
                note=pin_note(pins.get(control)),
                picture=f"icons/{_ICONS.get(control, 'button')}",
                style="chosen" if latest and not missed else style,
                size=19,
                group=f"row {at // 5}",
                likely=latest,
            )
        _, *outputs, file = BAR.split(150, 0, 0, 240)
        for (name, label, icon, usual), cell in zip(_OUTPUTS, outputs, strict=True):
            values = {"enabled": True, name: "none" if name in pins else usual}
            scene.key(
                label,
                cell,
                partial(self._setup.rewire, "buttons", values),
                note=pin_note(pins.get(name)),
                picture=f"icons/{icon}",
                style="plain" if name in pins else "quiet",
            )
        forget = partial(self._setup.rewire, "buttons", None)
        scene.key(
            msg("Use the settings file"), file, forget if "buttons" in wiring.chosen else None
        )
        scene.back()

    def _learn(self, control: str) -> None:
        self._control = control
        self._search = Job(lambda job: self._setup.learn_button(control, job.stop))

    def _clear(self) -> None:
        if self._search:
            self._search.stop.set()
        self._setup.rewire("buttons", {self._control: "none"})


_STATE, _OPTIONS = BODY.split(0, 300)


class ReaderSetup(Screen[places.CardReader]):
    def on_open(self) -> None:
        self._setup = self.ctx.device_setup
        self._search: Job[bool] | None = None
        self._latest = ""

    def scanned(self, scan: Scan) -> Action:
        return partial(setattr, self, "_latest", scan.tag)

    def build(self, scene: Scene) -> None:
        scene.title(msg("Card reader"))
        if (search := self._search) and running(scene, search):
            scene.focus_id = "searching"
            words = msg("Nothing yet? Lift the card and hold it there again.")
            heading = msg("Hold a card on the reader")
            poster(scene, BODY, "waves", BLUE, heading, joined("\n", words, self._header_advice()))
            scene.back(search.stop.set, msg("Cancel"))
            return
        self._state(scene)
        self._options(scene)
        scene.back()
        scene.confirm(msg("Find the reader"), self._find)

    def _state(self, scene: Scene) -> None:
        heading, icon, colour = reader_state(self.ctx)
        reader = self._setup.wiring.settings.reader
        port = (
            msg("header pins 8 and 10") if reader.port == "header" else PurePath(reader.port).name
        )
        words: Phrase = joined(" · ", reader.kind, port if reader.kind != "keyboard" else "")
        if self._search and not self._search.result:
            heading, icon, colour = msg("No reader answered"), "no-waves", theme.ALERT
            advice = msg("Check its wiring, and that the card is of the reader's kind.")
            words = self._search.fault or self._header_advice() or advice
        elif reader.kind == "none":
            words = msg("Plug one in and have a card ready.")
        elif self._latest:
            words = joined("\n", words, msg("Read {tag}", tag=self._latest))
        poster(scene, _STATE, icon, colour, heading, words)

    def _header_advice(self) -> Phrase:
        if not self._setup.header_port_is_off():
            return ""
        return msg("The header's serial port is off. The installer can switch it on.")

    def _options(self, scene: Scene) -> None:
        wiring, card = self._setup.wiring, _OPTIONS.trim(bottom=132)
        seconds = round(wiring.settings.reader.same_card_after)
        scene.box(card)
        words = msg("A card counts again once it has been away for")
        scene.text(
            card.trim(left=14, top=8, right=14).top(60), words, 18, wrap=True, align="centre"
        )
        shown = msg("{seconds} s", seconds=seconds)
        row = card.trim(left=30, top=74, right=30).top(56)
        stepper(scene, row, "Away", seconds, range(1, 31), self._set_silence, shown=shown)
        hint = msg("Raise it if a resting card counts twice")
        scene.text(
            card.trim(left=14, top=138, right=14, bottom=6),
            hint,
            16,
            theme.MUTED,
            wrap=True,
            align="centre",
        )
        none, file = _OPTIONS.bottom(126).rows(2)
        drop = partial(self._rewire, {"kind": "none"})
        scene.key(msg("No reader"), none, drop, enabled=wiring.settings.reader.kind != "none")
        forget = partial(self._rewire, None) if "reader" in wiring.chosen else None
        scene.key(msg("Use the settings file"), file, forget)

    def _find(self) -> None:
        self._latest, self._search = "", Job(lambda job: self._setup.find_reader(job.stop))

    def _set_silence(self, seconds: int) -> None:
        self._rewire({"same_card_after": seconds})

    def _rewire(self, values: dict[str, object] | None) -> None:
        self._search = None
        self._setup.rewire("reader", values)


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
