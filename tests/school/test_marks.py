"""A mark belongs to a learner, whatever they are called, and only the teacher changes it."""

import csv
import io

import pytest

from badugi_lessons.course import quiz
from badugi_lessons.school.classes import Learner, NameTaken, apply_change, override_change
from badugi_lessons.school.widgets.class_pages import (
    ExamResults,
    LearnerHome,
    LearnerList,
    LiveQuiz,
    MarkCorrections,
    export_class,
)
from tests.pages import click, words
from tests.school.teaching import exported, scores, set_exam, sit

CANVAS = (
    "Student,ID,SIS User ID,Section,The rules (7)\n  Points Possible,,,,5\n"
    '"Lee, Ana Mae",1,s101,A,\n"Diaz, Ana",2,s102,A,\n"Chen, Bo",3,s103,A,\n'
)


@pytest.fixture
def learners(school, examiner):
    return LearnerList(examiner, school)


@pytest.fixture
def roster(learners):
    learners.press("roster", "canvas.csv", CANVAS.encode())


def in_canvas(examiner, exam):
    rows = exported(examiner, exam, "canvas-import.csv")[1:]
    return {row["SIS User ID"]: row["The rules (7)"] for row in rows}


def begin_merge(learners, learner, into):
    learners.press("choose", learner.id)
    learners.press("into", into.id)
    return learners


def confirm_merge(learners):
    return click(click(learners, "Merge the two"), "Yes")


def test_a_first_name_that_is_used_twice_gives_each_their_own_mark(examiner, learners, roster):
    school_class, exam = examiner.school_class, set_exam(examiner).exam
    first = school_class.admit("Ana", "one phone")
    sit(examiner, first, 2)
    results = click(ExamResults(examiner, exam.id), "Make the report")
    click(results, "It is Lee, Ana Mae")
    school_class.rename(first, "Ana Lee")
    second = school_class.admit("Ana", "another phone")
    sit(examiner, second, 5)
    assert in_canvas(examiner, exam) == {"s101": "2", "s102": "", "s103": ""}
    assert "Fits 2 on the roster" in words(learners)
    click(click(results, "Make the report"), "It is Diaz, Ana")
    assert in_canvas(examiner, exam) == {"s101": "2", "s102": "5", "s103": ""}


def test_a_merge_shows_both_asks_what_counts_and_can_be_undone(examiner, learners, clock):
    school_class, settings = examiner.school_class, set_exam(examiner)
    settings.press("minutes", "10")
    nickname = school_class.admit("Annie", "her phone")
    sit(examiner, nickname, 0, finish=False)
    clock.wait(11)
    ana = school_class.admit("Ana Lee", "her laptop")
    sit(examiner, ana, 5)

    page = words(begin_merge(learners, nickname, ana))
    assert "The rules 0 of 5 5 of 5 You choose" in page and "Merge the two" not in page
    confirm_merge(click(learners, "Ana Lee, attempt 1: 5 of 5"))
    assert scores(examiner, settings.exam) == {"Ana Lee": "5"}
    assert school_class.learner_on_device("her phone").id == ana.id

    click(learners, "Undo the merge")
    assert scores(examiner, settings.exam) == {"Ana Lee": "5", "Annie": "0"}
    assert school_class.learner_on_device("her phone").id == nickname.id


def test_a_merge_does_not_put_someone_who_has_handed_in_back_into_an_attempt(
    examiner, learners, ana, bo
):
    exam = set_exam(examiner).exam
    sit(examiner, bo, 1, finish=False)
    sit(examiner, ana, 5)
    assert "Bo Chen is still writing" in words(begin_merge(learners, bo, ana))
    confirm_merge(click(learners, "Keep them all"))
    assert examiner.attempt_in_progress(ana.id) is None
    assert scores(examiner, exam) == {"Ana Lee": "1"}  # It was begun first, and handed in last.


def test_a_merge_carries_on_an_attempt_that_only_extra_time_keeps_open(
    examiner, learners, clock, ana, bo
):
    exam = set_exam(examiner).exam
    examiner.set_time_limit(exam, 10)
    examiner.give_extra_time(exam, bo.id, 30)
    examiner.give_extra_time(exam, ana.id, 0)
    sit(examiner, bo, 1, finish=False)
    clock.wait(15)
    assert "no mark not taken no mark" in words(begin_merge(learners, bo, ana))
    assert "No mark changed" in words(confirm_merge(learners))
    assert "25:00 left" in words(LearnerHome(examiner, ana.id))


def test_a_paper_mark_and_votes_follow_a_merge_and_count_once(examiner, learners, ana, bo):
    exam = set_exam(examiner, "odds").exam
    results = ExamResults(examiner, exam.id)
    results.press("scores", "Bo Chen, 4")
    click(results, "Save these marks")
    live = click(LiveQuiz(examiner), "Start")
    live_quiz = examiner.live_quiz
    questions = examiner.bank(live_quiz).questions
    for index, voters in enumerate([(ana, bo), (bo,)]):
        for voter in voters:
            examiner.vote(voter.id, index, questions[index].options.index(questions[index].key))
        click(click(live, "Reveal"), "Next")

    confirm_merge(begin_merge(learners, bo, ana))
    assert examiner.votes(live_quiz, questions[0]).total() == 1
    click(click(live, "End the quiz"), "Yes")
    assert len(examiner.attempts_at(live_quiz)) == 1
    assert scores(examiner, live_quiz) == {"Ana Lee": "2"}
    assert scores(examiner, exam) == {"Ana Lee": "4"}


def test_a_name_without_its_middle_holds_its_line_on_every_page(examiner, learners, roster, ana):
    assert "Ana Lee Lee, Ana Mae (1, s101) on the roster" in words(learners)
    for typed in ("Ana Mae Lee", "s101"):
        with pytest.raises(NameTaken):
            examiner.school_class.admit(typed, "another phone")
    exam = set_exam(examiner).exam
    sit(examiner, ana, 4)
    assert in_canvas(examiner, exam)["s101"] == "4"
    first_row = exported(examiner, exam)[0]
    assert (first_row["SIS User ID"], first_row["score"]) == ("s101", "4")


def test_a_roster_leaves_the_keys_of_names_that_differ_by_accents_working(school_class, learners):
    pair = [school_class.admit(name, f"phone of {name}") for name in ("Zoe Roy", "Zoë Roy")]
    learners.press("roster", "list.csv", "Name\nZoë Roy\n".encode())
    for learner in pair:
        assert school_class.admit(learner.name, "a laptop", learner.key).id == learner.id
    assert school_class.learner_on_line(school_class.roster.lines[0]).id == pair[1].id


def test_the_teacher_changes_a_link_and_the_marks_move_with_it(examiner, learners, roster, ana):
    exam = set_exam(examiner).exam
    sit(examiner, ana, 4)
    click(learners, "Change").press("line", "3")
    assert "The rules: 4 of 5" in words(learners) and in_canvas(examiner, exam)["s101"] == "4"
    click(learners, "Save this link")
    assert in_canvas(examiner, exam) == {"s101": "", "s102": "4", "s103": ""}


def test_a_new_roster_is_previewed_and_a_roster_can_be_removed(examiner, learners, roster, ana, bo):
    exam = set_exam(examiner).exam
    sit(examiner, ana, 4), sit(examiner, bo, 3)
    shorter = b"Name,ID\nCy Ito,s104\nRobert Chen,s103\n"
    learners.press("roster", "new.csv", shorter)
    assert "loses the line of Lee, Ana Mae" in words(learners)
    click(learners, "Keep the old roster")
    assert in_canvas(examiner, exam) == {"s101": "4", "s102": "", "s103": "3"}
    learners.press("roster", "new.csv", shorter)
    click(learners, "Use this roster")
    assert scores(examiner, exam) == {"Cy Ito": "", "Robert Chen": "3", "Ana Lee": "4"}
    click(click(learners, "Remove the roster"), "Yes")
    assert scores(examiner, exam) == {"Ana Lee": "4", "Bo Chen": "3"}


def test_an_attempt_is_set_aside_and_a_mark_overridden_with_a_note(examiner, ana):
    settings = set_exam(examiner)
    sit(examiner, ana, 1)
    panel = MarkCorrections(examiner, settings.exam.id)
    panel.press("learner", ana.id)
    assert "from 1 to no mark" in words(click(panel, "Set it aside"))
    home = sit(examiner, ana, 4)
    assert scores(examiner, settings.exam) == {"Ana Lee": "4"}

    panel.press("score", "5")
    assert "Type a note first" in words(click(panel, "Override the mark"))
    panel.press("note", "Question 2 was unclear")
    assert "from 4 to 5" in words(click(panel, "Override the mark"))
    click(settings, "Their marks")
    assert "Your mark is 5 of 5" in words(home) and "unclear" not in words(home)
    assert "Question 2 was unclear" in str(exported(examiner, settings.exam, "problems.csv"))
    click(panel, "Remove the override")
    assert scores(examiner, settings.exam) == {"Ana Lee": "4"}


def test_a_corrected_key_marks_everyone_again(examiner, ana, bo):
    wrong_key = b"How many cards? {=Five ~Four}\n\nHow many draws? {=Three ~Two}"
    exam = examiner.create_exam(quiz.read_bank(wrong_key, "week.gift"))
    examiner.open_exam(exam)
    sit(examiner, ana, 2), sit(examiner, bo, 0)
    panel = MarkCorrections(examiner, exam.id)
    panel.press("corrected_bank", "week.gift", wrong_key.replace(b"=Five ~Four", b"~Five =Four"))
    assert "2 marks will change" in words(panel)
    assert scores(examiner, exam) == {"Ana Lee": "2", "Bo Chen": "0"}
    assert "Bo Chen, week: from 0 to 1" in words(click(panel, "Correct it"))
    assert scores(examiner, exam) == {"Ana Lee": "1", "Bo Chen": "1"}

    question = examiner.bank(exam).questions[1]
    panel.press("question", question.id)
    panel.press("right", next(one.id for one in question.options if one.text == "Two"))
    click(panel, "Correct it")
    assert scores(examiner, exam) == {"Ana Lee": "0", "Bo Chen": "2"}


def test_paper_marks_take_ids_and_blanks_and_reach_the_learner(examiner, roster, ana):
    settings = set_exam(examiner)
    results = ExamResults(examiner, settings.exam.id)
    results.press("scores", "s101\t4\nAna Diaz\t\ns103\t0\n")
    assert "not saved" in words(results)
    assert "no score from paper for Ana Diaz" in words(click(results, "Make the report"))
    assert in_canvas(examiner, settings.exam) == {"s101": "4", "s102": "", "s103": "0"}
    click(settings, "Their marks")
    assert "On paper. 4 of 5 right" in words(LearnerHome(examiner, ana.id))
    late = examiner.school_class.admit("Bo Chen", "his phone")
    assert "On paper. 0 of 5 right" in words(LearnerHome(examiner, late.id))
    assert len(examiner.school_class.all(Learner)) == 2


def test_a_paper_mark_for_a_name_that_fits_two_is_refused_and_stays_typed(examiner, roster):
    results = ExamResults(examiner, set_exam(examiner).exam.id)
    results.press("scores", "Ana, 4\nBo Chen, 3")
    page = words(click(results, "Save these marks"))
    assert "could be Lee, Ana Mae or Diaz, Ana" in page and "Bo Chen, 3" in page
    assert b"problems.csv" in export_class(examiner)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ['h;"=7+7"', "h;=7+7", "h; +7+7", "=7+7;h"])
def test_no_name_becomes_a_formula_however_a_file_is_split(examiner, name, delimiter):
    exam = set_exam(examiner).exam
    sit(examiner, examiner.school_class.admit(name, "a phone"), 3)
    report = click(ExamResults(examiner, exam.id), "Make the report").report
    text = report.files()["gradebook.csv"].decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert "7+7" in text
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+"))]


def type_marks(examiner, exam, typed):
    results = ExamResults(examiner, exam.id)
    results.press("scores", typed)
    return click(results, "Save these marks")


def test_a_newcomer_does_not_inherit_marks_with_a_row_number(examiner, learners):
    learners.press("roster", "old.csv", b"ID,Name\n1,Ana Lee\n2,Bo Chen\n")
    exam = set_exam(examiner).exam
    type_marks(examiner, exam, "Ana Lee, 1\nBo Chen, 2")
    learners.press("roster", "new.csv", b"ID,Name\n1,Ana Lee\n2,Bea Chen\n")
    click(learners, "Use this roster")
    assert scores(examiner, exam) == {"Ana Lee": "1", "Bea Chen": "", "Bo Chen": "2"}


@pytest.mark.parametrize("kind", ["override", "paper"])
def test_undoing_a_merge_gives_back_a_mark_that_was_replaced_since(
    examiner, learners, clock, ana, bo, kind
):
    exam = set_exam(examiner).exam

    def give(learner, score):
        clock.wait(1)
        if kind == "paper":
            type_marks(examiner, exam, f"{learner.name}, {score}")
        else:
            apply_change(examiner, override_change(examiner, exam, learner, score, "Ill"))

    give(bo, 2)
    confirm_merge(begin_merge(learners, bo, ana))
    give(ana, 5)
    assert scores(examiner, exam) == {"Ana Lee": "5"}
    click(learners, "Undo the merge")
    assert scores(examiner, exam) == {"Ana Lee": "5", "Bo Chen": "2"}


def test_typing_does_not_edit_a_paper_mark_that_has_been_handed_over(examiner, ana, bo):
    exam = set_exam(examiner).exam
    results = type_marks(examiner, exam, "Ana Lee, 4")
    results.press("scores", "Ana Lee, 1")
    panel = MarkCorrections(examiner, exam.id)
    panel.press("learner", ana.id)
    panel.press("owner", f"{examiner.school_class.work_of(ana.id)[0].id} {bo.id}")
    click(panel, "Give it to Bo Chen")
    click(results, "Save these marks")
    assert scores(examiner, exam) == {"Ana Lee": "1", "Bo Chen": "4"}


@pytest.mark.parametrize(
    "typed", ["Bo Chen: 4 marks", "Bo Chen\t9A\t4", "Bo Chen\t4\t5", "1. Bo Chen 4"]
)
def test_a_line_with_more_than_a_name_and_a_score_is_refused(examiner, roster, typed):
    assert "Line 1" in words(type_marks(examiner, set_exam(examiner).exam, typed))
    assert not examiner.school_class.all(Learner)
