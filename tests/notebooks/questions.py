"""Reading the course's questions, to hold their keys to the package."""

import re

import nbformat

from badugi_lessons import odds, quiz
from badugi_lessons.course import lessons


def ask(where):
    """The question at "bank/id"."""
    bank, question = where.split("/")
    return quiz.load(bank).question(question)


def key(bank, question):
    return ask(f"{bank}/{question}").key.text


def cards_in(text):
    return re.findall(r"\[(.*?)\]", text)


def whole(share):
    return odds.percent(share, 0)


def one_in(share):
    return round(1 / share)


def prose_of(number):
    """The text of a lesson, by its number, or of another notebook, by its name."""
    pattern = f"{number:02}_*.ipynb" if isinstance(number, int) else f"{number}.ipynb"
    path = next(lessons.NOTEBOOKS.glob(pattern))
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def check_prose(number, claims):
    """The lesson makes each claim, and gives no percentage outside them."""
    prose = rest = prose_of(number)
    for claim in claims:
        assert claim in prose
        rest = rest.replace(claim, "")
    assert re.findall(".{0,30}%", rest) == []


def best_option(where, score):
    """The option whose hand scores most, which has to be the only one that does."""
    scores = {option.text: score(cards_in(option.text)[0]) for option in ask(where).options}
    [best] = [text for text in scores if scores[text] == max(scores.values())]
    return best


def check_keys(keys, explained=None):
    assert {where: ask(where).key.text for where in keys} == {w: str(k) for w, k in keys.items()}
    for where, phrases in (explained or {}).items():
        assert all(phrase in ask(where).explanation for phrase in phrases), (where, phrases)
