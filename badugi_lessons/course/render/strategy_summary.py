"""The strategy card: the lessons' rules of thumb, with figures from the package."""

from markupsafe import Markup

from badugi_lessons.study import odds

from .markup import Content, bold, heading, small, stack, table, tag, text
from .printing import fill_template

# The rungs of `odds.LADDER`, as the lessons say them.
_RUNGS = (
    "A seven tri or better, a jack badugi or better, or a king or queen badugi "
    "with a seven tri under it",
    "Any badugi, or an eight tri or better",
    "Any badugi, or a nine tri or better",
    "Any badugi, a nine tri or better, or any two cards up to a four",
    "Any badugi, a nine tri or better, or any two cards up to a five",
    "Any badugi, a nine tri or better, or any two cards up to a six",
    "Any badugi, a nine tri or better, or any two cards up to an eight",
    "Every hand",
)
_RULES = {
    "Drawing": (
        "At the first draw, keep a nine tri or better and draw one. From a tri such as J-4-A, keep "
        "only the two low cards. A ten tri is a close choice.",
        "Stand pat with a ten badugi or better. To break a badugi is to throw its top card. At the "
        "first draw, break a king or queen that has a five tri or better under it. Seldom break at "
        "the last draw.",
        "To snow is to stand pat with no badugi, as a bluff. Do it with hands that have little to "
        "lose, and not with a six tri or better, or against two players.",
    ),
    "Betting": (
        "When you drew fewer cards than your opponent, usually bet.",
        "After the first draw, call a small bet with a nine tri or better. Give up poor draws when "
        "the bet doubles.",
        "On the river, bet a jack badugi or better when one player drew and checked. Do not fold a "
        "badugi to one bet from a player who drew.",
        "With three in the pot, hardly ever call a pat player's river bet with only a tri.",
    ),
}


def _rung(hands: odds.Range) -> str:
    return _RUNGS[odds.LADDER.index(hands)]


def strategy_card() -> Markup:
    """Draw the card, for fixed limit at a table of six."""
    opens = [
        [bold(seat), _rung(hands), odds.percent(hands.share, 0)]
        for seat, hands in odds.OPENING_RANGES.items()
    ]
    raisers = {"Early": "Early or middle", "Cutoff": "Cutoff", "Button": "Button"}
    answers = [
        [
            bold(label),
            _rung(odds.chart_entry("Small blind", raiser).raises),
            _rung(odds.chart_entry("Big blind", raiser).stays),
        ]
        for raiser, label in raisers.items()
    ]
    chances = [
        [bold(label), *(odds.percent(odds.to_badugi(hand, draws), 0) for draws in (3, 2, 1))]
        for label, hand in (("Drawing one", "As 2h 3d Kd"), ("Drawing two", "As 2h Qs Kh"))
    ]
    return stack(
        small(
            "For fixed limit at a table of six. A tri is a three-card hand: 8-4-A is an eight tri. "
            "“Two cards up to a four” are two that both count, such as 4-2 in different suits."
        ),
        heading("First in: raise or fold"),
        table(["Your seat", "Raise with", "Hands"], opens, "What to open"),
        heading("Facing one raise"),
        table(["Raiser", "Raise again with", "In the big blind, play"], answers, "Facing a raise"),
        small(
            "Fold the rest. The big blind raises again with a badugi, and calls with its others."
        ),
        [_rules(title, rules) for title, rules in _RULES.items()],
        heading("The chance of a badugi"),
        table(["Draws left", "Three", "Two", "One"], chances, "The chance of a badugi"),
        text("A call needs to win this share of the time: the call, divided by the pot after it."),
        gap=6,
    )


def _rules(title: str, rules: tuple[str, ...]) -> Content:
    items = [tag("li", rule) for rule in rules]
    return [heading(title), tag("ul", items, style="margin:0;padding-left:20px;font-size:14px")]


def strategy_card_page() -> bytes:
    """Return the card as a page to print."""
    return fill_template("strategy_card.html", title="Badugi strategy card", card=strategy_card())
