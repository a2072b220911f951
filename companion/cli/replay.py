"""`companion replay`: check and score records."""

import argparse
import json
import sys
from pathlib import Path

from companion import record, sheet
from companion.errors import RecordError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in args.files:
        try:
            timeline = record.read_file(Path(file)).timeline
        except RecordError as error:
            print(error.located(file), file=sys.stderr)
            status = 1
        else:
            if args.json:
                print(json.dumps(sheet.as_json(timeline)))
            else:
                print(f"{file}\n{sheet.as_text(timeline)}\n")
    return status
