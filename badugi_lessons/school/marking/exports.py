"""A quiz on paper, and in the formats of other programs."""

import json
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from os import PathLike
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from badugi_lessons._util import BadugiError, as_path, listed, needs, write_files
from badugi_lessons.course import render
from badugi_lessons.course.quiz import LETTERS, Bank, BankLike, Question, digest, load, path_of
from badugi_lessons.game.cards import spelt

from .setting_quizzes import exam_notebook
from .spreadsheets import printable


def versions(bank: Bank) -> dict[str, list[Question]]:
    """B has its questions in another order, and each right answer under another letter."""
    a = spread(bank.questions, bank.id)
    b = []
    for question in a:
        step = 1 + int(digest("B", question.id), 16) % (len(question.options) - 1)
        b.append(replace(question, options=question.options[step:] + question.options[:step]))
    b.sort(key=lambda question: digest("B", bank.id, question.id))
    if [q.id for q in a] == [q.id for q in b]:
        b.reverse()
    return {"A": a, "B": b}


def spread(questions: Sequence[Question], seed: str) -> list[Question]:
    """The questions with their options shuffled, and the right one as often in each place."""
    turns = sorted(questions, key=lambda question: digest(seed, question.id))
    places = {question.id: turn for turn, question in enumerate(turns)}
    mixed = []
    for question in questions:
        options = [option for option in question.shuffled(seed).options if not option.correct]
        options.insert(places[question.id] % len(question.options), question.key)
        mixed.append(replace(question, options=tuple(options)))
    return mixed


def _html(text: str) -> str:
    return render.wording(printable(text))


def _as_entities(characters: str, html: str) -> str:
    """Hide characters from a program that would give them a meaning. A browser shows them."""
    return html.translate({ord(character): f"&#{ord(character)};" for character in characters})


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _questions(bank: Bank) -> list[Question]:
    return spread(bank.questions, bank.id)  # A bank may list every right option first.


def _id(bank: Bank, question: Question) -> str:
    """Question ids are unique only within a quiz. Other programs keep all quizzes together."""
    return "badugi-" + digest(bank.id, question.id, question.fingerprint)


def _moodle(bank: Bank) -> bytes:
    def add(
        parent: ElementTree.Element, name: str, text: str, **attributes: str
    ) -> ElementTree.Element:
        element = ElementTree.SubElement(parent, name, attributes)
        ElementTree.SubElement(element, "text").text = text
        return element

    quiz = ElementTree.Element("quiz")
    add(ElementTree.SubElement(quiz, "question", type="category"), "category", _category(bank))
    settings = {"defaultgrade": "1", "single": "true", "shuffleanswers": "true"}
    for question in _questions(bank):
        item = ElementTree.SubElement(quiz, "question", type="multichoice")
        add(item, "name", question.id)
        add(item, "questiontext", _html(question.text), format="html")
        add(item, "generalfeedback", _html(question.explanation), format="html")
        own = {"idnumber": _id(bank, question), "answernumbering": "ABCD"}
        for name, value in (settings | own).items():
            ElementTree.SubElement(item, name).text = value
        for option in question.options:
            fraction = "100" if option.correct else "0"
            answer = add(item, "answer", _html(option.text), fraction=fraction, format="html")
            add(answer, "feedback", _html(option.feedback), format="html")
    ElementTree.indent(quiz)
    content: bytes = ElementTree.tostring(quiz, "UTF-8", xml_declaration=True)
    return content + b"\n"


def _category(bank: Bank) -> str:
    return "$course$/top/" + _line(bank.title).replace("/", "//")  # One slash begins a subcategory.


def _gift(bank: Bank) -> bytes:
    def gift(text: str) -> str:
        html = escape(spelt(printable(text)), quote=False).replace("\n", "<br>")
        html = _as_entities("%[", html[:1]) + html[1:]  # Or it would begin a weight or a format.
        return re.sub(r"([\\#=~{}:])", r"\\\1", html)

    blocks = [f"$CATEGORY: {_category(bank)}"]
    for question in _questions(bank):
        lines = [f"// [id:{_id(bank, question)}]"]
        lines += [f"::{question.id}::[html]{gift(question.text)}{{"]
        for option in question.options:
            feedback = f"#{gift(option.feedback)}" if option.feedback else ""
            lines.append(f"  {'=' if option.correct else '~'}{gift(option.text)}{feedback}")
        lines += [f"  ####{gift(question.explanation)}"] if question.explanation else []
        blocks.append("\n".join([*lines, "}"]))
    return ("\n\n".join(blocks) + "\n").encode()


def _qti(bank: Bank) -> bytes:
    config, quiz, qti = (needs(f"text2qti.{m}", "A QTI export") for m in ("config", "quiz", "qti"))

    def block(text: str, name: str = "") -> str:
        """HTML that text2qti passes through. It makes its identifiers from the stems."""
        named = f' data-question="{name}"' if name else ""
        return f"<div{named}>{_as_entities(chr(92) + '$`', _line(_html(text)))}</div>"

    lines = [f"Quiz title: {_line(bank.title)}", "Shuffle answers: true"]
    for number, question in enumerate(_questions(bank), start=1):
        stem = block(question.text, _id(bank, question))
        lines += ["", f"Title: {question.id}", f"{number}. {stem}"]
        lines += [f"... {block(question.explanation)}"] if question.explanation else []
        for letter, option in zip(LETTERS.lower(), question.options, strict=False):
            lines.append(f"{'*' if option.correct else ''}{letter}) {block(option.text)}")
            lines += [f"... {block(option.feedback)}"] if option.feedback else []
    try:
        return bytes(qti.QTI(quiz.Quiz("\n".join(lines), config=config.Config())).zip_bytes())
    except quiz.Text2qtiError as error:
        raise BadugiError(f"'{bank.id}' cannot be written as QTI. {_line(str(error))}") from None


def _jupyterquiz(bank: Bank) -> bytes:
    def html(text: str) -> str:
        return _html(text).replace("$", "<span>&#36;</span>")  # Two would enclose mathematics.

    def answers(question: Question) -> list[dict[str, object]]:
        return [
            {
                "answer": html(option.text),
                "correct": option.correct,
                "feedback": html(option.feedback or (question.explanation * option.correct)),
            }
            for option in question.options
        ]

    data = [
        {"question": html(question.text), "type": "multiple_choice", "answers": answers(question)}
        for question in _questions(bank)
    ]
    return json.dumps(data, indent=1).encode() + b"\n"


def _anki(bank: Bank) -> bytes:
    genanki = needs("genanki", "An Anki export")
    front, back = "{{Question}}{{Options}}", "{{FrontSide}}<hr id=answer>{{Answer}}<p>{{Why}}</p>"
    model = genanki.Model(
        1_730_211_092,  # Any number will do, so long as it never changes.
        "Badugi Lessons question",
        fields=[{"name": name} for name in ("Question", "Options", "Answer", "Why")],
        templates=[{"name": "Question", "qfmt": front, "afmt": back}],
        css=".card { font: 20px/1.5 sans-serif; max-width: 36em; margin: 1em auto }",
    )
    deck = genanki.Deck((1 << 30) + int(digest(bank.id), 16) % (1 << 30), _line(bank.title))
    for question in _questions(bank):
        options = "".join(f"<li>{_html(option.text)}</li>" for option in question.options)
        letter = question.key_letter
        fields = [_html(question.text), f'<ol type="A">{options}</ol>']
        fields += [f"<b>{letter}.</b> {_html(question.key.text)}", _html(question.explanation)]
        tags = ["-".join(question.topic.split())] if question.topic else []
        # With the same guid, importing an edited bank updates its cards and keeps their history.
        guid = genanki.guid_for(bank.id, question.id)
        deck.add_note(genanki.Note(model, fields, tags=tags, guid=guid))
    with tempfile.TemporaryDirectory() as folder:
        genanki.Package(deck).write_to_file(path := Path(folder, "deck.apkg"))
        return path.read_bytes()


class Format(NamedTuple):
    label: str
    ending: str
    write: Callable[[Bank], bytes]
    next_step: str  # May use {pass_mark} and {total}.

    def steps(self, bank: Bank) -> str:
        """What to do with the file."""
        return self.next_step.format(pass_mark=bank.pass_mark, total=len(bank.questions))


_MOODLE_STEPS = (
    "In Moodle, open the question bank, choose Import and then {}. Add the questions to a quiz, "
    "and set its grade to pass yourself: {{pass_mark}} of {{total}}."
)
FORMATS = {
    "notebook": Format(
        "Exam notebook for this course",
        ".ipynb",
        exam_notebook,
        "Each learner puts it in their copy of the course, runs it, and sends you a hand-in file.",
    ),
    "print": Format(
        "Paper: versions A and B, keys, rules",
        ".html",
        lambda bank: render.papers(bank, versions(bank)),
        "Open it in a browser, tick the parts you want, and print. The file holds the answer keys.",
    ),
    "moodle": Format("Moodle XML", ".xml", _moodle, _MOODLE_STEPS.format("Moodle XML format")),
    "gift": Format("GIFT", ".gift.txt", _gift, _MOODLE_STEPS.format("GIFT format")),
    "qti": Format(
        "Canvas (QTI 1.2)",
        ".zip",
        _qti,
        "In Canvas, open Settings, Import Course Content, and choose QTI .zip file.",
    ),
    "jupyterquiz": Format(
        "jupyterquiz", ".json", _jupyterquiz, "Give the file's name to jupyterquiz.display_quiz."
    ),
    "anki": Format("Anki deck", ".apkg", _anki, "In Anki, choose File, then Import."),
}


def export(quiz: BankLike, to: str, out: str | PathLike[str]) -> Path:
    """Write a quiz to the file `out`, in one of the FORMATS, and give its path.

    >>> export("mock-1001", to="gift", out="exam.txt").name
    'exam.txt'
    """
    if not isinstance(to, str) or to not in FORMATS:
        raise BadugiError(f"There is no format {to!r:.40}. Choose {listed(FORMATS, 'or')}.")
    return write_files(
        {as_path(out, "The file to write"): FORMATS[to].write(load(quiz))}, keep=path_of(quiz)
    )[0]
