"""Random damage to a store or its log, after which the app must start with its games."""

import logging
import random
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import RecordError
from companion.match import Match
from companion.safety.keeper import CALM_SECONDS
from companion.store import check
from companion.store.folder import SET_ASIDE, STORE
from tests.safety.evening import evening
from tests.safety.supervised import SupervisedTable

_PAGE = 4096


def _harm(path: Path, rng: random.Random) -> None:
    content = bytearray(path.read_bytes())
    at = rng.randrange(len(content))
    match rng.randrange(4):
        case 0:
            del content[at:]
        case 1:
            at -= at % _PAGE
            content[at : at + _PAGE] = rng.choice([bytes(_PAGE), b"\xff" * _PAGE])
        case 2:
            content[at : at + 512] = rng.randbytes(512)
        case 3:
            written = [at for at, byte in enumerate(content) if byte]
            content[rng.choice(written)] ^= 1 << rng.randrange(8)
    path.write_bytes(content)


def _outcome(folder: Path, tonight: Match) -> str:
    with SupervisedTable(folder) as table:
        table.settle(CALM_SECONDS).settle()
        recovered = (folder / SET_ASIDE).exists()
        assert ("Carry on" in table.keys) == recovered, table.text
        if recovered:
            table.tap("Carry on")
        assert check(folder).startswith("2 games"), table.text
        try:
            games = [Match(table.store, game_id).timeline for game_id in (1, 2)]
        except RecordError:
            return "left one game that is kept but does not replay"
    assert games[0].standing.finished
    assert games[1].standing.turns.round == tonight.timeline.standing.turns.round
    whole = games[1].lines == tonight.timeline.lines
    return f"{'recovered' if recovered else 'needed no recovery'}, " + (
        "with every move" if whole else "without the last moves of the round in progress"
    )


def run(count: int, seed: int) -> Counter[str]:
    counts = Counter[str]()
    with TemporaryDirectory() as scratch:
        table = evening(Path(scratch, "sound"))
        table.store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        table.play(20)
        sound = shutil.copytree(table.store.folder, Path(scratch, "as after a crash"))
        table.store.close()
        logging.disable(logging.WARNING)
        try:
            for at in range(count):
                rng, folder = random.Random(f"{seed}-{at}"), Path(scratch, f"{seed}-{at}")
                shutil.copytree(sound, folder)
                _harm(folder / rng.choice([STORE, STORE, STORE, f"{STORE}-wal"]), rng)
                counts[_outcome(folder, table.match)] += 1
                shutil.rmtree(folder)
        finally:
            logging.disable(logging.NOTSET)
    return counts
