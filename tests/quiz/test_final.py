"""The 24-question quiz: its keys come out of the evaluator and the engine."""

import json
import re
from collections import Counter

import pytest

from badugi_lessons import BADUGI, Call, Check, Deal, Draw, Hand, evaluate, quiz, winners
from badugi_lessons._util.words import NUMBER_WORDS
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz import MISCONCEPTIONS
from badugi_lessons.course.quiz.drills import SKILLS
from badugi_lessons.game.cards import DECK, clash

FINAL = quiz.load("final")


def hands(text):
    return [Hand(cards) for cards in re.findall(r"\[(.*?)\]", text)]


def check(question_id, is_right):
    for option in FINAL.question(question_id).options:
        assert bool(is_right(option.text)) == option.correct, option.text


def test_twenty_of_twenty_four_pass_and_each_has_four_options():
    assert (FINAL.pass_mark, [len(q.options) for q in FINAL.questions]) == (20, [4] * 24)


def test_the_best_hand_and_the_strongest_badugi():
    check("best-hand", lambda text: evaluate(*hands(text)).place == 1)
    offered = [evaluate(*hands(o.text)) for o in FINAL.question("strongest").options]
    assert {value.size for value in offered} == {4}
    best = min(value.place for value in offered)
    check("strongest", lambda text: evaluate(*hands(text)).place == best)


def test_the_badugi_and_the_cards_that_clash():
    check("pick-badugi", lambda text: evaluate(*hands(text)).size == 4)
    check("clash", lambda text: clash(*hands(text)[0]))


def test_the_values_of_hands():
    for question_id in ("value-hearts", "value-clubs"):
        value = evaluate(*hands(FINAL.question(question_id).text))
        check(question_id, lambda text, value=value: text.lower() == str(value).lower())
    size = evaluate(*hands(FINAL.question("one-suit").text)).size
    check("one-suit", lambda text: text == f"A {NUMBER_WORDS[size]}-card hand")


@pytest.mark.parametrize(
    ("question_id", "values", "key"),
    [
        ("badugi-or-three", ["badugi 9-7-5-2", "three-card 3-2-A"], "The badugi wins"),
        ("two-badugis", ["badugi 7-6-5-4", "badugi 8-6-4-2"], "7-6-5-4 wins"),
        ("two-or-three", ["three-card Q-J-9", "two-card 2-A"], "The three-card hand wins"),
    ],
)
def test_the_showdowns(question_id, values, key):
    shown = hands(FINAL.question(question_id).text)
    [winner] = winners(shown)
    assert [str(evaluate(shown[seat])) for seat in (winner, 1 - winner)] == values
    assert not set(shown[0]) & set(shown[1])
    check(question_id, lambda text: text.startswith(key))


def test_the_shape_of_a_deal():
    deal, order = Deal.new(seed=1), []
    check("deal-size", lambda text: text.lower() == NUMBER_WORDS[len(deal.hands[0])])
    while not deal.is_over:
        step = "draw" if deal.legal.drawing else "bet"
        order += [step] * (order[-1:] != [step])
        deal = deal.after(Draw() if step == "draw" else Call() if deal.legal.to_call else Check())
    check("order-of-play", lambda text: text.lower() == ", ".join([*order, "showdown"]))
    check("draws", lambda text: text.lower() == NUMBER_WORDS[order.count("draw")])
    check("community", lambda text: (text == "None") == (not deal.view(0).shared))
    [doubles] = [n for n in (1, 2, 3) if BADUGI.bet_size(n) == 2 * BADUGI.bet_size(n - 1)]
    check("bets-double", lambda text: BADUGI.streets[doubles].name.lower() in text)


def test_the_examples_in_the_explanations():
    assert evaluate("7c 6d 5h Kh").beats(evaluate("8c 2d Ah Kh"))
    assert evaluate(*hands(FINAL.question("seven-badugi").explanation)).ranks == (7, 5, 3, 1)
    assert str(evaluate(DECK[:4])) == "one-card A"


@pytest.mark.parametrize("pick", [max, min])
def test_choosing_by_length_does_no_better_than_chance(pick):
    score = 0
    for question in FINAL.questions:
        length = pick(len(option.text) for option in question.options)
        tied = [option.correct for option in question.options if len(option.text) == length]
        score += sum(tied) / len(tied)
    assert 3 <= score <= 8


def test_the_key_is_as_often_in_one_place_as_in_another():
    assert set(Counter(q.options.index(q.key) for q in FINAL.questions).values()) == {6}
    learners = (quiz.start("final", f"Learner {n:02}") for n in range(40))
    places = Counter(q.options.index(q.key) for a in learners for q in a.questions)
    assert all(200 < places[place] < 280 for place in range(4))


def test_every_misconception_has_words():
    named = {option.misconception for q in FINAL.questions for option in q.options}
    assert named - {""} <= set(MISCONCEPTIONS)


def test_every_link_leads_to_a_heading():
    for target in {item.lesson for item in (*FINAL.questions, *SKILLS.values())}:
        name, heading = target.split("#")
        cells = json.loads((lessons.NOTEBOOKS / name).read_bytes())["cells"]
        lines = [line.strip() for cell in cells for line in cell["source"] if line[:2] == "##"]
        assert heading in [line.lstrip("# ").replace(" ", "-") for line in lines], target
