"""Draws the parts of the quiz widget's pages. Each control's act is a method of `Quiz`."""

from collections.abc import Sequence

from badugi_lessons._util import pluralise
from badugi_lessons.course import render
from badugi_lessons.course.quiz import Attempt, Bank, Option, Question
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    meter,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, WRAP

_MODE_DESCRIPTIONS = {
    "practice": "Your first answer to each counts, and each is explained as you go.",
    "exam": "This is an exam: you can change your answers, and nothing is marked until you finish.",
}
_EDITED_SINCE = "The quiz has been edited since you finished. This is your result as you took it."


def mode_buttons(current: str) -> Content:
    modes = [
        button(mode.title(), "mode", mode, pressed=mode == current) for mode in _MODE_DESCRIPTIONS
    ]
    return row(modes, role="group", aria_label="How to take it")


def introduction(bank: Bank, mode: str) -> Content:
    size = f"{pluralise(len(bank.questions), 'question')}. You pass with {bank.pass_mark}. "
    return text(bold(size), _MODE_DESCRIPTIONS[mode], announce=True)


def question_counter(attempt: Attempt, index: int, *, greet: bool) -> Content:
    """Draw which question this is. With `greet`, also say what was saved last time."""
    answered = len(attempt.answers)
    total = len(attempt.questions)
    greeting = f"Welcome back: {pluralise(answered, 'answer')} saved."
    if attempt.bank_was_edited:
        greeting = f"The quiz has been edited, so changed questions are asked again. {greeting}"
    return stack(
        row(
            text(bold(f"Question {index + 1} of {total}"), announce=True),
            small(greeting) if greet else None,
            style=SPREAD_OUT,
        ),
        meter(answered / total, "Questions answered", "info"),
        gap=4,
    )


def practice_page(attempt: Attempt, question: Question, mode_button: Content) -> Content:
    chosen_id = attempt.answers.get(question.id)
    chosen = None if chosen_id is None else question.option(chosen_id)
    next_label = "See your result" if attempt.finished else "Next question"
    return [
        render.practice_question(question, chosen, next_label),
        None if chosen else row(mode_button),
    ]


def unfinished_hand_in(attempt: Attempt, *, asked_for: bool) -> Content:
    """Draw the way to hand in part of an exam, if there is a part to hand in."""
    if not attempt.learner or not 0 < len(attempt.answers) < len(attempt.questions):
        return None
    if not asked_for:
        return row(button("Out of time?", "stop", style=QUIET))
    return row(
        render.hand_in_link(attempt, "Download your answers so far"),
        small("Your teacher will see that it is unfinished. You can still carry on."),
    )


def earlier_hand_ins(exams: Sequence[Attempt]) -> Content:
    """Draw the score and the file of each of these finished exams."""
    rows = [
        row(
            text(f"{exam.bank.title}: {exam.result.score} of {exam.result.total}"),
            render.hand_in_link(exam, f"Download earlier hand-in {number}"),
            style=WRAP,
        )
        for number, exam in enumerate(exams, start=1)
        if exam.result
    ]
    return details("What you finished earlier", stack(rows)) if rows else None


def retry_page(to_retry: Sequence[Question], answer: Option | None) -> Content:
    remaining = bold(f"Another try: {len(to_retry)} to go. ")
    return [
        row(
            text(remaining, "Your score does not change."),
            button("Back to the result", "result", style=QUIET),
            style=SPREAD_OUT,
        ),
        render.practice_question(to_retry[0], answer, "Next"),
    ]


def result_page(
    attempt: Attempt,
    other_exams: Sequence[Attempt],
    mode_button: Content,
    *,
    was_edited: bool,
    retry_complete: bool,
) -> Content:
    """Draw a finished attempt's score, its hand-in, and what to do next."""
    result = attempt.result
    assert result
    missed_count = len(result.missed)
    is_exam = attempt.mode == "exam"
    return [
        render.score_summary(result),
        note(_EDITED_SINCE) if was_edited else None,
        _retry_complete_note(missed_count) if retry_complete else None,
        _exam_hand_ins(attempt, other_exams) if attempt.learner and is_exam else None,
        render.topics_to_revisit(result),
        row(
            button(f"Retry the {missed_count} missed", "retry") if missed_count else None,
            button("Fresh attempt", "fresh", primary=retry_complete),
            mode_button,
        ),
        render.answer_review(result),
        _practice_hand_in(attempt) if attempt.learner and not is_exam else None,
    ]


def _practice_hand_in(attempt: Attempt) -> Content:
    return details(
        "Hand in to a teacher",
        row(render.hand_in_link(attempt, "Download your hand-in")),
        small("Only needed if a teacher has asked for it."),
    )


def _exam_hand_ins(attempt: Attempt, other_exams: Sequence[Attempt]) -> Content:
    """Offer a file for every attempt at the exam, since it is usually the first that counts."""
    attempts = [*attempt.earlier_exams(), attempt]
    ids = {one.id for one in attempts}
    other_versions = earlier_hand_ins([exam for exam in other_exams if exam.id not in ids])
    if len(attempts) == 1:
        link = render.hand_in_link(attempt, "Download your hand-in")
        return [row(link, small("Give this file to your teacher.")), other_versions]
    links = [
        render.hand_in_link(one, f"Download attempt {number}")
        for number, one in enumerate(attempts, start=1)
    ]
    return [row(links), small("Give your teacher each of these files."), other_versions]


def _retry_complete_note(missed_count: int) -> Content:
    missed = "it" if missed_count == 1 else f"all {missed_count}"
    praise = bold(f"You have now put {missed} right. ")
    return note(praise, "For a new score, choose Fresh attempt.", tone="good")
