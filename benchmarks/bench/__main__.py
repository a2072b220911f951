"""`make bench`: prints the table and writes build/bench.json. Linux only, as it reads /proc.

It fails if a figure is over its limit, or could not be measured.
"""

import argparse
import json
import shutil
import sys

from benchmarks.bench.judging import judge
from benchmarks.bench.parts import PARTS
from benchmarks.bench.processes import DRIVER, WORK

keys = [key for part in PARTS for key in part.limits]
parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("--only", nargs="+", choices=keys, metavar="KEY", help="and write no file")
parser.add_argument("--runs", type=int, default=1, help="of each timing, for its median and range")
args, result = parser.parse_args(), WORK.parent / "bench.json"

print(f"SDL driver: {DRIVER}")
try:
    wanted = [part for part in PARTS if part.limits.keys() & (args.only or keys)]
    figures, failed = judge(wanted, args.runs)
finally:
    shutil.rmtree(WORK, ignore_errors=True)
if not args.only:
    result.write_text(json.dumps(figures, indent=2) + "\n")
if failed:
    sys.exit(f"Over the limit, or not measured: {', '.join(failed)}")
