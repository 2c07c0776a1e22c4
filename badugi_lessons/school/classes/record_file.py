"""An SQLite file of records, each of which is a dataclass stored as JSON."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from threading import RLock
from typing import ClassVar, Protocol, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORD_CONVERTER, read_record

from .upgrading import upgrade_rows

logger = logging.getLogger(__name__)

VERSION = 2
_APPLICATION_ID = int.from_bytes(b"Bdgc")
_SETTINGS = """
PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
PRAGMA secure_delete = ON; PRAGMA journal_mode = WAL;
"""
_CREATE_RECORDS = "CREATE TABLE records (kind TEXT, id TEXT, data TEXT, PRIMARY KEY (kind, id))"
_CREATE_CHECKSUM = "CREATE TABLE checksum (total INTEGER)"
_SAVE = "INSERT INTO records VALUES (?,?,?) ON CONFLICT DO UPDATE SET data = excluded.data"
_CHECKSUM_LIMIT = 2**63  # SQLite's integers are below this.

Row = tuple[str, str, str]  # A record's kind, its id and its JSON.


class Record(Protocol):
    """A dataclass that can be stored. `KIND` names it in the file, so it must never change."""

    KIND: ClassVar[str]

    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Record)


class RecordFile:
    """An open file of records, which any thread may use.

    A write is on the disk before it returns. No other program can open the file until it is closed.
    """

    def __init__(self, path: Path) -> None:
        self._lock = RLock()
        try:
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            version = self._check_format(path)
            self._db.executescript(_SETTINGS)
            if version < VERSION:
                self._upgrade(path, version)
        except sqlite3.Error as error:
            reason = "another class server has it open" if "locked" in str(error) else error
            raise BadugiError(f"{path} cannot be used: {reason}. It is left as it is.") from None

    def _check_format(self, path: Path) -> int:
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        application_id, version = self._db.execute(query).fetchone()
        if path.stat().st_size and application_id not in (0, _APPLICATION_ID):
            raise sqlite3.DatabaseError("it is some other kind of file")
        if version > VERSION:
            raise sqlite3.DatabaseError("it is from a later version of the course")
        return int(version)

    def _upgrade(self, path: Path, version: int) -> None:
        """Lay out a new file, or bring an old one up to date after keeping a copy of it."""
        rows: list[Row] = []
        if version:
            with closing(sqlite3.connect(path.with_suffix(f".version-{version}"))) as copy:
                self._db.backup(copy)
            rows = upgrade_rows(self._db.execute("SELECT * FROM records ORDER BY rowid"))
        with self._db as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("DROP TABLE IF EXISTS records")
            db.execute(_CREATE_RECORDS)
            db.execute(_CREATE_CHECKSUM)
            db.executemany(_SAVE, rows)
            db.execute("INSERT INTO checksum VALUES (?)", [_checksum(rows)])
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            logger.exception("A file of records could not be read or written.")
            raise BadugiError(f"Nothing was saved: the server's file failed ({error}).") from None

    def read_all(self, kind: type[R]) -> list[R]:
        """Return every record of a kind, the oldest first."""
        query = "SELECT data FROM records WHERE kind = ? ORDER BY rowid"
        with self._transaction() as db:
            rows = db.execute(query, [kind.KIND]).fetchall()
        return [read_record(json.loads(data), kind) for (data,) in rows]

    def read(self, kind: type[R], id: str) -> R | None:
        """Return the record with this id, or None if there is none."""
        query = "SELECT data FROM records WHERE kind = ? AND id = ?"
        with self._transaction() as db:
            row = db.execute(query, [kind.KIND, id]).fetchone()
        return read_record(json.loads(row[0]), kind) if row else None

    def write(self, save: Iterable[Record], delete: Iterable[Record] = ()) -> None:
        """Add or replace some records and delete others. Either all of that happens, or none."""
        rows = [(record.KIND, record.id, _to_json(record)) for record in save]
        deleted_keys = [(record.KIND, record.id) for record in delete]
        keys = {(kind, id) for kind, id, _ in rows} | set(deleted_keys)
        with self._transaction() as db:
            (total,) = db.execute("SELECT total FROM checksum").fetchone()
            total -= _checksum(_rows_with_keys(db, keys))
            db.executemany(_SAVE, rows)
            db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", deleted_keys)
            total += _checksum(_rows_with_keys(db, keys))
            db.execute("UPDATE checksum SET total = ?", [total % _CHECKSUM_LIMIT])
        if deleted_keys:
            self._empty_log()

    def _empty_log(self) -> None:
        """Clear deleted records out of the write-ahead log. If this fails, they stay deleted."""
        try:
            with self._lock:
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error:
            logger.exception("The write-ahead log could not be emptied.")

    def to_bytes(self) -> bytes:
        """Return a copy of the whole file."""
        with self._transaction() as db:
            return db.serialize()

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _to_json(record: Record) -> str:
    return json.dumps(RECORD_CONVERTER.unstructure(record))


def _rows_with_keys(db: sqlite3.Connection, keys: Iterable[tuple[str, str]]) -> Iterator[Row]:
    for key in keys:
        yield from db.execute("SELECT * FROM records WHERE kind = ? AND id = ?", key)


def _checksum(rows: Iterable[Row]) -> int:
    """Return the sum of the rows' hashes, which changes if any row is changed, added or lost."""
    hashes = (blake2b("\n".join(row).encode(), digest_size=8).digest() for row in rows)
    return sum(map(int.from_bytes, hashes)) % _CHECKSUM_LIMIT
