"""Who is in a class, how they are getting on, and its files."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from badugi_lessons import widgets
from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import now, using_workspace
from badugi_lessons.school.classes import (
    Bookmark,
    Exam,
    Learner,
    NameTaken,
    School,
    summarise_progress,
)
from badugi_lessons.school.widgets.class_pages import (
    ClassProgress,
    ExamResults,
    LearnerList,
    export_class,
)
from tests.pages import click, words

SAMPLE = Path(__file__).parent / "samples/class-1.zip"


def study(school_class, learner, right):
    with using_workspace(school_class.workspace(learner)):
        panel = widgets.Quiz("ranking")
    for _ in panel.attempt.questions:
        panel.press("answer", [one.correct for one in panel.question.options].index(right))
        panel.press("next")
    return panel


@pytest.mark.parametrize(
    "typed", ["Ana Lee", " ana  LEE", "Lee, Ana", "Ａｎａ Lee", "Ana\u200b Lee", "Ana-Lee"]
)
def test_nobody_becomes_a_learner_by_typing_their_name(school_class, ana, typed):
    for key in ("", "WRONG", "é"):
        with pytest.raises(NameTaken):
            school_class.admit(typed, "another phone", key)
    assert school_class.learner_on_device("another phone") is None
    assert (
        school_class.admit(typed, "her laptop", f"{ana.key[:4]} {ana.key[4:]}".lower()).id == ana.id
    )


def test_with_a_roster_a_learners_id_is_them_too(school, examiner, school_class, ana):
    panel = LearnerList(examiner, school)
    panel.press(
        "roster", "list.csv", b"Name,Email\nAna Lee,al@school.example\nBo Chen,bc@school.example\n"
    )
    with pytest.raises(NameTaken):
        school_class.admit("AL@school.example", "another phone")
    school_class.admit("Nobody", "a third")
    assert "NobodyNot on the roster" in words(panel) and "1 not joined Bo Chen" in words(panel)
    panel.press("choose", school_class.learner_named("Nobody").id)
    assert "Who they are on the roster Choose… Bo Chen" in words(panel)


def test_hub_names_that_look_alike_are_two_people(school_class):
    one, other = (school_class.admit(name, f"hub {name}", from_hub=True) for name in ("a.b", "a_b"))
    assert one.id != other.id and school_class.learner_on_device("hub a_b") == other


def test_a_closed_class_still_lets_its_learners_move(school_class, ana):
    school_class.update(school_class.details, admitting=False)
    with pytest.raises(BadugiError, match="not taking"):
        school_class.admit("Cy", "a phone")
    assert school_class.admit("Ana Lee", "her laptop", ana.key).id == ana.id


def test_a_new_key_signs_every_device_out(school_class, ana):
    school_class.give_new_key(ana)
    assert school_class.learner_on_device("her phone") is None
    with pytest.raises(NameTaken):
        school_class.admit("Ana Lee", "her phone", ana.key)


def test_renaming_keeps_the_work_and_frees_the_old_name(school_class, ana, bo):
    study(school_class, ana, True)
    with pytest.raises(BadugiError, match="Merge"):
        school_class.rename(ana, "bo chen")
    school_class.rename(ana, "Anna Lee")
    assert school_class.learner_on_device("her phone").name == "Anna Lee"
    assert summarise_progress(school_class.progress_file(ana)).standings[2].done
    assert school_class.admit("Ana Lee", "a newcomer").id != ana.id


def test_merging_joins_lessons_exams_extra_time_and_devices(
    school, examiner, school_class, ana, bo
):
    exam = examiner.create_exam(quiz.load("rules"))
    school_class.update(exam, opens=now(), extra_minutes={bo.id: 9})
    examiner.start_attempt(exam, bo.id)
    study(school_class, bo, True)
    panel = LearnerList(examiner, school)
    panel.press("choose", bo.id)
    panel.press("into", ana.id)
    click(click(panel, "Merge the two"), "Yes")
    assert (
        school_class.learner_on_device("his phone").id == ana.id
        and len(school_class.all(Learner)) == 1
    )
    assert (
        school_class.get(Exam, examiner.attempt_in_progress(ana.id).exam_id).extra_minutes[ana.id]
        == 9
    )
    assert summarise_progress(school_class.progress_file(ana)).standings[2].done
    assert not school_class.progress_file(bo).exists()


def test_a_removed_learner_leaves_nothing_in_any_file(examiner, school_class, ana, bo):
    exam = examiner.create_exam(quiz.load("rules"))
    school_class.update(exam, opens=now())
    examiner.start_attempt(exam, bo.id)
    still_open = study(school_class, bo, True)
    school_class.remove(bo)
    click(still_open, "Fresh attempt").press("answer", 0)
    left = b"".join(path.read_bytes() for path in school_class.folder.rglob("*") if path.is_file())
    assert b"Ana Lee" in left and b"Bo Chen" not in left and bo.id.encode() not in left
    assert not school_class.progress_file(bo).exists()


def test_the_grid_shows_who_is_stuck_and_the_commonest_slip(examiner, school_class, ana, bo):
    study(school_class, ana, True)
    for learner in (bo, school_class.admit("Cy", "a phone")):
        missed = study(school_class, learner, False).attempt.result
    page, total = words(ClassProgress(examiner)), missed.total
    assert "Bo Chen: 5 of the last 5 wrong" in page and "Ana Lee:" not in page
    assert f"Bo Chen ⚑ 0/{total}" in page and "Ana Lee ✓" in page
    for learner in (ana, bo):
        with using_workspace(school_class.workspace(learner)):
            exercise = widgets.Exercise("odds", "count-outs")
        click(exercise, "A 12")
    belief = quiz.MISCONCEPTIONS["thirteen-outs"]
    assert f"2 learners. They think that {belief}." in words(ClassProgress(examiner))


def test_the_grid_counts_exercises_that_were_solved_before_options_were_stored(
    examiner, school_class, ana
):
    with using_workspace(school_class.workspace(ana)):
        solved = {"bank": "odds-exercises", "id": "price", "correct": True}
        quiz.Progress().log(quiz.EXERCISE_ENTRY, solved)
    assert "Ana Lee 1" in words(ClassProgress(examiner))


def test_an_exported_class_opens_elsewhere_and_a_deleted_one_is_gone(
    school, examiner, school_class, ana, tmp_path
):
    exam = examiner.create_exam(quiz.load("rules"))
    results = ExamResults(examiner, exam.id)
    results.press("scores", "=Ana, 4")
    click(results, "Save these marks")
    study(school_class, ana, True)
    archive = ZipFile(io.BytesIO(export_class(examiner)))
    assert b"'=Ana,4" in archive.read("reports/1-The-rules/gradebook.csv")
    click(click(LearnerList(examiner, school), "Delete this class"), "Yes")
    assert not school_class.folder.exists() and not school.classes()
    archive.extractall(tmp_path / "elsewhere")
    with closing(School(tmp_path / "elsewhere")) as other:
        (back,) = other.classes()
        assert back.details == school_class.details and back.all(Exam) == school_class.all(Exam)
        assert (
            summarise_progress(back.progress_file(back.learner_on_device("her phone")))
            .standings[2]
            .done
        )


def test_the_frozen_class_opens_whole(tmp_path):
    shutil.unpack_archive(SAMPLE, tmp_path)
    with closing(School(tmp_path)) as school:
        (examiner,) = school.examiners.values()
        school_class = examiner.school_class
        reports = [
            click(ExamResults(examiner, e.id), "Make the report").report
            for e in school_class.all(Exam)
        ]
        scores = [{e.learner: e.counted and e.counted.score for e in r.grades} for r in reports]
        assert scores == [
            {"Learner 01": 20, "Learner 02": 17, "Learner 03": None},
            {"Learner 01": None, "Learner 02": None, "Learner 03": 5},
            {"Learner 01": 1, "Learner 02": None, "Learner 03": None},
        ]
        first = school_class.learner_on_device("device 1")
        assert school_class.all(Exam)[0].extra_minutes == {
            first.id: 5
        } and school_class.roster.lines[2].ids == ("103",)
        assert summarise_progress(school_class.progress_file(first)).standings[2].done
        table = widgets.Table()
        (bookmark,) = school_class.file.read_all(Bookmark)
        table.reopen(bookmark.state)
        assert (table.table.number, len(table.table.undo_stack)) == (2, 1)


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        ("PRAGMA user_version = 3", "later version"),
        ("PRAGMA application_id = 7", "other kind"),
        (None, "not a database"),
    ],
)
def test_a_class_that_cannot_be_read_is_named_and_left_alone(school, school_class, harm, why):
    school.create_class("Year 11")
    school.close()
    path = school_class.folder / "class.sqlite"
    if harm:
        with closing(sqlite3.connect(path)) as db:
            db.execute(harm)
    else:
        path.write_bytes(b"garbled" * 1000)
    before = path.read_bytes()
    with closing(School(school.folder)) as again:
        assert [one.details.title for one in again.classes()] == ["Year 11"]
        assert why in again.problems[0] and path.read_bytes() == before


def test_two_servers_cannot_share_a_folder(school):
    with pytest.raises(BadugiError, match="another class server has it open"):
        School(school.folder)


def test_a_class_that_cannot_be_saved_is_logged_and_its_path_is_not_shown(school, caplog):
    school.folder = school.folder / "missing"
    with pytest.raises(BadugiError, match=r"^The server could not save the class\. Its log"):
        school.create_class("Year 11")
    assert "FileNotFoundError" in caplog.text and not school.classes()
