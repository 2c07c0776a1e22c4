"""Changes the state of an exam or an attempt, when a teacher or a learner asks.

Each change is checked against the latest records while the class's lock is held, and one that
would be unfair is refused with the reason. Corrections and merges only ever end an attempt or set
it aside, and they use `Examiner.ended` for that.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank

from .exam_papers import generate_bank, generate_sources
from .exam_records import Exam, ExamAttempt, Paper
from .exam_states import AttemptState, ExamState, attempt_state
from .live_quizzes import LiveQuizzes, NeedsConfirming
from .record_types import Learner, new_id

LEARNERS_SEE = ("nothing", "marks", "answers")


class Effects(NamedTuple):
    """What else a change to an exam did, which the teacher should be told."""

    reopened: list[ExamAttempt]  # These had run out of time, and are being written again.
    stopped: list[ExamAttempt]  # These were being written, and have run out of time.
    hidden: str = ""  # "marks" or "answers", if learners could see those and now cannot.


class Examiner(LiveQuizzes):
    """Runs the exams and live quizzes of one class, and refuses whatever their rules forbid."""

    generate_bank = staticmethod(generate_bank)

    # Setting an exam.

    def create_exam(self, bank: Bank, generated_kind: str = "") -> Exam:
        """Set an exam. Nobody can start it until it is given an opening time."""
        exam = Exam(id=new_id(), title=bank.title, generated_kind=generated_kind)
        self.school_class.save(exam, Paper(exam.id, bank.to_data()), *generate_sources(exam))
        self.papers.prepare(exam)
        return exam

    def paper_changed(self, exam: Exam) -> None:
        """Take up an exam's paper again, after a corrected one has been saved."""
        self.papers.forget()
        self.keys.forget_papers()

    # The teacher's changes to an exam.

    def open_exam(self, exam: Exam, closes: datetime | None = None) -> Effects:
        """Open an exam now, until `closes`. Attempts that have run out of time stay over."""
        _check_deadline_is_ahead(closes)
        with self.school_class.lock:
            exam = self._latest(exam)
            self._end_for_good(self.attempts_in_state(exam, AttemptState.OUT_OF_TIME))
            had_closed = exam.closes is not None and exam.closes <= now()
            learners_see = "nothing" if had_closed else exam.learners_see
            return self._change(
                exam, opens=now(), closes=closes, cut_off=None, learners_see=learners_see
            )

    def resume_exam(self, exam: Exam, closes: datetime | None = None) -> Effects:
        """Put off or remove the deadline, so that the attempts that it cut short can go on."""
        _check_deadline_is_ahead(closes)
        return self._change(exam, closes=closes, cut_off=None)

    def close_exam(self, exam: Exam, for_everyone: bool = False) -> Effects:
        """Make the deadline now. Learners still get their extra time, unless `for_everyone`."""
        with self.school_class.lock:
            exam = self._latest(exam)
            time = now()
            closes = min(exam.closes or time, time)
            cut_off = exam.cut_off or (time if for_everyone else None)
            return self._change(exam, closes=closes, cut_off=cut_off, may_end_attempts=True)

    def set_times(self, exam: Exam, opens: datetime | None, closes: datetime | None) -> Effects:
        if opens and closes and closes <= opens:
            raise BadugiError("The deadline has to come after the opening time.")
        with self.school_class.lock:
            exam = self._latest(exam)
            if (opens is None or opens > now()) and self.count_writing(exam):
                raise BadugiError(
                    "Someone is writing the exam, so it has to keep an opening time in the past."
                )
            cut_off = exam.cut_off if closes == exam.closes else None
            return self._change(exam, opens=opens, closes=closes, cut_off=cut_off)

    def set_time_limit(self, exam: Exam, minutes: int) -> Effects:
        return self._change(exam, minutes=minutes)

    def set_max_attempts(self, exam: Exam, max_attempts: int) -> Effects:
        return self._change(exam, max_attempts=max_attempts)

    def give_extra_time(self, exam: Exam, learner_id: str, minutes: int) -> Effects:
        """Set a learner's extra time. More is refused where the teacher could be misled by it."""
        with self.school_class.lock:
            exam = self._latest(exam)
            learner = self.school_class.get(Learner, learner_id)
            if minutes > exam.extra_minutes.get(learner_id, 0):
                self._check_can_use_more_time(exam, learner)
            return self._change(exam, extra_minutes=exam.extra_minutes | {learner_id: minutes})

    def _check_can_use_more_time(self, exam: Exam, learner: Learner) -> None:
        if exam.cut_off:
            raise BadugiError(
                "You closed this exam for everyone. Open it again, or set a new deadline, first."
            )
        attempts = self.school_class.attempts_by(learner.id, exam.id)
        is_writing = attempts and not exam.ended_at(attempts[-1], now())
        if attempts and not is_writing and self.knows_too_much(exam, learner.id):
            raise BadugiError(
                f"{learner.name} has been shown the answers, so more time cannot reopen their "
                "attempt. To give them another chance, set an exam with other questions."
            )

    def show(self, exam: Exam, what: str, confirmed: bool = False) -> Effects:
        """Let those who have finished see "nothing", their "marks", or the "answers" too."""
        if what not in LEARNERS_SEE:
            raise BadugiError(f"Learners can see nothing, marks or answers, not {what!r:.40}.")
        with self.school_class.lock:
            exam = self._latest(exam)
            is_new = what == "answers" and exam.learners_see != "answers"
            if is_new and not confirmed and (learners := self.yet_to_finish(exam)):
                raise NeedsConfirming(
                    f"{pluralise(len(learners), 'learner')} could still answer these questions."
                )
            return self._change(exam, learners_see=what)._replace(hidden="")

    def allow_seen_keys(self, exam: Exam, allowed: bool) -> Effects:
        """Say whether learners who have been shown an exam's keys may start it, as for practice."""
        with self.school_class.lock:
            exam = self._latest(exam)
            writing = self.attempts_in_state(exam, AttemptState.WRITING)
            if not allowed and any(
                self.was_shown_keys(attempt.learner_id, exam, attempt) for attempt in writing
            ):
                raise BadugiError("One of them is writing it. Wait until they have finished.")
            return self._change(exam, allows_seen_keys=allowed)

    def _change(self, exam: Exam, may_end_attempts: bool = False, **changes: Any) -> Effects:
        """Change an exam's rules. Every such change comes through here, to be kept fair.

        An attempt that has run out stays over if its learner could know how it went. If the
        change lets in someone who was shut out, the answers are hidden again.
        """
        with self.school_class.lock:
            old = self._latest(exam)
            if old.is_live:
                raise BadugiError("A live quiz has no times or limits to change.")
            new = replace(old, **changes)
            out_of_time = self.attempts_in_state(old, AttemptState.OUT_OF_TIME)
            self._end_for_good([one for one in out_of_time if self.must_stay_over(old, one)])
            if new.learners_see == old.learners_see == "answers" and self._lets_in_more(old, new):
                new = replace(new, learners_see="marks")

            was_writing = self.attempts_in_state(old, AttemptState.WRITING)
            is_writing = self.attempts_in_state(new, AttemptState.WRITING)
            stopped = _without(was_writing, is_writing)
            ended = []
            if new.learners_see != "nothing":
                if stopped and not may_end_attempts:
                    raise BadugiError(
                        f"That would end {pluralise(len(stopped), 'attempt')} for good, since "
                        "marks are shown at once. If you mean to, use “Close it now”."
                    )
                ended = [
                    replace(attempt, finished=new.ended_at(attempt, now()), timed_out=True)
                    for attempt in self.attempts_in_state(new, AttemptState.OUT_OF_TIME)
                ]
            self.school_class.save(new, *ended)
        hidden = old.learners_see if new.learners_see != old.learners_see else ""
        return Effects(reopened=_without(is_writing, was_writing), stopped=stopped, hidden=hidden)

    def _lets_in_more(self, old: Exam, new: Exam) -> bool:
        """Return whether new rules let someone answer whom the old ones did not."""
        if self.state(old) is ExamState.CLOSED:
            return self.state(new) is not ExamState.CLOSED
        before = {learner.id for learner in self.yet_to_finish(old)}
        return any(learner.id not in before for learner in self.yet_to_finish(new))

    def _end_for_good(self, attempts: list[ExamAttempt]) -> None:
        if attempts:
            self.school_class.save(*map(self.ended, attempts), announce=False)

    # A learner's attempt.

    def start_attempt(self, exam: Exam, learner_id: str) -> None:
        self.papers.prepare(exam)  # This can be slow the first time, so it is outside the lock.
        with self.school_class.lock:
            exam = self._latest(exam)
            if reason := self.why_cannot_start(exam, learner_id):
                raise BadugiError(reason)
            if self.attempt_in_progress(learner_id):
                raise BadugiError("Finish your exam first.")
            learner = self.school_class.get(Learner, learner_id)
            attempt = ExamAttempt(new_id(), exam_id=exam.id, learner_id=learner.id, started=now())
            if exam.generated_kind:
                attempt = self._with_own_paper(exam, attempt)
            # More time must not reopen an earlier attempt while this one is being written.
            earlier = [
                self.ended(other)
                for other in self.school_class.unfinished_attempts_by(learner.id)
                if not self.school_class.get(Exam, other.exam_id).is_live
            ]
            self.school_class.save(*earlier, attempt, announce=False)

    def _with_own_paper(self, exam: Exam, attempt: ExamAttempt) -> ExamAttempt:
        number = 1 + max((other.paper_number for other in self.attempts_at(exam)), default=-1)
        sources = self.papers.deal(
            exam, number, lambda question: self.keys.has_seen(attempt.learner_id, question)
        )
        return replace(attempt, paper_number=number, sources=sources)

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
            if attempt_state(exam, attempt, now()) is not AttemptState.WRITING:
                raise BadugiError("The exam was over by then, so that was not counted.")
            for question_id in new_answers:
                question = self.bank(exam, attempt).question(question_id)
                self._check_key_is_unseen(exam, attempt.learner_id, question)
            attempt = replace(
                attempt,
                answers=attempt.answers | new_answers,
                question_index=question_index,
                finished=now() if finish else None,
            )
            self.school_class.save(attempt, announce=False)

    def open_review(self, attempt: ExamAttempt) -> set[str]:
        """Return the ids of the questions whose keys an attempt's review may show.

        The learner is stored as having been shown them, and the attempt is then over for good.
        """
        with self.school_class.lock:
            attempt = self.school_class.get(ExamAttempt, attempt.id)
            exam = self.school_class.get(Exam, attempt.exam_id)
            if exam.learners_see != "answers":
                raise BadugiError("Your teacher is not showing the answers just now.")
            if self.attempt_in_progress(attempt.learner_id):
                raise BadugiError("Finish your exam first.")
            withheld = self.keys.withheld_from_review(attempt.learner_id, exam)
            questions = self.bank_to_mark(exam, attempt).questions
            shown = [question for question in questions if not question.is_among(withheld)]
            ended = [] if attempt.finished else [self.ended(attempt)]
            self.keys.record_showing(exam, shown, [attempt.learner_id], along_with=ended)
            return {question.id for question in shown}


def _check_deadline_is_ahead(closes: datetime | None) -> None:
    if closes and closes <= now():
        raise BadugiError("That deadline has passed. Type a later one, or empty the box.")


def _without(attempts: list[ExamAttempt], others: list[ExamAttempt]) -> list[ExamAttempt]:
    other_ids = {other.id for other in others}
    return [attempt for attempt in attempts if attempt.id not in other_ids]
