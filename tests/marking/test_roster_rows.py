"""Rosters as other programs export them, and rows that are not people."""

from pathlib import Path

import openpyxl
import pytest

from badugi_lessons import widgets
from badugi_lessons.cli import main
from badugi_lessons.course import quiz
from badugi_lessons.school.marking import Roster
from badugi_lessons.school.marking.simulation import simulated_hand_ins
from tests.capped import read_under_cap
from tests.pages import words

SAMPLES = Path(__file__).parent / "samples"
CLASS = "Name,Email / Ana Lee,al@school.example / Ben Roy,br@school.example"


def names(text):
    return [line.name for line in Roster(text.replace(" / ", "\n").encode()).lines]


@pytest.mark.parametrize("typed", ["alee4", "900100001", "#900100001", "alee4@school.example"])
def test_brightspaces_ids_and_logins_match(typed):
    roster = Roster.load(SAMPLES / "roster-brightspace.csv")
    assert [line.name for line in roster.matches(typed)] == ["Ana Lee"]


def test_excels_spanish_names_are_read_rightly():
    roster = Roster.load(SAMPLES / "roster-excel-spanish.csv")
    assert len(roster.lines) == 10 and "José Muñoz García" in [line.name for line in roster.lines]


@pytest.mark.parametrize(
    "top",
    [
        "Apellidos,Nombre,Dirección de correo electrónico,Examen / Fecha,,,1 sept / Puntos,,,50",
        "Nachname,Vorname,E-Mail-Adresse,Test / Datum,,,01.09.2026 / Punkte,,,100",
        "Nom,Prénom,Adresse e-mail,Devoir / Date limite,,,Aucune date / Barème,,,20",
        "姓,名,メールアドレス,課題 / 日付,,,2026/09/01 / 点数,,,100 / クラスの平均,,,78%",
        "Soyadı,Adı,E-posta Adresi,Ödev / Tarih,,,1 Eyl 2026 / Puan,,,100",
        "Фамилия,Имя,Адрес электронной почты / Дата,, / Баллы,,",
    ],
)
def test_classrooms_dates_and_points_are_not_learners_in_any_language(top):
    learners = names(f"{top} / Lee,Ana,al@school.example,45 / Roy,Ben,br@school.example,")
    assert [set(name.replace(",", "").split()) for name in learners] == [
        {"Ana", "Lee"},
        {"Ben", "Roy"},
    ]


def test_the_rows_that_were_left_out_are_named():
    roster = Roster.load(SAMPLES / "roster-classroom-spanish.csv")
    assert len(roster.lines) == 2 and "“Fecha, 1 sept 2026" in roster.summary()[-1]


def test_a_first_learner_with_one_name_and_no_address_is_a_learner():
    rows = "Last name,First name,Email,Essay / Sukarno,,,7 / Lee,Ana,al@school.example,8"
    assert names(rows) == ["Sukarno", "Ana Lee"]


@pytest.mark.parametrize(
    "first", [CLASS, "Name,Group / Ana Lee,A / Ben Roy,B", "Name / Ana Lee / Ben Roy"]
)
@pytest.mark.parametrize(
    "second",
    [
        "Assignment,Due / Essay,1 May / Reading log,8 May",
        "Timetable / Day,Room / Monday,12 / Friday,14",
        "Teacher,Email / Ms Fox,fox@school.example",
        "Staff / Ms Fox",
        "Grade,From / A,90 /  / B,80",
    ],
)
def test_a_second_table_holds_no_learners(first, second):
    assert names(f"{first} / , / {second}") == ["Ana Lee", "Ben Roy"]


@pytest.mark.parametrize(
    "rest",
    [
        "Cy Ito,ci@school.example / Di Eze,de@school.example",
        "Cy Ito, / Di Eze,de@school.example",
        "Name,Email / Cy Ito,ci@school.example / Di Eze,",
        "Name,Email,Notes / Cy Ito,ci@school.example,new / Di Eze,de@school.example,",
        "Student,E-mail / Cy Ito,ci@school.example / Di Eze,de@school.example",
        "Cy Ito, / Di Eze, / Median, / Group A, / Generated on 3 Sep 2026,",
        "Class 9B / Name,Email / Cy Ito, / Di Eze,de@school.example",
        "Day,Room / Monday,12 /  / Name,Email / Cy Ito, / Di Eze,",
    ],
)
def test_learners_after_a_gap_are_still_learners(rest):
    assert names(f"{CLASS} /  / {rest}") == ["Ana Lee", "Ben Roy", "Cy Ito", "Di Eze"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Group / Ana Lee,1 / Ben Roy,1 /  / Cy Ito,absent / Di Eze,2",
        "Name,Group / Ana Lee,A / Ben Roy,A /  / Cy Ito,B / Di Eze,B",
        "Name,Role / Ana Lee,Student / Ben Roy,Student /  / Cy Ito,Student / Di Eze,Student",
        "Name,Role / Ana Lee,Student / Ms Fox,Teacher / Ben Roy, / Cy Ito, / Di Eze,",
        "Name,ID / Ana Lee,1 / Ben Roy,2 /  / Cy Ito,none / Di Eze,4",
        "Name / Ana Lee / Ben Roy /  / Cy Ito / Di Eze",
    ],
)
def test_a_word_in_a_column_of_numbers_does_not_begin_a_table(text):
    assert names(text) == ["Ana Lee", "Ben Roy", "Cy Ito", "Di Eze"]


def test_the_encoding_is_chosen_in_the_preview():
    marker = widgets.Marker()
    marker.press("roster", "class.csv", "Name\nZoë Lee\nJosé Roy".encode("mac-roman"))
    assert "Zoë" not in words(marker)
    marker.press("layout", "encoding Mac-Roman")
    assert "Zoë Lee; José Roy" in words(marker)
    marker.press("roster", "class.csv", "Name\nZoë Lee".encode())
    assert "Encoding" not in words(marker)


def test_the_encodings_are_chosen_by_flags(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_bytes("Name\nZoë Lee".encode("mac-roman"))
    Path("week.txt").write_bytes("Is Zoë pat? {=Yes ~No}\n\nWhy? {}".encode("mac-roman"))
    simulated_hand_ins(quiz.load_quietly("week.txt", "mac-roman"), 1)[0].write("in")
    chosen = ["--encoding", "mac-roman"]
    report = ["report", "in", "--roster", "class.csv", "--quiz", "week.txt", "--out", "out"]
    assert main([*report, *chosen, "--bank-encoding", "mac-roman"]) == 0
    assert "Zoë Lee" in capsys.readouterr().out
    assert main(["export", "week.txt", "--to", "gift", "--out", "new.txt", *chosen]) == 0
    assert "Is Zoë pat?" in Path("new.txt").read_text("utf-8")
    assert capsys.readouterr().err.startswith("These questions in week.txt could not be used")
    assert main(["check", "week.txt", *chosen]) == 1
    assert "Left out: Question 2" in capsys.readouterr().out
    assert main(["check", "week.txt", "--encoding", "klingon"]) == 1
    assert "'klingon' is not an encoding" in capsys.readouterr().err


@pytest.mark.parametrize("call", ["Roster.load(path)", "quiz.load(path)"])
def test_a_workbook_with_cells_in_its_last_column_is_refused_within_the_caps(tmp_path, call):
    path = tmp_path / "wide.xlsx"
    book = openpyxl.Workbook()
    for row in range(1, 5001):
        book.active.cell(row, 16_384, "x")
    book.save(path)
    setup = "from badugi_lessons import quiz; from badugi_lessons.school.marking import Roster"
    (outcome,) = read_under_cap(setup, call, [path])
    assert outcome.startswith("Refused") and "limit" in outcome
