"""PokerKit, set up to play our games with the cards that our engine dealt."""

import pokerkit as pk

from badugi_lessons import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    Draw,
    Fold,
    Limit,
    RaiseTo,
)
from badugi_lessons.game.engine.events import Dealt, Drew

HAND_TYPES = {
    BADUGI_LOW: pk.BadugiHand,
    BADUGI_ACE_HIGH: pk.StandardBadugiHand,
    ACE_TO_FIVE: pk.RegularLowHand,
    DEUCE_TO_SEVEN: pk.StandardLowHand,
}
NOT_AUTOMATED = {pk.Automation.HOLE_DEALING, pk.Automation.CARD_BURNING}


def text(cards):
    return "".join(map(str, cards))


def new_state(rules, stacks, automations=None):
    """Return a PokerKit state for the start of one of our games."""
    fixed = rules.limit is Limit.FIXED
    streets = []
    for number, street in enumerate(rules.streets):
        opening = pk.Opening.POSITION
        if rules.bring_in:
            opening = pk.Opening.LOW_HAND if number else pk.Opening.HIGH_CARD
        cap = rules.cap if fixed else None
        if fixed and number == 0 and rules.big_blind:
            cap -= 1  # PokerKit does not count the big blind as a bet.
        faces = (False,) * street.down + (True,) * street.up
        streets.append(
            pk.Street(False, faces, 0, street.draw, opening, rules.bet_size(number), cap)
        )
    return pk.State(
        automations or tuple(set(pk.Automation) - NOT_AUTOMATED),
        pk.Deck.REGULAR if rules.bring_in else pk.Deck.STANDARD,
        tuple(HAND_TYPES[ranking] for ranking in rules.rankings),
        tuple(streets),
        pk.BettingStructure.FIXED_LIMIT if fixed else pk.BettingStructure.POT_LIMIT,
        True,
        rules.ante,
        (rules.small_blind, rules.big_blind),
        rules.bring_in,
        stacks,
        len(stacks),
    )


def follow(deal):
    """Yield our deal and PokerKit's state before each betting action, and at the end."""
    state = new_state(deal.rules, deal.starting_stacks)
    cards_to_deal = [[] for _ in deal.stacks]
    for event in deal.events:
        if isinstance(event, Dealt | Drew):
            cards_to_deal[event.seat] += (
                event.new if isinstance(event, Drew) else event.down + event.up
            )
    for step, action in zip(deal.steps(), [*deal.actions, None], strict=True):
        while state.can_deal_hole():
            state.deal_hole(str(cards_to_deal[state.hole_dealee_index].pop(0)))
        if state.can_post_bring_in():
            state.post_bring_in()
        if isinstance(action, Draw):
            assert state.stand_patter_or_discarder_index == step.to_act
            state.stand_pat_or_discard(text(action.cards))
            continue
        yield step, state
        if isinstance(action, RaiseTo):
            state.complete_bet_or_raise_to(action.amount)
        elif isinstance(action, Fold):
            state.fold()
        elif action is not None:
            state.check_or_call()
