"""The charts of the odds lessons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from textwrap import shorten
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from .._util import of_share
from ..cards import DECK, RANK_NAMES
from ..markup import Content, details, small, table
from ..odds import BreakEven, Curves, in_points, percent
from . import cards
from .charts import INK, SERIES, axes, image, legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = "osD^vPX*"  # So that colour is not the only way to tell lines apart.


def _in_percent(plot: Axes, top: float | None = None) -> None:
    plot.set_ylim(0, top)
    plot.tick_params(pad=7)
    plot.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")


def top_cards(kind: str, tops: Mapping[int, int], total: int) -> Markup:
    """Bars of how many hands have each top card."""
    plot = axes(f"{kind}, by top card", "Top card", "Chance", height=2.8)
    ranks = [DECK[4 * (rank - 1)].label[:-1] for rank in tops]
    bars = plot.bar(ranks, [ways / total for ways in tops.values()])
    plot.bar_label(bars, [f"{ways:,}" for ways in tops.values()], color=INK, fontsize=8.5)
    _in_percent(plot, 1.15 * max(tops.values()) / total)
    numbers = ", ".join(f"{RANK_NAMES[rank - 1]} {ways:,}" for rank, ways in tops.items())
    return image(plot, f"Bar chart. {kind} by top card, out of {total:,}: {numbers}.")


def curves(found: Curves) -> Content:
    columns = 2 if max(map(len, found.lines)) < 22 else 1
    plot = axes(found.title, found.across, found.up, 3 + 0.24 * ceil(len(found.lines) / columns))
    steps = [str(step) for step in found.steps]
    for marker, (name, shares) in zip(_MARKERS, found.lines.items(), strict=False):
        plot.plot(steps, shares, marker=marker, label=shorten(name, 32), clip_on=False)
    _in_percent(plot, min(1.0, 1.2 * max(map(max, found.lines.values()))) or 1.0)
    legend(plot, columns)
    figures = {name: [percent(share) for share in shares] for name, shares in found.lines.items()}
    words = " ".join(f"{name}: {', '.join(shares)}." for name, shares in figures.items())
    rows = [(cards.with_cards(name), *shares) for name, shares in figures.items()]
    error = f"The margin of error is {in_points(found.margin)}." if found.margin else None
    return [
        image(plot, f"Line chart. {found.title}. {found.across}: {', '.join(steps)}. {words}"),
        details(
            "The figures",
            table([found.across, *steps], rows, found.title),
            small(error or "The figures are exact."),
        ),
    ]


def settling(made: Sequence[bool], exact: Fraction) -> Markup:
    """The share of successes so far, trial by trial, against the exact chance."""
    plot = axes("Simulation against counting", "Trials so far", "Made a badugi", height=3.5)
    trials = np.unique(np.geomspace(1, len(made), 300).round().astype(int))
    truth = float(exact)
    margin = np.array([of_share(truth, number) for number in trials])
    plot.plot(trials, np.cumsum(made)[trials - 1] / trials, label="Simulated")
    plot.axhline(truth, color=SERIES[1], linestyle="--", label=f"Counted: {percent(exact)}")
    band = {"color": SERIES[1], "alpha": 0.13, "linewidth": 0, "label": "Margin of error"}
    plot.fill_between(trials, truth - margin, truth + margin, **band)  # type: ignore[arg-type]
    plot.set_xscale("log")
    plot.set_xlim(1, len(made))
    plot.minorticks_off()
    plot.xaxis.set_major_formatter("{x:,.0f}")
    _in_percent(plot, 1.02)
    legend(plot, 3)
    return image(
        plot,
        f"Line chart. After {len(made):,} trials, {percent(sum(made) / len(made))} made a badugi. "
        f"Counting gives {percent(exact)}.",
    )


def break_even(found: BreakEven) -> Markup:
    title = f"Keep or break {found.hand.label}"
    plot = axes(title, "Chance that you are beaten", "Your share of the pot", height=3.3)
    ahead, behind = found.ahead, found.behind
    plot.plot([0, 1], [ahead.keeping, behind.keeping], label="Keep it")
    plot.plot([0, 1], [ahead.breaking, behind.breaking], linestyle="--", label="Break it")
    level, point = ahead.keeping * (1 - found.point), percent(found.point, 0)
    plot.plot(found.point, level, "o", color=INK, label=f"Break-even: {point}", clip_on=False)
    plot.set_xlim(0, 1)
    plot.xaxis.set_major_formatter("{x:.0%}")
    _in_percent(plot, 1.02)
    legend(plot, 3)
    return image(
        plot,
        f"Line chart. {title}. As the chance of being beaten rises from none to certain, keeping "
        f"falls from {percent(ahead.keeping, 0)} of the pot to nothing, and breaking goes from "
        f"{percent(ahead.breaking, 0)} to {percent(behind.breaking, 0)}. They cross at {point}.",
    )
