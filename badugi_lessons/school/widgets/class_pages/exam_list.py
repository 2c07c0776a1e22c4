"""The teacher's list of a class's exams, where a new one is set."""

from badugi_lessons._util import pluralise
from badugi_lessons.course.quiz import shipped_banks
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import Content, badge, bold, link, note, row, small
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP, Tone
from badugi_lessons.school.classes import Exam, Examiner, ExamState
from badugi_lessons.school.widgets.teacher.exporter import QuizChooser

from .class_panel import ClassPanel

_STATE_TONES: dict[ExamState, Tone] = {
    ExamState.DRAFT: "warn",
    ExamState.SCHEDULED: "info",
    ExamState.OPEN: "good",
    ExamState.EXTRA_TIME: "warn",
    ExamState.RUNNING: "good",
    ExamState.CLOSED: "plain",
}


def state_badge(state: ExamState) -> Content:
    return badge(state.value, _STATE_TONES[state])


def live_quiz_notice(panel: ClassPanel) -> Content:
    """Return a reminder that a live quiz is running, if one is."""
    live_quiz = panel.examiner.live_quiz
    if live_quiz is None or live_quiz.opens is None:
        return None
    return note(
        bold("A live quiz is still running. "),
        f"“{live_quiz.title}” began at {panel.format_time(live_quiz.opens)}, and is on the "
        "learners' pages under any open exam. ",
        link("Go to the live quiz", "live.html"),
        " to end it.",
        tone="warn",
    )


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

    def version(self) -> object:
        exams = self._exams()
        live_quiz = self.examiner.live_quiz
        return (
            [(exam.title, len(self.examiner.attempts_at(exam))) for exam in exams],
            [self.examiner.state(exam) for exam in exams],
            live_quiz.id if live_quiz else None,
        )

    def _exams(self) -> list[Exam]:
        return [exam for exam in reversed(self.school_class.all(Exam)) if not exam.is_live]

    def draw(self) -> Content:
        exams = self._exams()
        hint = small("Choose an exam to open it, set its times and see its results.")
        return [
            live_quiz_notice(self),
            self.draw_quiz_menu(),
            self._about_chosen_quiz(),
            row(button("Set this exam", "set", primary=True)),
            [self._exam_row(exam) for exam in exams],
            hint if exams else None,
        ]

    def _about_chosen_quiz(self) -> Content:
        if self.generated_kind:
            return small("Each learner gets their own paper, with the same mix of topics.")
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
            row(small(pluralise(attempt_count, "attempt")), state_badge(self.examiner.state(exam))),
            style=f"{SPREAD_OUT};{TOP_BORDER};{WRAP};font-size:17px",
        )
