"""Every kind of half-entered move that the release saved can be finished."""

import pytest
from msgspec.structs import replace

from companion import record
from tests.driver import Table
from tests.released import DRAFTS, unpacked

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
}


@pytest.mark.parametrize("name", DRAFTS)
def test_a_half_entered_move_is_finished_to_the_same_lines(name, tmp_path):
    released = DRAFTS[name]
    with Table(unpacked(name, tmp_path)) as table:
        assert record.write(table.match.record) == released["record"]
        before = len(table.timeline.lines)
        table.tap(*FINISHED_BY.get(name, released["finished_by"]))
        gained = (replace(line, ms=0) for line in table.timeline.lines[before:])
        assert record.write_lines(gained).split("\n") == released["gave"]
