"""Deals with the write-ahead log that a server leaves behind when it is not stopped cleanly.

SQLite applies a log to whichever file lies beside it, and quietly drops the end of a damaged log.
So while a file is open, a tally beside it holds the number of writes that the file has had.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from .record_format import VERSION, FileFault, all_rows, check_file, check_records, count_writes
from .upgrading import upgrade_rows

# These are places in the header of an SQLite file.
_JOURNAL_MODE = slice(18, 20)
_USER_VERSION = slice(60, 64)
_HEADER_BYTES = 100
_WITH_A_LOG = b"\x02\x02"
_WITHOUT_A_LOG = b"\x01\x01"  # An exported copy has this journal mode until it is first opened.


def log_of(path: Path) -> Path:
    """Return the path of a file's write-ahead log."""
    return path.with_name(f"{path.name}-wal")


def _tally_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-tally")


class Tally:
    """The count of an open file's writes. It may fall behind the file, but is never ahead of it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = _tally_of(path).open("wb", buffering=0)

    def set(self, writes: int) -> None:
        with suppress(OSError):  # The write itself is safe, so this is no reason to refuse it.
            self._file.seek(0)
            self._file.write(f"{writes:20}".encode())

    def close(self) -> None:
        """Close the tally, and delete it if the file has taken in the whole of its log."""
        if not self._file.closed:
            self._file.close()
            if not log_of(self._path).exists():
                _tally_of(self._path).unlink(missing_ok=True)


def was_left_open(path: Path) -> bool:
    """Return whether the last program to use a file stopped without closing it."""
    log = log_of(path)
    return _tally_of(path).exists() or (log.exists() and log.stat().st_size > 0)


def has_unproven_log(path: Path) -> bool:
    """Return whether a file has a log that cannot be shown to be its own, as in version 1."""
    if not was_left_open(path):
        return False
    header = _read_header(path)
    return _is_version_1(header) and not _is_put_in_since(path, header)


def check_journal_mode(path: Path) -> None:
    """Raise `FileFault` for a garbled journal mode, which SQLite would take to mean read-only."""
    header = _read_header(path)
    if header.startswith(b"SQLite") and header[_JOURNAL_MODE] not in (_WITH_A_LOG, _WITHOUT_A_LOG):
        raise FileFault("it is damaged (its header is garbled)")


def check_leftover_log(path: Path) -> None:
    """Set aside a log that belongs to another copy. Raise `FileFault` if a log does not fit.

    The file is opened only for reading, so a bad log is never written into it.
    """
    if not was_left_open(path):
        return
    header = _read_header(path)
    if len(header) < _HEADER_BYTES:
        raise FileFault("it is damaged (it has been cut short)")
    if _is_put_in_since(path, header):
        with suppress(FileNotFoundError):
            log_of(path).replace(path.with_suffix(".stale-log"))
        _tally_of(path).unlink(missing_ok=True)
        return
    try:
        _check_with_log(path)
    finally:
        path.with_name(f"{path.name}-shm").unlink(missing_ok=True)  # Reading makes this index.


def _check_with_log(path: Path) -> None:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=0)) as db:
        version = check_file(db)
        if version < VERSION:
            check_records(upgrade_rows(all_rows(db)))
        elif count_writes(db) < _read_tally(path):
            raise FileFault("its latest changes are missing")


def _read_header(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(_HEADER_BYTES)
    return b""


def _is_version_1(header: bytes) -> bool:
    return int.from_bytes(header[_USER_VERSION]) == 1


def _is_put_in_since(path: Path, header: bytes) -> bool:
    """Return whether the file has surely been put here after its log was written."""
    if header[_JOURNAL_MODE] == _WITHOUT_A_LOG:
        return True
    return _is_version_1(header) and _tally_of(path).exists()  # Version 1 keeps no tally.


def _read_tally(path: Path) -> int:
    with suppress(FileNotFoundError, ValueError):  # A power cut may leave it empty.
        return int(_tally_of(path).read_bytes())
    return 0
