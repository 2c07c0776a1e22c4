"""Reads files within a limit, and writes them whole or not at all."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import BadugiError

_MEGABYTE = 2**20
_MAX_NAME_LENGTH = 40


def as_path(value: object, label: str) -> Path:
    """Return the path that a user gave. "~" is their home folder, but "~class.csv" is a file."""
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise BadugiError(f"{label} must be the path of a file or folder, not {value!r:.60}.")
    # Path.expanduser would raise an error for "~class.csv".
    return Path(os.path.expanduser(value))  # noqa: PTH111


def read_file(path: Path, max_bytes: int) -> bytes:
    """Return the file's content. A file over the limit is refused without reading it all."""
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise BadugiError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise BadugiError(f"{path.name} is over the limit of {max_bytes // _MEGABYTE} MB.")
    return content


def write_files(files: Mapping[Path, bytes], protected: Path | None = None) -> list[Path]:
    """Write each file, and return the paths.

    Nothing is written if one of them would overwrite the user's own file, named by the second
    argument.
    """
    for path in files:
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on a name that is too long.
            raise BadugiError(f"{path} is a folder. Name a file to write.")
        if protected and protected.exists() and os.path.exists(path) and path.samefile(protected):  # noqa: PTH110
            raise BadugiError(f"That would overwrite your own {path}. Write somewhere else.")
    for path, content in files.items():
        _write_atomically(path, content)
    return list(files)


def _write_atomically(path: Path, content: bytes) -> None:
    """Write a temporary file and then rename it, so that an interruption leaves no half file."""
    temporary = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise BadugiError(
            f"{path} cannot be written: {error.strerror}. "
            "Choose another folder, or close the file if it is open in another program."
        ) from None


def safe_file_name(text: str) -> str:
    """Return the text in a form that can be part of a file's name on any system.

    >>> safe_file_name("../Zoë <b>")
    'Zoe-b'
    """
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", ascii_text).strip("-")[:_MAX_NAME_LENGTH]
