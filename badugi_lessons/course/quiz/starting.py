"""Which attempt a learner gets when they open a quiz."""

from badugi_lessons._util import BadugiError, flag
from badugi_lessons.course.progress import Progress

from .attempt import ATTEMPT, Attempt, attempts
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
    mode, fresh, progress = read_mode(mode), flag(fresh, "fresh"), Progress(learner).bound()
    if bank == "mock":
        last = latest(bank, progress, mode)
        bank = last.bank.id if last and not (last.finished or fresh) else _unseen_mock(progress)
    chosen = load(bank)
    last = latest(chosen, progress, mode)
    attempt = Attempt(chosen, progress, mode, last.number + 1 if last else 1)
    if not last or last.finished or fresh:
        return attempt
    if last.bank == chosen:
        return last
    attempt.revised = True
    before = {(q.id, q.fingerprint, q.key.id) for q in last.bank.questions}
    for q in chosen.questions:
        if q.id in last.steps and (q.id, q.fingerprint, q.key.id) in before:
            attempt.answer(q.id, last.answers[q.id])
    return attempt


def latest(bank: BankLike, progress: Progress, mode: str | None = None) -> Attempt | None:
    """The learner's last attempt at a quiz, finished or not. "mock" is any mock exam."""
    if bank == "mock":
        found = (one for one in attempts(progress) if is_mock(one.bank.id))
    else:
        chosen = load(bank)
        found = (one for one in attempts(progress, chosen.id) if one.bank.resembles(chosen))
    return next((attempt for attempt in found if mode in (None, attempt.mode)), None)


def read_mode(typed: str) -> str:
    if (mode := str(typed).strip().lower()) not in MODES:
        raise BadugiError(f"The mode is 'practice' or 'exam', not {typed!r:.40}.")
    return mode


def _unseen_mock(progress: Progress) -> str:
    seen = {str(opening.get("quiz")) for opening in progress.entries(ATTEMPT)}
    return next(name for n in range(1, len(seen) + 2) if (name := f"mock-{n}") not in seen)
