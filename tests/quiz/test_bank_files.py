"""What holds for a bank's file in any format: its ids, its encoding, and files that are no bank."""

import io
import json
import random
import zipfile
from datetime import UTC, datetime

import pytest

from badugi_lessons import BadugiError, classroom, history, quiz
from badugi_lessons.course.quiz import HandIn, NotABank, bank_as_toml, read_bank
from badugi_lessons.school.marking import FORMATS
from tests.history.files import CASH, PHH

from .helpers import BANK, SAMPLES
from .test_question_sheets import SHEETS, as_csv, as_workbook

MOODLE = (SAMPLES / "moodle-export.gift").read_text(encoding="utf-8")
AIKEN = (SAMPLES / "questions-aiken.txt").read_text(encoding="utf-8")
SHEET = as_csv(SHEETS["letters"]).decode()
NOW = datetime(2026, 1, 1, tzinfo=UTC)


def read(text):
    return read_bank(text.encode(), "week.txt")


def zip_of(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, "")
    return file.getvalue()


def test_the_ids_of_the_samples_never_change():
    """Hand-ins and saved progress hold them."""
    gift = quiz.load(SAMPLES / "questions.gift")
    aiken = quiz.load(SAMPLES / "questions-aiken.txt")
    assert (gift.id, list(gift.fingerprints)) == ("quiz-6a5e479a60", ["cards", "draws"])
    assert aiken.id == "quiz-ce601ffd20"
    assert aiken.questions[1].id == "how-many-draws-are-there-1337bff5"


@pytest.mark.parametrize("text", [MOODLE, AIKEN, SHEET], ids=["GIFT", "Aiken", "CSV"])
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", " \n"), ("cp1252", "\r")]
)
def test_the_teachers_file_marks_a_hand_in_from_a_resaved_copy(text, encoding, line_end, tmp_path):
    copy = line_end.join(text.splitlines()).encode(encoding)
    bank = read_bank(copy, "Copy of week (1).txt")
    answers = {question.id: question.key.id for question in bank.questions}
    HandIn.of(bank, "Ana Lee", answers, NOW, NOW).write(tmp_path / "in")
    marks = classroom.collect(tmp_path / "in", quiz=read(text))
    assert list(marks.gradebook["score"]) == [len(answers)]


def test_the_id_survives_a_new_key_or_order_but_other_questions_get_another():
    cards, draws = AIKEN.split("\n\n")
    assert read(AIKEN.replace("ANSWER: B", "ANSWER: A")).id == read(AIKEN).id
    assert read(f"{draws}\n\n{cards}").id == read(AIKEN).id
    others = [AIKEN, cards, draws, AIKEN.replace("Five", "Six"), AIKEN.replace("draws", "suits")]
    assert len({read(text).id for text in others}) == len(others)


@pytest.mark.parametrize("text", [MOODLE, BANK, AIKEN.replace("Two", '"2" \\ \x7f 🂡')])
def test_a_bank_written_as_toml_is_the_same_bank(text):
    bank = read(text)
    assert read(bank_as_toml(bank)) == bank
    assert all(sentence in bank_as_toml(bank) for sentence in bank.left_out)


def test_faults_include_the_questions_that_were_left_out():
    [fault] = quiz.faults(SAMPLES / "moodle-export.gift")
    assert "essay" in fault


def test_a_released_exam_notebook_gives_its_bank():
    assert quiz.load(SAMPLES / "exam-notebook-1.json") == quiz.load(SAMPLES / "bank-1.toml")


def test_an_exam_notebook_is_read_and_never_run(tmp_path):
    notebook = json.loads(FORMATS["notebook"].write(quiz.load("final")))
    exam = notebook["cells"][1]
    exam["source"] = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + "".join(exam["source"])
    exam["outputs"] = [{"text": "x" * 10_000}]
    assert read(json.dumps(notebook, sort_keys=True)) == quiz.load("final")
    assert not (tmp_path / "ran").exists()


def test_a_damaged_exam_notebook_is_called_that():
    text = FORMATS["notebook"].write(quiz.load("final")).decode()
    for damaged in (text[:2000], text.replace('"eJ', '"AA', 1)):
        with pytest.raises(BadugiError, match="exam notebook is damaged"):
            read(damaged)


def test_the_cells_of_an_exam_notebook_cannot_be_deleted():
    cells = json.loads(FORMATS["notebook"].write(quiz.load("rules")))["cells"]
    assert [cell["metadata"]["deletable"] for cell in cells] == [False, False]


def exported(format_name):
    return lambda: FORMATS[format_name].write(quiz.load("rules"))


ROSTER = [["First name", "Last name", "ID", "Quiz 1"], ["Ana Maria de Lee", "Lee", "7", "2"]]
OTHER_FILES = {
    "a Word document": lambda: zip_of("[Content_Types].xml", "word/document.xml"),
    "an old Excel workbook": lambda: b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"),
    "a PDF": lambda: b"%PDF-1.7\n",
    "a picture": lambda: b"\xff\xd8\xff\xe0\0\x10JFIF",
    "a zip archive": lambda: zip_of("week.toml"),
    "rich text": lambda: rb"{\rtf1 Which? \{=a ~b\}}",
    "Moodle XML": exported("moodle"),
    "a QTI zip": exported("qti"),
    "an Anki deck": exported("anki"),
    "a jupyterquiz file": exported("jupyterquiz"),
    "a web page": exported("print"),
    "a learner's hand-in": (SAMPLES / "hand-in-1.json").read_bytes,
    "a learner's exported progress": lambda: quiz.export_progress("Ana"),
    "a notebook": (SAMPLES.parents[2] / "notebooks" / "glossary.ipynb").read_bytes,
    "a JSON file": lambda: b'{"a": 1}',
    "a hand history": CASH.encode,
    "a hand history.": PHH.encode,
    "a roster": lambda: as_csv(ROSTER),
    "a roster or": lambda: as_workbook(ROSTER),
    "a spreadsheet, but": lambda: as_csv([["Day", "Rain"], ["Monday", "3"]]),
    "plain text": lambda: b"Dear class,\n\nPlease read lesson 3, and bring a pen.\n",
    "not text": lambda: random.Random(1).randbytes(3000),
    "empty": lambda: b"\xef\xbb\xbf\r\n",
}


@pytest.mark.parametrize("kind", OTHER_FILES)
def test_another_file_is_named_for_what_it_is(kind):
    with pytest.raises(NotABank) as refusal:
        read_bank(OTHER_FILES[kind](), "week.toml")
    assert f"It is {kind}" in str(refusal.value) and "brackets" not in str(refusal.value)


@pytest.mark.parametrize("kind", ["a Word document", "a picture", "a learner's hand-in"])
def test_a_file_that_is_no_history_is_named_too(kind):
    with pytest.raises(BadugiError, match=f"is {kind}"):
        history.loads(OTHER_FILES[kind]())


def test_a_chosen_encoding_is_used_for_a_bank_and_a_history(tmp_path):
    path = tmp_path / "week.txt"
    path.write_bytes(AIKEN.replace("each player", "Zoë").encode("mac-roman"))
    assert "Zoë" in quiz.load(path, encoding="mac-roman").questions[0].text
    assert "Zo‘" in quiz.load(path, encoding="cp1252").questions[0].text
    path.write_bytes(CASH.encode("mac-roman"))
    for source in (path, tmp_path):
        assert "Zoë" in history.load(source, encoding="mac-roman").players
    assert "Zo‘" in history.loads(path.read_bytes(), encoding="cp1252").players
    for load in (quiz.load, quiz.faults, history.load):
        with pytest.raises(BadugiError, match="klingon"):
            load(tmp_path if load is history.load else path, encoding="klingon")


@pytest.mark.parametrize("text", [MOODLE, AIKEN, SHEET], ids=["GIFT", "Aiken", "CSV"])
def test_damage_gives_a_sound_bank_or_our_own_error(text):
    chance = random.Random(23)
    pieces = [*'{}=~#:\\%[]<>&,;"\n\t\0', "::", "\n\n", "A. ", "ANSWER:", "[html]", "&#xd800;", ""]
    read_count = 0
    for _ in range(200):
        damaged = text
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(damaged))
            damaged = damaged[:at] + chance.choice(pieces) + damaged[at + chance.randint(0, 5) :]
        try:
            bank = read(damaged)
        except BadugiError:
            continue
        read_count += 1
        assert read(bank_as_toml(bank)) == bank
    assert read_count > 50
