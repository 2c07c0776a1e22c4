"""The HTML that is written to files. `render` draws it; this says only what is wanted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..drawable import Drawable
from ..quiz import Bank, Question
from ..quiz.bank import digest

if TYPE_CHECKING:
    from .report import Report


class _Html(Drawable):
    @property
    def html(self) -> str:
        return str(self._repr_html_())

    @property
    def content(self) -> bytes:
        return self.html.encode("utf-8", "replace")


@dataclass(frozen=True)
class Wording(_Html):
    """A bank's text as HTML that is simple enough for any other program to keep."""

    text: str


@dataclass(frozen=True)
class ReportPage(_Html):
    report: Report


@dataclass(frozen=True)
class Papers(_Html):
    """Two versions of a quiz on paper, their keys, and a sheet of the rules."""

    bank: Bank

    @property
    def versions(self) -> dict[str, list[Question]]:
        """B has its questions in another order, and each right answer under another letter."""
        a = spread(self.bank.questions, self.bank.id)
        b = []
        for question in a:
            step = 1 + int(digest("B", question.id), 16) % (len(question.options) - 1)
            b.append(replace(question, options=question.options[step:] + question.options[:step]))
        b.sort(key=lambda question: digest("B", self.bank.id, question.id))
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
