"""Orders a quiz's options and questions so that their order gives nothing away."""

from collections.abc import Sequence
from dataclasses import replace

from badugi_lessons.course.quiz import Bank, Question, short_hash


def with_balanced_keys(questions: Sequence[Question], seed: str) -> list[Question]:
    """Return the questions with shuffled options, and the right one as often under each letter."""
    in_random_order = sorted(questions, key=lambda question: short_hash(seed, question.id))
    turns = {question.id: turn for turn, question in enumerate(in_random_order)}
    shuffled = []
    for question in questions:
        options = [option for option in question.shuffled(seed).options if not option.correct]
        options.insert(turns[question.id] % len(question.options), question.key)
        shuffled.append(replace(question, options=tuple(options)))
    return shuffled


def paper_versions(bank: Bank) -> dict[str, list[Question]]:
    """Return versions A and B of a printed quiz.

    B has its questions in another order, and each right answer under another letter.
    """
    version_a = with_balanced_keys(bank.questions, bank.id)
    version_b = []
    for question in version_a:
        options = question.options
        shift = 1 + int(short_hash("B", question.id), 16) % (len(options) - 1)
        version_b.append(replace(question, options=options[shift:] + options[:shift]))
    version_b.sort(key=lambda question: short_hash("B", bank.id, question.id))
    if [question.id for question in version_a] == [question.id for question in version_b]:
        version_b.reverse()
    return {"A": version_a, "B": version_b}
