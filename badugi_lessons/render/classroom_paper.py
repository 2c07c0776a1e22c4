"""Pages for the printer: a quiz in two versions, their keys, and the rules on one sheet."""

from collections.abc import Sequence

from markupsafe import Markup

from ..cards import Hand
from ..classroom.pages import Papers
from ..engine import BADUGI
from ..quiz import Bank, Question
from ..ranking import compare, evaluate
from ..words import NUMBERS, count, sentence
from . import cards
from .markup import Content, bold, join, row, tag

_ANY_PAGE = """
@page { margin: 12mm }
html { color: #16191d; background: #fff; font-family: system-ui, sans-serif }
html { print-color-adjust: exact; -webkit-print-color-adjust: exact }
"""
_PAPERS = """
body { max-width: 186mm; margin: 0 auto; font-size: 10pt; line-height: 1.35 }
main { overflow-wrap: anywhere }
section { break-before: page }
h1 { font-size: 16pt; margin: 0 0 6pt }
h2 { font-size: 12pt; margin: 10pt 0 3pt }
p { margin: 0 0 5pt }
.blank { flex: 1 1 auto; border-bottom: 1px solid; padding-top: 10pt }
.questions { columns: 2 70mm; column-gap: 8mm; margin-top: 10pt }
.question { break-inside: avoid; padding-bottom: 8pt; white-space: pre-line }
ol { margin: 2pt 0 0; padding-left: 20pt }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: 2pt 6pt 2pt 0; border-bottom: 1px solid #c5c9ce }
@media print { th { white-space: nowrap } }
tr { break-inside: avoid }
#rules { font-size: 9.5pt }
fieldset { margin: 16px 0; border: 1px solid #8b9299; border-radius: 8px }
label { display: inline-block; margin: 4px 14px 4px 0 }
@media screen { section { border-top: 2px dashed #8b9299; padding: 24px 12px } }
@media print { fieldset { display: none } }
"""


def document(title: str, style: str, *body: Content) -> Markup:
    """A whole HTML file, which needs nothing from the network."""
    head = tag(
        "head",
        Markup('<meta charset="utf-8">'),
        Markup('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", title),
        tag("style", Markup(_ANY_PAGE + style)),
    )
    page = tag("html", head, tag("body", tag("main", *body)), lang="en-GB")
    return join(Markup("<!DOCTYPE html>\n"), page, "\n")


def _table(headings: Sequence[str], rows: Sequence[Sequence[Content]]) -> Markup:
    head = tag("thead", tag("tr", [tag("th", name, scope="col") for name in headings]))
    return tag("table", head, tag("tbody", [tag("tr", [tag("td", c) for c in r]) for r in rows]))


def _version(bank: Bank, name: str, questions: Sequence[Question]) -> Content:
    asked = [
        tag(
            "div",
            bold(f"{number}. "),
            cards.with_cards(question.text),
            tag("ol", [tag("li", cards.with_cards(o.text)) for o in question.options], type="A"),
            class_="question",
        )
        for number, question in enumerate(questions, start=1)
    ]
    size = f"{count(len(questions), 'question')}; the pass mark is {bank.pass_mark}."
    blanks = [("Name", 4), ("Class", 1), ("Score", 1)]
    return [
        tag("h1", f"{bank.title}: version {name}"),
        tag("p", f"Circle one letter for each question. {size}"),
        row(tag("span", label, class_="blank", style=f"flex-grow:{n}") for label, n in blanks),
        tag("div", asked, class_="questions"),
        row(tag("span", f"End of version {name}. Name again", class_="blank")),
    ]


def _key(bank: Bank, name: str, questions: Sequence[Question]) -> Content:
    rows: list[list[Content]] = [
        [n, bold(q.key_letter), cards.with_cards(q.key.text), q.topic]
        for n, q in enumerate(questions, start=1)
    ]
    return [
        tag("h1", f"{bank.title}: answer key for version {name}"),
        tag("p", f"For the teacher. The pass mark is {bank.pass_mark} of {len(questions)}."),
        _table(["Question", "Letter", "Answer", "Topic"], rows),
    ]


def rules_sheet() -> Content:
    """The rules. Every example is judged by the evaluator, and the stakes are the engine's."""
    game = BADUGI
    values = map(
        evaluate, ["Ac 2d 3h 4s", "5c 6d 9h Ks", "As 2h 3d 3c", "As 2s 3s 4h", "4h 7h 9h Qh"]
    )
    examples: list[list[Content]] = [
        [
            tag("div", cards.hand(value.hand, "small", dead=value.dead), style="width:125px"),
            tag("b", sentence(str(value)), style="white-space:nowrap"),
            [tag("div", cards.with_cards(reason)) for reason in value.reasons]
            or "Every card counts.",
        ]
        for value in values
    ]
    one, other = Hand("2c 4d 6h 8s"), Hand("4c 5d 6s 7h")
    rounds: list[list[Content]] = [
        [
            number + 1,
            "Each player draws" if street.draw else "Blinds, then the deal",
            "First player left of the button" if number else "Player left of the big blind",
            count(game.bet_size(number), "chip"),
        ]
        for number, street in enumerate(game.streets)
    ]
    size = NUMBERS[game.hand_size]
    return [
        tag("h1", "The rules of Badugi"),
        tag(
            "p",
            f"Two to {NUMBERS[game.max_players]} players, one 52-card deck and play chips. Each "
            f"player holds {size} hidden cards, and no cards are shared. ",
            bold("The lowest hand wins."),
        ),
        tag("h2", "Which cards count"),
        tag(
            "p",
            "Cards count together only if no two share a rank or a suit. Choose as many as you "
            f"can, and then the lowest; the rest are dead. When all {size} count, the hand is a ",
            bold("badugi"),
            ". Aces are low, and runs mean nothing.",
        ),
        _table(["Best hand first", "Its name", "Why"], examples),
        tag("h2", "Which hand wins"),
        tag(
            "p",
            "More counting cards always beat fewer. Between hands of one size, compare the top "
            "cards, then the next down: the lower wins. Suits and dead cards never break a tie, "
            "so equal hands split the pot.",
        ),
        tag("p", cards.inline(one), " against ", cards.inline(other), f": {compare(one, other)}"),
        tag("h2", "A deal"),
        tag(
            "p",
            "The button marks the dealer, and moves one seat left after each deal. The next two "
            f"players put in the small blind ({game.small_blind} chips) and the big blind "
            f"({game.big_blind}). With two players, the button puts in the small blind.",
        ),
        _table(["Betting round", "Before it", "Who acts first", "A bet or raise is"], rounds),
        tag("h2", "Betting"),
        tag(
            "p",
            "With no bet to match, check (pass) or bet. Facing a bet, fold (give up), call (match "
            f"it) or raise. A round allows {NUMBERS[game.cap or 0]} bets, counting raises and the "
            "big blind. It ends when everyone still in has had a turn and has matched the bet.",
        ),
        tag("h2", "Drawing and the showdown"),
        tag(
            "p",
            f"There are {NUMBERS[game.draws]} draws. Starting left of the button, throw away up to "
            f"{size} cards and take as many new ones. Keeping them all is standing pat. After the "
            "last betting round, everyone still in shows their cards and the best hand takes the "
            "pot. If all the others fold, the last player wins without showing.",
        ),
    ]


def papers(wanted: Papers) -> Markup:
    bank, versions = wanted.bank, wanted.versions.items()
    parts = {f"Version {name}": _version(bank, name, asked) for name, asked in versions}
    parts |= {f"Key {name}": _key(bank, name, asked) for name, asked in versions}
    parts["Rules"] = rules_sheet()
    ids = {label: label.lower().replace(" ", "-") for label in parts}
    boxes = [
        tag(
            "label",
            tag("input", type="checkbox", checked="Key" not in p, id=f"print-{ids[p]}"),
            f" {p}",
        )
        for p in parts
    ]
    unticked = ", ".join(f"main:has(#print-{i}:not(:checked)) #{i}" for i in ids.values())
    return document(
        bank.title,
        f"{_PAPERS}{unticked} {{ display: none }}",
        tag("fieldset", tag("legend", "Parts to print"), boxes),
        [tag("section", content, id=ids[label]) for label, content in parts.items()],
    )
