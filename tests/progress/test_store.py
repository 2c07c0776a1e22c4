import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from badugi_lessons import BadugiError, widgets
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, Store, current_workspace, store
from badugi_lessons.course.quiz import Progress
from tests.quiz.helpers import SAMPLES as QUIZ_SAMPLES, other_kernel, restart, sit, store_file

SAMPLES = Path(__file__).parent / "samples"


def test_entries_come_back_oldest_first_to_their_own_learner():
    for number in range(3):
        Progress("Ana").log("deal", {"number": number})
    assert Progress("ana").entries("deal") == [{"number": 0}, {"number": 1}, {"number": 2}]
    assert Progress("Learner 02").entries("deal") == Progress("Ana").entries("other") == []


def test_progress_with_no_name_follows_the_workspace_and_an_attempt_does_not():
    follower = Progress()
    follower.log("deal", {})
    Progress.sign_in("Ana")
    assert (follower.learner, follower.entries("deal")) == ("Ana", [])
    attempt = sit(quiz.start("final"), 3, upto=3)
    other_kernel().sign_in("Learner 02")
    sit(attempt, 5, upto=5)
    assert (follower.learner, len(quiz.start("final", "Ana").answers)) == ("Learner 02", 5)
    assert Progress.learners() == ["Learner 02", "Ana"] and Progress("").entries("deal") == [{}]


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


@pytest.mark.parametrize("damage", [b"", b"garbled" * 999, None])
@pytest.mark.parametrize("another_kernel_is_first", [False, True])
def test_moving_the_file_away_in_mid_exam_loses_nothing(damage, another_kernel_is_first):
    sit(quiz.start("final", "Ana", "exam"), 5, upto=5)
    restart()
    attempt = quiz.start("final", "Ana", "exam")
    if damage is not None:
        store_file().write_bytes(damage)
    sit(attempt, 10, upto=10)
    store_file().rename(store_file().with_name("damaged.sqlite"))
    if another_kernel_is_first:
        other_kernel().sign_in("Ben")
    attempt.answer(attempt.questions[10].id, attempt.questions[10].key.id)
    assert len(attempt.answers) == 11 and attempt.problem is None
    restart()
    assert quiz.start("final", "Ana", "exam").answers == attempt.answers


@pytest.mark.parametrize("lost", [1, 2, 50, 700, 2000, 4095, 4096, 4097, 12_000])
def test_a_file_cut_short_is_reported_and_what_can_be_read_is_saved_again(lost):
    for name in ("Ana", "Ben", "Cy"):
        sit(quiz.start("final", name), 24).finish()
    store_file().write_bytes(cut := store_file().read_bytes()[:-lost])
    restart()
    assert "is damaged" in Progress().problem and "is damaged" in widgets.CourseMap().html
    assert store_file().read_bytes() == cut
    store_file().unlink()
    assert Progress().problem is None
    restart()
    assert quiz.status_of_lesson("final", Progress("Ana")).best.score == 24


def test_answers_are_written_when_disk_space_returns_with_no_further_click(monkeypatch):
    attempt, connect = sit(quiz.start("final", "Ana"), 1, upto=1), sqlite3.connect

    def on_a_full_disk(*arguments, **named):
        db = connect(*arguments, **named)
        db.execute("PRAGMA max_page_count = 1")  # It cannot grow.
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", on_a_full_disk)
        assert sit(attempt, 24).finish().passed and "disk is full" in attempt.problem
    assert not Store(store_file()).read(data='{"finished": true}')
    current_workspace().sync()  # As the host does twice a second.
    restart()
    assert quiz.status_of_lesson("final", Progress("Ana")).best.score == 24


def test_what_another_kernel_erased_is_not_saved_again():
    sit(quiz.start("final", "Ana"), 3, upto=3)
    other_kernel().erase("Ana")
    Progress("Ben").log("deal", {})
    assert other_kernel().work_of("Ana") == current_workspace().work_of("Ana") == []


def test_an_unwritable_home_is_reported_and_the_answers_go_in_later(tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("BADUGI_HOME", str(tmp_path / "blocked" / "home"))
    attempt = sit(quiz.start("final", "Ana"), 10, upto=10)
    assert "cannot be written" in attempt.problem
    (tmp_path / "blocked").unlink()
    assert sit(attempt, 11, upto=11).problem is None
    assert len(Store(store_file()).read(kind=f"attempt {attempt.id}")) >= 11


@pytest.mark.parametrize("file", ["blocked", "blocked/progress.sqlite"])
def test_a_store_on_a_server_does_not_say_where_its_file_is(file, tmp_path):
    (tmp_path / "blocked").write_bytes(b"my notes " * 200)
    own, hosted = Store(tmp_path / file), Store(tmp_path / file, show_path=False)
    for each in (own, hosted):
        each.add([Entry.new("Ana", "deal", {})])
    assert str(tmp_path) in own.problem
    assert ("BADUGI_HOME" in own.problem) == (file != "blocked")
    assert hosted.problem.startswith("Progress is not being saved. The progress file ")
    assert "blocked" not in hosted.problem and "BADUGI_HOME" not in hosted.problem


def test_a_store_that_stays_locked_does_not_stop_the_quiz(monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    attempt = sit(quiz.start("final", "Ana"), 1, upto=1)
    question = attempt.questions[1]
    with closing(sqlite3.connect(store_file(), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        attempt.answer(question.id, question.key.id)
        assert len(attempt.answers) == 2 and "locked" in attempt.problem
    assert sit(attempt, 24).finish().score == 24 and attempt.problem is None


def test_the_frozen_store_is_read():
    shutil.copy(SAMPLES / "progress-1.sqlite", store_file())
    assert (Progress().learner, quiz.status_of_lesson("week").best.score) == ("Ana", 2)


def test_the_frozen_export_is_imported_once():
    content = (SAMPLES / "export-1.json").read_bytes()
    Progress.sign_in("Learner 02")
    assert quiz.import_progress(content) == ("Ana", 5)
    assert quiz.import_progress(content.decode().encode("utf-16")) == ("Ana", 0)
    assert quiz.status_of_lesson("week").best.score == 2
    assert quiz.status_of_lesson("week", Progress("Learner 02")).best is None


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


def test_an_export_seals_the_key_of_an_unfinished_exam():
    attempt = sit(quiz.start("final", "Ana", mode="exam"), 24)
    sealed = quiz.export_progress("Ana")
    attempt.finish()
    plain = quiz.export_progress("Ana")
    assert b"correct" not in sealed and b"correct" in plain
    assert [json.loads(content)["version"] for content in (sealed, plain)] == [2, 1]


def test_the_frozen_export_with_a_sealed_exam_is_imported():
    assert quiz.import_progress((SAMPLES / "export-2.json").read_bytes()) == ("Ana", 3)
    attempt = quiz.start(QUIZ_SAMPLES / "bank-1.toml", mode="exam")
    assert len(attempt.answers) == 2 and sit(attempt, 3).finish().score == 3


def test_the_frozen_current_learner_and_drafts_are_read():
    shutil.copy(SAMPLES / "seat-1.json", store_file().with_name("seat.json"))
    assert Progress().learner == "Ana"
    Progress().log("draft", json.loads((SAMPLES / "draft-1.json").read_bytes()))
    assert widgets.BankEditor().text == 'title = "Week 3"'


def test_a_bad_import_changes_nothing():
    content = (SAMPLES / "export-1.json").read_bytes()
    whole = json.loads(content)
    first, *rest = whole["entries"]
    cases = [
        (content[:-40], "cut off"),
        ((QUIZ_SAMPLES / "hand-in-1.json").read_bytes(), "not a progress file"),
        (json.dumps({**whole, "version": 3}).encode(), "later version"),
    ]
    for change in ({"at": "soon"}, {"id": 3}, {"data": 3}, {"data": {"bank": 3}}):
        entries = [*rest, {**first, **change}]
        cases.append((json.dumps({**whole, "entries": entries}).encode(), "garbled"))
    for bad, words in cases:
        with pytest.raises(BadugiError, match=words):
            quiz.import_progress(bad)
    assert not store_file().exists()


@pytest.mark.parametrize("restarted", [False, True])
def test_putting_a_moved_file_back_keeps_what_was_answered_meanwhile(restarted, tmp_path):
    Progress("Ben").log("deal", {})
    Progress("Ben").erase()
    sit(quiz.start("final", "Ana"), 2, upto=2)
    shutil.move(store_file(), tmp_path / "moved")
    if restarted:
        restart()
    Progress("Ana").log("deal", {"number": 1})
    shutil.move(tmp_path / "moved", store_file())
    assert Progress("Ana").problem is None
    restart()
    assert Progress("Ana").entries("deal") == [{"number": 1}]
    assert len(quiz.start("final", "Ana").answers) == 2


def test_a_file_that_is_locked_from_the_start_says_that_earlier_work_is_hidden(monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.05)
    Progress("Ana").log("deal", {})
    with closing(sqlite3.connect(store_file())) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert "Earlier work cannot be read" in Store(store_file()).problem
