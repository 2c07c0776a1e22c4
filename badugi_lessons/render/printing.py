"""HTML that leaves the course: pages for the printer, and wording for other programs."""

import re
from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from .._util import NUMBERS, count, sentence
from ..cards import SUIT_SYMBOLS, Hand, spelt
from ..engine import BADUGI
from ..marking import Marks
from ..markup import stack
from ..quiz import Bank, Question
from ..ranking import compare, evaluate
from . import cards
from .class_report import class_findings, class_summary

_PAGES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_PAGES.filters |= {"cards": cards.with_cards, "count": count, "sentence": sentence}
_PAGES.filters["spelt"] = NUMBERS.__getitem__


def _page(template: str, **values: object) -> bytes:
    return _PAGES.get_template(template).render(values).encode("utf-8", "replace")


def papers(bank: Bank, versions: Mapping[str, Sequence[Question]]) -> bytes:
    """Each version of a quiz, its key, and the rules, with their examples judged here."""
    tools = {"evaluate": evaluate, "compare": compare, "Hand": Hand, "draw": cards}
    return _page(
        "papers.html", title=bank.title, bank=bank, versions=versions, game=BADUGI, **tools
    )


def report_page(marks: Marks) -> bytes:
    body = stack(class_summary(marks), class_findings(marks))
    return _page("report.html", title=f"Class report: {marks.bank.title}", report=body)


def wording(text: str) -> str:
    """A bank's text as HTML that is simple enough for any other program to keep."""
    inks = {symbol: cards.INK[suit] for suit, symbol in SUIT_SYMBOLS.items()}

    def coloured(card: re.Match[str]) -> str:
        style = f"color:{inks[card[1]]};background-color:#fff;padding:0 2px"
        return f'<b style="{style}">{card[0]}</b>'

    words = str(escape(spelt(text))).replace("\n", "<br>")
    return re.sub(r"\b(?:10|[A2-9JQK])([♣♦♥♠])", coloured, words)
