"""Draws every chart. Its lines and bars are SVG, and its words are ordinary text around them.

The words therefore keep their size on a phone, and take the page's colour. The SVG is wrapped in an
image, because a notebook that has not been run keeps no other kind. Its colours suit both a light
and a dark page.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil, floor, log10
from typing import Literal, NamedTuple, TypeAlias

from markupsafe import Markup

from .markup import Content, bold, row, stack, tag, text
from .styles import NO_WRAP, WRAP

Point: TypeAlias = tuple[float, float]

# Readers with the common kinds of colour blindness can tell these colours apart.
SERIES_COLOURS = (
    "#1f83c4",
    "#d55e00",
    "#009e73",
    "#b0569a",
    "#b8860b",
    "#56b4e9",
    "#7d838a",
    "#8f6fe0",
)
GREY = "#8b9299"
# Each line also has its own dashes, so that colour is not the only sign.
_DASHES = ("none", "8 6", "1 6", "10 5 1 5")
_MAX_POINTS = 400
_MAX_AXIS_STEPS = 5
_BAR_WIDTH_PERCENT = 80  # How much of its own space a bar fills.

# The points that draw a series' sample in the legend. Other kinds get a level line.
_LEGEND_POINTS: dict[str, list[Point]] = {
    "bars": [(50, 0)],
    "dots": [(50, 50)],
    "band": [(0, 0), (100, 0), (100, 100), (0, 100)],
}
_LEGEND_LINE: list[Point] = [(8, 50), (92, 50)]


class Axis(NamedTuple):
    """An axis with evenly spaced ticks. The chart runs half a step beyond the outer ones."""

    title: str
    first: float  # The value at the first tick.
    step: float
    ticks: Sequence[Content]  # The label of each tick.

    def fraction_along(self, value: float) -> float:
        """Return how far along the axis a value lies, from 0 to 1."""
        return ((value - self.first) / self.step + 0.5) / len(self.ticks)


class Series(NamedTuple):
    """Some points, and how to draw them.

    A band is an outline to fill. Spans are vertical lines, each between a pair of points.
    """

    name: str  # A series with an empty name is left out of the legend.
    points: Sequence[Point]
    kind: Literal["line", "marked line", "dots", "bars", "band", "spans"] = "line"
    colour: str = ""  # By default, each series takes the next of the colours above.


def number_axis(
    title: str,
    values: Iterable[float],
    format_tick: Callable[[float], str] = "{:,.0f}".format,
    min_step: float = 1,
) -> Axis:
    """Return an axis of up to six round ticks that take in zero and all the values.

    >>> number_axis("", [-30, 140]).ticks
    ['−50', '0', '50', '100', '150']
    """
    values_and_zero = [0, *values]
    low, high = min(values_and_zero), max(values_and_zero)
    step = _round_step(low, high, min_step)
    first_multiple = floor(low / step)
    last_multiple = max(ceil(high / step), first_multiple + 1)
    ticks = [
        format_tick(multiple * step).replace("-", "−")
        for multiple in range(first_multiple, last_multiple + 1)
    ]
    return Axis(title, first=first_multiple * step, step=step, ticks=ticks)


def _round_step(low: float, high: float, min_step: float) -> float:
    """Return the smallest round step, such as 2 or 50, that covers a range in few enough steps."""
    power_of_ten = 10.0 ** floor(log10(max((high - low) / _MAX_AXIS_STEPS, min_step)))
    steps = (round(factor * power_of_ten, 12) for factor in (1, 2, 5, 10, 20))
    return next(step for step in steps if ceil(high / step) - floor(low / step) <= _MAX_AXIS_STEPS)


def percent_axis(title: str, values: Iterable[float]) -> Axis:
    """Return an axis for shares from 0 to 1, labelled as percentages."""
    return number_axis(
        title, values, format_tick=lambda share: f"{100 * share:.3g}%", min_step=1e-4
    )


def category_axis(title: str, names: Sequence[Content]) -> Axis:
    """Return an axis on which the names stand at 0, 1, 2 and so on."""
    return Axis(title, first=0, step=1, ticks=names)


def chart(
    title: str, x: Axis, y: Axis, series: Sequence[Series], alt: str, height: int = 200
) -> Markup:
    """Draw a chart. `alt` tells a screen reader what it shows, with its main numbers."""
    tick_style = (
        f"flex:1 1 0;min-width:0;display:flex;align-items:center;{NO_WRAP};justify-content:"
    )
    y_labels = [text(tick, style=f"{tick_style}flex-end") for tick in reversed(y.ticks)]
    x_labels = [text(tick, style=f"{tick_style}center") for tick in x.ticks]
    grid_cells = [
        stack(y_labels, gap=0, aria_hidden="true"),
        _svg_image(_plot(x, y, series), alt, style=f"width:100%;max-width:none;height:{height}px"),
        text(),  # The corner between the two axes is empty.
        stack(
            tag("div", x_labels, style="display:flex"),
            x.title,
            gap=0,
            aria_hidden="true",
            style="text-align:center",
        ),
    ]
    grid_style = "display:grid;grid-template-columns:auto minmax(0,1fr);column-gap:6px"
    legend = [_legend_entry(item, index) for index, item in enumerate(series) if item.name]
    return stack(
        text(bold(title), style="font-size:15px"),
        text(y.title),
        text(grid_cells, style=grid_style),
        row(legend, gap=2, style="column-gap:14px"),
        gap=2,
        style="max-width:560px;font-size:13px",
        class_="bl-chart",
    )


def running_totals(
    title: str,
    x_title: str,
    lines: Mapping[str, Sequence[float]],
    alt: str,
    results_per_round: int = 1,
) -> Markup:
    """Chart the running total of each named list of results, in big bets.

    A long list is thinned out. Apart from the last, each point is at the end of a round.
    """
    series = []
    for name, results in lines.items():
        totals = list(enumerate(accumulate(results, initial=0.0)))
        rounds_per_point = ceil(len(totals) / results_per_round / _MAX_POINTS)
        stride = results_per_round * rounds_per_point
        series.append(Series(name, [*totals[:-1:stride], totals[-1]]))
    points = [point for line in series for point in line.points]
    x_axis = number_axis(x_title, [x for x, _ in points])
    y_axis = number_axis("Big bets", [y for _, y in points])
    return chart(title, x_axis, y_axis, series, alt)


def _plot(x_axis: Axis, y_axis: Axis, series: Sequence[Series]) -> list[Content]:
    """Return the SVG shapes of a chart: the grid lines, the line at zero, and each series."""

    def to_svg(x: float, y: float) -> Point:
        return 100 * x_axis.fraction_along(x), 100 - 100 * y_axis.fraction_along(y)

    _, baseline = to_svg(0, 0)
    tick_count = len(y_axis.ticks)
    grid_lines = "".join(
        f"M0 {100 * (tick + 0.5) / tick_count:.2f}H100" for tick in range(tick_count)
    )
    shapes: list[Content] = [
        _stroke(grid_lines, GREY, width=1, opacity=0.3),
        _stroke(f"M0 {baseline:.2f}H100", GREY, width=1),
    ]
    bar_width = _BAR_WIDTH_PERCENT / (x_axis.step * len(x_axis.ticks))
    for index, item in enumerate(series):
        points = [to_svg(x, y) for x, y in item.points]
        shapes.append(_series_shapes(item, index, points, baseline=baseline, bar_width=bar_width))
    return shapes


def _series_shapes(
    series: Series, index: int, points: Sequence[Point], *, baseline: float, bar_width: float
) -> Content:
    """Draw a series at these SVG points. `index` chooses its colour and its dashes."""
    colour = series.colour or SERIES_COLOURS[index % len(SERIES_COLOURS)]
    if series.kind == "bars":
        bars = "".join(
            f"M{x - bar_width / 2:.2f} {baseline:.2f}V{y:.2f}h{bar_width:.2f}V{baseline:.2f}z"
            for x, y in points
        )
        return tag("path", d=bars, fill=colour)
    coordinates = [f"{x:.2f} {y:.2f}" for x, y in points]
    outline = "M" + "L".join(coordinates)
    if series.kind == "band":
        return tag("path", d=f"{outline}z", fill=colour, opacity=0.18)
    if series.kind == "spans":
        pairs = zip(coordinates[::2], coordinates[1::2], strict=False)
        return _stroke("".join(f"M{start}L{end}" for start, end in pairs), colour, width=2)
    shapes = []
    if series.kind in ("line", "marked line"):
        dashes = _DASHES[index % len(_DASHES)]
        shapes.append(_stroke(outline, colour, width=2.2, stroke_dasharray=dashes))
    if series.kind in ("dots", "marked line"):
        # A dot is a very short, thick line, which stays round when the image is stretched.
        dots = "".join(f"M{point}v0.001" for point in coordinates)
        shapes.append(_stroke(dots, colour, width=9))
    return shapes


def _legend_entry(series: Series, index: int) -> Markup:
    """Draw a small sample of a series beside its name."""
    sample = series._replace(kind="line") if series.kind == "marked line" else series
    points = _LEGEND_POINTS.get(series.kind, _LEGEND_LINE)
    shapes = _series_shapes(sample, index, points, baseline=100, bar_width=60)
    return row(
        _svg_image(shapes, alt="", style="width:30px;height:12px"),
        text(series.name, style=WRAP),
        gap=5,
        style="flex-wrap:nowrap",
    )


def _stroke(path: str, colour: str, width: float, **attributes: object) -> Markup:
    """Draw an SVG path whose line keeps its width when the image is stretched."""
    return tag(
        "path",
        d=path,
        stroke=colour,
        stroke_width=width,
        vector_effect="non-scaling-stroke",
        stroke_linecap="round",
        stroke_linejoin="round",
        **attributes,
    )


def _svg_image(shapes: Content, alt: str, style: str) -> Markup:
    """Wrap shapes in an image. They run from 0 to 100 across and down, and are stretched to fit."""
    svg = tag(
        "svg",
        shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        fill="none",
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("img", src=source, alt=alt, style=f"display:block;margin:0;{style}")
