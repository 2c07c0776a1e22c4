import pytest
from playwright.sync_api import expect


def test_a_hint_a_mistake_and_its_replay_after_a_restart(lab):
    table = lab.cells("widgets.CoachedTable()")
    lab.click(table, "Hint")
    expect(table).to_contain_text("The coach would raise to 8")
    lab.click(table, "Fold")
    expect(table).to_contain_text("1 mistake in 1 decision")
    expect(table.get_by_role("img", name="After 1 deal")).to_be_visible()
    assert lab.violations() == []

    lab.restart()
    table.get_by_text("Your costliest mistakes").click()
    lab.click(table, "Replay mistake 1")
    lab.click(table, "Raise to 8")
    expect(table).to_contain_text("Good.")
    table.get_by_text("The numbers").click()
    lab.width(400)
    assert lab.violations() == [] and lab.overflowing() == []


@pytest.mark.thorough
def test_the_study_tools_by_mouse_and_keyboard(lab):
    explorer = lab.cells("widgets.Explorer()")
    for label in ("Raise", "Call", "Draw two"):
        explorer.get_by_role("button", name=label).last.click()
        lab.settle()
    expect(explorer).to_contain_text("First draw: the button to draw")
    explorer.get_by_label("Look up a hand").fill("As 2h 7d Kd")
    lab.page.keyboard.press("Enter")
    expect(explorer).to_contain_text("Three-card 7-2-A")

    editor = lab.cells("widgets.SpotEditor()")
    editor.get_by_label("As text").fill("As 2h 3d Qh; raise, call / draw 1, pat / check, bet")
    expect(editor).to_contain_text("stands pat")
    lab.click(editor, "Ask the coach")
    expect(editor).to_contain_text("from the solution")

    puzzles = lab.cells("widgets.Puzzles()")
    puzzles.get_by_label("Theme").select_option("Breaking")
    lab.click(puzzles, "Stand pat")
    expect(puzzles).to_contain_text("of 1 right so far")
    lab.width(400)
    assert lab.violations() == [] and lab.overflowing() == []
