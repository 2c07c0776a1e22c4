"""Every chart: its marks are SVG, and its words are ordinary text around them.

So the words keep their size on a phone and take the page's colour. The SVG is an image, since a
notebook that has not been run keeps no other kind, and its colours suit a light or a dark page.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil, floor, log10
from typing import Literal, NamedTuple, TypeAlias

from markupsafe import Markup

from .markup import Content, bold, row, stack, tag, text
from .styles import UNBROKEN, WRAP

# Told apart by readers with the common kinds of colour blindness.
SERIES = ("#1f83c4", "#d55e00", "#009e73", "#b0569a", "#b8860b", "#56b4e9", "#7d838a", "#8f6fe0")
GREY = "#8b9299"
_DASHES = ("none", "8 6", "1 6", "10 5 1 5")  # So that colour is not the only sign.
_MOST_POINTS = 400

Point: TypeAlias = tuple[float, float]


class Axis(NamedTuple):
    """The ticks are evenly spaced, and the chart runs half a step beyond the outer ones."""

    title: str
    first: float
    step: float
    ticks: Sequence[Content]

    def share(self, value: float) -> float:
        return ((value - self.first) / self.step + 0.5) / len(self.ticks)


class Series(NamedTuple):
    """A band is an outline to fill. Spans are vertical lines, each between a pair of points."""

    name: str  # For the legend. With none, it is left out.
    points: Sequence[Point]
    kind: Literal["line", "marked line", "dots", "bars", "band", "spans"] = "line"
    colour: str = ""  # By default, the next of `SERIES`.


def scale(
    title: str,
    values: Iterable[float],
    write: Callable[[float], str] = "{:,.0f}".format,
    least: float = 1,
) -> Axis:
    """Up to six round ticks that take in zero and all the values, at least `least` apart.

    >>> scale("", [-30, 140]).ticks
    ['−50', '0', '50', '100', '150']
    """
    low, high = min(spread := [0, *values]), max(spread)
    power = 10.0 ** floor(log10(max((high - low) / 5, least)))
    steps = (round(times * power, 12) for times in (1, 2, 5, 10, 20))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= 5)
    counts = range(floor(low / step), max(ceil(high / step), floor(low / step) + 1) + 1)
    return Axis(title, counts[0] * step, step, [write(n * step).replace("-", "−") for n in counts])


def in_percent(title: str, values: Iterable[float]) -> Axis:
    return scale(title, values, lambda share: f"{100 * share:.3g}%", least=1e-4)


def named(title: str, names: Sequence[Content]) -> Axis:
    """The names stand at 0, 1, 2 and so on."""
    return Axis(title, 0, 1, names)


def _image(marks: Content, alt: str, style: str) -> Markup:
    """The marks run from 0 to 100 each way, and are stretched to fit. Strokes keep their width."""
    shape = {"viewBox": "0 0 100 100", "preserveAspectRatio": "none", "fill": "none"}
    svg = tag("svg", marks, xmlns="http://www.w3.org/2000/svg", **shape)
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("img", src=source, alt=alt, style=f"display:block;margin:0;{style}")


def _stroke(path: str, colour: str, width: float, **more: object) -> Markup:
    look = {"stroke_linecap": "round", "stroke_linejoin": "round", **more}
    return tag(
        "path",
        d=path,
        stroke=colour,
        stroke_width=width,
        vector_effect="non-scaling-stroke",
        **look,
    )


def _marks(
    series: Series, number: int, at: Sequence[Point], floor_at: float, width: float
) -> Content:
    colour, kind = series.colour or SERIES[number % len(SERIES)], series.kind
    points = [f"{x:.2f} {y:.2f}" for x, y in at]
    if kind == "bars":
        bars = "".join(
            f"M{x - width / 2:.2f} {floor_at:.2f}V{y:.2f}h{width:.2f}V{floor_at:.2f}z"
            for x, y in at
        )
        return tag("path", d=bars, fill=colour)
    if kind == "band":
        return tag("path", d=f"M{'L'.join(points)}z", fill=colour, opacity=0.18)
    if kind == "spans":
        return _stroke("".join(map("M{}L{}".format, points[::2], points[1::2])), colour, 2)
    line = _stroke(f"M{'L'.join(points)}", colour, 2.2, stroke_dasharray=_DASHES[number % 4])
    dots = _stroke("".join(f"M{point}v0.001" for point in points), colour, 9)
    return [None if kind == "dots" else line, None if kind == "line" else dots]


def _key(series: Series, number: int) -> Markup:
    across = [(8.0, 50.0), (92.0, 50.0)]
    shapes = {
        "bars": [(50.0, 0.0)],
        "dots": [(50.0, 50.0)],
        "band": [(0.0, 0.0), (100, 0), (100, 100), (0, 100)],
    }
    sample = series._replace(kind="line") if series.kind == "marked line" else series
    marks = _marks(sample, number, shapes.get(series.kind, across), 100, 60)
    return row(
        _image(marks, "", "width:30px;height:12px"),
        text(series.name, style=WRAP),
        gap=5,
        style="flex-wrap:nowrap",
    )


def chart(
    title: str, x: Axis, y: Axis, series: Sequence[Series], alt: str, height: int = 200
) -> Markup:
    """`alt` says what it shows, with its key numbers."""
    zero, levels = 100 - 100 * y.share(0), len(y.ticks)
    rules = "".join(f"M0 {100 * (n + 0.5) / levels:.2f}H100" for n in range(levels))
    marks: list[Content] = [
        _stroke(rules, GREY, 1, opacity=0.3),
        _stroke(f"M0 {zero:.2f}H100", GREY, 1),
    ]
    for number, one in enumerate(series):
        at = [(100 * x.share(across), 100 - 100 * y.share(up)) for across, up in one.points]
        marks.append(_marks(one, number, at, zero, 80 / (x.step * len(x.ticks))))
    each = f"flex:1 1 0;min-width:0;display:flex;align-items:center;{UNBROKEN};justify-content:"
    ups = [text(tick, style=f"{each}flex-end") for tick in reversed(y.ticks)]
    alongs = [text(tick, style=f"{each}center") for tick in x.ticks]
    plot = [
        stack(ups, gap=0, aria_hidden="true"),
        _image(marks, alt, f"width:100%;max-width:none;height:{height}px"),
        text(),
        stack(
            tag("div", alongs, style="display:flex"),
            x.title,
            gap=0,
            aria_hidden="true",
            style="text-align:center",
        ),
    ]
    return stack(
        text(bold(title), style="font-size:15px"),
        text(y.title),
        text(plot, style="display:grid;grid-template-columns:auto minmax(0,1fr);column-gap:6px"),
        row(
            (_key(one, n) for n, one in enumerate(series) if one.name),
            gap=2,
            style="column-gap:14px",
        ),
        gap=2,
        style="max-width:560px;font-size:13px",
        class_="bl-chart",
    )


def running_totals(
    title: str, x: str, lines: Mapping[str, Sequence[float]], alt: str, every: int = 1
) -> Markup:
    """Lines that add up results in big bets. Only a multiple of `every` results is a point."""
    series = []
    for name, results in lines.items():
        totals = list(enumerate(accumulate(results, initial=0.0)))
        step = every * ceil(len(totals) / every / _MOST_POINTS)
        series.append(Series(name, [*totals[:-1:step], totals[-1]]))
    across, up = zip(*(point for one in series for point in one.points), strict=True)
    return chart(title, scale(x, across), scale("Big bets", up), series, alt)
