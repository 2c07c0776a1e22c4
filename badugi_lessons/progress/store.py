"""The SQLite file that holds everyone's progress, as a list of entries that only grows.

A file that is damaged, foreign or from a later version is never written to. Entries that cannot
be saved wait in memory, so a quiz still runs, and go in with the first write that succeeds.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

VERSION = 1
PATIENCE = 10.0  # Seconds to wait for another kernel to finish its write.
_APPLICATION = int.from_bytes(b"Bdgi")
_SCHEMA = (
    "CREATE TABLE entries"
    " (id TEXT, learner TEXT, kind TEXT, at TEXT, data TEXT, UNIQUE (id, learner))",
    "CREATE INDEX by_kind ON entries (kind, learner)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class Entry(NamedTuple):
    id: str
    learner: str
    kind: str
    at: str  # The time in UTC, as ISO 8601.
    data: str  # JSON.


class _Unusable(Exception):
    """The file must be left alone. The message says why."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._unsaved: list[Entry] = []
        self.trouble: str | None = None  # What went wrong when the file was last used.
        self._sound: tuple[int, int] | None = None  # The file's size and time when last checked.

    @property
    def problem(self) -> str | None:
        """Why progress is not being saved, or None if it is."""
        with suppress(_Unusable), self._open():
            if not self._unsaved:
                self.trouble = None
        return self.trouble

    def add(self, entries: Iterable[Entry]) -> None:
        """Save entries. One that is there already is ignored."""
        self._unsaved += entries
        self._change()

    def find(self, **wanted: str) -> list[Entry]:
        """The entries with these values in their columns, in the order they were added."""
        where = " AND ".join(f"{column} = :{column}" for column in wanted)
        saved = []
        with suppress(_Unusable), self._open() as db:
            if db:
                rows = db.execute(f"SELECT * FROM entries WHERE {where} ORDER BY rowid", wanted)
                saved = [Entry(*row) for row in rows]
        return saved + [e for e in self._unsaved if wanted.items() <= e._asdict().items()]

    def move(self, old: str, new: str) -> None:
        """Give one learner's entries to another."""
        self._unsaved = [e._replace(learner=new) if e.learner == old else e for e in self._unsaved]
        self._change("UPDATE OR REPLACE entries SET learner = ? WHERE learner = ?", new, old)

    def erase(self, learner: str) -> bool:
        """Remove a learner's entries, and say whether that worked."""
        self._unsaved = [entry for entry in self._unsaved if entry.learner != learner]
        return self._change("DELETE FROM entries WHERE learner = ?", learner)

    def _change(self, statement: str = "", *values: str) -> bool:
        with suppress(_Unusable):
            with self._open(write=True) as db:
                assert db
                db.executemany("INSERT OR IGNORE INTO entries VALUES (?,?,?,?,?)", self._unsaved)
                db.execute(statement, values)
            self._unsaved, self.trouble = [], None
            return True
        return False

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[sqlite3.Connection | None]:
        """One transaction. Reading creates nothing: where nothing is saved yet, it gives None."""
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            elif not self.path.exists():
                yield None
                return
            patience = 0.1 if self.trouble else PATIENCE  # A stuck lock is waited for only once.
            with closing(sqlite3.connect(self.path, patience, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                ready = self._check(db)
                for statement in _SCHEMA if write and not ready else ():
                    db.execute(statement)
                yield db if ready or write else None
                db.execute("COMMIT")
                self._sound = self._stamp()
        except (OSError, sqlite3.Error, _Unusable, UnicodeError) as error:
            self.trouble = f"Progress is not being saved. {self.path} {_in_words(error)}"
            raise _Unusable from None

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _check(self, db: sqlite3.Connection) -> bool:
        """Whether the file has been set up. Raises if it is not ours to write to."""
        [[application]] = db.execute("PRAGMA application_id")
        [[version]] = db.execute("PRAGMA user_version")
        if self._stamp()[0] == 0:
            return False
        if application != _APPLICATION:
            raise sqlite3.DatabaseError("it is not a progress file")
        if version != VERSION:
            raise _Unusable("is from a later version of the course. Upgrade to use it.")
        if self._sound != self._stamp() and db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's check")
        return True


def _in_words(error: Exception) -> str:
    if isinstance(error, _Unusable):
        return str(error)
    if isinstance(error, OSError | sqlite3.OperationalError):
        cause = getattr(error, "strerror", None) or error
        return f"cannot be written ({cause}). BADUGI_HOME can name another folder."
    return f"is damaged ({error}) and has been left as it is. Move it away to start afresh."


_store_at = cache(Store)


def current() -> Store:
    """The store in the user's data folder, or in the folder that BADUGI_HOME names."""
    from platformdirs import user_data_dir

    home = os.environ.get("BADUGI_HOME") or user_data_dir("badugi-lessons", appauthor=False)
    return _store_at(Path(home).expanduser().absolute() / "progress.sqlite")
