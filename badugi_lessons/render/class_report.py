"""A class's report: in a notebook, and as a page that prints on one sheet."""

import math
from collections import Counter
from collections.abc import Callable
from statistics import mean, median
from typing import TypeAlias

from markupsafe import Markup

from .._util import count, sentence
from ..marking import NO_HAND_IN, ItemAnalysis, Marks, Problem
from ..markup import (
    WRAP,
    Content,
    Tone,
    badge,
    bold,
    details,
    edge,
    frame,
    heading,
    meter,
    note,
    row,
    small,
    stack,
    table,
    tag,
    text,
    tint,
)
from ..quiz import BELIEFS
from . import charts
from .cards import with_cards
from .pictures import to_html

# The most of each list that one sheet of paper has room for. The CSV files have the rest.
TOPICS, SLIPS, ITEMS, PROBLEMS = 6, 4, 24, 5

SCORES = 300  # Rows in a notebook. The gradebook has them all.
Remedy: TypeAlias = Callable[[Problem], Content]  # A widget's controls for putting it right.
NOT_TAMPER_PROOF = (
    "A quiz taken on the learner's own computer is not tamper-proof: the key is on that computer, "
    "and a hand-in can be edited."
)
_PASSED, _NOT_PASSED = "#22965a", "#e2a418"  # As in the bars beside the chart.


def _lines(most: str, *content: Content, style: str = "") -> Markup:
    """Text that is cut to "one" or "two" lines on paper."""
    return tag("div", *content, class_=most, style=f"overflow-wrap:anywhere;{style}")


def _columns(*sides: Content) -> Markup:
    halves = [stack(side, gap=6, style="flex:1 1 300px") for side in sides]
    return row(halves, style="align-items:flex-start;gap:10px 24px")


def _tile(figure: str, label: str, tone: Tone = "plain") -> Markup:
    style = f"flex:1 1 130px;padding:6px 12px;border-radius:8px;background-color:{tint(tone)}"
    return text(text(figure, style="font-size:22px;font-weight:700"), small(label), style=style)


def _headline(report: Marks) -> Markup:
    scores, problems = report.scores, sum(not problem.minor for problem in report.problems)
    tiles = [_tile(f"{len(scores):,}", "marked")]
    if scores:
        tiles.append(_tile(f"{report.passes / len(scores):.0%}", f"passed ({report.passes:,})"))
        tiles.append(_tile(f"{mean(scores):.1f}", f"mean; median {median(scores):g}"))
    tiles.append(_tile(f"{problems:,}", "to look into", "warn" if problems else "good"))
    return row(tiles, style="align-items:stretch")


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


def _topics(report: Marks) -> Content:
    needed = report.bank.pass_mark / len(report.bank.questions)
    weakest = [topic for topic, share in report.topics.items() if share < needed][:3]
    bars = [
        stack(
            row(
                _lines("one", topic, style="flex:1 1 0"),
                badge("teach again", "warn") if topic in weakest else None,
                bold(f"{share:.0%}"),
            ),
            meter(share, f"Right answers in {topic}", "warn" if share < needed else "good"),
            gap=1,
        )
        for topic, share in list(report.topics.items())[:TOPICS]
    ]
    rule = f"Right answers by topic, weakest first. The pass mark is {needed:.0%}."
    return [heading("Topics to teach again"), small(rule), bars]


def _slips(report: Marks) -> Content:
    numbers = {question.id: n for n, question in enumerate(report.bank.questions, start=1)}
    slips = []
    for question, option, learners in report.slips[:SLIPS]:
        belief = BELIEFS.get(option.misconception, option.misconception)
        why = [bold("Misconception: "), belief, "."] if belief else with_cards(option.feedback)
        slips.append(
            stack(
                _lines(
                    "two",
                    bold(f"{numbers[question.id]}. "),
                    with_cards(question.text.replace("\n", " · ")),
                ),
                _lines("one", bold(f"Chosen by {learners:,}: "), with_cards(option.text)),
                _lines("one", bold("Right: "), with_cards(question.key.text)),
                _lines("one", why, style="font-size:13px"),
                gap=1,
                style=edge("warn"),
            )
        )
    pairs = [_columns(*slips[at : at + 2]) for at in range(0, len(slips), 2)]
    return [heading("Wrong options most chosen"), pairs or text("Nobody chose a wrong option.")]


def _figure(value: float) -> str:
    return "none" if math.isnan(value) else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def _items(analysis: ItemAnalysis, most: int | None = None) -> Content:
    figures = zip(analysis.items.index, analysis.items.to_numpy().tolist(), strict=True)
    hardest = sorted(enumerate(figures, start=1), key=lambda item: item[1][1][0])[:most]
    rows: list[list[Content]] = [
        [
            _lines("one", f"{number}. {name}"),
            f"{facility:.0%}",
            [_figure(apart), " ", badge("check key", "bad") if apart < -analysis.noise else None],
        ]
        for number, (name, (facility, apart)) in sorted(hardest)
    ]
    half = (len(rows) + 1) // 2
    headings = ["Question", "Facility", "Discrimi\u00adnation"]
    tables = [
        table(headings, part, f"Item statistics, part {n}")
        for n, part in enumerate((rows[:half], rows[half:]), start=1)
        if part
    ]
    cut = f" These are the {most} hardest questions." if len(rows) < len(analysis.items) else ""
    return [
        heading("Item statistics"),
        note(bold("Small class. "), analysis.warning, tone="warn") if analysis.warning else None,
        _columns(*tables),
        small(
            "Facility is the share who got it right. Discrimination is above 0 when those who did "
            "well on the rest got it right more often; it is “none” when the marks do not vary. "
            f"Consistency (Cronbach's alpha, at most 1): {_figure(analysis.alpha)}.{cut}"
        ),
    ]


def _problem(problem: Problem, remedy: Content = None) -> Markup:
    """Who, and what is wrong. Only the screen has room for the file's name."""
    kind = badge(sentence(problem.kind), "plain" if problem.minor else "warn")
    who = problem.learner or problem.file.rpartition("/")[2]
    file = None if problem.file in ("", who) else tag("div", small(problem.file), class_="screen")
    return stack(
        _lines("one", kind, " ", bold(who), ". ", problem.message),
        file,
        remedy,
        gap=2,
        style=WRAP,
    )


def problems(report: Marks, remedy: Remedy = lambda _: None) -> Content:
    """Every problem by name. Paper has room only for the first few."""
    pressing = [problem for problem in report.problems if not problem.minor]
    absent = "; ".join(problem.learner for problem in pressing if problem.message == NO_HAND_IN)
    found = [Problem("missing", absent, "", NO_HAND_IN)] if absent else []
    found += [problem for problem in pressing if problem.message != NO_HAND_IN]
    lines = [_problem(problem, remedy(problem)) for problem in found]
    notes = [_lines("one", badge("Note", "info"), " ", words) for words in report.notes]
    notes += [_problem(problem) for problem in report.problems if problem.minor]
    more = f"{len(lines) - PROBLEMS:,} more lines are on the screen. " * (len(lines) > PROBLEMS)
    return stack(
        heading("To look into") if lines else None,
        lines[:PROBLEMS],
        stack(lines[PROBLEMS:20], gap=4, class_="screen") if lines[PROBLEMS:] else None,
        details(f"{len(lines) - 20:,} more", lines[20:]) if lines[20:] else None,
        details(f"{count(len(notes), 'note')}, with nothing to do", notes) if notes else None,
        tag("i", more, "See problems.csv for all.", class_="paper", style="display:none")
        if report.problems
        else None,
        gap=4,
        style="font-size:14px",
    )


def scores(report: Marks) -> Markup:
    """Each learner's score, folded away so that it can stay off a projector."""
    rows: list[list[Content]] = [
        [entry.learner, entry.counted.score if entry.counted else "", entry.status]
        for entry in report.entries[:SCORES]
    ]
    first = f" (the first {SCORES})" if len(report.entries) > SCORES else ""
    return details(f"Scores{first}", table(["Learner", "Score", "Status"], rows, "Scores"))


def class_summary(report: Marks, remedy: Remedy = lambda _: None) -> Content:
    bank = report.bank
    terms = (
        f"{count(len(bank.questions), 'question')}, pass mark {bank.pass_mark}. Scores are each "
        f"learner's {report.attempt} attempt; topics and statistics use first attempts."
    )
    title = _lines("one", bank.title, style="font-size:22px;font-weight:700;flex:1 1 200px")
    label = badge("Simulated class: not real learners", "info") if report.simulated else None
    return [
        stack(row(title, label), small(terms), gap=0),
        _headline(report),
        problems(report, remedy),
    ]


def class_findings(report: Marks) -> Content:
    if not report.analysis:
        return note("No hand-in could be marked, so there is nothing to analyse.", tone="warn")
    return [
        _columns(_spread(report), _topics(report)),
        _slips(report),
        _items(report.analysis, ITEMS),
        small(NOT_TAMPER_PROOF),
    ]


to_html.register(
    Marks, lambda report: frame(class_summary(report), scores(report), class_findings(report))
)
to_html.register(ItemAnalysis, lambda analysis: frame(_items(analysis)))
