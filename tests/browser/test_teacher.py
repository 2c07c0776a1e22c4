import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from badugi_lessons.course import quiz
from badugi_lessons.school import marking
from badugi_lessons.school.marking.bank_advice import STARTER_BANK
from badugi_lessons.school.marking.finding_files import File
from badugi_lessons.school.marking.scoring import mark_hand_ins
from badugi_lessons.school.marking.simulation import class_files

pytestmark = pytest.mark.thorough


def download(lab, widget, name, folder):
    with lab.page.expect_download() as started:
        widget.get_by_role("link", name=name).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_teachers_own_quiz_goes_from_setting_to_the_gradebook(lab, tmp_path):
    (bank := tmp_path / "mine.toml").write_text(STARTER_BANK, encoding="utf-8")
    (roster := tmp_path / "class.csv").write_bytes(b"Student,ID,Section\nAna,1,9B\nAbsent,2,9B\n")
    exporter = lab.cells("widgets.Exporter()")
    exporter.get_by_label("your own bank").set_input_files(bank)
    expect(exporter).to_contain_text("My quiz: 1 question")
    lab.click(exporter, "Make the file")
    lab.open(download(lab, exporter, "Download", lab.course).stem)
    lab.run_all()
    exam = lab.widgets.first
    exam.get_by_role("textbox").fill("ana")
    for button in ("Start", "nine of hearts", "Finish"):
        lab.click(exam, button)
    hand_in = download(lab, exam, "hand-in", tmp_path)

    marker = lab.cells("widgets.Marker()")
    marker.get_by_label("Hand-in files").set_input_files([hand_in, roster])
    expect(marker).to_contain_text("2 files added")
    marker.get_by_label("Class list").set_input_files(roster)
    marker.get_by_label("Your own bank").set_input_files(bank)
    expect(marker).to_contain_text("✓ My quiz")
    lab.click(marker, "Mark", exact=True)
    filled = download(lab, marker, "For Canvas", tmp_path).read_text(encoding="utf-8")
    assert filled.split() == ["Student,ID,Section,My", "quiz", "Ana,1,9B,1", "Absent,2,9B,"]
    lab.width(400)
    assert (lab.violations(), lab.overflowing()) == ([], [])


def test_the_projector_fills_the_screen_and_is_worked_by_one_key(lab):
    projector = lab.cells("widgets.Projector()")
    lab.click(projector, "Full screen")
    lab.page.wait_for_function("document.fullscreenElement")
    projector.get_by_role("button", name="Reveal").focus()
    for words in ("is right", "How many cards", "is right"):
        lab.page.keyboard.press("Enter")
        expect(projector.locator(".bl-frame")).to_contain_text(words)
    for key, words in (("PageUp", "Reveal"), ("PageDown", "is right"), ("ArrowRight", "Reveal")):
        lab.page.keyboard.press(key)  # A clicker sends these.
        expect(projector.locator(".bl-frame")).to_contain_text(words)
    assert lab.violations() == []
    lab.click(projector, "Full screen")


def test_the_projector_fits_every_question_and_its_menu_lets_a_clicker_by(lab):
    projector = lab.cells("widgets.Projector()")
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.click(projector, "Full screen")
    lab.page.wait_for_function("document.fullscreenElement")
    number = projector.get_by_role("combobox").first
    number.select_option("0")
    for at in range(24):
        for words in ("Reveal", "is right"):
            expect(number).to_have_value(str(at))
            expect(projector.locator(".bl-frame")).to_contain_text(words)
            assert projector.evaluate("e => e.scrollHeight <= innerHeight"), at
            number.press("PageDown")
    expect(number).to_have_value("23")
    lab.click(projector, "Full screen")


def wordy_report():
    """More of everything than the page has room for, and all of it long."""
    words = "Wordy [As 2h 3d] " * 30
    questions = [
        replace(
            q,
            id=f"{n}-{'w' * 70}",
            text=words,
            topic=f"{n} {words}",
            options=tuple(
                replace(o, text=words, feedback=words, misconception="") for o in q.options
            ),
        )
        for n, q in enumerate(quiz.load("final").questions * 2)
    ]
    bank = quiz.Bank("wordy", words, tuple(questions), 40)
    files, roster = class_files(bank)
    files += [File(f"{n}{words}") for n in range(30)]
    return mark_hand_ins(files, roster, bank, "best", {})


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_one_page_is_one_page(lab, tmp_path, paper):
    page = lab.page.context.browser.new_page()

    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    page.set_content(wordy_report().files()["report.html"].decode())
    assert pages() == 1
    page.goto(marking.export("final", "print", tmp_path / "paper.html").as_uri())
    assert pages() == 5  # Each version fits the two sides of a sheet, and no key is printed.
    for part in ("Key A", "Key B"):
        page.get_by_label(part).check()
    assert pages() == 7
    for part in ("Version A", "Version B", "Key A", "Key B"):
        page.get_by_label(part).uncheck()
    assert pages() == 1  # The rules.
    page.close()


def test_a_download_clicked_straight_after_typing_holds_what_was_typed(lab, tmp_path):
    editor = lab.cells("widgets.BankEditor()")
    lab.click(editor, "Check")
    editor.get_by_label("The bank").fill(STARTER_BANK.replace("Which card", "Name the card that"))
    saved = download(lab, editor, "Download", tmp_path)
    assert "Name the card that" in saved.read_text(encoding="utf-8")


def test_a_draft_is_saved_while_it_is_typed_and_is_there_after_a_restart(lab):
    box = lab.cells("widgets.BankEditor()").get_by_label("The bank")
    box.fill("# ")
    for words in ("one ", "two"):
        lab.page.wait_for_timeout(980)  # So that the page is redrawn in the middle of a word.
        box.press_sequentially(words, delay=40)
    lab.page.wait_for_timeout(1300)
    lab.restart()
    expect(box).to_have_value("# one two")
