import csv
import io
import sys
from dataclasses import replace

import openpyxl
import pytest
from bs4 import BeautifulSoup

from badugi_lessons import BadugiError, classroom, quiz
from badugi_lessons.course.quiz import MISCONCEPTIONS
from badugi_lessons.school.marking import collect

AWKWARD = ["=1+1", "+x", "-x", "@SUM(A1)", "a;=1+1", "<b>x</b>", "../x", "Zoë 王"]


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def page(report):
    return BeautifulSoup(report.files()["report.html"], "html.parser")


def test_the_gradebook_has_a_column_for_each_question_and_blanks_for_the_absent(
    folder, hand_in, roster
):
    hand_in("Ana", 20)
    report = collect(folder, roster("Name", "Ana", "Absent"))
    ana, absent = rows(report.files()["gradebook.csv"])
    assert [ana[q.id] for q in report.bank.questions] == ["1"] * 20 + ["0"] * 4
    assert (ana["score"], ana["passed"], ana["status"]) == ("20", "yes", "marked")
    assert (absent["score"], absent["passed"], absent["status"]) == ("", "", "missing")
    assert {absent[q.id] for q in report.bank.questions} == {""}


def test_a_question_may_be_called_score(folder, hand_in):
    final = quiz.load("final")
    bank = replace(final, questions=(replace(final.questions[0], id="score"), *final.questions[1:]))
    hand_in("Ana", 20, bank=bank)
    row = collect(folder, quiz=bank).gradebook.iloc[0]
    assert (row["score"], row["question score"]) == (20, 1)


def test_names_stay_text_everywhere(folder, hand_in, roster, tmp_path):
    for number, name in enumerate(AWKWARD):
        hand_in(name, file=f"={number}.json"), hand_in(name, file=f"={number} again.json")
    class_list = roster("Student,ID,Section", *(f"{name},{n},9B" for n, name in enumerate(AWKWARD)))
    report = collect(folder, class_list)
    written = report.save(tmp_path / "out", column="=A1")
    assert set(written) == set((tmp_path / "out").iterdir())
    assert list(report.gradebook.learner) == AWKWARD
    heads, first, *_ = (tmp_path / "out/canvas-import.csv").read_text("utf-8").splitlines()
    assert heads.endswith(",'=A1") and first.startswith(AWKWARD[0])  # Theirs is left as it came.
    for path in (tmp_path / "out").glob("[!c]*.csv"):
        for delimiter in ",;":
            lines = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
            assert [c for line in lines for c in line if c.startswith(("=", "+", "@", "-x"))] == []
    book = openpyxl.load_workbook(tmp_path / "out/gradebook.xlsx")
    assert [cell.value for cell in book["gradebook"]["A"][1:]] == AWKWARD
    assert "f" not in {cell.data_type for sheet in book for line in sheet for cell in line}
    assert set(AWKWARD) <= {bold.text for bold in page(report).find_all("b")}


def test_the_report_says_what_to_teach_again(folder, hand_in):
    bank = quiz.load("final")
    question, slip = next((q, o) for q in bank.questions for o in q.options if o.misconception)
    answers = {q.id: q.key.id for q in bank.questions} | {question.id: slip.id}
    hand_in("A", answers=answers), hand_in("B", answers=answers), hand_in("C"), hand_in("D", 19)
    report = collect(folder)
    assert report.slips[0] == (question, slip, 2)
    asked = [n for n, q in enumerate(bank.questions) if q.topic == question.topic]
    wrong = 2 + sum(n >= 19 for n in asked)
    assert report.topics[question.topic] == pytest.approx(1 - wrong / (4 * len(asked)))
    assert list(report.topics.values()) == sorted(report.topics.values())
    shown = page(report)
    assert shown.img["alt"] == "Scores run from 19 to 24. 3 passed."
    for words in (
        "75%passed",
        MISCONCEPTIONS[slip.misconception],
        "With 4 learners",
        "not tamper-proof",
    ):
        assert words in shown.text
    assert "Simulated" not in shown.text


def test_every_problem_is_on_the_page_by_name(folder):
    for number in range(40):
        (folder / f"cut-{number}.json").touch()
    text = page(collect(folder)).text
    assert all(f"cut-{number}.json" in text for number in range(40))
    assert "nothing to analyse" in text


def test_a_simulated_class_says_so_and_repeats():
    report = classroom.simulated_class()
    assert "Simulated class" in page(report).text
    assert report.gradebook.equals(classroom.simulated_class().gradebook)
    assert report.scores != classroom.simulated_class(seed=2).scores
    assert {p.kind for p in report.problems} == {"damaged", "unfinished", "missing", "duplicate"}


def test_the_roster_is_never_overwritten(folder, hand_in, tmp_path):
    hand_in("Ana")
    (class_list := tmp_path / "gradebook.csv").write_bytes(b"Name\nAna")
    with pytest.raises(BadugiError, match="overwrite your own"):
        collect(folder, class_list).save(tmp_path)
    assert class_list.read_bytes() == b"Name\nAna"
    assert not (tmp_path / "report.html").exists()


def test_without_the_teacher_extra_only_the_workbook_is_left_out(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.setitem(sys.modules, "genanki", None)
    made = classroom.simulated_class().files()
    assert set(made) == {"report.html", "gradebook.csv", "problems.csv", "questions.csv"}
    with pytest.raises(BadugiError, match=r"needs the library genanki.*\[teacher\]"):
        classroom.export("final", "anki", tmp_path / "deck.apkg")
