"""Work with no name, or under the wrong one, and pages that have to say what is true."""

import json
from random import Random

import pytest

from badugi_lessons import widgets
from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.progress import Workspace, current_workspace, using_workspace
from badugi_lessons.course.quiz import HandIn, Progress, bank_as_toml, export_progress
from badugi_lessons.school.marking import FORMATS
from badugi_lessons.school.marking.simulation import simulated_hand_ins
from tests.history.files import CASH
from tests.pages import buttons, click, downloaded, sign_in, words
from tests.quiz.helpers import BANK, SAMPLES, restart, saved, sit
from tests.school.teaching import Clock


def answer(panel, count):
    for number in range(count):
        panel.press("go", number)
        panel.press("choose", f"{number} 0")
    return panel


def finished_exam(name, bank="rules"):
    panel = sign_in(widgets.Quiz(bank, "exam"), name)
    answer(panel, len(panel.attempt.questions)).press("finish")
    return panel


def exams_of(name):
    """Whether each of a learner's attempts is finished, and its number of answers."""
    attempts = quiz.attempts(Progress(name))
    return [(bool(attempt.finished), len(attempt.answers)) for attempt in attempts]


def test_a_second_attempt_asks_who_is_there():
    panel = click(finished_exam("Ana"), "Fresh attempt")
    assert "Who is taking it this time?" in words(panel) and "Ana" not in panel.html
    answer(sign_in(panel, "Ben"), 2)
    assert (exams_of("Ana"), exams_of("Ben")) == ([(True, 5)], [(False, 2)])


@pytest.mark.parametrize("correcting", ["", "correct"])
def test_someone_under_the_wrong_name_takes_their_answers_and_no_finished_exam(correcting):
    panel = answer(sign_in(click(finished_exam("Ana"), "Fresh attempt"), "Ana"), 2)
    panel.press("rename"), panel.press("name", "Ben"), panel.press("sign_in", correcting)
    assert "What was finished as Ana stays with that name" in words(panel)
    click(panel, "Yes, keep it as Ben")
    assert (exams_of("Ana"), exams_of("Ben")) == ([(True, 5)], [(False, 2)])


@pytest.mark.parametrize("name", ["Anna", "Dana", "Ana Lee"])
def test_a_finished_exam_does_not_pass_to_a_similar_name(name):
    panel = finished_exam("Ana")
    panel.press("rename"), panel.press("name", name), panel.press("sign_in", "correct")
    click(panel, f"Carry on as {name}")
    assert (exams_of("Ana"), exams_of(name)) == ([(True, 5)], [])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.thorough
def test_no_clicks_pass_a_finished_exam_to_another_name(seed):
    random = Random(seed)
    panel = finished_exam("Ana")
    owners = {}
    for _ in range(150):
        if 'data-act="name"' in panel.html:
            panel.press("name", random.choice(["Ana", "Ben", "Cy"]))
        elif panel.in_an_exam() and 'data-act="choose"' in panel.html and random.random() < 0.3:
            answer(panel, 5)
        panel.press(*random.choice(buttons(panel))[1:])
        for name in ("Ana", "Ben", "Cy"):
            for attempt in quiz.attempts(Progress(name)):
                assert not attempt.finished or owners.setdefault(attempt.id, name) == name
    assert len(owners) > 1


def test_a_file_with_no_name_is_added_only_to_whoever_claims_it():
    with using_workspace(Workspace()):
        sit(quiz.start("rules"), 3, upto=3)
        content = export_progress()
    dashboard = sign_in(widgets.Dashboard(), "Ana")
    dashboard.press("import", "progress.json", content)
    assert "Whose work is this?" in words(dashboard) and exams_of("Ana") == []
    dashboard.press("owner", "Ben")
    click(dashboard, "Add it under that name")
    assert (exams_of("Ana"), exams_of("Ben")) == ([], [(False, 3)])


def test_a_draft_with_no_name_is_offered_only_on_the_teachers_page():
    editor = widgets.BankEditor()
    editor.press("text", BANK)
    panel = sign_in(widgets.Quiz("final"), "Ms Fox")
    assert "is this your work" not in words(panel)
    assert "has no name" not in words(widgets.Dashboard())
    assert b"Four each" not in export_progress("") + export_progress("Ms Fox")
    assert "Written here with no name: “Café quiz”" in words(editor)
    assert "Four each" not in editor.html
    assert click(editor, "I wrote that").text == BANK
    assert "Café" not in words(sign_in(editor, "Ben"))


def test_the_editor_asks_for_a_name_and_keeps_the_draft_under_it():
    editor = widgets.BankEditor()
    editor.press("text", BANK)
    assert "Type your name first" in words(click(editor, "Keep my banks"))
    editor.press("name", "Ms Fox")
    assert click(editor, "Keep my banks").text == BANK
    restart()
    assert (Progress().learner, widgets.BankEditor().text) == ("Ms Fox", BANK)


def test_not_you_in_an_exam_leaves_the_next_learner_in_an_exam():
    panel = answer(sign_in(click(widgets.Quiz("final"), "Exam"), "Ana"), 2)
    click(sign_in(panel, "Ben"), "No")
    assert (panel.attempt.learner, panel.attempt.mode) == ("Ben", "exam")


def test_an_exam_notebook_opens_as_an_exam_and_there_is_a_way_back():
    notebook = FORMATS["notebook"].write(quiz.load("odds"))
    panel = widgets.Quiz("final")
    panel.press("file", "exam.ipynb", notebook)
    assert "Practice" not in words(panel)
    assert (sign_in(panel, "Ana").attempt.bank.id, panel.attempt.mode) == ("odds", "exam")
    assert click(panel, "Back to the course's quiz").attempt.bank.id == "final"


def test_rewording_a_question_leaves_a_finished_learner_their_hand_in(tmp_path):
    finished_exam("Ana", saved(tmp_path))
    panel = sign_in(
        widgets.Quiz(saved(tmp_path, BANK.replace("How many", "What number of")), "exam"), "Ana"
    )
    assert len(HandIn.read(downloaded(panel)).answers) == 3


def test_a_short_copy_of_the_final_quiz_completes_no_lesson():
    final = quiz.load("final")
    short = bank_as_toml(final).split("[[questions]]")[:3]
    text = "[[questions]]".join(short).replace("pass_mark = 20", "pass_mark = 1")
    Progress.sign_in("Ana")
    before = words(widgets.CourseMap())
    assert sit(quiz.start(quiz.read_bank(text.encode(), "copy.toml")), 2).finish().passed
    assert words(widgets.CourseMap()) == before
    sit(quiz.start(final), 24).finish()
    assert words(widgets.CourseMap()) != before


def test_practising_a_mock_exam_opens_the_same_one():
    panel = sign_in(click(widgets.Quiz("mock"), "Take it as an exam"), "Ana")
    answer(panel, 24).press("finish")
    bank = panel.attempt.bank
    assert (click(panel, "Practise it").attempt.bank, panel.attempt.mode) == (bank, "practice")


def test_the_dashboard_says_when_a_review_falls_due_without_a_click(monkeypatch):
    clock, pages = Clock(monkeypatch), []
    sit(quiz.start("rules"), 0, upto=1)
    dashboard = widgets.Dashboard()
    dashboard.send = pages.append
    assert "Nothing is due" in words(dashboard)
    current_workspace().sync()
    clock.wait(2)
    current_workspace().sync()
    assert "Nothing is due" not in words(pages[-1]["html"])


def test_the_sites_marker_knows_the_sites_bank_and_asks_for_no_folder(tmp_path, monkeypatch):
    (hand_in,) = simulated_hand_ins(quiz.load(saved(tmp_path)), 1)
    monkeypatch.setattr(lessons, "NOTEBOOKS", tmp_path)
    monkeypatch.setattr(current_workspace(), "in_browser", True)
    marker = widgets.Marker()
    marker.press("files", "a.json", hand_in.content)
    assert "1 learner marked" in words(click(marker, "Mark")) and "folder" not in words(marker)


@pytest.mark.parametrize("name", ["questions.gift", "questions-aiken.txt"])
def test_the_editor_opens_other_formats_as_the_same_bank(name):
    editor = widgets.BankEditor()
    editor.press("open", name, (SAMPLES / name).read_bytes())
    assert editor.bank == quiz.load(SAMPLES / name) and "[[questions]]" in editor.text
    editor.press("open", "progress.json", json.dumps({"a": 1}).encode())
    assert "did not work" in words(editor) and "brackets" not in words(editor)


@pytest.mark.parametrize(
    ("make", "upload", "choose"),
    [
        (widgets.BankEditor, "open", "encoding"),
        (widgets.Marker, "bank", "bank_encoding"),
        (widgets.Exporter, "bank", "bank_encoding"),
        (widgets.Quiz, "file", "bank_encoding"),
    ],
)
def test_wherever_a_bank_is_opened_it_says_what_is_left_out_and_offers_encodings(
    make, upload, choose
):
    panel = make()
    panel.press(upload, "week.txt", "Is Zoë pat? {=Yes ~No}\n\nWhy? {}".encode("mac-roman"))
    assert "1 of the 2 questions" in words(panel) and "Zoë" not in words(panel)
    panel.press(choose, "Mac-Roman")
    assert "It reads: Zoë" in words(panel)


def test_a_historys_encoding_can_be_chosen():
    review = widgets.HandReview()
    review.press("upload", "hands.txt", CASH.encode("mac-roman"))
    assert "Zoë" not in review.history.players
    review.press("encoding", "Mac-Roman")
    assert "Zoë" in review.history.players
