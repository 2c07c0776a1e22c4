"""Gives a learner their own copy of the course, and keeps it up to date."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from badugi_lessons._util import BadugiError, write_files
from badugi_lessons.course import lessons

OURS = ".course"  # The hidden folder in a copy that holds our notes on it.
# The marks of the files of the first release, whose copies have no such notes.
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")


def mark_of(path: Path) -> str:
    """Changes with a file's text or a notebook's cells, but not with what running it stores."""
    content = path.read_bytes().replace(b"\r\n", b"\n")
    with suppress(ValueError, LookupError, TypeError):
        cells = [
            (c["cell_type"], "".join(c["source"]).strip()) for c in json.loads(content)["cells"]
        ]
        content = json.dumps([cell for cell in cells if cell[1]]).encode()
    return sha256(content).hexdigest()[:16]


def copy_course(folder: Path) -> list[str]:
    """Add what the folder lacks, and replace what is out of date. Gives lines for the learner.

    A file that they have changed is never touched.
    """
    if folder.exists() and not folder.is_dir():
        raise BadugiError(f"{folder} is a file. Name a folder for your copy of the course.")
    if folder.resolve() == lessons.NOTEBOOKS.resolve():
        raise BadugiError(f"{folder} holds the originals. Name another folder for your copy.")
    originals = {
        file.name: file for file in sorted(lessons.NOTEBOOKS.glob("*.*")) if file.is_file()
    }
    originals |= {f"docs/{page.name}": page for page in sorted(lessons.DOCS.glob("*.md"))}
    notes, first = folder / OURS / "copied.json", json.loads(_FIRST_RELEASE.read_bytes())
    given = dict(first)  # The mark of each file as it was copied.
    with suppress(OSError, ValueError, LookupError, TypeError):
        given |= json.loads(notes.read_bytes())["files"]
    lines, copies = [], {}
    for name, original in originals.items():
        copy, new = folder / name, mark_of(original)
        own = mark_of(copy) if copy.is_file() else None
        if own == new:
            given[name] = new
        elif own in (None, given.get(name), first.get(name)) and not (
            copy.is_symlink() or copy.is_dir()
        ):
            copies[copy], given[name] = original.read_bytes(), new
            lines += [f"{name} has been brought up to date."] if own else []
        else:
            newer = " There is a newer one: rename yours and start again to get it."
            more = "" if given.get(name) == new else newer
            lines.append(f"You have changed {name}, so it is kept as it is.{more}")
    write_files(copies | {notes: json.dumps({"version": 1, "files": given}).encode()})
    return lines
