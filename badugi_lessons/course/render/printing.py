"""HTML that is used outside the course: pages to print, and text for other programs."""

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

# The files in `templates/`, and the names that all of them may use.
PAGES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.do"],
)
PAGES.filters |= {
    "cards": cards.with_cards,
    "count": count,
    "formatted": format,
    "in_words": lambda number: NUMBERS[number],
    "percent": lambda share: f"{share:.0%}",
    "row": markup.row,
    "sentence": sentence,
    "small": markup.small,
    "stack": markup.stack,
    "thousands": lambda number: f"{number:,}",
}
PAGES.globals |= {
    "WRAP": styles.WRAP,
    "badge": markup.badge,
    "bold": markup.bold,
    "details": markup.details,
    "edge": styles.edge,
    "heading": markup.heading,
    "join": markup.join,
    "meter": markup.meter,
    "note": markup.note,
    "table": markup.table,
    "tint": styles.tint,
}
_RULES_CONTEXT = {
    "Hand": Hand,
    "compare": compare,
    "draw_hand": cards.hand,
    "evaluate": evaluate,
    "game": BADUGI,
    "inline_cards": cards.inline,
}
_CARD_IN_TEXT = re.compile(r"\b(?:10|[A2-9JQK])(?P<suit>[♣♦♥♠])")


def page(template: str, **context: object) -> bytes:
    """Fill in one of the templates, and return it as an HTML file."""
    return PAGES.get_template(template).render(context).encode("utf-8", "replace")


def papers(bank: Bank, versions: Mapping[str, Sequence[Question]]) -> bytes:
    """Return a page to print that has each version of a quiz, its key, and the rules."""
    return page("papers.html", title=bank.title, bank=bank, versions=versions, **_RULES_CONTEXT)


def rules_sheet() -> bytes:
    """Return a page to print that has only the rules."""
    return page("papers.html", title="The rules of Badugi", versions={}, **_RULES_CONTEXT)


def wording(text: str) -> str:
    """Return a bank's text as HTML that is simple enough for any other program to keep."""
    colours = {symbol: cards.INK[suit] for suit, symbol in SUIT_SYMBOLS.items()}

    def coloured(card: re.Match[str]) -> str:
        style = f"color:{colours[card['suit']]};background-color:#fff;padding:0 2px"
        return f'<b style="{style}">{card.group()}</b>'

    html = str(escape(spelt(text))).replace("\n", "<br>")
    return _CARD_IN_TEXT.sub(coloured, html)
