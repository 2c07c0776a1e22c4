"""Makes an exam's report from its gradebook. No name is matched here."""

from dataclasses import replace

from badugi_lessons._util import join_words
from badugi_lessons.course.quiz import HandIn
from badugi_lessons.school.marking import (
    NO_HAND_IN,
    SIMULATED_PREFIX,
    Grade,
    MarkedAttempt,
    Problem,
    Report,
    RosterLine,
    practice_notes,
    resit_problems,
    whose_problem,
    with_class_problems,
)

from .exam_marks import Gradebook, hand_in_of, result_of
from .exam_records import Exam
from .exams import Examiner
from .gradebook import Mark, ScoredAttempt, eligible
from .name_matching import possible_lines
from .record_types import Learner, Override, PaperMark, Upload

_MAX_FILES_NAMED = 3


def exam_report(examiner: Examiner, exam: Exam) -> Report:
    """Return the report on an exam, with a grade for everyone on the roster or with a mark."""
    return _Reporter(examiner, exam).report()


def file_label(learner: Learner, attempt: ScoredAttempt) -> str:
    """Return what a report has as an attempt's file, such as "Ana Lee, attempt 2"."""
    if isinstance(attempt.record, Upload):
        return attempt.label
    return f"{learner.name}, {attempt.label}"


class _Reporter:
    """Turns each learner's mark into a grade, and gathers what the teacher should know."""

    def __init__(self, examiner: Examiner, exam: Exam) -> None:
        self._examiner = examiner
        self._exam = exam
        self._records = examiner.school_class
        self._roster = self._records.roster
        self._gradebook = Gradebook(examiner, exam)
        self._problems: list[Problem] = []
        self._why_unmarked: dict[str, str] = {}  # The kind of problem with their file, by id.

    def report(self) -> Report:
        uploads = self._records.at_exam(Upload, self._exam.id)
        for upload in uploads:
            self._check_file(upload)
        grades = [self._grade(learner) for learner in self._gradebook.learners()]
        by_line = {grade.roster_line: grade for grade in grades}
        lines = self._roster.lines if self._roster else []
        listed = [by_line.get(line) or Grade(line.name, line, "missing") for line in lines]
        others = [grade for grade in grades if grade.counted and not grade.roster_line]
        grades = listed + sorted(others, key=lambda grade: grade.learner.casefold())
        self._report_missing([grade for grade in listed if grade.status == "missing"])
        return Report(
            bank=self._gradebook.bank,
            attempt=self._exam.counted_attempt,
            grades=tuple(grades),
            problems=with_class_problems(self._problems, grades, self._roster),
            notes=practice_notes(grades),
            roster=self._roster,
            simulated=any(
                one.hand_in.attempt.startswith(SIMULATED_PREFIX)
                for grade in grades
                for one in grade.attempts
            ),
            from_files=bool(uploads),
            lists_ids=True,
        )

    def _check_file(self, upload: Upload) -> None:
        """Report a file that cannot be marked, or that someone else sent."""
        learner = self._records.find(Learner, upload.learner_id)
        name = self._records.gradebook_name(learner) if learner else ""
        outcome = self._gradebook.marked_file(upload, name)
        if isinstance(outcome, Problem):
            self._problems.append(replace(outcome, learner=name))
            self._why_unmarked[upload.learner_id] = outcome.kind
        elif upload.sent_by not in ("", name):
            message = f"They sent the hand-in of {name}, for whom it is marked."
            self._problems.append(Problem("wrong sender", upload.sent_by, upload.name, message))

    def _grade(self, learner: Learner) -> Grade:
        name = self._records.gradebook_name(learner)
        line = self._records.line_of(learner)
        attempts = self._gradebook.attempts(learner.id)
        mark = self._gradebook.mark(learner.id)
        for attempt in attempts:
            self._explain(learner, attempt, mark)
        if not line:
            self._ask_whose(learner, attempts, mark)
        if not mark:
            return Grade(name, line, self._why_no_mark(learner, attempts))

        candidates = eligible(self._exam, attempts)
        marked = {one.record.id: self._marked(learner, one) for one in candidates}
        if mark.counted and not mark.override:
            counted = marked[mark.counted.record.id]
            self._problems += resit_problems(name, counted, self._exam.counted_attempt)
            status = "marked" if mark.counted.ended else "marked, unfinished"
        else:
            counted = self._overridden(learner, mark)
            status = "overridden"
        if self._roster and not line:
            status = "not matched to roster"
        return Grade(name, line, status, attempts=tuple(marked.values()), counted=counted)

    def _why_no_mark(self, learner: Learner, attempts: list[ScoredAttempt]) -> str:
        if not attempts:
            return self._why_unmarked.get(learner.id, "missing")
        return "set aside" if all(attempt.set_aside for attempt in attempts) else "unfinished"

    def _marked(self, learner: Learner, attempt: ScoredAttempt) -> MarkedAttempt:
        """Return an attempt with the options that were chosen, for the report's statistics."""
        record = attempt.record
        file = file_label(learner, attempt)
        if isinstance(record, Upload):
            marked = self._gradebook.marked_file(record)
            assert isinstance(marked, MarkedAttempt), "Only a file that can be marked is scored."
            return marked
        if isinstance(record, PaperMark):
            return self._bare_score(learner, record, file, mode="paper")
        result = result_of(self._examiner, self._exam, record)
        hand_in = HandIn.of(
            self._gradebook.bank,
            learner=learner.name,
            answers=record.answers,
            started=record.started,
            finished=attempt.ended,
            mode="live" if self._exam.is_live else "exam",
            attempt=record.id,
        )
        chosen = {question.id: option for question, option in result.responses}
        own_paper = result.bank if self._exam.generated_kind else None
        return MarkedAttempt(file, hand_in, chosen, attempt.score, own_paper)

    def _bare_score(
        self, learner: Learner, record: PaperMark | Override, file: str, mode: str
    ) -> MarkedAttempt:
        """Return a score that the teacher typed, as an attempt that has no answers."""
        bank, entered = self._gradebook.bank, record.entered
        hand_in = HandIn.of(bank, learner.name, {}, entered, entered, mode, attempt=record.id)
        return MarkedAttempt(file, hand_in, chosen={}, score=record.score)

    def _overridden(self, learner: Learner, mark: Mark) -> MarkedAttempt:
        assert mark.override, "A mark comes from an attempt or from an override."
        name = self._records.gradebook_name(learner)
        replaced = mark.counted.score if mark.counted else "no mark"
        message = f"They have {mark.score} in place of {replaced}: {mark.note}"
        self._problems.append(Problem("overridden", name, "", message, minor=True))
        return self._bare_score(learner, mark.override, _override_label(learner), mode="override")

    def _explain(self, learner: Learner, attempt: ScoredAttempt, mark: Mark | None) -> None:
        """Say what became of an attempt, unless it simply counts."""
        name = self._records.gradebook_name(learner)
        file = file_label(learner, attempt)
        counted = mark.counted if mark else None
        for copy in attempt.copies:
            message = f"It is a copy of {file}, and is counted once."
            self._problems.append(Problem("duplicate", name, copy.name, message, minor=True))
        if attempt.set_aside:
            message = f"It scored {attempt.score}, and does not count."
            self._problems.append(Problem("set aside", name, file, message, minor=bool(mark)))
        elif not attempt.ended:
            outcome = "Marked as it stands" if attempt == counted else "Not marked"
            answered = f"{attempt.answered} of {len(self._gradebook.bank.questions)}"
            message = f"{outcome}: they answered {answered}, and have {attempt.score} right."
            self._problems.append(Problem("unfinished", name, file, message, minor=bool(mark)))
        elif counted and attempt != counted:
            self._problems.append(self._passed_over(name, file, attempt, counted))

    def _passed_over(
        self, name: str, file: str, attempt: ScoredAttempt, counted: ScoredAttempt
    ) -> Problem:
        message = (
            f"It scored {attempt.score}. The {self._exam.counted_attempt} attempt counts "
            f"({counted.label}), and scored {counted.score}."
        )
        altered = _attempt_id(attempt) == _attempt_id(counted)
        if altered:
            message += " They are the same attempt, so one file has been altered."
        return Problem("duplicate", name, file, message, minor=not altered)

    def _ask_whose(
        self, learner: Learner, attempts: list[ScoredAttempt], mark: Mark | None
    ) -> None:
        """Ask who a learner is on the roster, since their mark goes to none of its lines."""
        kept = [attempt for attempt in attempts if not attempt.set_aside]
        if not self._roster or not (kept or mark):
            return
        file = file_label(learner, kept[0]) if kept else _override_label(learner)
        name = learner.name.removesuffix(f" ({file})")
        lines = possible_lines(self._roster, name)
        guesses = lines or self._roster.resembling(name)
        problem = whose_problem(name, file, guesses, is_ambiguous=len(lines) > 1)
        if len(lines) == 1:
            message = f"They are not linked to the roster. Is it {lines[0].name}?"
            problem = replace(problem, message=message)
        self._problems.append(problem)

    def _report_missing(self, absent: list[Grade]) -> None:
        """Report each line with no work, and name any unlinked work that may be theirs."""
        possible_files: dict[RosterLine | None, list[str]] = {}
        for problem in self._problems:
            for line in problem.guesses:
                possible_files.setdefault(line, []).append(problem.file)
        senders = {problem.learner for problem in self._problems if problem.kind == "wrong sender"}
        for grade in absent:
            files = possible_files.get(grade.roster_line, [])[:_MAX_FILES_NAMED]
            message = NO_HAND_IN
            if files:
                message = (
                    f"No hand-in could be matched, but {join_words(files, 'or')} may be theirs."
                )
            minor = bool(files) or grade.learner in senders
            self._problems.append(Problem("missing", grade.learner, "", message, minor=minor))


def learner_of_file(examiner: Examiner, exam: Exam, file: str) -> Learner | None:
    """Return the learner with no roster line whose work a report's problem calls `file`."""
    gradebook = Gradebook(examiner, exam)
    for learner in gradebook.learners():
        if not examiner.school_class.line_of(learner):
            labels = [file_label(learner, attempt) for attempt in gradebook.attempts(learner.id)]
            if file in (*labels, _override_label(learner)):
                return learner
    return None


def _override_label(learner: Learner) -> str:
    return f"{learner.name}, overridden"


def _attempt_id(attempt: ScoredAttempt) -> str:
    """Return an id that an attempt keeps even if its file is edited."""
    hand_in = hand_in_of(attempt.record) if isinstance(attempt.record, Upload) else None
    return hand_in.attempt if isinstance(hand_in, HandIn) else attempt.record.id
