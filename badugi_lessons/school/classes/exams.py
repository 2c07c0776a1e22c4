"""Sets a class's exams and live quizzes, and takes the learners' answers."""

import math
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, Question, build_bank, load

from .exam_records import Exam, ExamAttempt, Paper
from .record_types import Learner, Upload, new_id
from .school_class import SchoolClass

_MAX_CACHED_PAPERS = 1_000  # Any others are read from the file again.
_SEED_COUNT = 10**18  # There are too many seeds for a learner to search for their paper's.


class Examiner:
    """Runs the exams and live quizzes of one class, and refuses whatever their rules forbid."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self._paper = lru_cache(_MAX_CACHED_PAPERS)(self._read_paper)
        self._fingerprints = lru_cache(1)(self._collect_fingerprints)

    # The questions.

    def _read_paper(self, paper_id: str) -> Bank:
        paper = self.school_class.file.read(Paper, paper_id)
        if paper is None:
            raise BadugiError("That exam has been removed.")
        return build_bank(paper.bank, "The exam's paper")

    @staticmethod
    def generate_bank(kind: str, title: str) -> Bank:
        """Return new questions of a generated kind, such as "mock", from a secret seed."""
        return replace(load(f"{kind}-{secrets.randbelow(_SEED_COUNT)}"), title=title)

    def bank(self, exam: Exam, attempt: ExamAttempt | None = None) -> Bank:
        """Return the questions of an exam, or of one attempt at it.

        Each attempt at a generated exam has questions of its own. The exam has a set too, for
        learners who take it on paper or in a notebook.
        """
        if attempt and exam.generated_kind:
            return self._paper(attempt.id)
        return self._paper(exam.id)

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

    def withheld_fingerprints(self) -> frozenset[str]:
        """Return the fingerprints of the questions whose keys learners may not see yet."""
        exam_ids = tuple(
            exam.id
            for exam in self.school_class.all(Exam)
            if exam.learners_see != "answers" and not exam.generated_kind
        )
        return self._fingerprints(exam_ids)

    def _collect_fingerprints(self, exam_ids: tuple[str, ...]) -> frozenset[str]:
        fingerprints: set[str] = set()
        for exam_id in exam_ids:
            fingerprints.update(self._paper(exam_id).fingerprints.values())
        return frozenset(fingerprints)

    # Exams.

    def create_exam(self, bank: Bank, generated_kind: str = "") -> Exam:
        """Set an exam. Nobody can start it until it is given an opening time."""
        exam = Exam(id=new_id(), title=bank.title, generated_kind=generated_kind)
        self.school_class.save(exam, Paper(exam.id, bank.to_data()))
        return exam

    def delete_exam(self, exam: Exam) -> None:
        """Delete an exam or a live quiz, with its attempts, papers and hand-in files."""
        with self.school_class.lock:
            attempts = self.attempts_at(exam)
            papers = [Paper(exam.id)] + [Paper(attempt.id) for attempt in attempts]
            self.school_class.save(delete=[exam, *attempts, *self.uploads_for(exam), *papers])

    def attempts_at(self, exam: Exam) -> list[ExamAttempt]:
        attempts = self.school_class.all(ExamAttempt)
        return [attempt for attempt in attempts if attempt.exam_id == exam.id]

    def uploads_for(self, exam: Exam) -> list[Upload]:
        """Return the hand-in files that the teacher has added to an exam."""
        return [upload for upload in self.school_class.all(Upload) if upload.exam_id == exam.id]

    def count_writing(self, exam: Exam) -> int:
        """Return how many learners are in the middle of an exam."""
        return sum(not exam.ended_at(attempt, now()) for attempt in self.attempts_at(exam))

    def attempt_in_progress(self, learner_id: str) -> ExamAttempt | None:
        """Return the exam attempt that a learner is in the middle of. A live quiz is not one."""
        for attempt in self.school_class.attempts_by(learner_id):
            exam = self.school_class.find(Exam, attempt.exam_id)
            if exam and not exam.is_live and not exam.ended_at(attempt, now()):
                return attempt
        return None

    def why_cannot_start(self, exam: Exam, learner_id: str) -> str | None:
        """Return the reason why a learner cannot start an exam now, or None if they can."""
        if len(self.school_class.attempts_by(learner_id, exam.id)) >= exam.max_attempts:
            return "You have no attempts left."
        deadline = exam.deadline(learner_id)
        if deadline and deadline <= now():
            return "It has closed."
        if exam.opens is None or exam.opens > now():
            return "It has not opened yet."
        return None

    def start_attempt(self, exam: Exam, learner_id: str) -> None:
        attempt_id = new_id()
        papers = []
        if exam.generated_kind:  # Generating is slow, so it is done before the lock is taken.
            bank = self.generate_bank(exam.generated_kind, exam.title)
            papers.append(Paper(attempt_id, bank.to_data()))
        with self.school_class.lock:
            exam = self.school_class.get(Exam, exam.id)
            if reason := self.why_cannot_start(exam, learner_id):
                raise BadugiError(reason)
            if self.attempt_in_progress(learner_id):
                raise BadugiError("Finish your exam first.")
            learner = self.school_class.get(Learner, learner_id)
            self.finish_timed_out(self.school_class.attempts_by(learner.id))
            attempt = ExamAttempt(attempt_id, exam_id=exam.id, learner_id=learner.id, started=now())
            self.school_class.save(attempt, *papers, announce=False)

    def finish_timed_out(self, attempts: Iterable[ExamAttempt]) -> None:
        """Mark timed-out attempts as finished, so that extra time cannot reopen them."""
        with self.school_class.lock:
            timed_out = []
            for attempt in attempts:
                latest = self.school_class.find(ExamAttempt, attempt.id)
                if latest is None or latest.finished:
                    continue
                exam = self.school_class.get(Exam, latest.exam_id)
                if ended := exam.ended_at(latest, now()):
                    timed_out.append(replace(latest, finished=ended))
            if timed_out:
                self.school_class.save(*timed_out, announce=False)

    def update_attempt(
        self,
        attempt: ExamAttempt,
        question_index: int,
        new_answers: dict[str, str],
        finish: bool = False,
    ) -> None:
        """Save the question that a learner is on and any new answers, unless their time is up."""
        with self.school_class.lock:
            attempt = self.school_class.get(ExamAttempt, attempt.id)
            exam = self.school_class.get(Exam, attempt.exam_id)
            if exam.ended_at(attempt, now()):
                raise BadugiError("The exam was over by then, so that was not counted.")
            attempt = replace(
                attempt,
                answers=attempt.answers | new_answers,
                question_index=question_index,
                finished=now() if finish else None,
            )
            self.school_class.save(attempt, announce=False)

    # Live quizzes.

    @property
    def live_quiz(self) -> Exam | None:
        """The live quiz that is running now, if there is one."""
        for exam in self.school_class.all(Exam):
            if exam.is_live and not exam.closes:
                return exam
        return None

    def start_live_quiz(self, bank: Bank) -> None:
        with self.school_class.lock:
            if self.live_quiz:
                raise BadugiError("A live quiz is running in this class already.")
            if self.withheld_fingerprints().intersection(bank.fingerprints.values()):
                raise BadugiError(
                    "That would give away the answers to an exam that you have set. "
                    "Choose another quiz, or show that exam's answers first."
                )
            exam = Exam(id=new_id(), title=bank.title, opens=now(), is_live=True)
            self.school_class.save(exam, Paper(exam.id, bank.to_data()))

    def end_live_quiz(self, exam: Exam) -> None:
        """End a live quiz. Only the questions that were revealed, and had a vote, will count.

        If there are no such questions, the quiz is deleted.
        """
        questions = self.bank(exam).questions
        counted = tuple(index for index in exam.revealed if self.votes(exam, questions[index]))
        if counted:
            self.school_class.update(exam, closes=now(), learners_see="answers", revealed=counted)
        else:
            self.delete_exam(exam)

    def vote(self, learner_id: str, question_index: int, option_index: int) -> None:
        """Save a learner's answer in the live quiz. They can change it until it is revealed."""
        with self.school_class.lock:
            exam = self.live_quiz
            if not exam or exam.question_index != question_index or question_index in exam.revealed:
                raise BadugiError("That question had closed, so your answer was not counted.")
            learner = self.school_class.get(Learner, learner_id)
            if attempts := self.school_class.attempts_by(learner.id, exam.id):
                attempt = attempts[0]
            else:
                attempt = ExamAttempt(new_id(), exam.id, learner.id, started=now())
            question = self.bank(exam).questions[question_index]
            answers = attempt.answers | {question.id: question.options[option_index].id}
            self.school_class.save(replace(attempt, answers=answers), announce=False)

    def votes(self, exam: Exam, question: Question) -> Counter[str]:
        """Return how many learners chose each option of a question, by the option's id."""
        return Counter(
            attempt.answers[question.id]
            for attempt in self.attempts_at(exam)
            if question.id in attempt.answers
        )
