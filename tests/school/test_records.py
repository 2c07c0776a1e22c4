"""The names that are in teachers' files, which no renaming in Python may change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from badugi_lessons.school.classes import exam_records, record_types, table_records, term_records
from badugi_lessons.school.classes.record_file import RecordFile

SAMPLE = Path(__file__).parent / "samples/class-2.zip"
NAMES = vars(record_types) | vars(exam_records)
KINDS = {kind.KIND: kind for kind in NAMES.values() if hasattr(kind, "KIND")}
TERM_SAMPLE = SAMPLE.with_name("class-2-term.zip")
TERM_NAMES = vars(table_records) | vars(term_records)
TERM_KINDS = {kind.KIND: kind for kind in TERM_NAMES.values() if hasattr(kind, "KIND")}


def rows_of(path):
    with closing(sqlite3.connect(path)) as db:
        return {
            (kind, id): json.loads(data) for kind, id, data in db.execute("SELECT * FROM records")
        }


def test_each_record_keeps_its_stored_kind():
    assert {stored: kind.__name__ for stored, kind in KINDS.items()} == {
        "secret": "Secret",
        "register": "ClassDetails",
        "member": "Learner",
        "paper": "Paper",
        "script": "ExamAttempt",
        "exam": "Exam",
        "upload": "Upload",
        "paper mark": "PaperMark",
        "override": "Override",
        "earlier bank": "EarlierBank",
        "merge": "Merge",
        "bookmark": "Bookmark",
        "shown": "KeysShown",
    }


def test_the_frozen_class_is_written_again_with_the_same_fields_and_values(tmp_path):
    shutil.unpack_archive(SAMPLE, tmp_path)
    (frozen,) = tmp_path.glob("*/class.sqlite")
    copy = tmp_path / "copy.sqlite"
    with closing(RecordFile(frozen)) as source, closing(RecordFile(copy)) as target:
        for kind in KINDS.values():
            target.write(source.read_all(kind))
    assert {kind for kind, _ in rows_of(frozen)} == set(KINDS) - {"secret"}
    assert rows_of(copy) == rows_of(frozen)


def test_the_frozen_tables_and_term_are_written_again_with_the_same_fields_and_values(tmp_path):
    shutil.unpack_archive(TERM_SAMPLE, tmp_path)
    (frozen,) = tmp_path.glob("*/class.sqlite")
    copy = tmp_path / "copy.sqlite"
    with closing(RecordFile(frozen)) as source, closing(RecordFile(copy)) as target:
        for kind in (KINDS | TERM_KINDS).values():
            target.write(source.read_all(kind))
    assert {kind for kind, _ in rows_of(frozen)} >= set(TERM_KINDS)
    assert rows_of(copy) == rows_of(frozen)
