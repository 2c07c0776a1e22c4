"""Setting an exam: its questions, its times, and what the learners are shown."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from badugi_lessons._util import BadugiError, count, safe_name, whole_number
from badugi_lessons.course.progress import now, tidy_name
from badugi_lessons.course.quiz import shipped
from badugi_lessons.course.render.controls import QUIET, button, download, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    link,
    note,
    row,
    small,
    stack,
    table,
    text,
)
from badugi_lessons.course.render.styles import APART, RULED, WRAP, Tone
from badugi_lessons.school.classes import SHOWN, Exam, Examiner, Member
from badugi_lessons.school.marking import FORMATS
from badugi_lessons.school.widgets.teacher.exporter import Choosing

from .class_panel import InClass

MOST_MINUTES, MOST_ATTEMPTS, MOST_ROWS = 10_080, 20, 500


_TONES: dict[str, Tone] = {"Not open yet": "warn", "Open": "good", "Closed": "plain"}


def _state(exam: Exam) -> str:
    if exam.closes and exam.closes <= now():
        return "Closed"
    return "Open" if exam.opens and exam.opens <= now() else "Not open yet"


def _badge(exam: Exam) -> Content:
    return badge(state := _state(exam), _TONES[state])


def _number(typed: str, what: str, least: int, most: int) -> int:
    """An empty box is the least."""
    typed = re.sub(r"(?i)(?<=\d) *min(ute)?s?\.?$", "", typed.strip()) or str(least)
    return whole_number(int(typed) if re.fullmatch(r"\d{1,9}", typed) else typed, what, least, most)


class ExamList(InClass, Choosing):
    title = "Exams"
    numbered = False

    def __init__(self, examiner: Examiner) -> None:
        InClass.__init__(self, examiner)
        Choosing.__init__(self, "mock")

    def on_set(self, _: str) -> None:
        bank = self.bank
        if kind := self.generated:
            title = "Badugi exam" if kind == "mock" else bank.title.partition(" (set ")[0]
            bank = self.examiner.generate(kind, title)
        self.examiner.set(bank, kind)

    def draw(self) -> Content:
        about = ""
        if self.generated:
            about = "Each learner gets different questions, with the same mix of topics."
        elif self.bank.id in shipped():
            about = (
                "Every copy of the course has this quiz's key, so do not grade on it. "
                "Here its lesson page is closed until you show the answers."
            )
        exams = [
            row(
                bold(link(exam.title, f"exam-{exam.id}.html")),
                row(small(f"{count(len(self.examiner.scripts(exam)), 'attempt')}"), _badge(exam)),
                style=f"{APART};{RULED};{WRAP};font-size:17px",
            )
            for exam in self.room.all(Exam)[::-1]
            if not exam.live
        ]
        return [
            self.chooser(),
            small(about) if about else None,
            row(button("Set this exam", "set", primary=True)),
            exams,
            small("Choose an exam to open it, set its times and see its results.")
            if exams
            else None,
        ]


class ExamTerms(InClass):
    """A change takes effect at once, for those who are writing too."""

    title = "The exam"

    def __init__(self, examiner: Examiner, exam: str) -> None:
        super().__init__(examiner)
        self._id, self._whom, self._file = exam, "", ""
        self._times: dict[str, str] = {}  # As typed, until they are saved.

    @property
    def exam(self) -> Exam:
        return self.room.get(Exam, self._id)

    def on_title(self, typed: str) -> None:
        self.room.change(self.exam, title=tidy_name(typed) or self.exam.title)

    def _time(self, typed: str) -> datetime | None:
        try:
            time = datetime.fromisoformat(typed).replace(tzinfo=self.zone) if typed else None
            if time and not 2000 < time.year < 3000:
                raise ValueError
        except ValueError:
            raise BadugiError(f"{typed!r:.40} is not a date and time that can be used.") from None
        return time and time.astimezone(UTC)

    def _between(self, opens: datetime | None, closes: datetime | None) -> None:
        if opens and closes and closes <= opens:
            raise BadugiError("The deadline has to come after the opening time.")
        self.room.change(self.exam, opens=opens, closes=closes)
        self._times = {}

    def on_opens(self, typed: str) -> None:
        self._times["opens"] = typed

    def on_closes(self, typed: str) -> None:
        self._times["closes"] = typed

    def on_times(self, _: str) -> None:
        """A box reports every date that it passes through, so none counts until it is saved."""
        times = {"opens": self.exam.opens, "closes": self.exam.closes}
        self._between(**times | {which: self._time(typed) for which, typed in self._times.items()})

    def on_open(self, _: str) -> None:
        closes = self.exam.closes
        with self.room.lock:
            self.examiner.seal(self.examiner.scripts(self.exam))
            self._between(now(), closes if closes and closes > now() else None)
            self.room.change(self.exam, shown="nothing" if closes else self.exam.shown)

    def on_resume(self, _: str) -> None:
        self._between(self.exam.opens, None)

    def _cut_short(self, exam: Exam) -> int:
        """How many attempts the deadline ended, and that would go on without it."""
        return self.examiner.writing(replace(exam, closes=None)) - self.examiner.writing(exam)

    def on_close(self, _: str) -> None:
        self._asking = ""
        self._between(self.exam.opens, now())

    def on_minutes(self, typed: str) -> None:
        self.room.change(self.exam, minutes=_number(typed, "The time limit", 0, MOST_MINUTES))

    def on_attempts(self, typed: str) -> None:
        attempts = _number(typed, "The number of attempts", 1, MOST_ATTEMPTS)
        self.room.change(self.exam, attempts=attempts)

    def on_shown(self, what: str) -> None:
        if what == "answers" and self.examiner.writing(self.exam):
            self._asking = what
        else:
            self._show(what)

    def on_answers(self, _: str) -> None:
        self._show("answers")

    def _show(self, what: str) -> None:
        self._asking = ""
        self.examiner.seal(self.examiner.scripts(self.exam) if what != "nothing" else ())
        self.room.change(self.exam, shown=what)

    def on_whom(self, member: str) -> None:
        self._whom = member

    def on_extra(self, typed: str) -> None:
        extra = self.exam.extra | {self._whom: _number(typed, "Extra time", 0, MOST_MINUTES)}
        self.room.change(self.exam, extra=extra)

    def on_notebook(self, _: str) -> None:
        self._file = "notebook"

    def on_delete(self, _: str) -> None:
        self.examiner.delete(self.exam)

    def draw(self) -> Content:
        exam, members = self.exam, sorted(self.room.all(Member), key=lambda m: m.name.casefold())
        bank = self.examiner.marked_on(exam)
        size = f"{count(len(bank.questions), 'question')}, pass mark {bank.pass_mark}."
        return [
            row(heading(exam.title), _badge(exam), small(size), style=WRAP),
            None if exam.live else self._terms(exam, members),
            self._writers(exam, members),
            self.careful("Delete this exam", "delete", "Every answer to it goes too."),
        ]

    def _terms(self, exam: Exam, members: list[Member]) -> Content:
        def time(label: str, act: str, time: datetime | None) -> Content:
            local = f"{time.astimezone(self.zone):%Y-%m-%dT%H:%M}" if time else ""
            return field(label, act, self._times.get(act, local), kind="datetime-local")

        def number(label: str, act: str, value: int, hint: str = "") -> Content:
            return field(label, act, self.typed(act, value or ""), hint=hint, width=80)

        writing = self.examiner.writing(exam)
        busy = f"Still writing: {count(writing, 'learner')}."
        theirs = self.room.scripts(self._whom, exam.id) if self._whom else []
        done = len(theirs) >= exam.attempts and all(script.finished for script in theirs)
        names = {"": "Choose a learner…"} | {member.id: member.name for member in members}
        early = "Those who finish see this at once, while the exam can still be written."
        ends = (exam.deadline(member) for member in ("", *exam.extra))
        unsafe = any(not end or end > now() for end in ends)
        shows = [
            button(label, "shown", what, pressed=what == exam.shown)
            for what, label in SHOWN.items()
        ]
        name, bank = f"{safe_name(exam.title) or 'exam'}.ipynb", self.examiner.marked_on(exam)
        return [
            stack(self._opening(exam, busy if writing else "")),
            row(
                time("Opens", "opens", exam.opens), time("Deadline", "closes", exam.closes), gap=12
            ),
            row(
                [button("Save the times", "times", primary=True), "They are not saved yet."]
                if self._times
                else small(f"Times are in your own time zone, {self.zone}.")
            ),
            row(
                number("Time limit in minutes", "minutes", exam.minutes, "none"),
                number("Attempts", "attempts", exam.attempts),
                gap=12,
            ),
            row("Learners see", shows, role="group", aria_label="What learners see"),
            stack(
                self.careful("Show the answers", "answers", busy)
                if self._asking == "answers"
                else None
            ),
            text(note(early, tone="warn") if unsafe and exam.shown != "nothing" else None),
            details(
                "Extra time, the title, and other ways to take it",
                row(
                    menu("Extra time for", "whom", names, self._whom),
                    number("Minutes", "extra", exam.extra.get(self._whom, 0))
                    if self._whom
                    else None,
                ),
                small(
                    "Their attempt is over for good. To let them sit it again, allow another."
                    if done
                    else "It is added to the time limit and to the deadline."
                ),
                field("Title", "title", exam.title),
                row(
                    link("Papers to print, with their keys", f"papers-{exam.id}.html"),
                    download("Download", name, FORMATS["notebook"].write(bank))
                    if self._file
                    else button("Make an exam notebook", "notebook", style=QUIET),
                ),
            ),
        ]

    def _opening(self, exam: Exam, busy: str) -> Content:
        if _state(exam) == "Open":
            if busy:
                return self.careful("Close it now", "close", busy, final=False)
            return row(button("Close it now", "close"))
        if cut := self._cut_short(exam):
            return row(
                button(f"Let the {cut:,} who had not finished carry on", "resume"),
                button("Open it for the others only", "open"),
            )
        return row(button("Open it now", "open", primary=True))

    def _writers(self, exam: Exam, members: list[Member]) -> Content:
        rows: list[list[Content]] = []
        writing = done = 0
        for member in members:
            scripts, extra = self.room.scripts(member.id, exam.id), exam.extra.get(member.id)
            ended = [script for script in scripts if exam.ended(script, now())]
            busy = len(ended) < len(scripts)
            writing, done = writing + busy, done + (bool(ended) and not busy)
            if len(rows) < MOST_ROWS:
                state = "Finished" if ended else "Not started"
                state = f"Writing: {len(scripts[-1].answers)} answered" if busy else state
                scores = ", ".join(str(self.examiner.score(exam, script)) for script in ended)
                more = badge(f"+{extra} min", "info") if extra else None
                rows.append([text(member.name, " ", more, style=WRAP), state, scores])
        tally = (
            f"{done:,} finished, {writing:,} writing, {len(members) - done - writing:,} not started"
        )
        first = f" (the first {MOST_ROWS})" if members[MOST_ROWS:] else ""
        return stack(
            text(bold(tally), announce=True),
            details(
                f"Names and scores{first}", table(["Learner", "State", "Score"], rows, "Learners")
            ),
            gap=4,
            style=RULED,
        )
