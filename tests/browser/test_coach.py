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
