"""A class's report, for a notebook or the printer. Its words are in `templates/class.html`."""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from ..marking import NO_HAND_IN, ItemAnalysis, Marks, Problem
from ..markup import Content, frame, stack
from ..quiz import BELIEFS
from . import charts
from .pictures import to_html
from .printing import PAGES, page

_PASSED, _NOT_PASSED = "#22965a", "#e2a418"  # As in the bars beside the chart.


def _spread(report: Marks) -> Markup:
    scores, mark = Counter(report.scores), report.bank.pass_mark
    plot = charts.axes("Spread of scores", "Score", "Learners", height=2.8)
    for passed, label in ((False, "Not passed"), (True, f"Passed ({mark} or more)")):
        shown = [score for score in sorted(scores) if (score >= mark) == passed]
        style = {"color": _PASSED if passed else _NOT_PASSED, "hatch": None if passed else "//"}
        if shown:
            plot.bar(shown, [scores[s] for s in shown], label=label, edgecolor="white", **style)  # type: ignore[arg-type]
    plot.set_xlim(-0.6, len(report.bank.questions) + 0.6)
    plot.locator_params(integer=True, min_n_ticks=1, steps=[1, 2, 4, 5, 10])
    plot.locator_params("y", nbins=5)
    charts.legend(plot)
    alt = f"Scores run from {min(scores)} to {max(scores)}. {report.passes} passed."
    return charts.image(plot, alt)


def _figure(value: float) -> str:
    return "none" if math.isnan(value) else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def _problems(report: Marks) -> list[Problem]:
    """Those that need attention, with everyone who handed nothing in on one line."""
    pressing = [problem for problem in report.problems if not problem.minor]
    absent = "; ".join(problem.learner for problem in pressing if problem.message == NO_HAND_IN)
    found = [Problem("missing", absent, "", NO_HAND_IN)] if absent else []
    return found + [problem for problem in pressing if problem.message != NO_HAND_IN]


_HELPS = {"chart": _spread, "figure": _figure, "pressing": _problems, "beliefs": BELIEFS}
_PARTS: Any = PAGES.get_template("class.html").make_module(_HELPS | {"statistics": statistics})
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
