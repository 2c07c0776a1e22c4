"""Which quiz the quiz widget is showing, and which attempt at it a learner gets."""

from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.quiz import Attempt, Bank, BankLike, Progress

_LESSON_QUIZZES = {lesson.bank for lesson in lessons.LESSONS} - {"final"}
_MOCK = "mock"  # Which mock exam that is depends on the learner.


class QuizChoice:
    """A widget's own quiz, and any teacher's file that has been opened in its place."""

    def __init__(self, own: BankLike, *, exam_only: bool) -> None:
        self.own: Bank | str = _MOCK if own == _MOCK else quiz.load(own)
        self.own_is_exam_only = exam_only
        self.file: Bank | None = None  # It is kept when they leave it, so that they can go back.
        self.is_file = False  # Whether the file is the quiz on show.
        self._held_mock: Bank | None = None

    @property
    def own_title(self) -> str:
        return self.own.title if isinstance(self.own, Bank) else "Mock exam"

    @property
    def bank(self) -> Bank | str:
        """The quiz on show, or "mock" for the learner's latest or next mock exam."""
        if self.is_file and self.file:
            return self.file
        return self._held_mock or self.own

    @property
    def needs_name(self) -> bool:
        """Whether a name is asked for even in practice. A lesson's short quiz asks for none."""
        return self.is_file or (isinstance(self.own, Bank) and self.own.id not in _LESSON_QUIZZES)

    @property
    def is_exam_only(self) -> bool:
        """Whether practice is ruled out, as it is for an exam notebook wherever it is opened."""
        if self.is_file and self.file and self.file.file:
            return self.file.file.kind == "exam notebook"
        return self.own_is_exam_only

    def open_file(self, bank: Bank) -> None:
        self.file = bank
        self.is_file = True

    def hold_mock(self, bank: Bank) -> None:
        """If a mock exam is on show, keep to that one when the mode changes."""
        if self.bank == _MOCK:
            self._held_mock = bank

    def release_mock(self) -> None:
        self._held_mock = None

    def attempt(self, progress: Progress, mode: str, *, resit: bool) -> Attempt:
        """Return the learner's latest attempt, or else a new one.

        A finished attempt will do, even if the bank has been edited since, unless it is a `resit`.
        """
        attempt = quiz.start(self.bank, progress.learner, mode)
        if resit or attempt.answer_entries:
            return attempt
        previous = quiz.latest_attempt(self.bank, progress, mode)
        if previous and previous.finished and not quiz.has_withheld(previous.bank, progress):
            return previous
        return attempt

    def was_edited_since(self, attempt: Attempt) -> bool:
        return isinstance(self.bank, Bank) and self.bank != attempt.bank

    def other_exams(self, attempt: Attempt, progress: Progress) -> list[Attempt]:
        """Return the learner's other finished exams with this bank's id, oldest first.

        However much the bank has been edited, they may still need to hand these in.
        """
        if attempt.mode != "exam" or not attempt.learner:
            return []
        same_id = quiz.attempts(progress, attempt.bank.id)
        exams = [one for one in same_id if one.mode == "exam" and one.finished]
        return [exam for exam in reversed(exams) if exam.id != attempt.id]
