"""Reads files however they were saved, and writes them whole or not at all."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import BadugiError

_MEGABYTE = 2**20
_MAX_NAME_LENGTH = 40

# These are the encodings that Excel and Notepad save in. chardet's own MODERN_WEB set will not do:
# it lacks Mac Roman, and it mistakes a lone "José" for Greek, Hebrew, Arabic or Thai.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 mac-roman cp1250 cp1251 cp1252 "
    "cp1254 cp932 cp949 gb18030 big5hkscs"
)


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


def detect_encoding(content: bytes) -> str:
    """Detect the encoding of a file's content.

    Content that is not text at all gets "utf-8", and is left for its reader to refuse.
    """
    import chardet

    # A few names among pages of English would be outvoted, so chardet sees only the lines that
    # are not ASCII. UTF-16, which has zero bytes, cannot be split into lines yet.
    lines = dict.fromkeys(line for line in content.splitlines() if not line.isascii())
    sample = content if b"\0" in content else b"\n".join(lines)
    guess = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS.split())
    return guess["encoding"] or "utf-8"


def encoding_warning(encoding: str) -> str:
    """Return a warning if the encoding had to be guessed from a file's letters, or no text."""
    if encoding.casefold().startswith("utf"):
        return ""
    return f"It was read as {encoding}. If a letter is wrong, save it as UTF-8."


def decode_as(content: bytes, encoding: str) -> str:
    """Decode the content, dropping any byte-order or end-of-file mark but keeping its line ends."""
    return content.decode(encoding, errors="replace").lstrip("\ufeff").rstrip("\x1a")


def decode_text(content: bytes) -> str:
    """Decode the content in whichever encoding it has, and make every line end a newline.

    >>> [decode_text("Zoë Lee".encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    ['Zoë Lee', 'Zoë Lee', 'Zoë Lee']
    """
    return re.sub("\r\r?\n|\r", "\n", decode_as(content, detect_encoding(content)))
