"""The order in which a quiz's questions and options are printed."""

from collections.abc import Sequence
from dataclasses import replace

from ..quiz import Bank, Question, digest


def versions(bank: Bank) -> dict[str, list[Question]]:
    """B has its questions in another order, and each right answer under another letter."""
    a = spread(bank.questions, bank.id)
    b = []
    for question in a:
        step = 1 + int(digest("B", question.id), 16) % (len(question.options) - 1)
        b.append(replace(question, options=question.options[step:] + question.options[:step]))
    b.sort(key=lambda question: digest("B", bank.id, question.id))
    if [q.id for q in a] == [q.id for q in b]:
        b.reverse()
    return {"A": a, "B": b}


def spread(questions: Sequence[Question], seed: str) -> list[Question]:
    """The questions with their options shuffled, and the right one as often in each place."""
    turns = sorted(questions, key=lambda question: digest(seed, question.id))
    places = {question.id: turn for turn, question in enumerate(turns)}
    mixed = []
    for question in questions:
        options = [option for option in question.shuffled(seed).options if not option.correct]
        options.insert(places[question.id] % len(question.options), question.key)
        mixed.append(replace(question, options=tuple(options)))
    return mixed
