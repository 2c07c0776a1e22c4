"""Exams and live quizzes, through the panels of the teacher and of the learners."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import now
from badugi_lessons.school.classes import Exam, ExamAttempt
from badugi_lessons.school.widgets.class_pages import (
    ExamResults,
    ExamSettings,
    LearnerHome,
    LearnerList,
    LiveQuiz,
)
from badugi_lessons.school.widgets.class_pages.paper_marks import read_scores
from tests.pages import buttons, click, words
from tests.school.teaching import MINUTE, set_exam, sit


def gradebook(examiner, settings):
    results = click(ExamResults(examiner, settings.exam.id), "Make the report")
    rows = csv.DictReader(io.StringIO(results.report.files()["gradebook.csv"].decode("utf-8-sig")))
    return {row["learner"]: row["score"] for row in rows}


def began_earlier(school_class, minutes):
    for attempt in school_class.all(ExamAttempt):
        school_class.update(attempt, started=attempt.started - minutes * MINUTE)


def test_an_exam_is_unseen_until_it_has_a_time_and_opens_at_that_time(examiner, school_class, ana):
    settings, home = set_exam(examiner, opened=False), LearnerHome(examiner, ana.id)
    assert "The rules" not in words(home)
    settings.time_zone, home.time_zone = ZoneInfo("Asia/Tokyo"), ZoneInfo("Europe/Paris")
    settings.press("opens", "2099-01-02T09:00")
    assert settings.exam.opens is None and "not saved yet" in words(settings)
    click(settings, "Save the times")
    assert settings.exam.opens == datetime(2099, 1, 2, tzinfo=UTC)
    assert "It opens at 01:00 on Fri 2 Jan 2099" in words(home) and not buttons(home)
    with pytest.raises(BadugiError, match="not opened"):
        examiner.start_attempt(settings.exam, ana.id)
    settings.press("closes", "2099-01-01T09:00")
    assert "has to come after" in words(click(settings, "Save the times"))


@pytest.mark.parametrize("typed", ["soon", "0002-01-01T00:00", "9999-12-31T23:59"])
def test_a_time_that_cannot_be_used_is_refused(examiner, typed):
    settings = set_exam(examiner)
    settings.press("closes", typed)
    assert "is not a date and time" in words(click(settings, "Save the times"))


@pytest.mark.parametrize("act", ["minutes", "attempts"])
@pytest.mark.parametrize("typed", ["ten", "-1", "1.5", "9" * 5000])
def test_a_number_that_cannot_be_used_is_refused(examiner, act, typed):
    settings = set_exam(examiner)
    settings.press(act, typed)
    assert "must be a whole number" in words(settings)
    assert (settings.exam.minutes, settings.exam.max_attempts) == (0, 1)


def test_the_time_limit_ends_an_attempt_and_extra_time_is_for_one_learner(
    examiner, school_class, ana, bo
):
    settings = set_exam(examiner)
    settings.press("minutes", "10")
    settings.press("whom", bo.id)
    settings.press("extra", "5")
    hers, his = sit(examiner, ana, 3, finish=False), sit(examiner, bo, 3, finish=False)
    assert "9:59 left" in words(hers) and "14:59 left" in words(his)
    began_earlier(school_class, 11)
    hers.press("choose", "4 0")
    assert "was not counted" in words(hers) and "Time ran out" in words(hers)
    assert "3:59 left" in words(his) and "exam closed" not in words(hers)
    assert gradebook(examiner, settings) == {"Ana Lee": "3"}


def test_the_deadline_stops_starting_and_writing_but_not_extra_time(
    examiner, school_class, ana, bo
):
    settings = set_exam(examiner)
    hers = sit(examiner, ana, 2, finish=False)
    late = school_class.admit("Cy", "a laptop")
    school_class.update(settings.exam, extra_minutes={bo.id: 5})
    assert "Still writing: 1 learner" in words(click(settings, "Close it now"))
    assert examiner.attempt_in_progress(ana.id)
    click(settings, "Yes")
    assert "Time ran out" in words(hers) and "It has closed" in words(
        LearnerHome(examiner, late.id)
    )
    assert "when the exam closed" in words(hers)
    assert "4:59 left" in words(click(LearnerHome(examiner, bo.id), "Start"))


@pytest.mark.parametrize("then", ["Marks and answers", "Open it for the others"])
def test_an_attempt_that_ran_out_stays_over_once_the_teacher_moves_on(
    examiner, school_class, ana, then
):
    settings = set_exam(examiner)
    sit(examiner, ana, 2, finish=False)
    click(click(click(settings, "Close it now"), "Yes"), then)
    school_class.update(settings.exam, extra_minutes={ana.id: 60})
    assert examiner.attempt_in_progress(ana.id) is None


def test_an_exam_that_was_closed_by_mistake_can_be_carried_on(examiner, ana):
    settings = set_exam(examiner)
    sit(examiner, ana, 2, finish=False)
    click(click(click(settings, "Close it now"), "Yes"), "Let the 1 who had not finished")
    assert len(examiner.attempt_in_progress(ana.id).answers) == 5


def test_answers_are_not_shown_by_one_click_to_a_class_that_is_writing(examiner, ana):
    settings = set_exam(examiner)
    home = sit(examiner, ana, 2, finish=False)
    settings.press("shown", "answers")  # On a page that was drawn before she began.
    assert settings.exam.learners_see == "nothing"
    assert click(settings, "Marks and answers").exam.learners_see == "nothing"
    assert click(settings, "Yes").exam.learners_see == "answers"
    click(click(home, "Finish"), "Yes")
    assert click(click(settings, "Close it now"), "Open it now").exam.learners_see == "nothing"


def test_a_report_is_flagged_while_others_write_and_then_keeps_up(examiner, ana, bo):
    settings = set_exam(examiner)
    sit(examiner, ana, 2)
    results = click(ExamResults(examiner, settings.exam.id), "Make the report")
    home = sit(examiner, bo, 4, finish=False)
    results.version_changed()
    assert "out of date" in words(results)
    click(click(home, "Finish"), "Yes")
    results.version_changed()
    assert "out of date" not in words(results) and sorted(results.report.scores) == [2, 4]
    results.press("scores", "Ana Lee, 5")
    assert "Ana Lee also sat it here" in words(click(results, "Save these marks"))


def test_a_live_question_that_nobody_answered_does_not_count(examiner, ana):
    live = click(click(LiveQuiz(examiner), "Start"), "Reveal")
    click(live, "Next")
    question = examiner.bank(examiner.live_quiz).questions[1]
    examiner.vote(ana.id, 1, question.options.index(question.key))
    click(click(click(live, "Reveal"), "End the quiz"), "Yes")
    assert "The class got 100% right" in words(live)


def test_attempts_are_counted_and_the_teacher_says_which_is_marked(examiner, ana):
    settings = set_exam(examiner)
    settings.press("attempts", "3")
    home = [sit(examiner, ana, right) for right in (1, 5, 3)][-1]
    assert not buttons(home)
    with pytest.raises(BadugiError, match="no attempts left"):
        examiner.start_attempt(settings.exam, ana.id)
    for counts, score in {"first": "1", "best": "5", "last": "3"}.items():
        ExamResults(examiner, settings.exam.id).press("attempt", counts)
        assert gradebook(examiner, settings) == {"Ana Lee": score}


def test_marks_and_then_answers_are_shown_when_the_teacher_chooses(examiner, ana):
    settings = set_exam(examiner)
    home, why = sit(examiner, ana, 4), quiz.load("rules").questions[0].explanation[:30]
    assert "4 of 5" not in words(home) and "pass" not in words(home)
    click(settings, "Their marks")
    assert "4 of 5" in words(home) and why not in words(home) and "Missed" not in words(home)
    click(settings, "Marks and answers")
    assert why in words(click(home, "Review the answers"))
    set_exam(examiner, opened=False)  # The same questions, for a resit.
    assert "4 of 5" in words(home) and why not in words(home)


def test_no_page_of_a_learner_depends_on_the_key(examiner, school_class, ana, monkeypatch):
    """The same clicks give the same bytes when every key, feedback and explanation is changed."""
    exam, pages = set_exam(examiner, "final").exam, []
    bank = examiner.bank(exam)

    def turned(question):
        wrong = next(option for option in question.options if not option.correct)
        options = [
            replace(o, correct=o == wrong, feedback="x", misconception="y")
            for o in question.options
        ]
        return replace(question, options=tuple(options), explanation="z", lesson="", topic="")

    for paper in (bank, replace(bank, questions=tuple(map(turned, bank.questions)))):
        monkeypatch.setattr(examiner, "bank", lambda *_, paper=paper: paper)
        school_class.save(ExamAttempt("seed", exam.id, ana.id, now()))
        home, seen = LearnerHome(examiner, ana.id), []
        for at in range(24):
            home.press("go", at)
            home.press("choose", f"{at} {at % 2}")
            seen.append(home.html)
        pages.append([*seen, click(click(home, "Finish"), "Yes").html])
    assert pages[0] == pages[1] and len(set(pages[0])) == 25
    assert not any("seed" in page for page in pages[0])


def test_generated_papers_differ_in_cards_and_not_in_topics(examiner, school_class, ana, bo):
    settings = set_exam(examiner, "mock")
    pages = [
        sit(examiner, learner, right, finish=False).html for learner, right in [(ana, 24), (bo, 19)]
    ]
    papers = [examiner.bank(settings.exam, attempt) for attempt in school_class.all(ExamAttempt)]
    topics = [Counter(question.topic for question in paper.questions) for paper in papers]
    assert topics[0] == topics[1] == Counter(q.topic for q in quiz.load("final").questions)
    assert len({q.text for q in papers[0].questions} & {q.text for q in papers[1].questions}) < 8
    seeds = [paper.id.rpartition("-")[2] for paper in papers]
    assert all(len(seed) > 9 and seed not in "".join(pages) for seed in seeds)
    click(click(settings, "Close it now"), "Yes")
    assert gradebook(examiner, settings) == {"Ana Lee": "24", "Bo Chen": "19"}
    report = click(ExamResults(examiner, settings.exam.id), "Make the report").report
    assert len(report.slips) == 5 and all(
        slip.option in slip.question.options for slip in report.slips
    )
    assert b"tamper-proof" not in report.files()["report.html"]


def test_the_server_paper_and_files_make_one_canvas_gradebook(school, examiner, school_class, ana):
    roster = "Student,ID,SIS User ID,Section,The rules (7)\n  Points Possible,,,,10\n"
    roster += "".join(
        f'"{name}",{n},s{n},A,\n'
        for n, name in enumerate(["Lee, Ana", "Chen, Bo", "Diaz, Cy", "Eze, Di"])
    )
    LearnerList(examiner, school).press("roster", "canvas.csv", roster.encode())
    settings = set_exam(examiner)
    sit(examiner, ana, 4)
    attempt = quiz.start("rules", "Cyrus", "exam")
    for question in attempt.questions:
        attempt.answer(question.id, question.key.id)
    attempt.finish()
    results = ExamResults(examiner, settings.exam.id)
    for _ in range(2):
        results.press("files", "cy.json", attempt.to_hand_in().content)
    results.press("scores", "Name\tScore\nBo Chen\t2\n")
    click(click(results, "Save these marks"), "Make the report")
    assert "1 file added" in words(results) and "1 mark saved" in words(results)
    results.press("maybe", "4 cy.json")
    click(results, "It is Diaz, Cy")
    assert "has changed since" not in words(results)
    again = click(ExamResults(examiner, settings.exam.id), "Make the report")  # As after a restart.
    filled = list(csv.reader(io.StringIO(again.report.files()["canvas-import.csv"].decode())))
    assert [row[-1] for row in filled[2:]] == ["8", "4", "10", ""]
    assert "For Canvas" in words(again) and len(again.report.analysis.facility) == 5


@pytest.mark.parametrize(
    "typed",
    [
        "Ana Lee,21",
        "Ana Lee\t21\t\r\n",
        '"Ana Lee";21',
        " Ana\xa0Lee  21 / 24 ",
        "Name,Mark\nAna Lee: 21 of 24",
    ],
)
def test_marks_from_paper_are_read_as_they_are_typed_or_pasted(typed):
    assert read_scores(typed, 24) == {"Ana Lee": 21}


@pytest.mark.parametrize(
    "typed",
    [
        "Ana",
        "21",
        "Ana 25",
        "Ana 9/10",
        "Ana 20.5",
        "Ana 20,5",
        "Ana -3",
        "Ana 88%",
        "Ana 1\nAna 2",
        "a " * 9000,
    ],
)
def test_a_doubtful_mark_from_paper_names_its_line(typed):
    with pytest.raises(BadugiError, match=r"Line \d"):
        read_scores(typed, 24)


def test_a_live_quiz_counts_then_shows_the_spread_and_the_misconception(
    examiner, school_class, ana, bo
):
    cy, projector = school_class.admit("Cy Diaz", "a tablet"), LiveQuiz(examiner)
    click(projector, "Start the live quiz")
    question = examiner.bank(examiner.live_quiz).questions[0]
    wrong = next(n for n, option in enumerate(question.options) if not option.correct)
    phones = [LearnerHome(examiner, learner.id) for learner in (ana, bo, cy)]
    for phone, position in zip(
        phones, [question.options.index(question.key), wrong, wrong], strict=True
    ):
        phone.press("vote", f"0 {wrong}")
        phone.press("vote", f"0 {position}")
        assert "Right" not in words(phone) and question.explanation not in words(phone)
    assert "3 of 3 answered" in words(projector) and "is right" not in words(projector)
    shown = words(click(projector, "Reveal"))
    assert f"{question.key_letter} is right" in shown and not re.search("Ana|Bo|Cy", shown)
    belief = quiz.MISCONCEPTIONS[question.options[wrong].misconception]
    assert f"2 chose {quiz.OPTION_LETTERS[wrong]}. The misconception: {belief}" in shown
    phones[1].press("vote", f"0 {question.options.index(question.key)}")  # Its page is the old one.
    assert "not counted" in words(phones[1])
    click(click(click(projector, "Next"), "End the quiz"), "Yes")
    assert "1 of 1 right" in words(phones[0]) and "0 of 1 right" in words(phones[1])
    settings = ExamSettings(examiner, school_class.all(Exam)[0].id)
    assert gradebook(examiner, settings) == {"Ana Lee": "1", "Bo Chen": "0", "Cy Diaz": "0"}


def test_a_live_quiz_cannot_give_an_exam_away(examiner):
    set_exam(examiner, opened=False)
    projector = LiveQuiz(examiner)
    projector.press("quiz", "rules")
    assert "would give away" in words(click(projector, "Start")) and not examiner.live_quiz


def test_an_answer_that_cannot_be_stored_is_not_shown_as_chosen(examiner, school_class, ana):
    set_exam(examiner)
    home = click(LearnerHome(examiner, ana.id), "Start")
    school_class.file._db.execute("PRAGMA query_only = ON")
    home.press("choose", "0 1")
    assert "Nothing was saved" in words(home) and 'aria-pressed="true"' not in home.html
    school_class.file._db.execute("PRAGMA query_only = OFF")
    home.press("choose", "0 1")
    assert 'aria-pressed="true"' in home.html
