"""Reads files however they were saved, and writes them whole or not at all."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import BadugiError

# What Excel and Notepad save in. chardet's MODERN_WEB set lacks Mac Roman, and has the Greek,
# Hebrew, Arabic and Thai code pages, for which it mistakes a lone "José".
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 mac-roman cp1250 cp1251 cp1252 "
    "cp1254 cp932 cp949 gb18030 big5hkscs"
)


def as_path(given: object, what: str) -> Path:
    """A path as a user gives it. "~" is their home folder, but "~class.csv" is a file."""
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise BadugiError(f"{what} must be the path of a file or folder, not {given!r:.60}.")
    return Path(os.path.expanduser(given))  # noqa: PTH111  Path.expanduser raises on that file.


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
    for path in files:
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on a name that is too long.
            raise BadugiError(f"{path} is a folder. Name a file to write.")
        if keep and keep.exists() and os.path.exists(path) and path.samefile(keep):  # noqa: PTH110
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


def encoding_of(content: bytes) -> str:
    """What is not text at all gets "utf-8", and is left for its reader to refuse."""
    import chardet

    # A few names among pages of English would be outvoted, so chardet sees only the lines that
    # are not ASCII. UTF-16, which has zero bytes, cannot be split into lines yet.
    lines = dict.fromkeys(line for line in content.splitlines() if not line.isascii())
    sample = content if b"\0" in content else b"\n".join(lines)
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS.split())
    return found["encoding"] or "utf-8"


def encoding_doubt(encoding: str) -> str:
    """A warning for any encoding that had to be recognised from a file's letters."""
    warning = f"It was read as {encoding}. If a letter is wrong, save it as UTF-8."
    return "" if encoding.casefold().startswith("utf") else warning


def text_of(content: bytes, encoding: str) -> str:
    """The text with its own line ends, and with no byte-order mark or end-of-file mark."""
    return content.decode(encoding, errors="replace").lstrip("\ufeff").rstrip("\x1a")


def decode(content: bytes) -> str:
    """The text with plain line ends.

    >>> [decode("Zoë Lee".encode(way)) for way in ("utf-8-sig", "utf-16", "cp1252")]
    ['Zoë Lee', 'Zoë Lee', 'Zoë Lee']
    """
    return re.sub("\r\r?\n|\r", "\n", text_of(content, encoding_of(content)))
