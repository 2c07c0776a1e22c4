"""Everyone's progress, as a list of entries that are added, moved or erased, but never edited.

A store remembers each entry that it has read or written. Those that the file cannot take, or has
lost, wait in memory and go in as soon as they can, so a quiz runs whatever happens to the file.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from .database import Damaged, Unusable, Unwritable, salvage, transaction
from .entries import NOBODY, REMOVED, Entry, now

PATIENCE = 10.0  # Seconds to wait for another kernel to finish its write.

_ADD = "INSERT OR IGNORE INTO entries VALUES (?,?,?,?,?)"


class Store:
    """With no `path`, the entries stay in memory.

    A server passes `show_path=False`, so that no message tells a visitor where the file is.
    """

    def __init__(self, path: Path | None = None, *, show_path: bool = True) -> None:
        self._show_path = show_path
        self.path = path and path.absolute()
        self.trouble: str | None = None  # What went wrong when the file was last used.
        self.epoch = 0  # Goes up when entries have gone, or have changed their rows.
        self._seen: dict[tuple[str, ...], Entry] = {}  # By id and learner, like the next.
        self._waiting: dict[tuple[str, ...], Entry] = {}
        self._summaries: dict[str, tuple[int, str]] = {}
        self._last: tuple[int, str] | None = None  # The row and id of the newest entry in the file.
        self._removals: set[str] = set()  # Those that have been noticed.
        self._opened = now()
        self._sound: object = None  # The file's stamp when it was last known to be sound,
        self._salvaged: object = None  # and when it was last found damaged.
        self._lock = RLock()

    @property
    def stamp(self) -> tuple[int, ...]:
        """Changes whenever the file does."""
        with suppress(OSError):
            if self.path and (status := self.path.stat()):
                return status.st_ino, status.st_size, status.st_mtime_ns
        return ()

    @property
    def problem(self) -> str | None:
        """Why progress is not being saved, or None if it is. What is waiting is tried again."""
        with suppress(Unusable), self._open():
            pass
        self.add(())
        return self.trouble

    def add(self, entries: Iterable[Entry]) -> None:
        """Save entries. One that is there already is ignored."""
        with self._lock, suppress(Unusable):
            self._waiting |= {entry[:2]: entry._replace(row=0) for entry in entries}
            if self._waiting:
                with self._open(write=True):
                    pass

    def read(self, after: int = 0, most: int = -1, **wanted: str) -> list[Entry]:
        """The entries past row `after` with these values in their columns, in the order added."""

        def among(entries: Iterable[Entry]) -> list[Entry]:
            return [e for e in entries if all(getattr(e, k) == v for k, v in wanted.items())]

        where = " AND ".join(f"{column} = ?" for column in wanted)
        query = f"SELECT *, rowid FROM entries WHERE {where} AND rowid > ? ORDER BY rowid LIMIT ?"
        with self._lock:
            try:
                with self._open() as db:
                    rows = db.execute(query, [*wanted.values(), after, most]) if db else ()
                    saved = {row[:2]: Entry(*row) for row in rows}
                self._seen |= saved
            except Unusable:
                known = sorted(among(self._seen.values()), key=lambda entry: entry.row)
                saved = {entry[:2]: entry for entry in known if entry.row > after}
            waiting = [entry for entry in among(self._waiting.values()) if entry[:2] not in saved]
            return [*saved.values(), *waiting]

    def remove(self, entries: Sequence[Entry], to: str | None = None) -> bool:
        """Erase entries, or give them `to` another learner. Says whether that could be done."""
        moved = [] if to is None else [entry._replace(learner=to, row=0) for entry in entries]
        with self._lock:
            try:
                with self._open(write=True) as db:
                    if db:
                        self._remove(db, entries, moved)
                        moved = []
            except Unusable:
                if to is None or any(entry.row for entry in entries):
                    return False
            for entry in entries:
                self._waiting.pop(entry[:2], None)
            self._forget()
            self.add(moved)
            return True

    def _remove(self, db: sqlite3.Connection, old: Sequence[Entry], new: list[Entry]) -> None:
        db.executemany("DELETE FROM entries WHERE id = ? AND learner = ?", [e[:2] for e in old])
        db.executemany("DELETE FROM summaries WHERE learner = ?", {(e.learner,) for e in old})
        db.execute("DELETE FROM entries WHERE kind = ?", [REMOVED])
        db.executemany(_ADD, [entry[:5] for entry in [*new, Entry.new(NOBODY, REMOVED, {})]])

    def summary(self, learner: str) -> tuple[int, str]:
        """What was worked out from a learner's entries, and the last row that it covers."""
        query = "SELECT row, s.data FROM summaries s JOIN entries e USING (id, learner)"
        with self._lock, suppress(Unusable), self._open() as db:
            if db and db.execute("PRAGMA table_info(summaries)").fetchone():
                for found in db.execute(f"{query} WHERE learner = ? AND row = e.rowid", [learner]):
                    self._summaries[learner] = found
        return self._summaries.get(learner, (0, ""))

    def keep_summary(self, last: Entry, data: str) -> None:
        with self._lock, suppress(Unusable):
            self._summaries[last.learner] = last.row, data
            with self._open(write=True) as db:
                if db:
                    values = last.learner, last.row, last.id, data
                    db.execute("REPLACE INTO summaries VALUES (?,?,?,?)", values)

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[sqlite3.Connection | None]:
        """One transaction. Writing takes whatever is waiting along with it."""
        if not self.path:
            yield None
            return
        with self._lock:
            try:
                patience = 0.05 if self.trouble else PATIENCE  # A stuck lock is waited for once.
                with transaction(self.path, write, patience) as db:
                    self._notice_changes(db)
                    saved = {}
                    for key, entry in self._waiting.items() if db and write else ():
                        if db and (added := db.execute(_ADD, entry[:5])).rowcount:
                            saved[key] = entry._replace(row=added.lastrowid or 0)
                    yield db
                    last, removal = _marks(db)
            except Unusable as error:
                if isinstance(error, Damaged) and self._salvaged != self.stamp:
                    self._salvaged = self.stamp
                    self._seen = {entry[:2]: entry for entry in salvage(self.path)} | self._seen
                    self._forget(write_again=True)
                file = self.path if self._show_path else "The progress file"
                self.trouble = f"Progress is not being saved. {file} {error}"
                if self._show_path and isinstance(error, Unwritable):
                    self.trouble += (
                        " Ask whoever looks after this computer: "
                        "BADUGI_HOME can name another folder."
                    )
                if self._sound is None and self.stamp and not isinstance(error, Damaged):
                    self.trouble += (
                        " Earlier work cannot be read either: to carry on with a quiz that you "
                        "had begun, wait until this is put right."
                    )
                raise
            self._seen |= saved
            self._waiting = {} if write else self._waiting
            self.trouble = self.trouble if self._waiting else None
            self._removals |= {removal.id} if removal else set()
            self._last, self._sound = last, self.stamp

    def _notice_changes(self, db: sqlite3.Connection | None) -> None:
        """Whatever another program has done to the file, other than add to it."""
        last, removal = _marks(db)
        same = "SELECT 1 FROM entries WHERE rowid = ? AND id = ?"
        lost = self._last and not (db and db.execute(same, self._last).fetchone())
        grown = self._last and not lost and last != self._last
        suspect = self._sound != self.stamp and not grown  # The check reads the whole file.
        if db and suspect and db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise Damaged("it fails SQLite's check")
        # An old removal comes back with an old copy of the file, and explains no loss.
        if removal and removal.id not in self._removals and removal.time >= self._opened:
            self._removals.add(removal.id)
            self._forget()
        elif lost:
            self._forget(write_again=True)
        self._last = last

    def _forget(self, write_again: bool = False) -> None:
        if write_again:
            known = sorted(self._seen.values(), key=lambda entry: entry.row)
            self._waiting = {entry[:2]: entry._replace(row=0) for entry in known} | self._waiting
            self._last = None
        self._seen, self._summaries = {}, {}
        self.epoch += 1


def _marks(db: sqlite3.Connection | None) -> tuple[tuple[int, str] | None, Entry | None]:
    if not db:
        return None, None
    last = db.execute("SELECT rowid, id FROM entries ORDER BY rowid DESC LIMIT 1").fetchone()
    removal = db.execute("SELECT * FROM entries WHERE kind = ?", [REMOVED]).fetchone()
    return last, removal and Entry(*removal)
