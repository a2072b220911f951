"""The state of the device: its version, room and checks, and any fault in its settings file."""

from shutil import disk_usage
from textwrap import wrap

from companion import __version__
from companion.device.jobs import Job
from companion.formats import day, file_size
from companion.messages import Phrase, capitalised, msg
from companion.names import tidy
from companion.storage.exposure import exposure
from display import places
from display.device import Finding
from display.navigation import Back
from display.scene import Scene, theme
from display.scene.geometry import BAR, BODY, Rect
from display.screen import Screen
from display.screens.common.pager import Pager
from display.screens.common.posters import VIOLET, emblem
from display.screens.common.slow_work import running

_PARTS = {
    "settings": msg("Settings file"),
    "display": msg("Screen"),
    "GPIO": msg("Buttons"),
    "reader": msg("Card reader"),
    "permissions": msg("Permissions"),
    "store": msg("Saved games"),
}
_VERDICTS = {
    "ok": ("tick", theme.GOOD),
    "skip": ("minus", theme.FAINT),
    "FAULT": ("warning", theme.ALERT),
}
_FAULT_LINE_LENGTH = 62  # a path has no spaces to wrap at, so lines are broken by count
_FAULT_LINES = 7


class About(Screen[places.About]):
    """The version, free space and last backup, and the device's checks on itself."""

    def on_open(self) -> None:
        self._free = file_size(disk_usage(self.ctx.store.folder).free)
        self._checks = Job(lambda _: self.ctx.device_setup.examine(self.ctx.hardware))

    def build(self, scene: Scene) -> None:
        scene.title(msg("About"), self._checks.fault)
        last = exposure(self.ctx.store.folder).last_backup
        figures = (
            ("info", msg("Version"), __version__),
            ("box", msg("Free space"), self._free),
            ("stick", msg("Last backup"), day(last) if last else msg("Never")),
        )
        for (icon, label, value), card in zip(figures, BODY.top(92).columns(3), strict=True):
            scene.box(card)
            emblem(scene, card.trim(left=14).left(56), icon, VIOLET)
            scene.text(card.trim(left=82, top=14, right=6).top(24), label, 17, theme.MUTED)
            scene.text(card.trim(left=82, top=38, right=6).top(38), value, 28, bold=True)
        findings = {} if running(scene, self._checks) else self._checks.result or {}
        cells = BODY.trim(top=98).grid(2, 3)
        for (part, label), cell in zip(_PARTS.items(), cells, strict=True):
            _draw_check(scene, cell, label, findings.get(part, Finding("skip", "…")))
        scene.back(likely=True)
        report = places.Stick("report")
        scene.key(msg("Save a fault report"), BAR.right(300), report, picture="icons/export")


def _draw_check(scene: Scene, cell: Rect, label: Phrase, finding: Finding) -> None:
    """Draw one check's result. If there is a way to mend it, a tap explains how."""
    icon, colour = _VERDICTS[finding.verdict]
    scene.box(cell, theme.KEY if finding.mend else theme.PANEL)
    scene.icon(cell.trim(left=14).left(30), icon, colour)
    scene.text(cell.trim(left=58, top=5, right=8).top(26), label, 19, bold=True)
    words, below = capitalised(finding.text), cell.trim(left=58, top=31, right=8, bottom=3)
    scene.text(below, words, 15, theme.MUTED, wrap=True, top=True, elastic=True)
    if finding.mend:
        topics = ((msg("What is wrong"), words), (msg("To mend it"), capitalised(finding.mend)))
        scene.zone(label, cell, places.Reading(label, topics))


class SettingsFault(Screen[places.SettingsFault]):
    """The error in the settings file, and what the device does until it is mended."""

    def on_open(self) -> None:
        self._pager = Pager(_FAULT_LINES)

    def build(self, scene: Scene) -> None:
        scene.title(msg("The settings file has an error"))
        card = BODY.trim(bottom=84)
        scene.box(card, theme.PANEL, theme.ALERT)
        fault = tidy(scene.say(self.ctx.settings_fault))
        lines = self._pager.shown(scene, wrap(fault, _FAULT_LINE_LENGTH, break_on_hyphens=False))
        block = card.middle(card.w - 44, 32 * len(lines))
        for line, row in zip(lines, block.rows(len(lines), 0), strict=True):
            scene.text(row, line, 22)
        words = msg(
            "Until it is mended and the program restarted, the default settings are in use, with "
            "no buzzer or LED. Your games are not affected."
        )
        scene.text(BODY.bottom(76).inset(6, 0), words, 19, theme.MUTED, wrap=True)
        scene.confirm(msg("Carry on"), Back)
