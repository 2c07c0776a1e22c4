"""An SQLite file of records, each of which is a dataclass stored as JSON."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import ClassVar, Protocol, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORD_CONVERTER, read_record

from .leftover_log import Tally, check_journal_mode, check_leftover_log
from .record_format import (
    CHECKSUM_LIMIT,
    VERSION,
    FileFault,
    LaterVersion,
    Row,
    all_rows,
    check_file,
    check_records,
    checksum,
    count_writes,
    lay_out,
)
from .upgrading import upgrade_rows

logger = logging.getLogger(__name__)

# Without fullfsync, macOS says that a write is done while it is still in the drive's cache.
_SETTINGS = """
PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
PRAGMA secure_delete = ON;
"""
_SAVE = "INSERT INTO records VALUES (?,?,?) ON CONFLICT DO UPDATE SET data = excluded.data"
_MAX_RECORD_BYTES = 64 << 20
_PAGES_PER_STEP = 256  # A copy lets other threads write after this many pages, which is 1 MB.
_PAUSE_SECONDS = 0.001
# These errors from SQLite say nothing against the file itself.
_NOT_DAMAGE = ("SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")


class Record(Protocol):
    """A dataclass that can be stored. `KIND` names it in the file, so it must never change."""

    KIND: ClassVar[str]

    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Record)


class UnusableRecordFile(BadugiError):
    """A file of records cannot be used. Its `reason` has no path in it, so a page may show it."""

    def __init__(self, path: Path, reason: str, *, is_damaged: bool) -> None:
        super().__init__(f"{path} cannot be used: {reason}. It is left as it is.")
        self.reason = reason
        self.is_damaged = is_damaged


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    """Raise any failure to open or to copy a file as an `UnusableRecordFile`."""
    try:
        yield
    except FileFault as fault:
        is_damaged = not isinstance(fault, LaterVersion)
        raise UnusableRecordFile(path, str(fault), is_damaged=is_damaged) from None
    except OSError as error:
        raise UnusableRecordFile(path, str(error.strerror).lower(), is_damaged=False) from None
    except (sqlite3.Error, UnicodeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            reason, is_damaged = "another class server has it open", False
        elif name.startswith(_NOT_DAMAGE):
            reason, is_damaged = str(error), False
        else:
            # Other messages may quote the garbled record, which could hold a learner's key.
            detail = error if name == "SQLITE_NOTADB" else "it fails SQLite's check"
            reason, is_damaged = f"it is damaged ({detail})", True
        raise UnusableRecordFile(path, reason, is_damaged=is_damaged) from None


class RecordFile:
    """An open file of records, which any thread may use.

    The whole file is checked when it is opened, and an old one is upgraded. A write is on the disk
    before it returns. No other program can open the file until it is closed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = Lock()
        self._copy_lock = Lock()  # The file must not be closed in the middle of a copy.
        with _explaining_failure(path), ExitStack() as on_failure:
            check_journal_mode(path)
            check_leftover_log(path)
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
            on_failure.callback(self._db.close)
            self._prepare()
            self.write_count = count_writes(self._db)
            self._tally = Tally(path)
            self._tally.set(self.write_count)
            on_failure.pop_all()
        self.is_open = True

    def _prepare(self) -> None:
        """Check the file, and then lay it out if it is new or upgrade it if it is old."""
        db = self._db
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_RECORD_BYTES)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = check_file(db)
        db.executescript(_SETTINGS)
        if version == VERSION:
            check_records(all_rows(db))
        elif version == 0:
            lay_out(db, [])
        else:
            rows = upgrade_rows(all_rows(db))
            check_records(rows)
            with closing(sqlite3.connect(self.path.with_suffix(f".version-{version}"))) as copy:
                db.backup(copy)
            lay_out(db, rows)
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # No tally may lie beside version 1.
        db.execute("PRAGMA journal_mode = WAL")
        # A change that is taken back shows at once whether the file is read-only.
        db.execute("UPDATE checksum SET writes = 0")
        db.rollback()

    def _select(self, query: str, *values: str) -> list[tuple[str]]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            logger.exception("A file of records could not be read.")
            raise BadugiError(f"The server could not read its file ({error}).") from None

    def read_all(self, kind: type[R]) -> list[R]:
        """Return every record of a kind, the oldest first."""
        rows = self._select("SELECT data FROM records WHERE kind = ? ORDER BY rowid", kind.KIND)
        return [read_record(json.loads(data), kind) for (data,) in rows]

    def read(self, kind: type[R], id: str) -> R | None:
        """Return the record with this id, or None if there is none."""
        rows = self._select("SELECT data FROM records WHERE kind = ? AND id = ?", kind.KIND, id)
        return read_record(json.loads(rows[0][0]), kind) if rows else None

    def ids(self, kind: type[Record]) -> set[str]:
        """Return the id of every record of a kind."""
        return {id for (id,) in self._select("SELECT id FROM records WHERE kind = ?", kind.KIND)}

    def write(self, save: Iterable[Record], delete: Iterable[Record] = ()) -> None:
        """Add or replace some records and delete others. Either all of that happens, or none."""
        rows = [(record.KIND, record.id, _to_json(record)) for record in save]
        deleted_keys = [(record.KIND, record.id) for record in delete]
        with self._lock:
            try:
                with self._db:
                    _change_rows(self._db, rows, deleted_keys)
            except sqlite3.Error as error:
                logger.exception("A file of records could not be written.")
                raise BadugiError(
                    f"Nothing was saved: the server's file failed ({error})."
                ) from None
            self.write_count += 1
            self._tally.set(self.write_count)
            if deleted_keys:
                self._empty_log()

    def _empty_log(self) -> None:
        """Clear deleted records out of the write-ahead log. If this fails, they stay deleted."""
        try:
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error:
            logger.exception("The write-ahead log could not be emptied.")

    def copy_to(self, target: Path) -> None:
        """Write a whole, checked copy of the file. Other threads may go on writing meanwhile."""

        def let_others_write(*_: int) -> None:
            self._lock.release()
            time.sleep(_PAUSE_SECONDS)
            self._lock.acquire()

        with _explaining_failure(self.path), closing(sqlite3.connect(target)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            with self._copy_lock, self._lock:
                self._db.backup(copy, pages=_PAGES_PER_STEP, progress=let_others_write)
            # This marks the copy, so that no log which it is put beside is taken for its own.
            copy.execute("PRAGMA journal_mode = DELETE")
            check_file(copy)

    def close(self) -> None:
        with self._copy_lock, self._lock:
            self.is_open = False
            self._db.close()
            self._tally.close()


def _to_json(record: Record) -> str:
    return json.dumps(RECORD_CONVERTER.unstructure(record))


def _change_rows(
    db: sqlite3.Connection, rows: list[Row], deleted_keys: list[tuple[str, str]]
) -> None:
    """Save and delete rows, and keep the file's checksum right."""
    saved = {(kind, id): (kind, id, data) for kind, id, data in rows}
    (total,) = db.execute("SELECT total FROM checksum").fetchone()
    for key in {*saved, *deleted_keys}:
        total -= checksum(db.execute("SELECT * FROM records WHERE kind = ? AND id = ?", key))
    for key in deleted_keys:
        saved.pop(key, None)
    total += checksum(saved.values())
    db.executemany(_SAVE, saved.values())
    db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", deleted_keys)
    db.execute("UPDATE checksum SET total = ?, writes = writes + 1", [total % CHECKSUM_LIMIT])
