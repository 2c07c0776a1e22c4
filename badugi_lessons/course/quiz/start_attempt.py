"""Decides which attempt a learner gets when they open a quiz."""

from badugi_lessons._util import BadugiError, true_or_false
from badugi_lessons.course.progress import Progress

from .attempt import OPENING_ENTRY, Attempt, attempts
from .generated import is_mock
from .loading import BankLike, load

MODES = ("practice", "exam")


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
        if last_mock and not last_mock.finished and not fresh:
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
        candidates = (attempt for attempt in attempts(progress) if is_mock(attempt.bank.id))
    else:
        loaded = load(bank)
        same_id = attempts(progress, loaded.id)
        candidates = (attempt for attempt in same_id if attempt.bank.resembles(loaded))
    return next((attempt for attempt in candidates if mode in (None, attempt.mode)), None)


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


def _first_unseen_mock(progress: Progress) -> str:
    seen = {str(opening.get("quiz")) for opening in progress.entries(OPENING_ENTRY)}
    number = 1
    while f"mock-{number}" in seen:
        number += 1
    return f"mock-{number}"
