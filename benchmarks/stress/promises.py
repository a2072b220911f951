"""An owner's year in random order, with the promises of docs/saving.md held to a plain model.

The model knows each game as a reference record, how many of its moves are made, its names, its
date and whether it is deleted. A kill is a copy of the folder's files while they are open.
"""

import logging
import random
import shutil
from collections import Counter
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import replace

from benchmarks.stress.damage import harm
from companion import record
from companion.errors import ChangedElsewhere, RecordError, SetupError, StoreError
from companion.games import new_timeline
from companion.history import importing
from companion.live.match import Match
from companion.storage import Store, backups, garbled_games, recovery_report, swapping
from companion.storage.backup_worker import COPY_SECONDS
from companion.storage.folder import STORE
from companion.storage.lock import Lock
from companion.storage.opener import BeingReplaced, StoreOpener
from tests.games import reference

SCRIPTS = ("mandala-24-stacks-07.txt", "mandala-25-stacks-05.txt", "lotus-four-powers-04.txt")
NAMES = ("Ana", "Ben", "Chloé", "Dev", "Eli", "Fen", "美咲", "#1")
CLOCKS = (datetime(1969, 12, 31, 19), datetime(1970, 1, 1), datetime(2026, 5, 1), datetime.max)
_script = cache(reference)


class Game(Struct, frozen=True):
    script: str
    uid: str
    moves: int
    names: tuple[str, ...]
    date: str
    deleted: bool = False

    @property
    def record(self) -> record.Record:
        script = _script(self.script)
        start = new_timeline(replace(script.setup, players=self.names))
        return record.Record(start.plus(script.lines[: self.moves]), self.date, self.uid)


class _Unmendable(Exception):
    """The model has no word for a game that is kept but does not replay."""


class Owner:
    def __init__(self, scratch: Path, rng: random.Random) -> None:
        self.scratch, self.rng, self.counts, self.time = scratch, rng, Counter[str](), 0.0
        self.folder, self.numbers = scratch / "data", count()
        self.games: dict[int, Game] = {}
        self.uncopied = [{}]  # every state since the spare copy was last known to be in step
        self.sticks: dict[Path, dict[int, Game]] = {}
        self.clock = CLOCKS[2]
        self.switch_on()

    def switch_on(self) -> None:
        self.opener = StoreOpener(self.folder, lambda: self.time)
        self.reopen()

    def reopen(self) -> None:
        while True:
            with suppress(BeingReplaced):
                self.store = self.opener.open()
                return
            self.opener.wait()

    def any_game(self) -> int | None:
        return self.rng.choice([*self.games][-3:]) if self.games else None

    def change(self, number: int, **fields: object) -> None:
        self.games[number] = replace(self.games[number], **fields)

    def new_game(self, moves: int) -> Game:
        name = self.rng.choice(SCRIPTS)
        names = tuple(self.rng.sample(NAMES, len(_script(name).setup.players)))
        return Game(name, f"g{next(self.numbers)}", min(moves, len(_script(name).lines)), names, "")

    def begin(self) -> None:
        game = self.new_game(0)
        with patch("companion.record.datetime", wraps=datetime) as clock:
            clock.now.return_value = self.clock
            number = self.store.games.add(game.record)
        assert number not in self.games
        self.games[number] = replace(game, date=self.store.history.summary(number).date)

    def jump_clock(self) -> None:
        self.clock = self.rng.choice(CLOCKS)

    def play(self) -> None:
        if number := self.any_game():
            game, match = self.games[number], Match(self.store, number, lambda: 0)
            lines = _script(game.script).lines[game.moves :][: self.rng.choice([1, 3, 20])]
            if lines:
                match.amend(match.timeline.plus(lines), "")
                self.change(number, moves=game.moves + len(lines))

    def undo(self) -> None:
        if (number := self.any_game()) and (match := Match(self.store, number)).undo_label:
            match.undo()
            assert len(match.timeline.lines) != self.games[number].moves
            self.change(number, moves=len(match.timeline.lines))

    def import_a_game(self) -> None:
        game = replace(self.new_game(self.rng.choice([9, 999])), date="2020-02-02 20:20:20")
        with Store.for_command(self.folder) as store:
            self.games[importing.add(store, game.record)[0]] = game

    def import_under_the_panel(self) -> None:
        """A command finishes a game that the panel has open, and the panel then abandons it."""
        if not (number := self.any_game()):
            return
        stale, game = Match(self.store, number), self.games[number]
        whole = replace(game, moves=len(_script(game.script).lines), deleted=False)
        with Store.for_command(self.folder) as store:
            importing.add(store, whole.record)
            moves = len(Match(store, number).timeline.lines)  # a state once undone stays undone
        assert moves in (game.moves, whole.moves)
        self.games[number] = replace(whole, moves=moves)
        if moves != game.moves:
            with suppress(ChangedElsewhere):
                stale.abandon()
                raise AssertionError("A write did not check the revision")
            self.counts["stale writes refused"] += 1

    def rename_or_merge(self) -> None:
        old, new = self.rng.sample(NAMES, 2)
        players, games = self.store.players, self.games.items()
        if not (player := players.called(old)):
            return
        try:
            if into := players.called(new):
                players.merge(player.id, into.id)
            else:
                players.rename(player.id, new)
        except SetupError:
            assert any({old, new} <= set(game.names) for _, game in games)
        else:
            for number, game in games:
                self.change(number, names=tuple(new if n == old else n for n in game.names))

    def delete_or_redate(self) -> None:
        if (number := self.any_game()) and self.rng.random() < 0.5:
            self.change(number, deleted=not self.games[number].deleted)
            self.store.games.set_deleted(number, self.games[number].deleted)
        elif number:
            self.change(number, date=f"{self.rng.randint(1970, 2999)}-03-04 05:06:07")
            self.store.games.set_date(number, self.games[number].date)

    def rest(self) -> None:
        self.time += COPY_SECONDS
        self.opener.worker.follow(self.time)
        self.opener.wait()
        if self.opener.worker.found_damage:
            self.opener.give_up_as_damaged(None)
            return self.reopen()
        assert not self.opener.worker.news
        self.uncopied = [dict(self.games)]

    def back_up(self) -> None:
        stick = self.scratch / f"stick{self.rng.randrange(len(self.sticks) + 1)}.db"
        held = self.sticks.get(stick, {})
        before = stick.read_bytes() if stick in self.sticks else None
        try:
            backups.write(self.folder, stick)
        except StoreError:
            assert self.counts["steps back in time"] and stick.read_bytes() == before
            self.counts["backups refused, to keep a later one"] += 1
        else:
            assert {game.uid for game in held.values()} <= {g.uid for g in self.games.values()}
            self.sticks[stick] = dict(self.games)

    def restore(self) -> None:
        if not self.sticks:
            return
        stick = self.rng.choice([*self.sticks])
        if self.rng.random() < 0.5:
            self.opener.restore(stick)
            self.reopen()
        else:
            self.opener.close()
            with closing(Lock(self.folder)):
                swapping.restore(self.folder, stick)
            self.switch_on()
        aside = max(self.folder.glob("set-aside/*-replaced"), key=lambda p: int(p.name[:-9]))
        with Store(aside, read_only=True) as replaced:
            self.compare(replaced)
        self.games = dict(self.sticks[stick])
        self.uncopied = [dict(self.games)]
        self.counts["steps back in time"] += 1

    def _killed(self) -> None:
        old, self.folder = self.folder, self.scratch / f"data{next(self.numbers)}"
        shutil.copytree(old, self.folder, ignore=shutil.ignore_patterns("set-aside"))
        self.opener.close()
        shutil.rmtree(old)

    def kill(self) -> None:
        self._killed()
        self.switch_on()
        assert not recovery_report.untold(self.store), "A kill was taken for damage"

    def damage(self) -> None:
        """Each game must come back as it was at some moment since the last spare copy."""
        self._killed()
        file = self.folder / self.rng.choice([STORE, STORE, f"{STORE}-wal"])
        if self.rng.random() < 0.2 or not file.stat().st_size:
            file.unlink()
        else:
            harm(file, self.rng, kinds=2)  # a changed letter can make another legal game
        states = self.uncopied
        self.switch_on()
        self.rest()
        self.counts["recoveries"] += bool(recovery_report.untold(self.store))
        recovery_report.mark_told(self.store)
        self.games = {}
        for (number,) in self.store.database.rows("SELECT id FROM games ORDER BY id"):
            match, past = self.opened(number, states[0]), [s[number] for s in states if number in s]
            now = replace(
                past[0],
                moves=len(match.timeline.lines),
                names=match.timeline.setup.players,
                date=match.date,
                deleted=bool(self.store.history.summary(number).deleted),
            )
            for field in Game.__struct_fields__:
                assert getattr(now, field) in [getattr(game, field) for game in past] or (
                    field == "moves" and len(set(past)) > 1 and number not in states[0]
                ), (number, field)
            self.games[number] = now
        assert states[0].keys() <= self.games.keys()
        self.counts["steps back in time"] += 1
        self.rest()

    def opened(self, number: int, copied: dict[int, Game]) -> Match:
        """Text that was garbled before it had been copied is mended from what had been."""
        with suppress(RecordError):
            return Match(self.store, number)
        if copy := garbled_games.sound_copy(self.store, number):
            self.counts["garbled games mended"] += 1
            return Match(self.store, garbled_games.mend(self.store, number, copy))
        assert number not in copied or not copied[number].moves
        raise _Unmendable

    def compare(self, store: Store) -> None:
        """The export, the list and the statistics all say what the model does."""
        listed, plays = {game.id: game for game in store.history.all()}, Counter[str]()
        assert listed.keys() == {n for n, game in self.games.items() if not game.deleted}
        for number, game in self.games.items():
            expected = game.record
            exported = record.parse(record.write(Match(store, number).record))
            assert replace(exported, listed="") == expected
            standing = expected.timeline.standing
            if summary := listed.get(number):
                assert [(s.name, s.score) for s in summary.seats] == [
                    *zip(game.names, standing.scores, strict=True)
                ]
                assert (summary.status == "finished", summary.date) == (
                    standing.finished,
                    game.date,
                )
                plays.update(game.names * (summary.status != "playing"))
        for name in NAMES:
            player = store.players.called(name)
            assert (store.statistics.plays_and_wins(player.id)[0] if player else 0) == plays[name]


_STEPS = {
    Owner.begin: 2,
    Owner.jump_clock: 1,
    Owner.play: 6,
    Owner.undo: 2,
    Owner.import_a_game: 1,
    Owner.import_under_the_panel: 1,
    Owner.rename_or_merge: 2,
    Owner.delete_or_redate: 2,
    Owner.rest: 4,
    Owner.back_up: 2,
    Owner.restore: 1,
    Owner.kill: 1,
    Owner.damage: 2,
}
_STEPS_A_FOLDER = 60


def run(count: int, seed: int) -> Counter[str]:
    counts = Counter[str]()
    logging.disable(logging.ERROR)
    try:
        for start in range(0, count, _STEPS_A_FOLDER):
            with TemporaryDirectory() as scratch:
                counts += _one_folder(Path(scratch), f"{seed}-{start}")
    finally:
        logging.disable(logging.NOTSET)
    return counts


def _one_folder(scratch: Path, seed: str) -> Counter[str]:
    owner, taken = Owner(scratch, random.Random(seed)), []
    try:
        for step in owner.rng.choices([*_STEPS], [*_STEPS.values()], k=_STEPS_A_FOLDER):
            taken.append(step.__name__)
            step(owner)
            owner.uncopied.append(dict(owner.games))
            owner.compare(owner.store)
    except _Unmendable:
        owner.counts["runs ended by a garbled game that had no copy yet"] += 1
    except Exception as error:
        error.add_note(f"Seed {seed}, after {' '.join(taken)}")
        raise
    finally:
        owner.opener.close()
    return owner.counts + Counter(taken)
