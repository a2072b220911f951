"""The service's screens, used by the names of their keys. Each input waits until it is taken."""

import json
import time
from shlex import quote

import pygame

from tests.device.guest import until

PINS = {"previous": 5, "next": 6, "select": 16, "done": 26, "undo": 27}
DATA = "/var/lib/companion"
SETTINGS = "/etc/companion/companion.toml"


class Panel:
    def __init__(self, guest):
        self.guest, self.seen = guest, None

    def look(self):
        self.seen = until(self.guest.look, "the service", 180)
        return self.seen

    def wait_for(self, condition, what, seconds=60):
        until(lambda: condition(self.look()), lambda: f"{what}; saw {self.seen}", seconds)
        return self

    def says(self, words, seconds=60):
        return self.wait_for(lambda seen: words in seen["text"], repr(words), seconds)

    def at_home(self):
        if "English" in self.look()["keys"]:
            self.tap("English")
        return self.wait_for(lambda seen: seen["screen"] == "Home", "Home")

    def _taken(self, give, what):
        before = self.look()["last_input"]
        give()
        return self.wait_for(lambda seen: seen["last_input"] != before, what, 20)

    def tap(self, *names):
        for name in names:
            time.sleep(0.35)  # any quicker is taken for a bouncing finger
            self.wait_for(lambda seen, name=name: name in seen["keys"], f"the key {name!r}", 30)
            self._taken(
                lambda name=name: self.guest.touch(*self.seen["keys"][name]), f"a tap on {name}"
            )
        return self

    def press(self, control):
        return self._taken(lambda: self.guest.push(PINS[control]), f"a press of {control}")

    def scan(self, tag):
        return self._taken(lambda: self.guest.show_card(tag), f"the tag {tag}")

    def restart(self, meanwhile="true"):
        self.guest.sh(f"systemctl stop companion\n{meanwhile}\nsystemctl start companion")
        self.look()
        return self

    def load(self, folder=None, settings=""):
        """Starts again with a copy of this data folder, or none, and these settings."""
        guest = self.guest
        guest.sh(f"systemctl stop companion; rm -rf {DATA}; echo {quote(settings)} >{SETTINGS}")
        if folder:
            guest.put(folder, DATA)
            guest.sh(f"chown -R companion: {DATA}")
        self.restart()
        return self.wait_for(lambda seen: seen["hardware"].get("gpio") == "ready", "the buttons")

    def history(self):
        return [json.loads(line) for line in self.guest.sh("companion history --json").splitlines()]

    @property
    def pid(self):
        return int(self.guest.sh("systemctl show --value -p MainPID companion"))

    def photograph(self, name):
        pygame.image.save(self.guest.picture(), self.guest.folder / f"{name}.png")
        return self
