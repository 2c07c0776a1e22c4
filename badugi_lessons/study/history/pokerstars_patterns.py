"""The forms that the lines and amounts of a PokerStars history take, each with an example."""

import re
from decimal import Decimal

from badugi_lessons._util import BadugiError

# 1,250 or 0.25 or 0,25 or, as in India, 1,25,000
_FIGURE = r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d+|,\d\d(?!\d))?"
_CURRENCY_BEFORE = r"(?:[A-Z]{0,3}[$€£₹¥₽₩₺₴₱₪฿] ?|(?:Rs|kr|CHF)\.? ?)"
_CURRENCY_AFTER = r"(?: ?(?:[€₽]|kr|zł|Kč|lei|Ft))"
_MONEY = f"{_CURRENCY_BEFORE}?{_FIGURE}{_CURRENCY_AFTER}?"
_CARDS = r"[^\[\]]{0,40}"
_NAME = r"(?P<name>.{1,100})"

FIGURE = re.compile(_FIGURE)
_AMBIGUOUS_FIGURE = re.compile(r"[1-9]\d{0,2}\.\d\d0")  # In some countries, 1.250 means 1,250.
SUMMARY_HEADING = "*** SUMMARY ***"

# PokerStars Hand #123:
HEADER = re.compile(
    r"(?i:Poker ?Stars(?:\.\w+)? ?(?:[A-Z][\w&-]* ){0,4}(?:Game|Hand)) ?# ?(?P<id>[\w-]{1,30}) ?:"
)
# Badugi Limit
GAME = re.compile(
    r"(?<!Draw )\bBadugi (Limit|Fixed Limit|Pot Limit)\b|(?<!No )\b(Pot Limit|Limit) Badugi\b",
    re.IGNORECASE,
)
# $0.25/$0.50 USD)
STAKES = re.compile(
    rf"(?P<small>{_MONEY}) ?/ ?(?P<big>{_MONEY})(?:(?:/|,? [Aa]nte ){_MONEY}| - .{{1,20}} Cap -)?"
    r"(?: (?P<currency>[A-Z]{2,4}))?(?:\)| - )"
)
# Table 'Vega' 8-max Seat #3 is the button
TABLE = re.compile(
    r"Table (?:'(?P<quoted_name>.*)'.{0,60}|(?P<bare_name>[^'].{0,100}))"
    r" Seat #(?P<button>\d\d?) is the button"
)
# Seat 1: Owl ($10 in chips) is sitting out
SEAT = re.compile(
    rf"Seat (?P<number>\d\d?): {_NAME} \((?P<stack>{_MONEY}) in chips[^)]*\)(?P<remark>.*)"
)
# Owl: raises $0.25 to $0.50 and is all-in
# Owl: shows [Tc 3s 2s 7h] (3-card: T,7,2)
MOVE = re.compile(
    rf"{_NAME}: (?P<verb>folds|checks|calls|bets|raises|discards|stands pat|shows|mucks hand"
    r"|posts (?:the ante|small blind|big blind|small & big blinds))"
    rf"(?: {_MONEY} to)?(?: (?P<amount>{_MONEY}))?(?: cards?| on)?(?: \[(?P<cards>{_CARDS})\])?"
    r"(?: \((?P<hand_name>[^()]{0,60})\))?(?P<all_in> and is all[- ]in)?"
)
# What follows "Dealt to Owl": [As 2h 3d] [7c]
DEALT_CARDS = re.compile(rf"(?: \[(?P<kept_cards>{_CARDS})\])? \[(?P<cards>{_CARDS})\]")
# Uncalled bet ($0.50) returned to Owl
RETURNED = re.compile(rf"Uncalled bet \((?P<amount>{_MONEY})\) returned to {_NAME}")
# Owl collected $1.81 from side pot-1
COLLECTED = re.compile(rf"{_NAME} collected (?P<amount>{_MONEY}) from (?:main |side )?pot(?:-\d)?")
# Total pot $1.90 | Rake $0.09
TOTAL = re.compile(rf"Total pot (?P<pot>{_MONEY}) .{{0,300}}?\| Rake (?P<rake>{_MONEY})(?: .*)?")
# In the summary, after a player's name: showed [Tc 3s 2s 7h]
OUTCOME = re.compile(rf"\b(?P<verb>showed|mucked) \[(?P<cards>{_CARDS})(?P<closing_bracket>\])?")
# 3-card: T,7,2
HAND_NAME = re.compile(r"(?:Badugi|[123]-card): .*")

# What can follow "Owl: ": the start of a move, or a remark that has no effect on the deal.
MOVE_VERB = re.compile(r"(?:posts|folds|checks|calls|bets|raises|discards|stands|shows)\b")
HARMLESS_REMARK = re.compile(
    r"doesn.t show hand|sits out|is sitting out|has timed out|is (dis)?connec"
)

# Most other sites start a hand with their own name: Full Tilt Poker Game #123
_NAMED_SITE = re.compile(
    r"(?!Poker ?Stars)(?P<site>[A-Z\d][\w. ]{2,24}?)"
    r" (?:(?:Game|Hand) (?:#|History)|- [^#]*HandId: #)"
)
# These sites start a hand without it.
_UNNAMED_SITES = {
    "PartyPoker": re.compile("Hand History [Ff]or Game"),
    "GGPoker": re.compile("Poker Hand #"),
    "the Winning Poker Network": re.compile("Game Hand #"),
    "iPoker": re.compile("GAME #|session sessioncode"),
}


def parse_money(text: str) -> Decimal:
    """Return the number in an amount. A comma before the last two digits is a decimal point.

    >>> parse_money("$1,250"), parse_money("0,25 €")
    (Decimal('1250'), Decimal('0.25'))
    """
    figure = FIGURE.findall(text)[0]
    if _AMBIGUOUS_FIGURE.fullmatch(figure):
        raise BadugiError(f"{text} may be thousands, or it may not. Write it without the dot.")
    if "," in figure:
        figure = re.sub(r",(?=\d\d$)", ".", figure).replace(",", "")
    return Decimal(figure)


def other_site_message(line: str) -> str | None:
    """Return why we cannot read a hand that starts with this line, if it is another site's."""
    site = _other_site_name(line[:200].lstrip("* <"))
    if site is None:
        return None
    return f"This is from {site}. We read PokerStars histories in English, and PHH files."


def _other_site_name(line: str) -> str | None:
    for site, pattern in _UNNAMED_SITES.items():
        if pattern.match(line):
            return site
    match = _NAMED_SITE.match(line)
    if match and not HEADER.match(line):
        return match["site"]
    return None
