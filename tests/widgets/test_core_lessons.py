import re
from random import Random

import pytest

from badugi_lessons import Deal, Hand, quiz, widgets
from tests.pages import buttons, sign_in, words


def test_following_the_guide_wins_the_first_deal_with_a_badugi():
    panel = widgets.GuidedHand()
    while not panel.table.deal.is_over:
        step = re.search(r"[Cc]lick (.*?)( on the green|\.)", words(panel))[1].replace(" ", "")
        [control] = [b[1:] for b in buttons(panel) if b[0].replace(" ", "") == step]
        panel.press(*control)
    assert "Badugi 7-4-2-A beats badugi T-9-6-3" in words(panel.html)
    assert "You win the pot of 40" in words(panel.html)


@pytest.mark.parametrize(
    "name", ["GuidedHand", "Dealer", "DrawTrial", "HandPicker", "Judge", "Rankings", "Timeline"]
)
def test_no_run_of_clicks_breaks_a_widget(name):
    panel, rng = getattr(widgets, name)(), Random(1)
    pages = set()
    for _ in range(120):
        panel.press(*rng.choice(buttons(panel))[1:])
        pages.add(panel.html)
    assert len(pages) > 5
    assert not any("did not work" in page for page in pages)


def test_the_picker_takes_clicks_and_typing_and_keeps_the_hand_after_a_slip():
    panel = widgets.HandPicker("Ks 2h 3d 4c")
    panel.press("pick", "As")
    assert panel.hand == Hand("2h 3d 4c As")  # A fifth card takes the place of the oldest.
    panel.press("pick", "As")
    assert "Pick 1 more card" in panel.html
    panel.press("pick", "As")
    assert "Badugi 4-3-2-A Every card counts. Place 1 of 1,092" in words(panel.html)
    panel.press("type", "As As <b>")
    assert "did not work" in panel.html and "&lt;b&gt;" in panel.html
    assert panel.hand == Hand("As 2h 3d 4c")
    panel.press("pick", "As")
    assert "Pick 1 more card." in words(panel.html)


def test_the_judge_stops_at_the_deciding_card():
    panel = widgets.Judge("2s 8c 4h 6d", "6h Ac 8d 5s")
    for _ in range(3):
        panel.press("step")
    assert "six against six. Level." in words(panel.html) and "Wins" not in panel.html
    panel.press("step")
    assert "Third cards: four against five." in words(panel.html) and "Wins" in panel.html


def test_the_timeline_goes_both_ways_and_stops_at_its_ends():
    panel = widgets.Timeline()
    start = panel.html
    panel.press("move", 1)
    assert "Seat 2 raises to 8. Seat 0 may fold, call 6 or raise to 12." in words(panel.html)
    panel.press("go", len(panel.steps) - 1)
    panel.press("move", 1)
    assert "shows" in panel.html and "The deal is over." in panel.html
    panel.press("go", 0)
    panel.press("move", -1)
    assert panel.html == start


def test_a_timeline_from_one_seat_hides_the_others_and_keeps_names_as_text():
    deal = Deal.new(hands=["As 2h 3d 4c", "Ks Qh Jd Tc"])
    page = widgets.Timeline(deal, seat=0, names=["<i>x", "[Kc]"]).html
    assert "ace of spades" in page and "king" not in page and "<i>x" not in page


def test_the_raise_calculator_shows_its_working():
    panel = widgets.RaiseCalculator()
    assert "from 20 to 50" in words(panel.html) and "from 20 to 30" in words(panel.html)
    panel.press("bet", 0)
    assert "Pot limit: you may bet anything from 4 to 20" in words(panel.html)


def test_side_pots_follow_the_stacks():
    panel = widgets.SidePots()
    assert "Side pot 2 × 20 = 40 Fox or Hare Hare takes back 20 chips" in words(panel.html)
    panel.press("owl", 50)
    assert "3 × 30 = 90" in words(panel.html) and "takes back" not in panel.html


def test_the_course_map_follows_the_learner():
    panel = widgets.CourseMap()
    assert "0 of 6 done" in words(panel.html)
    attempt = quiz.start("rules", learner="Ana")
    for question in attempt.questions:
        attempt.answer(question.id, question.key.id)
    attempt.finish()
    sign_in(panel, "Ana")
    assert "1. The rules 10 min Quiz 5/5✓ Done" in words(panel.html)
