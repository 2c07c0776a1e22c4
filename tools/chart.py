"""Compare the opening chart with the full-table strategy: `python tools/chart.py`.

For each row it prints the rung of the chart's ladder that is nearest to the strategy, which is how
the chart in study/odds/opening_chart.py is chosen. Then it prints what following the chart costs.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from badugi_lessons.study.full_table import Table, TableLine, play_out, table_line
from badugi_lessons.study.odds import SEAT_ORDER, SEATS, Floats, Range, chart_entry, every_hand
from badugi_lessons.study.odds.opening_chart import LADDER, ChartEntry
from badugi_lessons.study.solver import BUCKET_OF

FOLD, CALL, RAISE = range(3)
TRIALS = 40_000
ROWS = [
    (seat, raiser)
    for index, seat in enumerate(SEAT_ORDER)
    for raiser in (None, *SEAT_ORDER[:index])
    if raiser or seat != "Big blind"
]


def line_of_row(seat: str, raiser: str | None) -> TableLine:
    before = SEAT_ORDER[: SEAT_ORDER.index(seat)]
    return table_line(Table(6), tuple(RAISE if other == raiser else FOLD for other in before))


def share_by_bucket(hands: Range) -> Floats:
    """Return the share of each bucket's hands that are in a range."""
    places = every_hand().place
    buckets = BUCKET_OF[places]
    return np.bincount(buckets, weights=hands.includes[places]) / np.bincount(buckets)


def disagreement(line: TableLine, hands: Range) -> float:
    """Return the share of all hands that the range plays and the strategy folds, or the reverse."""
    return float(line.dealt @ np.abs(1 - line.mix[FOLD] - share_by_bucket(hands)))


def cost_in_row(line: TableLine, entry: ChartEntry) -> float:
    """Return the big bets that one decision loses by the entry, if the strategy plays on after."""
    raises = share_by_bucket(entry.raises)
    charted = {CALL: share_by_bucket(entry.stays) - raises, RAISE: raises}
    cost = 0.0
    for choice, chart_mix in charted.items():
        for sign in (1, -1):
            # These hands make the choice by the strategy and not by the chart, or the reverse.
            hands = (sign * line.dealt * (line.mix[choice] - chart_mix)).clip(min=0)
            if hands.sum() > 0:
                cost += sign * hands.sum() * play_out(line, [choice], [hands], TRIALS).mean()
    return cost


def cost_per_100(entry_of: Callable[[str, str | None], ChartEntry | None]) -> float:
    """Return the big bets that a player loses in 100 deals by a chart, taking each seat in turn."""
    cost = 0.0
    for seat, raiser in ROWS:
        if entry := entry_of(seat, raiser):
            line = line_of_row(seat, raiser)
            cost += line.chance * cost_in_row(line, entry)
    return 100 * cost / len(SEAT_ORDER)


def published_entry(seat: str, raiser: str | None) -> ChartEntry | None:
    """Return the published opening range, where there is one."""
    return ChartEntry(SEATS[seat], SEATS[seat]) if seat in SEATS and not raiser else None


def main() -> None:
    for seat, raiser in ROWS:
        line, charted = line_of_row(seat, raiser), chart_entry(seat, raiser).stays
        nearest = min(LADDER, key=partial(disagreement, line))
        print(
            f"{seat} against {raiser or 'nobody'}: the strategy calls {line.shares[CALL]:.0%} and "
            f"raises {line.shares[RAISE]:.0%}. Rung {LADDER.index(nearest)} is nearest, and "
            f"differs on {disagreement(line, nearest):.0%} of hands. The chart has rung "
            f"{LADDER.index(charted)}, which differs on {disagreement(line, charted):.0%}."
        )
    print(f"The chart costs {cost_per_100(chart_entry):.2f} big bets per 100 deals.")
    print(f"The published opening ranges alone cost {cost_per_100(published_entry):.2f}.")


if __name__ == "__main__":
    main()
