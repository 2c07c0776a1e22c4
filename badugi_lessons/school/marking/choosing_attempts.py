"""Chooses which of one learner's attempts counts, and says what became of the others.

A function that is given a list of `problems` adds to it what the teacher should know.
"""

from .grades import MarkedAttempt, Problem

ATTEMPTS = ("first", "best", "last")  # The rules for which attempt counts.


def eligible_attempts(
    learner: str, attempts: list[MarkedAttempt], allow_unfinished: bool, problems: list[Problem]
) -> list[MarkedAttempt]:
    """Return the finished attempts, the earliest first, and report the unfinished ones.

    If none is finished and `allow_unfinished` is set, return the one with the most answers.
    """
    finish_times = [
        (attempt.hand_in.finished, index)
        for index, attempt in enumerate(attempts)
        if attempt.hand_in.finished
    ]
    eligible = [attempts[index] for _, index in sorted(finish_times)]
    if allow_unfinished and attempts and not eligible:
        eligible = [max(attempts, key=lambda attempt: len(attempt.hand_in.answers))]

    for attempt in attempts:
        if not attempt.hand_in.finished:
            outcome = "Marked as it stands" if attempt in eligible else "Not marked"
            answered = f"{len(attempt.hand_in.answers)} of {len(attempt.chosen)}"
            message = f"{outcome}: they answered {answered}, and have {attempt.score} right."
            problems.append(
                Problem("unfinished", learner, attempt.file, message, minor=bool(eligible))
            )
    return eligible


def without_copies(
    learner: str, attempts: list[MarkedAttempt], problems: list[Problem]
) -> list[MarkedAttempt]:
    """Return the attempts without any copies of an earlier one, and report the copies."""
    originals: dict[object, MarkedAttempt] = {}
    for attempt in attempts:
        identity = (attempt.hand_in.attempt, frozenset(attempt.hand_in.answers.items()))
        original = originals.setdefault(identity, attempt)
        if original is not attempt:
            message = f"It is a copy of {original.file}, and is counted once."
            problems.append(Problem("duplicate", learner, attempt.file, message, minor=True))
    return list(originals.values())


def index_that_counts(scores: list[int], rule: str) -> int:
    """Return which score counts, of some that are in the order of their attempts.

    >>> [index_that_counts([3, 5, 5, 4], rule) for rule in ATTEMPTS]
    [0, 1, 3]
    """
    if rule == "first":
        return 0
    if rule == "last":
        return len(scores) - 1
    return scores.index(max(scores))


def attempt_that_counts(
    learner: str, attempts: list[MarkedAttempt], rule: str, problems: list[Problem]
) -> MarkedAttempt:
    """Return the first, best or last attempt, as `rule` says, and report the others."""
    counted = attempts[index_that_counts([attempt.score for attempt in attempts], rule)]
    for number, attempt in enumerate(attempts, start=1):
        if attempt is counted:
            continue
        message = (
            f"Attempt {number} of {len(attempts)} scored {attempt.score}. "
            f"The {rule} attempt counts, and scored {counted.score}."
        )
        altered = attempt.hand_in.attempt == counted.hand_in.attempt
        if altered:
            message += " They are the same attempt, so one file has been altered."
        problems.append(Problem("duplicate", learner, attempt.file, message, minor=not altered))

    problems += resit_problems(learner, counted, rule)
    return counted


def resit_problems(learner: str, counted: MarkedAttempt, rule: str) -> list[Problem]:
    """Return a problem if the first attempt is to count, and this one says that it is a later."""
    if rule != "first" or not counted.hand_in.earlier:
        return []
    number = counted.hand_in.earlier + 1
    message = f"This is marked, but it is their attempt {number:,}. Ask for the first."
    return [Problem("resit", learner, counted.file, message)]
