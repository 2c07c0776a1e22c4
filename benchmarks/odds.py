"""The speed and memory of `odds`, beside PokerKit's evaluator: `python -m benchmarks.odds`."""

import subprocess
import sys
import tracemalloc

import numpy as np

from badugi_lessons import odds
from badugi_lessons._util import progress_bar
from badugi_lessons.study.odds.lookup_tables import every_hand

from .timing import pokerkit_seconds_per_hand, report, seconds

HEADS_UP = ["Ac 2d Kc Kd", "5h 6s 7c Qh"]
FIRST_USE = """
import time
from badugi_lessons import odds
start = time.perf_counter()
odds.places([[0, 5, 10, 15]])
odds.equity(["As 2h 3d", "any badugi"], trials=1, sample=True)
print(time.perf_counter() - start)
"""


def peak_megabytes(trials: int) -> float:
    tracemalloc.start()
    odds.equity(HEADS_UP, trials=trials)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    progress_bar.progress_callback.set(lambda label, share: None)
    pokerkit_seconds = pokerkit_seconds_per_hand()
    rng = np.random.default_rng(1)
    print(f"     PokerKit: {1 / pokerkit_seconds:,.0f} hands a second")

    hands = rng.permuted(rng.choice(every_hand().cards, 1_000_000), axis=1)
    seconds_per_hand = seconds(lambda: odds.places(hands), 10) / len(hands)
    speedup = pokerkit_seconds / seconds_per_hand
    millions = 1e-6 / seconds_per_hand
    measured = f"{millions:,.0f} million hands a second, {speedup:,.0f} times PokerKit"
    report("odds.places", measured, "8,000 times", speedup >= 8000)

    for players in (HEADS_UP, ["Ac 2d 3h Kh", "three-card seven or better"]):
        taken = seconds(lambda players=players: odds.equity(players, sample=True), 10)
        pokerkit_hands = taken / pokerkit_seconds
        measured = f"{1000 * taken:.0f} ms, PokerKit's time for {pokerkit_hands:,.0f} hands"
        what = f"100,000 three-draw trials, {' against '.join(players)}"
        report(what, measured, "600 hands", pokerkit_hands <= 600)

    command = [sys.executable, "-c", FIRST_USE]
    build_seconds = min(float(subprocess.check_output(command)) for _ in range(3))
    report("Building every table", f"{build_seconds:.2f} s", "0.5 s", build_seconds < 0.5)

    small, large = peak_megabytes(1_000_000), peak_megabytes(10_000_000)
    measured = f"{small:.1f} MB for one million trials, {large:.1f} MB for ten million"
    report("Working memory", measured, "flat", large < 1.1 * small)

    drawer = odds.after_draw("As 2h 5d Kd")
    worst = max(odds.last_round("any badugi", drawer, pot).exploitability for pot in range(2, 16))
    report("Last round, pots of 2 to 15 bets", f"exploitable by {worst:.3%}", "0.5%", worst < 0.005)

    other_jobs = {
        "100,000 trials, eight random hands": lambda: odds.equity(["any hand"] * 8),
        "Exact odds of three draws, keeping two": lambda: odds.to_badugi("As 2h Ks Kh"),
        "Exact odds of three draws, keeping none": lambda: odds.chance("Ks Qs Js Ts", "8 badugi"),
        "Solving a last round": lambda: odds.last_round("any badugi", drawer, 5),
    }
    for what, job in other_jobs.items():
        print(f"     {what}: {1000 * seconds(job, 3):,.0f} ms")


if __name__ == "__main__":
    main()
