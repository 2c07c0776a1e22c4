"""The trained strategies on the real engine: `python -m benchmarks.solver [DEALS]`.

`python start.py solve --measure` and `python start.py train --measure` find their exploitability.
"""

import subprocess
import sys
from statistics import fmean

from badugi_lessons import BADUGI, bots, simulate
from badugi_lessons._util import margin_of_mean
from badugi_lessons.study import solver

from .bots import OURS, SEED, STRANGERS, pusher
from .timing import report


def model_against_real_cards(deals):
    """Check that real cards give the result that the model predicts.

    They might not, since the model gives each player their own deck, and sorts hands into buckets.
    """
    start = solver.line_of()
    predicted = 100 * start.winnings(0) @ start.ranges[0]
    played = (bots.replay([bots.expert] * 2, 2 * number + 1, SEED) for number in range(deals))
    won = [deal.payoffs[0] / BADUGI.big_bet for deal in played]
    rate, margin = 100 * fmean(won), 100 * margin_of_mean(won)
    measured = f"{rate:+.1f} ± {margin:.1f} big bets per 100 deals, over {deals:,}"
    report(
        "The big blind in self-play",
        measured,
        f"the model's {predicted:+.1f}",
        abs(rate - predicted) < margin,
    )


def win_rates(deals):
    for opponent in (bots.solid, *OURS, *STRANGERS, pusher):
        length = deals if opponent is bots.solid else deals // 20
        match = simulate([bots.expert, opponent], length, SEED)
        rate, margin = match.win_rates[0], match.margins[0]
        measured = f"{rate:+.1f} ± {margin:.1f} big bets per 100 deals, over {length:,}"
        report(f"expert against {opponent.__name__}", measured, "above its margin", rate > margin)


def win_rates_at_a_full_table(deals):
    for players in (3, 6, 8):
        length = deals if players == 6 else deals // 10
        match = simulate([bots.expert, *[bots.solid] * (players - 1)], length, SEED)
        rate, margin = match.win_rates[0], match.margins[0]
        measured = f"{rate:+.1f} ± {margin:.1f} big bets per 100 deals, over {length:,}"
        label = f"expert against solid at {players} seats"
        report(label, measured, "above its margin", rate > margin)


def first_answer_time():
    script = (
        "from badugi_lessons import Deal, solver; import time; began = time.perf_counter();"
        "solver.strategy(Deal.new().view(1)); print(time.perf_counter() - began)"
    )
    elapsed = float(subprocess.check_output([sys.executable, "-c", script]))
    report("The first answer in a new process", f"{elapsed:.2f} s", "1 s", elapsed <= 1)


def main(deals=120_000):
    first_answer_time()
    win_rates(deals)
    win_rates_at_a_full_table(deals)
    model_against_real_cards(deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
