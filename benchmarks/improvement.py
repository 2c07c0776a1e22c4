"""Whether the measure of play ranks bots as their results do: `python -m benchmarks.improvement`.

Each bot is a simulated learner at the Play page's table, against five of `solid`. The coach judges
some of its deals, as it would a learner's, and its real result comes from many other deals.
"""

import sys
from itertools import combinations
from math import ceil

from badugi_lessons import bots, coach, simulate
from badugi_lessons.course.journal import judged_decisions
from badugi_lessons.course.progress import Stretch

from .timing import report

LEARNERS = (bots.expert, bots.solid, bots.steady, bots.rock, bots.caller, bots.maniac)
SEATS = 6
REAL_DEALS = 24_000


def table_of(learner):
    return [learner, *[bots.solid] * (SEATS - 1)]


def measure(learner, deals):
    """Return what the coach makes of a learner's deals, which go round the seats."""
    stretches = []
    for index in range(deals):
        number = index * SEATS + index % SEATS  # Each is the only one to use its shuffle.
        deal = bots.replay(table_of(learner), number + 1, seed=1)
        review = coach.review(deal, seat=number % SEATS)
        if review.decisions:
            stretches.append(Stretch.of_deal([one.cost for one in judged_decisions(review, None)]))
    return Stretch.total(stretches)


def decisions_to_tell_apart(one, other):
    """Return how many decisions of each make the gap between them as large as its margin."""
    spread = one.margin**2 * one.decisions + other.margin**2 * other.decisions
    return ceil(spread / (one.cost_per_100 - other.cost_per_100) ** 2)


def main(deals):
    costs, results, margins = {}, {}, {}
    for learner in LEARNERS:
        name = learner.__name__
        costs[name] = cost = measure(learner, deals)
        match = simulate(table_of(learner), REAL_DEALS, seed=2)
        results[name], margins[name] = match.win_rates[0], match.margins[0]
        print(
            f"{name}: 100 decisions cost {cost.cost_per_100:.1f} ± {cost.margin:.1f}, over "
            f"{cost.decisions:,}. 100 deals win {results[name]:+.1f} ± {margins[name]:.1f}.",
            flush=True,
        )
    for better, worse in combinations(sorted(results, key=results.get, reverse=True), 2):
        luck = (margins[better] ** 2 + margins[worse] ** 2) ** 0.5
        gap = results[better] - results[worse]
        needed = f"{decisions_to_tell_apart(costs[better], costs[worse]):,} decisions"
        if gap <= luck:
            print(f"     {better} and {worse}: their real results do not tell them apart")
            continue
        agrees = costs[better].cost_per_100 < costs[worse].cost_per_100
        report(f"{better} beats {worse}", f"{needed} tell them apart", "the same order", agrees)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
