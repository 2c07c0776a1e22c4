"""Typing and keys, at the speed of a person."""

import pytest
from playwright.sync_api import expect

from badugi_lessons import classroom

pytestmark = pytest.mark.thorough

SPOT = "2c 4s 6d 3h; seat 4 of 6; fold, fold"
# Each edit makes the page one note longer, so the box and the section below it are made anew.
SHIFTING = """
from badugi_lessons.course.render.controls import button, field
from badugi_lessons.course.render.markup import details, note

class Shifting(widgets.Panel):
    title = "Shifting"
    words, edits = "", 0

    def on_words(self, words):
        self.words, self.edits = words.upper(), self.edits + 1

    def draw(self):
        box = field("Words", "words", self.words, lines=2)
        notes = [note(f"Edit {number + 1}") for number in range(self.edits)]
        return [notes, details(f"{self.edits} so far", box), button("Elsewhere", "words", "")]

Shifting()
"""


def test_a_spot_typed_with_pauses_is_not_rewritten_under_the_cursor(lab):
    editor = lab.cells("widgets.SpotEditor()")
    editor.get_by_text("Game, stacks and discards").click()
    box = editor.get_by_label("As text")
    box.click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type(SPOT[:11], delay=30)
    expect(editor.get_by_label("Your cards")).to_have_value(SPOT[:11])  # Python has replied.
    lab.page.keyboard.type(SPOT[11:], delay=30)
    expect(editor.get_by_label("You are")).to_have_value("4")
    expect(box).to_have_value(SPOT)
    expect(editor.get_by_label("Stacks", exact=True)).to_be_visible()
    lab.page.keyboard.press("Shift+Tab")
    expect(box).to_have_value(f"Spot v1: {SPOT}")


def test_typing_and_an_open_section_survive_a_page_that_shifts(lab):
    panel = lab.cells(SHIFTING)
    panel.get_by_text("so far").click()
    panel.get_by_label("Words").click()
    lab.page.keyboard.type("one three")
    for _ in " three":
        lab.page.keyboard.press("ArrowLeft")
    expect(panel).to_contain_text("Edit 1")
    lab.page.keyboard.type(" two")
    expect(panel).to_contain_text("Edit 2")
    expect(panel.get_by_label("Words")).to_have_value("one two three")
    lab.page.keyboard.press("Tab")
    expect(panel.get_by_label("Words")).to_have_value("ONE TWO THREE")


@pytest.mark.parametrize("widget", ['Practice("who-wins")', "Puzzles()"])
def test_letter_keys_keep_working_from_one_question_to_the_next(lab, widget):
    drill = lab.cells(f"widgets.{widget}")
    drill.locator("[data-act=answer]").first.focus()
    for answered in (1, 2, 3):
        lab.page.keyboard.press("a")
        expect(drill).to_contain_text(f"of {answered} right so far")
        expect(drill.get_by_role("button", name="Next")).to_be_focused()
        lab.page.keyboard.press("n")
        expect(drill.locator("[data-act=answer]").first).to_be_visible()


def test_after_choosing_a_limit_f_folds(lab):
    table = lab.cells("widgets.Table(players=2, seed=1)")
    table.get_by_text("Change the table").click()
    limit = table.get_by_label("Limit")
    limit.focus()
    limit.select_option("pot limit")
    lab.settle()
    for _ in range(2):  # The second time there is no Fold button, and F still chooses nothing.
        lab.page.keyboard.press("f")
        lab.settle()
        expect(table.get_by_role("button", name="Next deal")).to_be_visible()
        expect(limit).to_have_value("pot limit")


def test_keys_pressed_beside_an_exam_leave_it_alone(lab):
    path = classroom.export("rules", "notebook", lab.course / "exam.ipynb")
    # An exam notebook from an earlier release has nothing in it that protects its cells.
    path.write_text(path.read_text("utf-8").replace('"deletable"', '"unused"'), "utf-8")
    lab.open("exam")
    lab.run_all()
    lab.page.locator(".jp-OutputPrompt").first.click(force=True)
    for key in "ddxam":
        lab.page.keyboard.press(key)
    lab.settle()
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)
    expect(lab.widgets).to_have_count(1)
