"""Edited code on the site: whose it is, when it runs, and whether its output is its own."""

import json
import re

import pytest
from playwright.sync_api import expect

from badugi_lessons import quiz
from badugi_lessons.course.progress import edited_cells

from .lab import PATIENCE
from .site import Reader
from .test_site import begin, saved

LESSON = "10_write_a_bot"
DRAWING = "bots.check(drawing_bot"
BETTING = "bots.check(betting_bot"
ENDLESS = "while True:\n    pass"


def box(cell):
    return cell.get_by_label("Python code")


def output(cell):
    return cell.locator("> .output")


def solved(cell):
    code = box(cell).input_value()
    return re.sub(r"return Draw\(.*", "return Draw(evaluate(view.hand).dead)", code, count=1)


def sign_in(reader, widget, name):
    reader.click(widget, re.compile("Not you|Give your name"))
    begin(reader, widget, name)


def open_board(reader):
    reader.follow("practice")
    board = reader.live("Dashboard")
    board.get_by_text("Export, import or erase").click()
    return board


@pytest.mark.thorough
def test_an_output_is_marked_or_cleared_and_widgets_come_back(reader):
    cell = reader.open(LESSON).cell(DRAWING)
    later = reader.cell(BETTING)
    box(cell).fill(code := solved(cell))
    expect(cell.locator(".stale")).to_contain_text("not from this code")
    expect(later.locator(".stale")).to_contain_text("code further up has changed")
    assert reader.violations() == []

    reader.page.reload()
    expect(box(cell)).to_have_value(code)
    expect(output(cell)).to_be_empty()
    reader.run(cell)
    expect(output(cell)).to_contain_text("Done.")
    expect(cell.locator(".stale")).to_be_hidden()

    own_widget = reader.cell("simulate([first_bot")
    reader.run(own_widget, "widgets.LuckOrSkill([first_bot, bots.rock])")
    reader.live("pat-against-caller")
    reader.run(cell, ENDLESS, wait=False)
    cell.get_by_role("button", name="Stop").click()
    expect(output(cell)).to_be_empty()
    reader.live("pat-against-caller")
    expect(reader.live("simulate([first_bot").get_by_role("button").first).to_be_enabled()

    reader.run(cell, wait=False)
    reader.follow("05_quiz")
    reader.live("Quiz")


@pytest.mark.thorough
def test_code_belongs_to_a_learner_and_imported_code_waits_for_them(reader, tmp_path):
    sign_in(reader, open_board(reader.open("index")), "Ana")
    reader.follow(LESSON)
    cell = reader.cell(DRAWING)
    starter = box(cell).input_value()
    reader.run(cell, code := f"print('It', 'ran')\n{solved(cell)}")

    other = Reader(reader.context, reader.address).open("index")
    board = open_board(other)
    other.click(board, "Export")
    export = saved(board, "Download the file", tmp_path)
    sign_in(other, board, "Kwame")
    expect(box(cell)).to_have_value(starter)
    expect(output(cell)).to_contain_text("Not yet.")
    sign_in(other, board, "Ana")
    expect(box(cell)).to_have_value(code)
    expect(output(cell)).to_be_empty()
    other.page.close()

    quiz.import_progress(export.read_bytes())  # By way of JupyterLab.
    assert [one.source for one in edited_cells(quiz.Progress())] == [code]
    file = {"name": "p.json", "mimeType": "application/json", "buffer": quiz.export_progress()}
    with reader.context.browser.new_context() as context:
        elsewhere = Reader(context, reader.address).open("index")
        board = open_board(elsewhere)
        board.get_by_label("Import").set_input_files(file)
        expect(board).to_contain_text("working as Ana")
        cell, later = elsewhere.open(LESSON).cell(DRAWING), elsewhere.cell(BETTING)
        elsewhere.live("capped-round")
        expect(cell.locator(".stale")).to_contain_text("imported")
        box(cell).fill(f"{code}\n")  # A small change is not a decision to run it.
        elsewhere.run(later)
        expect(later).to_contain_text("needs imported code")
        elsewhere.run(elsewhere.cell("LuckOrSkill"), "print('drawing_bot' in globals())")
        expect(output(elsewhere.cell("LuckOrSkill"))).to_have_text("False")
        expect(output(cell)).to_be_empty()
        elsewhere.run(cell)
        expect(output(cell)).to_contain_text(re.compile("It ran.*Done", re.S))
        elsewhere.page.reload()
        elsewhere.run(later)
        expect(output(cell)).to_contain_text("It ran")


@pytest.mark.thorough
def test_code_that_the_first_release_kept_is_shown_and_exported(reader, tmp_path):
    page = reader.open(LESSON).page
    cell = reader.cell(DRAWING)
    folder = page.evaluate("new URL('.', location).pathname")
    kept = {
        f"badugi-lessons code {folder}{LESSON}.html {box(cell).input_value()}": "mine = 1",
        f"badugi-lessons code {folder}{LESSON} a cell that has gone": "older = 2",
        f"badugi-lessons code {folder}another/{LESSON}.html x": "of_another_site = 3",
    }
    page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    page.reload()
    expect(box(cell)).to_have_value("mine = 1")
    expect(page.locator("#earlier-code pre")).to_have_text("older = 2")
    board = open_board(reader)
    reader.click(board, "Export")
    entries = json.loads(saved(board, "Download the file", tmp_path).read_bytes())["entries"]
    assert sorted(entry["data"]["source"] for entry in entries) == ["mine = 1", "older = 2"]
    assert "of_another_site = 3" in page.evaluate("Object.values(localStorage)")


@pytest.mark.thorough
def test_much_work_brings_a_reminder_and_storage_is_asked_for(reader, tmp_path):
    reader.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    board = open_board(reader.open("index"))
    reminder = reader.page.locator("#reminder")
    expect(reminder).to_be_hidden()
    work = "from badugi_lessons import quiz\nfor n in range(50): quiz.Progress().log('note', {})"
    reader.run(reader.cell("import widgets"), work)
    expect(reminder).to_be_in_viewport()
    assert reader.page.evaluate("window.asked") and reader.violations() == []
    reader.click(board, "Export")
    expect(reminder).to_be_visible()
    saved(board, "Download the file", tmp_path)
    expect(reminder).to_be_hidden()
    reader.run(reader.cell("import widgets"))
    reminder.get_by_role("button", name="Not now").click()
    expect(reminder).to_be_hidden()


@pytest.mark.thorough
def test_endless_printing_a_crash_and_a_full_disk_are_survived(reader):
    cell = reader.open(LESSON).cell("simulate([first_bot")
    reader.run(cell, "while True:\n    try: print('x')\n    except Exception: pass")
    expect(output(cell)).to_contain_text(re.compile("first 200 lines.*was stopped", re.S))

    reader.run(cell, "import os\nos.abort()")
    expect(cell).to_contain_text("Python crashed")
    reader.live("pat-against-caller")
    reader.faults.clear()

    worker = reader.workers[-1]
    worker.evaluate("self.put = IDBObjectStore.prototype.put, IDBObjectStore.prototype.put = null")
    reader.run(cell, "kept = True")
    expect(reader.page.locator("#unsaved")).to_be_visible()
    worker.evaluate("void (IDBObjectStore.prototype.put = self.put)")
    expect(reader.page.locator("#unsaved")).to_be_hidden(timeout=PATIENCE)
