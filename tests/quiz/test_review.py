from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from badugi_lessons import quiz
from badugi_lessons.progress import learner
from badugi_lessons.quiz import Progress, memory, workout
from badugi_lessons.quiz.drills import SKILLS
from badugi_lessons.quiz.memory import Memory
from badugi_lessons.quiz.workout import DUE, Workout

from .sitting import sit, wrong


@pytest.fixture
def clock(monkeypatch):
    time = [datetime(2030, 1, 1, tzinfo=UTC)]
    for module in (learner, workout):
        monkeypatch.setattr(module, "now", lambda: time[0])
    return time


def test_a_missed_question_returns_at_growing_gaps_until_it_is_missed_again(clock):
    [missed] = sit(quiz.start("final"), 23).finish().missed
    assert Workout(DUE).question is None
    gaps = []
    for right in (True, True, True, True, False, True):
        [review] = Memory(Progress()).reviews()
        gaps.append(review.due - clock[0])
        clock[0] = review.due
        sitting = Workout()
        assert sitting.is_review and sitting.question.id == missed.id
        sitting.answer(missed.key if right else wrong(missed))
    assert gaps[:5] == sorted(set(gaps[:5])) and gaps[4] > timedelta(days=2)
    assert gaps[0] <= gaps[5] < timedelta(hours=1)


def test_a_missed_skill_returns_with_new_cards_at_the_same_level(clock):
    sitting = Workout("dead-card", 3)
    first = sitting.question
    sitting.answer(wrong(first))
    clock[0] += timedelta(hours=1)
    again = Workout(DUE)
    assert again.item == "dead-card" and again.question.text != first.text
    again.answer(again.question.key)
    assert [entry["level"] for entry in Progress().entries("practice")] == [3, 3]


def test_a_missed_mock_question_counts_against_its_skill():
    sit(quiz.start("mock"), 23).finish()
    assert [review.item for review in Memory(Progress()).reviews()] == ["what-to-bet"]


def test_an_exam_shows_in_neither_reviews_nor_mastery_until_it_is_finished():
    attempt = sit(quiz.start("final", mode="exam"), 20)
    assert Memory(Progress()).reviews() == Memory(Progress()).mastery() == []
    attempt.finish()
    assert len(Memory(Progress()).reviews()) == 4


def test_mastery_is_the_latest_ten_answers_weakest_first():
    for number in range(15):
        memory.record(Progress(), "who-wins", number > 6, "Comparing hands", 1)
    memory.record(Progress(), "whose-turn", False, "Betting", 1)
    assert Memory(Progress()).mastery() == [("Betting", 0, 1), ("Comparing hands", 8, 10)]


def test_the_mix_leans_toward_weak_skills_and_keeps_to_the_core(clock):
    for kind, skill in SKILLS.items():
        for _ in range(4 * skill.core):
            memory.record(Progress(), kind, kind != "whose-turn", skill.topic, 1)
    sitting, kinds = Workout(), Counter()
    for _ in range(120):
        kinds[sitting.item] += 1
        sitting.next()
    assert kinds.most_common(1)[0][0] == "whose-turn" and len(kinds) > 8
    assert all(SKILLS[kind].core for kind in kinds)
