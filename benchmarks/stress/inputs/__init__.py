"""Random taps, presses, typing, scans and phones through the real app, checked after every one."""

import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stress import agreement
from benchmarks.stress.inputs.sitting import Sitting
from benchmarks.stress.inputs.table import set_table
from display import routes

_SITTING = 300  # inputs on each fresh store
# Only the supervisor opens Trouble: the damaged stores go there.
PLACES = {kind.__name__ for kind in routes.SCREENS} - {"Trouble"}


def sit(seed: str, inputs: int, counts: Counter[str], by_phone: float = 0) -> None:
    rng = random.Random(seed)
    random.seed(seed)  # the app's own choice of first player
    with (
        TemporaryDirectory() as scratch,
        set_table(Path(scratch), rng) as table,
    ):
        sitting = Sitting(table, rng, counts)
        try:
            with agreement.nothing_logged():
                sitting.wander(inputs, by_phone)
                sitting.move_on()
                sitting.find_home()
                whole = agreement.survives_backup_and_export(table.store)
            counts["games whole after a backup, a recovery and an export"] += whole
        except Exception as error:
            error.add_note(
                "\n  ".join([f"Sitting {seed}, whose last inputs were:", *sitting.trail])
            )
            raise


def run(count: int, seed: int, by_phone: float = 0) -> Counter[str]:
    counts = Counter[str]()
    for at, done in enumerate(range(0, count, _SITTING)):
        sit(f"{seed}-{at}", min(_SITTING, count - done), counts, by_phone)
    missed = [name for name in PLACES if not counts.pop(f"at {name}", 0)]
    beside = sum(counts.pop(f"phones acting with the panel on {name}", 0) for name in PLACES)
    counts[f"kinds of place reached, of {len(PLACES)}"] = len(PLACES) - len(missed)
    if by_phone:
        counts["kinds of place on the panel while a phone acted"] = beside
    else:
        counts.update({f"visits to {name}": 0 for name in missed})
    return counts
