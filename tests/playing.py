"""Ways of playing deals that several test files share."""

from badugi_lessons import Call, Check, Draw, Fold, RaiseTo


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
