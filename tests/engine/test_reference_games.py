import pytest

from companion import sheet
from tests.games import EXPECTED, RECORDS, reference


@pytest.mark.parametrize("name", EXPECTED)
def test_reference_game_gives_its_result(name):
    timeline = reference(name)
    result = sheet.as_json(timeline)
    assert result["finished"]
    assert {key: result[key] for key in ("scores", "winners")} == EXPECTED[name]
    assert not timeline.first(len(timeline.steps) - 1).standing.finished


def test_every_reference_game_has_a_result():
    assert {path.name for path in RECORDS.glob("*.txt")} == set(EXPECTED)
