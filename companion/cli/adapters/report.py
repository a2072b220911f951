"""The fault report that an owner saves from About."""

import platform
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from shutil import disk_usage

from companion import __version__
from companion.cli.adapters.checks import as_text
from companion.device.wiring import Wiring
from display.device import Finding
from drivers import board, clock


def fault_report(
    root: Path, wiring: Wiring, findings: dict[str, Finding], log: Iterable[str]
) -> str:
    sections = {
        f"Tabletop Companion {__version__}": f"{datetime.now():%Y-%m-%d %H:%M} {clock.zone(root)}",
        "Machine": f"{board.model(root)} {platform.platform()}".strip(),
        "Python": platform.python_version(),
        "Free space": f"{disk_usage(wiring.path.parent).free / 1e6:.0f} MB",
        "Settings in use": repr(wiring.settings),
        "Checks": as_text(findings),
        "Log since the program started": "\n".join(log),
    }
    return "".join(f"== {heading}\n{text}\n\n" for heading, text in sections.items())
