"""Each page opens on the thing that one came to do, and the Play page keeps its place."""

import re

import pytest
from playwright.sync_api import expect

from .test_class import go, lesson, press, sees  # noqa: F401

PHONE = {"width": 390, "height": 844}
FIRST_BUTTONS = {
    "play": "[data-act=raise]",
    "study": "[data-act=answer]",
    "practice": "[data-act=answer]",
}


def check_first_screen(tab, name):
    buttons = tab.page.locator(".cell[data-live]").first.locator(FIRST_BUTTONS[name])
    expect(buttons.last).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("scrollY") == 0 and not tab.overflows()
    assert not re.search("keys play|cell", tab.page.inner_text("main"))


def test_on_a_phone_the_site_opens_with_the_buttons_in_view(reader):
    reader.page.set_viewport_size(PHONE)
    reader.open("index").page.locator(".cell[data-live]").first.wait_for()
    for control in ("[data-act=call]", "main a[href='holdem.html']"):
        expect(reader.page.locator(control).first).to_be_in_viewport(ratio=1)
    for name in FIRST_BUTTONS:
        reader.follow(name)
        check_first_screen(reader, name)
    reader.follow("02_hand_ranking")
    expect(reader.cell("import").get_by_text("Show code")).to_be_hidden()
    expect(reader.cell("evaluate(").get_by_text("Show code")).to_be_visible()


def test_on_a_phone_the_server_opens_with_the_buttons_in_view_and_no_code(lesson):  # noqa: F811
    ana = lesson.join("Ana")
    ana.page.wait_for_url("**/index.html")
    ana.address = ana.page.url.removesuffix("index.html")
    for name in FIRST_BUTTONS:
        check_first_screen(ana.open(name), name)
    assert "Show code" not in ana.open("02_hand_ranking").page.inner_text("main")
    project = ana.open("10_write_a_bot").page
    assert "Change the marked line" not in project.inner_text("main")
    expect(project.locator("main a[href$='10_write_a_bot.ipynb']").first).to_be_visible()


def check_pace(table):
    """After a fold the opponents act one at a time, until the player skips to the end."""
    log = table.get_by_role("group", name="What has happened")
    table.locator("[data-act=fold]").click()
    expect(log).to_contain_text("You fold")
    before = log.inner_text()
    expect(log).not_to_have_text(before, use_inner_text=True)
    expect(table.get_by_role("button", name="Next deal")).to_have_count(0)
    table.get_by_role("button", name="Skip to the end").click()
    expect(table.get_by_role("button", name="Next deal")).to_be_visible()


@pytest.mark.thorough
def test_on_the_site_a_deal_outlasts_a_reload_and_the_glossary(reader):
    table = reader.open("play").live("Play(")
    check_pace(table)
    reader.click(table, "Next deal")
    felt = table.locator(".bl-felt").inner_text()
    reader.follow("glossary")
    reader.follow("play")
    expect(reader.live("Play(").locator(".bl-felt")).to_have_text(felt, use_inner_text=True)
    reader.page.reload()
    expect(reader.live("Play(").locator(".bl-felt")).to_have_text(felt, use_inner_text=True)


@pytest.mark.thorough
def test_in_jupyterlab_a_deal_outlasts_its_kernel(lab):
    lab.lesson("play")
    table = lab.widgets.first
    check_pace(table)
    lab.click(table, "Next deal")
    felt = table.locator(".bl-felt").inner_text()
    lab.lesson("play")
    expect(table.locator(".bl-felt")).to_have_text(felt, use_inner_text=True)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_strategy_card_prints_on_one_page(reader, paper):
    printed = reader.open("strategy-card").page.pdf(format=paper)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1


def test_marks_typed_with_tab_between_them_all_reach_the_gradebook(lesson):  # noqa: F811
    teacher = lesson.teacher
    for name in ("Ana", "Bo", "Cy"):
        lesson.join(name)
    sees(teacher, "3 learners joined")
    go(teacher, "Gradebook")
    teacher.page.locator(".cell[data-live]").wait_for()
    teacher.page.get_by_text("Add a column of your own").click()
    teacher.page.get_by_label("Name").fill("Project")
    press(teacher, "Add the column")
    teacher.page.get_by_label("Mark for Ana").focus()
    for mark in ("71", "82.5", "93"):
        teacher.page.keyboard.type(mark, delay=60)
        teacher.page.keyboard.press("Tab")
    press(teacher, "Back to the gradebook")
    for total in ("71.0%", "82.5%", "93.0%"):
        sees(teacher, total)
    assert teacher.violations() == []
    go(teacher, "Progress")
    for heading in ("Cost", "Last active"):
        expect(teacher.page.get_by_role("columnheader", name=heading)).to_be_in_viewport(ratio=1)
