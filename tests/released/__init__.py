"""What version 1.0.0 (commit 40a5032) stored and printed. The three data files are never remade.

`folders.tar.xz` holds data folders as a power cut left them, each played through that version's
screens: one for each half-entered move in `drafts.json`, and the `household` of `household.json`
with a backup of it. Their printed numbers and tags are made up.
"""

import json
import tarfile
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
DRAFTS = json.loads((_HERE / "drafts.json").read_text(encoding="utf-8"))
HOUSEHOLD = json.loads((_HERE / "household.json").read_text(encoding="utf-8"))


@cache
def _files():
    with tarfile.open(_HERE / "folders.tar.xz") as archive:
        return {
            Path(each.name): archive.extractfile(each).read() for each in archive if each.isfile()
        }


def unpacked(name, into):
    """A fresh copy of one folder or file of the archive."""
    for path, content in _files().items():
        if path.parts[0] == name:
            (into / path).parent.mkdir(parents=True, exist_ok=True)
            (into / path).write_bytes(content)
    return into / name
