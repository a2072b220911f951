"""Backing up, restoring, exporting and importing, on a USB stick or in a desktop's folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.device import transfer
from companion.device.jobs import Job
from companion.history import listing
from companion.messages import Phrase, joined, msg, msg_n
from companion.storage.exposure import exposure
from display import places
from display.device import Medium
from display.navigation import Action
from display.scene import Scene, theme
from display.scene.geometry import BODY, Rect
from display.screen import Screen
from display.screens.common.posters import BLUE, VIOLET, emblem, tile
from display.screens.common.slow_work import Done, Watch
from display.screens.settings.file_work import with_medium
from display.screens.settings.label_sheet import label_sheet

_LOOK_AGAIN_SECONDS = 1.5
_STATE, _TASKS = BODY.top(84), BODY.trim(top=90)


class Stick(Screen[places.Stick]):
    def on_open(self) -> None:
        self._setup, self._folder = self.ctx.device_setup, self.ctx.store.folder
        self._medium = Watch(self.ctx, self._setup.medium, _LOOK_AGAIN_SECONDS)

    def build(self, scene: Scene) -> None:
        self._medium.follow(scene)
        found = self._medium.result
        medium = found if found and found.usable else None
        scene.focus_id = str(bool(medium))
        scene.title(msg("Backups and files"))
        self._state(scene, _STATE)
        unsaved = exposure(self._folder).games
        note = (
            msg_n("{n} game has no backup", "{n} games have no backup", unsaved) if unsaved else ""
        )
        tasks: dict[str, tuple[str, Phrase, Phrase, theme.Colour]] = {
            "backup": ("shield", msg("Back up"), note, theme.GOOD),
            "export": ("export", msg("Export"), msg("A spreadsheet, and each game's record"), BLUE),
            "labels": ("printer", msg("Labels to print"), msg("For action tags"), VIOLET),
            "restore": ("undo", msg("Restore"), msg("See what a backup holds first"), theme.GOOD),
            "import": ("import", msg("Import"), msg("Records, rule sets and BG Stats"), BLUE),
            "report": ("info", msg("Save a fault report"), "", VIOLET),
        }
        shown = [self.place.only] if self.place.only else list(tasks)
        cells = [_TASKS.middle(480, 120)] if self.place.only else _TASKS.grid(3, 2)
        for task, cell in zip(shown, cells, strict=True):
            icon, label, note, colour = tasks[task]
            tile(scene, cell, icon, label, note, medium and self._action(task, medium), colour)
        scene.back()

    def _state(self, scene: Scene, card: Rect) -> None:
        medium, icon, colour = self._medium.result, "stick", theme.GOOD
        heading: Phrase = msg("Plug in a USB stick")
        words: Phrase = self._medium.fault or msg("It must be formatted as FAT or exFAT")
        if medium is None:
            colour = theme.MUTED
        elif not medium.is_stick:
            heading, words, icon = msg("Files go in this folder"), medium.name, "folder"
        elif medium.usable:
            heading = medium.name or msg("USB stick")
            words = msg("It is safe to pull the stick out")
        else:
            heading, colour = msg("This stick cannot be used"), theme.ALERT
        scene.box(card)
        emblem(scene, card.trim(left=14).left(60), icon, colour)
        scene.text(
            card.trim(left=90, top=10, right=12).top(34), heading, 26, bold=True, elastic=True
        )
        scene.text(
            card.trim(left=90, top=46, right=12).top(26), words, 18, theme.MUTED, elastic=True
        )

    def _action(self, task: str, medium: Medium) -> Action:
        writers: dict[str, Callable[[Path, Job[Done]], Done]] = {
            "backup": self._back_up,
            "export": self._export,
            "labels": self._labels,
            "report": self._report,
        }
        if task in writers:
            return partial(with_medium, self.ctx, medium, writers[task], writing=True)
        return places.StickFiles(medium, restoring=task == "restore")

    def _back_up(self, top: Path, _: Job[Done]) -> Done:
        name, contents = transfer.back_up(self._folder, top)
        return Done(msg_n("{n} game is backed up", "{n} games are backed up", contents.games), name)

    def _export(self, top: Path, job: Job[Done]) -> Done:
        separator = listing.separator_for(self.ctx.language)
        name, games = transfer.export(self._folder, top, separator, job)
        return Done(msg_n("{n} game is exported", "{n} games are exported", games), name)

    def _labels(self, top: Path, _: Job[Done]) -> Done:
        name = transfer.save_text(top, "labels", ".html", label_sheet(self.ctx.language))
        return Done(msg("Saved"), joined("\n", name, msg("Open it in a browser, and print it")))

    def _report(self, top: Path, _: Job[Done]) -> Done:
        report = self._setup.fault_report(self.ctx.hardware)
        return Done(msg("Saved"), transfer.save_text(top, "report", ".txt", report))
