import csv
import io

import pytest

from badugi_lessons import BadugiError
from badugi_lessons.school.marking.lms import fill_gradebook
from badugi_lessons.school.marking.rosters import Roster
from tests.marking.test_roster import workbook

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
"01, Learner",501,007,l01,9B,8.50,85.00,85.00
"02, Learner",502,008,l02,9B,7.00,70.00,70.00
"Student, Test",999,,abc,9B,,,
"""
MOODLE = """\
"First name","Last name","ID number",City,Email,"Quiz: Cards (Real)", "Feedback: Cards"
Learner,01,,,l01@example.org,-,"Good, keep going"
Learner,02,,,l02@example.org,5.00,
"""


def filled(text, column):
    roster = Roster(text.encode())
    content, summary = fill_gradebook(roster, {roster.lines[0]: 18}, 24, column)
    return content.decode().splitlines(), summary


def test_canvas_rows_that_are_not_learners_are_not_on_the_roster():
    roster = Roster(CANVAS.encode())
    assert (roster.lms, [p.name for p in roster.lines]) == (
        "canvas",
        ["01, Learner", "02, Learner"],
    )


def test_canvas_gains_a_column_with_its_points_and_nothing_else_changes():
    assert filled(CANVAS, "Badugi")[0] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Badugi,Current Score,Final Score",
        ",,,,,Manual Posting,,,",
        "    Points Possible,,,,,10.00,24,(read only),(read only)",
        '"01, Learner",501,007,l01,9B,8.50,18,85.00,85.00',
        '"02, Learner",502,008,l02,9B,7.00,,70.00,70.00',
        '"Student, Test",999,,abc,9B,,,,',
    ]


def test_an_existing_assignment_is_filled_on_its_own_scale_and_absent_learners_keep_their_grade():
    lines, summary = filled(CANVAS, "essay")
    assert lines == CANVAS.replace("8.50", "7.5").splitlines()
    assert "replace 1 earlier grade" in summary
    assert "scaled to the assignment's 10 points" in summary


def test_decimal_commas_are_answered_with_decimal_commas():
    german = CANVAS.replace(", ", "_").replace(",", ";").replace(".", ",").replace("_", ", ")
    assert filled(german, "Essay")[0][3] == "01, Learner;501;007;l01;9B;7,5;85,00;85,00"


@pytest.mark.parametrize("column", ["Badugi final score", "Final Score"])
def test_a_heading_that_canvas_would_skip_is_changed(column):
    heading = filled(CANVAS, column)[0][0].split(",")[6]
    assert heading.lower() == column.lower().replace("final score", "final-score")


def test_moodle_gains_a_last_column():
    assert Roster(MOODLE.encode()).lms == "moodle"
    lines, _ = filled(MOODLE, "Badugi")
    assert lines[0].endswith("Feedback: Cards,Badugi")
    assert lines[1:] == [
        'Learner,01,,,l01@example.org,-,"Good, keep going",18',
        "Learner,02,,,l02@example.org,5.00,,",
    ]


def test_a_row_of_totals_is_not_sent_back_to_moodle():
    assert filled(MOODLE + "Total,,,,,5.00,\n", "Badugi") == filled(MOODLE, "Badugi")


def test_canvas_gets_its_columns_back_in_its_own_order_and_spelling():
    lines, _ = filled("id,Section,STUDENT\n,,Points Possible\n1,9B,Ana\n", "Badugi")
    assert lines == ["Student,ID,Section,Badugi", "Points Possible,,,24", "Ana,1,9B,18"]


def test_a_moodle_item_is_found_by_its_name():
    assert filled(MOODLE, "Cards")[0][1] == 'Learner,01,,,l01@example.org,18,"Good, keep going"'


@pytest.mark.parametrize("column", ["Student", "ID"])
def test_scores_never_overwrite_who_a_learner_is(column):
    with pytest.raises(BadugiError, match="says who a learner is"):
        filled(CANVAS, column)


def test_two_assignments_of_one_name_are_not_guessed_between():
    with pytest.raises(BadugiError, match=r"Essay \(71\).*Essay \(72\)"):
        filled(
            CANVAS.replace("Current Score", "Essay (72)").replace("(read only)", "5", 1), "Essay"
        )


@pytest.mark.parametrize(
    "points, grade", [("100", "75"), ('"1,000.00"', "750"), ('"1.000,00"', "750"), ("2.5", "1.88")]
)
def test_points_are_read_as_any_language_writes_them(points, grade):
    lines, _ = filled(CANVAS.replace("10.00", points), "Essay")
    assert next(csv.reader([lines[3]], delimiter=lines[0][7]))[5] == grade


@pytest.mark.parametrize("points", ["", "ten", "0.00", '"1,000"', "#####"])
def test_points_that_cannot_be_read_never_give_raw_marks(points):
    with pytest.raises(BadugiError, match=r"cannot be scaled.*Points Possible"):
        filled(CANVAS.replace("10.00", points), "Essay")


def test_a_points_row_may_be_renamed_or_sorted_to_the_end_but_not_missing():
    lines = CANVAS.splitlines()
    right = filled(CANVAS, "Essay")
    assert filled(CANVAS.replace("Points Possible", "Mögliche Punkte"), "Essay") == right
    assert filled("\n".join([*lines[:2], *lines[3:], lines[2]]), "Essay") == right
    with pytest.raises(BadugiError, match="Points Possible is missing"):
        filled("\n".join([*lines[:2], *lines[3:]]), "Essay")


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("note", ["=1+1", "+10 min", "- a\r\n- b", ' said, "hi" ', "a;=b", "007"])
def test_cells_that_we_did_not_write_go_back_unchanged(note):
    rows = table(CANVAS.encode())
    rows[3][6] = rows[4][5] = note
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    roster = Roster(text.getvalue().encode())
    rows[3][5] = "7.5"
    assert table(fill_gradebook(roster, {roster.lines[0]: 18}, 24, "Essay").content) == rows


def test_our_own_heading_is_no_formula():
    assert filled(MOODLE, "=1+1")[0][0].endswith(",'=1+1")


@pytest.mark.parametrize("system, delimiter", [(CANVAS, "\t"), (MOODLE, "\t"), (MOODLE, ";")])
def test_an_importer_gets_utf_8_and_commas_however_the_export_was_saved(system, delimiter):
    rows = table(system.replace(', "F', ',"F').replace(", ", " ").encode())
    text = "\r\n".join(map(delimiter.join, [["Autumn term"], *rows]))
    made = set()
    for content in (text.encode("utf-16"), workbook(text.replace(delimiter, ",")), text.encode()):
        roster = Roster(content)
        heads, *_ = table(fill_gradebook(roster, {roster.lines[0]: 18}, 24, "Badugi").content)
        made.add(tuple(one for one in heads if one != "Badugi"))
    assert made == {tuple(rows[0])}


def moodle(*columns, who="Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse"):
    heads, cells = (",".join(part) for part in zip(*columns, strict=True))
    return f"{who},{heads},Zuletzt\nAna,Lee,,Schule,Blau,a@example.org,{cells},1772442000\n"


@pytest.mark.parametrize(
    "heading",
    [
        "Aufgabe: Cards (Punktwert)",
        "Devoir\xa0: Cards (Brut)",
        "課題:Cards (実データ)",
        "作业：Cards（分数）",
        "Cards (Real)",
    ],
)
def test_a_moodle_item_is_found_in_any_language(heading):
    others = ("Aufgabe: Cards (Prozent)", "-"), ("Aufgabe: Cards (Rückmeldung)", "")
    lines, _ = filled(moodle((heading, "-"), *others, who="А,Б,В,Г,Д,Е"), "cards")
    assert lines[1] == "Ana,Lee,,Schule,Blau,a@example.org,18,-,,1772442000"


@pytest.mark.parametrize(
    "columns",
    [
        [("Aufgabe: Cards (Prozent)", "-")],
        [("Задание: Cards (Проценты)", "-"), ("Итого (Проценты)", "50 %")],
        [("Tehtävä: Cards (Kirjain)", "B")],
    ],
)
def test_percentages_and_letters_are_not_points(columns):
    with pytest.raises(BadugiError, match=r"cannot be imported as points. Export .* again"):
        filled(moodle(*columns), "Cards")


def test_a_row_that_the_teacher_added_is_not_the_points():
    with pytest.raises(BadugiError, match="Points Possible is missing"):
        filled("Student,ID,Section,Cards (7)\nTop set,,,50\nAna,1,9B,\n", "Cards")


def test_canvas_is_known_by_its_ids_whatever_the_names_are_called():
    assert filled(CANVAS.replace("Student,", "Student name,", 1), "Essay") == filled(
        CANVAS, "Essay"
    )


def test_moodle_is_known_when_only_one_half_of_the_name_is():
    text = moodle(("Úkol: Cards (Číslo)", "-"), who="Křestní jméno,Příjmení,Kód,Škola,Obor,E-mail")
    assert Roster(text.encode()).lines[0].name == "Ana Lee"
    assert filled(text, "Cards")[0][1].endswith(",18,1772442000")


def test_a_title_matches_whatever_its_dashes_and_quotes():
    lines, _ = filled(CANVAS.replace("Essay", "Ana’s – 1"), "Ana's - 1")
    assert lines[3].endswith(",7.5,85.00,85.00")
