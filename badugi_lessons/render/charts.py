"""One style for every chart.

A chart brings its own white paper, so it can be read on any page. In JupyterLab's dark theme,
`screen.css` turns it dark.
"""

from __future__ import annotations

import base64
from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import accumulate, cycle
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ..markup import tag

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Told apart by readers with the common kinds of colour blindness.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#b0569a", "#b8860b", "#56b4e9", "#555555", "#000000")
INK, GREY = "#22272e", "#8b9299"


def axes(title: str, x: str, y: str, height: float = 3.2) -> Axes:
    """Empty, labelled axes. They belong to no pyplot window, so nothing has to be closed."""
    from matplotlib.figure import Figure

    plot = Figure(figsize=(4.7, 0.92 * height), layout="constrained", facecolor="white").subplots()
    plot.set_prop_cycle(color=SERIES)
    plot.set_title(title, loc="left", fontsize=12, fontweight="bold", color=INK, parse_math=False)
    plot.set_xlabel(x, fontsize=11, color=INK, parse_math=False)
    plot.set_ylabel(y, fontsize=11, color=INK, parse_math=False)
    plot.tick_params(colors=INK, labelsize=10.5, length=0)
    plot.set_facecolor("white")
    plot.set_axisbelow(True)
    plot.grid(axis="y", color="#e2e5e9")
    for side, spine in plot.spines.items():
        spine.set(visible=side == "bottom", color=GREY)
    return plot


def running_totals(
    title: str, x: str, lines: Mapping[str, Sequence[float]], every: int = 1
) -> Axes:
    """Lines that add up results in big bets. Only each `every`th total is drawn."""
    plot = axes(title, x, "Big bets", height=2.8 + 0.2 * (len(lines) // 2))
    plot.axhline(0, color=GREY, linewidth=1)
    for style, results in zip(cycle(("-", "--", ":", "-.")), lines.values()):
        totals = list(accumulate(results, initial=0.0))
        plot.plot(range(0, len(totals), every), totals[::every], linestyle=style)
    plot.locator_params(axis="x", integer=True)
    if len(lines) > 1:
        legend(plot, handles=plot.lines[1:], labels=[_short(name) for name in lines])
    return plot


def _short(name: str) -> str:
    return name if len(name) <= 20 else f"{name[:19]}…"


def legend(plot: Axes, columns: int = 2, **entries: Any) -> None:
    """Under the chart, where it hides nothing."""
    plot.figure.legend(
        loc="outside lower left",
        ncols=columns,
        frameon=False,
        labelcolor=INK,
        columnspacing=1,
        **entries,
    )


def image(plot: Axes, alt: str) -> Markup:
    """The finished chart. `alt` says what it shows, with its key numbers."""
    from matplotlib.text import Text

    figure = plot.get_figure(root=True)
    assert figure is not None
    for label in figure.findobj(Text):
        label.set_parse_math(False)  # A name with dollar signs in it is still a name.
    saved = BytesIO()
    figure.savefig(saved, format="png", dpi=180, metadata={"Software": None})
    return tag(
        "img",
        src="data:image/png;base64," + base64.b64encode(saved.getvalue()).decode(),
        alt=alt,
        style="width:520px;max-width:100%;height:auto;border-radius:8px",
        class_="bl-chart",
    )
