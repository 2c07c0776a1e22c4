"""HTML that is used outside the course: pages to print, and text for other programs."""

import re
from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from badugi_lessons._util import NUMBER_WORDS, capitalise_first, pluralise
from badugi_lessons.course.quiz import Bank, Question
from badugi_lessons.game.cards import SUIT_SYMBOLS, Hand, with_suit_symbols
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.game.ranking import compare, evaluate

from . import cards, markup, styles

# The files in `templates/`, and the names that all of them may use.
TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.do"],
)
TEMPLATES.filters |= {
    "cards": cards.text_with_cards,
    "count": pluralise,
    "formatted": format,
    "in_words": lambda number: NUMBER_WORDS[number],
    "percent": lambda share: f"{share:.0%}",
    "row": markup.row,
    "sentence": capitalise_first,
    "small": markup.small,
    "stack": markup.stack,
    "thousands": lambda number: f"{number:,}",
}
TEMPLATES.globals |= {
    "WRAP": styles.WRAP,
    "badge": markup.badge,
    "bold": markup.bold,
    "details": markup.details,
    "edge": styles.left_border,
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
    "inline_cards": cards.inline_cards,
}
_CARD_IN_TEXT = re.compile(r"\b(?:10|[A2-9JQK])(?P<suit>[♣♦♥♠])")


def fill_template(template: str, **context: object) -> bytes:
    """Fill in one of the templates, and return it as an HTML file."""
    return TEMPLATES.get_template(template).render(context).encode("utf-8", "replace")


def papers(bank: Bank, versions: Mapping[str, Sequence[Question]]) -> bytes:
    """Return a page to print that has each version of a quiz, its key, and the rules."""
    return fill_template(
        "papers.html", title=bank.title, bank=bank, versions=versions, **_RULES_CONTEXT
    )


def rules_sheet() -> bytes:
    """Return a page to print that has only the rules."""
    return fill_template("papers.html", title="The rules of Badugi", versions={}, **_RULES_CONTEXT)


def portable_html(text: str) -> str:
    """Return a bank's text as HTML that is simple enough for any other program to keep."""
    colours = {symbol: cards.SUIT_COLOURS[suit] for suit, symbol in SUIT_SYMBOLS.items()}

    def coloured(card: re.Match[str]) -> str:
        style = f"color:{colours[card['suit']]};background-color:#fff;padding:0 2px"
        return f'<b style="{style}">{card.group()}</b>'

    html = str(escape(with_suit_symbols(text))).replace("\n", "<br>")
    return _CARD_IN_TEXT.sub(coloured, html)
