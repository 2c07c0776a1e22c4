import json
import re

import pytest
from playwright.sync_api import expect

from badugi_lessons import quiz
from badugi_lessons.course.quiz.hand_in import HandIn
from tests.quiz.helpers import SAMPLES, wrong


def options(widget):
    return widget.get_by_role("group", name="Options").get_by_role("button")


def give_name(widget, name):
    widget.get_by_label("Your name").fill(name)
    widget.get_by_label("Your name").press("Enter")


def answer(widget, learner, numbers, right):
    """A first attempt's options are in the same order here as in the notebook's kernel."""
    questions = quiz.start("final", learner).questions
    for number in numbers:
        question = questions[number]
        expect(widget).to_contain_text(f"Question {number + 1} of 24")
        chosen = question.key if number < right else wrong(question)
        options(widget).nth(question.options.index(chosen)).dispatch_event("click")
        then = "Next question" if number < 23 else "See your result"
        widget.get_by_role("button", name=then).dispatch_event("click")


@pytest.mark.thorough
def test_the_quiz_resumes_after_a_reload_and_twenty_pass_but_nineteen_do_not(lab):
    lab.lesson("05_quiz")
    widget = lab.widgets.first
    give_name(widget, "Ana")
    answer(widget, "Ana", range(10), right=20)
    expect(widget).to_contain_text("Question 11 of 24")
    lab.page.reload()
    lab.until_live()
    expect(widget).to_contain_text("Welcome back: 10 answers saved.")
    answer(widget, "Ana", range(10, 24), right=20)
    expect(widget).to_contain_text("20 of 24You passed.")

    lab.click(widget, "Not you?")
    give_name(widget, "Learner 02")
    answer(widget, "Learner 02", range(24), right=19)
    expect(widget).to_contain_text("19 of 24Not passed yet")
    widget.get_by_text("Review all 24 questions").click()
    assert lab.violations() == []
    widget.get_by_role("link", name="Cards that count").click()
    expect(lab.page.get_by_role("heading", name="Cards that count")).to_be_in_viewport()
    lab.until_live()
    lab.page.wait_for_timeout(1200)  # It has to stay there once the widgets above have started.
    expect(lab.page.get_by_role("heading", name="Cards that count")).to_be_in_viewport()


def test_an_exam_is_sat_by_keyboard_and_its_hand_in_downloaded(lab):
    widget = lab.cells(f"widgets.Quiz({str(SAMPLES / 'bank-1.toml')!r}, mode='exam')")
    give_name(widget, "Ana")
    for number in (1, 2, 3):
        expect(widget).to_contain_text(f"Question {number} of 3")
        options(widget).first.press("d")
        options(widget).first.press("d")
        options(widget).first.press("Space")
        expect(options(widget).first).to_have_attribute("aria-pressed", "true")
        if number == 3:
            assert lab.violations() == []
        widget.get_by_role("button", name="Next" if number < 3 else "Finish").press("Enter")
    with lab.page.expect_download() as download:
        widget.get_by_role("link", name="Download your hand-in").press("Enter")
    assert download.value.suggested_filename.startswith("week-Ana-")
    file = HandIn.read(download.value.path().read_bytes())
    assert (file.learner, len(file.answers)) == ("Ana", 3) and file.finished


def test_the_dashboard_follows_a_drill_and_imports_a_file(lab):
    lab.lesson("practice")
    drill, dashboard = lab.widgets.nth(1), lab.widgets.last
    options(drill).first.press("Enter")
    expect(drill.get_by_role("button", name="Next question")).to_be_focused()
    expect(dashboard).to_contain_text("Just begun")
    dashboard.get_by_text("Export, import or erase").click()
    # As bytes, because under an ASCII locale Chromium cannot open a path with an accent.
    content = (SAMPLES.parents[1] / "progress/samples/export-1.json").read_bytes()
    file = {"name": "export-1.json", "mimeType": "application/json", "buffer": content}
    dashboard.get_by_label("Import").set_input_files(file)
    expect(dashboard).to_contain_text("2 of 3 Passed")
    assert lab.violations() == []


@pytest.mark.thorough
def test_two_learners_in_two_tabs_and_a_saved_page_that_names_neither(lab):
    lab.lesson("05_quiz")
    exam = lab.widgets.first
    lab.click(exam, "Exam", exact=True)
    give_name(exam, "Ana")
    options(exam).first.click()
    expect(exam).to_contain_text("23 questions still to answer")
    lab.command("docmanager:open", path="00_start_here.ipynb")
    lab.until_live()
    lab.click(lab.widgets.last, "Not you?")
    give_name(lab.widgets.last, "Ben")
    expect(lab.widgets.last).to_contain_text("Ben")
    lab.command("docmanager:save")
    lab.command("docmanager:open", path="05_quiz.ipynb")
    expect(exam.get_by_label("Your name")).to_have_value("Ben")
    lab.click(exam, "Exam", exact=True)
    give_name(exam, "Ana")
    expect(exam).to_contain_text("Welcome back: 1 answer saved")
    expect(exam).not_to_contain_text("did not work")
    lab.command("docmanager:save")
    saved = [
        (lab.course / f"{name}.ipynb").read_text("utf-8") for name in ("05_quiz", "00_start_here")
    ]
    assert not [page for page in saved if re.search(r"\bAna\b|\bBen\b|widget-view", page)]


def test_the_export_holds_an_answer_that_another_kernel_has_only_just_saved(lab, monkeypatch):
    dashboard = lab.cells("widgets.Dashboard()")
    dashboard.get_by_text("Export, import or erase").click()
    lab.click(dashboard, "Export")
    monkeypatch.setenv("BADUGI_HOME", str(lab.home))
    for entries in (1, 2):
        quiz.Progress().log("note", {})
        with lab.page.expect_download() as download:
            dashboard.get_by_role("link", name="Download").dispatch_event("click")
        assert len(json.loads(download.value.path().read_bytes())["entries"]) == entries
