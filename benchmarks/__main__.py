"""`python -m benchmarks` runs every benchmark, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    "core",
    "odds",
    "progress",
    "classroom",
    "history",
    "coach",
    "improvement",
    "bots",
    "solver",
    "site",
    "server",
    "tables",
)

for name in BENCHMARKS:
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
