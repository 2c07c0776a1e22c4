"""One style for every chart. A chart brings its own white paper, so it suits both themes."""

from __future__ import annotations

import base64
from io import BytesIO
from typing import TYPE_CHECKING

from markupsafe import Markup

from .markup import tag

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Told apart by readers with the common kinds of colour blindness.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#b0569a", "#b8860b", "#56b4e9", "#555555", "#000000")
INK = "#22272e"


def axes(title: str, x: str, y: str, height: float = 3.2) -> Axes:
    """Empty, labelled axes. They belong to no pyplot window, so nothing has to be closed."""
    from matplotlib.figure import Figure

    plot = Figure(figsize=(5.8, height), layout="constrained", facecolor="white").subplots()
    plot.set_prop_cycle(color=SERIES)
    plot.set_title(title, loc="left", fontsize=12, fontweight="bold", color=INK, parse_math=False)
    plot.set_xlabel(x, fontsize=11, color=INK, parse_math=False)
    plot.set_ylabel(y, fontsize=11, color=INK, parse_math=False)
    plot.tick_params(colors=INK, labelsize=10.5, length=0)
    plot.set_facecolor("white")
    plot.set_axisbelow(True)
    plot.grid(axis="y", color="#e2e5e9")
    for side, spine in plot.spines.items():
        spine.set(visible=side == "bottom", color="#8b9299")
    return plot


def image(plot: Axes, alt: str) -> Markup:
    """The finished chart. `alt` says what it shows, with its key numbers."""
    from matplotlib.text import Text

    figure = plot.get_figure(root=True)
    assert figure is not None
    for label in figure.findobj(Text):
        label.set_parse_math(False)  # A name with dollar signs in it is still a name.
    saved = BytesIO()
    figure.savefig(saved, format="png", dpi=150, metadata={"Software": None})
    return tag(
        "img",
        src="data:image/png;base64," + base64.b64encode(saved.getvalue()).decode(),
        alt=alt,
        style="width:580px;max-width:100%;height:auto;border-radius:8px",
    )
