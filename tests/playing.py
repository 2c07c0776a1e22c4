"""Ways of playing deals that several test files share."""

from badugi_lessons import Call, Check, Draw, Fold, RaiseTo
from badugi_lessons.game.engine import events


def any_action(deal, rng, folding=0.15):
    """Return a random legal action."""
    legal = deal.legal
    if legal.drawing:
        hand = deal.hands[deal.to_act]
        return Draw(rng.sample(hand, rng.randint(0, len(hand))))
    roll = rng.random()
    if legal.to_call and roll < folding:
        return Fold()
    if legal.min_raise_to and roll > 0.65:
        return RaiseTo(rng.randint(legal.min_raise_to, legal.max_raise_to))
    return passive(deal)


def passive(deal):
    """Stand pat, check or call."""
    if deal.legal.drawing:
        return Draw()
    return Call() if deal.legal.to_call else Check()


def play_out(deal, choose=passive):
    """Play a deal to its end, calling `choose(deal)` for each action."""
    while not deal.is_over:
        deal = deal.after(choose(deal))
    return deal


def of_kind(deal, kind):
    """Return the deal's events of one type."""
    return [event for event in deal.events if isinstance(event, kind)]


def cards_seen(deal, seat):
    """Every card that a seat has seen, from the deal's own events. None is an onlooker."""
    seen = []
    for event in deal.events:
        is_own = getattr(event, "seat", -1) == seat
        if isinstance(event, events.Dealt):
            seen += event.up + (event.down if is_own else ())
        elif isinstance(event, events.Drew) and is_own:
            seen += event.new
        elif isinstance(event, events.Showed):
            seen += event.hand
        elif isinstance(event, events.Shared):
            seen += event.cards
    return set(map(str, seen))
