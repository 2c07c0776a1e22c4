"""An exam's report and gradebooks, with the marks that came from elsewhere."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from badugi_lessons._util import BadugiError, count, listed, safe_name
from badugi_lessons.course.progress import now, tidy_name
from badugi_lessons.course.quiz import digest
from badugi_lessons.course.render.controls import button, field, menu, upload
from badugi_lessons.course.render.markup import Content, bold, details, note, row, small, text
from badugi_lessons.school.classes import Exam, Examiner, Upload
from badugi_lessons.school.marking import ATTEMPTS, File, Report, unpack
from badugi_lessons.school.widgets.teacher.marker import Given, Marker

from .class_panel import InClass
from .learners import class_list

_STORED = {"attempt": "counts", "unfinished": "unfinished", "column": "column", "names": "names"}
_SCORE = re.compile(r'"?(.*?\w.*?)"?[\s,;:]+(\d{1,4})(?:\s*(?:/|of|out of)\s*(\d{1,4}))?[\s,;]*')
_MOST_LETTERS = 200_000


def read_scores(typed: str, total: int) -> dict[str, int]:
    """A name and a score to a line, as typed or as pasted from a spreadsheet.

    >>> read_scores("Name\\tScore\\nLee, Ana\\t21\\n\\nBo Chen: 17/24", 24)
    {'Lee, Ana': 21, 'Bo Chen': 17}
    """
    if len(typed) > _MOST_LETTERS:
        raise BadugiError(f"That is over the limit of {_MOST_LETTERS:,} letters.")
    scores: dict[str, int] = {}
    for number, line in enumerate(typed.splitlines(), start=1):
        line, where = " ".join(line.split()), f"Line {number}, “{line.strip():.40}”,"
        if not line or (number == 1 and re.search(r"(?i)\b(score|mark|grade)s?\W*$", line)):
            continue
        if (
            len(line) > 120
            or not (found := _SCORE.fullmatch(line))
            or re.search(r"\d[,.]\d+\W*$", line)
        ):
            raise BadugiError(f"{where} is not a name and then a whole number.")
        if int(found[2]) > total or int(found[3] or total) != total:
            raise BadugiError(f"{where} is not a score out of {total}.")
        if (name := tidy_name(found[1])) in scores:
            raise BadugiError(f"{where} has a name that is on an earlier line.")
        scores[name] = int(found[2])
    return scores


def given_for(examiner: Examiner, exam: Exam) -> Given:
    """All that the class holds for marking an exam."""
    room, sat = examiner.room, examiner.marked(exam)
    mine = [one for one in room.all(Upload) if one.exam == exam.id]
    files = {one.id: File(one.name, one.content, one.fault) for one in mine}
    labels = {one.file for one in sat} | {one.name for one in mine}
    names = {file: who for file, who in exam.names.items() if file in labels and room.pupil(who)}
    given = Given(uploads=files, own=examiner.marked_on(exam), sat=sat, names=names)
    chosen = {ours: getattr(exam, theirs) for ours, theirs in _STORED.items() if ours != "names"}
    return replace(given, listed=class_list(room) if room.roster else None, **chosen)


def exported(examiner: Examiner) -> bytes:
    """The class's own files, with each exam's report and gradebooks for reading elsewhere."""
    files: dict[str, bytes] = {}
    for number, exam in enumerate(examiner.room.all(Exam), start=1):
        given = given_for(examiner, exam)
        made = given.marked().files(exam.column) if given.sat or given.uploads else {}
        folder = f"reports/{number}-{safe_name(exam.title)}"
        files |= {f"{folder}/{name}": content for name, content in made.items()}
    return examiner.room.packed(files)


class ExamResults(InClass, Marker):
    title = "Report and gradebook"

    def __init__(self, examiner: Examiner, exam: str) -> None:
        InClass.__init__(self, examiner)
        Marker.__init__(self)
        self._id, self._marked_at = exam, (0, 0)
        self._scores: str | None = None  # As typed, until they are saved.

    @property
    def exam(self) -> Exam:
        return self.room.get(Exam, self._id)

    @property
    def _state(self) -> tuple[int, int]:
        """It changes with the class's records, and when someone's time runs out."""
        exam = self.room.find(Exam, self._id)
        return self.room.heard, self.examiner.writing(exam) if exam else 0

    def news(self) -> object:
        if not self.report:  # This is asked five times a second, and `_state` reads every script.
            return self.room.told
        state = self._state
        return self.room.told, self._marked_at == state, bool(state[1])

    def moved_on(self) -> None:
        """A report keeps up by itself, except while the exam is being written."""
        if self.report and self._marked_at != (state := self._state) and not state[1]:
            with suppress(BadugiError):
                self.on_mark("")

    def on_mark(self, _: str) -> None:
        self._marked_at, self._given = self._state, given_for(self.examiner, self.exam)
        if not (self._given.sat or self._given.uploads):
            raise BadugiError("Nobody has answered yet.")
        super().on_mark("")

    def _change(self, **changes: Any) -> None:
        fresh = self._marked_at == self._state
        super()._change(**changes)
        self.room.change(self.exam, **{_STORED[k]: v for k, v in changes.items() if k in _STORED})
        self._marked_at = self._state if fresh else self._marked_at

    def on_files(self, name: str, content: bytes) -> None:
        files = unpack(name, content)
        ids = [digest(self._id, file.name, file.content.hex()) for file in files]
        self.room.save(*(Upload(id, self._id, *file) for id, file in zip(ids, files, strict=True)))

    def _uploads(self) -> list[Upload]:
        return [one for one in self.room.all(Upload) if one.exam == self._id]

    def on_drop(self, _: str) -> None:
        self._asking = ""
        self.room.save(gone=self._uploads())

    def on_scores(self, typed: str) -> None:
        self._scores = typed

    def on_save(self, _: str) -> None:
        exam = self.exam
        if self._scores is not None:
            scores = read_scores(self._scores, len(self.examiner.marked_on(exam).questions))
            since = {name: when for name, (_, when) in exam.on_paper.items()}
            marks = {name: (score, since.get(name, now())) for name, score in scores.items()}
            self.room.change(exam, on_paper=marks)
            self._scores = None

    def draw(self) -> Content:
        exam, files = self.exam, len(self._uploads())
        saved = "\n".join(f"{name}, {score}" for name, (score, _) in exam.on_paper.items())
        typed = saved if self._scores is None else self._scores
        both = [
            name
            for name in exam.on_paper
            if (who := self.room.named(name)) and self.room.scripts(who.id, exam.id)
        ]
        twice = (
            f"{listed(both)} also sat it here. “Attempt that counts” chooses between the two marks."
        )
        return [
            row(
                button("Make the report and gradebook", "mark", primary=True),
                menu("Attempt that counts", "attempt", ATTEMPTS, exam.counts),
                gap=12,
            ),
            details(
                "Add marks from paper, or hand-in files",
                field(
                    "Marks from paper: a name and a score on each line", "scores", typed, lines=8
                ),
                row(
                    button("Save these marks", "save"),
                    small(f"{count(len(exam.on_paper), 'mark')} saved"),
                ),
                text(note(twice, tone="warn") if both else None),
                upload("Hand-in files, or a zip of them", "files", multiple=True),
                small(f"{count(files, 'file')} added") if files else None,
                self.careful("Remove the files", "drop", "Their marks go too.") if files else None,
            ),
            self._results(self.report) if self.report else None,
        ]

    def _column(self, report: Report) -> Content:
        old = note(bold("These files are out of date. "), "Make the report again.", tone="warn")
        return [text(old if self._marked_at != self._state else None), super()._column(report)]
