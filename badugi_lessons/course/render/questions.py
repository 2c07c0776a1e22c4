"""Pictures of questions and results. Options are known by position, so no id gives a key away."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from badugi_lessons._util import count
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz import LETTERS, Attempt, Option, Question, Result

from . import cards
from .controls import button, download, menu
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
from .styles import RIGHT, WRAP, Tone, edge, tint

BLOCK = 24
_OPTION = "display:flex;align-items:center;gap:10px;width:100%;text-align:left;padding:7px 12px;"


def stem(question: Question, focus: bool = False) -> Markup:
    """With `focus`, the keyboard lands here, where pressing Enter again answers nothing."""
    return stack(
        [
            text(cards.with_cards(line, large=True))
            for line in question.text.splitlines()
            if line.strip()
        ],
        gap=4,
        style="font-size:16px;overflow-wrap:anywhere",
        tabindex=-1 if focus else None,
        data_focus=focus,
        data_announce=True,
    )


def _labelled(position: int, option: Option) -> Content:
    wording = cards.with_cards(option.text, large=True)
    words = tag("span", wording, style="flex:1 1 auto;overflow-wrap:anywhere")
    ring = (
        "flex:none;width:22px;line-height:22px;border-radius:11px;text-align:center;"
        f"font-size:13px;background-color:{tint('plain', 0.22)}"
    )
    return [tag("span", LETTERS[position], style=ring), " ", words]


def _marked(position: int, option: Option, verdict: str = "", tone: Tone = "plain") -> Markup:
    """An option that can no longer be chosen."""
    style = (
        f"{_OPTION}box-sizing:border-box;border-radius:8px;line-height:1.3;"
        f"border:1px solid {tint(tone, 1 if verdict else 0.35)};"
        f"background-color:{tint(tone, 0.14 if verdict else 0)}"
    )
    return text(_labelled(position, option), badge(verdict, tone) if verdict else None, style=style)


def choices(
    question: Question,
    act: str,
    prefix: str = "",
    *,
    wrong: Collection[Option] = (),
    switch: bool = False,
    chosen: str | None = None,
    keyed: bool = False,
) -> Markup:
    """Buttons that call `on_<act>(prefix + position)`, except for those known to be `wrong`.

    With `switch`, the option whose id is `chosen` shows as pressed. With `keyed`, an option's
    letter on the keyboard chooses it.
    """
    return stack(
        (
            _marked(n, option, "✗ Not this", "bad")
            if option in wrong
            else button(
                _labelled(n, option),
                act,
                f"{prefix}{n}",
                pressed=option.id == chosen if switch else None,
                keys=LETTERS[n].lower() if keyed else "",
                style=_OPTION,
            )
            for n, option in enumerate(question.options)
        ),
        gap=6,
        role="group",
        aria_label="Options",
    )


def revealed(question: Question, chosen: Option) -> Markup:
    """The options with the right one marked, and why the answer was right or wrong."""
    options = [
        _marked(n, option, "✓ Right", "good")
        if option.correct
        else _marked(n, option, "✗ Yours", "bad")
        if option == chosen
        else _marked(n, option)
        for n, option in enumerate(question.options)
    ]
    why = cards.with_cards(question.explanation)
    if chosen.correct:
        return stack(stack(options, gap=6), note(bold("Right. "), why, tone="good"))
    key, sentences = question.key.text.rstrip("."), re.split(r"(?<=\.) ", question.explanation)
    rest = " ".join(one for one in sentences if one not in chosen.feedback)  # Nothing twice.
    said = rest if rest.startswith(f"{key}:") else f"{key}. {rest}"
    answer = text(bold("The answer: "), cards.with_cards(said))
    verdict = stack(text(slip(chosen)), answer, gap=6)
    return stack(stack(options, gap=6), note(verdict, tone="bad"))


def asked(question: Question, chosen: Option | None, then: str) -> Content:
    """A question that calls `on_answer`, or its verdict with a button that calls `on_next`."""
    if chosen is None:
        return [stem(question, focus=True), choices(question, "answer", keyed=True)]
    return [
        stem(question),
        revealed(question, chosen),
        row(button(then, "next", primary=True, keys="n")),
    ]


def exam_page(questions: Sequence[Question], answers: Mapping[str, str], at: int) -> Content:
    """It calls `on_choose("QUESTION OPTION")`, `on_back`, `on_next`, `on_go` and `on_finish`."""
    question, left, last = questions[at], len(questions) - len(answers), at + 1 == len(questions)
    return [
        stem(question, focus=True),
        choices(
            question, "choose", f"{at} ", switch=True, chosen=answers.get(question.id), keyed=True
        ),
        row(
            button("Back", "back", disabled=at == 0),
            button("Next", "next", primary=not last, disabled=last, keys="n"),
            button("Finish", "finish", primary=not left, style=RIGHT),
        ),
        _numbers(questions, answers, at),
        small(
            f"{count(left, 'question')} still to answer."
            if left
            else "All answered. Once you finish, your answers cannot be changed."
        ),
    ]


def _numbers(questions: Sequence[Question], answered: Collection[str], at: int) -> Content:
    """Buttons that call `on_go`. A long exam shows one block of them, and a menu of the blocks."""
    total = len(questions)
    size = total if total < 2 * BLOCK else BLOCK
    first = at - at % size
    buttons = []
    for n in range(first, min(first + size, total)):
        done = questions[n].id in answered
        look = f"background-color:{tint('info', 0.3)}" if done else "border-style:dashed"
        ring = f"box-shadow:0 0 0 2px {tint('info', 1)};font-weight:700" if n == at else ""
        label = f"Question {n + 1}, {'answered' if done else 'not answered'}"
        style = f"width:36px;padding:4px 0;font-size:13px;{look};{ring}"
        buttons.append(
            button(
                n + 1,
                "go",
                n,
                repeat=True,
                style=style,
                aria_label=label,
                aria_current=n == at and "step",
            )
        )
    blocks = {str(n): f"{n + 1} to {min(n + size, total)}" for n in range(0, total, size)}
    return [
        row(buttons, gap=5, role="group", aria_label="Go to a question"),
        menu("Questions", "go", blocks, first) if size < total else None,
    ]


def slip(chosen: Option) -> Markup:
    return join(bold("Not quite. "), cards.with_cards(chosen.feedback))


def lesson_link(target: str) -> Markup:
    """A link that is named after the heading it leads to."""
    notebook, _, anchor = target.partition("#")
    number = re.match(r"0?(\d+)_", notebook)
    name = lessons.headings(notebook).get(anchor) or anchor.replace("-", " ") or notebook
    return link(f"{name} (lesson {number[1]})" if number else name, target)


def score(result: Result) -> Markup:
    mark = result.bank.pass_mark
    verdict = "You passed." if result.passed else f"Not passed yet: {mark - result.score} short."
    tone: Tone = "good" if result.passed else "warn"
    return stack(
        note(
            text(f"{result.score} of {result.total}", style="font-size:26px;font-weight:700"),
            text(bold(verdict), f" The pass mark is {mark}."),
            tone=tone,
        ),
        meter(result.score / result.total, "Score", tone),
        tabindex=-1,
        data_focus=True,
    )


def hand_in(attempt: Attempt, label: str) -> Markup:
    file = attempt.to_hand_in()
    return download(label, file.filename, file.content)


def to_revisit(result: Result) -> Markup | None:
    """The topics with missed questions, worst first, each with links into the lessons."""
    asked = Counter(question.topic for question, _ in result.marked)
    topics = []
    for topic, missed in Counter(question.topic for question in result.missed).most_common():
        targets = dict.fromkeys(q.lesson for q in result.missed if q.topic == topic and q.lesson)
        topics.append(
            text(
                text(bold(topic or "Other questions"), f": {missed} of {asked[topic]} missed"),
                row(map(lesson_link, targets), style="gap:4px 16px"),
            )
        )
    return stack(heading("Topics to revisit"), topics) if topics else None


def every_answer(result: Result) -> Markup:
    items = [
        stack(
            row(
                bold(f"Question {n}"),
                badge("✓ Right", "good") if chosen.correct else badge("✗ Missed", "bad"),
            ),
            text(cards.with_cards(question.text), style="white-space:pre-line"),
            text(bold("Your answer: "), cards.with_cards(chosen.text)),
            None
            if chosen.correct
            else [
                text(cards.with_cards(chosen.feedback)),
                text(bold("Right answer: "), cards.with_cards(question.key.text)),
            ],
            small(cards.with_cards(question.explanation)),
            gap=3,
            style=f"{edge('good' if chosen.correct else 'bad')};{WRAP}",
        )
        for n, (question, chosen) in enumerate(result.marked, start=1)
    ]
    return details(f"Review all {count(result.total, 'question')}", stack(items, gap=16))


@to_html.register
def _result(result: Result) -> Markup:
    return frame(
        heading(result.bank.title), score(result), to_revisit(result), every_answer(result)
    )


@to_html.register
def _question(question: Question) -> Markup:
    options = [_marked(n, option) for n, option in enumerate(question.options)]
    return frame(stem(question), stack(options, gap=6))


@to_html.register
def _attempt(attempt: Attempt) -> Markup:
    if attempt.result:
        return _result(attempt.result)
    done, total = len(attempt.answers), len(attempt.questions)
    state = text(f"{done} of {total} answered.")
    return frame(heading(attempt.bank.title), state, meter(done / total, "Questions answered"))
