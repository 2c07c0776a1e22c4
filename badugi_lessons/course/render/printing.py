"""HTML that leaves the course: pages for the printer, and wording for other programs."""

import re
from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from badugi_lessons._util import NUMBERS, count, sentence
from badugi_lessons.course.quiz import Bank, Question
from badugi_lessons.game.cards import SUIT_SYMBOLS, Hand, spelt
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.game.ranking import compare, evaluate

from . import cards, markup, styles

PAGES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
PAGES.add_extension("jinja2.ext.do")
PAGES.filters |= {"cards": cards.with_cards, "count": count, "sentence": sentence}
PAGES.filters |= {"spelt": NUMBERS.__getitem__, "f": format}
PAGES.filters |= {piece.__name__: piece for piece in (markup.row, markup.stack, markup.small)}
PAGES.globals |= {"m": markup, "styles": styles}
_FOR_THE_RULES = {
    "game": BADUGI,
    "evaluate": evaluate,
    "compare": compare,
    "Hand": Hand,
    "draw": cards,
}


def page(template: str, **values: object) -> bytes:
    return PAGES.get_template(template).render(values).encode("utf-8", "replace")


def papers(bank: Bank, versions: Mapping[str, Sequence[Question]]) -> bytes:
    """Each version of a quiz, its key, and the rules, with their examples judged here."""
    return page("papers.html", title=bank.title, bank=bank, versions=versions, **_FOR_THE_RULES)


def rules_sheet() -> bytes:
    return page("papers.html", title="The rules of Badugi", versions={}, **_FOR_THE_RULES)


def wording(text: str) -> str:
    """A bank's text as HTML that is simple enough for any other program to keep."""
    inks = {symbol: cards.INK[suit] for suit, symbol in SUIT_SYMBOLS.items()}

    def coloured(card: re.Match[str]) -> str:
        style = f"color:{inks[card[1]]};background-color:#fff;padding:0 2px"
        return f'<b style="{style}">{card[0]}</b>'

    words = str(escape(spelt(text))).replace("\n", "<br>")
    return re.sub(r"\b(?:10|[A2-9JQK])([♣♦♥♠])", coloured, words)
