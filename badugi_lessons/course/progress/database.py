"""The SQLite file itself. One that is damaged, foreign or from a later version is never written."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from .entries import Entry

VERSION = 1
_APPLICATION = int.from_bytes(b"Bdgi")
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS entries"
    " (id TEXT, learner TEXT, kind TEXT, at TEXT, data TEXT, UNIQUE (id, learner))",
    "CREATE TABLE IF NOT EXISTS summaries (learner TEXT PRIMARY KEY, row INT, id TEXT, data TEXT)",
    "CREATE INDEX IF NOT EXISTS by_kind ON entries (kind, learner)",
    "CREATE INDEX IF NOT EXISTS by_learner ON entries (learner)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class Unusable(Exception):
    """The file cannot be used just now. The message finishes a sentence about it."""


class Unwritable(Unusable):
    """The system refuses to write the file, as when the disk is full or the folder is read-only."""


class Damaged(Unusable):
    def __init__(self, why: object) -> None:
        super().__init__(
            f"is damaged ({why}) and has been left as it is. Move it away while this page is "
            "open, and whatever can still be read is saved in a new file."
        )


@contextmanager
def transaction(path: Path, write: bool, patience: float) -> Iterator[sqlite3.Connection | None]:
    """Reading creates nothing: where nothing is saved yet, it gives None."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            yield None
            return
        with closing(sqlite3.connect(path, patience, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            ready = _is_set_up(db, path)
            for statement in _SCHEMA if write else ():
                db.execute(statement)
            yield db if ready or write else None
            db.execute("COMMIT")
    except (OSError, sqlite3.Error, UnicodeError) as error:
        # SQLite reports garbled text as an operational error, but with no code of its own.
        blocked = isinstance(error, sqlite3.OperationalError) and hasattr(error, "sqlite_errorcode")
        if not (blocked or isinstance(error, OSError)):
            raise Damaged(f"{error!s:.60}") from None
        why = getattr(error, "strerror", None) or error
        if "locked" in str(why):
            raise Unusable(
                f"cannot be written ({why}). Close the program that has it open."
            ) from None
        raise Unwritable(f"cannot be written ({why}).") from None


def _is_set_up(db: sqlite3.Connection, path: Path) -> bool:
    application, version, page = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    size = path.stat().st_size
    if size and application != _APPLICATION:
        raise Damaged("it is not a progress file")
    if size and version != VERSION:
        raise Unusable("is from a later version of the course. Upgrade to use it.")
    if size % page:  # SQLite would fill the missing end with zeros, and say nothing.
        raise Damaged("it has been cut short")
    return size > 0


def salvage(path: Path) -> list[Entry]:
    """The entries of a damaged file that can still be read."""
    found: list[Entry] = []
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
    ):
        db.text_factory = lambda text: text.decode(errors="replace")
        db.execute("PRAGMA writable_schema = ON")  # So that a short file is read as far as it goes.
        for way in ("ASC", "DESC"):  # From each end, up to the damage.
            with suppress(sqlite3.Error, TypeError):
                for row in db.execute(f"SELECT *, rowid FROM entries ORDER BY rowid {way}"):
                    found.append(Entry(*row))
    return [one for one in found if all(isinstance(part, str) for part in one[:5]) and one.fields]
