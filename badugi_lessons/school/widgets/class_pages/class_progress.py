"""The teacher's Progress page: who is stuck, a grid of learners by lessons, and common slips."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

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

from .class_panel import ClassPanel, scrolling_grid
from .term.homework_notes import learner_link

_MAX_ROWS = 300
_MAX_SLIPS = 5
_REDRAW_SECONDS = 2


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
        numbers = _lessons_in_use(summaries.values())
        rows = [
            self._row(learner, summaries[learner], numbers)
            for learner in (stuck + others)[:_MAX_ROWS]
        ]
        stuck_lines = [
            text(
                bold(learner_link(learner.name, learner)),
                f": {summaries[learner].why_stuck}",
                style=left_border("bad"),
            )
            for learner in stuck[:_MAX_ROWS]
        ]
        return [
            [_warning(learner, summaries[learner]) for learner in learners],
            stack(heading("Who is stuck"), stuck_lines or "Nobody seems to be.", gap=6, style=WRAP),
            heading("Lessons, practice and play"),
            _grid(rows, numbers),
            _legend(len(learners), self.time_zone),
            _slips(summaries.values()),
        ]

    def _row(self, learner: Learner, summary: ProgressSummary, numbers: list[int]) -> Content:
        flag = " ⚑" if summary.why_stuck else ""
        cells = [
            _lesson_cell(
                summary.standings[number], begun=LESSONS[number].bank in summary.lessons_begun
            )
            for number in numbers
        ]
        lately = summary.play_lately
        cost = f"{lately.cost_per_100:.0f}" if lately.decisions else ""
        figures = [summary.drills or "", summary.puzzles or "", summary.deals or "", cost]
        name = tag("th", learner_link(learner.name, learner), flag, scope="row")
        last_active = self._short_time(summary.last_answered) if summary.last_answered else ""
        return [name, cells, [tag("td", figure) for figure in figures], tag("td", last_active)]

    def _short_time(self, time: datetime) -> str:
        """Return the time of day if it is today, and otherwise the date."""
        local = time.astimezone(self.time_zone)
        is_today = local.date() == now().astimezone(self.time_zone).date()
        return f"{local:%H:%M}" if is_today else f"{local.day} {local:%b}"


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


def _lessons_in_use(summaries: Iterable[ProgressSummary]) -> list[int]:
    """Return the numbers of the core lessons, and of any others that someone has begun."""
    return sorted(
        {
            number
            for summary in summaries
            for number, (lesson, status) in enumerate(zip(LESSONS, summary.standings, strict=True))
            if lesson.core or status.solved or lesson.bank in summary.lessons_begun
        }
    )


def _grid(rows: list[Content], numbers: list[int]) -> Content:
    lesson_numbers = [tag("span", number, title=LESSONS[number].title) for number in numbers]
    headings = ["Learner", *lesson_numbers, "Drills", "Puzzles", "Deals", "Cost", "Last active"]
    return scrolling_grid(headings, rows, "The grid")


def _legend(learner_count: int, zone: tzinfo) -> Content:
    legend = (
        "✓ is a lesson done, a fraction is a quiz not passed yet, "
        "and a number is the exercises solved in a lesson begun. A lesson after 5 gets a column "
        "once someone begins it. Cost is what 100 of their latest "
        "decisions at the table cost in big bets, so less is better. Click a name for more. "
        f"Times are in your own zone ({zone})."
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
