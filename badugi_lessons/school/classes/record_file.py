"""An SQLite file of records, each of which is a dataclass stored as JSON."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import ClassVar, Protocol, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORD_CONVERTER, read_record

logger = logging.getLogger(__name__)

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Bdgc")
_SET_UP = f"""
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (kind TEXT, id TEXT, data TEXT, PRIMARY KEY (kind, id));
PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {VERSION};
COMMIT;
"""
_SAVE = "INSERT INTO records VALUES (?,?,?) ON CONFLICT DO UPDATE SET data = excluded.data"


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
            self._check_format(path)
            self._db.executescript(_SET_UP)
        except sqlite3.Error as error:
            reason = "another class server has it open" if "locked" in str(error) else error
            raise BadugiError(f"{path} cannot be used: {reason}. It is left as it is.") from None

    def _check_format(self, path: Path) -> None:
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        application_id, version = self._db.execute(query).fetchone()
        if path.stat().st_size and application_id not in (0, _APPLICATION_ID):
            raise sqlite3.DatabaseError("it is some other kind of file")
        if version > VERSION:
            raise sqlite3.DatabaseError("it is from a later version of the course")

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
        with self._transaction() as db:
            db.executemany(_SAVE, rows)
            if deleted_keys:
                db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", deleted_keys)
                db.commit()
                # Otherwise the deleted records would stay in SQLite's write-ahead log.
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def to_bytes(self) -> bytes:
        """Return a copy of the whole file."""
        with self._transaction() as db:
            return db.serialize()

    def close(self) -> None:
        with self._lock:
            self._db.close()


def _to_json(record: Record) -> str:
    return json.dumps(RECORD_CONVERTER.unstructure(record))
