import re

import pytest

from badugi_lessons import BADUGI, RAZZ, BadugiError, Call, Deal, Fold, widgets
from badugi_lessons.course.widgets.play import hand_review
from badugi_lessons.study import history
from tests.history.files import CASH, PHH, SAMPLES, TOURNAMENT, changed
from tests.pages import words
from tests.playing import play_out


def blunders():
    """Three short hands, in which the button folds or limps with the best hand there is."""
    start = Deal.new(stacks=[200] * 3, hands=[None, None, "As 2h 3d 4c"], seed=1)
    junk = Deal.new(stacks=[200] * 3, hands=[None, None, "Ks Kh Qs Qh"], seed=1)
    deals = [
        junk.after(Fold(), Fold()),
        start.after(Call(), Fold(), Fold()),
        start.after(Fold(), Fold()),
    ]
    return history.loads(history.dumps(deals))


def test_it_shows_only_what_the_owner_saw_until_the_showdown():
    review = widgets.HandReview(SAMPLES / "cash.txt")
    assert "king of diamonds" in review.html and "seven of spades" not in review.html
    review.step = len(review.steps) - 2
    assert "seven of spades" not in review.html
    review.press("move", 1)
    assert "seven of spades" in review.html
    assert "rake of 0.20 USD from the pot. Zoë's result: +0.44 USD." in words(review)


def test_it_says_that_a_chip_is_a_cent_only_for_cash():
    assert "one cent: 25 means 0.25 USD" in words(widgets.HandReview(history.loads(CASH)))
    assert "one cent" not in words(widgets.HandReview(history.loads(TOURNAMENT)))


def test_the_verdict_comes_after_the_decision():
    review = widgets.HandReview(blunders(), "Player 3", hand=3)
    assert "What would you do?" in words(review) and "Better:" not in words(review)
    review.press("move", 1)
    assert "Better:" in words(review)


def test_mistakes_are_found_a_batch_at_a_time_and_lead_to_their_decision(monkeypatch):
    monkeypatch.setattr(hand_review, "HANDS_IN_FIRST_SEARCH", 2)
    review = widgets.HandReview(blunders(), "Player 3", page="mistakes")
    assert "in the first 2 hands" in words(review) and "Hand 3" not in words(review)
    review.press("search")
    assert "in 3 hands" in words(review) and "more" not in words(review)
    table = review.mistakes()
    assert list(table.loc[0, ["hand", "cards", "did"]]) == [3, "A♠ 2♥ 3♦ 4♣", "fold"]
    assert table["cost"].is_monotonic_decreasing and 1 not in list(table["hand"])
    review.press("mistake", re.search('data-act="mistake" data-value="(.*?)"', review.html)[1])
    assert (review.page, review.hand_index) == ("hands", 2) and "What would you do?" in words(
        review
    )


def test_uploads_and_pastes_add_up_and_a_bad_file_loses_nothing():
    review = widgets.HandReview()
    review.press("upload", "mine.txt", changed(CASH, "Owl: folds \n", "").encode("utf-16"))
    assert "1 hand of Badugi, 1 skipped" in words(review) and "mine.txt, line 16" in words(review)
    review.press("upload", "photo.txt", b"\x89PNG")
    review.press("text", "not a history")
    review.press("paste")
    assert "That did not work" in words(review) and "not a history" in words(review)
    review.press("text", TOURNAMENT)
    review.press("paste")
    assert "2 hands of Badugi, 2 skipped" in words(review) and "'photo.txt' holds no" in words(
        review
    )
    review.press("clear")
    assert review.html == widgets.HandReview().html
    with pytest.raises(BadugiError, match="no hands"):
        review.mistakes()


def test_a_hand_is_found_by_its_place_or_its_number():
    review = widgets.HandReview(history.loads(CASH + TOURNAMENT))
    review.press("hand", " #2001 ")
    assert (review.hand_index, review.names[review.seat]) == (2, "Crow")
    review.press("turn", 1)
    review.press("hand", "9")
    assert review.hand_index == 2 and "Type 1 to 3." in words(review)
    review.press("hand", "2")
    assert review.hand_index == 1


def test_what_the_coach_cannot_judge_is_said():
    review = widgets.HandReview(history.loads(PHH), "Hare")
    assert "The file hides Hare's cards" in words(review)
    review.press("page", "mistakes")
    assert "can see Hare's cards" in words(review)
    razz = history.loads(history.dumps(play_out(Deal.new(RAZZ, seed=1))))
    assert "The coach does not know Razz." in words(widgets.HandReview(razz))


def test_the_results_follow_the_chosen_player():
    review = widgets.HandReview(history.loads(CASH), page="results")
    assert "Zoë: +0.4 big bets in 2 hands" in words(review)
    assert "In all after rake: +0.19 USD." in words(review)
    review.press("player", review.history.players.index("Hare"))
    assert "Hare: -3.5 big bets in 1 hand" in words(review)


def test_names_chat_and_file_names_stay_text():
    attack = "<u id=x>$\\x$"
    text = CASH.replace("Zoë", attack).replace("Otter's Pond", attack)
    text = changed(text, "Hare has timed out", f"Hare: {attack}")
    loaded = history.loads(changed(text, "Wren: checks", f"Wren: checks {attack}"), attack)
    assert len(loaded.skipped) == len(loaded.records[0].notes) == 1
    pages = [thing._repr_html_() for thing in (loaded, loaded.records[0], loaded.results())]
    review = widgets.HandReview(loaded)
    review.press("go", len(review.steps) - 1)
    for page in hand_review.PAGES:
        review.press("page", page)
        pages.append(review.html)
    assert all("&lt;u id=x&gt;" in page and "<u id=x" not in page for page in pages)


@pytest.mark.parametrize("wrong", [{"hand": 3}, {"page": "x"}, {"player": "Nobody"}])
def test_a_wrong_argument_is_refused(wrong):
    with pytest.raises(BadugiError):
        widgets.HandReview(history.loads(CASH), **wrong)


def test_a_total_in_chips_says_why_it_can_differ_from_the_one_in_big_bets():
    def folded(small_bet, player):
        deal = Deal.new(BADUGI.but(small_bet=small_bet), [5000] * 2, seed=small_bet).after(Fold())
        return history.dumps(deal, players=["Fox", "Owl"] if player else ["Owl", "Fox"])

    hands = [history.loads(folded(*how)).records[0] for how in [(4, 1), (8, 1), (400, 0)]]
    said = words(history.History("mixed", hands, []).results("Fox"))
    assert "+0.2 big bets" in said and "194 chips" in said and "The stakes differ" in said
    assert "A big bet is 8 chips." in words(history.History("one", hands[:1], []).results("Fox"))
