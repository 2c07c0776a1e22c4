"""The server's own pages, such as Exams and Progress. Each is a title and a list of panels."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from badugi_lessons.course import widgets
from badugi_lessons.course.render.markup import tag
from badugi_lessons.course.widgets import Panel
from badugi_lessons.hosts.site.pages import CodeCell, WebPage
from badugi_lessons.school.classes import Exam, Examiner, Learner, School
from badugi_lessons.school.tables import CardRoom
from badugi_lessons.school.widgets import class_pages


class PanelPage(NamedTuple):
    """A page that comes from no notebook."""

    title: str
    panel_makers: Sequence[Callable[[], Panel]]
    introduction: str = ""

    def to_web_page(self, name: str) -> WebPage:
        """Return the page for the site's template, with an empty cell for each panel."""
        cells = [
            CodeCell(number, source="", output=Markup(), needs=[], defines=False, is_widget=True)
            for number in range(len(self.panel_makers))
        ]
        introduction = tag("p", self.introduction) if self.introduction else Markup()
        parts: list[Markup | CodeCell] = [tag("h1", self.title), introduction, *cells]
        return WebPage(name, self.title, parts, headings=[])


def learner_home_page(examiner: Examiner, learner_id: str, uses_keys: bool) -> PanelPage:
    home = partial(class_pages.LearnerHome, examiner, learner_id, uses_keys=uses_keys)
    assignments = partial(class_pages.OwnAssignments, examiner, learner_id)
    return PanelPage(examiner.school_class.details.title, [home, assignments, widgets.CourseMap])


def tables_page(
    room: CardRoom, learner_id: str, link: Callable[[], str] | None = None, uses_keys: bool = False
) -> PanelPage:
    """Return a learner's page of tables. With a `link`, it is that of a table of friends."""
    tables = partial(class_pages.TablePage, room, learner_id, link, uses_keys)
    own_deals = partial(class_pages.OwnDeals, room.examiner, learner_id)
    return PanelPage("Play with friends" if link else "Play each other", [tables, own_deals])


def teacher_home_page(school: School, teacher: str) -> PanelPage:
    return PanelPage("Your classes", [partial(class_pages.TeacherHome, school, teacher)])


def teacher_class_pages(
    school: School,
    room: CardRoom,
    *,
    address: Callable[[], str],
    local_only: bool,
    uses_keys: bool,
) -> dict[str, PanelPage]:
    """Return the teacher's pages for one class, by name, in the order of the contents."""
    examiner = room.examiner
    invitation = partial(class_pages.Invitation, examiner, address, local_only=local_only)
    learner_list = partial(class_pages.LearnerList, examiner, school, uses_keys=uses_keys)
    return {
        "index": PanelPage("Join the class", [invitation]),
        "live": PanelPage(
            "Live quiz",
            [partial(class_pages.LiveQuiz, examiner, address, room.present_ids)],
            introduction="Put this page on the projector. It shows no names.",
        ),
        "tables": PanelPage("Tables", [partial(class_pages.ClassTables, room)]),
        "exams": PanelPage("Exams", [partial(class_pages.ExamList, examiner)]),
        "assignments": PanelPage("Assignments", [partial(class_pages.AssignmentList, examiner)]),
        "gradebook": PanelPage("Gradebook", [partial(class_pages.GradebookPage, examiner)]),
        "progress": PanelPage("Progress", [partial(class_pages.ClassProgress, examiner)]),
        "learners": PanelPage("Learners and roster", [learner_list]),
    }


def learner_page(examiner: Examiner, learner: Learner) -> PanelPage:
    """Return the teacher's page about one learner."""
    return PanelPage(learner.name, [partial(class_pages.LearnerPage, examiner, learner.id)])


def exam_page(examiner: Examiner, exam: Exam) -> PanelPage:
    """Return the teacher's page for one exam or live quiz."""
    settings = partial(class_pages.ExamSettings, examiner, exam.id)
    results = partial(class_pages.ExamResults, examiner, exam.id)
    corrections = partial(class_pages.MarkCorrections, examiner, exam.id)
    title = "Results of a live quiz" if exam.is_live else "Exam"
    return PanelPage(title, [settings, results, corrections])
