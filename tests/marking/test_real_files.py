"""The command, on rosters and gradebooks as teachers bring them."""

import csv
from pathlib import Path

import pytest

from badugi_lessons import widgets
from badugi_lessons.cli import main

SAMPLES = Path(__file__).parent / "samples"  # Ana Lee has 18 of 24, and Łucja Wąs 12.


@pytest.fixture
def report(tmp_path, capsys):
    def run(roster, *more, column="Badugi"):
        folders = [str(SAMPLES / "handins"), "--out", str(tmp_path / "out"), "--column", column]
        status = main(["report", *folders, "--roster", str(SAMPLES / roster), *more])
        files = {path.name: path for path in (tmp_path / "out").glob("*")}
        return status, "".join(capsys.readouterr()), files

    return run


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    "roster, column, at, grade",
    [
        ("canvas-split-names.csv", "Badugi", 6, "75"),
        ("canvas-final-grade-title.csv", "Badugi final grade", 5, "75"),
        ("canvas-notes.csv", "Badugi", 6, "18"),
        ("canvas-na.csv", "Badugi", 5, "N/A"),
    ],
)
def test_canvas_gets_one_cell_changed_at_most(report, roster, column, at, grade):
    status, said, files = report(roster, column=column)
    right = rows(SAMPLES / roster)
    right[2][at] = grade
    assert (status, rows(files["canvas-import.csv"])) == (0, right)
    assert "It is a Canvas gradebook." in said and "moodle-import.csv" not in files


def test_work_that_is_not_assigned_is_reported(report):
    _, said, files = report("canvas-na.csv")
    words = "Not assigned this work (N/A), and left so: Lee, Ana."
    assert words in said and words in files["report.html"].read_text("utf-8")


def test_a_column_that_cannot_be_filled_costs_no_other_file(report):
    status, said, files = report("moodle-percentage.csv")
    assert status == 1 and "cannot be imported as points" in said and "“Real”" in said
    assert "moodle-import.csv" not in files
    assert "No file to import was made" in rows(files["problems.csv"])[1][3]


@pytest.mark.parametrize(
    "roster, scores",
    [
        ("roster-github-classroom.csv", {"Lee, Ana": "18", "Ben Roy": "", "Wąs, Łucja": "12"}),
        ("roster-nbgrader.csv", {"Ana Lee": "18", "Ben Roy": "", "Łucja Wąs": "12"}),
        ("roster-cp1250.csv", {"Łucja Wąs": "12", "Ana Lee": "18"}),
    ],
)
def test_a_plain_roster_gives_no_file_to_import(report, roster, scores):
    _, said, files = report(roster)
    assert {row[0]: row[1] for row in rows(files["gradebook.csv"])[1:]} == scores
    assert "It is a plain class list." in said and not any("import" in name for name in files)


UNCLEAR = "Sınıf;Soyadı;Adı\nMavi;Lee;Ana\nMavi;Wąs;Łucja\n".encode()


def test_flags_correct_the_columns(report, tmp_path):
    (roster := tmp_path / "class.csv").write_bytes(UNCLEAR)
    status, said, _ = report(roster)
    assert status == 1 and "--name-column" in said
    status, said, _ = report(roster, "--name-column", "Adı", "--name-column", "2")
    assert status == 0 and "2 learners: Ana Lee; Łucja Wąs" in said


def test_menus_correct_the_columns():
    marker = widgets.Marker(SAMPLES / "handins")
    marker.press("roster", "class.csv", UNCLEAR)
    marker.press("mark")
    assert "column of names first" in marker.html and marker.report is None
    marker.press("layout", "first 3")
    marker.press("layout", "last 2")
    assert "headings or a learner?" in marker.html
    marker.press("layout", "row 1")
    marker.press("mark")
    assert "2 learners: Ana Lee; Łucja Wąs" in marker.html
    assert (marker.report.scores, marker.report.problems) == ([18, 12], [])


def test_the_widget_says_why_there_is_no_file_to_import():
    marker = widgets.Marker(SAMPLES / "handins")
    marker.press("roster", "class.csv", (SAMPLES / "moodle-percentage.csv").read_bytes())
    marker.press("mark")
    marker.press("column", "Badugi")
    assert "cannot be imported as points" in marker.html and "For Moodle" not in marker.html
    marker.press("column", "Badugi points")
    assert "For Moodle" in marker.html
