"""The work in a version 1 exam, scored and matched to the roster as version 1 did it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from badugi_lessons.course.progress import now, read_record
from badugi_lessons.course.quiz import Bank, HandIn, build_bank
from badugi_lessons.school.marking import (
    AnswerKey,
    File,
    MarkedAttempt,
    Matcher,
    Roster,
    RosterLine,
    index_that_counts,
    read_hand_in,
    sender_of,
)

Records: TypeAlias = dict[str, dict[str, Any]]
Owner: TypeAlias = RosterLine | str  # A row of the gradebook: a line of the roster, or a name.


@dataclass
class NamedWork:
    """An attempt, a paper mark or a file."""

    file: str  # What the report called it.
    name: str = ""  # The name that it was made under. An unreadable file has none.
    score: int | None = None  # It is None for a file that could not be marked.
    started: datetime | None = None
    ended: datetime | None = None
    answered: int = 0
    learner_id: str = ""
    upload_id: str = ""
    owner: Owner | None = None
    sent_by: str = ""


def named_work(records: Records, exam: dict[str, Any], roster: Roster | None) -> list[NamedWork]:
    """Return all the work in an exam, each with the row of the gradebook that it went to."""
    work = [*_files(records, exam), *_attempts(records, exam)]
    for name, (score, entered) in exam.get("on_paper", {}).items():
        time = read_record(entered, datetime)
        work.append(NamedWork(f"{name}, on paper", name, score, started=time, ended=time))

    named = [one for one in work if one.name]
    files = {one.file for one in named}
    corrections = {
        file: owner
        for file, owner in exam.get("names", {}).items()
        if file in files and roster and len(roster.matches(owner)) == 1
    }
    roster = roster.settled_by(one.name for one in named) if roster else None
    matcher = Matcher(roster, corrections, [(one.file, one.name) for one in named])
    for one in work:
        if not one.name:
            one.owner = sender_of(one.file, roster)
            continue
        one.owner, doubt = matcher.owner(one.file, one.name)
        if doubt and doubt.kind == "wrong sender":
            one.sent_by = doubt.learner
    return work


def _counted_questions(records: Records, exam: dict[str, Any], paper_id: str) -> list[Any]:
    questions: list[Any] = records["paper"][paper_id]["bank"]["questions"]
    return [questions[index] for index in exam["revealed"]] if exam["live"] else questions


def _attempts(records: Records, exam: dict[str, Any]) -> list[NamedWork]:
    by_learner: dict[str, list[Any]] = {id: [] for id in records["member"]}
    for attempt in records["script"].values():
        if attempt["exam"] == exam["id"] and attempt["member"] in by_learner:
            by_learner[attempt["member"]].append(attempt)
    work = []
    for learner_id, attempts in by_learner.items():
        name = records["member"][learner_id]["name"]
        attempts.sort(key=lambda attempt: read_record(attempt["started"], datetime))
        for number, attempt in enumerate(attempts, start=1):
            paper_id = attempt["id"] if exam["generated"] else exam["id"]
            work.append(
                NamedWork(
                    file=f"{name}, attempt {number}",
                    name=name,
                    score=_score(_counted_questions(records, exam, paper_id), attempt["answers"]),
                    started=read_record(attempt["started"], datetime),
                    ended=attempt_end(exam, attempt),
                    answered=len(attempt["answers"]),
                    learner_id=learner_id,
                )
            )
    return work


def _score(questions: list[Any], answers: dict[str, str]) -> int:
    return sum(
        option["correct"] and answers.get(question["id"]) == option["id"]
        for question in questions
        for option in question["options"]
    )


def attempt_end(exam: dict[str, Any], attempt: dict[str, Any]) -> datetime | None:
    """Return when an attempt was handed in or ran out of time, or None if it is going on."""
    if attempt["finished"]:
        return read_record(attempt["finished"], datetime)
    limits = [read_record(exam["closes"], datetime)] if exam["closes"] else []
    if exam["minutes"]:
        limits.append(
            read_record(attempt["started"], datetime) + timedelta(minutes=exam["minutes"])
        )
    if not limits:
        return None
    deadline = min(limits) + timedelta(minutes=exam["extra"].get(attempt["member"], 0))
    return deadline if deadline <= now() else None


def _files(records: Records, exam: dict[str, Any]) -> list[NamedWork]:
    uploads = [upload for upload in records["upload"].values() if upload["exam"] == exam["id"]]
    if not uploads:
        return []
    bank = build_bank(records["paper"][exam["id"]]["bank"], "The exam's paper")
    ids = [question["id"] for question in _counted_questions(records, exam, exam["id"])]
    answer_key = AnswerKey(Bank(bank.id, bank.title, tuple(map(bank.question, ids)), 0), ())
    work = []
    for upload in uploads:
        one = NamedWork(upload["name"], upload_id=upload["id"])
        work.append(one)
        file = File(upload["name"], read_record(upload["content"], bytes), upload["fault"])
        hand_in = read_hand_in(file)
        if isinstance(hand_in, HandIn):
            one.name, one.answered = hand_in.learner, len(hand_in.answers)
            one.started, one.ended = hand_in.started, hand_in.finished
            marked = answer_key.mark(file.name, hand_in, hand_in.learner)
            one.score = marked.score if isinstance(marked, MarkedAttempt) else None
    return work


def counted(
    exam: dict[str, Any], work: list[NamedWork], order: Callable[[NamedWork], Any]
) -> NamedWork | None:
    """Return which of some scored work gives the mark, when it is put in this order."""
    ended = [one for one in work if one.ended]
    ended.sort(key=lambda one: (order(one), len(one.file), one.file))
    if ended:
        return ended[index_that_counts([one.score or 0 for one in ended], exam["counts"])]
    if work and exam["unfinished"]:
        return max(work, key=lambda one: one.answered)
    return None
