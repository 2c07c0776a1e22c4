"""Every lesson, with how far the learner has got."""

from ... import quiz
from ...course import LESSONS, Lesson
from ...markup import LINE, RIGHT, Content, badge, bold, heading, link, meter, row, small, stack
from ..personal import Personal

_OTHER_PAGES = {
    "practice": ("Practice", "endless drills, mock exams and your progress"),
    "glossary": ("Glossary", "every term in a line"),
    "teacher": ("For teachers", "set a quiz, mark a class, fill a gradebook"),
}


class CourseMap(Personal):
    """The core and optional lessons. A lesson is done when its quiz is passed."""

    title = "Course map"
    follows = True

    def __init__(self) -> None:
        """It takes no arguments."""

    def draw(self) -> Content:
        known = quiz.Memory.of(self.progress)
        marks = {lesson: _marks(lesson, known) for lesson in LESSONS}
        upcoming = next((lesson for lesson in LESSONS if not marks[lesson][0]), None)
        core = [lesson for lesson in LESSONS if lesson.core]
        done = sum(marks[lesson][0] for lesson in core)

        minutes = sum(lesson.minutes for lesson in core)

        def lines(lessons: list[Lesson]) -> Content:
            return stack([_line(one, marks[one][1], one is upcoming) for one in lessons], gap=0)

        return [
            row(
                heading("The core"), small(f"about {minutes} minutes"), row(self.who(), style=RIGHT)
            ),
            stack(
                meter(done / len(core), "Core lessons done"),
                small(f"{done} of {len(core)} done"),
                gap=2,
            ),
            lines(core),
            row(heading("Optional"), small("once you have passed the quiz")),
            lines([lesson for lesson in LESSONS if not lesson.core]),
            heading("At any time"),
            [
                row(link(title, f"{name}.ipynb"), small(what))
                for name, (title, what) in _OTHER_PAGES.items()
            ],
        ]


def _marks(lesson: Lesson, known: quiz.Memory) -> tuple[bool, Content]:
    """Whether the lesson is done, and what to show beside it."""
    solved, exercises, has_quiz, best = quiz.standing(lesson.bank, known)
    done = bool(best and best.passed) if has_quiz else 0 < solved == exercises
    return done, [
        badge(f"Exercises {solved}/{exercises}") if solved else None,
        badge(f"Quiz {best.score}/{best.total}") if best else None,
        badge("✓ Done", "good") if done else None,
    ]


def _line(lesson: Lesson, marks: Content, upcoming: bool) -> Content:
    name = link(f"{int(lesson.notebook[:2])}. {lesson.title}", f"{lesson.notebook}.ipynb")
    return row(
        bold(name) if upcoming else name,
        small(f"{lesson.minutes} min"),
        row(marks, badge("Up next", "info") if upcoming else None, gap=4, style=RIGHT),
        style=f"padding:5px 0;border-bottom:{LINE}",
    )
