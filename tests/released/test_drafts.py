"""Every kind of half-entered move that the release saved can be finished."""

import pytest
from msgspec.structs import replace

from companion import record
from companion.notation.lines import write_lines
from tests.driver import Table
from tests.released import DRAFTS, unpacked

_TOWER_3 = ["tower 3 height 3", "pays 4", "table done", "spaces done"]
_TAKE = ["red", "other", "stack c2", "tower 1"]
# Today's keys, for the moves whose keys have changed since the release.
FINISHED_BY = {
    "lotus-guardian": ["Iris guardian"],
    "lotus-pluck": ["Pluck Iris"],
    "lotus-token-points": ["Take elder"],
    "lotus-waiting-draw": ["Done"],
    "lotus-waiting-reward": ["Token", "Close"],
    "lotus-waiting-token-points": ["Take elder", "Done"],
    "solo-winter-remove": ["Pluck Iris"],
    "solo-winter-symbols": ["Lily guardian"],
    "mandala-pending": ["pays 5", "table done", *_TOWER_3],
    "mandala-pending-answered": _TOWER_3,
    "mandala-pending-marks": ["spaces done"],
    "mandala-pending-tops": ["spaces done"],
    "mandala-scanned-objective": ["done"],
    "tracking-artist": ["space b2", "blue", *_TAKE],
    "tracking-space": ["blue", *_TAKE],
    "tracking-shows": _TAKE,
    "tracking-reorder": ["stack b1", "tower 4"],
}


@pytest.mark.parametrize("name", DRAFTS)
def test_a_half_entered_move_is_finished_to_the_same_lines(name, tmp_path):
    released = DRAFTS[name]
    with Table(unpacked(name, tmp_path)) as table:
        assert record.write(table.match.record) == released["record"]
        before = len(table.timeline.lines)
        table.tap(*FINISHED_BY.get(name, released["finished_by"]))
        gained = (replace(line, ms=0) for line in table.timeline.lines[before:])
        assert write_lines(gained).split("\n") == released["gave"]
