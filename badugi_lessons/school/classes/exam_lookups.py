"""Answers questions about a class's exams and live quizzes, and changes nothing."""

import math
from collections import Counter
from dataclasses import replace

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, Question

from .answer_keys import AnswerKeys
from .exam_papers import Papers
from .exam_records import Exam, ExamAttempt
from .exam_states import (
    AttemptState,
    ExamState,
    attempt_state,
    attempts_left,
    exam_state,
    has_closed_for,
    learners_yet_to_finish,
)
from .record_types import Learner
from .school_class import SchoolClass


class ExamLookups:
    """Looks up a class's exams: their questions, their states, and who may do what."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.papers = Papers(school_class)
        self.keys = AnswerKeys(school_class, self.papers)
        self._live_quiz_at: tuple[int, Exam | None] = (-1, None)  # With the announced count.

    # The questions.

    def bank(self, exam: Exam, attempt: ExamAttempt | None = None) -> Bank:
        """Return the questions of an exam, or of one attempt at it.

        Each attempt at a generated exam has questions of its own. The exam has a set too, for
        learners who take it on paper or in a notebook.
        """
        return self.papers.of_attempt(exam, attempt) if attempt else self.papers.read(exam.id)

    def bank_to_mark(self, exam: Exam, attempt: ExamAttempt | None = None) -> Bank:
        """Return the questions that count. In a live quiz, only those that were revealed do."""
        bank = self.bank(exam, attempt)
        if not exam.is_live:
            return replace(bank, title=exam.title)
        revealed = tuple(bank.questions[index] for index in sorted(exam.revealed))
        pass_mark = math.ceil(bank.pass_mark * len(revealed) / len(bank.questions))
        return Bank(bank.id, exam.title, revealed, pass_mark)

    def questions(self, exam: Exam, attempt: ExamAttempt) -> tuple[Question, ...]:
        """Return an attempt's questions and options in the order in which the learner sees them."""
        return self.bank(exam, attempt).in_exam_order(attempt.id)

    def withheld_fingerprints(self, learner_id: str = "") -> frozenset[str]:
        """Return the fingerprints of the questions whose keys a learner may not see yet."""
        return self.keys.withheld_from(learner_id)

    def was_shown_keys(
        self, learner_id: str, exam: Exam, attempt: ExamAttempt | None = None
    ) -> bool:
        """Return whether a learner has been shown any key of an exam, or of one attempt's paper."""
        return self.keys.has_seen_any(learner_id, self.bank(exam, attempt).questions)

    def knows_too_much(self, exam: Exam, learner_id: str) -> bool:
        """Return whether a learner is kept from starting an exam by the keys that they have seen.

        A generated exam keeps nobody out, since it deals questions that are new to the learner.
        """
        if exam.allows_seen_keys or exam.generated_kind:
            return False
        return self.was_shown_keys(learner_id, exam)

    # Exams.

    def state(self, exam: Exam) -> ExamState:
        return exam_state(self.school_class, exam, now())

    def attempts_at(self, exam: Exam) -> list[ExamAttempt]:
        return self.school_class.attempts_at(exam.id)

    def attempts_in_state(self, exam: Exam, state: AttemptState) -> list[ExamAttempt]:
        time = now()
        attempts = self.attempts_at(exam)
        return [attempt for attempt in attempts if attempt_state(exam, attempt, time) is state]

    def count_writing(self, exam: Exam) -> int:
        """Return how many learners are in the middle of an exam."""
        return len(self.attempts_in_state(exam, AttemptState.WRITING))

    def yet_to_finish(self, exam: Exam) -> list[Learner]:
        """Return the learners who are writing an exam, or have the time and an attempt to start."""
        return learners_yet_to_finish(self.school_class, exam, now())

    def attempt_in_progress(self, learner_id: str) -> ExamAttempt | None:
        """Return the exam attempt that a learner is in the middle of. A live quiz is not one."""
        for attempt in self.school_class.unfinished_attempts_by(learner_id):
            exam = self.school_class.find(Exam, attempt.exam_id)
            if exam is None or exam.is_live:
                continue
            if attempt_state(exam, attempt, now()) is AttemptState.WRITING:
                return attempt
        return None

    def why_cannot_start(self, exam: Exam, learner_id: str) -> str | None:
        """Return the reason why a learner cannot start an exam now, or None if they can."""
        if exam.is_live:
            return "It is a live quiz, which your teacher runs."
        if not attempts_left(exam, self.school_class.attempts_by(learner_id, exam.id)):
            return "You have no attempts left."
        if has_closed_for(exam, learner_id, now()):
            return "It has closed."
        if exam.opens is None or exam.opens > now():
            return "It has not opened yet."
        if self.knows_too_much(exam, learner_id):
            return (
                "You have been shown answers to its questions, "
                "so you can start only if your teacher allows it."
            )
        return None

    def must_stay_over(self, exam: Exam, attempt: ExamAttempt) -> bool:
        """Return whether a learner may know too much about their attempt to go on with it."""
        if exam.learners_see != "nothing":
            return True
        return not exam.allows_seen_keys and self.was_shown_keys(attempt.learner_id, exam, attempt)

    def ended(self, attempt: ExamAttempt) -> ExamAttempt:
        """Return an attempt as it would be if it were over for good. Nothing is saved."""
        if attempt.finished:
            return attempt
        exam = self.school_class.get(Exam, attempt.exam_id)
        ran_out = exam.ended_at(attempt, now())
        return replace(attempt, finished=ran_out or now(), timed_out=ran_out is not None)

    # Live quizzes.

    @property
    def live_quiz(self) -> Exam | None:
        """The live quiz that is running now, if there is one."""
        count = self.school_class.announced_change_count
        known_count, live_quiz = self._live_quiz_at
        if count != known_count:
            exams = self.school_class.all(Exam)
            live_quiz = next((exam for exam in exams if exam.is_live and not exam.closes), None)
            self._live_quiz_at = count, live_quiz
        return live_quiz

    def live_attempt(self, exam: Exam, learner_id: str) -> ExamAttempt | None:
        """Return the attempt that holds a learner's votes in a live quiz, if they have voted."""
        attempts = self.school_class.attempts_by(learner_id, exam.id)
        return min(attempts, key=lambda attempt: attempt.set_aside, default=None)

    def votes(self, exam: Exam, question: Question) -> Counter[str]:
        """Return how many learners chose each option of a question, by the option's id."""
        choices = {
            attempt.learner_id: attempt.answers[question.id]
            for attempt in self.attempts_at(exam)
            if question.id in attempt.answers and not attempt.set_aside
        }
        return Counter(choices.values())
