"""What a teacher and their learners do, for the tests of exams and marks."""

import csv
import io
from datetime import UTC, datetime, timedelta

from badugi_lessons.course import quiz
from badugi_lessons.course.progress import entries
from badugi_lessons.school.classes import Exam, exam_report
from badugi_lessons.school.widgets.class_pages import ExamList, ExamSettings, LearnerHome
from tests.pages import click

MINUTE = timedelta(minutes=1)


class Clock:
    """Replaces the time that the package sees. It moves only when it is told to."""

    def __init__(self, monkeypatch):
        self.time = datetime(2026, 3, 2, 9, tzinfo=UTC)
        clock = self

        class StoppedTime(datetime):
            @classmethod
            def now(cls, _zone=None):
                return clock.time

        monkeypatch.setattr(entries, "datetime", StoppedTime)

    def wait(self, minutes):
        self.time += minutes * MINUTE


def plain_bank(name, count=3):
    """A bank whose explanations are easy to find on a page: "Because of a0.", and so on."""
    questions = [
        f"::{name}{n}::Which is {name}{n}? {{=Yes ~No ~Maybe ####Because of {name}{n}.}}"
        for n in range(count)
    ]
    return quiz.read_bank("\n\n".join(questions).encode(), f"{name}.gift")


def set_exam(examiner, name="rules", opened=True):
    listing = ExamList(examiner)
    listing.press("quiz", name)
    click(listing, "Set this exam")
    settings = ExamSettings(examiner, examiner.school_class.all(Exam)[-1].id)
    return click(settings, "Open it now") if opened else settings


def sit(examiner, learner, right, finish=True):
    """Answer every question, the first `right` of them rightly."""
    home = click(LearnerHome(examiner, learner.id), "Start")
    attempt = examiner.attempt_in_progress(learner.id)
    exam = examiner.school_class.get(Exam, attempt.exam_id)
    for at, question in enumerate(examiner.questions(exam, attempt)):
        home.press("go", at)
        position = next(n for n, one in enumerate(question.options) if one.correct == (at < right))
        home.press("choose", f"{at} {position}")
    return click(click(home, "Finish"), "Yes, hand it in") if finish else home


def exported(examiner, exam, name="gradebook.csv"):
    """The rows of one of an exam's files."""
    content = exam_report(examiner, exam).files()[name].decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def scores(examiner, exam):
    """Each score in the gradebook, as text, by the name that it is under."""
    exam = examiner.school_class.get(Exam, exam.id)
    return {row["learner"]: row["score"] for row in exported(examiner, exam)}
