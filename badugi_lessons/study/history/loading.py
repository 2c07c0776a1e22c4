"""Finds the hands in a file, a folder or a text, and replays each by itself."""

import gc
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from badugi_lessons._util import BadugiError, as_path, decode, must_be, track

from . import phh, pokerstars, pokerstars_lines
from .record import Place, Record, Skipped
from .replay import Fault
from .summary import History

MOST_BYTES = 64 * 2**20
MOST_HANDS = 50_000
LONGEST_HAND = 50_000  # Characters. A long real hand has about 4,000.
SUFFIXES = (".txt", ".phh", ".phhs")


class _Unread(NamedTuple):
    reader: ModuleType  # `stars` or `phh`.
    file: str
    start: int
    text: str


def load(path: str | os.PathLike[str]) -> History:
    """Every hand in a file, or in the .txt, .phh and .phhs files in and below a folder.

    >>> from badugi_lessons import course
    >>> len(load(course.NOTEBOOKS / "simulated_hands.phhs").records)
    100
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path) or not str(path):
        raise BadugiError("Give the name of a file or folder. For a history as text, use loads.")
    place = as_path(path, "A history")
    try:
        if not place.is_dir():
            _refuse_size(place.stat().st_size, place.name)
            return loads(_bytes(place), place.name)
        files = list(islice(_files(place), MOST_HANDS + 1))
        _refuse_number(len(files), place.name, "files")
        _refuse_size(sum(file.stat().st_size for file in files if file.exists()), place.name)
    except FileNotFoundError:
        raise BadugiError(f"There is no file or folder {place.absolute()}.") from None
    except BadugiError:
        raise
    except (OSError, ValueError) as error:
        raise BadugiError(f"{place!s:.200} cannot be read: {_reason(error)}.") from None
    if not files:
        raise BadugiError(f"The folder {place} holds no .txt, .phh or .phhs file.")
    return _replay(_in_files(place, files), place.resolve().name)


def loads(content: str | bytes, name: str = "pasted text") -> History:
    """Every hand in a history that is given as text, or as the bytes of a file.

    >>> from badugi_lessons import Deal, Fold, history
    >>> loads(history.dumps(Deal.new(seed=1).after(Fold()))).records[0].net
    (2, -2)
    """
    if not isinstance(content, str | bytes):
        raise BadugiError(f"A history is text or bytes, not {content!r:.40}. For a file, use load.")
    must_be(isinstance(name, str | os.PathLike), name, "The name", "text")
    _refuse_size(len(content), name)
    return _replay(_hands(content, name), name)


def _files(folder: Path) -> Iterator[Path]:
    """In order of name. Hidden files and folders hold backups, which would count hands twice."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)


def _bytes(file: Path) -> bytes:
    if file.exists() and not file.is_file():
        raise BadugiError(f"{file.name} is not an ordinary file.")
    return file.read_bytes()


def _in_files(folder: Path, files: list[Path]) -> Iterator[_Unread | Skipped]:
    for file in track(files, "Opening files"):
        name = file.relative_to(folder).as_posix()
        try:
            yield from _hands(_bytes(file), name)
        except BadugiError as error:
            yield Skipped(Place(name), str(error))
        except OSError as error:
            yield Skipped(Place(name), f"The file cannot be read: {_reason(error)}.")


def _hands(content: str | bytes, file: str) -> Iterator[_Unread | Skipped]:
    """The format is told from what the file holds, whatever it is called."""
    lines = lines_of(content)
    reader: ModuleType
    for number, line in enumerate(lines, 1):
        why = pokerstars_lines.other_site(line)
        if why and not any(pokerstars_lines.HEADER.match(one.lstrip()) for one in lines):
            yield Skipped(Place(file, number), why)
            return
        if phh.FIELD.match(line):
            reader, hands = phh, phh.split(lines)
            break
        if why or pokerstars_lines.HEADER.match(line.lstrip()) or line.strip() == "*** SUMMARY ***":
            reader, hands = pokerstars, pokerstars_lines.split(lines)
            break
    else:
        found = "holds no hand that we know" if any(map(str.strip, lines)) else "is empty"
        raise BadugiError(
            f"'{file}' {found}. A PokerStars hand starts with a line such as "
            "'PokerStars Hand #123: Badugi Limit', in English. A PHH hand has a line 'variant = '."
        )
    for start, hand in hands:
        yield _Unread(reader, file, start, "\n".join(hand))


def _replay(found: Iterable[_Unread | Skipped], name: str) -> History:
    hands = list(islice(found, MOST_HANDS + 1))
    _refuse_number(len(hands), name, "hands")
    collecting = gc.isenabled()
    gc.disable()  # Records hold no cycles, and searching them for one takes a quarter of the time.
    try:
        tracked = track(hands, "Replaying")
        read = [hand if isinstance(hand, Skipped) else _read(hand) for hand in tracked]
    finally:
        if collecting:
            gc.enable()
    records = [hand for hand in read if isinstance(hand, Record)]
    return History(name, records, [hand for hand in read if isinstance(hand, Skipped)])


def _read(hand: _Unread) -> Record | Skipped:
    lines = hand.text.rstrip()[:LONGEST_HAND].split("\n")
    try:
        if len(hand.text.rstrip()) > LONGEST_HAND:
            raise BadugiError(f"This is too long for one hand: over {LONGEST_HAND:,} characters.")
        record: Record = hand.reader.read(hand.file, hand.start, lines)
    except BadugiError as error:
        line = error.line if isinstance(error, Fault) else None
        return Skipped(Place(hand.file, line or hand.start), str(error), hand.reader.hand_id(lines))
    return record


def _refuse_size(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise BadugiError(f"'{name}' is over {MOST_BYTES >> 20} MB. Load it in smaller parts.")


def _refuse_number(number: int, name: str, what: str) -> None:
    if number > MOST_HANDS:
        raise BadugiError(f"'{name}' has over {MOST_HANDS:,} {what}. Load it in smaller parts.")


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", error)).lower()


_NOT_TEXT = {
    b"PK\x03\x04": "This is a zip archive or a word processor's file. Unpack it, or save as text.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
    b"%PDF-": "This is a PDF. Use the text file that the poker program saved.",
    b"{\\rtf": "This is rich text. Save it as plain text.",
}
_LINE_END = re.compile(r"\r?\r?\n|\r")  # str.splitlines would also split inside a name or chat.


def lines_of(content: str | bytes) -> list[str]:
    r"""The lines of a history, without their endings.

    >>> lines_of("Zoë\r\nfolds".encode("utf-16"))
    ['Zoë', 'folds']
    """
    text = content if isinstance(content, str) else _decode(content)
    # Files joined end to end keep their byte-order marks, and web pages swap in no-break spaces.
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x00\x1a")
    return _LINE_END.split(text)


def _decode(content: bytes) -> str:
    for start, reason in _NOT_TEXT.items():
        if content.startswith(start):
            raise BadugiError(reason)
    return decode(content)
