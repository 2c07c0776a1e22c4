"""Reads PHH, the open format for poker hand histories. A .phhs file holds several hands."""

import re
import tomllib
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise, zip_longest
from math import floor
from typing import Any, NamedTuple

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import UNKNOWN, Card, Hand
from badugi_lessons.game.engine import Deal, Rules, check_players, events as ev, first_cards

from . import phh_rules
from .phh_rules import Fields, rounded
from .record import Place, Record, Unit, prizes
from .replay import Fault, Replay

FIELD = re.compile(r"""\s*["']?(?:variant|starting_stacks|actions)["']?\s*=""")
_TITLE = re.compile(r"""\s*\[ ?["']?([\w .-]{1,60}?)["']? ?\]\s*(?:#.*)?""")
_ACTION = re.compile(
    r"d (?P<board>db) (?P<shared>\S+)|d (?P<deal>dh) p(?P<to>\d\d?) (?P<dealt>\S+)"
    r"|p(?P<by>\d\d?) (?:(?P<plain>f|cc|pb)|cbr (?P<amount>\d[\d,]{0,24}(?:\.\d{1,20})?)"
    r"|(?P<verb>sd|sm)(?: (?P<cards>\S+))?)"
)
_FRACTION = re.compile(r"cbr\s+[\d,]+\.(?!9{6})0{0,5}[1-9]")
_AMOUNTS = ("antes", "blinds_or_straddles", "bring_in", "small_bet", "big_bet", "starting_stacks")
_MOST_DOTS = 2000  # tomllib takes many seconds over one key with thousands of them.
_MOST_RAKE = 0.1  # Of the pot. If more than this has gone missing, the file is wrong.


class Step(NamedTuple):
    number: int  # In the list of actions, from 1.
    text: str
    seat: int
    verb: str
    cards: Hand
    amount: int


def split(lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each hand's first line number and lines, so that a damaged hand spoils no other."""
    starts = [at for at, line in enumerate(lines) if "[" in line and _TITLE.fullmatch(line)]
    if not starts or any(map(FIELD.match, lines[: starts[0]])):
        starts = [0, *(at for at in starts if lines[at].strip("[] ").isdigit())]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield start + 1, list(lines[start:end])


def hand_id(lines: Sequence[str]) -> str:
    title = _TITLE.fullmatch(lines[0])
    return title[1] if title else ""


def read(file: str, start: int, lines: Sequence[str]) -> Record:
    values = _toml(start, lines)
    fields = Fields(values, _unit(values))
    game, players = phh_rules.game_of(fields), len(fields.get("starting_stacks", list))
    check_players(game, players)
    rules, posts = phh_rules.read(fields, players)
    given = fields.per_seat("players", players) if "players" in fields else [""] * players
    names = [str(name) or f"Player {seat + 1}" for seat, name in enumerate(given)]
    steps = list(_steps(fields, players))
    opening = next((step.verb for step in steps if step.verb != "dh"), "")
    if opening == "cbr" and not rules.draws:
        rules = rules.but(bring_in=0)  # The bring-in chose to open for a full bet.
    stacks = [round(stack) for stack in fields.shares("starting_stacks", players)]
    first, later = _dealing(rules, steps, players)
    due = [whole_number(at, "A reshuffle's place") for at in fields.get("_reshuffles", list, [])]
    folds = [tuple(fold) for fold in fields.get("_all_in_folds", list, []) if type(fold) is list]
    gone = [(s, at) for s in range(players) for at in range(8) if (s + 1, at) in folds]
    deal = Deal.recorded(rules, stacks, first, later, _shown(steps, players), posts, due, gone)
    replay = Replay(deal, names, fields.unit)
    _play(replay, steps)
    collected = _collected(replay, fields)
    owner = whole_number(values["_owner"], "_owner", 1, players) - 1 if "_owner" in fields else None
    number, event = values.get("hand", hand_id(lines)), values.get("event", values.get("table", ""))
    about = fields.unit, str(number), str(event), Place(file, start)
    return Record(tuple(names), replay.deal, collected, owner, *about, tuple(replay.notes))


def _toml(start: int, lines: Sequence[str]) -> dict[str, Any]:
    body = ["", *lines[1:]] if _TITLE.fullmatch(lines[0]) else lines
    try:
        if sum(line.count(".") for line in body) > _MOST_DOTS:
            raise ValueError("It has far too many dots")
        values = tomllib.loads("\n".join(body), parse_float=Decimal)
        repr(values)  # Python refuses to print a number of thousands of digits; find that out now.
    except (ValueError, ArithmeticError, RecursionError) as error:
        why, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        what = "cut off" if place.startswith("end") else "not valid TOML"
        at = start + int(line[1]) - 1 if line else None
        raise Fault(f"The hand is {what}: {why:.100}.", at) from None
    return values


def _unit(values: Mapping[str, Any]) -> Unit:
    """Count in cents if the hand names a currency, or if any amount has a fraction."""
    amounts = [values.get(name) for name in (*_AMOUNTS, "finishing_stacks", "winnings")]
    flat = [one for many in amounts for one in (many if isinstance(many, list) else [many])]
    flat = [rounded(one) for one in flat]
    fraction = any(isinstance(n, Decimal) and n.is_finite() and n != n.to_integral() for n in flat)
    currency = f"{values.get('currency', values.get('currency_symbol', ''))!s:.10}"
    cents = currency or fraction or values.get("_cents") is True
    return Unit(bool(cents or _FRACTION.search(str(values.get("actions")))), currency)


def _steps(fields: Fields, players: int) -> Iterator[Step]:
    for number, written in enumerate(fields.get("actions", list), 1):
        text = " ".join(str(written).partition("#")[0].split())
        if not text:
            continue
        try:
            found = _ACTION.fullmatch(text)
            if not found:
                raise BadugiError("It is not an action of PHH.")
            seat = whole_number(int(found["to"] or found["by"] or 1), "The player", 1, players) - 1
            verb = found["board"] or found["deal"] or found["plain"] or found["verb"] or "cbr"
            cards = found["shared"] or found["dealt"] or found["cards"] or ""
            if verb == "sm":
                verb, cards = ("sm", cards.strip("-")) if cards else ("muck", "")
            size = found["amount"]
            amount = fields.unit.read(rounded(Decimal(size.replace(",", "")))) if size else 0
            yield Step(number, text, seat, verb, Hand(cards) if cards else ev.FACE_DOWN[0], amount)
        except BadugiError as error:
            raise _at(number, text, error) from None


def _at(number: int, text: str, error: BadugiError) -> BadugiError:
    return BadugiError(f"Action {number}, {text!r:.40}: {error}")


def _dealing(rules: Rules, steps: list[Step], players: int) -> tuple[list[Hand], list[Card]]:
    """The first cards of each seat, and then all the others in the order that we deal them."""
    piles: list[deque[Card]] = [deque() for _ in range(players)]
    for step in steps:
        if step.verb == "dh":
            piles[step.seat] += step.cards

    def take(seat: int, number: int) -> list[Card]:
        if len(piles[seat]) < number:
            raise BadugiError(
                f"The hand is cut off or damaged: p{seat + 1} is dealt too few cards."
            )
        return [piles[seat].popleft() for _ in range(number)]

    first = [Hand(take(seat, first_cards(rules))) for seat in range(players)]
    if rules.draws:
        return first, [c for s in steps if s.verb == "sd" for c in take(s.seat, len(s.cards))]
    later = [card for street in zip_longest(*piles) for card in street if card]
    return first, later + [card for step in steps if step.verb == "db" for card in step.cards]


def _shown(steps: list[Step], players: int) -> dict[int, Hand]:
    """The last cards of each seat that does not muck. All-in players may show before the end."""
    hands: list[list[Card]] = [[] for _ in range(players)]
    for step in steps:
        hand = hands[step.seat]
        if step.verb == "dh":
            hand += step.cards
        elif step.verb in ("sd", "sm"):
            rest = list(hand)
            for card in step.cards:
                if card in rest or UNKNOWN in rest:
                    rest.remove(card if card in rest else UNKNOWN)
                elif step.verb == "sd" or card is not UNKNOWN:
                    error = BadugiError(f"The player holds '{' '.join(map(str, hand))}'.")
                    raise _at(step.number, step.text, error)
            if step.verb == "sm":
                named = [
                    card for card in dict.fromkeys([*step.cards, *hand]) if card is not UNKNOWN
                ]
                rest = (named + [UNKNOWN] * len(hand))[: max(len(hand), len(named))]
            hands[step.seat] = rest
    mucked = {step.seat for step in steps if step.verb == "muck"}
    return {seat: Hand(hand) for seat, hand in enumerate(hands) if seat not in mucked}


def _play(replay: Replay, steps: list[Step]) -> None:
    start = replay.deal
    bring_in = [e.seat for e in start.events if isinstance(e, ev.Posted) and e.kind == "bring-in"]
    held = [0] * len(start.stacks)  # How many cards the file has given each seat so far.
    for number, text, seat, verb, cards, amount in steps:
        deal = replay.deal
        held[seat] += {"dh": len(cards), "sd": -len(cards)}.get(verb, 0)
        try:
            if verb == "pb":
                if bring_in != [seat]:
                    raise BadugiError(f"{replay.names[seat]} does not have to bring it in.")
                bring_in = []
            elif verb in ("f", "cc", "cbr"):
                if bring_in:
                    raise BadugiError(f"{replay.names[bring_in[0]]} has to bring it in first.")
                if seat == deal.to_act and held[seat] != len(deal.hands[seat]):
                    raise BadugiError("The player has not been dealt the right number of cards.")
                if verb == "f":
                    replay.fold(seat)
                elif verb == "cbr":
                    replay.raise_to(seat, amount)
                elif deal.legal.to_call:
                    replay.call(seat, deal.legal.to_call)
                else:
                    replay.check(seat)
            elif verb == "sd":
                replay.draw(seat, cards)
            elif verb == "muck" and not deal.is_over:
                raise BadugiError("A player can muck only at the showdown. Before it, they fold.")
        except BadugiError as error:
            raise _at(number, text, error) from None
    _check_ending(replay.finish(), steps, replay.names)


def _check_ending(deal: Deal, steps: list[Step], names: Sequence[str]) -> None:
    used = 0
    for event in deal.events:
        match event:
            case ev.Dealt(down=down, up=up):
                used += len(down) + len(up)
            case ev.Drew(new=cards) | ev.Shared(cards=cards):
                used += len(cards)
    given = sum(len(step.cards) for step in steps if step.verb in ("dh", "db"))
    if given != used:
        raise BadugiError(f"The file deals {given} cards, but this play takes {used}.")
    last = {step.seat: step.verb for step in steps if step.verb in ("f", "sm", "muck")}
    left = [seat for seat in range(len(names)) if last.get(seat) not in ("f", "muck")]
    silent = [seat for seat in left if seat not in last]
    if len(left) > 1 and silent:
        raise BadugiError(f"The hand is cut off: {names[silent[0]]} neither shows nor mucks.")


def _collected(replay: Replay, fields: Fields) -> tuple[int, ...]:
    """What the file pays each seat, held to what the engine does."""
    deal, players = replay.deal, len(replay.names)
    won = prizes(deal)
    exact = [Decimal(prize) for prize in won]
    if "finishing_stacks" in fields:
        starts, ends = (
            fields.shares(f"{one}_stacks", players) for one in ("starting", "finishing")
        )
        seats = zip(starts, ends, deal.payoffs, won, strict=True)
        exact = [end - start - payoff + prize for start, end, payoff, prize in seats]
    elif "winnings" in fields:
        exact = fields.shares("winnings", players)
    # Rounding the running total gives each odd cent to one seat, and loses none.
    totals = (floor(total + Decimal("0.5")) for total in accumulate(exact, initial=Decimal()))
    paid = [after - before for before, after in pairwise(totals)]
    rake = deal.pot - sum(paid)
    cash = fields.unit.currency and 0 <= rake <= _MOST_RAKE * deal.pot
    stated = fields.amount("_rake") if "_rake" in fields else rake if cash else 0
    try:
        replay.check_collected(paid, stated)
    except BadugiError:
        shares = zip(exact, won, replay.odd_chips(), strict=True)
        if fields.unit.cents and all(abs(a - b) <= (1 if odd else 0.5) for a, b, odd in shares):
            replay.notes.append("The file rounds each share of the pot by itself.")
            return tuple(won)
        ours = ", ".join(str(fields.unit.exact(stack)) for stack in deal.stacks)
        raise BadugiError(
            f"The file's result is not that of its play, which ends at {ours}."
        ) from None
    return tuple(paid)
