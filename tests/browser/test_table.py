import pytest
from playwright.sync_api import expect

from badugi_lessons import course


def test_the_first_deal_by_mouse_and_then_a_link_on_the_map(lab):
    lab.lesson(course.LESSONS[0].notebook)
    table = lab.widgets.first
    table.get_by_role("button", name="Call 2").dblclick()
    for name in ("king of diamonds", "Draw 1", "Check", "nine of hearts", "Draw 1", "Bet 8"):
        lab.click(table, name)
    lab.click(table, "Stand pat")
    lab.click(table, "Bet 8")
    expect(table).to_contain_text("You win the pot of 40")
    assert lab.violations() == []
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    lab.widgets.last.get_by_role("link", name="1. The rules").click()
    expect(lab.page.get_by_role("heading", name="1. The rules")).to_be_in_viewport()
    lab.until_live()
    lab.page.keyboard.press("PageDown")  # The keyboard has come along.
    expect(lab.page.get_by_role("heading", name="1. The rules")).not_to_be_in_viewport()


def test_the_keyboard_plays_and_triggers_no_shortcut(lab):
    table = lab.cells("widgets.GuidedHand()", "widgets.HandPicker()", "widgets.RaiseCalculator()")
    cells = lab.page.locator(".jp-Notebook .jp-Cell")

    def press(*keys):
        for key in keys:
            lab.page.keyboard.press(key)
            lab.settle()

    table.get_by_role("button", name="Call 2").focus()
    press("d", "d", "a", "Enter")
    expect(table.get_by_role("button", name="ace of spades")).to_be_focused()
    press("Tab", "Tab", "Tab", "Space", "x", "m")
    expect(table.get_by_role("button", name="king of diamonds", pressed=True)).to_be_focused()
    press("Tab", "Enter")
    expect(table.get_by_role("button", name="Check")).to_be_focused()
    expect(table.locator("[aria-live]")).to_contain_text("nine of hearts")

    picker = lab.widgets.nth(1)
    picker.get_by_role("button", name="ace of clubs").focus()
    press("Space", "ArrowDown", "ArrowRight", "Space")
    expect(picker).to_contain_text("Badugi 9-7-5-2")
    picker.get_by_role("textbox").fill("")
    lab.page.keyboard.type("ad dd")
    press("Enter")
    expect(picker).to_contain_text("'dd' has an unknown rank")

    lab.widgets.nth(2).get_by_role("slider").last.focus()
    press("ArrowRight", "d", "d", "ArrowRight")
    expect(lab.widgets.nth(2)).to_contain_text("from 24 to 56")
    lab.widgets.nth(2).get_by_text("The big blind is 4").click()
    press("a", "a", "d", "d")
    expect(cells).to_have_count(4)


def test_a_full_table_fits_a_narrow_page_through_to_the_showdown(lab):
    table = lab.cells("from badugi_lessons import RAZZDUGI\nwidgets.Table(RAZZDUGI, 8, seed=1)")
    lab.width(400)
    while not table.get_by_role("button", name="Next deal").count():
        table.locator("[data-act=call]").click()
        lab.settle()
        assert lab.overflowing() == []
    assert lab.violations() == []


def test_a_saved_notebook_opens_with_stills_and_no_errors(lab):
    lab.cells("widgets.Table()")
    lab.command("docmanager:save")
    lab.open(lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")[:-6])
    expect(lab.page.get_by_text("This is a still picture")).to_be_visible()


@pytest.mark.parametrize("run", [False, True])
def test_cards_stay_inside_their_seats_on_a_narrow_page(lab, run):
    spilt = """[...document.querySelectorAll(".bl-seat span[title]")]
        .map((card) => [card, card.closest(".bl-seat")].map((x) => x.getBoundingClientRect()))
        .map(([card, seat]) => card.left < seat.left || card.right > seat.right)"""
    for lesson in ("03_betting", "11_variants"):
        if run:
            lab.lesson(lesson)
        else:
            lab.open(lab.copy(lesson, lambda cells: cells[0].update(source="Not a lesson")))
            lab.page.locator(".bl-seat").first.wait_for(state="attached")
            lab.page.evaluate("jupyterapp.shell.collapseLeft()")
        lab.width(400)
        assert set(lab.page.evaluate(spilt)) == {False}
