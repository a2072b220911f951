import random
from datetime import datetime, timedelta
from math import sqrt

import pytest
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from companion.errors import StoreError
from companion.history import running_count
from companion.history.changes import GameChanges
from companion.history.leaderboard import Leaderboard
from companion.history.results_only import finished_play
from companion.live.match import Match
from companion.pad.any_game.title import Title
from tests.games import lines_of
from tests.history.results import save

NOW = datetime(2026, 6, 2, 1, 30)


def add(store, scores, winners=(0,), date="2026-06-01 20:00:00", title="Go", lowest=False, **how):
    typed = ["" if score is None else str(score) for score in scores.values()]
    title = Title(title, lowest_wins=lowest)
    return store.games.add(finished_play(title, list(scores), typed, winners, date=date, **how))


def board(store, title="", period="ever"):
    return Leaderboard(store, title, period, NOW).board()


def table(store, title="", period="ever"):
    rows = board(store, title, period).rows
    return {row.name: (row.tally.plays, row.tally.wins, row.tally.streak) for row in rows}


def ratings(store, title=""):
    return {row.name: row.skill.rating for row in board(store, title).rows if row.skill}


def test_each_period_has_its_own_plays_wins_streaks_and_records(store):
    add(store, {"Ana": 90, "Ben": 1}, date="2025-12-31 20:00:00")
    add(store, {"Ana": 50, "Ben": 2}, date="2026-06-01 05:00:00")
    add(store, {"Ana": 9.5, "Ben": None, "Player 3": 70})
    add(store, {"Ana": 1, "Ben": 3}, [1], "2026-06-02 00:30:00", "Chess")
    assert table(store) == {"Ana": (4, 3, 0), "Ben": (4, 1, 1)}
    assert table(store, "", "tonight") == {"Ana": (2, 1, 0), "Ben": (2, 1, 1)}
    assert table(store, "=go", "year") == {"Ana": (2, 2, 2), "Ben": (2, 0, 0)}
    for period, best, run in (("ever", "90", "3"), ("year", "50", "2"), ("tonight", "9.5", "1")):
        feats = {at.id: (str(at.value), at.holders) for at in board(store, "=go", period).feats}
        assert (feats["score"], feats["longest_streak"]) == ((best, ("Ana",)), (run, ("Ana",)))
    assert "score" not in [feat.id for feat in board(store).feats]


def test_a_play_without_scores_does_not_turn_a_titles_best_score_round(store):
    add(store, {"Ana": 18, "Ben": 33}, lowest=True)
    add(store, {"Ana": None, "Ben": None}, date="2026-06-01 21:00:00")
    assert [str(at.value) for at in board(store, "=go").feats if at.id == "score"] == ["18"]
    assert [title.lowest_wins for title in store.history.titles()] == [True]


def test_a_game_from_a_wrong_clock_does_not_end_the_year(store):
    add(store, {"Ana": 1, "Ben": 0}, date="2026-01-05 20:00:00")
    wrong = finished_play(Title("Go"), ["Ana"], [""], [], date="1970-01-01 00:09:00")
    store.games.add(replace(wrong, listed="2026-01-05 20:00:00"))
    add(store, {"Ana": 1, "Ben": 0})
    add(store, {"Ana": 1, "Ben": 0}, date="2099-01-01 20:00:00")
    assert (table(store, "", "year")["Ana"], table(store)["Ana"]) == ((2, 2, 2), (4, 3, 2))


def test_ratings_are_openskills_with_ties_and_teams_and_say_when_they_are_provisional(store):
    add(store, {"Ana": 5, "Ben": 5, "Cy": 1}, [0, 1])
    add(store, dict.fromkeys(("Ana", "Ben", "Cy", "Dev")), [1, 2], teams="abba")
    model = BradleyTerryFull(sigma=25 / 6)
    ana, ben, cy = (
        # Against two sides, half of openskill's change in skill and in variance is kept.
        model.rating((25 + new.mu) / 2, sqrt(((25 / 6) ** 2 + model.tau**2 + new.sigma**2) / 2))
        for (new,) in model.rate([[model.rating()] for _ in range(3)], ranks=[1, 1, 3])
    )
    (ana, dev), (ben, cy) = model.rate([[ana, model.rating()], [ben, cy]], ranks=[2, 1])
    expected = {"Ana": ana, "Ben": ben, "Cy": cy, "Dev": dev}
    assert ratings(store) == {name: round(500 + 20 * at.mu) for name, at in expected.items()}
    assert str(board(store).rows[0].caution) == "from only 2 games"


def test_games_with_one_side_or_no_winner_are_plays_but_rate_nobody(store):
    add(store, {"Ana": 5, "Ben": 5}, [0, 1], together=True)
    add(store, {"Ana": 5, "Ben": 3}, [])
    save(store, {"Ana": 10}, mode="solo", winter=2)
    assert (table(store), ratings(store)) == ({"Ana": (3, 2, 1), "Ben": (2, 1, 0)}, {})


def test_a_game_says_what_it_changed(store):
    add(store, {"Ana": 8, "Ben": 20, "Cy": 30}, lowest=True)
    before = ratings(store)
    game_id = add(store, {"Ana": 6, "Ben": 7, "Cy": 30, "Player 4": 9}, lowest=True)
    after = ratings(store)
    add(store, {"Ana": 1, "Ben": 2}, lowest=True)
    changes = GameChanges(store, game_id).by_seat()
    assert [list(map(str, change.feats)) for change in changes.values()] == [
        ["record (was 8)", "2 wins in a row"],
        ["personal best (was 20)"],
        [],
    ]
    gained = after["Ana"] - before["Ana"]
    assert str(changes[0].rating) == f"provisional rating {after['Ana']} (+{gained})"
    store.games.set_ignored(game_id, True)
    assert GameChanges(store, game_id).by_seat() == {}


def everything(store):
    boards = [Leaderboard(store, at, when, NOW) for at in ("", "=go") for when in ("year", "ever")]
    return [(each.board(), each.course()) for each in boards]


@pytest.fixture
def many(store, monkeypatch):
    monkeypatch.setattr(running_count, "_GAMES_A_STEP", 4)
    rng = random.Random(3)
    with store.transaction():
        for number in range(30):
            names = [*rng.sample("ABC", 2), "XYZ"[number % 3]]
            date = str(NOW - timedelta(days=rng.randrange(300)))
            add(
                store,
                dict(zip(names, (5, 3, 1), strict=True)),
                [0],
                date,
                rng.choice(["Go", "Uno"]),
            )
    return rng


def test_checkpoints_give_what_a_count_from_the_start_gives_after_any_change(
    store, many, monkeypatch
):
    def amend(game_id):
        match = Match(store, game_id)
        match.play(*lines_of(match.timeline, f"finish winners {many.randint(1, 3)}"))

    def merge(_):
        if dropped := store.players.called("Y") or store.players.called("Z"):
            store.players.merge(dropped.id, store.players.called("X").id)

    changes = (
        amend,
        merge,
        lambda game_id: store.games.set_deleted(game_id, many.random() < 0.6),
        lambda game_id: store.games.set_ignored(game_id, many.random() < 0.6),
        lambda game_id: store.games.set_date(game_id, f"202{many.randint(5, 6)}-03-01"),
        lambda _: add(store, {"A": 1, "B": 2}, [1], "2025-10-01 12:00:00"),
    )
    for change in changes * 4:
        everything(store)
        change(many.randint(1, 30))
        kept = everything(store)
        with monkeypatch.context() as patch:
            patch.setattr(running_count, "_GAMES_A_STEP", 99)
            patch.setattr(store.checkpoints, "latest", lambda *_: None)
            assert kept == everything(store)
    assert store.database.rows("SELECT count(*) FROM checkpoints")[0][0] > 5


def test_a_store_that_cannot_be_written_gives_the_same_board(store, many, monkeypatch):
    def refuse(*_):
        raise StoreError("The disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(store.checkpoints, "save", refuse)
        unsaved = everything(store)
    assert unsaved == everything(store)
