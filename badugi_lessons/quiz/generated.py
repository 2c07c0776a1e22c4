"""Quizzes made from a seed."""

from .bank import Bank


def named(name: str) -> Bank | None:
    return None
