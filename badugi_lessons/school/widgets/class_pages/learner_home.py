"""A learner's page in a class: the live quiz, their exams, and their marks."""

from datetime import datetime

from badugi_lessons._util import count
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import LETTERS, Question
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import APART, RULED, WRAP
from badugi_lessons.school.classes import Exam, Examiner, Member, Script

from .class_panel import InClass

_PAST_QUIZZES = 3  # The live quizzes whose results are listed.


def _time_left(seconds: int) -> str:
    """As the page's own clock goes on to write it."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours} h {minutes} min left" if hours else f"{minutes}:{seconds % 60:02} left"


class Lobby(InClass):
    """Until the teacher shows them, it draws nothing that depends on a key."""

    title = "Your class"

    def __init__(self, examiner: Examiner, member: str, keyed: bool = True) -> None:
        super().__init__(examiner)
        self._member, self._keyed = member, keyed
        self._due: datetime | None = None  # When the clock next changes the page.
        self._sat: tuple[Exam, Script] | None = None  # The exam that is on the page.
        self._questions: list[Question] = []

    def news(self) -> object:
        return self.room.told, self._due and self._due <= now()

    def moved_on(self) -> None:
        self._problem = ""  # It was about the page as it used to be.

    def on_begin(self, exam: str) -> None:
        self.examiner.begin(self.room.get(Exam, exam), self._member)

    def on_vote(self, where: str) -> None:
        self.examiner.vote(self._member, *map(int, where.split()))

    def _write(self, at: int, answer: dict[str, str] | None = None, finish: bool = False) -> None:
        assert self._sat
        self._asking = ""
        self.examiner.write(self._sat[1], answer or {}, at, finish)

    @property
    def _at(self) -> int:
        return self._sat[1].at if self._sat else 0

    def on_choose(self, where: str) -> None:
        at, position = map(int, where.split())
        question = self._questions[at]
        self._write(at, {question.id: question.options[position].id})

    def on_next(self, _: str) -> None:
        self._write(self._at + 1)

    def on_back(self, _: str) -> None:
        self._write(self._at - 1)

    def on_go(self, at: str) -> None:
        self._write(int(at))

    def on_finish(self, _: str) -> None:
        self._asking = "hand_in"

    def on_hand_in(self, _: str) -> None:
        self._write(self._at, finish=True)

    def draw(self) -> Content:
        before, self._sat, self._due = self._sat, self.examiner.sitting(self._member), None
        if self._sat:
            if not before or before[1].id != self._sat[1].id:
                self._questions, self._asking = self.examiner.questions(*self._sat), ""
            return self._exam(*self._sat)
        if live := self.examiner.live:
            return self._live(live)
        exams = self.room.all(Exam)[::-1]
        taken = [exam for exam in exams if exam.live and self.room.scripts(self._member, exam.id)]
        listed = [exam for exam in exams if exam.opens and not exam.live] + taken[:_PAST_QUIZZES]
        times = [time for exam in listed for time in (exam.opens, exam.deadline(self._member))]
        self._due = min((time for time in times if time and time > now()), default=None)
        waiting = note(bold("You are in. "), "A live quiz or an exam will appear here by itself.")
        return [
            stack([self._listed(exam, n) for n, exam in enumerate(listed)], style=WRAP)
            if listed
            else waiting,
            self._key() if self._keyed else None,
        ]

    def _key(self) -> Content:
        me = self.room.get(Member, self._member)
        return details(
            "Carry on from another device",
            text(
                "Join there with the class code ",
                bold(self.room.register.code),
                ", the name ",
                bold(me.name),
                " and this key:",
                style=WRAP,
            ),
            text(f"{me.key[:4]} {me.key[4:]}", style="font:700 24px monospace"),
            small("Keep it to yourself. If you lose it, your teacher can give you another."),
        )

    def _listed(self, exam: Exam, place: int) -> Content:
        scripts, bar = (
            self.room.scripts(self._member, exam.id),
            self.examiner.bar(exam, self._member),
        )
        left = exam.attempts - len(scripts)
        start = button("Start again" if scripts else "Start", "begin", exam.id, primary=True)
        return stack(
            row(heading(exam.title), badge("Live quiz" if exam.live else "Exam", "info")),
            [self._sat_before(exam, *pair) for pair in enumerate(scripts, start=1)],
            [text(self._terms(exam, left)), bold(bar) if bar else row(start)] if left > 0 else None,
            gap=6,
            style=RULED if place else "",
        )

    def _terms(self, exam: Exam, attempts: int) -> str:
        extra, deadline = exam.extra.get(self._member, 0), exam.deadline(self._member)
        terms = [f"{count(len(self.examiner.bank(exam).questions), 'question')}."]
        if exam.minutes:
            terms.append(f"You have {count(exam.minutes + extra, 'minute')} from when you start.")
        if exam.opens and exam.opens > now():
            terms.append(f"It opens at {self.when(exam.opens)}.")
        if deadline and deadline > now():
            terms.append(f"It closes at {self.when(deadline)}.")
        closed = deadline and deadline <= now()
        return " ".join(terms if closed else [*terms, f"{count(attempts, 'attempt')} left."])

    def _sat_before(self, exam: Exam, number: int, script: Script) -> Content:
        which = bold(f"Attempt {number}. ") if exam.attempts > 1 else None
        in_time = script.finished and script.finished != exam.deadline(
            script.member, script.started
        )
        done = "Handed in" if in_time else "Time ran out, so it was handed in"
        said = text(which, f"{done} with {count(len(script.answers), 'answer')}.", announce=True)
        if exam.shown == "nothing":
            return [said, small("Your teacher will show the marks.")]
        result, secret = self.examiner.result(exam, script), self.examiner.withheld()
        # Another exam may have the same questions.
        free = exam.shown == "answers" and secret.isdisjoint(result.bank.fingerprints.values())
        return [
            text(bold(f"{result.score} of {result.total} right."))
            if exam.live
            else [said, render.score(result)],
            render.every_answer(result) if free else None,
        ]

    def _exam(self, exam: Exam, script: Script) -> Content:
        self._due, total = exam.deadline(script.member, script.started), len(self._questions)
        left = int((self._due - now()).total_seconds()) if self._due else None
        clock = (
            None if left is None else tag("span", _time_left(left), data_seconds=left, role="timer")
        )
        open_ = total - len(script.answers)
        blank = f"{count(open_, 'question')} will be left blank." if open_ else "All are answered."
        return [
            row(heading(exam.title), bold(clock), style=f"{APART};{WRAP}"),
            self.careful("Hand it in", "hand_in", blank)
            if self._asking
            else [
                text(bold(f"Question {script.at + 1} of {total}"), announce=True),
                render.exam_page(self._questions, script.answers, script.at),
                small("An answer is saved once it turns blue."),
            ],
        ]

    def _live(self, exam: Exam) -> Content:
        questions = self.examiner.bank(exam).questions
        question, scripts = questions[exam.at], self.room.scripts(self._member, exam.id)
        chosen = scripts[0].answers.get(question.id) if scripts else None
        top = row(
            bold(f"Question {exam.at + 1} of {len(questions)}"),
            badge("Live quiz", "info"),
            style=APART,
        )
        if exam.at not in exam.revealed:
            letter = chosen and LETTERS[question.options.index(question.option(chosen))]
            saved = f"Your answer, {letter}, is in. You can change it until the answer is shown."
            body: Content = [
                render.choices(question, "vote", f"{exam.at} ", switch=True, chosen=chosen),
                text(saved if chosen else "Choose one.", announce=True),
            ]
        elif chosen:
            body = render.revealed(question, question.option(chosen))
        else:
            why = render.with_cards(f"{question.key.text.rstrip('.')}. {question.explanation}")
            body = note(bold("The answer: "), why)
        return [top, render.stem(question, focus=True), body]
