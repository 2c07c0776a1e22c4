"""The `badugi-lessons` command."""

import argparse
import sys
from collections.abc import Sequence

from ..._util import BadugiError
from . import start, teacher


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="badugi-lessons", description="Learn and teach Badugi.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    start.add_commands(commands)
    teacher.add_commands(commands)
    options = parser.parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):  # A name may not fit the terminal's encoding.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        return int(options.run(options) or 0)
    except (BadugiError, OSError) as error:
        print(f"badugi-lessons: {error}", file=sys.stderr)
        return 1
