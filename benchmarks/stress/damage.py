"""Random damage to a store or its log, after which the app must start with its games."""

import logging
import random
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import RecordError
from companion.live.match import Match
from companion.storage import check
from companion.storage.backup_worker import COPY_SECONDS
from companion.storage.folder import SET_ASIDE, STORE
from tests.safety.evening import evening
from tests.safety.supervised import SupervisedTable

_PAGE = 4096


def harm(path: Path, rng: random.Random, kinds: int = 4) -> None:
    """Cut it short or wipe a page; as further kinds, scramble a sector or flip a bit."""
    content = bytearray(path.read_bytes())
    at = rng.randrange(len(content))
    match rng.randrange(kinds):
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
        if table.timeline != tonight.timeline:
            return "changed tonight's game unnoticed, into another legal one"
        try:
            assert Match(table.store, 1).timeline.standing.finished
        except RecordError:
            table.tap("Menu", "Leave for later", "History").tap("Game 1", refused=True)
            assert "Use its spare copy" in table.text, table.text
            assert " wins" in table.tap("Offer").text, table.text
            return "brought the finished game back from its copy, in History"
    return outcome


def run(count: int, seed: int) -> Counter[str]:
    counts = Counter[str]()
    with TemporaryDirectory() as scratch:
        table = evening(Path(scratch, "sound"))
        table.store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        table.play(20)
        table.rest()
        sound = shutil.copytree(table.store.folder, Path(scratch, "as after a crash"))
        table.close()
        logging.disable(logging.ERROR)
        try:
            for at in range(count):
                rng, folder = random.Random(f"{seed}-{at}"), Path(scratch, f"{seed}-{at}")
                shutil.copytree(sound, folder)
                harm(folder / rng.choice([STORE, STORE, STORE, f"{STORE}-wal"]), rng)
                counts[_outcome(folder, table.match)] += 1
                shutil.rmtree(folder)
        finally:
            logging.disable(logging.NOTSET)
    return counts
