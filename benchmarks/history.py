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

DIFFERENT = 1000  # Larger files repeat these deals under new numbers. The loader keeps no cache.


def played(seed: int) -> Deal:
    """Six players who mostly stay in, so that a hand is as long as a real one or longer."""
    rng = Random(seed)
    players = [bots.steady] * 5 + [bots.caller]
    deal = Deal.new(HOUSE.but(raise_to_multiple=False), [2000] * 6, seed=seed)
    return play_out(deal, lambda now: players[now.to_act](now.view(now.to_act), rng))


def load_seconds(path: Path, repeat: int) -> float:
    """With the garbage collector on, as a learner has it. The timer would turn it off."""
    return seconds(lambda: (gc.enable(), history.load(path)), repeat)


def peak_bytes(path: Path) -> int:
    gc.collect()
    tracemalloc.start()
    loaded = history.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not loaded.skipped
    return peak


def pokerkit_seconds(deals: list[Deal]) -> float:
    text = history.dumps(deals)
    with warnings.catch_warnings(action="ignore"):
        return seconds(lambda: [list(hand) for hand in HandHistory.loads_all(text)], 2) / len(deals)


def main() -> None:
    os.environ["TQDM_DISABLE"] = "1"
    deals = [played(seed) for seed in range(DIFFERENT)]
    print(f"     {sum(len(deal.actions) for deal in deals) / DIFFERENT:.1f} actions a hand")
    peer = pokerkit_seconds(deals[:100])
    writers = {
        "PokerStars": lambda many: "".join(as_stars(d, n, cash=True) for n, d in enumerate(many)),
        "PHH": history.dumps,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, write in writers.items():
            small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
            small.write_text(write(deals), encoding="utf-8")
            large.write_text(write(deals * 10), encoding="utf-8")
            short, long = load_seconds(small, 3), load_seconds(large, 1)
            rate = 10 * DIFFERENT / long
            measured = f"{rate:,.0f} hands a second, {rate * peer:.1f} times PokerKit on PHH"
            report(f"Load 10,000 {name} hands", measured, "500 a second", rate >= 500)
            growth = long / short
            report("  time, 10,000 to 1,000", f"{growth:.1f} times", "13 or less", growth <= 13)
            less, more = peak_bytes(small), peak_bytes(large)
            measured = f"{more / less:.1f} times, {more / 2**20:.0f} MB"
            report("  peak memory, 10,000 to 1,000", measured, "11 or less", more <= 11 * less)


if __name__ == "__main__":
    main()
