"""The charts of the odds lessons."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, log10

from markupsafe import Markup

from badugi_lessons._util import of_share
from badugi_lessons.game.cards import DECK, RANK_NAMES
from badugi_lessons.study.odds import BreakEven, Curves, in_points, percent

from . import cards
from .charts import GREY, SERIES, Axis, Series, chart, in_percent, named
from .markup import Content, details, small, stack, table, text


def top_cards(kind: str, tops: Mapping[int, int], total: int) -> Markup:
    """Bars of how many hands have each top card."""
    ranks = [
        stack(
            DECK[4 * (rank - 1)].label[:-1],
            # The counts take turns on two lines, or they would touch on a phone.
            text(
                f"{ways:,}", style=f"font-size:11px;padding-{'top' if rank % 2 else 'bottom'}:13px"
            ),
            gap=0,
        )
        for rank, ways in tops.items()
    ]
    shares = [ways / total for ways in tops.values()]
    axes = named("Top card, and the number of hands", ranks), in_percent("Chance", shares)
    numbers = ", ".join(f"{RANK_NAMES[rank - 1]} {ways:,}" for rank, ways in tops.items())
    alt = f"Bar chart. {kind} by top card, out of {total:,}: {numbers}."
    return chart(f"{kind}, by top card", *axes, [Series("", [*enumerate(shares)], "bars")], alt)


def curves(found: Curves) -> Content:
    steps = [str(step) for step in found.steps]
    lines = {name: [float(share) for share in shares] for name, shares in found.lines.items()}
    series = [Series(name, [*enumerate(shares)], "marked line") for name, shares in lines.items()]
    axes = named(found.across, steps), in_percent(found.up, map(max, lines.values()))
    figures = {name: [percent(share) for share in shares] for name, shares in found.lines.items()}
    words = " ".join(f"{name}: {', '.join(shares)}." for name, shares in figures.items())
    rows = [(cards.with_cards(name), *shares) for name, shares in figures.items()]
    error = f"The margin of error is {in_points(found.margin)}." if found.margin else None
    alt = f"Line chart. {found.title}. {found.across}: {', '.join(steps)}. {words}"
    return [
        chart(found.title, *axes, series, alt),
        details(
            "The figures",
            table([found.across, *steps], rows, found.title),
            small(error or "The figures are exact."),
        ),
    ]


def settling(made: Sequence[bool], exact: Fraction) -> Markup:
    """The share of successes so far, trial by trial, against the exact chance."""
    totals, truth = list(accumulate(map(int, made))), float(exact)
    trials = sorted({round(len(made) ** (step / 200)) for step in range(201)})

    def edge(side: int) -> list[tuple[float, float]]:
        return [(log10(n), min(max(truth + side * of_share(truth, n), 0), 1)) for n in trials]

    powers = [f"{10**power:,}" for power in range(max(ceil(log10(len(made))), 1) + 1)]
    return chart(
        "Simulation against counting",
        Axis("Trials so far", 0, 1, powers),
        in_percent("Made a badugi", [1]),
        [
            Series("Simulated", [(log10(n), totals[n - 1] / n) for n in trials]),
            Series(f"Counted: {percent(exact)}", [(0, truth), (log10(len(made)), truth)]),
            Series("Margin of error", edge(1) + edge(-1)[::-1], "band", SERIES[1]),
        ],
        f"Line chart. After {len(made):,} trials, {percent(sum(made) / len(made))} made a badugi. "
        f"Counting gives {percent(exact)}.",
    )


def break_even(found: BreakEven) -> Markup:
    title = f"Keep or break {found.hand.label}"
    ahead, behind, point = found.ahead, found.behind, percent(found.point, 0)
    level = ahead.keeping * (1 - found.point)
    return chart(
        title,
        in_percent("Chance that you are beaten", [1]),
        in_percent("Your share of the pot", [1]),
        [
            Series("Keep it", [(0, ahead.keeping), (1, behind.keeping)]),
            Series("Break it", [(0, ahead.breaking), (1, behind.breaking)]),
            Series(f"Break-even: {point}", [(found.point, level)], "dots", GREY),
        ],
        f"Line chart. {title}. As the chance of being beaten rises from none to certain, keeping "
        f"falls from {percent(ahead.keeping, 0)} of the pot to nothing, and breaking goes from "
        f"{percent(ahead.breaking, 0)} to {percent(behind.breaking, 0)}. They cross at {point}.",
    )
