"""Plays a deal at random on the engine, and tells a learner what has happened in it."""

from collections.abc import Iterator, Sequence
from random import Random

from badugi_lessons._util import ORDINALS, listed
from badugi_lessons.game.engine import Action, Deal, Draw, Fold, RaiseTo, Rules, events as ev

DEEP = 10**9  # No stack is ever short.
Bet = ev.Folded | ev.Checked | ev.Called | ev.Raised


def moments(rng: Random, rules: Rules, seats: int, folds: float, raises: float) -> Iterator[Deal]:
    """The deal at each decision, and at its end. `folds` and `raises` are chances."""
    deal = Deal.new(rules, [DEEP] * seats, seed=0)
    while not deal.is_over:
        yield deal
        legal, roll = deal.legal, rng.random()
        action: Action = legal.stay
        if legal.drawing:
            action = Draw()
        elif legal.min_raise_to and legal.max_raise_to and roll < raises:
            most = min(legal.max_raise_to, 3 * legal.min_raise_to)
            action = RaiseTo(rng.randrange(legal.min_raise_to, most + 1, rules.small_blind))
        elif legal.to_call and roll > 1 - folds:
            action = Fold()
        deal = deal.after(action)
    yield deal


def round_of(deal: Deal, street: int) -> list[Bet]:
    """What the players have done in one betting round."""
    events = deal.events[deal.events.index(ev.StreetBegan(street)) + 1 :]
    end = next((n for n, e in enumerate(events) if isinstance(e, ev.StreetBegan)), len(events))
    return [event for event in events[:end] if isinstance(event, Bet)]


def round_name(street: int) -> str:
    if not street:
        return "the first betting round"
    return f"the betting round after the {ORDINALS[street - 1]} draw"


def told(bets: Sequence[Bet], names: Sequence[str], amounts: bool = False) -> str:
    """The actions as a list in words."""

    def deed(bet: Bet) -> str:
        if not isinstance(bet, ev.Raised):
            return {ev.Folded: "folds", ev.Checked: "checks", ev.Called: "calls"}[type(bet)]
        if bet.verb == "bet":
            return f"bets {bet.to}" if amounts else "bets"
        return f"raises to {bet.to}" if amounts else "raises"

    return listed(f"{names[bet.seat]} {deed(bet)}" for bet in bets)


def blinds(deal: Deal) -> tuple[int, int]:
    """The seats of the small and the big blind."""
    small, big = (event.seat for event in deal.events[:2] if isinstance(event, ev.Posted))
    return small, big
