"""`companion doctor`: check each part of the device, and say how to mend what is wrong."""

import argparse
from pathlib import Path

from companion.cli import options
from companion.cli.adapters.checks import as_text, examine


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    options.add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    findings = examine(args.config, options.data_dir(args), Path("/"))
    print(as_text(findings))
    return 1 if any(finding.verdict == "FAULT" for finding in findings.values()) else 0
