"""Reads the lines of one PokerStars hand into a transcript, without judging the play."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Limit

from . import pokerstars_patterns as patterns
from .pokerstars_patterns import SUMMARY_HEADING, other_site_message, parse_money
from .record import Unit
from .replay import LineError

BEFORE_THE_DEAL = -1  # The street of a line that comes before the first heading.

_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "Rs": "INR", "¥": "CNY"}
_STREETS = {"DEALING HANDS": 0, "HOLE CARDS": 0, "FIRST DRAW": 1, "SECOND DRAW": 2, "THIRD DRAW": 3}
_VERBS_WITH_AMOUNT = ("posts", "calls", "bets", "raises", "discards")
_MAX_SEAT_NUMBER = 10
_MAX_HEADER_CHARACTERS = 400
_NO_CARDS = Hand()
_WHOLE_NUMBERS = Unit(cents=False)


class SiteSeat(NamedTuple):
    """A seat as the site lists it. The site's numbers are not the engine's seats."""

    number: int
    stack: int
    away: bool  # Sitting out or out of the hand. In a tournament they may still be dealt in.


class Move(NamedTuple):
    """A line in which a player acts, or in which cards or chips go to a player."""

    line: int
    street: int
    name: str
    verb: str  # The site's own word, or one of ours: "gets", "takes back" or "collects".
    amount: int = 0  # For a discard, this is the number of cards.
    cards: Hand = _NO_CARDS
    hand_name: str = ""  # What the site calls the cards, such as "3-card: T,7,2".
    all_in: bool = False
    kept_cards: Hand = _NO_CARDS  # The cards that the site repeats beside those just drawn.


@dataclass
class Transcript:
    """Everything that the lines of one hand say."""

    limit: Limit
    stakes: tuple[int, int]  # The small and big bet at fixed limit; the blinds at pot limit.
    unit: Unit
    is_tournament: bool
    table: str = ""
    button: int | None = None  # The site's number for the button's seat.
    seats: dict[str, SiteSeat] = field(default_factory=dict)  # By the player's name.
    moves: list[Move] = field(default_factory=list)
    reshuffle_lines: list[int] = field(default_factory=list)
    names_in_summary: set[str] = field(default_factory=set)
    pot: int = 0  # The whole pot, with the rake.
    pot_line: int | None = None  # The line that gives the pot, if there is one.
    rake: int = 0
    notes: list[str] = field(default_factory=list)

    def parse_amount(self, text: str) -> int:
        return self.unit.from_decimal(parse_money(text))

    def names_longest_first(self) -> list[str]:
        """Return the names in the order to try them, since one name can be the start of another."""
        return sorted(self.seats, key=len, reverse=True)

    def totals(self, verb: str, names: Sequence[str]) -> tuple[int, ...]:
        """Return the total amount of each player's moves with this verb."""
        totals = dict.fromkeys(names, 0)
        for move in self.moves:
            if move.verb == verb:
                totals[move.name] += move.amount
        return tuple(totals.values())


def read_transcript(first_line: int, lines: Sequence[str]) -> Transcript:
    """Read the lines of one hand. `first_line` is the number of the first of them in its file."""
    transcript = _read_header(lines[0])
    if "Hand cancelled" in lines or "Hand canceled" in lines:
        raise BadugiError("The site cancelled this hand.")
    if SUMMARY_HEADING not in lines:
        raise BadugiError("The hand is cut off: it stops before its summary.")
    summary_line = first_line + lines.index(SUMMARY_HEADING)
    street = BEFORE_THE_DEAL
    for line_number, line in enumerate(lines[1:], first_line + 1):
        try:
            if line_number >= summary_line:
                _read_summary_line(transcript, line_number, line)
            elif line.startswith("*** ") and line.endswith(" ***"):
                heading = line.removeprefix("*** ").removesuffix(" ***")
                street = _STREETS.get(heading, street)
            elif line:
                _read_play_line(transcript, line_number, street, line)
        except BadugiError as error:
            raise LineError(str(error), line_number) from None
    return transcript


def _read_header(line: str) -> Transcript:
    """Start a transcript from a hand's first line, which names the game and the stakes."""
    header = patterns.HEADER.match(line)
    if not header:
        no_header = (
            "This hand has lost its first line, which names the game and stakes. Or it is from "
            "another site, or in another language: we read PokerStars histories in English."
        )
        raise BadugiError(other_site_message(line) or no_header)
    description = line[header.end() :][:_MAX_HEADER_CHARACTERS]
    description = re.sub(r"\{.*\}", "", description).strip()  # A Home Game's club is in braces.
    game = patterns.GAME.search(description)
    stakes = patterns.STAKES.search(description)
    if not game and (stakes or " - " in description):
        game_name = description.split(" - ")[0]
        raise BadugiError(f"This is another game, not limit or pot-limit Badugi: {game_name:.100}.")
    if not game or not stakes:
        raise BadugiError("The first line is cut off or damaged: it lacks the game or the stakes.")
    unit = _choose_unit(stakes)
    small_stake = unit.from_decimal(parse_money(stakes["small"]))
    big_stake = unit.from_decimal(parse_money(stakes["big"]))
    return Transcript(
        limit=Limit.POT if "pot" in game[0].casefold() else Limit.FIXED,
        stakes=(small_stake, big_stake),
        unit=unit,
        is_tournament="tournament #" in description.casefold(),
    )


def _choose_unit(stakes: re.Match[str]) -> Unit:
    """Return cents if the stakes have a currency or a decimal point, and otherwise chips."""
    symbol = patterns.FIGURE.sub("", stakes["small"]).strip(". ")
    currency = stakes["currency"] or _CURRENCIES.get(symbol, symbol)
    return Unit(cents=bool(currency) or "." in stakes[0], currency=currency)


def _read_play_line(transcript: Transcript, line_number: int, street: int, line: str) -> None:
    """Read one line that comes between the header and the summary."""
    move = patterns.MOVE.fullmatch(line)
    if move and move["name"] in transcript.seats:
        _read_move(transcript, line_number, street, move)
        return
    is_read = (
        _read_table_line(transcript, line_number, street, line)
        or _read_dealt_cards(transcript, line_number, street, line)
        or _read_payment(transcript, line_number, street, line)
    )
    is_chat = ' said, "' in line
    if is_read or is_chat:
        return
    if move:
        raise BadugiError(f"{move['name']} acts, but has no seat in this hand.")
    _check_unknown_line(transcript, line_number, line)


def _read_move(transcript: Transcript, line_number: int, street: int, match: re.Match[str]) -> None:
    name, verb, amount_text = match.group("name", "verb", "amount")
    if verb.startswith(_VERBS_WITH_AMOUNT) != bool(amount_text):
        raise _unreadable_line_error(match.string)
    if not amount_text:
        amount = 0
    elif verb == "discards":  # This is a number of cards, so it is never turned into cents.
        amount = _WHOLE_NUMBERS.from_decimal(parse_money(amount_text))
    else:
        amount = transcript.parse_amount(amount_text)
    cards = Hand(match["cards"]) if match["cards"] else _NO_CARDS
    hand_name = match["hand_name"] or ""
    all_in = bool(match["all_in"])
    transcript.moves.append(Move(line_number, street, name, verb, amount, cards, hand_name, all_in))


def _read_table_line(transcript: Transcript, line_number: int, street: int, line: str) -> bool:
    """Read a line that gives a seat, the table or a reshuffle. Return whether this is one."""
    seat = patterns.SEAT.fullmatch(line) if street == BEFORE_THE_DEAL else None
    if seat:
        _add_seat(transcript, seat)
        return True
    table = None if transcript.seats else patterns.TABLE.fullmatch(line)
    if table:
        transcript.table = table["quoted_name"] or table["bare_name"] or ""
        transcript.button = int(table["button"])
        return True
    if line == "The deck is reshuffled":
        transcript.reshuffle_lines.append(line_number)
        return True
    return False


def _add_seat(transcript: Transcript, match: re.Match[str]) -> None:
    name = match["name"].strip()
    number = int(match["number"])
    if name in transcript.seats or any(number == seat.number for seat in transcript.seats.values()):
        raise BadugiError(f"Seat {number} or its player, {name}, is listed twice.")
    if number > _MAX_SEAT_NUMBER:
        raise BadugiError(f"No table has a seat {number}.")
    stack = transcript.parse_amount(match["stack"])
    transcript.seats[name] = SiteSeat(number, stack, away=bool(match["remark"]))


def _read_dealt_cards(transcript: Transcript, line_number: int, street: int, line: str) -> bool:
    """Read a line that deals cards to a player. Return whether this is one."""
    if not line.startswith("Dealt to "):
        return False
    rest = line.removeprefix("Dealt to ")
    for name in transcript.names_longest_first():  # A name may even end in "[As]".
        if not rest.startswith(name):
            continue
        if match := patterns.DEALT_CARDS.fullmatch(rest, len(name)):
            kept_cards = Hand(match["kept_cards"]) if match["kept_cards"] else _NO_CARDS
            cards = Hand(match["cards"])
            move = Move(line_number, street, name, "gets", cards=cards, kept_cards=kept_cards)
            transcript.moves.append(move)
            return True
    return rest in transcript.seats  # An opponent's cards are face down, so the line names none.


def _read_payment(transcript: Transcript, line_number: int, street: int, line: str) -> bool:
    """Read a line that gives a player a pot or an uncalled bet. Return whether this is one."""
    for verb, pattern in (("collects", patterns.COLLECTED), ("takes back", patterns.RETURNED)):
        match = pattern.fullmatch(line)
        if match and match["name"] in transcript.seats:
            amount = transcript.parse_amount(match["amount"])
            transcript.moves.append(Move(line_number, street, match["name"], verb, amount))
            return True
    return False


def _check_unknown_line(transcript: Transcript, line_number: int, line: str) -> None:
    """Refuse a line that we cannot read, if it looks as though it might affect the deal.

    Other lines, such as those about arrivals, departures and tournament prizes, are passed over.
    """
    if line.startswith(("Dealt to ", "Uncalled bet (")) or " in chips" in line:
        raise _unreadable_line_error(line)
    for name in transcript.names_longest_first():
        if line.startswith(f"{name} "):
            return
        if line.startswith(f"{name}: "):
            rest = line.removeprefix(f"{name}: ")
            if patterns.MOVE_VERB.match(rest):
                raise _unreadable_line_error(line)
            if not patterns.HARMLESS_REMARK.match(rest):
                transcript.notes.append(f"Line {line_number} is not a known action: {line:.100}")
            return


def _read_summary_line(transcript: Transcript, line_number: int, line: str) -> None:
    if total := patterns.TOTAL.fullmatch(line):
        transcript.pot = transcript.parse_amount(total["pot"])
        transcript.pot_line = line_number
        transcript.rake = transcript.parse_amount(total["rake"])
    elif line.startswith("Seat "):
        for name, seat in transcript.seats.items():
            prefix = f"Seat {seat.number}: {name} "
            if line.startswith(prefix):
                transcript.names_in_summary.add(name)
                _read_outcome(transcript, line_number, name, line.removeprefix(prefix))


def _read_outcome(transcript: Transcript, line_number: int, name: str, text: str) -> None:
    """Read the cards, if there are any, that the summary says a player showed or mucked."""
    match = patterns.OUTCOME.search(text)
    if not match:
        return
    if not match["closing_bracket"]:
        raise BadugiError("The hand is cut off in its summary.")
    move = Move(
        line_number,
        street=0,
        name=name,
        verb=match["verb"],
        cards=Hand(match["cards"]),
        hand_name=text.partition(" with a ")[2],
    )
    transcript.moves.append(move)


def _unreadable_line_error(line: str) -> BadugiError:
    return BadugiError(f"This line is damaged, or in a form that we do not know: {line:.100}")
