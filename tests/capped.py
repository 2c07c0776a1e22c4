"""Runs a reader in another process, which is stopped if it takes too much memory or CPU time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

MAX_MEGABYTES = 400
MAX_CPU_SECONDS = 5  # For each file. A busy machine does not use this up, as it would a clock.

_PROGRAM = """
import json, os, pathlib, resource, sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each of NumPy's threads reserves memory.
setup, call, megabytes, seconds, *paths = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_AS, (int(megabytes) << 20, resource.RLIM_INFINITY))
from badugi_lessons import BadugiError
exec(setup)
for path in map(pathlib.Path, paths):
    used = sum(resource.getrusage(resource.RUSAGE_SELF)[:2])
    resource.setrlimit(resource.RLIMIT_CPU, (round(used) + int(seconds), resource.RLIM_INFINITY))
    try:
        outcome = repr(eval(call))
    except BadugiError as error:
        outcome = f"Refused: {error}"
    print(json.dumps(outcome[:2000]), flush=True)
"""


def read_under_cap(setup, call, paths, megabytes=MAX_MEGABYTES, seconds=MAX_CPU_SECONDS):
    """Return what the expression `call` gives for each `path`: its repr, or "Refused: " and why.

    `setup` is a line of imports. The test fails if a file passes a cap or raises another error.
    """
    if sys.platform != "linux":
        pytest.skip("Only Linux enforces a cap on memory.")
    arguments = [setup, call, megabytes, seconds, *paths]
    finished = subprocess.run(
        [sys.executable, "-c", _PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[1],
    )
    outcomes = [json.loads(line) for line in finished.stdout.splitlines()]
    assert len(outcomes) == len(paths), (
        f"{paths[len(outcomes)]} ended with status {finished.returncode}: {finished.stderr[-1000:]}"
    )
    return outcomes
