"""The widget that lists the lessons, and shows how far the learner has got with each."""

from badugi_lessons.course import quiz, render
from badugi_lessons.course.lessons import LESSONS, OTHER_PAGES, Lesson
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    heading,
    link,
    meter,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, BORDER
from badugi_lessons.course.widgets.personal import PersonalPanel


class CourseMap(PersonalPanel):
    """The core and optional lessons. A lesson is done when its quiz is passed."""

    title = "Course map"
    redraws_on_save = True

    def __init__(self) -> None:
        """Take no arguments. Without this method, any that were given would be ignored."""

    def draw(self) -> Content:
        knowledge = quiz.Knowledge.of(self.progress)
        statuses = {lesson: quiz.status_of_lesson(lesson.bank, knowledge) for lesson in LESSONS}
        step = quiz.next_step(knowledge)
        core = [lesson for lesson in LESSONS if lesson.core]
        optional = [lesson for lesson in LESSONS if not lesson.core]
        done_count = sum(statuses[lesson].done for lesson in core)
        minutes = sum(lesson.minutes for lesson in core)

        def lesson_list(lessons: list[Lesson]) -> Content:
            rows = [
                _lesson_row(lesson, statuses[lesson], is_next=step.title == lesson.label)
                for lesson in lessons
            ]
            return stack(rows, gap=0)

        lessons_done = sum(status.done for status in statuses.values())
        return [
            _standing(knowledge, lessons_done, step),
            row(
                heading("The core"),
                small(f"about {minutes} minutes"),
                row(self.draw_learner_name(), style=ALIGN_RIGHT),
            ),
            stack(
                meter(done_count / len(core), "Core lessons done"),
                small(f"{done_count} of {len(core)} done"),
                gap=2,
            ),
            lesson_list(core),
            row(heading("Optional"), small("once you know the rules")),
            lesson_list(optional),
            heading("At any time"),
            [
                row(link(title, f"{name}.ipynb"), small(description))
                for name, (title, description) in OTHER_PAGES.items()
                if name != "teacher"  # Not every learner is given that page.
            ],
        ]


def _standing(knowledge: quiz.Knowledge, lessons_done: int, step: quiz.NextStep) -> Content:
    """Draw what the learner has done, and one good next step."""
    suggestion = text(bold("Next: ", link(step.title, step.link), ". "), step.why)
    done = render.work_done(knowledge, lessons_done)
    if not done:
        shortcut = small(
            "Do you play hold'em? ", link("Take the short way in", "holdem.ipynb"), "."
        )
        return note(suggestion, shortcut)
    lately = knowledge.play.lately
    cost = None
    if lately.decisions:
        figure = f"Your decisions cost {render.cost_with_margin(lately)} big bets per 100. "
        cost = small(figure, link("See the trend", "practice.ipynb#Your-progress"), ".")
    return [note(suggestion), stack(text(bold("So far: "), done), cost, gap=2)]


def _lesson_row(lesson: Lesson, status: quiz.LessonStatus, is_next: bool) -> Content:
    title = link(lesson.label, f"{lesson.notebook}.ipynb")
    badges = [
        badge(f"Exercises {status.solved}/{status.exercises}") if status.solved else None,
        badge(f"Quiz {status.best.score}/{status.best.total}") if status.best else None,
        badge("✓ Done", "good") if status.done else None,
        badge("Up next", "info") if is_next else None,
    ]
    return row(
        bold(title) if is_next else title,
        small(f"{lesson.minutes} min"),
        row(badges, gap=4, style=ALIGN_RIGHT),
        style=f"padding:5px 0;border-bottom:{BORDER}",
    )
