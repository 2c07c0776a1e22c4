"""Draws who has finished an exam, who is writing it, and who has not started."""

from collections import Counter

from badugi_lessons.course.progress import now
from badugi_lessons.course.render.markup import Content, badge, bold, details, stack, table, text
from badugi_lessons.course.render.styles import TOP_BORDER, WRAP
from badugi_lessons.school.classes import (
    AttemptState,
    Exam,
    ExamAttempt,
    Examiner,
    Learner,
    attempt_state,
    score_of,
)

_MAX_ROWS = 500


def attendance(examiner: Examiner, exam: Exam) -> Content:
    """Return a tally of the learners, with their names and scores folded away under it."""
    learners = examiner.school_class.learners_by_name()
    tally: Counter[str] = Counter()
    rows: list[list[Content]] = []
    for learner in learners:
        attempts = examiner.school_class.attempts_by(learner.id, exam.id)
        counted = [attempt for attempt in attempts if not attempt.set_aside]
        ended = [attempt for attempt in counted if exam.ended_at(attempt, now())]
        if len(ended) < len(counted):
            tally["writing"] += 1
        else:
            tally["finished" if ended else "not started"] += 1
        if len(rows) < _MAX_ROWS:
            status = _status(exam, counted or attempts)
            rows.append([_name(exam, learner), status, _scores(examiner, exam, ended)])

    summary = ", ".join(
        f"{tally[group]:,} {group}" for group in ("finished", "writing", "not started")
    )
    label = "Names and scores"
    if len(learners) > _MAX_ROWS:
        label += f" (the first {_MAX_ROWS})"
    return stack(
        text(bold(summary), announce=True),
        details(label, table(["Learner", "State", "Score"], rows, "Learners")),
        gap=4,
        style=TOP_BORDER,
    )


def _status(exam: Exam, attempts: list[ExamAttempt]) -> str:
    """Return the state of a learner's latest attempt, in words."""
    if not attempts:
        return "Not started"
    state = attempt_state(exam, attempts[-1], now())
    if state is AttemptState.WRITING:
        return f"Writing: {len(attempts[-1].answers)} answered"
    if state is AttemptState.SET_ASIDE:
        return state.value
    if state is AttemptState.HANDED_IN or exam.is_live:
        return "Finished"
    return "Ran out of time"


def _name(exam: Exam, learner: Learner) -> Content:
    """Return a learner's name, with a badge if they have extra time."""
    minutes = exam.extra_minutes.get(learner.id)
    extra_time = badge(f"+{minutes} min", "info") if minutes else None
    return text(learner.name, " ", extra_time, style=WRAP)


def _scores(examiner: Examiner, exam: Exam, attempts: list[ExamAttempt]) -> str:
    return ", ".join(str(score_of(examiner, exam, attempt)) for attempt in attempts)
