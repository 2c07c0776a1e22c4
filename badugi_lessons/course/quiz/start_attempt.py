"""Decides which attempt a learner gets when they open a quiz."""

from itertools import count, islice

from badugi_lessons._util import BadugiError, true_or_false
from badugi_lessons.course.progress import Progress

from .attempt import MODES, OPENING_ENTRY, Attempt, attempts
from .bank import Bank
from .generated import is_mock
from .identity import borrows_id, is_same_quiz
from .loading import BankLike, load

_MAX_MOCKS_SKIPPED = 50  # For holding a question whose key the teacher is withholding.


def start(
    bank: BankLike = "final",
    learner: str | None = None,
    mode: str = "practice",
    fresh: bool = False,
) -> Attempt:
    """Begin a quiz, or carry on with an unfinished attempt unless `fresh` is true.

    "mock" is a new mock exam each time. If the bank has been edited since an unfinished attempt
    began, its answers are kept for the questions that are as they were.

    >>> start("final", "Ana")
    <Attempt at final: 24 questions, 0 answered>
    """
    mode = parse_mode(mode)
    fresh = true_or_false(fresh, "fresh")
    progress = Progress(learner).fixed_to_learner()
    if bank == "mock":
        last_mock = latest_attempt(bank, progress, mode)
        is_under_way = last_mock and not last_mock.finished and not fresh
        if last_mock and is_under_way and not has_withheld(last_mock.bank, progress):
            bank = last_mock.bank.id
        else:
            bank = _first_unseen_mock(progress)
    bank = load(bank)
    previous = latest_attempt(bank, progress, mode)
    attempt = Attempt(bank, progress, mode, number=previous.number + 1 if previous else 1)
    if not previous or previous.finished or fresh:
        return attempt
    if previous.bank == bank:
        return previous
    attempt.bank_was_edited = True
    _copy_unchanged_answers(previous, attempt)
    return attempt


def latest_attempt(bank: BankLike, progress: Progress, mode: str | None = None) -> Attempt | None:
    """Return the learner's last attempt at a quiz, finished or not. "mock" is any mock exam."""
    if bank == "mock":
        mocks = (attempt for attempt in attempts(progress) if is_mock(attempt.bank.id))
        candidates = (attempt for attempt in mocks if not borrows_id(attempt.bank))
    else:
        loaded = load(bank)
        same_id = attempts(progress, loaded.id)
        candidates = (attempt for attempt in same_id if is_same_quiz(attempt.bank, loaded))
    return next((attempt for attempt in candidates if mode in (None, attempt.mode)), None)


def has_withheld(bank: Bank, progress: Progress) -> bool:
    """Return whether the teacher is withholding the key to any of a bank's questions."""
    return any(question.is_among(progress.workspace.withheld) for question in bank.questions)


def parse_mode(text: str) -> str:
    """Return "practice" or "exam", however it was capitalised."""
    mode = str(text).strip().lower()
    if mode not in MODES:
        raise BadugiError(f"The mode is 'practice' or 'exam', not {text!r:.40}.")
    return mode


def _copy_unchanged_answers(previous: Attempt, attempt: Attempt) -> None:
    """Copy the answer to each question whose wording, options and key are as they were."""
    answers = previous.answers
    for question in attempt.bank.questions:
        if question.id in answers:
            old = previous.bank.question(question.id)
            if old.fingerprint == question.fingerprint and old.key.id == question.key.id:
                attempt.answer(question.id, answers[question.id])


def _first_unseen_mock(progress: Progress) -> Bank:
    seen = {str(opening.get("quiz")) for opening in progress.entries(OPENING_ENTRY)}
    names = (f"mock-{number}" for number in count(1))
    for name in islice((name for name in names if name not in seen), _MAX_MOCKS_SKIPPED):
        mock = load(name)
        if not has_withheld(mock, progress):
            return mock
    raise BadugiError(
        "The mock exams hold questions that your teacher has set. "
        "They open again once the answers have been shown."
    )
