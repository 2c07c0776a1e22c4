"""A class's report, for a notebook or the printer. Its words are in `templates/class.html`."""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from badugi_lessons.course.quiz import BELIEFS
from badugi_lessons.course.render import PAGES, charts, page, to_html
from badugi_lessons.course.render.markup import Content, frame, stack

from .item_statistics import ItemAnalysis
from .marks import Marks, Problem
from .matching import NO_HAND_IN

_PASSED, _NOT_PASSED = "#22965a", "#e2a418"  # As in the bars beside the chart.


def _spread(report: Marks) -> Markup:
    scores, mark = Counter(report.scores), report.bank.pass_mark
    series = [
        charts.Series(
            label, [(s, n) for s, n in scores.items() if (s >= mark) == passed], "bars", colour
        )
        for passed, label, colour in [
            (False, "Not passed", _NOT_PASSED),
            (True, f"Passed ({mark} or more)", _PASSED),
        ]
    ]
    x, y = (
        charts.scale("Score", [len(report.bank.questions)]),
        charts.scale("Learners", scores.values()),
    )
    alt = f"Scores run from {min(scores)} to {max(scores)}. {report.passes} passed."
    return charts.chart(
        "Spread of scores", x, y, series, alt, height=110
    )  # The report is one page.


def _figure(value: float) -> str:
    return "none" if math.isnan(value) else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def _problems(report: Marks) -> list[Problem]:
    """Those that need attention, with everyone who handed nothing in on one line."""
    pressing = [problem for problem in report.problems if not problem.minor]
    absent = "; ".join(problem.learner for problem in pressing if problem.message == NO_HAND_IN)
    found = [Problem("missing", absent, "", NO_HAND_IN)] if absent else []
    return found + [problem for problem in pressing if problem.message != NO_HAND_IN]


def _hardest(analysis: ItemAnalysis, most: int | None) -> list[int]:
    """The places of the items with the lowest facility, in the quiz's order."""
    return sorted(sorted(range(len(analysis.names)), key=analysis.facility.__getitem__)[:most])


_HELPS = {"chart": _spread, "figure": _figure, "pressing": _problems, "beliefs": BELIEFS}
_PARTS: Any = PAGES.get_template("class.html").make_module(
    _HELPS | {"statistics": statistics, "hardest": _hardest}
)
class_summary: Callable[..., Content] = _PARTS.summary  # It may be given a remedy for each problem.
class_findings: Callable[[Marks], Content] = _PARTS.findings
scores: Callable[[Marks], Content] = _PARTS.scores


def report_page(marks: Marks) -> bytes:
    body = stack(class_summary(marks), class_findings(marks))
    return page("report.html", title=f"Class report: {marks.bank.title}", report=body)


to_html.register(
    Marks, lambda marks: frame(class_summary(marks), scores(marks), class_findings(marks))
)
to_html.register(ItemAnalysis, lambda analysis: frame(_PARTS.items(analysis)))
