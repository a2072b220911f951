"""What version 1.2 was the first to store still means what it did."""

import pytest

from companion.history import taking_back
from companion.live.allowance import Allowance, allowance_of
from companion.live.match import Match
from companion.starting import renaming
from tests.driver import Table
from tests.released import FORMAT_3


@pytest.fixture
def table(tmp_path):
    with Table(FORMAT_3.unpacked("household", tmp_path)) as table:
        yield table


def titles(store):
    return {game.name for game in store.history.all()}


def test_the_device_holds_the_same_cards(table):
    pinned = FORMAT_3.household["computer_cards"]
    assert len(pinned) == 3
    for number, seats in pinned.items():
        players = Match(table.store, int(number)).timeline.state.players
        assert {seat: list(map(list, players[int(seat)].cards)) for seat in seats} == seats


def test_a_time_limit_and_a_retired_player_are_kept(table):
    assert allowance_of(table.store, table.match) == Allowance("turn", 60)
    assert table.store.players.called("Dev").state == "retired"


def test_the_last_import_and_the_last_rename_can_be_taken_back(table):
    assert {"Golf", "Kelp Forest"} <= titles(table.store)
    renaming.undo(table.ctx.table, renaming.last_change(table.store).id)
    taking_back.take_back(table.folder, taking_back.plan(table.folder).of.uid, lambda _: None)
    assert titles(table.store) & {"Golf", "Kelp Forest", "Kelp"} == {"Kelp"}
