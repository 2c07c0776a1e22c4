"""A teacher's session, which has the pages for running a class."""

from collections.abc import Callable, Iterable

from badugi_lessons.course.quiz import short_hash
from badugi_lessons.school.classes import Exam, Learner, School
from badugi_lessons.school.tables import CardRoom

from . import limits, panel_pages
from .panel_pages import PanelPage
from .sessions import Session, Slot

_SECONDS_BETWEEN_LOOKS = 1  # Most of a teacher's pages follow the clock, or the learners' files.


class TeacherSession(Session):
    """A teacher's session in one class or, with no `room`, at the list of their classes."""

    is_teacher = True
    max_upload_bytes = limits.MAX_TEACHER_FILE_BYTES

    def __init__(
        self,
        school: School,
        room: CardRoom | None,
        name: str,
        address: Callable[[], str],
        local_only: bool,
    ) -> None:
        examiner = room.examiner if room else None
        workspace = school.teacher_workspace(name)
        super().__init__(examiner, workspace, fingerprint=short_hash("teacher", name))
        self.name = name  # It is empty unless a hub gives it.
        self._school = school
        self._room = room
        self._address = address
        self._local_only = local_only
        if examiner is None:  # The list of classes is where a whole class is imported.
            self.max_upload_bytes = limits.MAX_CLASS_IMPORT_BYTES

    def seconds_until_change(self, slots: Iterable[Slot]) -> float:
        return _SECONDS_BETWEEN_LOOKS

    def listed_panel_pages(self) -> dict[str, PanelPage]:
        if self._room is None:
            return {"index": panel_pages.teacher_home_page(self._school, self.name)}
        return panel_pages.teacher_class_pages(
            self._school,
            self._room,
            address=self._address,
            local_only=self._local_only,
            uses_keys=not self.name,
        )

    def panel_page(self, name: str) -> PanelPage | None:
        if self.examiner and name.startswith("exam-"):
            exam = self.examiner.school_class.find(Exam, name.removeprefix("exam-"))
            return panel_pages.exam_page(self.examiner, exam) if exam else None
        if self.examiner and name.startswith("learner-"):
            learner = self.examiner.school_class.find(Learner, name.removeprefix("learner-"))
            return panel_pages.learner_page(self.examiner, learner) if learner else None
        return super().panel_page(name)
