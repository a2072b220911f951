"""Learning which pin each button is wired to."""

from functools import partial

from companion.device.jobs import Job
from companion.messages import msg
from display import places
from display.scene import Scene, Style
from display.scene.geometry import BAR, BODY
from display.screen import Screen
from display.screens.common.posters import BLUE, poster
from display.screens.common.slow_work import running
from display.screens.settings.controls import CONTROLS, pin_note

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
