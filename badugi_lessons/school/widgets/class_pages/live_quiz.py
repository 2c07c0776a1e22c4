"""The live quiz as the projector shows it. It names nobody."""

from dataclasses import replace

from badugi_lessons.course import render
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    link,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import RIGHT, WRAP
from badugi_lessons.school.classes import Exam, Examiner, Member, new_id
from badugi_lessons.school.marking import spread
from badugi_lessons.school.widgets.teacher.exporter import Choosing

from .class_panel import InClass


class LiveQuiz(InClass, Choosing):
    title = "Live quiz"
    numbered = False

    def __init__(self, examiner: Examiner) -> None:
        InClass.__init__(self, examiner)
        Choosing.__init__(self, "who-wins")

    def on_start(self, _: str) -> None:
        bank, name = self.bank, self.bank.title.partition(" (set ")[0]
        if kind := self.generated:
            bank = self.examiner.generate(kind, "Mixed questions" if kind == "mock" else name)
        self.examiner.go_live(replace(bank, questions=tuple(spread(bank.questions, new_id()))))

    def on_reveal(self, at: str) -> None:
        with self.room.lock:
            if exam := self.examiner.live:
                self.room.change(exam, revealed=tuple({*exam.revealed, int(at)}))

    def on_go(self, at: str) -> None:
        if exam := self.examiner.live:
            self.room.change(exam, at=int(at))

    on_skip = on_go  # A button of its own, so that the keyboard stays on Reveal and Next.

    def on_end(self, _: str) -> None:
        self._asking = ""
        if exam := self.examiner.live:
            self.examiner.end_live(exam)

    def draw(self) -> Content:
        if exam := self.examiner.live:
            return self._running(exam)
        earlier = [
            row(
                link(exam.title, f"exam-{exam.id}.html"),
                self._outcome(exam),
                small(self.when(exam.opens)),
                style=WRAP,
            )
            for exam in self.room.all(Exam)[::-1]
            if exam.live and exam.opens
        ]
        return [
            stack(heading("Results"), earlier, gap=4) if earlier else None,
            self.chooser(),
            row(button("Start the live quiz", "start", primary=True)),
            small("A clicker, Page Down or → reveals the answer and moves on. Page Up goes back."),
        ]

    def _outcome(self, exam: Exam) -> Content:
        scripts = self.examiner.scripts(exam)
        right = sum(self.examiner.score(exam, script) for script in scripts)
        return bold(f"The class got {right / max(len(scripts) * len(exam.revealed), 1):.0%} right.")

    def _running(self, exam: Exam) -> Content:
        questions, at = self.examiner.bank(exam).questions, exam.at
        revealed, last = at in exam.revealed, at == len(questions) - 1
        votes, register = self.examiner.votes(exam, questions[at]), self.room.register
        if not revealed:
            onward = button("Reveal the answer", "reveal", at, primary=True, keys=render.ON)
        elif last:
            onward = button("Finish", "end", primary=True, keys=render.ON)
        else:
            onward = button("Next", "go", at + 1, primary=True, keys=render.ON)
        answered = f"{votes.total():,} of {len(self.room.all(Member)):,} answered"
        return [
            row(
                button("Back", "go", at - 1, disabled=at == 0, keys=render.BACK),
                onward,
                None if revealed or last else button("Skip", "skip", at + 1),
                text(f"Question {at + 1} of {len(questions)}"),
                text(bold(answered), style=f"{RIGHT};font-size:24px", announce=True),
                text("Code ", bold(register.code), style=RIGHT) if register.admitting else None,
                render.full_screen(),
                self.careful("End the quiz", "end", "The questions revealed so far are marked."),
                gap=12,
                class_="bl-stage",
            ),
            render.slide(questions[at], revealed, votes),
        ]
