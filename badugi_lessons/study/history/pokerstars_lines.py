"""Reads the lines of a PokerStars history. Whether they make a legal deal is for `stars`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Limit

from .record import Unit
from .replay import Fault

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "Rs": "INR", "¥": "CNY"}

_SIGN = "[$€£₹¥₽₩₺₴₱₪฿]"
_FIGURE = r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d+|,\d\d(?!\d))?"
_MONEY = rf"(?:[A-Z]{{0,3}}{_SIGN} ?|(?:Rs|kr|CHF)\.? ?)?{_FIGURE}(?: ?(?:[€₽]|kr|zł|Kč|lei|Ft))?"
_CARDS = r"[^\[\]]{0,40}"
_NAME = r"(?P<name>.{1,100})"
HEADER = re.compile(
    r"(?i:Poker ?Stars(?:\.\w+)? ?(?:[A-Z][\w&-]* ){0,4}(?:Game|Hand)) ?# ?(?P<id>[\w-]{1,30}) ?:"
)
# The first line of another site's hand. Most begin with the site's name; these do not.
_UNNAMED = {"Hand History [Ff]or Game": "PartyPoker", "Poker Hand #": "GGPoker"}
_UNNAMED |= {"Game Hand #": "the Winning Poker Network", "(GAME #|session sessioncode)": "iPoker"}
_NAMED = r"(?!Poker ?Stars)([A-Z\d][\w. ]{2,24}?) (?:(?:Game|Hand) (?:#|History)|- [^#]*HandId: #)"
_STAKES = re.compile(
    rf"(?P<small>{_MONEY}) ?/ ?(?P<big>{_MONEY})(?:(?:/|,? [Aa]nte ){_MONEY}| - .{{1,20}} Cap -)?"
    r"(?: (?P<code>[A-Z]{2,4}))?(?:\)| - )"
)
_GAME = re.compile(
    r"(?<!Draw )\bBadugi (Limit|Fixed Limit|Pot Limit)\b|(?<!No )\b(Pot Limit|Limit) Badugi\b", re.I
)
_TABLE = re.compile(
    r"Table (?:'(?P<table>.*)'.{0,60}|(?P<bare>[^'].{0,100})) Seat #(?P<button>\d\d?) is the button"
)
_DIGITS = re.compile(_FIGURE)
_SEAT = re.compile(rf"Seat (?P<chair>\d\d?): {_NAME} \((?P<stack>{_MONEY}) in chips[^)]*\)(.*)")
_MOVE = re.compile(
    rf"{_NAME}: (?P<verb>folds|checks|calls|bets|raises|discards|stands pat|shows|mucks hand"
    r"|posts (?:the ante|small blind|big blind|small & big blinds))"
    rf"(?: {_MONEY} to)?(?: (?P<amount>{_MONEY}))?(?: cards?| on)?(?: \[(?P<cards>{_CARDS})\])?"
    r"(?: \((?P<said>[^()]{0,60})\))?(?P<all_in> and is all[- ]in)?"
)
_DEALT = re.compile(rf"(?: \[(?P<kept>{_CARDS})\])? \[(?P<cards>{_CARDS})\]")
_RETURNED = re.compile(rf"Uncalled bet \((?P<amount>{_MONEY})\) returned to {_NAME}")
_COLLECTED = re.compile(
    rf"{_NAME} collected (?P<amount>{_MONEY}) from (?P<said>(?:main |side )?pot(?:-\d)?)"
)
_TOTAL = re.compile(rf"Total pot (?P<pot>{_MONEY}) .{{0,300}}?\| Rake (?P<rake>{_MONEY})(?: .*)?")
_OUTCOME = re.compile(rf"\b(?P<verb>showed|mucked) \[(?P<cards>{_CARDS})(?P<closed>\])?")
_VERB = re.compile(r"(?:posts|folds|checks|calls|bets|raises|discards|stands|shows)\b")
_NO_EFFECT = re.compile(r"doesn.t show hand|sits out|is sitting out|has timed out|is (dis)?connec")
_NO_CARDS = Hand()
_NEEDS_AMOUNT = ("posts", "calls", "bets", "raises", "discards")
_STREETS = {"DEALING HANDS": 0, "HOLE CARDS": 0, "FIRST DRAW": 1, "SECOND DRAW": 2, "THIRD DRAW": 3}


class Chair(NamedTuple):
    number: int
    stack: int
    away: bool  # Marked as sitting out or out of hand. In a tournament they may still be dealt in.


class Move(NamedTuple):
    line: int
    street: int
    name: str
    verb: str  # The site's own, or "gets", "takes back" or "collects".
    amount: int = 0  # For a discard, the number of cards.
    cards: Hand = _NO_CARDS
    kept: Hand | None = None
    said: str = ""  # The site's name for a hand, or for a pot.
    all_in: bool = False


@dataclass
class Transcript:
    """All that the lines of one hand say."""

    limit: Limit
    stakes: tuple[int, int]
    unit: Unit
    tournament: bool
    table: str = ""
    button: int | None = None
    chairs: dict[str, Chair] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    reshuffles: list[int] = field(default_factory=list)  # The lines that announce one.
    summarised: set[str] = field(default_factory=set)
    total: Move | None = None  # The whole pot, rake included.
    rake: int = 0
    notes: list[str] = field(default_factory=list)

    def amount(self, text: str) -> int:
        return self.unit.read(_number(text))


def split(lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each hand's first line number and lines. A hand that has lost its header still counts."""
    start, hand, ended = 0, list[str](), True
    for number, line in _unglued(lines):
        header = HEADER.match(line)
        if header or (ended and (line.startswith(("Table '", "*** ")) or other_site(line))):
            if hand:
                yield start, hand
            start, hand, ended = number, [], False
        ended = ended or line == "*** SUMMARY ***"
        if start:
            hand.append(line)
    if hand:
        yield start, hand


def other_site(line: str) -> str:
    """Why a hand that starts with this line is not read, if it is another site's."""
    start = line[:200].lstrip("* <")
    named = re.match(_NAMED, start)
    site = next((name for words, name in _UNNAMED.items() if re.match(words, start)), None)
    site = site or (named[1] if named and not HEADER.match(start) else "")
    return site and f"This is from {site}. We read PokerStars histories in English, and PHH files."


def _unglued(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A file that was cut mid-line and then added to has a header on the end of that line."""
    for number, line in enumerate(lines, 1):
        at = line.rfind("PokerStars")
        before_table = at > 0 and "".join(lines[number : number + 1]).lstrip().startswith("Table '")
        if before_table and HEADER.match(line, at):
            yield number, line[:at].strip()
            line = line[at:]
        yield number, line.strip()


def read(start: int, lines: Sequence[str]) -> Transcript:
    sheet = _header(lines[0])
    if "Hand cancelled" in lines or "Hand canceled" in lines:
        raise BadugiError("The site cancelled this hand.")
    if "*** SUMMARY ***" not in lines:
        raise BadugiError("The hand is cut off: it stops before its summary.")
    summary, street, number = lines.index("*** SUMMARY ***"), -1, start
    try:
        for number, line in enumerate(lines[1:summary], start + 1):
            if line.startswith("*** ") and line.endswith(" ***"):
                street = _STREETS.get(line[4:-4], street)
            elif line:
                _read_play(sheet, number, street, line)
        for number, line in enumerate(lines[summary:], start + summary):
            _read_summary(sheet, number, line)
    except BadugiError as error:
        raise Fault(str(error), number) from None
    return sheet


def _number(text: str) -> Decimal:
    figure = _DIGITS.findall(text)[0]
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", figure):
        raise BadugiError(f"{text} may be thousands, or it may not. Write it without the dot.")
    return Decimal(re.sub(r",(?=\d\d$)", ".", figure).replace(",", "") if "," in figure else figure)


def _header(line: str) -> Transcript:
    header = HEADER.match(line)
    if not header:
        lost = (
            "This hand has lost its first line, which names the game and stakes. Or it is from "
            "another site, or in another language: we read PokerStars histories in English."
        )
        raise BadugiError(other_site(line) or lost)
    about = re.sub(r"\{.*\}", "", line[header.end() : header.end() + 400]).strip()
    game, stakes = _GAME.search(about), _STAKES.search(about)
    if not game and (stakes or " - " in about):
        named = about.split(" - ")[0]
        raise BadugiError(f"This is another game, not limit or pot-limit Badugi: {named:.100}.")
    if not game or not stakes:
        raise BadugiError("The first line is cut off or damaged: it lacks the game or the stakes.")
    sign = _DIGITS.sub("", stakes["small"]).strip(". ")
    currency = stakes["code"] or CURRENCIES.get(sign, sign)
    unit = Unit(bool(currency) or "." in stakes[0], currency)
    small, big = (unit.read(_number(stakes[size])) for size in ("small", "big"))
    limit = Limit.POT if "pot" in game[0].casefold() else Limit.FIXED
    return Transcript(limit, (small, big), unit, "tournament #" in about.casefold())


def _read_play(sheet: Transcript, number: int, street: int, line: str) -> None:
    found = _MOVE.fullmatch(line)
    if found and found["name"] in sheet.chairs:
        verb, amount = found["verb"], found["amount"]
        if verb.startswith(_NEEDS_AMOUNT) != bool(amount):
            raise _unreadable(line)
        if not amount:
            size = 0
        else:
            size = Unit().read(_number(amount)) if verb == "discards" else sheet.amount(amount)
        cards = Hand(found["cards"]) if found["cards"] else _NO_CARDS
        said, all_in = found["said"] or "", bool(found["all_in"])
        sheet.moves.append(
            Move(number, street, found["name"], verb, size, cards, None, said, all_in)
        )
    elif street < 0 and (seat := _SEAT.fullmatch(line)):
        name, chair = seat["name"].strip(), int(seat["chair"])
        if name in sheet.chairs or any(chair == other.number for other in sheet.chairs.values()):
            raise BadugiError(f"Seat {chair} or its player, {name}, is listed twice.")
        if chair > 10:
            raise BadugiError(f"No table has a seat {chair}.")
        sheet.chairs[name] = Chair(chair, sheet.amount(seat["stack"]), bool(seat[4]))
    elif not sheet.chairs and (table := _TABLE.fullmatch(line)):
        sheet.table, sheet.button = table["table"] or table["bare"] or "", int(table["button"])
    elif line == "The deck is reshuffled":
        sheet.reshuffles.append(number)
    elif not _read_transfer(sheet, number, street, line) and ' said, "' not in line:
        if found:
            raise BadugiError(f"{found['name']} acts, but has no seat in this hand.")
        _pass_over(sheet, number, line)


def _read_transfer(sheet: Transcript, number: int, street: int, line: str) -> bool:
    """Cards or chips that go to a player."""
    if line.startswith("Dealt to "):
        for name in sorted(sheet.chairs, key=len, reverse=True):  # A name may end in "[As]".
            start = f"Dealt to {name}"
            if line.startswith(start) and (found := _DEALT.fullmatch(line, len(start))):
                kept = None if found["kept"] is None else Hand(found["kept"])
                sheet.moves.append(
                    Move(number, street, name, "gets", 0, Hand(found["cards"]), kept)
                )
                return True
        if line.removeprefix("Dealt to ") in sheet.chairs:  # An opponent's cards, face down.
            return True
    for verb, pattern in (("collects", _COLLECTED), ("takes back", _RETURNED)):
        if (found := pattern.fullmatch(line)) and found["name"] in sheet.chairs:
            amount, pot = sheet.amount(found["amount"]), found.groupdict().get("said", "")
            sheet.moves.append(Move(number, street, found["name"], verb, amount, said=pot))
            return True
    return False


def _pass_over(sheet: Transcript, number: int, line: str) -> None:
    """Comings, goings and prizes do not touch the deal. A line that looks as if it might does."""
    if line.startswith(("Dealt to ", "Uncalled bet (")) or " in chips" in line:
        raise _unreadable(line)
    for name in sorted(sheet.chairs, key=len, reverse=True):
        if line.startswith(f"{name}: "):
            rest = line[len(name) + 2 :]
            if _VERB.match(rest):
                raise _unreadable(line)
            if not _NO_EFFECT.match(rest):
                sheet.notes.append(f"Line {number} is not a known action: {line:.100}")
        if line.startswith((f"{name}: ", f"{name} ")):
            return


def _read_summary(sheet: Transcript, number: int, line: str) -> None:
    if total := _TOTAL.fullmatch(line):
        sheet.total = Move(number, 0, "", "total", sheet.amount(total["pot"]))
        sheet.rake = sheet.amount(total["rake"])
    elif line.startswith("Seat "):
        for name, chair in sheet.chairs.items():
            rest = line.removeprefix(f"Seat {chair.number}: {name} ")
            if rest != line:
                sheet.summarised.add(name)
                if outcome := _OUTCOME.search(rest):
                    if not outcome["closed"]:
                        raise BadugiError("The hand is cut off in its summary.")
                    cards, said = Hand(outcome["cards"]), rest.partition(" with a ")[2]
                    sheet.moves.append(Move(number, 0, name, outcome["verb"], 0, cards, None, said))


def _unreadable(line: str) -> BadugiError:
    return BadugiError(f"This line is damaged, or in a form that we do not know: {line:.100}")
