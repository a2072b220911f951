"""Enrolling tags on screen. The IDs are made up."""

import pytest

from display.tags import TagBook
from tests.games import typed
from tests.panel.bench import fit, send

ONE, TWO, THREE = "61008EB2F9", "380090730F", "047BCB51962280"


@pytest.fixture
def table(table):
    return fit(table).tap("Settings", "Cards and tags")


def test_copies_of_a_face_are_counted_once_each_and_kept(table):
    send(table.tap("Petal cards", "Lily single"), "tag", ONE, TWO, ONE)
    assert table.refusal == "That copy is already counted"
    send(table.tap("Next face"), "tag", THREE)
    assert "2 of 26 yellow singles | 1 of 5 yellow doubles" in table.text
    table.restart()
    send(table.open(typed("three-powers")), "tag", THREE, TWO)
    assert table.moves == ["1 play lily double single"]


@pytest.mark.parametrize(
    ("keys", "meaning"),
    [
        (("Petal cards", "Wild", "Iris wild"), "Wild Iris"),
        (("Petal cards", "Green", "Lotus double"), "Green Lotus double"),
        (("Objective cards", "12"), "Objective for 12 points"),
        (("Player badges", "Someone new", "z", "o", "OK"), "Zo's badge"),
        (("Done tag",), "Done tag"),
        (("Undo tag",), "Undo tag"),
    ],
)
def test_each_kind_of_tag_is_enrolled_identified_and_forgotten(table, keys, meaning):
    send(table.tap(*keys), "tag", ONE)
    table.restart()
    send(table.tap("Settings", "Cards and tags"), "tag", ONE)
    assert str(table.ctx.notice.text) == meaning
    assert table.tap("Offer").store.tags.all() == {}


def test_a_tag_in_use_is_reassigned_only_when_asked(table):
    send(table.tap("Done tag"), "tag", ONE)
    send(table.tap("Back", "Undo tag"), "tag", ONE)
    assert table.refusal == "That tag is in use: Done tag"
    assert table.store.tags.all() == {ONE: "control done"}
    assert table.tap("Offer").store.tags.all() == {ONE: "control undo"}


def test_a_lost_tag_is_forgotten_without_a_scan_and_that_can_be_taken_back(table):
    send(table.tap("Done tag"), "tag", ONE, TWO)
    assert list(table.tap(f"Forget {ONE}").store.tags.all()) == [TWO]
    assert set(table.tap("Offer").store.tags.all()) == {ONE, TWO}


def test_only_the_screen_of_a_face_enrols(table):
    send(table, "tag", ONE)
    assert f"Unknown tag {ONE}" in table.text
    send(table.tap("Petal cards"), "tag", ONE)
    assert table.store.tags.all() == {}


@pytest.mark.parametrize(
    ("enrolled", "read", "known"),
    [
        ([ONE], "008EB2F9", True),
        (["008EB2F9"], ONE, True),
        ([ONE], "62008EB2F9", False),
        ([ONE, "62008EB2F9"], "008EB2F9", False),
    ],
)
def test_four_typed_bytes_match_the_one_tag_that_ends_in_them(table, enrolled, read, known):
    table.store.tags.put(dict.fromkeys(enrolled, "control done"))
    assert bool(TagBook(table.store).identify(read).meaning) == known
