"""The teacher's first page, which lists their classes and makes new ones."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.render.controls import button, field
from badugi_lessons.course.render.markup import Content, bold, link, row, small
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.classes import Learner, School, SchoolClass


class TeacherHome(Panel):
    """Lists a teacher's classes. Without a hub, the teacher has no name and sees every class."""

    title = "Your classes"

    def __init__(self, school: School, teacher: str) -> None:
        self._school = school
        self._teacher = teacher
        self._new_title = ""

    def on_title(self, typed: str) -> None:
        self._new_title = typed

    def on_make(self, _: str) -> None:
        self._school.create_class(self._new_title, self._teacher)
        self._new_title = ""

    def draw(self) -> Content:
        classes = [
            school_class
            for school_class in self._school.classes()
            if not self._teacher or school_class.details.teacher == self._teacher
        ]
        title_box = field(
            "New class", "title", self._new_title, submit="make", hint="such as Year 10 maths"
        )
        if classes:
            next_step = "Open a class to show its code."
        else:
            next_step = "Make one for each group that you teach."
        return [
            row(title_box, button("Make the class", "make", primary=True)),
            [_class_row(school_class) for school_class in classes],
            small(next_step),
        ]


def _class_row(school_class: SchoolClass) -> Content:
    details = school_class.details
    learner_count = len(school_class.all(Learner))
    return row(
        bold(link(details.title, f"{details.id}/index.html")),
        small(f"{pluralise(learner_count, 'learner')} · code {details.code}"),
        style=f"{SPREAD_OUT};{TOP_BORDER};{WRAP};font-size:17px",
    )
