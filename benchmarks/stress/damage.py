"""Random damage to a store or its log, after which the app must start with its games."""

import logging
import random
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.timeline import Timeline
from companion.errors import RecordError
from companion.live.match import Match
from companion.storage import check
from companion.storage.backup_worker import COPY_SECONDS
from companion.storage.folder import SET_ASIDE, STORE
from tests.safety.evening import evening
from tests.safety.supervised import SupervisedTable

_PAGE = 4096
_HARMS = ("cut short", "page wiped", "sector scrambled", "bit flipped")


def harm(path: Path, rng: random.Random, kinds: int = len(_HARMS)) -> str:
    """Does it one of the first few kinds of harm, and says which."""
    content = bytearray(path.read_bytes())
    at = rng.randrange(len(content))
    match kind := _HARMS[rng.randrange(kinds)]:
        case "cut short":
            del content[at:]
        case "page wiped":
            at -= at % _PAGE
            content[at : at + _PAGE] = rng.choice([bytes(_PAGE), b"\xff" * _PAGE])
        case "sector scrambled":
            content[at : at + 512] = rng.randbytes(512)
        case "bit flipped":
            written = [at for at, byte in enumerate(content) if byte]
            content[rng.choice(written)] ^= 1 << rng.randrange(8)
    path.write_bytes(content)
    return kind


def _outcome(folder: Path, kind: str, finished: Timeline, tonight: Timeline) -> str:
    with SupervisedTable(folder) as table:
        table.settle(COPY_SECONDS).settle()
        recovered = any((folder / SET_ASIDE).glob("*-damaged"))
        assert ("Carry on" in table.keys) == recovered, table.text
        if recovered:
            table.tap("Carry on")
        if not table.match and "Offer" not in table.keys:
            table.tap("Resume")
        outcome = "recovered" if recovered else "needed no recovery"
        if "Offer" in table.keys:
            table.tap("Offer")
            outcome = "went on from the spare copy"
        assert str(check(folder)).startswith("2 games"), table.text
        assert table.match, table.text
        playing = table.timeline
        try:
            saved = Match(table.store, 1).timeline
        except RecordError:
            table.tap("Menu", "Leave for later", "History").tap("Game 1", refused=True)
            assert "Use its spare copy" in table.text, table.text
            assert " wins" in table.tap("Offer").text, table.text
            saved = table.app.screen.match.timeline
            outcome = "brought the finished game back from its copy, in History"
        if (saved, playing) != (finished, tonight):
            assert kind == "bit flipped", "A game has changed"
            assert saved.standing.finished and len(playing.steps) == len(tonight.steps)
            return "changed by a flipped bit, unnoticed, into another legal game"
    return outcome


def run(count: int, seed: int) -> Counter[str]:
    counts = Counter(recovered=0)
    with TemporaryDirectory() as scratch:
        table = evening(Path(scratch, "sound"))
        table.store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        table.play(20)
        table.rest()
        sound = shutil.copytree(table.store.folder, Path(scratch, "as after a crash"))
        games = Match(table.store, 1).timeline, table.match.timeline
        table.close()
        logging.disable(logging.ERROR)
        try:
            for at in range(count):
                rng, folder = random.Random(f"{seed}-{at}"), Path(scratch, f"{seed}-{at}")
                shutil.copytree(sound, folder)
                kind = harm(folder / rng.choice([STORE, STORE, STORE, f"{STORE}-wal"]), rng)
                counts[_outcome(folder, kind, *games)] += 1
                shutil.rmtree(folder)
        finally:
            logging.disable(logging.NOTSET)
    return counts
