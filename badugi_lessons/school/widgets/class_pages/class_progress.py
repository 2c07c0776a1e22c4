"""The teacher's Progress page: who is stuck, a grid of learners by lessons, and common slips."""

from collections.abc import Iterable

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import LessonStatus
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import WRAP, left_border
from badugi_lessons.school.classes import (
    Learner,
    ProgressSummary,
    commonest_slips,
    repair_progress,
    summarise_progress,
)

from .class_panel import ClassPanel

_MAX_ROWS = 300
_MAX_SLIPS = 5
_REDRAW_SECONDS = 2
# The names and the times stay in view, and the lessons between them scroll if they must.
_FIRST_COLUMN = "max-width:min(10em,24vw)"
_LAST_COLUMN = (
    "position:sticky;right:0;min-width:7.5em;white-space:normal;font-size:12px;line-height:1.2;"
    "background:var(--paper)"
)


class ClassProgress(ClassPanel):
    """Shows how far each learner has got with the lessons."""

    title = "Progress"

    def version(self) -> object:
        # Work in the lessons goes to each learner's own file, so the class does not count it.
        return now().timestamp() // _REDRAW_SECONDS

    def on_repair(self, learner_id: str) -> None:
        repair_progress(self.school_class, self.school_class.get(Learner, learner_id))

    def draw(self) -> Content:
        learners = self.school_class.learners_by_name()
        if not learners:
            return note("Nobody has joined yet.")
        summaries = {
            learner: summarise_progress(self.school_class.progress_file(learner))
            for learner in learners
        }
        stuck = [learner for learner in learners if summaries[learner].why_stuck]
        others = [learner for learner in learners if not summaries[learner].why_stuck]
        rows = [self._row(learner, summaries[learner]) for learner in (stuck + others)[:_MAX_ROWS]]
        stuck_lines = [
            text(bold(learner.name), f": {summaries[learner].why_stuck}", style=left_border("bad"))
            for learner in stuck[:_MAX_ROWS]
        ]
        return [
            [_warning(learner, summaries[learner]) for learner in learners],
            stack(heading("Who is stuck"), stuck_lines or "Nobody seems to be.", gap=6, style=WRAP),
            heading("Learners by lesson"),
            _grid(rows),
            _legend(len(learners)),
            _slips(summaries.values()),
        ]

    def _row(self, learner: Learner, summary: ProgressSummary) -> Content:
        flag = " ⚑" if summary.why_stuck else ""
        cells = [
            _lesson_cell(standing, begun=lesson.bank in summary.lessons_begun)
            for lesson, standing in zip(LESSONS, summary.standings, strict=True)
        ]
        last_answered = self.format_time(summary.last_answered) if summary.last_answered else ""
        name = tag("th", learner.name, flag, scope="row", style=_FIRST_COLUMN)
        return tag("tr", name, cells, tag("td", last_answered, style=_LAST_COLUMN))


def _warning(learner: Learner, summary: ProgressSummary) -> Content:
    """Return a warning if some or all of a learner's work cannot be shown."""
    if summary.problem:
        warning = f"The lesson work cannot be shown: {summary.problem}."
    elif summary.garbled_count:
        answers = pluralise(summary.garbled_count, "saved answer")
        warning = f"This page leaves out {answers} that it cannot make sense of."
    else:
        return None
    repair = None
    if summary.is_damaged:
        warning += " A repair joins its last backup with whatever can still be read."
        repair = row(
            button(f"Repair the file of {learner.name}", "repair", learner.id, style=QUIET)
        )
    return stack(note(bold(f"{learner.name}. "), warning, tone="warn"), repair, gap=6, style=WRAP)


def _lesson_cell(standing: LessonStatus, begun: bool) -> Content:
    """Return the grid's cell for one learner and one lesson."""
    best = standing.best
    if standing.done:
        tooltip = f"Quiz {best.score}/{best.total}" if best else None
        return tag("td", "✓", class_="done", title=tooltip)
    if best:
        return tag("td", f"{best.score}/{best.total}", class_="failed")
    if begun or standing.solved:
        return tag("td", standing.solved, class_="begun")
    return tag("td")


def _grid(rows: list[Content]) -> Content:
    lesson_numbers = [
        tag("th", number, title=lesson.title, scope="col") for number, lesson in enumerate(LESSONS)
    ]
    headings = tag(
        "tr",
        tag("th", "Learner", scope="col"),
        lesson_numbers,
        tag("th", "Last answer in a lesson", scope="col", style=_LAST_COLUMN),
    )
    table = tag("table", tag("thead", headings), tag("tbody", rows), class_="grid")
    # It can take the focus, so that it can be scrolled sideways with the keyboard.
    return tag(
        "div", table, style="overflow-x:auto", tabindex=0, role="group", aria_label="The grid"
    )


def _legend(learner_count: int) -> Content:
    legend = (
        "✓ is a lesson done, a fraction is a quiz not passed yet, "
        "and a number is the exercises solved in a lesson begun."
    )
    if learner_count > _MAX_ROWS:
        legend += f" {_MAX_ROWS} learners are listed, the stuck first."
    return small(legend)


def _slips(summaries: Iterable[ProgressSummary]) -> Content:
    lines = [
        text(
            bold(f"{pluralise(learners, 'learner')}. "),
            render.text_with_cards(slip),
            style=left_border("warn"),
        )
        for slip, learners in commonest_slips(summaries, limit=_MAX_SLIPS)
    ]
    return stack(heading("Commonest slips"), lines or "None yet.", gap=6, style=WRAP)
