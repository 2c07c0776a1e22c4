"""The teacher's list of a class's exams, where a new one is set."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import shipped_banks
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import Content, badge, bold, link, row, small
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP, Tone
from badugi_lessons.school.classes import Exam, Examiner
from badugi_lessons.school.widgets.teacher.exporter import QuizChooser

from .class_panel import ClassPanel

_STATUS_TONES: dict[str, Tone] = {"Not open yet": "warn", "Open": "good", "Closed": "plain"}


def exam_status(exam: Exam) -> str:
    """Return "Not open yet", "Open" or "Closed"."""
    if exam.closes and exam.closes <= now():
        return "Closed"
    if exam.opens and exam.opens <= now():
        return "Open"
    return "Not open yet"


def status_badge(exam: Exam) -> Content:
    status = exam_status(exam)
    return badge(status, _STATUS_TONES[status])


class ExamList(ClassPanel, QuizChooser):
    """Sets the chosen quiz as an exam, and lists the exams, the newest first."""

    title = "Exams"
    asks_for_set_number = False

    def __init__(self, examiner: Examiner) -> None:
        ClassPanel.__init__(self, examiner)
        QuizChooser.__init__(self, "mock")

    def on_set(self, _: str) -> None:
        bank = self.bank
        kind = self.generated_kind
        if kind:
            title = "Badugi exam" if kind == "mock" else bank.title.partition(" (set ")[0]
            bank = self.examiner.generate_bank(kind, title)
        self.examiner.create_exam(bank, generated_kind=kind)

    def draw(self) -> Content:
        exams = [exam for exam in reversed(self.school_class.all(Exam)) if not exam.is_live]
        hint = small("Choose an exam to open it, set its times and see its results.")
        return [
            self.draw_quiz_menu(),
            self._about_chosen_quiz(),
            row(button("Set this exam", "set", primary=True)),
            [self._exam_row(exam) for exam in exams],
            hint if exams else None,
        ]

    def _about_chosen_quiz(self) -> Content:
        if self.generated_kind:
            return small("Each learner gets different questions, with the same mix of topics.")
        if self.bank.id in shipped_banks():
            return small(
                "Every copy of the course has this quiz's key, so do not grade on it. "
                "Here its lesson page is closed until you show the answers."
            )
        return None

    def _exam_row(self, exam: Exam) -> Content:
        attempt_count = len(self.examiner.attempts_at(exam))
        return row(
            bold(link(exam.title, f"exam-{exam.id}.html")),
            row(small(pluralise(attempt_count, "attempt")), status_badge(exam)),
            style=f"{SPREAD_OUT};{TOP_BORDER};{WRAP};font-size:17px",
        )
