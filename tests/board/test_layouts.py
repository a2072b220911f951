import tomllib

import pytest

from companion import record
from companion.errors import SetupError
from companion.games.mandala.board.layout import DRAWINGS, layout_of
from tests.games import random_game, setup_of

# A made-up board, as an owner's rule-set file would hold it.
OWN = tomllib.loads('''layout = """
    . S . S . S .
    S A S o S A S
    . S . S . S .
    S A S o S A S
    . S . S . S .
"""''')["layout"]


def test_the_shipped_boards_have_the_stacks_and_spaces_of_their_boxes():
    small, large = layout_of("24-stacks"), layout_of("25-stacks")
    assert (len(small.stacks), len(small.around), len(small.starts)) == (24, 9, 4)
    assert (len(large.stacks), len(large.around), len(large.starts)) == (25, 16, 0)
    assert small.around["d4"] == ("d3", "e4", "d5", "c4")
    assert large.around["b2"] == ("c1", "c3", "a3", "a1")


@pytest.mark.parametrize("seed", range(4))
def test_an_owners_drawing_plays_to_an_end_and_survives_its_record(seed):
    game = random_game(setup_of("24-stacks", 3, "tracking", layout=OWN), seed)
    text = record.write(record.Record(game))
    assert game.standing.finished
    assert "switch layout .s.s.s./sasosas/.s.s.s./sasosas/.s.s.s.\n" in text
    assert record.parse(text).timeline == game


@pytest.mark.parametrize(
    "variant",
    [OWN.replace("\n", "\r\n"), OWN.upper(), OWN.replace(" ", "\t"), OWN.replace("\n", "/")],
)
def test_a_drawing_reads_the_same_however_it_is_typed(variant):
    assert setup_of("24-stacks", layout=variant) == setup_of("24-stacks", layout=OWN)


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ("26-stacks", "neither a layout's name nor a drawing"),
        ("", "at least 5 artist spaces, not 0"),
        (OWN.replace("o", "0"), "made of S, A, o and dots, not '0'"),
        (OWN.replace("A S o", "A S", 1), "row 2 has 6 cells, but row 1 has 7"),
        (OWN.replace("A", "o", 1), "4 starts marked A, or none, not 3"),
        (OWN.replace(".", "S"), "space b2 touches 8 stacks"),
        (OWN.replace("S", "."), "space b2 touches 0 stacks"),
        (DRAWINGS["25-stacks"] + "." * 9, "at most 9 cells each way"),
        (7, "Expected `str`"),
    ],
)
def test_a_bad_drawing_is_refused_naming_the_key(layout, reason):
    with pytest.raises(SetupError, match=f"switch 'layout' .*{reason}"):
        setup_of("24-stacks", layout=layout)
