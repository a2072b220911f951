"""The benchmark's verdicts, and its fairness. Nothing here is timed."""

from benchmarks import big_store
from benchmarks.bench import clocks, processes
from benchmarks.bench.judging import judge
from benchmarks.bench.parts import Part
from companion.live.match import Match
from companion.storage import Store
from tests.history.test_statistics import figures


def test_a_figure_fails_when_it_is_over_its_limit_or_missing(capsys):
    def measure():
        yield from (("at", 2.0, ""), ("over", 2.0001, ""), ("free", 99, ""), ("none", 0, ""))

    def broken():
        yield "before", 1, ""
        raise RuntimeError("a case could not be played")

    limits = {"at": 2, "over": 2, "free": None, "none": 0, "forgotten": None}
    figures, failed = judge([Part(measure, limits), Part(broken, {"before": 2})])
    assert failed == ["over", "forgotten", "before"]
    assert (figures["free"], figures["none"], figures["before"]) == (99, 0, None)
    assert "a case could not be played" in capsys.readouterr().err


def test_the_baseline_has_the_products_sqlite_settings(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "WORK", tmp_path)
    with Store(tmp_path / "data") as store, processes.baseline(processes.SMALL) as ask:
        assert ask("settings") == clocks.sqlite_settings(store.database.connection)


def test_the_benchmarks_copied_games_replay_to_their_summaries(tmp_path):
    big_store.build(tmp_path, 100)
    with Store(tmp_path) as store:
        summary = store.history.summary(100)
        assert Match(store, 100).timeline.standing.scores == tuple(s.score for s in summary.seats)
        assert sum(each.plays for each in figures(store, big_store.KEENEST)) == 100
