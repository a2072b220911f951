"""`companion import`: add records to the saved games."""

import argparse
import sys
from pathlib import Path

from companion import record
from companion.cli import options
from companion.errors import RecordError
from companion.history import importing
from companion.storage import Store

_REPORTS: dict[importing.Outcome, str] = {
    "added": "added as game {}",
    "continued": "later moves added to game {}",
    "restored": "game {} had been deleted, and is restored",
    "same": "already saved as game {}; its names and date are left as they are",
    "older": "an earlier state of game {}, which is left as it is",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
    options.add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    status = 0
    with Store.for_command(options.data_dir(args)) as store:
        for file in args.files:
            try:
                game_id, outcome = importing.add(store, record.read_file(Path(file)))
            except RecordError as error:
                print(error.located(file), file=sys.stderr)
                status = 1
            else:
                print(f"{file}: {_REPORTS[outcome].format(game_id)}")
    return status
