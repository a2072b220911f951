import argparse
import os
import subprocess
import sys
import time

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from benchmarks.stress import (
    bg_stats,
    busy,
    damage,
    inputs,
    kills,
    phones,
    promises,
    readers,
    records,
    sums,
)

RUNS = {
    "kills": (kills.run, 1000),
    "promises": (promises.run, 6000),
    "inputs": (inputs.run, 200_000),
    "damaged-stores": (damage.run, 1000),
    "games-backed-up": (busy.run, 15_000),
    "reader-frames": (readers.run, 200_000),
    "records": (records.run, 50_000),
    "bg-stats-backups": (bg_stats.run, 10_000),
    "kills-with-phones": (phones.kills, 100),
    "http-requests": (phones.bodies, 20_000),
    "sums": (sums.run, 500_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make stress", description="Any fault stops the run.")
    parser.add_argument("--only", choices=RUNS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="0.1 runs a tenth of each")
    args = parser.parse_args()
    for name, (run, size) in RUNS.items():
        if args.only in (None, name):
            began, count = time.monotonic(), round(size * args.scale)
            counts = run(count, args.seed)
            print(f"{count:,} {name}: no faults, in {time.monotonic() - began:.0f} s")
            for what, number in sorted(counts.items()):
                print(f"{number:>10,}  {what}", flush=True)
    if not args.only:
        print("Full disk, read-only folder, locked store, second copy, newer store:", flush=True)
        tests = ("tests/safety", "--ignore=tests/safety/test_stress.py")
        sys.exit(subprocess.run([sys.executable, "-m", "pytest", "-q", "-rs", *tests]).returncode)


if __name__ == "__main__":
    main()
