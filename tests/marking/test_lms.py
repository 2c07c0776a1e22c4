import pytest

from badugi_lessons import BadugiError
from badugi_lessons.marking.lms import fill
from badugi_lessons.marking.roster import Roster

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
    content, summary = fill(roster, {roster.pupils[0]: 18}, 24, column)
    return content.decode().splitlines(), summary


def test_canvas_rows_that_are_not_pupils_are_not_on_the_roster():
    roster = Roster(CANVAS.encode())
    assert (roster.lms, [p.name for p in roster.pupils]) == (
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


def test_an_existing_assignment_is_filled_on_its_own_scale_and_absent_pupils_keep_their_grade():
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


def test_canvas_columns_may_have_been_moved():
    lines, _ = filled("ID,Section,Student\n,,Points Possible\n1,9B,Ana\n", "Badugi")
    assert lines[1:] == [",,Points Possible,24", "1,9B,Ana,18"]


def test_a_moodle_item_is_found_by_its_name():
    assert filled(MOODLE, "Cards")[0][1] == 'Learner,01,,,l01@example.org,18,"Good, keep going"'


@pytest.mark.parametrize("column", ["Student", "ID"])
def test_scores_never_overwrite_who_a_pupil_is(column):
    with pytest.raises(BadugiError, match="says who a learner is"):
        filled(CANVAS, column)


def test_two_assignments_of_one_name_are_not_guessed_between():
    with pytest.raises(BadugiError, match=r"Essay \(71\).*Essay \(72\)"):
        filled(CANVAS.replace("Current Score", "Essay (72)"), "Essay")
