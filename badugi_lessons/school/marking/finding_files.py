"""Finds the files in a folder, its subfolders and its zips. Nothing is unpacked on to the disk."""

import io
import os
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from badugi_lessons._util import BadugiError

_MEGABYTE = 1 << 20
MAX_FILES = 20_000
MAX_FILE_BYTES = 2 * _MEGABYTE
MAX_INNER_ZIP_BYTES = 100 * _MEGABYTE
MAX_TOTAL_BYTES = 1024 * _MEGABYTE  # Once everything is unpacked.
MAX_ZIP_DEPTH = 3

_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".ipynb_checkpoints", ".git"}
_CLUTTER_PREFIXES = ("._", "~$", ".~lock")
_ZIP_SIGNATURES = (b"PK\3\4", b"PK\5\6")
# These documents are zips inside, but they hold no hand-ins.
_DOCUMENTS = (".xlsx", ".docx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".apkg")
_ENCRYPTED_FLAG = 1  # In the `flag_bits` of a zip's entry.


class File(NamedTuple):
    """A file that may be a hand-in."""

    name: str  # Its path from the folder, through any zips. It is shown, and is never opened.
    content: bytes = b""
    fault: str = ""  # Why it could not be read.


def find_files(location: Path, skip: Collection[Path] = ()) -> list[File]:
    """Return everything in a folder, or in one zip or file, except the paths to `skip`."""
    if not os.path.exists(location):  # noqa: PTH110  Path.exists raises if a name is too long.
        raise BadugiError(f"There is no folder or file {location}. Name the one with the hand-ins.")
    reader = _Reader()
    if not location.is_dir():
        return list(reader.read_path(location, location.name))

    root = location.resolve()
    paths: list[Path] = []
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        paths += [Path(folder, name) for name in sorted(names + links) if not _is_clutter(name)]
        # Counting now means that a whole disk is refused before any of it is read.
        reader.count_towards_limits(files=len(names) + len(subfolders))

    files = [_unopened(Path(error.filename).name, error) for error in errors]
    skipped = {path.resolve() for path in skip}
    for path in paths:
        if path not in skipped:
            files += reader.read_path(path, path.relative_to(root).as_posix())
    return files


def unpack_upload(name: str, content: bytes) -> list[File]:
    """Return an uploaded file, or everything in it if it is a zip."""
    return list(_Reader().read_stream(io.BytesIO(content), name, depth=0))


def _is_clutter(name: str) -> bool:
    """Return whether a file or folder is one that a program leaves behind."""
    return name.casefold() in _CLUTTER or name.startswith(_CLUTTER_PREFIXES)


def _unopened(name: str, error: OSError) -> File:
    return File(name, fault=f"It cannot be opened: {error.strerror}.")


def _too_large(name: str, max_bytes: int) -> File:
    return File(name, fault=f"It is over the limit of {max_bytes // _MEGABYTE} MB.")


class _Reader:
    """Reads files and zips, and stops with an error once there is too much in all."""

    def __init__(self) -> None:
        self._file_count = 0
        self._byte_count = 0

    def count_towards_limits(self, files: int = 0, size: int = 0) -> None:
        self._file_count += files
        self._byte_count += size
        if self._file_count > MAX_FILES:
            limit = f"{MAX_FILES:,} files"
        elif self._byte_count > MAX_TOTAL_BYTES:
            limit = f"{MAX_TOTAL_BYTES // _MEGABYTE:,} MB"
        else:
            return
        raise BadugiError(
            f"That is over the limit of {limit}. Name a folder that holds only hand-ins."
        )

    def read_path(self, path: Path, name: str) -> Iterator[File]:
        """Yield a file from the disk, or everything in it if it is a zip."""
        name = os.fsencode(name).decode("utf-8", "replace")
        try:
            if not path.is_file():
                yield File(name, fault="It is a link or a device, so it was not opened.")
                return
            with path.open("rb") as stream:
                yield from self.read_stream(stream, name, depth=0)
        except OSError as error:
            yield _unopened(name, error)

    def read_stream(self, stream: IO[bytes], name: str, depth: int) -> Iterator[File]:
        """Yield an open file, or everything in it. `depth` is how many zips it is inside."""
        content = stream.read(MAX_FILE_BYTES + 1)
        self.count_towards_limits(size=len(content))
        is_zip = content.startswith(_ZIP_SIGNATURES) and not name.casefold().endswith(_DOCUMENTS)
        if not is_zip:
            fits = len(content) <= MAX_FILE_BYTES
            yield File(name, content) if fits else _too_large(name, MAX_FILE_BYTES)
        elif depth == MAX_ZIP_DEPTH:
            yield File(name, fault=f"It is a zip inside {MAX_ZIP_DEPTH} others. Unpack it first.")
        elif depth == 0:
            yield from self._read_zip(stream, name, depth)
        else:
            # A zip inside another is read into memory, because seeking in it would be slow.
            content += stream.read(MAX_INNER_ZIP_BYTES + 1 - len(content))
            self.count_towards_limits(size=len(content))
            if len(content) > MAX_INNER_ZIP_BYTES:
                yield _too_large(name, MAX_INNER_ZIP_BYTES)
            else:
                yield from self._read_zip(io.BytesIO(content), name, depth)

    def _read_zip(self, stream: IO[bytes], name: str, depth: int) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(stream)
        except Exception:  # A damaged zip raises errors of half a dozen kinds.
            yield File(name, fault="It is a zip that is cut off or damaged. Download it again.")
            return
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        self.count_towards_limits(files=len(entries))
        if not entries:
            yield File(name, fault="It is an empty zip.")
        for entry in entries:
            parts = entry.filename.replace("\\", "/").split("/")
            is_folder = not parts[-1]
            if is_folder or any(map(_is_clutter, parts)):
                continue
            inner_name = "/".join([name, *parts])
            try:
                with archive.open(entry) as inner_stream:
                    yield from self.read_stream(inner_stream, inner_name, depth + 1)
            except BadugiError:
                raise
            except Exception:
                if entry.flag_bits & _ENCRYPTED_FLAG:
                    yield File(inner_name, fault="It needs a password.")
                else:
                    yield File(inner_name, fault="It is damaged inside its zip.")
