import pytest
from playwright.sync_api import expect

from tests.history.files import CASH, TOURNAMENT

pytestmark = pytest.mark.thorough


def test_a_learner_uploads_and_pastes_hands_and_steps_through_one(lab):
    review = lab.cells("widgets.HandReview()")
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": CASH.encode("utf-16")}
    review.get_by_label("Your history files").set_input_files(file)
    expect(review).to_contain_text("mine.txt: 2 hands of Badugi, none skipped.")
    lab.click(review, "Next ▶")
    expect(review).to_contain_text("Zoë's decisions so far")

    review.get_by_text("Or paste hands as text").click()
    review.get_by_label("Hand history").fill(TOURNAMENT)
    lab.click(review, "Read these hands")
    expect(review).to_contain_text("3 hands of Badugi")
    expect(review.get_by_label("Hand history")).to_have_value("")

    review.get_by_label("Hand (of 3)").fill("2001")
    lab.page.keyboard.press("Enter")
    expect(review).to_contain_text("hand 2001")
    lab.click(review, "Results")
    expect(review).to_contain_text("+0.19 USD")
    assert lab.violations() == []
    lab.width(400)
    assert lab.overflowing() == []
