"""Pictures of questions and results.

A button names an option by its position and never by its id, which might give the key away.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from badugi_lessons._util import pluralise
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz import OPTION_LETTERS, Attempt, Option, Question, Result

from . import cards
from .controls import button, download, menu
from .drawn_controls import drawn_once
from .markup import (
    Content,
    badge,
    bold,
    details,
    frame,
    heading,
    join,
    link,
    meter,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from .registry import to_html
from .styles import ALIGN_RIGHT, WRAP, Tone, left_border, tint

_MAX_CACHED_TEXTS = 512  # A class that sits an exam draws the same questions again and again.
_NUMBERS_PER_BLOCK = 24  # A long exam shows the buttons for this many questions at a time.
_OPTION_STYLE = (
    "display:flex;align-items:center;gap:10px;width:100%;text-align:left;padding:7px 12px;"
)


@lru_cache(_MAX_CACHED_TEXTS)
def question_text(question: Question, focus: bool = False) -> Markup:
    """Draw a question's wording, without its options.

    With `focus` the keyboard lands here, so that pressing Enter twice cannot answer by accident.
    """
    lines = [line for line in question.text.splitlines() if line.strip()]
    return stack(
        [text(cards.text_with_cards(line, large=True)) for line in lines],
        gap=4,
        style="font-size:16px;overflow-wrap:anywhere",
        tabindex=-1 if focus else None,
        data_focus=focus,
        data_announce=True,
    )


@lru_cache(_MAX_CACHED_TEXTS)
def _option_label(position: int, option: Option) -> Markup:
    """Draw an option's letter in a circle, and then its wording."""
    circle_style = (
        "flex:none;width:22px;line-height:22px;border-radius:11px;text-align:center;"
        f"font-size:13px;background-color:{tint('plain', 0.22)}"
    )
    wording = cards.text_with_cards(option.text, large=True)
    return join(
        tag("span", OPTION_LETTERS[position], style=circle_style),
        " ",
        tag("span", wording, style="flex:1 1 auto;overflow-wrap:anywhere"),
    )


def _option_box(position: int, option: Option, verdict: str = "", tone: Tone = "plain") -> Markup:
    """Draw an option that cannot be chosen, with a badge for any verdict."""
    style = (
        f"{_OPTION_STYLE}box-sizing:border-box;border-radius:8px;line-height:1.3;"
        f"border:1px solid {tint(tone, 1 if verdict else 0.35)};"
        f"background-color:{tint(tone, 0.14 if verdict else 0)}"
    )
    verdict_badge = badge(verdict, tone) if verdict else None
    return text(_option_label(position, option), verdict_badge, style=style)


def option_buttons(
    question: Question,
    act: str,
    prefix: str = "",
    *,
    wrong: Collection[Option] = (),
    changeable: bool = False,
    chosen: str | None = None,
    shortcuts: bool = False,
) -> Markup:
    """Draw a button for each option, which calls `on_<act>` with `prefix` and then its position.

    The options in `wrong` are crossed out, and cannot be chosen. If the answer is changeable,
    the option whose id is `chosen` shows as pressed. With `shortcuts`, typing an option's letter
    chooses it.
    """
    options = []
    for position, option in enumerate(question.options):
        if option in wrong:
            options.append(_option_box(position, option, "✗ Not this", "bad"))
        else:
            options.append(
                button(
                    _option_label(position, option),
                    act,
                    f"{prefix}{position}",
                    pressed=option.id == chosen if changeable else None,
                    keys=OPTION_LETTERS[position].lower() if shortcuts else "",
                    style=_OPTION_STYLE,
                )
            )
    return stack(options, gap=6, role="group", aria_label="Options")


def marked_options(question: Question, chosen: Option) -> Markup:
    """Draw the options with the right one ticked, and say why the answer was right or wrong."""
    options = []
    for position, option in enumerate(question.options):
        if option.correct:
            options.append(_option_box(position, option, "✓ Right", "good"))
        elif option == chosen:
            options.append(_option_box(position, option, "✗ Yours", "bad"))
        else:
            options.append(_option_box(position, option))
    if chosen.correct:
        verdict = note(bold("Right. "), cards.text_with_cards(question.explanation), tone="good")
    else:
        answer = text(bold("The answer: "), cards.text_with_cards(_explain_key(question, chosen)))
        verdict = note(stack(text(wrong_answer_feedback(chosen)), answer, gap=6), tone="bad")
    return stack(stack(options, gap=6), verdict)


def _explain_key(question: Question, chosen: Option) -> str:
    """Return the right answer and its explanation, less what the feedback has just said."""
    key = question.key.text.rstrip(".")
    sentences = re.split(r"(?<=\.) ", question.explanation)
    explanation = " ".join(sentence for sentence in sentences if sentence not in chosen.feedback)
    return explanation if explanation.startswith(f"{key}:") else f"{key}. {explanation}"


def practice_question(question: Question, chosen: Option | None, next_label: str) -> Content:
    """Draw a question that is marked as soon as it is answered.

    Its options call `on_answer`. Once one is chosen, a button below the verdict calls `on_next`.
    """
    if chosen is None:
        return [
            question_text(question, focus=True),
            option_buttons(question, "answer", shortcuts=True),
        ]
    return [
        question_text(question),
        marked_options(question, chosen),
        row(button(next_label, "next", primary=True, keys="n")),
    ]


def exam_page(questions: Sequence[Question], answers: Mapping[str, str], index: int) -> Content:
    """Draw the question of an exam at `index`, with the buttons that move between questions.

    Finish calls `on_finish`, and `ExamNavigation` handles all the other buttons.
    """
    question = questions[index]
    chosen_id = answers.get(question.id)
    unanswered_count = len(questions) - len(answers)
    is_last = index == len(questions) - 1
    if unanswered_count:
        status = f"{pluralise(unanswered_count, 'question')} still to answer."
    else:
        status = "All answered. Once you finish, your answers cannot be changed."
    return [
        question_text(question, focus=True),
        option_buttons(
            question, "choose", f"{index} ", changeable=True, chosen=chosen_id, shortcuts=True
        ),
        row(
            button("Back", "back", disabled=index == 0),
            button("Next", "next", primary=not is_last, disabled=is_last, keys="n"),
            button("Finish", "finish", primary=not unanswered_count, style=ALIGN_RIGHT),
        ),
        _question_numbers(questions, answers, index),
        small(status),
    ]


def _question_numbers(
    questions: Sequence[Question], answered_ids: Collection[str], current_index: int
) -> Content:
    """Draw a button for each question. A long exam shows one block, and a menu of the blocks."""
    total = len(questions)
    block_size = total if total < 2 * _NUMBERS_PER_BLOCK else _NUMBERS_PER_BLOCK
    block_start = current_index - current_index % block_size
    buttons = [
        _number_button(
            index,
            is_answered=questions[index].id in answered_ids,
            is_current=index == current_index,
        )
        for index in range(block_start, min(block_start + block_size, total))
    ]
    blocks = {
        str(start): f"{start + 1} to {min(start + block_size, total)}"
        for start in range(0, total, block_size)
    }
    return [
        row(buttons, gap=5, role="group", aria_label="Go to a question"),
        menu("Questions", "go", blocks, block_start) if len(blocks) > 1 else None,
    ]


@drawn_once
def _number_button(index: int, is_answered: bool, is_current: bool) -> Markup:
    fill = f"background-color:{tint('info', 0.3)}" if is_answered else "border-style:dashed"
    ring = f"box-shadow:0 0 0 2px {tint('info', 1)};font-weight:700" if is_current else ""
    return button(
        index + 1,
        "go",
        index,
        repeat=True,
        style=f"width:36px;padding:4px 0;font-size:13px;{fill};{ring}",
        aria_label=f"Question {index + 1}, {'answered' if is_answered else 'not answered'}",
        aria_current="step" if is_current else None,
    )


def wrong_answer_feedback(chosen: Option) -> Markup:
    """Draw the feedback for a wrong option."""
    return join(bold("Not quite. "), cards.text_with_cards(chosen.feedback))


def lesson_link(target: str) -> Markup:
    """Draw a link into a lesson, named after the heading that it leads to."""
    notebook, _, anchor = target.partition("#")
    name = lessons.headings(notebook).get(anchor) or anchor.replace("-", " ") or notebook
    if lesson_number := re.match(r"0?(\d+)_", notebook):
        name += f" (lesson {lesson_number[1]})"
    return link(name, target)


def score_summary(result: Result) -> Markup:
    """Draw the score, and say whether it is a pass."""
    pass_mark = result.bank.pass_mark
    shortfall = pass_mark - result.score
    verdict = "You passed." if result.passed else f"Not passed yet: {shortfall} short."
    tone: Tone = "good" if result.passed else "warn"
    return stack(
        note(
            text(f"{result.score} of {result.total}", style="font-size:26px;font-weight:700"),
            text(bold(verdict), f" The pass mark is {pass_mark}."),
            tone=tone,
        ),
        meter(result.score / result.total, "Score", tone),
        tabindex=-1,
        data_focus=True,
    )


def hand_in_link(attempt: Attempt, label: str) -> Markup:
    """Draw a link that downloads the attempt's file for the teacher."""
    file = attempt.to_hand_in()
    return download(label, file.filename, file.content)


def topics_to_revisit(result: Result) -> Markup | None:
    """Draw the topics with missed questions, the worst first, each with links into the lessons."""
    asked_counts = Counter(question.topic for question, _ in result.responses)
    missed_counts = Counter(question.topic for question in result.missed)
    topics = []
    for topic, missed_count in missed_counts.most_common():
        targets = dict.fromkeys(
            question.lesson
            for question in result.missed
            if question.topic == topic and question.lesson
        )
        tally = f": {missed_count} of {asked_counts[topic]} missed"
        links = row(map(lesson_link, targets), style="gap:4px 16px")
        topics.append(text(text(bold(topic or "Other questions"), tally), links))
    return stack(heading("Topics to revisit"), topics) if topics else None


def answer_review(result: Result) -> Markup:
    """Draw every question with its answer and explanation, in a list that opens on a click."""
    answers = [
        reviewed_answer(number, question, chosen)
        for number, (question, chosen) in enumerate(result.responses, start=1)
    ]
    return details(f"Review all {pluralise(result.total, 'question')}", stack(answers, gap=16))


def reviewed_answer(number: int, question: Question, chosen: Option) -> Markup:
    """Draw one question with the chosen option, the right one and the explanation."""
    tone: Tone = "good" if chosen.correct else "bad"
    correction = None
    if not chosen.correct:
        correction = [
            text(cards.text_with_cards(chosen.feedback)),
            text(bold("Right answer: "), cards.text_with_cards(question.key.text)),
        ]
    return stack(
        row(bold(f"Question {number}"), badge("✓ Right" if chosen.correct else "✗ Missed", tone)),
        text(cards.text_with_cards(question.text), style="white-space:pre-line"),
        text(bold("Your answer: "), cards.text_with_cards(chosen.text)),
        correction,
        small(cards.text_with_cards(question.explanation)),
        gap=3,
        style=f"{left_border(tone)};{WRAP}",
    )


@to_html.register
def _draw_result(result: Result) -> Markup:
    return frame(
        heading(result.bank.title),
        score_summary(result),
        topics_to_revisit(result),
        answer_review(result),
    )


@to_html.register
def _draw_question(question: Question) -> Markup:
    options = [_option_box(position, option) for position, option in enumerate(question.options)]
    return frame(question_text(question), stack(options, gap=6))


@to_html.register
def _draw_attempt(attempt: Attempt) -> Markup:
    if attempt.result:
        return _draw_result(attempt.result)
    answered = len(attempt.answers)
    total = len(attempt.questions)
    return frame(
        heading(attempt.bank.title),
        text(f"{answered} of {total} answered."),
        meter(answered / total, "Questions answered"),
    )
