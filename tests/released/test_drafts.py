"""Every kind of half-entered move that a release saved can be finished."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from companion import record
from companion.notation.lines import write_lines
from tests.driver import Table
from tests.released import FORMAT_1, RELEASES

_TOWER_3 = ["tower 3 height 3", "pays 4", "table done", "spaces done"]
_TAKE = ["red", "other", "stack c2", "tower 1"]
# Today's keys, for the moves whose keys have changed since their release.
FINISHED_BY = {
    "1.0 lotus-guardian": ["Iris guardian"],
    "1.0 lotus-pluck": ["Pluck Iris"],
    "1.0 lotus-token-points": ["Take elder"],
    "1.0 lotus-waiting-draw": ["Done"],
    "1.0 lotus-waiting-reward": ["Token", "Close"],
    "1.0 lotus-waiting-token-points": ["Take elder", "Done"],
    "1.0 solo-winter-remove": ["Pluck Iris"],
    "1.0 solo-winter-symbols": ["Lily guardian"],
    "1.0 mandala-pending": ["pays 5", "table done", *_TOWER_3],
    "1.0 mandala-pending-answered": _TOWER_3,
    "1.0 mandala-pending-marks": ["spaces done"],
    "1.0 mandala-pending-tops": ["spaces done"],
    "1.0 mandala-scanned-objective": ["done"],
    "1.0 tracking-artist": ["space b2", "blue", *_TAKE],
    "1.0 tracking-space": ["blue", *_TAKE],
    "1.0 tracking-shows": _TAKE,
    "1.0 tracking-reorder": ["stack b1", "tower 4"],
}
DRAFTS = {f"{each.version} {name}": (each, name) for each in RELEASES for name in each.drafts}


def holds(now, then):
    """Whether all that was stored is still there. A field may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("case", DRAFTS)
def test_a_half_entered_move_is_finished_to_the_same_lines(case, tmp_path):
    release, name = DRAFTS[case]
    released = release.drafts[name]
    with Table(release.unpacked(name, tmp_path)) as table:
        assert record.write(table.match.record) == released["record"]
        if release is not FORMAT_1:  # the codec would drop a renamed field without a word
            read = json.loads(msgspec.json.encode(table.app.screen.editor.draft))
            assert holds(read, json.loads(released["draft"][-1])[-1])
        before = table.timeline
        table.tap(*FINISHED_BY.get(case, released["finished_by"]))
        gained = table.timeline.lines[table.timeline.shared_with(before.lines) :]
        assert write_lines(replace(line, ms=0) for line in gained).split("\n") == released["gave"]
