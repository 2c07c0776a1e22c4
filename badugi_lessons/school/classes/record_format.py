"""The layout of a file of records, and the check that such a file is whole."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

from badugi_lessons.course.progress import read_record

from . import exam_records, record_types, table_records, term_records

VERSION = 2
CHECKSUM_LIMIT = 2**63  # SQLite's integers are below this.
_APPLICATION_ID = int.from_bytes(b"Bdgc")
_RECORDS_TABLE = "CREATE TABLE records (kind TEXT, id TEXT, data TEXT, PRIMARY KEY (kind, id))"
_CHECKSUM_TABLE = "CREATE TABLE checksum (total INTEGER, writes INTEGER)"
_TABLES_BY_VERSION = {0: set(), 1: {_RECORDS_TABLE}, 2: {_RECORDS_TABLE, _CHECKSUM_TABLE}}
_RECORD_TYPES: dict[str, Any] = {
    value.KIND: value
    for module in (record_types, exam_records, table_records, term_records)
    for value in vars(module).values()
    if hasattr(value, "KIND")
}

Row = tuple[str, str, str]  # A record's kind, its id and its JSON.


class FileFault(Exception):
    """Something that is wrong with a file of records. The message is a clause, such as "it is…"."""


class LaterVersion(FileFault):
    """The file is from a later version of the course, and may be perfectly sound."""


def checksum(rows: Iterable[Row]) -> int:
    """Return the sum of the rows' hashes, which changes if any row is changed, added or lost."""
    hashes = (blake2b("\n".join(row).encode(), digest_size=8).digest() for row in rows)
    return sum(map(int.from_bytes, hashes)) % CHECKSUM_LIMIT


def lay_out(db: sqlite3.Connection, rows: list[Row]) -> None:
    """Make a file hold these rows in the present layout, in one transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("DROP TABLE IF EXISTS records")
        db.execute(_RECORDS_TABLE)
        db.execute(_CHECKSUM_TABLE)
        db.executemany("INSERT INTO records VALUES (?,?,?)", rows)
        db.execute("INSERT INTO checksum VALUES (?, 0)", [checksum(rows)])
        db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {VERSION}")


def all_rows(db: sqlite3.Connection) -> Iterator[Row]:
    """Yield every row, the oldest first."""
    for row in db.execute("SELECT * FROM records ORDER BY rowid"):
        if not all(isinstance(value, str) for value in row):
            raise FileFault("it is damaged (a record is garbled)")
        yield row


def count_writes(db: sqlite3.Connection) -> int:
    """Return how many transactions have changed the file's records."""
    (writes,) = db.execute("SELECT writes FROM checksum").fetchone()
    return int(writes)


def check_file(db: sqlite3.Connection) -> int:
    """Read the whole of a file, and return its version, or 0 if it is new. Nothing is written."""
    query = "SELECT * FROM pragma_application_id, pragma_user_version"
    application_id, version = db.execute(query).fetchone()
    tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
    if application_id != _APPLICATION_ID and (application_id or tables):
        raise FileFault("it is some other kind of file")
    if version > VERSION:
        raise LaterVersion("it is from a later version of the course")
    if tables != _TABLES_BY_VERSION.get(version):
        raise FileFault("it is damaged (its tables are garbled)")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise FileFault("it is damaged (it fails SQLite's check)")
    if version == VERSION:
        stored = db.execute("SELECT total, typeof(writes) FROM checksum").fetchall()
        if stored != [(checksum(all_rows(db)), "integer")]:
            raise FileFault("it is damaged (a record has been changed or lost)")
    return int(version)


def check_records(rows: Iterable[Row]) -> None:
    """Raise `FileFault` unless every row can be read as a record of the present version."""
    for kind, id, data in rows:
        try:
            record = read_record(json.loads(data), _RECORD_TYPES[kind])
        except (KeyError, ValueError, RecursionError):
            raise FileFault("it is damaged (a record is garbled)") from None
        learner = record.learner if isinstance(record, record_types.Merge) else record
        names_a_file = isinstance(learner, record_types.Learner)
        if record.id != id or (names_a_file and not re.fullmatch(r"[\w-]+", learner.id)):
            raise FileFault("it is damaged (a record's id is garbled)")
