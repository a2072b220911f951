"""Enrolling tags on screen. The IDs are made up."""

import pytest

from companion.tags.book import TagBook
from drivers.rfid.keyboard import typed_id
from tests.games import typed
from tests.panel.bench import fit, send

ONE, TWO, THREE = "61008EB2F9", "380090730F", "047BCB51962280"


def typed_as(digits):
    return typed_id(digits).hex().upper()


def deck(first, count):
    return [f"04{at:08X}" for at in range(first, first + count)]


@pytest.fixture
def table(table):
    return fit(table).tap("Settings", "Hardware", "Cards and tags")


def test_copies_of_a_face_are_counted_once_each_and_kept(table):
    send(table.tap("Lotus", "Lily single"), "tag", ONE, TWO, ONE)
    assert table.refusal == "That copy is already counted"
    send(table.tap("Next face"), "tag", THREE)
    assert "3 of 31" in table.text
    table.restart()
    send(table.open(typed("three-powers")), "tag", THREE, TWO)
    assert table.moves == ["1 play lily double single"]


@pytest.mark.parametrize(
    ("keys", "meaning"),
    [
        (("Lotus", "Wildflowers", "Iris"), "Wildflowers · Iris"),
        (("Lotus", "Green", "Lotus double"), "Green · Lotus double"),
        (("Mandala Stones", "12 points"), "Objective cards · 12 points"),
        (("Player badges", "Someone new", "z", "o", "OK"), "Zo's badge"),
        (("Done tag",), "Done tag"),
        (("Undo tag",), "Undo tag"),
    ],
)
def test_each_kind_of_tag_is_enrolled_identified_and_forgotten(table, keys, meaning):
    send(table.tap(*keys), "tag", ONE)
    table.restart()
    send(table.tap("Settings", "Hardware", "Cards and tags"), "tag", ONE)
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
    assert set(table.tap("Undo").store.tags.all()) == {ONE, TWO}


def test_a_finished_deck_moves_on_to_the_next_and_undo_comes_back(table):
    table.store.tags.put(dict.fromkeys(deck(0, 26), "petal yellow iris single"))
    send(table.tap("Lotus", "Lotus double"), "tag", *deck(100, 7))
    counts = TagBook(table.store).counts()
    assert (counts["petal yellow lotus double"], counts["petal red iris single"]) == (5, 2)
    assert "Yellow · Lotus double | " in table.tap(*["Undo"] * 3).text
    assert len(table.store.tags.all()) == 30


def test_enrolment_stops_at_a_count_that_no_box_holds(table):
    send(table.tap("Lotus", "Lily double"), "tag", *deck(0, 3))
    send(table.tap("Next face", "Next face"), "tag", *deck(100, 31))
    assert table.refusal == "A box has only 5 of these, and all are tagged"
    assert len(table.store.tags.all()) == 5
    send(table.tap("Next deck"), "tag", ONE)
    assert table.store.tags.get(ONE) == "petal red iris single"


def test_labels_are_enrolled_one_after_another_but_no_wildflower_as_one(table):
    send(table.tap("Lotus", "Wildflowers", "Lotus"), "tag", *deck(0, 21))
    assert set(table.store.tags.all().values()) == {"petal wild lotus wild"}
    send(table.tap("Next face"), "tag", *deck(100, 3))
    assert len(TagBook(table.store).counts()) == 4


def test_done_and_undo_tags_work_the_enrolment_of_a_deck(table):
    table.store.tags.put({ONE: "control done", TWO: "control undo"})
    send(table.tap("Lotus", "Iris single"), "tag", ONE, *deck(0, 2), TWO)
    assert TagBook(table.store).tags_of("petal yellow iris double") == deck(0, 1)


def test_only_the_screen_of_a_face_enrols(table):
    send(table, "tag", ONE)
    assert f"Unknown tag {ONE}" in table.text
    send(table.tap("Lotus"), "tag", ONE)
    assert table.store.tags.all() == {}


@pytest.mark.parametrize(
    ("enrolled", "read", "known"),
    [
        ([ONE], "008EB2F9", True),
        (["008EB2F9"], ONE, True),
        ([ONE], "62008EB2F9", False),
        ([ONE, "62008EB2F9"], "008EB2F9", False),
        (["9C417AD2"], typed_as("3531227548"), True),  # in decimal, low byte first
        (["9C417A12"], typed_as("310002076"), True),  # and with no leading zero
        (["9C417AD2", "61D27A419C"], typed_as("3531227548"), False),
        ([THREE], typed_as("1372289796"), True),  # the first four of seven bytes
        (["0000000A"], "00000010", False),
    ],
)
def test_four_typed_bytes_match_the_one_tag_that_ends_in_them(table, enrolled, read, known):
    table.store.tags.put(dict.fromkeys(enrolled, "control done"))
    assert bool(TagBook(table.store).identify(read).meaning) == known
