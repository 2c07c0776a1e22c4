"""Reads files however they were saved, and writes them whole or not at all."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import BadugiError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_file(path: Path, most: int) -> bytes:
    """The file's content, refused without reading it all if it is over `most` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise BadugiError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most:
        raise BadugiError(f"{path.name} is over the limit of {most >> 20} MB.")
    return content


def write_files(files: Mapping[Path, bytes], keep: Path | None = None) -> list[Path]:
    """Write each file in one step. Nothing is written if one of them is the file to `keep`."""
    files = {path.expanduser(): content for path, content in files.items()}
    for path in files:
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on a name that is too long.
            raise BadugiError(f"{path} is a folder. Name a file to write.")
        if keep and keep.exists() and path.exists() and path.samefile(keep):
            raise BadugiError(f"That would overwrite your own {path}. Write somewhere else.")
    for path, content in files.items():
        partial = path.with_name(f".{path.name}.partial")  # An interruption leaves no half file.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
            partial.replace(path)
        except OSError as error:
            with suppress(OSError):
                partial.unlink()
            raise BadugiError(
                f"{path} cannot be written: {error.strerror}. "
                "Choose another folder, or close the file if it is open in another program."
            ) from None
    return list(files)


def safe_name(text: str) -> str:
    """The text as part of a file's name on any system.

    >>> safe_name("../Zoë <b>")
    'Zoe-b'
    """
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", plain).strip("-")[:40]


def decode(content: bytes) -> str:
    """The text with plain line ends, and with no byte-order mark or end-of-file mark.

    >>> [decode("Zoë".encode(way)) for way in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    ['Zoë', 'Zoë', 'Zoë', 'Zoë']
    """
    return re.sub("\r\r?\n|\r", "\n", _decode(content).lstrip("\ufeff").rstrip("\x1a"))


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) // 4:  # UTF-16 with no mark: every other byte is zero.
        return content.decode("utf-16-le" if odd > even else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        lines = content.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
        return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    """Older Windows programs write code page 1252. One such line leaves the others as they are."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
