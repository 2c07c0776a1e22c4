"""Makes a class that has a school year behind it, for the server's benchmark."""

from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, now
from badugi_lessons.hosts.server.base_handler import hash_cookie
from badugi_lessons.school.classes import ExamAttempt, Examiner, Learner, School, new_id

PAST_EXAMS = 30
PRACTICE_ANSWERS = 500  # By each learner who uses the lessons during the benchmark.


class BusyClass(NamedTuple):
    id: str
    learners: list[Learner]  # Each one's cookie is their index.
    exam_id: str  # A generated exam that is open.
    past_exam_id: str


def _add_past_exam(examiner: Examiner, learners: list[Learner], week: int) -> str:
    """Add a 24-question exam that everyone has taken and reviewed, and return its id."""
    bank = quiz.load(f"mock-{1000 + week}")
    exam = examiner.create_exam(bank)
    started = now() - timedelta(weeks=week)
    ended = started + timedelta(minutes=30)
    random = Random(week)
    attempts = []
    for learner in learners:
        answers = {question.id: random.choice(question.options).id for question in bank.questions}
        attempts.append(ExamAttempt(new_id(), exam.id, learner.id, started, ended, answers))
    examiner.school_class.update(exam, opens=started, closes=ended, learners_see="answers")
    ids = [learner.id for learner in learners]
    examiner.keys.record_showing(exam, bank.questions, ids, along_with=attempts)
    return exam.id


def make_class(folder: str, candidate_count: int, student_count: int) -> BusyClass:
    """Return a class whose first learners will sit an exam, while the rest study the lessons."""
    with closing(School(Path(folder))) as school:
        school_class = school.create_class("Load")
        examiner = school.examiners[school_class.details.id]
        learners = [
            school_class.admit(f"Learner {index}", hash_cookie(str(index)))
            for index in range(candidate_count + student_count)
        ]
        past = [_add_past_exam(examiner, learners, week) for week in range(PAST_EXAMS, 0, -1)]
        answer = {"item": "who-wins", "correct": True, "topic": "Ranking"}
        for learner in learners[candidate_count:]:
            entries = [Entry.new("", quiz.PRACTICE_ENTRY, answer) for _ in range(PRACTICE_ANSWERS)]
            school_class.workspace(learner).store.add(entries)
        exam = examiner.create_exam(examiner.generate_bank("mock", "Load"), "mock")
        examiner.open_exam(exam)
        return BusyClass(school_class.details.id, learners, exam.id, past[-1])
