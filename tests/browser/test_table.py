import pytest
from playwright.sync_api import expect

from badugi_lessons.course import lessons

pytestmark = pytest.mark.thorough


def test_the_first_deal_by_mouse_and_then_a_link_on_the_map(lab):
    lab.lesson(lessons.LESSONS[0].notebook)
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


def together(page, table):
    """Whether the whole felt and the buttons under it can be in view at once."""
    table.locator(".bl-felt").evaluate("felt => felt.scrollIntoView()")
    for part in (".bl-felt", ".bl-moves"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.995)


def play_by_keys(page, table, settle, each_turn):
    table.locator(".bl-pot").click()
    while not table.get_by_role("button", name="Next deal").count():
        each_turn()
        for key in "4d" if table.locator("[data-act=draw]").count() else "c":
            page.keyboard.press(key)
            settle()
    each_turn()


def test_keys_play_whole_deals_and_every_table_is_in_view_on_a_laptop(lab):
    table = lab.cells("widgets.Table(seed=3)")
    lab.width(1280, 720)
    table.get_by_text("Change the table").click()
    for players in "2345678":
        table.get_by_label("Players").select_option(players)
        lab.settle()
        together(lab.page, table)
    play_by_keys(lab.page, table, lab.settle, lambda: together(lab.page, table))
    expect(table).to_contain_text("You discard")
    for key, then in (("u", "Your"), ("c", "You end"), ("n", "Deal 2"), ("r", "You raise")):
        lab.page.keyboard.press(key)
        expect(table).to_contain_text(then)
        lab.settle()
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


def test_a_full_table_is_in_view_on_a_phone(reader):
    reader.page.set_viewport_size({"width": 390, "height": 844})
    table = reader.open("play").live("widgets.Play(")
    table.get_by_text("Change the table").click()
    table.get_by_label("Players").select_option("8")
    reader.settle()
    play_by_keys(reader.page, table, reader.settle, lambda: together(reader.page, table))
    assert not reader.overflows()


def test_tabbing_back_to_the_buttons_brings_the_whole_table_into_view(reader):
    reader.page.set_viewport_size({"width": 1280, "height": 720})
    table = reader.open("play").live("widgets.Play(")
    table.get_by_role("group", name="What has happened").focus()
    table.locator(".bl-moves").evaluate("moves => moves.scrollIntoView()")
    expect(table.locator(".bl-felt")).not_to_be_in_viewport(ratio=0.9)
    reader.page.keyboard.press("Shift+Tab")
    for part in (".bl-felt", ".bl-moves"):
        expect(table.locator(part)).to_be_in_viewport(ratio=0.995)


def test_the_first_deal_needs_no_scrolling(lab, reader):
    lab.width(1280, 800)
    lab.lesson(lessons.LESSONS[0].notebook)
    reader.page.set_viewport_size({"width": 1280, "height": 800})
    for page in (lab.page, reader.open(lessons.LESSONS[0].notebook).page):
        expect(page.get_by_role("button", name="Call 2")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", 2), ("reduce", 0)])
def test_only_the_cards_just_drawn_move_and_only_if_wanted(reader, wish, moves):
    reader.page.emulate_media(reduced_motion=wish)
    table = reader.open(lessons.LESSONS[0].notebook).live("GuidedHand")
    reader.until_still()
    table.evaluate("host => { window.moved = 0; host.onanimationstart = () => window.moved += 1 }")
    for name in ("Call 2", "king of diamonds", "Draw 1"):  # Owl draws one card, and so do you.
        reader.click(table, name)
        reader.until_still()
    assert reader.page.evaluate("moved") == moves
