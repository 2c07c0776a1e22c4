import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def test_the_calculator_works_by_mouse_and_by_keyboard(lab):
    calculator = lab.cells("widgets.EquityCalculator()")
    first = calculator.get_by_role("progressbar", name="Player 1's share")
    expect(first).to_have_attribute("aria-valuenow", "39")
    calculator.get_by_role("slider", name="Draws left").focus()
    lab.page.keyboard.press("ArrowLeft")
    expect(first).to_have_attribute("aria-valuenow", "29")
    lab.click(calculator, "king of diamonds")
    lab.click(calculator, "four of clubs")
    expect(first).to_have_attribute("aria-valuenow", "100")
    lab.click(calculator, "Add a player")
    calculator.get_by_label("Cards or range").fill("nine badugi or better")
    lab.page.keyboard.press("Enter")
    expect(calculator.get_by_alt_text("3: nine badugi or better")).to_be_visible()
    assert lab.violations() == []


def test_the_solver_keeps_up_with_its_slider(lab):
    solver = lab.cells("widgets.LastRoundSolver()")
    solver.get_by_role("slider", name="Chips in the pot").focus()
    for _ in range(3):
        lab.page.keyboard.press("ArrowRight")
    expect(solver).to_contain_text("10% of the first player's bets are bluffs")
    solver.get_by_label("Situation").select_option("A pat hand that may be a snow")
    expect(solver).to_contain_text("four times in five")
    solver.get_by_text("The rest of the betting").click()
    lab.width(400)
    assert (lab.violations(), lab.overflowing()) == ([], [])
