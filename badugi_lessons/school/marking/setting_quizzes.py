"""Checking and handing out the quiz that a teacher sets."""

import json
import re
import textwrap

from badugi_lessons.course import lessons
from badugi_lessons.course.quiz import Bank, seal
from badugi_lessons.game.cards import BRACKETED, Card, bracketed

STARTER = lessons.part("starter")
_CARD = re.compile("(?:10|[A2-9TJQK])[cdhs♣♦♥♠]", re.IGNORECASE)
_MEANT_AS_CARDS = re.compile(rf"\[[ ,;]*(?:{_CARD.pattern}[ ,;\ufe0f-]*)+\]", re.IGNORECASE)


def advice(bank: Bank) -> list[str]:
    """What would make a sound bank better. None of it stops the bank from being used."""
    lines = []
    longest = 0
    for number, question in enumerate(bank.questions, start=1):
        where = f"Question {number} ('{question.id}')"
        wrong = [option for option in question.options if not option.correct]
        longest += all(len(question.key.text) > len(option.text) for option in wrong)
        if not all(option.feedback for option in wrong):
            lines.append(f"{where}: a wrong option has no feedback to say why it is wrong.")
        if question.text == "Write the question here.":
            lines.append(f"{where} has not been written yet.")
        if any("of the above" in option.text.casefold() for option in question.options):
            lines.append(f"{where}: options are shuffled, so nothing is sure to be 'above'.")
        texts = [question.text, question.explanation]
        texts += [text for option in question.options for text in (option.text, option.feedback)]
        for typed in dict.fromkeys(_MEANT_AS_CARDS.findall("\n".join(texts))):
            if not BRACKETED.fullmatch(typed):
                right = bracketed(map(Card, _CARD.findall(typed)))
                lines.append(f"{where}: {typed} will not be drawn as cards. Write {right}.")
    if longest > max(3, len(bank.questions) / 2):
        lines.append(
            f"The right option is the longest in {longest} of {len(bank.questions)} questions, "
            "which gives it away."
        )
    return lines


def exam_notebook(bank: Bank) -> bytes:
    """A notebook that holds the quiz, so that a class needs no other file."""
    steps = (
        "# Your exam\n\nChoose **Run ▸ Run All Cells**, and give your name as your teacher has it. "
        "You can change your answers until you finish.\n\n"
        "Then download your hand-in file, and give it to your teacher."
    )
    sealed = "\n".join(textwrap.wrap(seal(bank), 96))
    code = (
        "from badugi_lessons import classroom, widgets\n\n"
        f'exam = classroom.unseal("""\n{sealed}\n""")\nwidgets.Quiz(exam, mode="exam")'
    )
    unrun: dict[str, object] = {
        "execution_count": None,
        "outputs": [],
        "metadata": {"jupyter": {"source_hidden": True}},
    }
    cells = [
        {"cell_type": "markdown", "id": "steps", "source": steps.splitlines(True), "metadata": {}},
        {"cell_type": "code", "id": "exam", "source": code.splitlines(True), **unrun},
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
