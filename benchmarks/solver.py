"""The solution on the real engine: `python -m benchmarks.solver [DEALS]`.

`python start.py solve --measure` works out its exploitability.
"""

import subprocess
import sys
from statistics import fmean

from badugi_lessons import BADUGI, bots, simulate
from badugi_lessons._util import of_mean
from badugi_lessons.study import solver

from .bots import OURS, SEED, STRANGERS, pusher
from .timing import report


def model_against_real_cards(deals):
    """The model gives each player a deck of their own, and sorts hands into buckets."""
    start = solver.line_of()
    said = 100 * start.worth(0) @ start.ranges[0]
    played = (bots.replay([bots.expert] * 2, 2 * number + 1, SEED) for number in range(deals))
    won = [deal.payoffs[0] / BADUGI.big_bet for deal in played]
    rate, margin = 100 * fmean(won), 100 * of_mean(won)
    measured = f"{rate:+.1f} ± {margin:.1f} big bets per 100 deals, over {deals:,}"
    report(
        "The big blind in self-play",
        measured,
        f"the model's {said:+.1f}",
        abs(rate - said) < margin,
    )


def win_rates(deals):
    for other in (bots.solid, *OURS, *STRANGERS, pusher):
        length = deals if other is bots.solid else deals // 20
        match = simulate([bots.expert, other], length, SEED)
        rate, margin = match.win_rates[0], match.margins[0]
        measured = f"{rate:+.1f} ± {margin:.1f} big bets per 100 deals, over {length:,}"
        report(f"expert against {other.__name__}", measured, "above its margin", rate > margin)


def loading():
    script = (
        "from badugi_lessons import Deal, solver; import time; began = time.perf_counter();"
        "solver.strategy(Deal.new().view(1)); print(time.perf_counter() - began)"
    )
    first = float(subprocess.check_output([sys.executable, "-c", script]))
    report("The first answer in a new process", f"{first:.2f} s", "1 s", first <= 1)


def main(deals=120_000):
    loading()
    win_rates(deals)
    model_against_real_cards(deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
