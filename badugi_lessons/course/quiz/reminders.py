"""Spaced review: when something that was missed is due, and which question then comes back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from fsrs import Card, Rating, Scheduler

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORD_CONVERTER, Progress

from .attempt import attempt_opened_by
from .bank import Question
from .loading import load, shipped_banks

# A review is due a minute after any miss, and ten minutes after the next right answer.
_FIRST_GAPS = timedelta(minutes=1), timedelta(minutes=10)
# Fuzzing would use the global random stream.
_SCHEDULER = Scheduler(
    learning_steps=_FIRST_GAPS, relearning_steps=_FIRST_GAPS, enable_fuzzing=False
)
RECORD_CONVERTER.register_structure_hook(Card, lambda data, _: Card.from_dict(data))
RECORD_CONVERTER.register_unstructure_hook(Card, Card.to_dict)


@dataclass
class Reminder:
    """Something that was missed, and when to ask it again.

    A quiz's question comes back as it was. A drill or a puzzle comes back with new cards.
    """

    item: str  # As in `Answer`. The names of these fields are in learners' files.
    card: Card  # The scheduler's flash card, which has nothing to do with playing cards.
    level: int = 1
    text: str = ""  # The wording, if the item is a quiz's question.
    opening: str = ""  # The id of the entry that holds that question's bank.

    @property
    def due(self) -> datetime:
        return self.card.due

    def reschedule(self, *, correct: bool, at: datetime) -> None:
        """Put the review off after a right answer, or bring it forward after a wrong one."""
        rating = Rating.Good if correct else Rating.Again
        self.card, _ = _SCHEDULER.review_card(self.card, rating, at)


def can_review(reminder: Reminder, progress: Progress) -> bool:
    """Return whether a review may be asked. One whose key the teacher is withholding may not."""
    is_quiz_question = "/" in reminder.item
    if not is_quiz_question or not progress.workspace.withheld:
        return True
    return question_to_review(reminder, progress) is not None


def question_to_review(reminder: Reminder, progress: Progress) -> Question | None:
    """Return the quiz's question to ask again, or None if there is none or it is withheld."""
    question = _find_question(reminder, progress)
    if question and question.is_among(progress.workspace.withheld):
        return None
    return question


def _find_question(reminder: Reminder, progress: Progress) -> Question | None:
    bank_id, _, question_id = reminder.item.partition("/")
    if not question_id:
        return None
    if bank_id in shipped_banks():
        # The course's own copy comes first, since it may have been corrected.
        with suppress(BadugiError):
            return load(bank_id).question(question_id)
    attempt = attempt_opened_by(reminder.opening, progress)
    return attempt.bank.question(question_id) if attempt else None
