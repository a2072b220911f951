"""How long `companion import` takes over a made-up BG Stats backup, and then over it again."""

import subprocess
import sys
import time

from benchmarks.bench.processes import fresh
from tests.history.backups import large, saved

_PLAYS = 3000


def figures():
    folder, seconds = fresh(), []
    file = saved(folder, large(_PLAYS))
    command = [sys.executable, "-m", "companion", "import", file, "--data-dir", folder / "data"]
    for expected in (f": {_PLAYS} added", f" {_PLAYS} already known"):
        began = time.perf_counter()
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        seconds.append(time.perf_counter() - began)
        assert expected in printed, printed
    yield "import_s", seconds[0], f"{_PLAYS:,} plays; {seconds[1]:.1f} s when all are known"
