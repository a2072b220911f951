"""Whatever is written is read, and input past a limit is refused at little cost."""

import os
import resource
import subprocess
import sys
from datetime import datetime
from hashlib import sha256
from itertools import cycle, islice
from unittest.mock import patch

import pytest

from companion import record
from companion.device import settings
from companion.engine import amendments
from companion.errors import CompanionError, RecordError, SetupError
from companion.history import importing
from companion.live.match import Match
from companion.starting import house_rules
from companion.storage import Store
from tests.games import lines_of, long_record, typed

HEAD = "game lotus\nrules three-powers\nplayer Ana\nplayer Ben\n"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as store:
        yield store


@pytest.mark.parametrize("year", [1, 1969, 1970, 2026, 9999])
def test_a_game_begun_under_any_clock_reads_back(store, year):
    with patch("companion.details.datetime", wraps=datetime) as clock:
        clock.now.return_value = datetime(year, 1, 1)
        begun = Match.start(store, typed("24-stacks").setup).record
    assert record.parse(record.write(begun)) == begun


def test_the_export_of_the_largest_record_once_accepted_is_accepted(store, tmp_path):
    moves = islice(cycle(["1 pass\ntime 1\n"] * 2 + ["2 pass\ntime 1\n"] * 2), 71_000)
    game = record.parse(HEAD + "".join(moves))
    (tmp_path / "export.txt").write_text(record.write(game), newline="\r\n")
    assert (tmp_path / "export.txt").stat().st_size > 1_100_000
    assert record.read_file(tmp_path / "export.txt").timeline.lines == game.timeline.lines


def test_a_game_cannot_grow_past_what_can_be_read_but_one_that_has_still_opens(store, monkeypatch):
    match = Match(store, store.games.add(record.parse(long_record(40))))
    for limit in ("companion.record.LONGEST_LOG", "companion.live.match.MOST_MOVES"):
        with monkeypatch.context() as lowered:
            lowered.setattr(limit, 39)
            with pytest.raises(record.TooLong):
                match.play(*lines_of(match.timeline, "1 pass"))
            assert len(Match(store, 1).timeline.steps) == 40


def test_a_game_in_play_meets_its_limit_where_a_reopened_one_does(store, monkeypatch):
    monkeypatch.setattr("companion.record.LONGEST_LOG", 70)
    kept, reopened = (store.games.add(record.parse(HEAD)) for _ in range(2))
    in_play = Match(store, kept)
    for opened in (lambda: in_play, lambda: Match(store, reopened)):
        with pytest.raises(record.TooLong):
            for seat in "1122" * 5:
                match = opened()
                match.play(*lines_of(match.timeline, f"{seat} pass"))
        assert len(match.timeline.steps) == 9


def test_a_record_with_no_id_is_one_game_in_any_letter_case(store):
    first = record.parse(HEAD + "1 pass")
    assert importing.add(store, first) == (1, "added")
    assert Match(store, 1).uid == sha256(record.write(first).encode()).hexdigest()[:16]
    assert importing.add(store, record.parse(HEAD.upper() + "1 PASS")) == (1, "same")
    assert importing.add(store, record.parse(HEAD.replace("Ana", "Eve") + "1 pass"))[1] == "added"


def test_amending_applies_each_later_move_once():
    timeline = record.parse(long_record(400)).timeline
    copied, real = [], type(timeline).plus

    def plus(self, lines):
        copied.append(len(self.steps))
        return real(self, lines)

    with patch.object(type(timeline), "plus", plus):
        assert len(amendments.remove_move(timeline, 0, {}).done.steps) >= 400
    assert sum(copied) < 400


def test_a_no_break_space_in_toml_is_a_space(tmp_path):
    (tmp_path / "s.toml").write_text("[display]\nrotate\u00a0=\u00a090\n", "utf-8")
    assert settings.load(tmp_path / "s.toml").display.rotate == 90


@pytest.mark.parametrize(
    ("line", "named"),
    [("\u200bkind = 'none'", "ZERO WIDTH SPACE"), ("kind = “none”", "LEFT DOUBLE QUOTATION MARK")],
)
def test_an_odd_character_that_spoils_toml_is_named(tmp_path, line, named):
    (tmp_path / "s.toml").write_text(f"# é\r\n[reader]\r\n{line}", "utf-8")
    with pytest.raises(CompanionError, match=f"line 3.*{named}"):
        settings.load(tmp_path / "s.toml")


def test_a_date_out_of_range_is_told_the_range():
    with pytest.raises(RecordError, match="1969 to 2999"):
        record.parse(f"{HEAD}date 1965-03-01 20:15")


def test_a_named_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "x.toml")
    with pytest.raises(SetupError, match=r"x\.toml: it is a pipe"):
        house_rules.read_file(tmp_path / "x.toml")
    with pytest.raises(RecordError, match="empty"):
        record.read_file(tmp_path / "x.toml")


PAST_A_LIMIT = {
    "nested too deeply": ("doctor", "--config", "a." * 20_000 + "a=1"),
    "lists are nested": ("doctor", "--config", "a=" + "[" * 30_000),
    "at most 40 letters": ("replay", HEAD + "player " + "\u0301\u0316" * 60_000),
    "at most 150000 moves": ("replay", long_record(record.MOST_MOVES + 1)),
    "at most 1000 lines": ("replay", HEAD + "switch pluck no\n" * 100_000),
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_a_refusal_names_file_and_cause_under_a_cap_on_memory_and_time(tmp_path, cause):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    *words, content = PAST_A_LIMIT[cause]
    (tmp_path / "big").write_text(content, "utf-8")
    command = [sys.executable, "-m", "companion", *words, str(tmp_path / "big")]
    env = {**os.environ, "STATE_DIRECTORY": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, env=env)
    said = done.stdout + done.stderr
    assert done.returncode == 1 and cause in said and str(tmp_path / "big") in said
    assert "Traceback" not in said
