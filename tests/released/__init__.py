"""What each release stored and printed. The data files are never remade.

In a release's folder, `folders.tar.xz` holds data folders as a power cut left them, each played
through that version's screens and commands: one for each half-entered move in `drafts.json`, and
the `household` of `household.json` with a backup of it. Their printed numbers, tags, titles and
BG Stats plays are made up.
"""

import json
import tarfile
from functools import cached_property
from pathlib import Path


class Release:
    def __init__(self, version):
        self.version, self._folder = version, Path(__file__).parent / version
        self.drafts, self.household = (
            json.loads((self._folder / name).read_text(encoding="utf-8"))
            for name in ("drafts.json", "household.json")
        )

    @cached_property
    def _files(self):
        with tarfile.open(self._folder / "folders.tar.xz") as archive:
            files = (each for each in archive if each.isfile())
            return {Path(each.name): archive.extractfile(each).read() for each in files}

    def unpacked(self, name, into):
        """A fresh copy of one folder or file of the archive."""
        for path, content in self._files.items():
            if path.parts[0] == name:
                (into / path).parent.mkdir(parents=True, exist_ok=True)
                (into / path).write_bytes(content)
        return into / name


FORMAT_1 = Release("1.0")  # commit 40a5032
FORMAT_2 = Release("1.1")  # commit d5ae517
FORMAT_3 = Release("1.2")
RELEASES = (FORMAT_1, FORMAT_2, FORMAT_3)
# The oldest, which has the furthest to come.
DRAFTS, HOUSEHOLD, unpacked = FORMAT_1.drafts, FORMAT_1.household, FORMAT_1.unpacked
