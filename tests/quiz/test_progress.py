import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from badugi_lessons import BadugiError, quiz
from badugi_lessons.progress import store
from badugi_lessons.quiz import Progress

from .sitting import SAMPLES, sit, store_file


def test_entries_come_back_oldest_first_to_their_own_learner():
    for number in range(3):
        Progress("Ana").log("deal", {"number": number})
    assert Progress("ana").entries("deal") == [{"number": 0}, {"number": 1}, {"number": 2}]
    assert Progress("Learner 02").entries("deal") == Progress("Ana").entries("other") == []


def test_work_done_with_no_name_goes_to_the_first_who_gives_one():
    follower = Progress()
    follower.log("deal", {})
    attempt = sit(quiz.start("final"), 3, upto=3)
    Progress.sign_in("Ana")
    assert (follower.learner, follower.entries("deal")) == ("Ana", [{}])
    Progress.sign_in("Learner 02")
    assert follower.entries("deal") == []
    sit(attempt, 5, upto=5)
    assert len(quiz.start("final", "Ana").answers) == 5
    assert Progress.learners() == ["Learner 02", "Ana"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, 7])
def test_a_name_that_is_not_one_is_refused(name):
    with pytest.raises(BadugiError, match="name"):
        Progress.sign_in(name)


WRITER = """
import sys
from badugi_lessons import quiz
attempt = quiz.start("final", "Ana")
print(flush=True)
sys.stdin.readline()
for question in attempt.questions[int(sys.argv[1]) :: 2]:
    attempt.answer(question.id, question.key.id)
    quiz.Progress("Ana").log("note", {})
sys.exit(attempt.problem)
"""


def test_two_kernels_can_write_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, n], **pipes) for n in "01"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(60) for writer in writers] == [0, 0]
    assert quiz.start("final", "Ana").finish().score == 24
    assert len(Progress("Ana").entries("note")) == 24


def sql(statement):
    with closing(sqlite3.connect(store_file(), isolation_level=None)) as db:
        db.execute(statement)


def from_a_later_version():
    shutil.copy(SAMPLES / "progress-1.sqlite", store_file())
    sql("PRAGMA user_version = 2")


def with_a_bad_page():
    sound = (SAMPLES / "progress-1.sqlite").read_bytes()
    store_file().write_bytes(sound[:-4096] + b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda: store_file().write_bytes(b"my notes " * 200), "is damaged"),
        (lambda: store_file().write_bytes(b"x"), "is damaged"),
        (lambda: sql("CREATE TABLE recipes (name)"), "not a progress file"),
        (with_a_bad_page, "is damaged"),
        (from_a_later_version, "later version"),
    ],
)
def test_a_store_that_is_not_sound_is_reported_and_left_alone(spoil, words):
    spoil()
    before = store_file().read_bytes()
    assert words in Progress().problem
    Progress.sign_in("Ana")
    attempt = sit(quiz.start("final"), 20)
    assert attempt.finish().passed and words in attempt.problem
    with pytest.raises(BadugiError, match="could not be erased"):
        Progress().erase()
    assert store_file().read_bytes() == before


def test_a_store_damaged_in_the_middle_of_a_quiz_loses_no_answer():
    attempt = sit(quiz.start("final", "Ana"), 10, upto=10)
    store_file().write_bytes(b"garbled" * 999)
    for question in attempt.questions[10:]:
        attempt.answer(question.id, question.key.id)
    assert attempt.finish().score == 24
    assert store_file().read_bytes() == b"garbled" * 999


def test_an_unwritable_home_is_reported_and_the_answers_go_in_later(tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("BADUGI_HOME", str(tmp_path / "blocked" / "home"))
    attempt = sit(quiz.start("final", "Ana"), 10, upto=10)
    assert "cannot be written" in attempt.problem
    (tmp_path / "blocked").unlink()
    assert sit(attempt, 11, upto=11).problem is None
    assert len(store.Store(store_file()).find(kind=f"attempt {attempt.id}")) >= 11


def test_a_store_that_stays_locked_does_not_stop_the_quiz(monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    attempt = sit(quiz.start("final", "Ana"), 1, upto=1)
    question = attempt.questions[1]
    with closing(sqlite3.connect(store_file(), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        attempt.answer(question.id, question.key.id)
        assert len(attempt.answers) == 2 and "locked" in attempt.problem
    assert sit(attempt, 24).finish().score == 24 and attempt.problem is None


def test_the_frozen_store_is_read():
    shutil.copy(SAMPLES / "progress-1.sqlite", store_file())
    assert (Progress().learner, quiz.standing("week").best.score) == ("Ana", 2)


def test_the_frozen_export_is_imported_once():
    content = (SAMPLES / "export-1.json").read_bytes()
    Progress.sign_in("Learner 02")
    assert quiz.import_progress(content) == ("Ana", 5)
    assert quiz.import_progress(content.decode().encode("utf-16")) == ("Ana", 0)
    assert quiz.standing("week").best.score == 2
    assert quiz.standing("week", Progress("Learner 02")).best is None


def test_erasing_leaves_other_learners_and_an_export_brings_it_all_back():
    Progress.sign_in("Learner 02").log("deal", {"own": True})
    Progress.sign_in("Ana").log("deal", {"secret": "xyzzy"})
    answers = sit(quiz.start("final"), 4, upto=6).answers
    content = quiz.export_progress()
    Progress().erase()
    assert (Progress().learner, Progress.learners()) == ("", ["Learner 02"])
    assert b"xyzzy" not in store_file().read_bytes() and b"Ana" not in store_file().read_bytes()
    assert Progress("Learner 02").entries("deal") == [{"own": True}]
    quiz.import_progress(content)
    assert quiz.start("final").answers == answers
    assert Progress().entries("deal") == [{"secret": "xyzzy"}]


def test_an_export_leaves_out_the_key_of_an_unfinished_exam():
    attempt = sit(quiz.start("final", "Ana", mode="exam"), 24)
    assert b"correct" not in quiz.export_progress("Ana")
    attempt.finish()
    assert b"correct" in quiz.export_progress("Ana")


def test_a_bad_import_changes_nothing():
    content = (SAMPLES / "export-1.json").read_bytes()
    whole = json.loads(content)
    first, *rest = whole["entries"]
    cases = [
        (content[:-40], "cut off"),
        ((SAMPLES / "hand-in-1.json").read_bytes(), "not a progress file"),
        (json.dumps({**whole, "version": 2}).encode(), "later version"),
    ]
    for change in ({"at": "soon"}, {"id": 3}, {"data": 3}, {"data": {"bank": 3}}):
        entries = [*rest, {**first, **change}]
        cases.append((json.dumps({**whole, "entries": entries}).encode(), "garbled"))
    for bad, words in cases:
        with pytest.raises(BadugiError, match=words):
            quiz.import_progress(bad)
    assert not store_file().exists()
