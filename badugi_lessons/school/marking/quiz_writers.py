"""Writes a quiz in each format that can be exported. Each `write_` function returns the file.

Each format has been read back by another program: GIFT by pygiftparserrgmf and gift-pegjs 1.0.2,
the Anki deck by Anki's own library 26.9, and jupyterquiz's by jupyterquiz 2.9. Moodle XML was
compared with a real export. Importing a second quiz never overwrites the first.
"""

import json
import re
import tempfile
import textwrap
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from badugi_lessons._util import BadugiError, import_optional
from badugi_lessons.course import render
from badugi_lessons.course.quiz import OPTION_LETTERS, Bank, Option, Question, seal, short_hash
from badugi_lessons.game.cards import with_suit_symbols

from .shuffling import paper_versions, with_balanced_keys
from .spreadsheets import xml_safe

_ANKI_MODEL_ID = 1_730_211_092  # Any number will do, so long as it never changes.
_ANKI_MIN_DECK_ID = 1 << 30  # genanki asks for an id between this and twice this.


def _as_html(text: str) -> str:
    return render.portable_html(xml_safe(text))


def _on_one_line(text: str) -> str:
    return " ".join(xml_safe(text).split())


def _as_entities(characters: str, html: str) -> str:
    """Hide characters from a program that would give them a meaning. A browser shows them."""
    return html.translate({ord(character): f"&#{ord(character)};" for character in characters})


def _shuffled_questions(bank: Bank) -> list[Question]:
    return with_balanced_keys(bank.questions, bank.id)  # A bank may list every right option first.


def _global_id(bank: Bank, question: Question) -> str:
    """Return an id that is unique across quizzes, since other programs keep them all together."""
    return "badugi-" + short_hash(bank.id, question.id, question.fingerprint)


def _moodle_category(bank: Bank) -> str:
    title = _on_one_line(bank.title).replace("/", "//")  # One slash would begin a subcategory.
    return f"$course$/top/{title}"


def write_exam_notebook(bank: Bank) -> bytes:
    """Write a notebook that holds the quiz, so that a class needs no other file."""
    steps = (
        "# Your exam\n\nChoose **Run ▸ Run All Cells**, and give your name as your teacher has it. "
        "You can change your answers until you finish.\n\n"
        "Then download your hand-in file, and give it to your teacher."
    )
    sealed = textwrap.fill(seal(bank), width=96)
    code = (
        "from badugi_lessons import classroom, widgets\n\n"
        f'exam = classroom.unseal("""\n{sealed}\n""")\nwidgets.Quiz(exam, mode="exam")'
    )
    steps_cell = {
        "cell_type": "markdown",
        "id": "steps",
        "source": steps.splitlines(keepends=True),
        "metadata": {"deletable": False},
    }
    exam_cell: dict[str, object] = {
        "cell_type": "code",
        "id": "exam",
        "source": code.splitlines(keepends=True),
        "execution_count": None,
        "outputs": [],
        "metadata": {"deletable": False, "jupyter": {"source_hidden": True}},
    }
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [steps_cell, exam_cell],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def write_papers(bank: Bank) -> bytes:
    """Write a page to print: versions A and B, their keys, and the rules."""
    return render.papers(bank, paper_versions(bank))


def write_moodle_xml(bank: Bank) -> bytes:
    quiz = Element("quiz")
    _add_text(SubElement(quiz, "question", type="category"), "category", _moodle_category(bank))
    for question in _shuffled_questions(bank):
        item = SubElement(quiz, "question", type="multichoice")
        _add_text(item, "name", question.id)
        _add_text(item, "questiontext", _as_html(question.text), format="html")
        _add_text(item, "generalfeedback", _as_html(question.explanation), format="html")
        settings = {
            "defaultgrade": "1",
            "single": "true",
            "shuffleanswers": "true",
            "idnumber": _global_id(bank, question),
            "answernumbering": "ABCD",
        }
        for name, value in settings.items():
            SubElement(item, name).text = value
        for option in question.options:
            percent = "100" if option.correct else "0"
            answer = _add_text(
                item, "answer", _as_html(option.text), fraction=percent, format="html"
            )
            _add_text(answer, "feedback", _as_html(option.feedback), format="html")
    indent(quiz)
    content: bytes = tostring(quiz, "UTF-8", xml_declaration=True)
    return content + b"\n"


def _add_text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    """Add an element that holds text in the way that Moodle wants: inside a <text> element."""
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = text
    return element


def write_gift(bank: Bank) -> bytes:
    """Write GIFT, which is Moodle's plain text format."""
    blocks = [f"$CATEGORY: {_moodle_category(bank)}"]
    for question in _shuffled_questions(bank):
        lines = [
            f"// [id:{_global_id(bank, question)}]",
            f"::{question.id}::[html]{_gift_text(question.text)}{{",
        ]
        for option in question.options:
            sign = "=" if option.correct else "~"
            feedback = f"#{_gift_text(option.feedback)}" if option.feedback else ""
            lines.append(f"  {sign}{_gift_text(option.text)}{feedback}")
        if question.explanation:
            lines.append(f"  ####{_gift_text(question.explanation)}")
        lines.append("}")
        blocks.append("\n".join(lines))
    return ("\n\n".join(blocks) + "\n").encode()


def _gift_text(text: str) -> str:
    """Escape text so that nothing in it is read as GIFT's own syntax."""
    html = escape(with_suit_symbols(xml_safe(text)), quote=False).replace("\n", "<br>")
    html = _as_entities("%[", html[:1]) + html[1:]  # These would begin a weight or a format.
    return re.sub(r"([\\#=~{}:])", r"\\\1", html)


def write_qti(bank: Bank) -> bytes:
    """Write a QTI zip for Canvas, by way of text2qti's own plain text format."""
    config = import_optional("text2qti.config", "A QTI export")
    quiz = import_optional("text2qti.quiz", "A QTI export")
    qti = import_optional("text2qti.qti", "A QTI export")

    lines = [f"Quiz title: {_on_one_line(bank.title)}", "Shuffle answers: true"]
    for number, question in enumerate(_shuffled_questions(bank), start=1):
        # text2qti makes a question's identifier from its text, so our own id goes into that.
        stem = _qti_text(question.text, f' data-question="{_global_id(bank, question)}"')
        lines += ["", f"Title: {question.id}", f"{number}. {stem}"]
        if question.explanation:
            lines.append(f"... {_qti_text(question.explanation)}")
        for letter, option in zip(OPTION_LETTERS.lower(), question.options, strict=False):
            star = "*" if option.correct else ""
            lines.append(f"{star}{letter}) {_qti_text(option.text)}")
            if option.feedback:
                lines.append(f"... {_qti_text(option.feedback)}")
    try:
        return bytes(qti.QTI(quiz.Quiz("\n".join(lines), config=config.Config())).zip_bytes())
    except quiz.Text2qtiError as error:
        reason = _on_one_line(str(error))
        raise BadugiError(f"'{bank.id}' cannot be written as QTI. {reason}") from None


def _qti_text(text: str, attributes: str = "") -> str:
    """Return text as HTML that text2qti passes through, and does not read as code or LaTeX."""
    html = _as_entities("\\$`", _on_one_line(_as_html(text)))
    return f"<div{attributes}>{html}</div>"


def write_jupyterquiz(bank: Bank) -> bytes:
    questions = [
        {
            "question": _jupyterquiz_text(question.text),
            "type": "multiple_choice",
            "answers": [_jupyterquiz_answer(question, option) for option in question.options],
        }
        for question in _shuffled_questions(bank)
    ]
    return json.dumps(questions, indent=1).encode() + b"\n"


def _jupyterquiz_answer(question: Question, option: Option) -> dict[str, object]:
    feedback = option.feedback
    if option.correct and not feedback:
        feedback = question.explanation
    return {
        "answer": _jupyterquiz_text(option.text),
        "correct": option.correct,
        "feedback": _jupyterquiz_text(feedback),
    }


def _jupyterquiz_text(text: str) -> str:
    # Text between two dollar signs would be read as mathematics.
    return _as_html(text).replace("$", "<span>&#36;</span>")


def write_anki_deck(bank: Bank) -> bytes:
    genanki = import_optional("genanki", "An Anki export")
    template = {
        "name": "Question",
        "qfmt": "{{Question}}{{Options}}",
        "afmt": "{{FrontSide}}<hr id=answer>{{Answer}}<p>{{Why}}</p>",
    }
    model = genanki.Model(
        _ANKI_MODEL_ID,
        "Badugi Lessons question",
        fields=[{"name": name} for name in ("Question", "Options", "Answer", "Why")],
        templates=[template],
        css=".card { font: 20px/1.5 sans-serif; max-width: 36em; margin: 1em auto }",
    )
    deck_id = _ANKI_MIN_DECK_ID + int(short_hash(bank.id), 16) % _ANKI_MIN_DECK_ID
    deck = genanki.Deck(deck_id, _on_one_line(bank.title))
    for question in _shuffled_questions(bank):
        options = "".join(f"<li>{_as_html(option.text)}</li>" for option in question.options)
        fields = [
            _as_html(question.text),
            f'<ol type="A">{options}</ol>',
            f"<b>{question.key_letter}.</b> {_as_html(question.key.text)}",
            _as_html(question.explanation),
        ]
        tags = ["-".join(question.topic.split())] if question.topic else []
        # With the same guid, importing an edited bank updates its cards and keeps their history.
        guid = genanki.guid_for(bank.id, question.id)
        deck.add_note(genanki.Note(model, fields, tags=tags, guid=guid))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.apkg")
        genanki.Package(deck).write_to_file(path)
        return path.read_bytes()
