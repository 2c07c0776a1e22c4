"""Assignments and the term's gradebook, through the pages that a teacher and a learner use."""

import csv
import io
from datetime import timedelta

import openpyxl
import pytest

from badugi_lessons import widgets
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Progress, using_workspace
from badugi_lessons.school import classes, term
from badugi_lessons.school.classes import Assignment, Exam, TermMark, Weight
from badugi_lessons.school.marking import Columns
from badugi_lessons.school.widgets.class_pages import (
    AssignmentList,
    ClassProgress,
    GradebookPage,
    LearnerList,
    LearnerPage,
    OwnAssignments,
)
from tests.marking.test_lms import CANVAS, MOODLE
from tests.pages import click, words
from tests.quiz import helpers
from tests.school.stored_classes import reopen
from tests.school.teaching import set_exam, sit

DAY = 24 * 60  # In minutes.


def answer_puzzles(count):
    for _ in range(count):
        Progress().log(quiz.PRACTICE_ENTRY, {"item": "breaking", "correct": True, "topic": "t"})


def do_puzzles(records, learner, count):
    with using_workspace(records.workspace(learner)):
        answer_puzzles(count)


def pass_lesson(records, learner, bank="odds"):
    with using_workspace(records.workspace(learner)):
        helpers.sit(quiz.start(bank), right=99).finish()


def assign(records, clock, days=3, lessons=(), **counts):
    return term.set_assignment(records, clock.time + timedelta(days=days), lessons, **counts)


def totals(examiner):
    return {row.name: row.total for row in term.TermGradebook(examiner).rows()}


def own_column(examiner, title, out_of):
    page = GradebookPage(examiner)
    page.press("title", title)
    page.press("out_of", out_of)
    return click(page, "Add the column")


def upload_roster(examiner, text):
    change = classes.roster_change(examiner.school_class, "list.csv", text.encode(), Columns())
    classes.apply_change(examiner, change)


def files_of(examiner, total_only=False):
    gradebook = term.TermGradebook(examiner)
    return term.term_files(gradebook, examiner.school_class.roster, total_only=total_only)


def rows_in(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def bos_line(examiner):
    return rows_in(files_of(examiner).files["term-gradebook.csv"])[2]


def test_a_teacher_sets_a_lesson_and_ten_puzzles_and_sees_who_has_done_them(
    examiner, school_class, ana, bo, clock
):
    do_puzzles(school_class, bo, 10)  # Before it was set.
    pass_lesson(school_class, bo)
    clock.wait(1)
    page = AssignmentList(examiner)
    page.press("lesson", "odds")
    page.press("count", "puzzles 10")
    click(page, "Set it")
    assert "Lesson 6 and 10 puzzles" in words(page) and "0 of 2 have done it" in words(page)

    do_puzzles(school_class, ana, 4)
    own = words(OwnAssignments(examiner, ana.id))
    assert "10 puzzles: 4 so far" in own and "20% done" in own
    do_puzzles(school_class, ana, 7)
    pass_lesson(school_class, ana)
    assert "1 of 2 have done it Bo Chen 50% done Ana Lee ✓ Done" in words(AssignmentList(examiner))


def test_deals_count_only_with_the_coach(examiner, school_class, ana, clock):
    assignment = assign(school_class, clock, deals=2)
    with using_workspace(school_class.workspace(ana)):
        for table in (widgets.Table(), widgets.CoachedTable()):
            table.press("fold")
    assert term.assignment_cell(school_class, assignment, ana).homework.share_done == 0.5


def test_late_work_counts_only_if_the_teacher_says_so(examiner, school_class, ana, bo, clock):
    assignment = assign(school_class, clock, puzzles=10)
    do_puzzles(school_class, ana, 6)
    assert totals(examiner) == {"Ana Lee": None, "Bo Chen": None}
    clock.wait(4 * DAY)
    do_puzzles(school_class, ana, 4)
    assert totals(examiner) == {"Ana Lee": 60, "Bo Chen": 0}
    page = AssignmentList(examiner)
    assert "Bo Chen Overdue: not begun Ana Lee Done late" in words(page)
    page.press("change", assignment.id)
    page.press("late", "yes")
    assert totals(examiner)["Ana Lee"] == 100
    page.press("late", "no")
    page.press("count", "puzzles 8")
    click(page, "Save")
    assert totals(examiner)["Ana Lee"] == 75
    page.press("change", assignment.id)
    page.press("due", "2026-03-20T09:00")
    click(page, "Save")
    assert totals(examiner)["Ana Lee"] == 100 and "Overdue" not in words(page)


def test_work_from_home_is_marked_as_a_file_and_dated_by_its_arrival(
    examiner, school_class, ana, bo, clock
):
    assign(school_class, clock, puzzles=3)
    Progress.sign_in("ana lee")
    answer_puzzles(3)
    content = quiz.export_progress()
    with using_workspace(school_class.workspace(ana)):
        page = OwnAssignments(examiner, ana.id)
        page.on_hand_in("", content)
        page.on_hand_in("", content)
        assert "Nothing was new" in words(page.draw()[-1])
    clock.wait(4 * DAY)
    LearnerPage(examiner, bo.id).on_hand_in("", content)
    seen = words(AssignmentList(examiner))
    assert "Ana Lee ✓ DoneFrom a fileSame work as Bo Chen" in seen
    assert "Bo Chen Done lateFrom a file The file is named for ana lee." in seen
    assert totals(examiner) == {"Ana Lee": 100, "Bo Chen": 0}
    assert (
        rows_in(files_of(examiner).files["term-gradebook.csv"])[1][-1] == "From a file: 3 puzzles."
    )


@pytest.mark.parametrize(
    ("act", "typed", "cause"),
    [
        ("count", "puzzles ten", "whole number up to 500"),
        ("count", "puzzles 501", "whole number up to 500"),
        ("count", "puzzles 0", "Choose a lesson"),
        ("due", "2020-01-01T09:00", "That time has passed"),
    ],
)
def test_an_assignment_that_cannot_be_set_says_why(examiner, school_class, act, typed, cause):
    page = AssignmentList(examiner)
    page.press("count", "puzzles 5")
    page.press(act, typed)
    assert cause in words(click(page, "Set it")) and school_class.all(Assignment) == []


def test_the_total_is_a_weighted_mean_that_leaves_out_excused_work(
    school, examiner, school_class, ana, bo, clock
):
    settings = set_exam(examiner, "final")
    sit(examiner, ana, right=18)  # 75%
    click(settings, "Close")
    clock.wait(1)
    page = own_column(examiner, "Bot project", "20")
    page.press("weight", "3")
    page.press("score", f"{ana.id} 19")  # 95%
    page.press("score", f"{bo.id} 12,5")  # 62.5%
    assert totals(examiner) == {"Ana Lee": 90, "Bo Chen": 62.5}
    click(page, "Back to the gradebook")
    assert "Bo Chen ! 12.5 62.5% (1 missing)" in words(page)

    assert bos_line(examiner)[2:] == ["", "12.5", "62.5", "Missed, and left out: The Badugi quiz."]
    page.press("missing", "zero")
    assert bos_line(examiner)[2:5] == ["0", "12.5", "46.9"]
    assert totals(examiner)["Bo Chen"] == 46.9
    page.press("open", school_class.all(Exam)[0].id)
    page.press("excuse", f"{bo.id} yes")
    page.press("excuse", f"{ana.id} yes")
    assert totals(examiner) == {"Ana Lee": 95, "Bo Chen": 62.5}
    page.press("excuse", f"{ana.id} no")
    with reopen(school) as again:
        (examiner,) = again.examiners.values()
        assert totals(examiner) == {"Ana Lee": 90, "Bo Chen": 62.5}


@pytest.mark.parametrize("typed", ["21", "-1", "1e1", "nan", "1,000", "=1+1"])
def test_a_mark_that_cannot_be_read_is_flagged_until_it_is_put_right(examiner, ana, bo, typed):
    page = own_column(examiner, "Project", "20")
    page.press("score", f"{ana.id} 10")
    page.press("score", f"{ana.id} {typed}")
    page.press("score", f"{bo.id} 20")
    assert "Ana Lee Not saved. Type a number from 0 to 20." in words(page)
    assert totals(examiner) == {"Ana Lee": 50, "Bo Chen": 100}
    assert "the mark of Ana Lee is not saved" in words(click(page, "Back to the gradebook"))
    click(page, "Project").press("score", f"{ana.id} ")
    assert "Project has 1 blank" in words(click(page, "Back to the gradebook"))


def test_a_deleted_column_takes_its_marks_and_weight_with_it(examiner, school_class, ana):
    page, other_tab = own_column(examiner, "Project", "20"), GradebookPage(examiner)
    page.press("weight", "2")
    page.press("score", f"{ana.id} 10")
    other_tab.press("open", term.TermGradebook(examiner).columns[0].id)
    click(click(page, "Delete this column"), "Yes")
    other_tab.press("score", f"{ana.id} 11")
    assert "That column has been deleted" in words(other_tab)
    assert school_class.all(TermMark) == school_class.all(Weight) == []


def test_marks_follow_a_merge_and_come_back_when_it_is_undone(examiner, ana, bo, clock):
    first, second = own_column(examiner, "First", "10"), own_column(examiner, "Second", "10")
    first.press("score", f"{ana.id} 10")
    second.press("score", f"{bo.id} 6")
    classes.merge(examiner, bo, ana)
    assert totals(examiner) == {"Ana Lee": 80}
    classes.undo_merge(examiner, bo.id)
    assert totals(examiner) == {"Ana Lee": 100, "Bo Chen": 60}


def test_a_merge_waits_until_it_would_lose_no_typed_mark(school, examiner, ana, bo, clock):
    marking = own_column(examiner, "Project", "20")
    marking.press("score", f"{ana.id} 15")
    marking.press("score", f"{bo.id} 11")
    page = LearnerList(examiner, school)
    page.press("choose", bo.id)
    page.press("into", ana.id)
    assert "In Project, Bo Chen has 11 and Ana Lee has 15." in words(page)
    assert "Merge the two" not in words(page)
    clock.wait(1)
    marking.press("score", f"{ana.id} ")
    page.press("into", ana.id)
    click(click(page, "Merge the two"), "Yes")
    assert totals(examiner) == {"Ana Lee": 55}


def test_the_files_have_the_same_marks_and_a_name_stays_text(examiner, school_class, ana, clock):
    joker = school_class.admit("=1+1", "a phone")
    for title in ("@Project", "@project"):
        page = own_column(examiner, title, "20")
        page.press("score", f"{ana.id} 15.5")
        page.press("excuse", f"{joker.id} yes")
        clock.wait(1)
    files = files_of(examiner).files
    assert rows_in(files["term-gradebook.csv"]) == [
        [
            *("Learner", "ID", "'@Project (out of 20, weight 1)"),
            *("'@project no. 2 (out of 20, weight 1)", "Term total (%)", "Notes"),
        ],
        ["'=1+1", "", "EX", "EX", "", ""],
        ["Ana Lee", "", "15.5", "15.5", "77.5", ""],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(files["term-gradebook.xlsx"]))["Marks"]
    assert sheet["A2"].data_type == "s"
    assert [cell.value for cell in sheet[3]][2:5] == [15.5, 15.5, 77.5]


def mark_the_roster(examiner, export):
    upload_roster(examiner, export)
    first, second = examiner.school_class.roster.lines
    page = own_column(examiner, "Project", "20")
    page.press("score", f"line-{first.row} 15")
    page.press("excuse", f"line-{second.row} yes")


def test_canvas_gets_each_column_the_excusal_and_the_total(examiner):
    mark_the_roster(examiner, CANVAS)
    rows = rows_in(files_of(examiner).files["term-for-canvas.csv"])
    assert [row[5:8] for row in rows if row[0]][:4] == [
        ["Essay (71)", "Project", "Term total"],
        ["10.00", "20", "100"],
        ["8.50", "15", "75"],
        ["7.00", "EX", ""],
    ]
    only_total = rows_in(files_of(examiner, total_only=True).files["term-for-canvas.csv"])
    assert "Project" not in only_total[0] and "Term total" in only_total[0]


def test_moodle_gets_the_marks_and_the_teacher_is_told_whom_to_exclude(examiner):
    mark_the_roster(examiner, MOODLE)
    made = files_of(examiner)
    assert [row[-2:] for row in rows_in(made.files["term-for-moodle.csv"])] == [
        ["Project", "Term total"],
        ["15", "75"],
        ["", ""],
    ]
    assert "exclude these there: Learner 02" in made.lms_note


def test_files_that_a_later_mark_has_outdated_are_withdrawn(examiner, ana):
    marking = own_column(examiner, "Project", "20")
    page = click(GradebookPage(examiner), "Make the files")
    assert "term-gradebook.csv" in page.html
    marking.press("score", f"{ana.id} 3")
    page.press("open", "")
    assert "term-gradebook.csv" not in page.html


def test_the_grid_and_the_learners_page_show_puzzles_and_play(examiner, school_class, ana):
    do_puzzles(school_class, ana, 15)
    with using_workspace(school_class.workspace(ana)):
        widgets.CoachedTable().press("fold")
    grid = ClassProgress(examiner)
    assert f'href="learner-{ana.id}.html"' in grid.html and " 15 " in words(grid)
    page = words(LearnerPage(examiner, ana.id))
    assert "So far: 1 deal and 15 puzzles." in page and "Their leaks" in page
