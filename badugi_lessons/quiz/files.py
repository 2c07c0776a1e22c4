"""Reads small text files as editors and mail programs leave them."""

import re
import unicodedata
from pathlib import Path

from .. import decoding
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
    return re.sub("\r+\n?", "\n", decoding.decode(content))


def safe_name(text: str) -> str:
    """The text as part of a file's name on any system.

    >>> safe_name("../Zoë <b>")
    'Zoe-b'
    """
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", plain).strip("-")[:40]
