"""Sets up Badugi Lessons and opens it. It needs nothing but Python 3.11 or later.

python start.py                 open your own copy of the course
python start.py test [ARGS]     run the tests; ARGS go to pytest
python start.py lint            run ruff, mypy and import-linter
python start.py refresh [FILE]  run the notebooks and store their outputs
python start.py solve           train the heads-up solution again; --measure only measures it
python start.py COMMAND ...     a badugi-lessons command: start, site, class, report, check, export
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

LONGEST_INSIDE = 190  # Characters allowed for a path inside .venv. JupyterLab has the longest.


def place_for_venv(root: Path, short: str | None) -> Path:
    """Windows refuses a path of 260 characters, so from a deep folder we install elsewhere."""
    if short and len(str(root / ".venv")) + LONGEST_INSIDE >= 260:
        return Path(short, "badugi", hashlib.sha256(os.fsencode(root)).hexdigest()[:8])
    return root / ".venv"


ROOT = Path(__file__).resolve().parent
VENV = place_for_venv(ROOT, os.environ.get("LOCALAPPDATA") if os.name == "nt" else None)
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What each command needs besides the package. Any other needs only the teacher's libraries.
EXTRAS = {"test": "teacher,test,solve", "lint": "lint,solve", "solve": "solve"}
UNFINISHED = ROOT / ".venv-unfinished"


def fingerprint() -> str:
    """Changes when the dependencies change or the folder is moved."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()


def is_done(stamp: Path) -> bool:
    return PYTHON.exists() and stamp.is_file() and stamp.read_text("ascii") == fingerprint()


def run(*command: str | Path, folder: Path | None = ROOT) -> int:
    """Run a command to its end. Ctrl+C is for the command to handle, not for us."""
    path = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    # UTF-8 mode lets the tools read our files and paths under any locale.
    settings = {**os.environ, "PATH": path, "PYTHONUTF8": "1"}
    with subprocess.Popen(command, cwd=folder, env=settings) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


def link_by_relative_path() -> None:
    """pip links to this folder by its full path, which Python cannot read under every locale."""
    for place in ("lib/*/site-packages", "Lib/site-packages"):
        for link in VENV.glob(f"{place}/*badugi_lessons*.pth"):
            if VENV.parent == ROOT:
                link.write_text(os.path.relpath(ROOT, link.parent) + "\n", "ascii")


def install(stamp: Path, *what: str) -> None:
    if run(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *what):
        sys.exit(
            "\nThe install did not finish; the reason is above. It needs the internet this once.\n"
            "Run the same command again to retry."
        )
    link_by_relative_path()
    stamp.write_text(fingerprint(), "ascii")


def set_up(extras: str) -> None:
    # It is written last, so an install that was cut short is never taken for a finished one.
    stamp = VENV / f"ready-{extras}"
    if is_done(stamp):
        return
    print("Setting up. This takes a few minutes, and happens only once.", flush=True)
    # What an interrupted first install left may be broken. Anything else is only added to.
    afresh = UNFINISHED.exists() or not VENV.exists()
    if afresh:
        UNFINISHED.touch()
    if run(sys.executable, "-m", "venv", *["--clear"] * afresh, VENV):
        sys.exit("\nCould not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    install(stamp, "-e", f".[{extras}]")
    UNFINISHED.unlink(missing_ok=True)


def lint() -> int:
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
    failures = [run(PYTHON, "-m", *check) for check in checks]
    return int(any([*failures, run(PYTHON.parent / "lint-imports")]))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Badugi Lessons needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if not arguments or arguments[0] in ("--no-browser", "--copy-only"):
        arguments = ["start", str(ROOT / "my-course"), *arguments]
    command, *rest = arguments
    if command not in (*EXTRAS, "refresh", "start", "site", "class", "report", "check", "export"):
        print(__doc__)
        return 0 if command in ("-h", "--help") else 2
    set_up(EXTRAS.get(command, "teacher"))
    if command == "test":
        return run(PYTHON, "-m", "pytest", "--nbval", "-n", "2", "--dist", "loadfile", *rest)
    if command == "lint":
        return lint()
    if command == "solve":
        return run(PYTHON, "-m", "tools.solve", *rest)
    if command == "refresh":
        return run(PYTHON, ROOT / "tools" / "refresh.py", *rest, folder=None)
    return run(PYTHON, "-m", "badugi_lessons", *arguments, folder=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
