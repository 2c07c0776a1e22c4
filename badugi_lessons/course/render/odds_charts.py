"""The charts of the odds lessons. Each also gives its numbers in words, for a screen reader."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, log10

from markupsafe import Markup

from badugi_lessons._util import margin_of_share
from badugi_lessons.game.cards import RANK_NAMES
from badugi_lessons.study.odds import BreakEven, Curves, percent, percentage_points, rank_label

from . import cards
from .charts import GREY, SERIES_COLOURS, Axis, Series, category_axis, chart, percent_axis
from .markup import Content, details, small, stack, table, text

_LOG_STEPS = 200  # A line over a logarithmic axis is drawn in at most this many steps.


def top_card_chart(subject: str, counts_by_rank: Mapping[int, int], total: int) -> Markup:
    """Draw a bar for each top card, to show what share of `total` hands have it."""
    ticks = [_top_card_tick(rank, hands) for rank, hands in counts_by_rank.items()]
    shares = [hands / total for hands in counts_by_rank.values()]
    numbers = ", ".join(
        f"{RANK_NAMES[rank - 1]} {hands:,}" for rank, hands in counts_by_rank.items()
    )
    return chart(
        f"{subject}, by top card",
        category_axis("Top card, and the number of hands", ticks),
        percent_axis("Chance", shares),
        [Series("", list(enumerate(shares)), "bars")],
        f"Bar chart. {subject} by top card, out of {total:,}: {numbers}.",
    )


def _top_card_tick(rank: int, hand_count: int) -> Markup:
    # The counts take turns on two lines, or they would touch on a phone.
    side = "top" if rank % 2 else "bottom"
    figures = text(f"{hand_count:,}", style=f"font-size:11px;padding-{side}:13px")
    return stack(rank_label(rank), figures, gap=0)


def curves_chart(data: Curves) -> Content:
    """Draw a line chart, with a table of its figures folded away under it."""
    steps = [str(step) for step in data.steps]
    series, rows, descriptions = [], [], []
    for name, shares in data.lines.items():
        figures = [percent(share) for share in shares]
        series.append(Series(name, list(enumerate(shares)), "marked line"))
        rows.append((cards.text_with_cards(name), *figures))
        descriptions.append(f"{name}: {', '.join(figures)}.")

    if data.margin:
        accuracy = f"The margin of error is {percentage_points(data.margin)}."
    else:
        accuracy = "The figures are exact."
    return [
        chart(
            data.title,
            category_axis(data.x_label, steps),
            percent_axis(data.y_label, [max(shares) for shares in data.lines.values()]),
            series,
            f"Line chart. {data.title}. {data.x_label}: {', '.join(steps)}. "
            + " ".join(descriptions),
        ),
        details("The figures", table([data.x_label, *steps], rows, data.title), small(accuracy)),
    ]


def convergence_chart(made_badugi: Sequence[bool], exact: Fraction) -> Markup:
    """Draw the share of trials so far that made a badugi, as it closes in on the exact chance."""
    trials = len(made_badugi)
    running_totals = list(accumulate(map(int, made_badugi)))
    chance = float(exact)

    simulated, upper_edge, lower_edge = [], [], []
    plotted = {round(trials ** (step / _LOG_STEPS)) for step in range(_LOG_STEPS + 1)}
    for trials_so_far in sorted(plotted):
        x = log10(trials_so_far)
        margin = margin_of_share(chance, trials_so_far)
        simulated.append((x, running_totals[trials_so_far - 1] / trials_so_far))
        upper_edge.append((x, min(chance + margin, 1)))
        lower_edge.append((x, max(chance - margin, 0)))

    highest_power = max(ceil(log10(trials)), 1)
    ticks = [f"{10**power:,}" for power in range(highest_power + 1)]
    return chart(
        "Simulation against counting",
        Axis("Trials so far", 0, 1, ticks),
        percent_axis("Made a badugi", [1]),
        [
            Series("Simulated", simulated),
            Series(f"Counted: {percent(exact)}", [(0, chance), (log10(trials), chance)]),
            Series("Margin of error", upper_edge + lower_edge[::-1], "band", SERIES_COLOURS[1]),
        ],
        f"Line chart. After {trials:,} trials, {percent(sum(made_badugi) / trials)} made a badugi. "
        f"Counting gives {percent(exact)}.",
    )


def break_even_chart(result: BreakEven) -> Markup:
    """Draw what keeping and breaking win as the chance of being beaten rises."""
    title = f"Keep or break {result.hand.label}"
    ahead, behind = result.ahead, result.behind
    point = percent(result.point, digits=0)
    share_at_point = ahead.keeping * (1 - result.point)
    return chart(
        title,
        percent_axis("Chance that you are beaten", [1]),
        percent_axis("Your share of the pot", [1]),
        [
            Series("Keep it", [(0, ahead.keeping), (1, behind.keeping)]),
            Series("Break it", [(0, ahead.breaking), (1, behind.breaking)]),
            Series(f"Break-even: {point}", [(result.point, share_at_point)], "dots", GREY),
        ],
        f"Line chart. {title}. As the chance of being beaten rises from none to certain, keeping "
        f"falls from {percent(ahead.keeping, digits=0)} of the pot to nothing, and breaking goes "
        f"from {percent(ahead.breaking, digits=0)} to {percent(behind.breaking, digits=0)}. "
        f"They cross at {point}.",
    )
