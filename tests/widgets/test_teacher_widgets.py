import base64
import json
from dataclasses import replace

from bs4 import BeautifulSoup

from badugi_lessons import widgets
from badugi_lessons.course import quiz
from badugi_lessons.school.marking.bank_advice import STARTER_BANK
from badugi_lessons.school.marking.simulation import simulated_hand_ins
from tests.pages import click, sign_in
from tests.quiz.helpers import restart, sit


def page(panel):
    return BeautifulSoup(panel.html, "html.parser")


def downloads(panel):
    links = page(panel).select("a[download]")
    return {a["download"]: base64.b64decode(a["href"].partition(",")[2]) for a in links}


def test_the_projector_sends_nothing_of_an_answer_until_it_is_revealed():
    projector = widgets.Projector()
    question = projector.questions[0]
    secrets = [question.explanation, "✓", *filter(None, (o.feedback for o in question.options))]
    assert not any(secret in page(projector).text for secret in secrets)
    boxes = {box["style"] for box in page(projector).select("div[style^='flex:1 1 40%']")}
    assert len(boxes) == 1
    projector.press("reveal")
    assert all(secret in page(projector).text for secret in secrets)
    assert f"{'ABCD'[question.options.index(question.key)]} is right" in page(projector).text
    projector.press("next")
    assert (projector.index, "✓" in projector.html) == (1, False)


def test_the_projector_stays_within_the_quiz_and_starts_again_on_another():
    projector = widgets.Projector("who-wins-3")
    for _ in range(11):
        projector.press("skip")
    projector.press("skip")
    assert projector.index == 11
    projector.press("go", 4)
    assert page(projector).select_one("[data-act=go] [selected]").text == "5 of 12"
    projector.press("number", "4")
    assert (projector.bank.id, projector.index) == ("who-wins-4", 0)
    projector.press("number", "four")
    assert (projector.bank.id, "whole number" in projector.html) == ("who-wins-4", True)


def test_every_quiz_on_the_menu_can_be_chosen():
    exporter = widgets.Exporter()
    for option in page(exporter).select("select[data-act=quiz] option"):
        exporter.press("quiz", option["value"])
        assert exporter.bank.id in (option["value"], f"{option['value']}-1001")


def test_the_download_is_always_of_the_quiz_and_format_on_show():
    exporter = widgets.Exporter()
    exporter.press("format", "jupyterquiz"), exporter.press("make")
    assert len(json.loads(downloads(exporter)["final-jupyterquiz.json"])) == 24
    exporter.press("bank", "mine.toml", STARTER_BANK.encode())
    assert downloads(exporter) == {}
    exporter.press("make")
    assert len(json.loads(downloads(exporter)["my-quiz-jupyterquiz.json"])) == 1


def test_a_teacher_marks_a_class_and_settles_a_name_without_typing_any_python():
    marker = widgets.Marker()
    marker.press("mark")
    assert "Choose the hand-in files first" in marker.html
    first, second = simulated_hand_ins(quiz.load("final"), 2)
    for hand_in in (first, first, second):  # One file is chosen twice, and two share a name.
        marker.press("files", "quiz.json", hand_in.content)
    marker.press("roster", "class.csv", b"Student,ID,Section\nLearner 01,1,9B\nAna,2,9B")
    marker.press("mark")
    assert [problem.kind for problem in marker.report.problems] == ["unknown", "missing"]
    marker.press("maybe", page(marker).find("option", string="Ana")["value"])
    click(marker, "It is Ana")
    marker.press("column", "Cards")
    assert marker.report.problems == []
    lines = downloads(marker)["canvas-import.csv"].decode().splitlines()
    assert lines[::2] == ["Student,ID,Section,Cards", f"Ana,2,9B,{marker.report.scores[1]}"]
    marker.press("unmatch", "2/quiz.json")
    assert len(marker.report.problems) == 2


def test_a_bad_roster_loses_nothing_and_a_new_file_takes_the_old_report_away(tmp_path):
    first, second = simulated_hand_ins(quiz.load("final"), 2)
    first.write(tmp_path)
    marker = widgets.Marker(tmp_path)
    marker.press("mark")
    marker.press("roster", "photo.png", b"\x89PNG\0" + b"x" * 300)
    assert "photo.png cannot be used as a roster" in marker.html
    assert "gradebook.csv" in downloads(marker)
    marker.press("files", "late.json", second.content)
    assert (downloads(marker), "Press Mark again" in marker.html) == ({}, True)
    marker.press("mark")
    assert len(marker.report.scores) == 2


def test_the_marker_asks_for_a_bank_and_then_for_its_earlier_wording():
    old, new = STARTER_BANK.encode(), STARTER_BANK.replace("Which", "What").encode()
    (hand_in,) = simulated_hand_ins(quiz.read_bank(old, "old"), 1)
    marker = widgets.Marker()
    marker.press("files", "a.json", replace(hand_in, learner="<i>Ana").content)
    marker.press("mark")
    assert "Give its bank file" in marker.html
    marker.press("bank", "new.toml", new), marker.press("mark")
    assert (marker.report.scores, "before you edited it" in marker.html) == ([], True)
    marker.press("earlier", "old.toml", old)
    assert (len(marker.report.scores), "<i>Ana" in marker.html) == (1, False)


def test_the_marker_can_be_turned_to_the_quiz_that_fewer_took():
    marker = widgets.Marker()
    finals = simulated_hand_ins(quiz.load("final"), 2)
    for hand_in in finals + simulated_hand_ins(quiz.load("mock-7"), 1):
        marker.press("files", hand_in.filename, hand_in.content)
    marker.press("mark")
    assert "Mark another quiz" in marker.html
    marker.press("quiz", "mock-7")
    assert (marker.report.bank.id, len(marker.report.scores)) == ("mock-7", 1)


def test_a_bank_is_written_checked_and_kept_even_with_faults():
    editor = widgets.BankEditor()
    editor.press("add"), editor.press("add"), editor.press("check")
    [(name, content)] = downloads(editor).items()
    assert name.startswith("my-quiz-") and len(quiz.read_bank(content, name).questions) == 3
    editor.press("text", STARTER_BANK.replace("true", "True"))
    assert "Question 1 ('dead-card'), line 12" in page(editor).text
    assert b"True" in downloads(editor)["draft.toml"]
    editor.press("open", "saved.txt", STARTER_BANK.encode("utf-16"))
    assert (editor.text, editor.faults) == (STARTER_BANK, [])


def test_the_projector_does_not_start_on_the_questions_of_the_exam():
    exam, shown = widgets.Exporter(), widgets.Projector()
    exam.press("quiz", "who-wins")
    shown.press("quiz", "who-wins")
    assert {q.text for q in exam.bank.questions}.isdisjoint(q.text for q in shown.bank.questions)


def test_a_draft_outlasts_a_restart_and_is_its_writers_alone():
    quiz.Progress.sign_in("Ana")
    for number in range(30):
        widgets.BankEditor().press("text", f"my draft {number}")
    restart()
    editor = widgets.BankEditor()
    assert editor.text == "my draft 29" and "my draft" not in editor.still
    assert len(quiz.Progress().entries("draft")) <= 20
    assert "my draft" not in sign_in(editor, "Ben").html


def test_each_new_bank_has_an_id_of_its_own_and_an_opened_one_keeps_its_id():
    editor = click(widgets.BankEditor(), "Check")
    first = editor.bank
    sit(quiz.start(first), 1).finish()
    second = click(click(editor, "Start a new bank"), "Check").bank
    assert len({first.id, second.id, "my-quiz"}) == 3
    assert click(editor, "Check").bank.id == second.id
    assert "passed" not in sign_in(widgets.Quiz(second), "Ana").html
    editor.press("open", "old.toml", STARTER_BANK.encode())
    assert click(editor, "Check").bank.id == "my-quiz"


def test_clearing_the_marker_can_be_undone_and_a_new_roster_keeps_the_matches():
    (hand_in,) = simulated_hand_ins(quiz.load("final"), 1)
    marker = widgets.Marker()
    marker.press("files", "a.json", hand_in.content)
    marker.press("roster", "class.csv", b"Name\nAna\nBen"), marker.press("mark")
    choice = page(marker).find("option", string="Ben")["value"]
    marker.press("maybe", choice)
    assert (len(marker.report.problems), "It is Ben" in marker.html) == (3, True)
    marker.press("whose", choice)
    marker.press("clear")
    assert (downloads(marker), "class.csv" in marker.html) == ({}, False)
    marker.press("restore"), marker.press("mark")
    marker.press("roster", "corrected.csv", b"Name\nBen")
    assert (marker.report.problems, len(marker.report.scores)) == ([], 1)


def test_opening_a_bank_keeps_the_draft_that_was_there():
    editor = widgets.BankEditor()
    editor.press("text", "my draft")
    editor.press("open", "saved.toml", STARTER_BANK.encode())
    editor.press("draft", page(editor).find("option", string="1. No title")["value"])
    assert editor.text == "my draft"


def test_a_wrong_roster_lists_every_doubt_but_gives_only_thirty_a_menu():
    marker = widgets.Marker()
    for hand_in in simulated_hand_ins(quiz.load("final"), 40):
        marker.press("files", hand_in.filename, hand_in.content)
    marker.press("roster", "class.csv", b"Name\nAna\nBen"), marker.press("mark")
    assert page(marker).text.count("This name is not on the roster") == 40
    assert len(page(marker).select("select[data-act=maybe]")) == 30
