"""Everyone's progress, as a list of entries that are added, moved or erased, but never edited.

A store remembers each entry that it has read or written. If the file cannot take an entry, or has
lost it, the entry waits in memory and is written as soon as possible. So a quiz carries on whatever
happens to the file.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from .database import (
    LOCK_TIMEOUT,
    DamagedFileError,
    UnusableFileError,
    UnwritableFileError,
    salvage,
    transaction,
)
from .entries import NOBODY, REMOVED, Entry, now

_RETRY_TIMEOUT = 0.05  # The wait after a failure, so that a stuck lock causes only one long delay.
NO_LIMIT = -1  # As SQLite's LIMIT takes it.

_INSERT_ENTRY = "INSERT OR IGNORE INTO entries VALUES (?,?,?,?,?)"
# A summary counts only while the last entry that it covers is still in the same row.
_SELECT_SUMMARY = (
    "SELECT row, s.data FROM summaries s JOIN entries e USING (id, learner)"
    " WHERE learner = ? AND row = e.rowid"
)

_EntriesByIdentity = dict[tuple[str, str], Entry]


class Store:
    """The entries in one SQLite file, which other kernels may be using at the same time.

    With no `path`, the entries stay in memory. A server passes `show_path=False`, so that no
    message tells a visitor where the file is.
    """

    def __init__(self, path: Path | None = None, *, show_path: bool = True) -> None:
        self.path = path.absolute() if path else None
        self.last_problem: str | None = None  # What went wrong when the file was last used.
        self.generation = 0  # It goes up whenever entries are removed or change their row numbers.
        self._show_path = show_path
        self._created_at = now()
        self._lock = RLock()

        self._saved: _EntriesByIdentity = {}  # Entries that were read from the file, or written.
        self._waiting: _EntriesByIdentity = {}  # Entries that have yet to be written.
        self._summaries: dict[str, tuple[int, str]] = {}

        # What the file was like when it was last used, so that changes to it can be noticed.
        self._newest: tuple[int, str] | None = None  # The row number and id of its newest entry.
        self._known_removals: set[str] = set()  # The ids of its REMOVED entries.
        self._stamp_when_sound: tuple[int, ...] | None = None
        self._stamp_when_salvaged: tuple[int, ...] | None = None

    @property
    def file_stamp(self) -> tuple[int, ...]:
        """A value that changes whenever the file does. It is empty if there is no file."""
        if not self.path:
            return ()
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @property
    def problem(self) -> str | None:
        """Why progress is not being saved, or None if it is. The file is tried afresh."""
        self.sync()
        return self.last_problem

    @property
    def has_waiting(self) -> bool:
        """Whether some entries have yet to reach the file."""
        return bool(self.path and self._waiting)

    def sync(self) -> None:
        """Notice what other programs have done to the file, and write the entries that wait."""
        with suppress(UnusableFileError), self._transaction():
            pass  # Starting a transaction is what notices the changes.
        self.write_waiting()

    def write_waiting(self) -> None:
        """Try to write the entries that are waiting in memory."""
        with self._lock:
            if self._waiting:
                with suppress(UnusableFileError), self._transaction(write=True):
                    pass  # Every transaction that writes takes them along.

    def add(self, entries: Iterable[Entry]) -> None:
        """Save entries. One that is there already is ignored."""
        with self._lock:
            self._waiting |= _as_waiting(entries)
            self.write_waiting()

    def read(self, after: int = 0, limit: int = NO_LIMIT, **filters: str) -> list[Entry]:
        """Return the entries past row `after` whose columns have the values in `filters`.

        They come in the order in which they were added. The second argument limits how many are
        read from the file. Entries that are waiting to be written come last, whatever the limit.
        """
        conditions = " AND ".join(f"{column} = ?" for column in filters)
        query = (
            f"SELECT *, rowid FROM entries WHERE {conditions} AND rowid > ? ORDER BY rowid LIMIT ?"
        )
        with self._lock:
            try:
                with self._transaction() as db:
                    rows = db.execute(query, [*filters.values(), after, limit]) if db else ()
                    saved = _by_identity(Entry(*row) for row in rows)
                self._saved |= saved
            except UnusableFileError:
                remembered = _in_row_order(_matching(self._saved.values(), filters))
                saved = _by_identity(entry for entry in remembered if entry.row > after)
            waiting = _matching(self._waiting.values(), filters)
            return [*saved.values(), *(entry for entry in waiting if entry.identity not in saved)]

    def erase(self, entries: Sequence[Entry]) -> bool:
        """Erase entries for good. Return whether that could be done."""
        return self._take_away(entries, to=None)

    def move(self, entries: Sequence[Entry], to: str) -> bool:
        """Give entries to another learner. Return whether that could be done."""
        return self._take_away(entries, to)

    def _take_away(self, entries: Sequence[Entry], to: str | None) -> bool:
        moved = [] if to is None else [entry._replace(learner=to, row=0) for entry in entries]
        with self._lock:
            try:
                with self._transaction(write=True) as db:
                    if db:
                        _replace_entries(db, old=entries, new=moved)
                        moved = []  # They are in the file, so they need not wait in memory.
            except UnusableFileError:
                # Without the file, all that can be done is to move entries that were never in it.
                if to is None or any(entry.row for entry in entries):
                    return False
            for entry in entries:
                self._waiting.pop(entry.identity, None)
            self._forget_saved()
            self.add(moved)
            return True

    def summary(self, learner: str) -> tuple[int, str]:
        """Return the last row that a learner's saved summary covers, and the summary itself.

        A summary holds what was worked out from their entries, so that it need not be done again.
        If there is none, the result is `(0, "")`.
        """
        with self._lock, suppress(UnusableFileError), self._transaction() as db:
            # A file from the first release has no table of summaries until it is next written.
            if db and db.execute("PRAGMA table_info(summaries)").fetchone():
                summary = db.execute(_SELECT_SUMMARY, [learner]).fetchone()
                if summary:
                    self._summaries[learner] = summary
        return self._summaries.get(learner, (0, ""))

    def save_summary(self, last_entry: Entry, data: str) -> None:
        """Save a summary of one learner's entries, up to and including `last_entry`."""
        with self._lock, suppress(UnusableFileError):
            self._summaries[last_entry.learner] = (last_entry.row, data)
            with self._transaction(write=True) as db:
                if db:
                    values = (last_entry.learner, last_entry.row, last_entry.id, data)
                    db.execute("REPLACE INTO summaries VALUES (?,?,?,?)", values)

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection | None]:
        """Run one transaction, and keep the store's memory in step with the file.

        It yields None if there is no file to read. If it writes, the waiting entries go in first.
        """
        if not self.path:
            yield None
            return
        with self._lock:
            timeout = _RETRY_TIMEOUT if self.last_problem else LOCK_TIMEOUT
            try:
                with transaction(self.path, write=write, timeout=timeout) as db:
                    self._notice_changes(db)
                    inserted = _insert_entries(db, self._waiting.values()) if db and write else {}
                    yield db
                    newest = _newest_entry(db)
                    removal = _latest_removal(db)
            except UnusableFileError as error:
                if isinstance(error, DamagedFileError):
                    self._salvage(self.path)
                self.last_problem = self._describe_error(error)
                raise
            self._saved |= inserted
            if write:
                self._waiting = {}
            if not self._waiting:
                self.last_problem = None
            if removal:
                self._known_removals.add(removal.id)
            self._newest = newest
            self._stamp_when_sound = self.file_stamp

    def _describe_error(self, error: UnusableFileError) -> str:
        subject = self.path if self._show_path else "The progress file"
        message = f"Progress is not being saved. {subject} {error}"
        if self._show_path and isinstance(error, UnwritableFileError):
            message += (
                " Ask whoever looks after this computer: BADUGI_HOME can name another folder."
            )
        exists_but_never_read = self._stamp_when_sound is None and self.file_stamp
        if exists_but_never_read and not isinstance(error, DamagedFileError):
            message += (
                " Earlier work cannot be read either: to carry on with a quiz that you "
                "had begun, wait until this is put right."
            )
        return message

    def _salvage(self, path: Path) -> None:
        """Read what is left in a damaged file, so that it can be written to a new one."""
        if self._stamp_when_salvaged != self.file_stamp:
            self._stamp_when_salvaged = self.file_stamp
            self._saved = _by_identity(salvage(path)) | self._saved
            self._requeue_saved()

    def _notice_changes(self, db: sqlite3.Connection | None) -> None:
        """Find out whether another program has damaged the file or taken entries out of it.

        Entries that another kernel removed on purpose are forgotten. If entries are missing for any
        other reason, such as the file having been deleted, they are written again.
        """
        newest = _newest_entry(db)
        removal = _latest_removal(db)
        entries_lost = False
        only_grew = False
        if self._newest:
            entries_lost = not _has_entry(db, self._newest)
            only_grew = not entries_lost and newest != self._newest

        # SQLite's check reads the whole file, so it is kept for changes that are unexplained.
        if db and self._stamp_when_sound != self.file_stamp and not only_grew:
            _check_integrity(db)

        # A removal from before this store was created explains no loss. It can only have come
        # back with an old copy of the file.
        if removal and removal.id not in self._known_removals and removal.time >= self._created_at:
            self._known_removals.add(removal.id)
            self._forget_saved()
        elif entries_lost:
            self._requeue_saved()
        self._newest = newest

    def _requeue_saved(self) -> None:
        """Make every remembered entry wait to be written again, in its old order."""
        self._waiting = _as_waiting(_in_row_order(self._saved.values())) | self._waiting
        self._newest = None
        self._forget_saved()

    def _forget_saved(self) -> None:
        self._saved = {}
        self._summaries = {}
        self.generation += 1


def _by_identity(entries: Iterable[Entry]) -> _EntriesByIdentity:
    return {entry.identity: entry for entry in entries}


def _as_waiting(entries: Iterable[Entry]) -> _EntriesByIdentity:
    return _by_identity(entry._replace(row=0) for entry in entries)


def _in_row_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.row)


def _matching(entries: Iterable[Entry], filters: Mapping[str, str]) -> list[Entry]:
    return [
        entry
        for entry in entries
        if all(getattr(entry, column) == value for column, value in filters.items())
    ]


def _insert_entries(db: sqlite3.Connection, entries: Iterable[Entry]) -> _EntriesByIdentity:
    """Insert entries, and return those that were new to the file, with their row numbers."""
    inserted = {}
    for entry in entries:
        cursor = db.execute(_INSERT_ENTRY, entry.columns)
        if cursor.rowcount:
            inserted[entry.identity] = entry._replace(row=cursor.lastrowid or 0)
    return inserted


def _replace_entries(db: sqlite3.Connection, old: Sequence[Entry], new: Sequence[Entry]) -> None:
    """Delete the `old` entries, insert the `new`, and record that the deletion was deliberate."""
    identities = [entry.identity for entry in old]
    db.executemany("DELETE FROM entries WHERE id = ? AND learner = ?", identities)
    db.executemany("DELETE FROM summaries WHERE learner = ?", {(entry.learner,) for entry in old})
    db.execute("DELETE FROM entries WHERE kind = ?", [REMOVED])
    _insert_entries(db, [*new, Entry.new(NOBODY, REMOVED, {})])


def _newest_entry(db: sqlite3.Connection | None) -> tuple[int, str] | None:
    """Return the row number and id of the file's newest entry, if it has any."""
    if not db:
        return None
    query = "SELECT rowid, id FROM entries ORDER BY rowid DESC LIMIT 1"
    row_and_id: tuple[int, str] | None = db.execute(query).fetchone()
    return row_and_id


def _latest_removal(db: sqlite3.Connection | None) -> Entry | None:
    if not db:
        return None
    row = db.execute("SELECT * FROM entries WHERE kind = ?", [REMOVED]).fetchone()
    return Entry(*row) if row else None


def _has_entry(db: sqlite3.Connection | None, row_and_id: tuple[int, str]) -> bool:
    if not db:
        return False
    query = "SELECT 1 FROM entries WHERE rowid = ? AND id = ?"
    return db.execute(query, row_and_id).fetchone() is not None


def _check_integrity(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise DamagedFileError("it fails SQLite's check")
