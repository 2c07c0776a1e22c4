"""Finds the files in a folder, its subfolders and its zips. Nothing is unpacked on to the disk."""

import io
import os
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from badugi_lessons._util import BadugiError

MOST_FILES = 20_000
LARGEST_FILE = 2 << 20
LARGEST_INNER_ZIP = 100 << 20
MOST_BYTES = 1 << 30  # In all, once unpacked.
DEEPEST_ZIP = 3

_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".ipynb_checkpoints", ".git"}
_OFFICE = (".xlsx", ".docx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".apkg")


class File(NamedTuple):
    name: str  # Its path from the folder, through any zips. It is only ever shown.
    content: bytes = b""
    fault: str = ""  # Why it could not be read.


def find_files(place: Path, leave: Collection[Path] = ()) -> list[File]:
    """Everything in a folder, or in one zip or file, except the paths to `leave`."""
    if not os.path.exists(place):  # noqa: PTH110  Path.exists raises on a name that is too long.
        raise BadugiError(f"There is no folder or file {place}. Name the one with the hand-ins.")
    if not place.is_dir():
        return list(_Search().on_disk(place, place.name))
    search = _Search()
    left = {path.resolve() for path in leave}
    paths: list[Path] = []
    faults: list[OSError] = []
    for folder, folders, names in os.walk(place.resolve(), onerror=faults.append):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        links = [name for name in folders if Path(folder, name).is_symlink()]
        paths += [Path(folder, name) for name in sorted(names + links) if not _is_clutter(name)]
        search.count(len(names) + len(folders))  # So a whole disk is refused before it is read.
    found = [
        File(Path(f.filename).name, fault=f"It cannot be opened: {f.strerror}.") for f in faults
    ]
    for path in paths:
        if path not in left:
            found += search.on_disk(path, path.relative_to(place.resolve()).as_posix())
    return found


def unpack(name: str, content: bytes) -> list[File]:
    """An uploaded file, or everything in it if it is a zip."""
    return list(_Search().opened(io.BytesIO(content), name, 0))


def _is_clutter(name: str) -> bool:
    return name.casefold() in _CLUTTER or name.startswith(("._", "~$", ".~lock"))


@dataclass
class _Search:
    files: int = 0
    size: int = 0

    def count(self, files: int = 0, size: int = 0) -> None:
        self.files += files
        self.size += size
        if self.files > MOST_FILES or self.size > MOST_BYTES:
            limit = (
                f"{MOST_FILES:,} files" if self.files > MOST_FILES else f"{MOST_BYTES >> 20:,} MB"
            )
            raise BadugiError(
                f"That is over the limit of {limit}. Name a folder that holds only hand-ins."
            )

    def on_disk(self, path: Path, name: str) -> Iterator[File]:
        name = os.fsencode(name).decode("utf-8", "replace")
        try:
            if not path.is_file():
                yield File(name, fault="It is a link or a device, so it was not opened.")
                return
            with path.open("rb") as stream:
                yield from self.opened(stream, name, 0)
        except OSError as error:
            yield File(name, fault=f"It cannot be opened: {error.strerror}.")

    def opened(self, stream: IO[bytes], name: str, depth: int) -> Iterator[File]:
        content = stream.read(LARGEST_FILE + 1)
        self.count(size=len(content))
        if not content.startswith((b"PK\3\4", b"PK\5\6")) or name.casefold().endswith(_OFFICE):
            too_large = File(name, fault=f"It is over the limit of {LARGEST_FILE >> 20} MB.")
            yield too_large if len(content) > LARGEST_FILE else File(name, content)
        elif depth == DEEPEST_ZIP:
            yield File(name, fault=f"It is a zip inside {DEEPEST_ZIP} others. Unpack it first.")
        elif depth == 0:
            yield from self._members(stream, name, depth)
        else:
            content += stream.read(LARGEST_INNER_ZIP + 1 - len(content))
            self.count(size=len(content))
            if len(content) > LARGEST_INNER_ZIP:
                yield File(name, fault=f"It is over the limit of {LARGEST_INNER_ZIP >> 20} MB.")
            else:
                yield from self._members(io.BytesIO(content), name, depth)

    def _members(self, stream: IO[bytes], name: str, depth: int) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(stream)
        except Exception:  # A damaged zip raises errors of half a dozen kinds.
            yield File(name, fault="It is a zip that is cut off or damaged. Download it again.")
            return
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        self.count(len(members))
        if not members:
            yield File(name, fault="It is an empty zip.")
        for member in members:
            parts = member.filename.replace("\\", "/").split("/")
            if not parts[-1] or any(map(_is_clutter, parts)):
                continue
            inner = "/".join([name, *parts])
            try:
                with archive.open(member) as opened:
                    yield from self.opened(opened, inner, depth + 1)
            except BadugiError:
                raise
            except Exception:
                why = "needs a password" if member.flag_bits & 1 else "is damaged inside its zip"
                yield File(inner, fault=f"It {why}.")
