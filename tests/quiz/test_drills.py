"""Set BADUGI_THOROUGH=1 to check 10,000 questions of each kind, not 450."""

import os
import random
from collections import Counter
from itertools import islice

import pytest

from badugi_lessons import BadugiError, Hand, evaluate, quiz
from badugi_lessons.course.quiz import MISCONCEPTIONS
from badugi_lessons.course.quiz.bank import short_hash
from badugi_lessons.course.quiz.drills import SKILLS, content_hash, drawing, misconceptions
from badugi_lessons.course.quiz.generated import GENERATED_KINDS
from badugi_lessons.course.quiz.validation import build_bank

from . import solving

EACH_LEVEL = 3334 if os.environ.get("BADUGI_THOROUGH") else 150


def some(kind, level, number=EACH_LEVEL, seed=1):
    return list(islice(quiz.drill(kind, level, seed), number))


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("kind", SKILLS)
def test_exactly_one_option_is_right_and_nothing_repeats(kind, level):
    questions = some(kind, level)
    assert len(set(map(content_hash, questions))) == len(questions)
    for question in questions:
        marks = [option.correct for option in question.options]
        assert marks.count(True) == 1
        assert solving.right_options(kind, question) == marks, question
        assert (
            len(
                {
                    frozenset(o.text.strip("[]").split()) if "[" in o.text else o.text
                    for o in question.options
                }
            )
            == len(marks)
            > 1
        )
        for option in question.options:
            assert option.correct or MISCONCEPTIONS[option.misconception] in option.feedback
        if kind != "count-outs":  # There the thrown card is shown twice.
            Hand([card for hand in solving.hands(question.text) for card in hand])
    positions = Counter(question.options.index(question.key) for question in questions)
    assert max(positions.values()) < 0.5 * len(questions)


@pytest.mark.parametrize(
    ("cards", "belief", "misread"),
    [
        ("As 2h 3d 3c", "pair-kills-both", "two-card 2-A"),
        ("As 2s 3s 4h", "suit-kills-all", "one-card 4"),
        ("Ac Ad 2c 3h", "lowest-of-suit", "two-card 3-A"),
        ("Ac 5c 7h 9s", "aces-high", "three-card 9-7-5"),
        ("Ac 5c 7h 9s", "highest-is-dead", "three-card 7-5-A"),
        ("2h 3h 4s 5c", "keeps-higher", "three-card 5-4-3"),
        ("2h 3h 4s 5c", "suits-ignored", "badugi 5-4-3-2"),
        ("2s 5c 5d 8h", "pairs-count", "badugi 8-5-5-2"),
    ],
)
def test_a_belief_misreads_a_hand_in_its_own_way(cards, belief, misread):
    assert (
        misconceptions.hand_name(dict(misconceptions.misreadings(evaluate(cards)))[belief])
        == misread
    )


@pytest.mark.parametrize(
    ("winner", "loser", "belief"),
    [
        ("7c 6h 5d 4s", "8c 6d 4h 2s", "from-the-bottom"),
        ("7c 6h 5d 4s", "8c 3d 2h As", "by-sum"),
        ("Kc Qh 5d 4s", "3c 2d Ah Kh", "low-beats-size"),
        ("Kc Qh 5d 4s", "3c 2d Ah Kh", "badugi-beats-most"),
        ("Ac 2d 3h 4s", "8c 6d 4h 2s", "runs-count"),
        ("Ac 2d 3h 5s", "8c 6d 4h 2s", "aces-high"),
        ("Ac Ad Ah As", "9s Ts Js Qs", "quads-worst"),
    ],
)
def test_a_belief_picks_the_loser(winner, loser, belief):
    judge, good, bad = misconceptions.SORT_KEYS[belief], evaluate(winner), evaluate(loser)
    assert good.beats(bad) and judge(bad) < judge(good)


def test_one_hand_is_not_offered_twice_in_different_orders(monkeypatch):
    hands = ["Ac 2d 3h 4s", "Kc Kd Ks 8h", "8h Kc Kd Ks", "Ac 2c 3h 4s", "Ac 5c 7h 9s"]
    values = map(evaluate, hands)
    monkeypatch.setattr(drawing, "tricky_hand", lambda *_: next(values))
    monkeypatch.setattr(drawing, "hand_of_size", lambda *_: next(values))
    draft = drawing.read_the_draw(random.Random(1), 1)
    assert [mistake.answer[1:-1] for mistake in draft.mistakes] == [hands[1], *hands[3:]]


def test_a_wrong_name_is_its_belief_applied_to_those_very_cards():
    for question in some("name-the-hand", 3, 100):
        value = evaluate(*solving.hands(question.text))
        for option in set(question.options) - {question.key}:
            misread = misconceptions.hand_name(misconceptions.READINGS[option.misconception](value))
            assert misread.lower() == option.text.lower()


def test_tricky_hands_come_far_more_often_than_a_deck_deals_them():
    def tangled(hands):
        return sum(misconceptions.is_tangled(evaluate(hand)) for hand in hands) / len(hands)

    rng = random.Random(1)
    by_chance = tangled([rng.sample(solving.DECK, 4) for _ in range(2000)])
    easy, hard = ([solving.hands(q.text)[0] for q in some("name-the-hand", n, 200)] for n in (1, 3))
    assert tangled(easy) == 0 and tangled(hard) > 4 * by_chance > 0
    assert sum("split" in q.key.text for q in some("who-wins", 3, 200)) > 20


def test_the_mock_exam_has_the_topics_of_the_quiz_and_is_new_each_time():
    topics = Counter(question.topic for question in quiz.load("final").questions)
    mocks = [quiz.load(f"mock-{seed}") for seed in range(8)]
    for mock in mocks:
        assert (mock.pass_mark, Counter(q.topic for q in mock.questions)) == (20, topics)
    assert len({content_hash(q) for mock in mocks for q in mock.questions}) == 8 * 24


@pytest.mark.parametrize("name", GENERATED_KINDS)
def test_a_generated_quiz_is_a_sound_bank_that_its_id_rebuilds(name):
    bank = quiz.load(f"{name}-7")
    assert build_bank(bank.to_data(), name) == bank == quiz.load(bank.id)


def test_a_seed_gives_the_same_quiz_on_any_machine():
    """If this has to change, hand-ins for the old quizzes will be reported as edited."""
    state = random.getstate()
    for names, expected in (
        (GENERATED_KINDS[:16], "50842619604fa9a9"),
        (GENERATED_KINDS[16:], "95e049d22a7eaa91"),
    ):
        prints = [q.fingerprint for name in names for q in quiz.load(f"{name}-1").questions]
        assert short_hash(prints) == expected
    assert random.getstate() == state


def test_an_unknown_drill_or_level_is_named():
    with pytest.raises(BadugiError, match=r"no drill 'who'.*who-wins"):
        quiz.drill("who")
    with pytest.raises(BadugiError, match="from 1 to 3, not 4"):
        quiz.drill("who-wins", 4)
