"""Draws a class's report, for a notebook or the printer.

Its layout and wording are the macros in `course/render/templates/class_report.html`. This module
gives them the calculations that they need, and offers them as functions that take a `Report`.
"""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from badugi_lessons.course.quiz import MISCONCEPTIONS, Bank
from badugi_lessons.course.render import TEMPLATES, charts, fill_template, to_html
from badugi_lessons.course.render.markup import Content, frame, stack

from .grades import NO_HAND_IN, Problem
from .item_statistics import ItemAnalysis

# These match the bars beside the chart.
_PASSED_COLOUR = "#22965a"
_NOT_PASSED_COLOUR = "#e2a418"
_CHART_HEIGHT = 110  # In pixels. It is low, so that the report fits on one page.


def _score_chart(bank: Bank, scores: Sequence[int]) -> Markup:
    """Draw a bar chart of how many learners got each score."""
    counts = Counter(scores)
    below = [(score, number) for score, number in counts.items() if score < bank.pass_mark]
    passed = [(score, number) for score, number in counts.items() if score >= bank.pass_mark]
    series = [
        charts.Series("Not passed", below, "bars", _NOT_PASSED_COLOUR),
        charts.Series(f"Passed ({bank.pass_mark} or more)", passed, "bars", _PASSED_COLOUR),
    ]
    x_axis = charts.number_axis("Score", [len(bank.questions)])
    y_axis = charts.number_axis("Learners", counts.values())
    pass_count = sum(number for _, number in passed)
    alt = f"Scores run from {min(scores)} to {max(scores)}. {pass_count} passed."
    return charts.chart("Spread of scores", x_axis, y_axis, series, alt, height=_CHART_HEIGHT)


def _format_statistic(value: float) -> str:
    if math.isnan(value):
        return "none"
    return f"{value:z.2f}".replace("-", "−")  # The "z" turns -0.00 into 0.00.


def _problems_to_look_into(problems: Sequence[Problem]) -> list[Problem]:
    """Return the problems that are not minor, with everyone who handed nothing in joined in one."""
    major = [problem for problem in problems if not problem.minor]
    absent = [problem.learner for problem in major if problem.message == NO_HAND_IN]
    others = [problem for problem in major if problem.message != NO_HAND_IN]
    if absent:
        return [Problem("missing", "; ".join(absent), "", NO_HAND_IN), *others]
    return others


def _hardest_items(analysis: ItemAnalysis, limit: int | None) -> list[int]:
    """Return the indexes of the items with the lowest facility, in the quiz's order."""
    hardest_first = sorted(range(len(analysis.names)), key=lambda index: analysis.facility[index])
    return sorted(hardest_first[:limit])


_MACROS: Any = TEMPLATES.get_template("class_report.html").make_module(
    {
        "beliefs": MISCONCEPTIONS,
        "format_statistic": _format_statistic,
        "hardest_items": _hardest_items,
        "problems_to_look_into": _problems_to_look_into,
        "score_chart": _score_chart,
        "statistics": statistics,
    }
)
# After the report, this may be given a function that returns the controls to remedy a problem.
draw_summary: Callable[..., Content] = _MACROS.summary
draw_scores: Callable[..., Content] = _MACROS.score_table
draw_findings: Callable[..., Content] = _MACROS.findings


def draw_report(report: object) -> Markup:
    """Draw a report as a notebook shows it."""
    return frame(draw_summary(report), draw_scores(report), draw_findings(report))


def printable_page(report: object, quiz_title: str) -> bytes:
    """Return a report as an HTML file that prints on one page. It lists nobody's score."""
    body = stack(draw_summary(report), draw_findings(report))
    return fill_template("report.html", title=f"Class report: {quiz_title}", report=body)


to_html.register(ItemAnalysis, lambda analysis: frame(_MACROS.item_statistics(analysis)))
