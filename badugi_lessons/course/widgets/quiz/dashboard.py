"""A learner's progress: lesson by lesson, and in detail with the way to move or erase it."""

from badugi_lessons._util import safe_name
from badugi_lessons.course import quiz, render
from badugi_lessons.course.lessons import LESSONS, OTHER_PAGES, Lesson
from badugi_lessons.course.progress import SIGNED_IN, now
from badugi_lessons.course.render.controls import QUIET, button, download, upload
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    link,
    meter,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import APART, LINE, RIGHT
from badugi_lessons.course.widgets.personal import Personal, describe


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
                for name, (title, what) in OTHER_PAGES.items()
                if name != "teacher"  # Not every learner is given that page.
            ],
        ]


def _marks(lesson: Lesson, known: quiz.Memory) -> tuple[bool, Content]:
    """Whether the lesson is done, and what to show beside it."""
    standing = quiz.standing(lesson.bank, known)
    (solved, exercises, _, best), done = standing, standing.done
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


class Dashboard(Personal):
    """It follows every quiz and drill at the workspace."""

    title = "Your progress"
    follows = True

    def __init__(self) -> None:
        self.on_do("")

    def workspace_changed(self, newcomer: bool) -> None:
        self.on_do("")

    def on_do(self, what: str) -> None:
        """Show the "export" link, the warning before "erase", "all" attempts, or none of these."""
        for attempt in quiz.attempts(self.progress) if what == "export" else ():
            self.refuse_withheld(attempt.bank.questions)  # The file would hold their key.
        self._doing, self._message = what, ""

    def on_import(self, _: str, content: bytes) -> None:
        self.on_do("")
        learner, new = quiz.import_progress(content)
        self._follow_workspace()
        added = "The work in that file has been added." if new else "Nothing was new in that file."
        self._message = f"{added} You are now working as {learner}." if learner else added

    def on_erase(self, _: str) -> None:
        self.progress.erase()
        self._follow_workspace()
        self._message = "Erased."

    def on_claim(self, _: str) -> None:
        self._typed, self._offered = self.workspace.learner, self.workspace.work("")

    def draw(self) -> Content:
        known = quiz.Memory.of(self.progress)
        past = list(known.latest.values())[: quiz.LATEST]
        if self._doing == "all":
            past = [quiz.Brief.of(attempt) for attempt in quiz.attempts(self.progress)]
        where = "on your class's server" if self.workspace.hosted else "on this computer only"
        more = len(past) < len(known.latest)
        return [
            row(heading(self.title), self.who(), style=APART),
            stack(
                render.due(known.reminders(), now()),
                render.mastery(known.mastery()),
                render.leaks(known.leaks()),
                render.past(past),
                gap=18,
            ),
            row(button("Show earlier attempts", "do", "all", style=QUIET) if more else None),
            details(
                "Export, import or erase",
                small(f"Your work is kept {where}. Export it to take it elsewhere."),
                row(button("Export", "do", "export"), button("Erase", "do", "erase")),
                upload("Import", "import", ".json"),
                self._export() if self._doing == "export" else None,
                self._warning() if self._doing == "erase" else None,
                note(self._message, tone="good") if self._message else None,
                self._unnamed() if self.workspace.learner else None,
            ),
        ]

    def _export(self) -> Content:
        name = "-".join(filter(None, ["badugi-progress", safe_name(self.workspace.learner)]))
        content = quiz.export_progress(self.workspace.learner)
        link = download("Download the file", f"{name}.json", content, fresh=True)
        return row(link, small("It holds all your work, up to the moment that you click."))

    def _warning(self) -> Content:
        learner = self.workspace.learner
        whose = f"of {learner}" if learner else "saved with no name"
        work = describe(self.workspace.work(learner))
        what = f"That is {work}. It cannot be undone, so export first."
        return stack(
            note(text(bold(f"Erase all the work {whose}? "), what), tone="warn"),
            row(button("Keep it", "do", primary=True), button("Erase it all", "erase")),
        )

    def _unnamed(self) -> Content:
        if all(entry.kind == SIGNED_IN for entry in self.workspace.store.read(most=20, learner="")):
            return None
        about = small("Some work on this computer has no name.")
        return row(about, button("See whether it is mine", "claim", style=QUIET))
