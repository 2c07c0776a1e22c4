"""Changes the state of a live quiz. `Examiner` is built on this, and adds the exams."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, Question

from .exam_lookups import ExamLookups
from .exam_papers import source_ids
from .exam_records import Exam, ExamAttempt, Paper
from .exam_states import ExamState
from .record_types import EarlierBank, Learner, new_id
from .teams import with_members


class NeedsConfirming(BadugiError):
    """A change could be unfair to someone, so it is made only once the teacher has confirmed it."""


class LiveQuizzes(ExamLookups):
    """Runs a class's live quiz, and refuses whatever would give a secret key away."""

    def start_live_quiz(
        self,
        bank: Bank,
        allow_seen_keys: bool = False,
        *,
        is_waiting: bool = False,
        team_count: int = 0,
        spots: Mapping[str, str] | None = None,
    ) -> None:
        """Start a live quiz. If some have seen its keys, the teacher has to confirm it.

        If it `is_waiting`, no question is shown until `go_to_live_question`.
        """
        with self.school_class.lock:
            if self.live_quiz:
                raise BadugiError("A live quiz is running in this class already.")
            if other := self.keys.exam_keeping(bank.questions):
                raise BadugiError(
                    f"That would give away the answers to “{other.title}”, which you have set. "
                    "Choose another quiz, or close that exam and show its answers first."
                )
            learners = self.school_class.joined_learners()
            count = sum(self.keys.has_seen_any(one.id, bank.questions) for one in learners)
            if count and not allow_seen_keys:
                raise NeedsConfirming(
                    f"{pluralise(count, 'learner')} saw answers to these questions earlier."
                )
            exam = Exam(
                id=new_id(),
                title=bank.title,
                opens=now(),
                is_live=True,
                allows_seen_keys=allow_seen_keys,
                is_waiting=is_waiting,
                team_count=team_count,
                spots=dict(spots or {}),
            )
            self.school_class.save(exam, Paper(exam.id, bank.to_data()))

    def put_in_teams(self, learner_ids: Sequence[str]) -> None:
        """Put each learner who has no team in the smallest, if the live quiz has teams."""
        with self.school_class.lock:
            if exam := self.live_quiz:
                teams = with_members(exam.teams, exam.team_count, learner_ids)
                if teams != exam.teams:
                    self.school_class.save(replace(exam, teams=teams))

    def go_to_live_question(self, question_index: int) -> None:
        """Put a question on the projector. If it was revealed before, its key is shown again."""
        with self.school_class.lock:
            if exam := self.live_quiz:
                self._save_live_quiz(replace(exam, question_index=question_index, is_waiting=False))

    def reveal(self, question_index: int) -> None:
        """End the vote on a question of the live quiz, and show everyone its key."""
        with self.school_class.lock:
            exam = self.live_quiz
            if exam is None or exam.is_waiting:
                return
            if other := self.keys.exam_keeping([self.bank(exam).questions[question_index]]):
                raise BadugiError(f"That would give away an answer to “{other.title}”.")
            revealed = tuple(sorted({*exam.revealed, question_index}))
            self._save_live_quiz(replace(exam, question_index=question_index, revealed=revealed))

    def _save_live_quiz(self, exam: Exam) -> None:
        """Save the live quiz. A key that is on the projector is shown to the whole class."""
        question = self.bank(exam).questions[exam.question_index]
        has_key = exam.question_index in exam.revealed and not self.keys.exam_keeping([question])
        audience = [one.id for one in self.school_class.joined_learners()] if has_key else []
        self.keys.record_showing(exam, [question], audience, along_with=[exam], announce=True)

    def end_live_quiz(self, exam: Exam) -> None:
        """End a live quiz. Only the questions that were revealed, and had a vote, will count.

        If there are no such questions, the quiz is deleted.
        """
        with self.school_class.lock:
            exam = self._latest(exam)
            if self.state(exam) is not ExamState.RUNNING:
                return
            questions = self.bank(exam).questions
            counted = tuple(index for index in exam.revealed if self.votes(exam, questions[index]))
            if not counted:
                self.delete_exam(exam)
                return
            ended = replace(exam, closes=now(), learners_see="answers", revealed=counted)
            attempts = [replace(one, finished=ended.closes) for one in self.attempts_at(exam)]
            self.school_class.save(ended, *attempts)

    def vote(self, learner_id: str, question_index: int, option_index: int) -> None:
        """Save a learner's answer in the live quiz. They can change it until it is revealed."""
        with self.school_class.lock:
            exam = self.live_quiz
            if not exam or exam.question_index != question_index or question_index in exam.revealed:
                raise BadugiError("That question had closed, so your answer was not counted.")
            if exam.is_waiting:
                raise BadugiError("The quiz has not begun yet.")
            learner = self.school_class.get(Learner, learner_id)
            question = self.bank(exam).questions[question_index]
            self._check_key_is_unseen(exam, learner.id, question)
            attempt = self.live_attempt(exam, learner.id)
            if attempt is None:
                attempt = ExamAttempt(new_id(), exam.id, learner.id, started=now())
            answers = attempt.answers | {question.id: question.options[option_index].id}
            self.school_class.save(replace(attempt, answers=answers), announce=False)
            self.put_in_teams([learner.id])

    # Exams use these too.

    def delete_exam(self, exam: Exam) -> None:
        """Delete an exam or a live quiz, with its papers and all the work that was done for it."""
        with self.school_class.lock:
            work = self.school_class.work_at(exam.id)
            earlier_banks = self.school_class.at_exam(EarlierBank, exam.id)
            own_papers = [attempt.id for attempt in self.attempts_at(exam)]
            papers = [Paper(id) for id in (exam.id, *source_ids(exam), *own_papers)]
            self.school_class.save(
                delete=[
                    exam,
                    *work,
                    *earlier_banks,
                    *papers,
                    *self.school_class.entered_in(exam.id),
                ]
            )

    def _latest(self, exam: Exam) -> Exam:
        return self.school_class.get(Exam, exam.id)

    def _check_key_is_unseen(self, exam: Exam, learner_id: str, question: Question) -> None:
        if not exam.allows_seen_keys and self.keys.has_seen(learner_id, question):
            raise BadugiError("You have been shown that question's answer, so yours cannot count.")
