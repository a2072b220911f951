import csv
import io
import json

import pytest
from msgspec.structs import replace

from companion import record
from companion.cli.main import main
from companion.live.match import Match
from companion.record import Record
from tests.games import EXPECTED, RECORDS, lines_of, random_game, setup_of, then
from tests.history.results import save, save_abandoned

TYPED = "game lotus\nrules four-powers\nplayer Zoë\nplayer Ben\n1 play iris single\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="game.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def test_history_json_is_the_replay_line_with_id_and_players(companion, store, file, capsysbinary):
    files = [RECORDS / name for name in list(EXPECTED)[::6]]
    teams = random_game(setup_of("four-powers", 4, "teams"), 1)
    files.append(file(record.write(Record(teams))))
    main(["replay", "--json", *map(str, files)])
    replayed = capsysbinary.readouterr().out.splitlines()
    assert companion("import", *files)[0] == 0
    listed = [json.loads(line) for line in companion("history", "--json")[1].splitlines()]
    for line, game in zip(replayed, listed, strict=True):
        assert json.loads(line).items() <= game.items()
    assert (listed[-1]["id"], listed[-1]["players"]) == (len(files), list(teams.names))


def test_the_plain_history_says_how_each_game_ended(companion, store):
    assert companion("history")[1] == f"No games are saved yet in {store.folder}\n"
    save(store, {"Ana": 3, "Ben": 3})
    save(store, {"Ana": 3, "Ben": 1, "Cy": 1, "Dev": 1}, mode="teams")
    save_abandoned(store, "Ana", "Ben")
    store.games.set_deleted(save(store, {"Ana": 3, "Ben": 1}), True)
    endings = [line.split(". ")[1] for line in companion("history")[1].splitlines()]
    assert endings == ["Ana and Ben shared the win.", "Ana and Cy won.", "Abandoned, round 1."]


@pytest.mark.parametrize(
    "setup",
    [
        replace(setup_of("three-powers", 3, pluck=True), colours=("red", "blue", "green")),
        setup_of("four-powers", 1, "solo"),
        setup_of("24-stacks", 4, empty_is_a_height=True),
    ],
)
@pytest.mark.parametrize("moves", [20, 2000])
def test_export_then_import_gives_the_same_game(companion, store, file, tmp_path, setup, moves):
    played = then(random_game(setup, 3, moves), "adjust 1 -2")
    timed = played.first(0).plus(replace(line, ms=n * 1237) for n, line in enumerate(played.lines))
    original = Record(timed, "2024-02-29 21:05:09", "abc", abandoned=moves == 20)
    store.games.add(original)
    text, elsewhere = companion("export", 1)[1], tmp_path / "elsewhere"
    assert record.parse(text) == original
    companion("import", file(text), folder=elsewhere)
    assert companion("export", 1, folder=elsewhere)[1] == text
    assert companion("history", "--json", folder=elsewhere) == companion("history", "--json")


def test_a_typed_record_is_added_once_however_it_is_saved(companion, store, file):
    resaved = "\ufeff# a note\r\n" + TYPED.replace("\n", "  \r\n").replace("iris", "IRIS")
    companion("import", file(TYPED), file(resaved, "again.txt"))
    status, out, _ = companion("import", file(companion("export", 1)[1]))
    assert (status, out.split(": ")[1]) == (
        0,
        "already saved as game 1; its names and date are left as they are\n",
    )
    assert len(store.history.all()) == 1
    companion("import", file(TYPED.replace("Ben", "Cy")))
    assert len(store.history.all()) == 2


def test_a_bad_file_adds_nothing_and_the_others_still_import(companion, store, file, tmp_path):
    bad = file(TYPED.replace("Ben", "Stranger") + "2 play iris single\n", "bad.txt")
    status, _, err = companion("import", bad, tmp_path / "missing.txt", file(TYPED))
    assert (status, len(err.splitlines())) == (1, 2)
    assert err.startswith(f"{bad}:6: ")
    assert (len(store.history.all()), store.players.recent(9)) == (1, ["Zoë", "Ben"])


def test_an_old_export_never_sets_a_game_back(companion, store, file):
    companion("import", file(TYPED))
    old, match = file(companion("export", 1)[1]), Match(store, 1)
    match.undo()
    match.play(*lines_of(match.timeline, "1 play lily double"))
    match.rename(1, "Benjamin")
    assert "an earlier state of game 1" in companion("import", old)[1]
    assert Match(store, 1).record == match.record


def test_a_later_export_continues_the_saved_game_as_one_step_of_undo(companion, store, file):
    companion("import", file(TYPED))
    text = companion("export", 1)[1]
    assert "later moves" in companion("import", file(text + "1 pass\n2 pass\n"))[1]
    match = Match(store, 1)
    assert len(match.timeline.steps) == 3
    match.undo()
    assert record.write(match.record) == text


@pytest.mark.parametrize("change", [("iris", "lily"), ("four-powers", "three-powers")])
def test_a_different_game_under_a_saved_id_is_refused(companion, store, file, change):
    companion("import", file(TYPED))
    text = companion("export", 1)[1]
    status, _, err = companion("import", file(text.replace(*change)))
    assert status == 1
    assert "Saved game 1 has the same id" in err
    assert companion("export", 1)[1] == text


def test_importing_a_deleted_game_restores_it(companion, store, file):
    companion("import", file(TYPED))
    store.games.set_deleted(1, True)
    assert "restored" in companion("import", file(TYPED))[1]
    assert [game.id for game in store.history.all()] == [1]


@pytest.mark.parametrize("number", [7, -1, 10**30])
def test_exporting_a_game_that_is_not_there(companion, number):
    error = f"companion export: There is no saved game {number}\n"
    assert companion("export", number) == (1, "", error)


def test_csv_keeps_names_as_text_and_scores_as_numbers(companion, store):
    save(store, {"=1+1": 5, 'Zoë, "Z"': -2, "@x": 1, "007": 3})
    text = companion("history", "--csv")[1]
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    rows = list(csv.DictReader(io.StringIO(text[1:]), quoting=csv.QUOTE_NONNUMERIC))
    assert [(row["player"], row["score"], row["winner"]) for row in rows] == [
        ("'=1+1", 5, 1),
        ('Zoë, "Z"', -2, 0),
        ("'@x", 1, 0),
        ("'007", 3, 0),
    ]
