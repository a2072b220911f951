"""How long `companion import` takes over a made-up BG Stats backup, and then over it again.

python -m benchmarks.import_time [PLAYS]
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.history.backups import large, saved


def import_seconds(plays: int = 3000) -> tuple[float, float]:
    seconds = []
    with TemporaryDirectory() as folder:
        file = saved(Path(folder), large(plays))
        command = [
            sys.executable,
            "-m",
            "companion",
            "import",
            file,
            "--data-dir",
            f"{folder}/data",
        ]
        for expected in (f": {plays} added", f" {plays} already known"):
            began = time.perf_counter()
            printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            seconds.append(time.perf_counter() - began)
            assert expected in printed, printed
    return seconds[0], seconds[1]


if __name__ == "__main__":
    print("{:.1f} s, and {:.1f} s again".format(*import_seconds(*map(int, sys.argv[1:2]))))
