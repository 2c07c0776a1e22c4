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
from badugi_lessons.school.classes import Bookmark, Exam, Member, NameTaken, School, headway
from badugi_lessons.school.widgets.class_pages import ExamResults, Learners, Overview, exported
from tests.pages import click, words

SAMPLE = Path(__file__).parent / "samples/class-1.zip"


def study(room, member, right):
    with using_workspace(room.workspace(member)):
        panel = widgets.Quiz("ranking")
    for _ in panel.attempt.questions:
        panel.press("answer", [one.correct for one in panel.question.options].index(right))
        panel.press("next")
    return panel


@pytest.mark.parametrize(
    "typed", ["Ana Lee", " ana  LEE", "Lee, Ana", "Ａｎａ Lee", "Ana\u200b Lee", "Ana-Lee"]
)
def test_nobody_becomes_a_learner_by_typing_their_name(room, ana, typed):
    for key in ("", "WRONG", "é"):
        with pytest.raises(NameTaken):
            room.admit(typed, "another phone", key)
    assert room.at("another phone") is None
    assert room.admit(typed, "her laptop", f"{ana.key[:4]} {ana.key[4:]}".lower()).id == ana.id


def test_with_a_roster_a_pupils_id_is_them_too(school, examiner, room, ana):
    panel = Learners(examiner, school)
    panel.press(
        "roster", "list.csv", b"Name,Email\nAna Lee,al@school.example\nBo Chen,bc@school.example\n"
    )
    with pytest.raises(NameTaken):
        room.admit("AL@school.example", "another phone")
    room.admit("Nobody", "a third")
    assert "NobodyNot on the roster" in words(panel) and "1 not joined Bo Chen" in words(panel)
    panel.press("choose", room.named("Nobody").id)
    assert "Who they are on the roster Choose… Bo Chen" in words(panel)


def test_hub_names_that_look_alike_are_two_people(room):
    one, other = (room.admit(name, f"hub {name}", vouched=True) for name in ("a.b", "a_b"))
    assert one.id != other.id and room.at("hub a_b") == other


def test_a_closed_class_still_lets_its_learners_move(room, ana):
    room.change(room.register, admitting=False)
    with pytest.raises(BadugiError, match="not taking"):
        room.admit("Cy", "a phone")
    assert room.admit("Ana Lee", "her laptop", ana.key).id == ana.id


def test_a_new_key_signs_every_device_out(room, ana):
    room.new_key(ana)
    assert room.at("her phone") is None
    with pytest.raises(NameTaken):
        room.admit("Ana Lee", "her phone", ana.key)


def test_renaming_keeps_the_work_and_frees_the_old_name(room, ana, bo):
    study(room, ana, True)
    with pytest.raises(BadugiError, match="Merge"):
        room.rename(ana, "bo chen")
    room.rename(ana, "Anna Lee")
    assert room.at("her phone").name == "Anna Lee"
    assert headway(room.progress_file(ana)).standings[2].done
    assert room.admit("Ana Lee", "a newcomer").id != ana.id


def test_merging_joins_lessons_exams_extra_time_and_devices(school, examiner, room, ana, bo):
    exam = examiner.set(quiz.load("rules"))
    room.change(exam, opens=now(), extra={bo.id: 9})
    examiner.begin(exam, bo.id)
    study(room, bo, True)
    panel = Learners(examiner, school)
    panel.press("choose", bo.id)
    panel.press("into", ana.id)
    click(click(panel, "Merge the two"), "Yes")
    assert room.at("his phone").id == ana.id and len(room.all(Member)) == 1
    assert examiner.sitting(ana.id)[0].extra[ana.id] == 9
    assert headway(room.progress_file(ana)).standings[2].done
    assert not room.progress_file(bo).exists()


def test_a_removed_learner_leaves_nothing_in_any_file(examiner, room, ana, bo):
    exam = examiner.set(quiz.load("rules"))
    room.change(exam, opens=now())
    examiner.begin(exam, bo.id)
    still_open = study(room, bo, True)
    room.remove(bo)
    click(still_open, "Fresh attempt").press("answer", 0)
    left = b"".join(path.read_bytes() for path in room.folder.rglob("*") if path.is_file())
    assert b"Ana Lee" in left and b"Bo Chen" not in left and bo.id.encode() not in left
    assert not room.progress_file(bo).exists()


def test_the_grid_shows_who_is_stuck_and_the_commonest_slip(examiner, room, ana, bo):
    study(room, ana, True)
    for member in (bo, room.admit("Cy", "a phone")):
        missed = study(room, member, False).attempt.result
    page, total = words(Overview(examiner)), missed.total
    assert "Bo Chen: 5 of the last 5 wrong" in page and "Ana Lee:" not in page
    assert f"Bo Chen ⚑ 0/{total}" in page and "Ana Lee ✓" in page
    for member in (ana, bo):
        with using_workspace(room.workspace(member)):
            exercise = widgets.Exercise("odds", "count-outs")
        click(exercise, "A 12")
    belief = quiz.BELIEFS["thirteen-outs"]
    assert f"2 learners. They think that {belief}." in words(Overview(examiner))


def test_the_grid_counts_exercises_that_were_solved_before_options_were_stored(examiner, room, ana):
    with using_workspace(room.workspace(ana)):
        solved = {"bank": "odds-exercises", "id": "price", "correct": True}
        quiz.Progress().log(quiz.EXERCISE, solved)
    assert "Ana Lee 1" in words(Overview(examiner))


def test_an_exported_class_opens_elsewhere_and_a_deleted_one_is_gone(
    school, examiner, room, ana, tmp_path
):
    exam = examiner.set(quiz.load("rules"))
    room.change(exam, on_paper={"=Ana": (4, now())})
    study(room, ana, True)
    archive = ZipFile(io.BytesIO(exported(examiner)))
    assert b"'=Ana,4" in archive.read("reports/1-The-rules/gradebook.csv")
    click(click(Learners(examiner, school), "Delete this class"), "Yes")
    assert not room.folder.exists() and not school.rooms()
    archive.extractall(tmp_path / "elsewhere")
    with closing(School(tmp_path / "elsewhere")) as other:
        (back,) = other.rooms()
        assert back.register == room.register and back.all(Exam) == room.all(Exam)
        assert headway(back.progress_file(back.at("her phone"))).standings[2].done


def test_the_frozen_class_opens_whole(tmp_path):
    shutil.unpack_archive(SAMPLE, tmp_path)
    with closing(School(tmp_path)) as school:
        (examiner,) = school.classes.values()
        room = examiner.room
        reports = [
            click(ExamResults(examiner, e.id), "Make the report").report for e in room.all(Exam)
        ]
        scores = [{e.learner: e.counted and e.counted.score for e in r.entries} for r in reports]
        assert scores == [
            {"Learner 01": 20, "Learner 02": 17, "Learner 03": None},
            {"Learner 01": None, "Learner 02": None, "Learner 03": 5},
            {"Learner 01": 1, "Learner 02": None, "Learner 03": None},
        ]
        first = room.at("device 1")
        assert room.all(Exam)[0].extra == {first.id: 5} and room.roster.pupils[2].ids == ("103",)
        assert headway(room.progress_file(first)).standings[2].done
        table = widgets.Table()
        (kept,) = room.ledger.read(Bookmark)
        table.reopen(kept.mark)
        assert (table.table.number, len(table.table.earlier)) == (2, 1)


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        ("PRAGMA user_version = 2", "later version"),
        ("PRAGMA application_id = 7", "other kind"),
        (None, "not a database"),
    ],
)
def test_a_class_that_cannot_be_read_is_named_and_left_alone(school, room, harm, why):
    school.make("Year 11")
    school.close()
    path = room.folder / "class.sqlite"
    if harm:
        with closing(sqlite3.connect(path)) as db:
            db.execute(harm)
    else:
        path.write_bytes(b"garbled" * 1000)
    before = path.read_bytes()
    with closing(School(school.folder)) as again:
        assert [one.register.title for one in again.rooms()] == ["Year 11"]
        assert why in again.faults[0] and path.read_bytes() == before


def test_two_servers_cannot_share_a_folder(school):
    with pytest.raises(BadugiError, match="another class server has it open"):
        School(school.folder)
