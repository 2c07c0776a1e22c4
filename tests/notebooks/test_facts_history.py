"""Holds what lesson 12 says, and the keys of its questions, to the package."""

import re
from decimal import Decimal
from itertools import accumulate

import pytest

from badugi_lessons import Call, Check, Draw, Fold, Hand, RaiseTo, coach, evaluate, quiz
from badugi_lessons._util.words import join_words
from badugi_lessons.course import lessons
from badugi_lessons.course.widgets.play.hand_review import HANDS_IN_FIRST_SEARCH
from badugi_lessons.game.engine.events import Drew
from badugi_lessons.study import history
from badugi_lessons.study.history.record import Unit
from tests.history.files import one, stars
from tests.notebooks.questions import key
from tests.playing import of_kind

LESSON = (lessons.NOTEBOOKS / "12_review_your_hands.ipynb").read_text("utf-8")


@pytest.fixture(scope="module")
def hands():
    return history.load(lessons.NOTEBOOKS / "simulated_hands.phhs")


def test_the_sample_is_whole_and_labelled_as_simulated(hands):
    assert f"Here are {len(hands.records)} hands" in LESSON and not hands.skipped
    assert all(record.event.startswith("Simulated") for record in hands.records)
    assert hands.results().player == "Learner 01"
    assert {record.deal.rules.big_bet for record in hands.records} == {8}
    assert "A big bet is 8 chips" in LESSON and f"first {HANDS_IN_FIRST_SEARCH} hands" in LESSON


def test_hand_five(hands):
    record = hands.records[4]
    draws = of_kind(record.deal, Drew)
    assert [len(e.new) for e in draws if e.seat == record.owner] == [1, 1, 1]
    assert [len(e.new) for e in draws if record.players[e.seat] == "Fox"] == [2, 0, 0]
    assert f"lost {-record.net[record.owner]} chips" in LESSON
    *earlier, last = coach.review(record.deal, record.owner).decisions
    assert [d.verdict for d in earlier if isinstance(d.action, Draw)] == ["good"] * 3
    assert {evaluate(d.view.hand).ranks for d in [*earlier, last]} == {(4, 2, 1)}
    assert (last.action, last.verdict) == (Call(), "good")
    assert {option.action for option in last.advice.options if option.is_in_mix} == {Call(), Fold()}
    assert (last.view.hand, last.view.legal.to_call, last.view.pot) == (Hand("Ah 2d 4c Ad"), 8, 56)
    [mistake] = [decision for decision in earlier if decision.verdict == "mistake"]
    assert (mistake.view.street, mistake.action, mistake.better) == (0, Check(), RaiseTo(8))
    assert mistake.cost > last.cost and len(mistake.view.opponents) == 3
    assert last.advice.pot_odds == 1 / 8 == pytest.approx(last.advice.equity, abs=0.02)
    assert key("review-exercises", "last-call") == "If over 1 such bet in 8 is a bluff"


def test_the_winnings_swing_and_their_margin(hands):
    results = hands.results()
    running = list(accumulate(results.big_bets))
    assert min(running) < -5 and max(running) > 5
    assert f"margin is about {results.margin:.0f} big bets" in LESSON
    assert f"still leave about {results.margin / 10:.0f} big bets" in LESSON
    assert results.margin > 10 * abs(results.win_rate)


def test_four_times_the_hands_halves_the_margin(hands):
    results = hands.results()
    longer = history.Results(results.player, results.hands * 4, 0)
    student = 1.966 / 1.984  # Student's t for 400 hands, and for 100.
    assert longer.margin == pytest.approx(student * results.margin / 2, rel=0.01)
    assert key("review", "halve-the-margin") == f"{500 * 4:,}"


def test_the_few_dealt_badugis_did_worst(hands):
    groups = hands.results().by_starting_hand()
    assert groups["per hand"].idxmin() == "badugi" and groups.loc["badugi", "big bets"] < 0
    numbers = join_words(map(str, hands.results().table().query("start == 'badugi'").index))
    assert f"hands {numbers}" in LESSON
    spread = hands.results().margin / 100 * 10  # The margin of a single hand.
    for option in quiz.load("review-exercises").question("small-group").options:
        loss, number = (float(n.replace(",", "")) for n in re.findall(r"\d[\d.,]*", option.text))
        assert option.correct == (loss > spread / number**0.5)


def test_the_worst_leak_is_the_costliest_in_all():
    def in_all(option):
        times, cost = re.findall(r"[\d.]+", option.text)
        return int(times) * Decimal(cost)

    question = quiz.load("review-exercises").question("worst-leak")
    assert max(question.options, key=in_all) == question.key
    assert sorted(map(in_all, question.options)) == [3, 4, 6]


def test_a_result_after_rake():
    play = (
        "A: posts small blind 25; B: posts big blind 50; 0; C: raises 50 to 100; A: calls 75; "
        "B: raises 50 to 150; C: calls 50; A: folds; 1; B: stands pat; C: stands pat; B: bets 50; "
        "C: folds; Uncalled bet (50) returned to B; B collected 380 from pot"
    )
    record = one(stars([500] * 3, play, 400, rake=20, game="Badugi Limit (50/100)"))
    assert key("review-exercises", "rake") == f"{record.net[1]:+}"


def test_a_win_rate_and_an_amount_in_cents():
    assert key("review", "win-rate") == str(80 // 8 * 100 // 200)
    assert key("review", "cents") == Unit(True, "euros").write(350)
    assert Unit(cents=True).from_decimal(Decimal("0.25")) == 25 and "0.25 shows as 25" in LESSON
