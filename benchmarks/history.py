"""Loading hand histories: speed beside PokerKit, and growth from 1,000 to 10,000 hands."""

import gc
import os
import tempfile
import tracemalloc
import warnings
from pathlib import Path
from random import Random

from pokerkit import HandHistory

from badugi_lessons import Deal, bots, history
from tests.history.as_stars import HOUSE, as_stars
from tests.playing import play_out

from .timing import report, seconds

# The larger file repeats these deals under new numbers. The loader keeps no cache of hands.
DISTINCT_DEALS = 1000


def play_deal(seed: int) -> Deal:
    """Play a deal between six players who mostly stay in, so it is as long as a real hand."""
    rng = Random(seed)
    players = [bots.steady] * 5 + [bots.caller]
    deal = Deal.new(HOUSE.but(raise_to_multiple=False), [2000] * 6, seed=seed)
    return play_out(deal, lambda now: players[now.to_act](now.view(now.to_act), rng))


def load_seconds(path: Path, repeat: int) -> float:
    """Time a load with the garbage collector on, as a learner has it."""

    def load() -> None:
        gc.enable()  # The timer has turned it off.
        history.load(path)

    return seconds(load, repeat)


def peak_bytes(path: Path) -> int:
    gc.collect()
    tracemalloc.start()
    loaded = history.load(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not loaded.skipped
    return peak


def pokerkit_seconds_per_hand(deals: list[Deal]) -> float:
    text = history.dumps(deals)
    with warnings.catch_warnings(action="ignore"):
        return seconds(lambda: [list(hand) for hand in HandHistory.loads_all(text)], 2) / len(deals)


def as_pokerstars_text(deals: list[Deal]) -> str:
    return "".join(as_stars(deal, number, cash=True) for number, deal in enumerate(deals))


def measure_format(name: str, small: Path, large: Path, pokerkit_time: float) -> None:
    """Report the speed of loading the large file, and how time and memory grow from the small."""
    small_time = load_seconds(small, repeat=3)
    large_time = load_seconds(large, repeat=1)
    rate = 10 * DISTINCT_DEALS / large_time
    measured = f"{rate:,.0f} hands a second, {rate * pokerkit_time:.1f} times PokerKit on PHH"
    report(f"Load 10,000 {name} hands", measured, "500 a second", rate >= 500)

    growth = large_time / small_time
    report("  time, 10,000 to 1,000", f"{growth:.1f} times", "13 or less", growth <= 13)

    small_peak = peak_bytes(small)
    large_peak = peak_bytes(large)
    measured = f"{large_peak / small_peak:.1f} times, {large_peak / 2**20:.0f} MB"
    report("  peak memory, 10,000 to 1,000", measured, "11 or less", large_peak <= 11 * small_peak)


def main() -> None:
    os.environ["TQDM_DISABLE"] = "1"
    deals = [play_deal(seed) for seed in range(DISTINCT_DEALS)]
    print(f"     {sum(len(deal.actions) for deal in deals) / DISTINCT_DEALS:.1f} actions a hand")
    pokerkit_time = pokerkit_seconds_per_hand(deals[:100])
    with tempfile.TemporaryDirectory() as folder:
        small = Path(folder, "small.txt")
        large = Path(folder, "large.txt")
        for name, write in (("PokerStars", as_pokerstars_text), ("PHH", history.dumps)):
            small.write_text(write(deals), encoding="utf-8")
            large.write_text(write(deals * 10), encoding="utf-8")
            measure_format(name, small, large, pokerkit_time)


if __name__ == "__main__":
    main()
