"""How often one hand takes both halves of a split pot."""

from collections import Counter
from random import Random

from badugi_lessons._util import track, whole_number
from badugi_lessons.game.engine import Deal, Rules

from .steady_bot import steady

OUTCOMES = ("scooped", "halved", "quartered")


def count_scoops(rules: Rules, deals: int, seed: int | None = None) -> Counter[str]:
    """Two players draw as `steady` does and never fold. How did each pot go?"""
    rng, outcomes = Random(seed), Counter[str]()
    for _ in track(range(whole_number(deals, "The number of deals", 1, 100_000)), "Dealing"):
        deal = Deal.new(rules.but(small_bet=4), seed=rng.getrandbits(64))
        while (seat := deal.to_act) is not None:
            legal = deal.legal
            deal = deal.after(steady(deal.view(seat), rng) if legal.drawing else legal.stay)
        gain = max(deal.payoffs)
        outcomes["scooped" if 2 * gain == deal.pot else "quartered" if gain else "halved"] += 1
    return outcomes
