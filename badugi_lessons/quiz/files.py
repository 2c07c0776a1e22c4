"""Reads small text files as editors and mail programs leave them."""

import codecs
import re
import unicodedata
from pathlib import Path

from ..errors import BadugiError


def read(path: Path, most: int) -> bytes:
    """The file's content, refused without reading it all if it is over `most` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise BadugiError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most:
        raise BadugiError(f"{path.name} is over the limit of {most >> 20} MB.")
    return content


def decode(content: bytes) -> str:
    r"""Text in any of Notepad's encodings, with plain line ends.

    >>> decode("é\r\n".encode("utf-16")), decode("é".encode("cp1252"))
    ('é\n', 'é')
    """
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    elif b"\0" in content[:2]:
        text = content.decode("utf-16-le" if content[0] else "utf-16-be", "replace")
    else:
        content = content.removeprefix(codecs.BOM_UTF8)
        try:
            text = content.decode("utf-8")
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    return re.sub("\r+\n?", "\n", text).rstrip("\x1a")


def safe_name(text: str) -> str:
    """The text as part of a file's name on any system.

    >>> safe_name("../Zoë <b>")
    'Zoe-b'
    """
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", plain).strip("-")[:40]
