"""Measures how often one hand scoops, which is to take both halves of a split pot."""

from collections import Counter
from random import Random

from badugi_lessons._util import whole_number, with_progress_bar
from badugi_lessons.game.engine import Deal, Rules

from .steady_bot import steady

SCOOP_OUTCOMES = ("scooped", "halved", "quartered")
_MAX_DEALS = 100_000


def count_scoops(rules: Rules, deals: int, seed: int | None = None) -> Counter[str]:
    """Count how many pots are scooped, halved and quartered.

    The two players draw as `steady` does, and only ever check or call.
    """
    rng = Random(seed)
    deals = whole_number(deals, "The number of deals", 1, _MAX_DEALS)
    rules = rules.but(small_bet=4)  # At these stakes a pot divides into quarters with no odd chip.
    outcomes: Counter[str] = Counter()
    for _ in with_progress_bar(range(deals), "Dealing"):
        deal = Deal.new(rules, seed=rng.getrandbits(64))
        while deal.to_act is not None:
            if deal.legal.drawing:
                deal = deal.after(steady(deal.view(deal.to_act), rng))
            else:
                deal = deal.after(deal.legal.check_or_call)
        outcomes[_outcome(deal)] += 1
    return outcomes


def _outcome(deal: Deal) -> str:
    """Return how the pot was divided. Each player put in half of it."""
    profit = max(deal.payoffs)
    if 2 * profit == deal.pot:
        return "scooped"
    return "quartered" if profit else "halved"
