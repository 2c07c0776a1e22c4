"""Plays a deal at random on the engine, and tells a learner what has happened in it."""

from collections.abc import Iterator, Sequence
from random import Random

from badugi_lessons._util import ORDINALS, join_words
from badugi_lessons.game.engine import Action, Deal, Draw, Fold, RaiseTo, Rules, events

DEEP_STACK = 10**9  # Nobody is ever all-in.
BettingEvent = events.Folded | events.Checked | events.Called | events.Raised


def play_at_random(
    rng: Random, rules: Rules, player_count: int, *, fold_chance: float, raise_chance: float
) -> Iterator[Deal]:
    """Yield a deal at each decision, and at its end. Everyone stands pat at every draw."""
    deal = Deal.new(rules, [DEEP_STACK] * player_count, seed=0)
    while not deal.is_over:
        yield deal
        legal = deal.legal
        roll = rng.random()
        action: Action = legal.check_or_call
        if legal.drawing:
            action = Draw()
        elif legal.min_raise_to and legal.max_raise_to and roll < raise_chance:
            largest = min(legal.max_raise_to, 3 * legal.min_raise_to)
            action = RaiseTo(rng.randrange(legal.min_raise_to, largest + 1, rules.small_blind))
        elif legal.to_call and roll > 1 - fold_chance:
            action = Fold()
        deal = deal.after(action)
    yield deal


def betting_in(deal: Deal, street: int) -> list[BettingEvent]:
    """Return what the players have done in one betting round."""
    start = deal.events.index(events.StreetBegan(street)) + 1
    betting = []
    for event in deal.events[start:]:
        if isinstance(event, events.StreetBegan):
            break
        if isinstance(event, BettingEvent):
            betting.append(event)
    return betting


def round_name(street: int) -> str:
    if street == 0:
        return "the first betting round"
    return f"the betting round after the {ORDINALS[street - 1]} draw"


def describe_betting(
    betting: Sequence[BettingEvent], names: Sequence[str], *, with_amounts: bool = False
) -> str:
    """Return the betting in words, such as "Fox checks, Owl bets and Hare folds"."""
    return join_words(f"{names[event.seat]} {_verb(event, with_amounts)}" for event in betting)


def _verb(event: BettingEvent, with_amounts: bool) -> str:
    if isinstance(event, events.Folded):
        return "folds"
    if isinstance(event, events.Checked):
        return "checks"
    if isinstance(event, events.Called):
        return "calls"
    if event.verb == "bet":
        return f"bets {event.to}" if with_amounts else "bets"
    return f"raises to {event.to}" if with_amounts else "raises"


def blind_seats(deal: Deal) -> tuple[int, int]:
    """Return the seats of the small blind and the big blind."""
    small, big = (event.seat for event in deal.events[:2] if isinstance(event, events.Posted))
    return small, big


def describe_blinds(deal: Deal, names: Sequence[str]) -> str:
    small, big = blind_seats(deal)
    return f"{names[small]} posts the small blind and {names[big]} the big blind."
