"""Setting up the buttons and the card reader, and testing them and the touchscreen."""

from collections import Counter, deque
from collections.abc import Mapping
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

# The buttons' labels, by their keys in the settings.
_CONTROLS: dict[str, Phrase] = {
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
_ICONS = {"previous": "left", "next": "right", "select": "disc", "done": "tick", "undo": "undo"}
_OUTPUTS = (("buzzer", msg("Buzzer"), "buzzer", 12), ("led", msg("LED"), "sun", 13))
_STATE, _OPTIONS = BODY.split(0, 300)
_TOUCH, _BUTTONS, _SCANS = BODY.split(230, 0, 204)
_PAD = _TOUCH.trim(left=14, top=48, right=14, bottom=14)
_TARGETS = [
    *(_PAD.at(x, y, 52, 52) for y in (0, _PAD.h - 52) for x in (0, _PAD.w - 52)),
    _PAD.middle(52, 52),
]
_TESTED_CONTROLS = _CONTROLS | {"redo": msg("Redo")}
_RING = 36  # the size of the mark on the last touch


class ButtonSetup(Screen[places.Buttons]):
    """A key for each control. Tap one and press its button, and the device learns the pin."""

    def on_open(self) -> None:
        self._setup = self.ctx.device_setup
        self._search: Job[bool] | None = None
        self._control = ""

    def build(self, scene: Scene) -> None:
        search = self._search
        if search and running(scene, search):
            scene.focus_id = "learning"
            scene.title(msg("Buttons"))
            heading = msg("Press the button for {control}", control=_CONTROLS[self._control])
            words = msg("Wire it from ground to GPIO 5, 6, 16, 17 or 22 to 27.")
            poster(scene, BODY, "button", BLUE, heading, words)
            scene.back(search.stop.set, msg("Cancel"))
            scene.key(msg("It has no button"), BAR.right(260), self._clear)
            return
        missed = search and not search.result and not search.stop.is_set()
        aside = msg("No press was seen") if missed else msg("Choose one, then press its button")
        scene.title(msg("Buttons"), (search and search.fault) or aside)
        buttons = self._setup.wiring.settings.buttons
        pins = buttons.pins() if buttons.enabled else {}
        for at, (control, cell) in enumerate(zip(_CONTROLS, BODY.grid(5, 3), strict=False)):
            latest = control == self._control
            style: Style = "plain" if control in pins else "quiet"
            scene.key(
                _CONTROLS[control],
                cell,
                partial(self._learn, control),
                note=_pin_note(pins.get(control)),
                picture=f"icons/{_ICONS.get(control, 'button')}",
                style="chosen" if latest and not missed else style,
                size=19,
                group=f"row {at // 5}",
                likely=latest,
            )
        self._draw_bar(scene, pins)

    def _draw_bar(self, scene: Scene, pins: Mapping[str, int]) -> None:
        """Draw the keys that switch the buzzer and the LED, and that go back to the file."""
        rewire = partial(self._setup.rewire, "buttons")
        _, *outputs, file = BAR.split(150, 0, 0, 240)
        for (name, label, icon, usual_pin), cell in zip(_OUTPUTS, outputs, strict=True):
            switch = partial(rewire, {"enabled": True, name: "none" if name in pins else usual_pin})
            style: Style = "plain" if name in pins else "quiet"
            note = _pin_note(pins.get(name))
            scene.key(label, cell, switch, note=note, picture=f"icons/{icon}", style=style)
        forget = partial(rewire, None) if "buttons" in self._setup.wiring.chosen else None
        scene.key(msg("Use the settings file"), file, forget)
        scene.back()

    def _learn(self, control: str) -> None:
        """Start waiting for the press that shows which pin this control is on."""
        self._control = control
        self._search = Job(lambda job: self._setup.learn_button(control, job.stop))

    def _clear(self) -> None:
        """Stop waiting for a press, and leave the control without a pin."""
        if self._search:
            self._search.stop.set()
        self._setup.rewire("buttons", {self._control: "none"})


class ReaderSetup(Screen[places.CardReader]):
    """The card reader's state and options, and the search for a reader."""

    def on_open(self) -> None:
        self._setup = self.ctx.device_setup
        self._search: Job[bool] | None = None
        self._last_tag = ""

    def scanned(self, scan: Scan) -> Action:
        return partial(setattr, self, "_last_tag", scan.tag)

    def build(self, scene: Scene) -> None:
        scene.title(msg("Card reader"))
        if self._search and running(scene, self._search):
            scene.focus_id = "searching"
            words = msg("Nothing yet? Lift the card and hold it there again.")
            heading = msg("Hold a card on the reader")
            poster(scene, BODY, "waves", BLUE, heading, joined("\n", words, self._header_advice()))
            scene.back(self._search.stop.set, msg("Cancel"))
            return
        self._draw_state(scene)
        self._draw_options(scene)
        scene.back()
        scene.confirm(msg("Find the reader"), self._find)

    def _draw_state(self, scene: Scene) -> None:
        """Draw which reader is in use and the last tag that it read, or why none was found."""
        heading, icon, colour = reader_state(self.ctx)
        reader = self._setup.wiring.settings.reader
        on_header = reader.port == "header"
        port = msg("header pins 8 and 10") if on_header else PurePath(reader.port).name
        words: Phrase = joined(" · ", reader.kind, port if reader.kind != "keyboard" else "")
        if self._search and not self._search.result:
            heading, icon, colour = msg("No reader answered"), "no-waves", theme.ALERT
            advice = msg("Check its wiring, and that the card is of the reader's kind.")
            words = self._search.fault or self._header_advice() or advice
        elif reader.kind == "none":
            words = msg("Plug one in and have a card ready.")
        elif self._last_tag:
            words = joined("\n", words, msg("Read {tag}", tag=self._last_tag))
        poster(scene, _STATE, icon, colour, heading, words)

    def _header_advice(self) -> Phrase:
        """Return a warning if the header's serial port is off."""
        if not self._setup.header_port_is_off():
            return ""
        return msg("The header's serial port is off. The installer can switch it on.")

    def _draw_options(self, scene: Scene) -> None:
        wiring, card = self._setup.wiring, _OPTIONS.trim(bottom=132)
        seconds = round(wiring.settings.reader.same_card_after)
        scene.box(card)
        words = msg("A card counts again once it has been away for")
        scene.text(card.inset(14, 8).top(60), words, 18, wrap=True, align="centre")
        shown = msg("{seconds} s", seconds=seconds)
        row = card.inset(30, 0).trim(top=74).top(56)
        stepper(scene, row, "Away", seconds, range(1, 31), self._set_silence, shown=shown)
        hint = msg("Raise it if a resting card counts twice")
        below = card.trim(left=14, top=138, right=14, bottom=6)
        scene.text(below, hint, 16, theme.MUTED, wrap=True, align="centre")
        none, file = _OPTIONS.bottom(126).rows(2)
        drop = partial(self._rewire, {"kind": "none"})
        scene.key(msg("No reader"), none, drop, enabled=wiring.settings.reader.kind != "none")
        forget = partial(self._rewire, None) if "reader" in wiring.chosen else None
        scene.key(msg("Use the settings file"), file, forget)

    def _find(self) -> None:
        self._last_tag, self._search = "", Job(lambda job: self._setup.find_reader(job.stop))

    def _set_silence(self, seconds: int) -> None:
        self._rewire({"same_card_after": seconds})

    def _rewire(self, values: dict[str, object] | None) -> None:
        """Change the reader's settings or, given None, go back to those in the file."""
        self._search = None
        self._setup.rewire("reader", values)


class HardwareTest(Screen[places.HardwareTest]):
    """A display of each touch, press and scan as it arrives.

    Previous, Next and Select still work, so that buttons can leave. The others are only counted.
    """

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
        reader_title(scene, self.ctx, msg("Hardware test"))
        self._draw_targets(scene)
        self._draw_buttons(scene)
        self._draw_scans(scene)
        _, accepted, refused = BAR.split(0, 260, 260)
        for label, cell, notice in (
            (msg("Signal accepted"), accepted, Notice(msg("Accepted: one short pulse"))),
            (msg("Signal refused"), refused, Notice(msg("Refused: three pulses"), "refusal")),
        ):
            scene.key(label, cell, partial(self.ctx.tell, notice), picture="icons/buzzer")
        scene.key(msg("Back"), BAR.left(150), Back)
        if self._touch:
            x = min(max(self._touch[0], _RING / 2), theme.WIDTH - _RING / 2)
            y = min(max(self._touch[1], _RING / 2), theme.HEIGHT - _RING / 2)
            scene.icon(Rect(x, y, 0, 0).middle(_RING, _RING), "ring", theme.GOLD)
            scene.icon(Rect(x, y, 0, 0).middle(10, 10), "disc", theme.GOLD)

    def _draw_targets(self, scene: Scene) -> None:
        place = "{:.0f}, {:.0f}".format(*self._touch) if self._touch else msg("Tap each target")
        _draw_card(scene, _TOUCH, msg("Touch"), place)
        for target in _TARGETS:
            hit = target in self._hit
            scene.icon(target, "disc" if hit else "ring", theme.GOOD if hit else theme.LINE)
            mark = target.middle(24, 24)
            scene.icon(mark, "tick" if hit else "plus", theme.INK if hit else theme.MUTED)

    def _draw_buttons(self, scene: Scene) -> None:
        ready = self.ctx.hardware.get("gpio") == "ready"
        area = _draw_card(scene, _BUTTONS, msg("Buttons"), "" if ready else msg("No GPIO"))
        setup = self.ctx.device.setup
        pins = (setup.wiring if setup else self.ctx).settings.buttons.inputs() if ready else {}
        cells = area.grid(3, 5, 4)
        for (control, label), cell in zip(_TESTED_CONTROLS.items(), cells, strict=True):
            count, pin = self._presses[control], pins.get(control)
            ground = theme.GOLD if control == self._last_press else theme.GOOD
            ink, faint = (theme.INK, theme.INK) if count else (theme.TEXT, theme.FAINT)
            note = msg("hold Undo") if control == "redo" else _pin_note(pin)
            scene.box(cell, ground if count else theme.BACKGROUND, radius=8)
            name = cell.inset(2, 5).top(22)
            scene.text(name, label, 16, ink, bold=True, align="centre", elastic=True)
            below = cell.trim(left=2, top=27, right=2).top(20)
            words = f"× {count}" if count else note
            scene.text(below, words, 15, faint, align="centre", elastic=True)

    def _draw_scans(self, scene: Scene) -> None:
        area = _draw_card(scene, _SCANS, msg("Scans"), self.ctx.device.reader_kind or "")
        if not self._scans:
            scene.icon(area.middle(72, 72), "waves", theme.LINE)
        for at, (scan, row) in enumerate(zip(self._scans, area.rows(5, 4), strict=False)):
            scene.box(row, theme.BACKGROUND, None if at else theme.GOLD, 8)
            words = row.trim(left=10, top=5, right=6)
            scene.text(words.top(22), scan.tag, 17, bold=True, elastic=True)
            meaning = name_of(scan.meaning) or msg("Not enrolled")
            scene.text(words.trim(top=22).top(20), meaning, 15, theme.MUTED, elastic=True)


def _draw_card(scene: Scene, card: Rect, heading: Phrase, note: Phrase) -> Rect:
    """Draw a card with a heading and a note, and return the room inside it."""
    scene.box(card)
    left, right = card.inset(14, 4).top(42).split(106, 0)
    scene.text(left, heading, 20, bold=True)
    scene.text(right, note, 15, theme.MUTED, align="right", wrap=True)
    return card.trim(left=10, top=48, right=10, bottom=10)


def _pin_note(pin: int | None) -> Phrase:
    return msg("GPIO {pin}", pin=pin) if pin else msg("no pin")
