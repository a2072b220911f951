"""Setting up the card reader by holding a card on it."""

from functools import partial
from pathlib import PurePath

from companion.device.jobs import Job
from companion.messages import Phrase, joined, msg
from companion.tags.book import Scan
from display import places
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screen import Screen
from display.screens.common.posters import BLUE, poster
from display.screens.common.slow_work import running
from display.screens.common.stepper import stepper
from display.screens.settings.reader import reader_state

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
