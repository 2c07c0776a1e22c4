"""Each format is read back by code that had no part in writing it."""

import io
import json
import re
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import nbformat
import pytest
from bs4 import BeautifulSoup
from pygiftparser import parser as gift_parser

from badugi_lessons import BadugiError, classroom, quiz
from badugi_lessons.course.quiz import Bank, Option, Question
from badugi_lessons.game.cards.in_text import with_suit_symbols
from badugi_lessons.school.marking.bank_advice import STARTER_BANK
from badugi_lessons.school.marking.quiz_export import FORMATS

ODD = r"$4/$8 *x* _y_ `z` <b>&amp; ]]> {a=b~c#d:e} \n \num{1} -- 'Zoë' -> 王"
TRICKY = Question(
    "one",
    f"[As Th] {ODD}\n\n1. More",
    (Option("a", "%50% [html]", True), Option("b", ODD, feedback=ODD), Option("c", "// 1.")),
    ODD,
    "A topic",
)
AWKWARD = Bank("awkward", f"A/B {ODD}", (TRICKY, replace(TRICKY, id="same-stem")), 1)
QUIZZES = pytest.mark.parametrize("name", ["final", "mock-7", "side-pots-2", AWKWARD], ids=str)


@pytest.fixture
def exported(tmp_path):
    return lambda name, to: classroom.export(name, to, tmp_path / "new" / "file").read_bytes()


def shown(html):
    """What a browser would show."""
    return " ".join(
        BeautifulSoup(f"<p>{html}</p>".replace("<br>", " "), "html.parser").text.split()
    )


def said(text):
    return " ".join(with_suit_symbols(text).split())


def expected(name):
    return [
        (
            said(q.text),
            {said(o.text): (o.correct, said(o.feedback)) for o in q.options},
            said(q.explanation),
        )
        for q in quiz.load(name).questions
    ]


@QUIZZES
def test_moodle_xml_reads_back(exported, name):
    root = ElementTree.fromstring(exported(name, "moodle"))
    items = root.findall("question[@type='multichoice']")

    def text(element, path):
        return shown(element.findtext(path))

    def answers(item):
        marks = {"100": True, "0": False}
        found = item.findall("answer")
        return {
            text(a, "text"): (marks[a.get("fraction")], text(a, "feedback/text")) for a in found
        }

    read = [
        (text(i, "questiontext/text"), answers(i), text(i, "generalfeedback/text")) for i in items
    ]
    assert read == expected(name)
    assert {(i.findtext("single"), i.findtext("shuffleanswers")) for i in items} == {
        ("true", "true")
    }


def unescaped(gift):
    return shown(re.sub(r"\\(.)", r"\1", gift or ""))


@pytest.mark.parametrize("name", ["final", "mock-7"])
def test_gift_reads_back(exported, name):
    # This reader has no general feedback, and the next test covers it.
    text = re.sub(r"(?m)^  ####.*\n", "", exported(name, "gift").decode())
    read = [
        (
            unescaped(q.text.removeprefix("[html]")),
            {unescaped(o.text): (o.prefix == "=", unescaped(o.feedback)) for o in q.answer.options},
        )
        for q in gift_parser.parse(text).questions
    ]
    assert read == [question[:2] for question in expected(name)]


def test_gift_escapes_every_character_that_has_a_meaning(exported):
    _category, *blocks = exported(AWKWARD, "gift").decode().strip().split("\n\n")
    free = r"((?:\\[\\#=~{}:]|[^\\#=~{}:])*)"
    for block, question in zip(blocks, expected(AWKWARD), strict=True):
        shape = rf"// \[id:[\w-]+\]\n::[\w-]+::\[html\]{free}\{{\n(.*)\n  ####{free}\n\}}"
        stem, lines, general = re.fullmatch(shape, block, re.DOTALL).groups()
        options = [re.fullmatch(rf"  ([=~])(?![%[]){free}#?{free}", o) for o in lines.split("\n")]
        read = {unescaped(o[2]): (o[1] == "=", unescaped(o[3])) for o in options}
        assert (unescaped(stem), read, unescaped(general)) == question
        assert "->" not in block  # It would make a matching question.


@QUIZZES
def test_qti_reads_back_through_its_manifest(exported, name):
    package = zipfile.ZipFile(io.BytesIO(exported(name, "qti")))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    items = ElementTree.fromstring(package.read(path)).findall(".//{*}item")
    read = []
    for item in items:

        def texts(kind, item=item):
            found = item.findall(f".//{{*}}{kind}")
            return {one.get("ident"): shown(one.findtext(".//{*}mattext")) for one in found}

        rules = item.findall(".//{*}respcondition")
        (key,) = (r.findtext(".//{*}varequal") for r in rules if r.findtext("{*}setvar") == "100")
        notes = texts("itemfeedback")
        options = {
            t: (i == key, notes.get(f"{i}_fb", "")) for i, t in texts("response_label").items()
        }
        read.append((texts("presentation")[None], options, notes["general_fb"]))
    assert read == expected(name)
    assert len({item.get("ident") for item in items}) == len(items)
    meta = ElementTree.fromstring(package.read(path.split("/")[0] + "/assessment_meta.xml"))
    assert float(meta.findtext("{*}points_possible")) == len(items)


def record(**fields):
    return {"type": "array", "items": {"properties": fields, "required": list(fields)}}


@QUIZZES
def test_jupyterquiz_reads_back_and_has_no_mathematics(exported, name):
    content = exported(name, "jupyterquiz")
    data, words = json.loads(content), {"type": "string"}
    answers = record(answer=words, correct={"type": "boolean"}, feedback=words)
    jsonschema.validate(
        data, record(question=words, type={"const": "multiple_choice"}, answers=answers)
    )
    assert b"$" not in content
    for item, (stem, options, why) in zip(data, expected(name), strict=True):
        read = {shown(a["answer"]): (a["correct"], shown(a["feedback"])) for a in item["answers"]}
        assert shown(item["question"]) == stem
        assert read == {
            text: (right, why if right else own) for text, (right, own) in options.items()
        }


@QUIZZES
def test_anki_reads_back(exported, name, tmp_path):
    path = zipfile.ZipFile(io.BytesIO(exported(name, "anki"))).extract("collection.anki2", tmp_path)
    with closing(sqlite3.connect(path)) as deck:
        query = "SELECT flds, guid FROM notes JOIN cards ON nid = notes.id ORDER BY notes.id"
        notes = deck.execute(query).fetchall()
    assert len({guid for _, guid in notes}) == len(notes)
    for (fields, _), (stem, options, why) in zip(notes, expected(name), strict=True):
        front, listed, answer, back = fields.split("\x1f")
        items = [shown(item) for item in re.findall("<li>(.*?)</li>", listed)]
        letter, _, key = shown(answer).partition(". ")
        assert (shown(front), set(items), shown(back)) == (stem, set(options), why)
        assert items["ABCD".index(letter)] == key
        assert options[key][0]


def bare(text):
    return re.sub(r"[\s\ufe0e]", "", with_suit_symbols(text))


@QUIZZES
def test_each_printed_key_marks_its_own_version(exported, name):
    page = BeautifulSoup(exported(name, "print"), "html.parser")
    bank, answered = quiz.load(name), []
    truth = Counter((bare(q.text), bare(q.key.text)) for q in bank.questions)
    for version in "ab":
        letters = [row.find_all("td")[1].text for row in page.select(f"#key-{version} tbody tr")]
        marked = []
        for question, letter in zip(
            page.select(f"#version-{version} .question"), letters, strict=True
        ):
            options = question.ol.extract().find_all("li")
            stem = bare(question.text).partition(".")[2]
            marked.append((stem, bare(options["ABCD".index(letter)].text), letter))
        assert Counter(line[:2] for line in marked) == truth
        answered.append(marked)
    if name != AWKWARD:
        assert not set(answered[0]) & set(answered[1])  # A neighbour's letter is always wrong.
        assert [line[0] for line in answered[0]] != [line[0] for line in answered[1]]


def test_the_right_option_is_as_often_in_each_place(exported):
    data = json.loads(exported("final", "jupyterquiz"))
    places = Counter([a["correct"] for a in item["answers"]].index(True) for item in data)
    assert places == dict.fromkeys(range(4), 6)


def test_the_rules_sheet_lists_its_hands_best_first(exported):
    sheet = BeautifulSoup(exported("final", "print"), "html.parser").find(id="rules")
    hands, rounds = ([row.find_all("td") for row in t.tbody("tr")] for t in sheet.find_all("table"))
    names = ["Badugi 4-3-2-A", "Badugi K-9-6-5", "Three-card 3-2-A", "Two-card 4-A", "One-card 4"]
    assert [row[1].text for row in hands] == names
    assert [row[3].text for row in rounds] == ["4 chips", "4 chips", "8 chips", "8 chips"]


def sealed(content):
    notebook = nbformat.reads(content.decode(), as_version=4)
    nbformat.validate(notebook)
    return notebook.cells[1].source.split('"""')[1]


@QUIZZES
def test_an_exam_notebook_carries_the_quiz_but_no_readable_key(exported, name):
    content = exported(name, "notebook")
    assert classroom.unseal(sealed(content)) == quiz.load(name)
    assert b"correct" not in content
    with pytest.raises(BadugiError, match="damaged"):
        classroom.unseal(sealed(content)[:200])


def test_an_exam_notebook_of_format_1_still_opens():
    bank = classroom.unseal((Path(__file__).parent / "samples/sealed-1.txt").read_text("ascii"))
    assert (bank.id, bank.pass_mark, bank.questions[0].key.text) == ("my-quiz", 1, "[9h]")


def test_an_export_never_replaces_its_bank(tmp_path):
    (bank := tmp_path / "mine.toml").write_text(STARTER_BANK, encoding="utf-8")
    with pytest.raises(BadugiError, match="overwrite your own"):
        classroom.export(tmp_path / "mine", "gift", bank)
    assert bank.read_text(encoding="utf-8") == STARTER_BANK


def test_an_unknown_format_lists_the_known_ones(tmp_path):
    with pytest.raises(BadugiError, match=".*".join(FORMATS)):
        classroom.export("final", "word", tmp_path / "x")
