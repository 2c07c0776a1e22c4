"""The widget that lists the lessons, and shows how far the learner has got with each."""

from badugi_lessons.course import quiz
from badugi_lessons.course.lessons import LESSONS, OTHER_PAGES, Lesson
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    heading,
    link,
    meter,
    row,
    small,
    stack,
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
        next_lesson = next((lesson for lesson in LESSONS if not statuses[lesson].done), None)
        core = [lesson for lesson in LESSONS if lesson.core]
        optional = [lesson for lesson in LESSONS if not lesson.core]
        done_count = sum(statuses[lesson].done for lesson in core)
        minutes = sum(lesson.minutes for lesson in core)

        def lesson_list(lessons: list[Lesson]) -> Content:
            rows = [
                _lesson_row(lesson, statuses[lesson], is_next=lesson is next_lesson)
                for lesson in lessons
            ]
            return stack(rows, gap=0)

        return [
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
            row(heading("Optional"), small("once you have passed the quiz")),
            lesson_list(optional),
            heading("At any time"),
            [
                row(link(title, f"{name}.ipynb"), small(description))
                for name, (title, description) in OTHER_PAGES.items()
                if name != "teacher"  # Not every learner is given that page.
            ],
        ]


def _lesson_row(lesson: Lesson, status: quiz.LessonStatus, is_next: bool) -> Content:
    title = link(f"{int(lesson.notebook[:2])}. {lesson.title}", f"{lesson.notebook}.ipynb")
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
