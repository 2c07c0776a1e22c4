"""Reading the course's questions, to hold their keys to the package."""

import re

from badugi_lessons import quiz


def ask(where):
    """The question at "bank/id"."""
    bank, question = where.split("/")
    return quiz.load(bank).question(question)


def key(bank, question):
    return ask(f"{bank}/{question}").key.text


def cards_in(text):
    return re.findall(r"\[(.*?)\]", text)
