"""Sets up Badugi Lessons and opens it. It needs nothing but Python 3.11 or later.

python start.py                 open your own copy of the course
python start.py test [ARGS]     run the tests; ARGS go to pytest
python start.py lint            check the Python and the JavaScript; the latter needs Node.js
python start.py refresh [FILE]  run the notebooks and store their outputs
python start.py solve           train the heads-up solution again; --measure only measures it
python start.py train           train the full-table strategy again; --measure measures it
python start.py COMMAND ...     a badugi-lessons command: start, site, class, report, check, export
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

MAX_PATH_IN_VENV = 190  # Characters in a path inside .venv. JupyterLab has the longest.
MAX_WINDOWS_PATH = 260


def venv_folder(root: Path, short_folder: str | None) -> Path:
    """Return where to install. Windows limits a path's length, so a deep folder will not do."""
    if short_folder and len(str(root / ".venv")) + MAX_PATH_IN_VENV >= MAX_WINDOWS_PATH:
        return Path(short_folder, "badugi", hashlib.sha256(os.fsencode(root)).hexdigest()[:8])
    return root / ".venv"


ROOT = Path(__file__).resolve().parent
VENV = venv_folder(ROOT, os.environ.get("LOCALAPPDATA") if os.name == "nt" else None)
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What each command needs besides the package. Any other needs only the teacher's libraries.
EXTRAS = {"test": "teacher,test,solve", "lint": "lint,solve", "solve": "solve", "train": "solve"}
UNFINISHED = ROOT / ".venv-unfinished"


def fingerprint() -> str:
    """Return a hash that changes when the dependencies change or the folder is moved."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()


def is_installed(stamp: Path) -> bool:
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
    """Make pip's link to this folder relative. Some locales cannot read an accented path."""
    for packages in ("lib/*/site-packages", "Lib/site-packages"):
        for link in VENV.glob(f"{packages}/*badugi_lessons*.pth"):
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
    """Make the virtual environment and install the package, unless that is done already."""
    # The stamp is written last, so an interrupted install is never taken for a finished one.
    stamp = VENV / f"ready-{extras}"
    if is_installed(stamp):
        return
    print("Setting up. This takes a few minutes, and happens only once.", flush=True)
    # What an interrupted first install left may be broken. Anything else is only added to.
    options = []
    if UNFINISHED.exists() or not VENV.exists():
        UNFINISHED.touch()
        options.append("--clear")
    if run(sys.executable, "-m", "venv", *options, VENV):
        sys.exit("\nCould not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    install(stamp, "-e", f".[{extras}]")
    UNFINISHED.unlink(missing_ok=True)


def lint_javascript() -> int:
    """Run ESLint and TypeScript's checker, and return the exit code."""
    npm = shutil.which("npm")
    if npm is None:
        print("Checking the JavaScript needs Node.js. Install it, and run this again.")
        return 1
    folder = ROOT / "tools" / "javascript"
    if run(npm, "install", "--silent", "--no-package-lock", folder=folder):
        return 1
    return run(npm, "run", "--silent", "check", folder=folder)


def lint() -> int:
    """Run every check, even after one fails, and return 1 if any failed."""
    exit_codes = [
        run(PYTHON, "-m", "ruff", "check"),
        run(PYTHON, "-m", "ruff", "format", "--check"),
        run(PYTHON, "-m", "mypy"),
        run(PYTHON.parent / "lint-imports"),
        lint_javascript(),
    ]
    return 1 if any(exit_codes) else 0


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
    if command in ("solve", "train"):
        return run(PYTHON, "-m", f"tools.{command}", *rest)
    if command == "refresh":
        return run(PYTHON, ROOT / "tools" / "refresh.py", *rest, folder=None)
    return run(PYTHON, "-m", "badugi_lessons", *arguments, folder=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
