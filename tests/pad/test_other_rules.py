"""Any other game: its record form, its totals and its winners."""

import pytest

from companion import record, sheet
from companion.errors import RecordError
from companion.games import counts_as, own_game_of
from companion.history.results_only import finished_play
from companion.pad.any_game.title import Title


def played(lines, players="Ana Ben Cy"):
    seats = "".join(f"player {name}\n" for name in players.split())
    text = f"game other\ntitle Harbour Lights\n{seats}{lines}".replace("; ", "\n")
    game = record.parse(text)
    assert record.parse(record.write(game)) == game
    return game.timeline


@pytest.mark.parametrize(
    ("lines", "scores", "ranks"),
    [
        ("score 1 0.1+0.2; score 2 0.3; score 3 -4; finish", [0.3, 0.3, -4], (1, 1, 3)),
        ("wins lowest; score 1 5; score 2 2; finish", [5, 2, None], (2, 1, 3)),
        ("score 1 5; score 2 5; score 3 9; finish winners 2", [5, 5, 9], (3, 1, 2)),
        ("score 1 5; score 1 none; score 2 0; finish winners none", [None, 0, None], (2, 2, 2)),
        ("finish", [None] * 3, (2, 2, 2)),
        ("score 1 5; score 2 4; finish; score 2 40", [5, 40, None], (2, 1, 3)),
        ("mode teams; score 1 5; score 2 7; finish", [5, 7, 5], (2, 1, 2)),
        ("mode teams; columns each; score 1 5; score 2 7; score 3 3; finish", [5, 7, 3], (1, 2, 1)),
        ("mode together; score 2 9; finish winners none", [9, 9, 9], (2, 2, 2)),
        ("scoring rounds; score 1 2 row 1; score 1 3 row 2; finish", [5, None, None], (1, 2, 2)),
    ],
)
def test_the_result(lines, scores, ranks):
    game = played(lines)
    assert (sheet.as_json(game)["scores"], game.standing.ranks) == (scores, ranks)


def test_the_sheet_keeps_an_empty_score_empty():
    game = played("scoring categories; category Ships; score 1 13.50 row 1; finish", "Al Al")
    assert [line.split() for line in sheet.as_text(game).splitlines()] == [
        ["Harbour", "Lights"],
        ["Al", "Al"],
        ["Ships", "13.5", "-"],
        ["Total", "13.5", "-"],
        ["Al", "wins."],
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("title " + "x" * 81, "at most 80 letters"),
        ("score 1 five", "'five' is not a score"),
        ("score 4 5", "a seat from 1 to 3"),
        ("scoring rounds; score 1 5", "Expected 'row'"),
        ("scoring categories", "needs a category"),
        ("scoring winners; score 1 5", "no scores"),
        ("mode teams; teams 1", "two teams"),
        ("switch name x", "but found 'switch'"),
        ("finish; 1 done", "game is over"),
    ],
)
def test_a_fault_is_named(lines, cause):
    with pytest.raises(RecordError, match=cause):
        played(lines)


def test_a_finished_play_keeps_all_that_is_known_of_it():
    seats = ["Al", "Al", "Bo", "Cy"]
    play = finished_play(
        Title("Lotus"), seats, ["12+4+", "", "-4", "1"], [2], teams=["0", "1", "0", None], ms=60_000
    )
    assert record.parse(record.write(play)) == play
    standing = play.timeline.standing
    assert (standing.written, standing.winners) == ((16, None, -4, 1), (2,))
    assert standing.teams == ((0, 2), (1,), (3,))
    assert sum(line.ms for line in play.timeline.lines) == 60_000
    assert counts_as(play.timeline.setup) == "lotus"
    assert not own_game_of(Title("Lotus", bgg=1))
