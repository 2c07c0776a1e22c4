"""A lesson as it opens: live, safe to read, and running no code but the course's."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from .lab import KERNEL

pytestmark = pytest.mark.thorough

SOURCES = """[...jupyterapp.shell.currentWidget.model.cells]
    .map((cell) => cell.type + cell.sharedModel.getSource())"""


def test_no_key_or_click_on_the_text_damages_a_lesson_and_code_is_one_click_away(lab):
    lab.lesson("00_start_here")
    before = lab.page.evaluate(SOURCES)
    lab.page.get_by_role("heading", name="What just happened").dblclick()
    for key in [*"xddabmyr1zv", "Shift+M", "Enter", "Delete", "Control+Shift+ArrowDown"]:
        lab.page.keyboard.press(key)
    lab.command("notebook:cut-cell")
    assert lab.page.evaluate(SOURCES) == before
    expect(lab.page.locator(".cm-editor:visible")).to_have_count(0)
    lab.page.get_by_role("button", name="Show code").nth(2).press("Enter")
    assert not lab.page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
    lab.page.locator(".cm-content:visible").fill('evaluate("As 2h 4d 7c")')
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.get_by_text("Place 17 of")).to_be_visible()


def test_a_changed_or_added_cell_and_those_that_rest_on_it_wait_to_be_asked(lab):
    def change(cells):
        cells[3].source += "\nopen('changed', 'w').close()"
        cells.insert(2, nbformat.v4.new_code_cell("open('added', 'w').close()"))

    lab.lesson(lab.copy("10_write_a_bot", change))
    marks = [lab.course / name for name in ("changed", "added")]
    assert not any(mark.exists() for mark in marks) and lab.widgets.count() > 3
    assert lab.page.get_by_role("button", name="Run the changed code").count() > 1
    lab.page.get_by_role("button", name="Run it").click()
    expect(lab.page.locator(".bl-notice")).to_have_count(0)
    lab.page.locator(".bl-lesson:not(.bl-starting)").wait_for()
    lab.settle()
    lab.check_outputs()
    assert all(mark.exists() for mark in marks)


def test_on_a_phone_the_lesson_has_the_screen(lab):
    lab.width(390, 844)
    lab.lesson("01_rules")
    assert lab.widgets.first.bounding_box()["width"] > 350


def test_a_lesson_looks_dead_without_its_kernel_and_starts_again_after_a_restart(lab):
    lab.lesson("00_start_here")
    lab.click(lab.widgets.first, "Call 2")
    lab.page.evaluate(f"{KERNEL}.restart()")
    expect(lab.widgets.first.get_by_role("button", name="Call 2")).to_be_visible()
    lab.until_live()
    lab.click(lab.widgets.first, "Call 2")
    expect(lab.widgets.first).to_contain_text("draw 1 of 3")
    lab.shut_down()
    expect(lab.page.locator(".bl-dead")).to_have_count(1)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.startKernel().then(() => 0)")
    expect(lab.widgets.first.get_by_role("button", name="Call 2")).to_be_visible()
    lab.until_live()
    lab.click(lab.widgets.first, "Call 2")
    expect(lab.widgets.first).to_contain_text("draw 1 of 3")


def test_tab_goes_on_from_what_is_on_the_screen(lab):
    lab.lesson("07_starting_hands")
    lab.page.get_by_role("heading", level=1).click()
    heading = lab.page.get_by_role("heading", name="What to open")
    heading.evaluate("(node) => node.scrollIntoView()")
    lab.page.keyboard.press("Tab")
    lab.settle()
    expect(heading).to_be_in_viewport()
    expect(lab.page.locator(":focus")).to_be_in_viewport()


def test_a_lesson_exported_as_html_links_to_the_other_exports(lab):
    lab.lesson("00_start_here")
    page = lab.page.evaluate("fetch('/nbconvert/html/00_start_here.ipynb').then((r) => r.text())")
    links = re.findall(r'href="([^"#]*)', page)
    assert "01_rules.html" in links and not any(link.endswith(".ipynb") for link in links)
