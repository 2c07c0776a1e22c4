"""Tells the course's own quizzes from a teacher's bank that has the same id as one of them."""

from .bank import Bank
from .generated import is_mock, skill_of
from .loading import load, shipped_banks

_MOCK_QUESTIONS = 24


def borrows_id(bank: Bank) -> bool:
    """Return whether a bank has the id of one of the course's banks, without being that bank.

    A reworded question makes no difference, so that a correction to the course undoes no pass.

    >>> from dataclasses import replace
    >>> final = load("final")
    >>> borrows_id(final), borrows_id(replace(final, questions=final.questions[:2]))
    (False, True)
    """
    if is_mock(bank.id):
        all_generated = all(skill_of(bank, question) for question in bank.questions)
        return not all_generated or len(bank.questions) != _MOCK_QUESTIONS
    if bank.id not in shipped_banks():
        return False
    original = load(bank.id)
    same_size = len(bank.questions) == len(original.questions)
    same_questions = same_size and bank.count_shared(original) == len(original.questions)
    return not same_questions or bank.pass_mark != original.pass_mark


def id_in_progress(bank: Bank) -> str:
    """Return the id under which a bank's scores, solved exercises and reviews are counted."""
    return f"{bank.id} (borrowed)" if borrows_id(bank) else bank.id


def is_same_quiz(first: Bank, second: Bank) -> bool:
    """Return whether an attempt at one bank counts as an attempt at the other."""
    return first.resembles(second) and borrows_id(first) == borrows_id(second)
