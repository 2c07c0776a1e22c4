"""Finds the hands in a file, a folder or a text, and replays each by itself."""

import gc
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from badugi_lessons._util import (
    HAND_HISTORY,
    BadugiError,
    as_path,
    check_argument,
    check_encoding,
    decode_text,
    kind_of_binary_file,
    kind_of_text_file,
    with_progress_bar,
)

from . import phh, pokerstars
from .pokerstars_patterns import HEADER, SUMMARY_HEADING, other_site_message
from .record import Location, Record, Skipped
from .replay import LineError
from .summary import History

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_HANDS = 50_000
MAX_LINES = 5_000_000  # A real file reaches its limit in bytes or in hands first.
MAX_HAND_CHARACTERS = 50_000  # A long real hand has about 4,000.
SUFFIXES = (".txt", ".phh", ".phhs")

_LINES_TO_RECOGNISE = 100  # These are enough to say what a file is, if it is not a history.
_LINE_END = re.compile(r"\r?\r?\n|\r")  # str.splitlines would also split inside a name or chat.


class _HandText(NamedTuple):
    """The text of one hand that has not been replayed yet."""

    reader: ModuleType  # The module for its format: `pokerstars` or `phh`.
    file: str
    first_line: int
    text: str


def load(path: str | os.PathLike[str], encoding: str | None = None) -> History:
    """Load every hand in a file, or in the .txt, .phh and .phhs files in and below a folder.

    Each file's encoding is detected, unless `encoding` is given.

    >>> from badugi_lessons.course import lessons
    >>> len(load(lessons.NOTEBOOKS / "simulated_hands.phhs").records)
    100
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path) or not str(path):
        raise BadugiError("Give the name of a file or folder. For a history as text, use loads.")
    source = as_path(path, "A history")
    if encoding is not None:
        check_encoding(encoding)
    try:
        if not source.is_dir():
            _check_size(source.stat().st_size, source.name)
            return loads(_read_bytes(source), source.name, encoding)
        files = list(islice(_history_files(source), MAX_HANDS + 1))
        _check_count(len(files), source.name, "files")
        _check_size(sum(file.stat().st_size for file in files if file.exists()), source.name)
    except FileNotFoundError:
        raise BadugiError(f"There is no file or folder {source.absolute()}.") from None
    except BadugiError:
        raise
    except (OSError, ValueError) as error:
        raise BadugiError(f"{source!s:.200} cannot be read: {_describe_error(error)}.") from None
    if not files:
        raise BadugiError(f"The folder {source} holds no .txt, .phh or .phhs file.")
    return _replay_all(_split_files(source, files, encoding), source.resolve().name)


def loads(content: str | bytes, name: str = "pasted text", encoding: str | None = None) -> History:
    """Load every hand in a history that is given as text, or as the bytes of a file.

    The encoding of bytes is detected, unless `encoding` is given.

    >>> from badugi_lessons import Deal, Fold, history
    >>> loads(history.dumps(Deal.new(seed=1).after(Fold()))).records[0].net
    (2, -2)
    """
    if not isinstance(content, str | bytes):
        raise BadugiError(f"A history is text or bytes, not {content!r:.40}. For a file, use load.")
    check_argument(isinstance(name, str | os.PathLike), name, "The name", "text")
    if encoding is not None:
        check_encoding(encoding)
    _check_size(len(content), name)
    return _replay_all(_split_hands(content, name, encoding), name)


def split_lines(content: str | bytes, encoding: str | None = None) -> list[str]:
    r"""Return the lines of a history, without their endings.

    >>> split_lines("Zoë\r\nfolds".encode("utf-16"))
    ['Zoë', 'folds']
    """
    text = content if isinstance(content, str) else decode_text(content, encoding)
    # Files joined end to end keep their byte-order marks, and web pages swap in no-break spaces.
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x00\x1a")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise BadugiError(f"This file has over {MAX_LINES:,} lines. Load it in smaller parts.")
    return _LINE_END.split(text)


def _history_files(folder: Path) -> Iterator[Path]:
    """Yield the history files in and below a folder, in order of name.

    Hidden files and folders are left out. They hold backups, which would count hands twice.
    """
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)


def _read_bytes(file: Path) -> bytes:
    if file.exists() and not file.is_file():
        raise BadugiError(f"{file.name} is not an ordinary file.")
    return file.read_bytes()


def _split_files(
    folder: Path, files: list[Path], encoding: str | None
) -> Iterator[_HandText | Skipped]:
    """Yield the hands of every file. A file that cannot be used is skipped, with the reason."""
    for file in with_progress_bar(files, "Opening files"):
        name = file.relative_to(folder).as_posix()
        try:
            yield from _split_hands(_read_bytes(file), name, encoding)
        except BadugiError as error:
            yield Skipped(Location(name), str(error))
        except OSError as error:
            yield Skipped(Location(name), f"The file cannot be read: {_describe_error(error)}.")


def _split_hands(
    content: str | bytes, file: str, encoding: str | None
) -> Iterator[_HandText | Skipped]:
    """Yield the text of each hand in one file."""
    if isinstance(content, bytes) and (kind := kind_of_binary_file(content)):
        advice = kind.advice or "Use the text file that the poker program saved."
        raise BadugiError(f"'{file}' holds no hand that we know. It is {kind.name}. {advice}")
    lines = split_lines(content, encoding)
    reader = _choose_reader(lines, file)
    if isinstance(reader, Skipped):
        yield reader
        return
    for first_line, hand_lines in reader.split_hands(lines):
        yield _HandText(reader, file, first_line, "\n".join(hand_lines))


def _choose_reader(lines: list[str], file: str) -> ModuleType | Skipped:
    """Return the module that reads these lines, or skip the file if it is all another site's.

    The first line that we recognise decides the format, whatever the file is called.
    """
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        other_site = other_site_message(line)
        if other_site and not any(map(_is_pokerstars_header, lines)):
            return Skipped(Location(file, number), other_site)
        if phh.REQUIRED_FIELD.match(line):
            return phh
        if other_site or _is_pokerstars_header(line) or line.strip() == SUMMARY_HEADING:
            return pokerstars
    problem = "holds no hand that we know" if any(map(str.strip, lines)) else "is empty"
    kind = kind_of_text_file("\n".join(lines[:_LINES_TO_RECOGNISE]))
    if kind and kind.name != HAND_HISTORY:
        problem = f"is {kind.name}, and {problem}"
    raise BadugiError(
        f"'{file}' {problem}. A PokerStars hand starts with a line such as "
        "'PokerStars Hand #123: Badugi Limit', in English. A PHH hand has a line 'variant = '."
    )


def _is_pokerstars_header(line: str) -> bool:
    return HEADER.match(line.lstrip()) is not None


def _replay_all(texts: Iterable[_HandText | Skipped], name: str) -> History:
    hands = list(islice(texts, MAX_HANDS + 1))
    _check_count(len(hands), name, "hands")
    records: list[Record] = []
    skipped: list[Skipped] = []
    gc_was_enabled = gc.isenabled()
    gc.disable()  # Records hold no cycles, and searching them for one takes a quarter of the time.
    try:
        for hand in with_progress_bar(hands, "Replaying"):
            result = hand if isinstance(hand, Skipped) else _replay_hand(hand)
            if isinstance(result, Record):
                records.append(result)
            else:
                skipped.append(result)
    finally:
        if gc_was_enabled:
            gc.enable()
    return History(name, records, skipped)


def _replay_hand(hand: _HandText) -> Record | Skipped:
    text = hand.text.rstrip()
    lines = text[:MAX_HAND_CHARACTERS].split("\n")
    try:
        if len(text) > MAX_HAND_CHARACTERS:
            raise BadugiError(
                f"This is too long for one hand: over {MAX_HAND_CHARACTERS:,} characters."
            )
        record: Record = hand.reader.read_hand(hand.file, hand.first_line, lines)
    except BadugiError as error:
        line = error.line if isinstance(error, LineError) else None
        where = Location(hand.file, line or hand.first_line)
        return Skipped(where, why=str(error), id=hand.reader.hand_id(lines))
    return record


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise BadugiError(f"'{name}' is over {MAX_MEGABYTES} MB. Load it in smaller parts.")


def _check_count(count: int, name: str, noun: str) -> None:
    if count > MAX_HANDS:
        raise BadugiError(f"'{name}' has over {MAX_HANDS:,} {noun}. Load it in smaller parts.")


def _describe_error(error: Exception) -> str:
    return str(getattr(error, "strerror", error)).lower()
