"""Reads the actions of a PHH hand, works out the cards from them, and plays them."""

import re
from collections import deque
from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import UNKNOWN, Card, Hand
from badugi_lessons.game.engine import Deal, Rules, events as ev, starting_hand_size

from .phh_fields import Fields, round_decimal
from .record import Unit
from .replay import Replay

# PHH's codes for its actions.
DEAL_TO_PLAYER = "dh"
DEAL_SHARED = "db"
BRING_IN = "pb"
FOLD = "f"
CHECK_OR_CALL = "cc"
BET_OR_RAISE = "cbr"
DRAW = "sd"
SHOW = "sm"
MUCK = "muck"  # This code is ours. PHH writes a muck as "sm" with no cards.

_ACTION = re.compile(
    r"d (?P<deal_shared>db) (?P<shared_cards>\S+)"
    r"|d (?P<deal_to_player>dh) p(?P<receiver>\d\d?) (?P<dealt_cards>\S+)"
    r"|p(?P<actor>\d\d?) (?:"
    r"(?P<plain_verb>f|cc|pb)"
    r"|cbr (?P<amount>\d[\d,]{0,24}(?:\.\d{1,20})?)"
    r"|(?P<card_verb>sd|sm)(?: (?P<cards>\S+))?"
    r")"
)
_NO_CARDS = Hand()


class Step(NamedTuple):
    """One entry in a hand's list of actions, by a player or by the dealer."""

    number: int  # Its position in the list, from 1.
    text: str
    seat: int  # The seat that acts or is dealt to. It is 0 for shared cards.
    verb: str  # One of the codes above.
    cards: Hand
    amount: int = 0  # The size of a bet or raise.


def read_steps(fields: Fields, players: int) -> list[Step]:
    """Parse the hand's actions, leaving out comments and blank entries."""
    steps = []
    for number, entry in enumerate(fields.get("actions", list), 1):
        without_comment = str(entry).partition("#")[0]
        text = " ".join(without_comment.split())
        if not text:
            continue
        try:
            steps.append(_parse_step(number, text, players, fields.unit))
        except BadugiError as error:
            raise _action_error(number, text, str(error)) from None
    return steps


def _parse_step(number: int, text: str, players: int, unit: Unit) -> Step:
    match = _ACTION.fullmatch(text)
    if not match:
        raise BadugiError("It is not an action of PHH.")
    player = int(match["receiver"] or match["actor"] or 1)
    seat = whole_number(player, "The player", 1, players) - 1
    if match["amount"]:
        amount = unit.from_decimal(round_decimal(Decimal(match["amount"].replace(",", ""))))
        return Step(number, text, seat, BET_OR_RAISE, _NO_CARDS, amount)
    verb = (
        match["deal_shared"] or match["deal_to_player"] or match["plain_verb"] or match["card_verb"]
    )
    cards = match["shared_cards"] or match["dealt_cards"] or match["cards"]
    if verb == SHOW:
        if cards:
            cards = cards.strip("-")  # "sm -" shows the cards that the player was dealt.
        else:
            verb = MUCK
    return Step(number, text, seat, verb, Hand(cards) if cards else _NO_CARDS)


def _action_error(number: int, text: str, problem: str) -> BadugiError:
    return BadugiError(f"Action {number}, {text!r:.40}: {problem}")


def cards_dealt(rules: Rules, steps: list[Step], players: int) -> tuple[list[Hand], list[Card]]:
    """Return each seat's first cards, and all the later cards in the order that we deal them."""
    piles: list[deque[Card]] = [deque() for _ in range(players)]
    for step in steps:
        if step.verb == DEAL_TO_PLAYER:
            piles[step.seat] += step.cards

    def take(seat: int, count: int) -> list[Card]:
        if len(piles[seat]) < count:
            raise BadugiError(
                f"The hand is cut off or damaged: p{seat + 1} is dealt too few cards."
            )
        return [piles[seat].popleft() for _ in range(count)]

    first_hands = [Hand(take(seat, starting_hand_size(rules))) for seat in range(players)]
    if not rules.draws:
        return first_hands, _later_stud_cards(piles, steps)
    later_cards: list[Card] = []
    for step in steps:
        if step.verb == DRAW:
            later_cards += take(step.seat, len(step.cards))
    return first_hands, later_cards


def _later_stud_cards(piles: list[deque[Card]], steps: list[Step]) -> list[Card]:
    """Return one card from each seat's pile in turn, street by street, and then any shared card."""
    cards = [card for street in zip_longest(*piles) for card in street if card]
    shared = [card for step in steps if step.verb == DEAL_SHARED for card in step.cards]
    return cards + shared


def final_hands(steps: list[Step], players: int) -> dict[int, Hand]:
    """Return the last cards of each seat that does not muck.

    A player who is all-in may show before the last draw, so each hand is followed to the end.
    """
    hands: list[list[Card]] = [[] for _ in range(players)]
    for step in steps:
        if step.verb == DEAL_TO_PLAYER:
            hands[step.seat] += step.cards
        elif step.verb == DRAW:
            hands[step.seat] = _remove_cards(hands[step.seat], step)
        elif step.verb == SHOW:
            hands[step.seat] = _reveal_cards(hands[step.seat], step)
    mucked = {step.seat for step in steps if step.verb == MUCK}
    return {seat: Hand(hand) for seat, hand in enumerate(hands) if seat not in mucked}


def _remove_cards(hand: list[Card], step: Step) -> list[Card]:
    """Return a hand without the cards that a step names. An unknown card can stand for any."""
    remaining = list(hand)
    for card in step.cards:
        if card in remaining:
            remaining.remove(card)
        elif UNKNOWN in remaining:
            remaining.remove(UNKNOWN)
        elif step.verb == DRAW or card is not UNKNOWN:
            held = " ".join(map(str, hand))
            raise _action_error(step.number, step.text, f"The player holds '{held}'.")
    return remaining


def _reveal_cards(hand: list[Card], step: Step) -> list[Card]:
    """Return a hand with its unknown cards replaced by those that a step shows."""
    _remove_cards(hand, step)  # This refuses any card that the player cannot be holding.
    known = [card for card in dict.fromkeys([*step.cards, *hand]) if card is not UNKNOWN]
    return known + [UNKNOWN] * max(0, len(hand) - len(known))


def play_steps(replay: Replay, steps: list[Step]) -> None:
    """Play every step, and check that together they make one whole deal."""
    # The engine has already posted the bring-in. The file has to post it before anyone bets.
    owing_bring_in = [
        event.seat
        for event in replay.deal.events
        if isinstance(event, ev.Posted) and event.kind == "bring-in"
    ]
    cards_held = [0] * len(replay.names)  # How many cards each seat has, by the file's account.
    for step in steps:
        try:
            if step.verb == DEAL_TO_PLAYER:
                cards_held[step.seat] += len(step.cards)
            elif step.verb == DRAW:
                cards_held[step.seat] -= len(step.cards)
                replay.draw(step.seat, step.cards)
            elif step.verb == BRING_IN:
                if owing_bring_in != [step.seat]:
                    raise BadugiError(f"{replay.names[step.seat]} does not have to bring it in.")
                owing_bring_in = []
            elif step.verb in (FOLD, CHECK_OR_CALL, BET_OR_RAISE):
                _play_bet(replay, step, owing_bring_in, cards_held[step.seat])
            elif step.verb == MUCK and not replay.deal.is_over:
                raise BadugiError("A player can muck only at the showdown. Before it, they fold.")
        except BadugiError as error:
            raise _action_error(step.number, step.text, str(error)) from None
    replay.check_finished()
    _check_card_count(replay.deal, steps)
    _check_showdown(steps, replay.names)


def _play_bet(replay: Replay, step: Step, owing_bring_in: list[int], cards_held: int) -> None:
    """Play a fold, check, call, bet or raise."""
    deal, seat = replay.deal, step.seat
    if owing_bring_in:
        raise BadugiError(f"{replay.names[owing_bring_in[0]]} has to bring it in first.")
    if seat == deal.to_act and cards_held != len(deal.hands[seat]):
        raise BadugiError("The player has not been dealt the right number of cards.")
    if step.verb == FOLD:
        replay.fold(seat)
    elif step.verb == BET_OR_RAISE:
        replay.raise_to(seat, step.amount)
    elif deal.legal.to_call:
        replay.call(seat, deal.legal.to_call)
    else:
        replay.check(seat)


def _check_card_count(deal: Deal, steps: list[Step]) -> None:
    """Check that the file deals as many cards as the engine did."""
    in_engine = 0
    for event in deal.events:
        match event:
            case ev.Dealt(down=down, up=up):
                in_engine += len(down) + len(up)
            case ev.Drew(new=cards) | ev.Shared(cards=cards):
                in_engine += len(cards)
    in_file = sum(len(step.cards) for step in steps if step.verb in (DEAL_TO_PLAYER, DEAL_SHARED))
    if in_file != in_engine:
        raise BadugiError(f"The file deals {in_file} cards, but this play takes {in_engine}.")


def _check_showdown(steps: list[Step], names: Sequence[str]) -> None:
    """Check that, if several players are left at the end, each of them shows."""
    endings = {step.seat: step.verb for step in steps if step.verb in (FOLD, SHOW, MUCK)}
    contenders = [seat for seat in range(len(names)) if endings.get(seat) not in (FOLD, MUCK)]
    if len(contenders) < 2:
        return
    for seat in contenders:
        if seat not in endings:
            raise BadugiError(f"The hand is cut off: {names[seat]} neither shows nor mucks.")
