"""A file of records. A write is on the disk before it returns, and one program has the file."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import ClassVar, Protocol, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORDS, read_record

VERSION = 1
_APPLICATION = int.from_bytes(b"Bdgc")
_SET_UP = f"""
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (kind TEXT, id TEXT, data TEXT, PRIMARY KEY (kind, id));
PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION};
COMMIT;
"""
_PUT = "INSERT INTO records VALUES (?,?,?) ON CONFLICT DO UPDATE SET data = excluded.data"


class Stored(Protocol):
    """A dataclass that can be stored. `KIND` names it in the file, so it must never change."""

    KIND: ClassVar[str]

    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Stored)


def _key(record: Stored) -> tuple[str, str]:
    return record.KIND, record.id


class Ledger:
    def __init__(self, path: Path) -> None:
        self._lock = RLock()
        try:
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            marks = "SELECT * FROM pragma_application_id, pragma_user_version"
            application, version = self._db.execute(marks).fetchone()
            if path.stat().st_size and application not in (0, _APPLICATION):
                raise sqlite3.DatabaseError("it is some other kind of file")
            if version > VERSION:
                raise sqlite3.DatabaseError("it is from a later version of the course")
            self._db.executescript(_SET_UP)
        except sqlite3.Error as error:
            why = "another class server has it open" if "locked" in str(error) else error
            raise BadugiError(f"{path} cannot be used: {why}. It is left as it is.") from None

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise BadugiError(f"Nothing was saved: the server's file failed ({error}).") from None

    def read(self, kind: type[R], id: str | None = None) -> list[R]:
        """Every record of a kind, the oldest first, or the one with this id."""
        one = [] if id is None else [id]
        query = f"SELECT data FROM records WHERE kind = ?{' AND id = ?' * len(one)} ORDER BY rowid"
        with self._open() as db:
            rows = db.execute(query, [kind.KIND, *one]).fetchall()
        return [read_record(json.loads(data), kind) for (data,) in rows]

    def write(self, kept: Iterable[Stored], gone: Iterable[Stored] = ()) -> None:
        """Add or replace some records and delete others: all of that, or none."""
        rows = [(*_key(one), json.dumps(RECORDS.unstructure(one))) for one in kept]
        keys = [_key(one) for one in gone]
        with self._open() as db:
            db.executemany(_PUT, rows)
            if keys:
                db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", keys)
                db.commit()
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Or the log would keep them.

    def copy(self) -> bytes:
        with self._open() as db:
            return db.serialize()

    def close(self) -> None:
        with self._lock:
            self._db.close()
