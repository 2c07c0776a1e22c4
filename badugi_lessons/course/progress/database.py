"""Opens the SQLite file that holds progress.

A file is never written if it is damaged, belongs to another program or is from a later version.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from .entries import Entry

VERSION = 1
LOCK_TIMEOUT = 10.0  # Seconds to wait for another kernel to finish its write.
_APPLICATION_ID = int.from_bytes(b"Bdgi")
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS entries"
    " (id TEXT, learner TEXT, kind TEXT, at TEXT, data TEXT, UNIQUE (id, learner))",
    "CREATE TABLE IF NOT EXISTS summaries (learner TEXT PRIMARY KEY, row INT, id TEXT, data TEXT)",
    "CREATE INDEX IF NOT EXISTS by_kind ON entries (kind, learner)",
    "CREATE INDEX IF NOT EXISTS by_learner ON entries (learner)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class UnusableFileError(Exception):
    """The file cannot be used just now. The message is a sentence that lacks its subject."""


class UnwritableFileError(UnusableFileError):
    """The system refuses to write the file, as when the disk is full or the folder is read-only."""


class DamagedFileError(UnusableFileError):
    """The file is corrupt, or is not a progress file at all."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"is damaged ({reason}) and has been left as it is. Move it away while this page is "
            "open, and whatever can still be read is saved in a new file."
        )


@contextmanager
def transaction(path: Path, *, write: bool, timeout: float) -> Iterator[sqlite3.Connection | None]:
    """Open the file for one transaction, waiting up to `timeout` seconds for a lock.

    Writing creates the file if need be. Reading creates nothing, and yields None if nothing has
    been saved yet. Any failure is raised as an `UnusableFileError`.
    """
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            yield None
            return
        with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA fullfsync = ON")  # macOS needs it, for a write to reach the disk.
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            size = path.stat().st_size
            _check_format(db, size)
            if write:
                for statement in _SCHEMA:
                    db.execute(statement)
            yield db if write or size > 0 else None
            db.execute("COMMIT")
    except (OSError, sqlite3.Error, UnicodeError) as error:
        raise _explain_failure(error) from None


def _check_format(db: sqlite3.Connection, size: int) -> None:
    """Raise an error unless the file is empty, or is a whole progress file of this version."""
    (application_id,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    if size == 0:
        return
    if application_id != _APPLICATION_ID:
        raise DamagedFileError("it is not a progress file")
    if version != VERSION:
        raise UnusableFileError("is from a later version of the course. Upgrade to use it.")
    if size % page_size:  # SQLite would fill the missing end with zeros, and say nothing.
        raise DamagedFileError("it has been cut short")


def _explain_failure(error: Exception) -> UnusableFileError:
    """Turn an error from SQLite or the system into one whose message a user can act on."""
    # SQLite reports garbled text as an operational error too, but with no error code.
    blocked = isinstance(error, sqlite3.OperationalError) and hasattr(error, "sqlite_errorcode")
    if not blocked and not isinstance(error, OSError):
        return DamagedFileError(f"{error!s:.60}")
    reason = getattr(error, "strerror", None) or str(error)
    message = f"cannot be written ({reason})."
    if "locked" in reason:
        return UnusableFileError(f"{message} Close the program that has it open.")
    return UnwritableFileError(message)


def whole_copy(path: Path) -> bytes:
    """Return the content of a progress file that has been checked, or no bytes if it is empty."""
    with transaction(path, write=False, timeout=LOCK_TIMEOUT) as db:
        content = db.serialize() if db else b""
    if content:  # The copy is checked, and not the file, so that its learner need not wait.
        try:
            with closing(sqlite3.connect(":memory:")) as copy:
                copy.deserialize(content)
                _check_whole(copy)
        except (sqlite3.Error, UnicodeError) as error:
            raise DamagedFileError(f"{error!s:.60}") from None
    return content


def _check_whole(db: sqlite3.Connection) -> None:
    known = {statement.replace(" IF NOT EXISTS", "") for statement in _SCHEMA}
    found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
    if not found <= known:
        raise DamagedFileError("its tables are garbled")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedFileError("it fails SQLite's check")
    for _ in db.execute("SELECT * FROM entries"):
        pass  # Reading a row is what finds text that is not UTF-8.


def salvage(path: Path) -> list[Entry]:
    """Return the entries of a damaged file that can still be read. Some may come twice."""
    entries: list[Entry] = []
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
    ):
        db.text_factory = lambda text: text.decode(errors="replace")
        # With this setting, a file that has been cut short is read as far as it goes.
        db.execute("PRAGMA writable_schema = ON")
        for direction in ("ASC", "DESC"):  # Read from each end, as far as the damage.
            with suppress(sqlite3.Error, TypeError):
                for row in db.execute(f"SELECT *, rowid FROM entries ORDER BY rowid {direction}"):
                    entries.append(Entry(*row))
    return [entry for entry in entries if _is_intact(entry)]


def _is_intact(entry: Entry) -> bool:
    return all(isinstance(value, str) for value in entry.columns) and bool(entry.fields)
