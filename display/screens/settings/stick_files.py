"""Choosing a backup to restore, or files to import."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.device import transfer
from companion.device.jobs import Job
from companion.messages import Phrase, capitalised, joined, msg, msg_n
from companion.names import tidy
from display import places
from display.dialogs import MenuEntry
from display.navigation import Instead
from display.scene import Scene, theme
from display.scene.geometry import BODY
from display.screens.common.menu import Menu
from display.screens.common.posters import BLUE, poster
from display.screens.common.slow_work import Done, running
from display.screens.settings.file_work import restore_offer, with_medium

_MOST_LISTED = 12  # of one folder's files, beside the folder itself


class StickFiles(Menu[places.StickFiles]):
    def on_open(self) -> None:
        self._folder = self.ctx.store.folder
        self._endings = transfer.BACKUPS if self.place.restoring else transfer.IMPORTS
        self.title = msg("Which backup?") if self.place.restoring else msg("Import what?")
        self.job = Job(lambda _: self._list())

    def _list(self) -> list[MenuEntry]:
        with self.ctx.device_setup.opened(writing=False) as top:
            files = transfer.files_on(top, self._endings)
        if self.place.restoring:
            return [self._entry(file, "shield", partial(self._preview, file)) for file in files]
        folders: dict[Path, list[Path]] = defaultdict(list)
        for file in files:
            folders[file.parent].append(file)
        entries = []
        for folder, inside in folders.items():
            if len(inside) > 1:
                note = msg_n("{n} file", "All {n} files", len(inside))
                entries.append(self._entry(folder, "folder", partial(self._import, inside), note))
            if len(inside) <= _MOST_LISTED or not folder.name:
                entries += [self._entry(f, "list", partial(self._import, [f])) for f in inside]
        return entries

    def _entry(
        self, path: Path, icon: str, work: Callable[[Path, Job[Done]], Done], note: Phrase = ""
    ) -> MenuEntry:
        # An import stops between files, so only a folder's can.
        working = with_medium(self.ctx, self.place.medium, work, stoppable=icon == "folder")
        return MenuEntry(
            _shortened(path.name) or msg("Top folder"),
            partial(Instead, working),
            note or _shortened(path.parent.name),
            name=str(path),
            picture=f"icons/{icon}",
        )

    def entries(self) -> list[MenuEntry]:
        return self.job.result or []

    def build(self, scene: Scene) -> None:
        if running(scene, self.job):
            poster(scene, BODY, "stick", BLUE, msg("One moment"))
            return
        scene.focus_id = "listed"
        super().build(scene)
        if self.job.fault:
            words = capitalised(self.job.fault)
            poster(scene, BODY, "warning", theme.ALERT, msg("That did not work"), words)
        elif not self.job.result:
            words = msg(
                "It looks for files that end in {endings}", endings=", ".join(self._endings)
            )
            poster(scene, BODY, "folder", theme.MUTED, msg("Nothing was found"), words)

    def _preview(self, file: Path, top: Path, _: Job[Done]) -> Done:
        return restore_offer(self.ctx, top / file, self._folder)

    def _import(self, files: list[Path], top: Path, job: Job[Done]) -> Done:
        got = transfer.import_files(self._folder, [top / file for file in sorted(files)], job)
        heading, *rest = got.counts
        notes = tuple((_shortened(file), note) for file, note in got.notes)
        return Done(
            heading, joined("\n", *rest), well=not (got.unread or got.refused), details=notes
        )


def _shortened(name: str) -> str:
    name = tidy(name.removeprefix("companion-"))
    return name if len(name) <= 28 else f"{name[:13]}…{name[-13:]}"
