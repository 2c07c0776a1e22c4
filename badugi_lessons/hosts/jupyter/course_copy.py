"""Gives a learner their own copy of the course, and keeps it up to date."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from badugi_lessons._util import BadugiError, write_files
from badugi_lessons.course import lessons

HIDDEN_FOLDER = ".course"  # The folder inside a copy that holds our own files about it.
_MANIFEST = "copied.json"  # It has the fingerprint that each file had when it was copied.
_MANIFEST_VERSION = 1
# The fingerprints of the first release's files. Copies of that release have no manifest.
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")


def fingerprint(path: Path) -> str:
    """Return a short hash of a file. Only the text of a notebook's cells counts towards it.

    So running or saving a notebook leaves its fingerprint as it was.
    """
    content = path.read_bytes().replace(b"\r\n", b"\n")
    with suppress(ValueError, LookupError, TypeError):  # Any other file is hashed whole.
        content = _text_of_cells(content)
    return sha256(content).hexdigest()[:16]


def _text_of_cells(notebook: bytes) -> bytes:
    cells = []
    for cell in json.loads(notebook)["cells"]:
        cell_type = cell["cell_type"]
        source = "".join(cell["source"]).strip()
        if source:
            cells.append((cell_type, source))
    return json.dumps(cells).encode()


def _original_files() -> dict[str, Path]:
    """Return the notebooks, the docs and the docs' pictures, by their paths within a copy."""
    files = {path.name: path for path in sorted(lessons.NOTEBOOKS.glob("*.*")) if path.is_file()}
    for pattern in ("*.md", "*.png"):
        files |= {f"docs/{path.name}": path for path in sorted(lessons.DOCS.glob(pattern))}
    return files


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _check_destination(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadugiError(f"{folder} is a file. Name a folder for your copy of the course.")
    if folder.resolve() == lessons.NOTEBOOKS.resolve():
        raise BadugiError(f"{folder} holds the originals. Name another folder for your copy.")


def copy_course(folder: Path) -> list[str]:
    """Add the files that a copy lacks, and replace those that are out of date.

    A file that the learner has changed is never touched. The result has a sentence for the learner
    about each file that was replaced, or that was kept because they had changed it.
    """
    _check_destination(folder)
    manifest_path = folder / HIDDEN_FOLDER / _MANIFEST
    first_release = json.loads(_FIRST_RELEASE.read_bytes())
    as_copied = first_release | _read_manifest(manifest_path)
    messages = []
    to_write = {}
    for name, original in _original_files().items():
        copy = folder / name
        latest = fingerprint(original)
        present = fingerprint(copy) if copy.is_file() else None
        missing_or_unedited = present in (None, as_copied.get(name), first_release.get(name))
        if present == latest:
            as_copied[name] = latest
        elif missing_or_unedited and not copy.is_symlink() and not copy.is_dir():
            to_write[copy] = original.read_bytes()
            as_copied[name] = latest
            if present:
                messages.append(f"{name} has been brought up to date.")
        else:
            message = f"You have changed {name}, so it is kept as it is."
            if as_copied.get(name) != latest:
                message += " There is a newer one: rename yours and start again to get it."
            messages.append(message)
    manifest = {"version": _MANIFEST_VERSION, "files": as_copied}
    to_write[manifest_path] = json.dumps(manifest).encode()
    write_files(to_write)
    return messages
