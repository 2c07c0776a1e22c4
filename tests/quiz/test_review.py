from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from badugi_lessons import quiz, widgets
from badugi_lessons.course.progress import Store, Workspace, entries, using_workspace
from badugi_lessons.course.quiz import (
    DUE,
    SKILLS,
    Knowledge,
    PracticeRun,
    Progress,
    knowledge,
    practice,
)

from .helpers import restart, sit, store_file, wrong


def record(item, correct, topic="Topic"):
    Progress().log("practice", {"item": item, "correct": correct, "topic": topic, "level": 1})


@pytest.fixture
def clock(monkeypatch):
    time = [datetime(2030, 1, 1, tzinfo=UTC)]
    for module in (entries, knowledge, practice):
        monkeypatch.setattr(module, "now", lambda: time[0])
    return time


def test_a_missed_question_returns_at_growing_gaps_until_it_is_missed_again(clock):
    [missed] = sit(quiz.start("final"), 23).finish().missed
    assert PracticeRun(DUE).question is None
    gaps = []
    for right in (True, True, True, True, False, True):
        [review] = Knowledge.of(Progress()).reminders()
        gaps.append(review.due - clock[0])
        clock[0] = review.due
        run = PracticeRun()
        assert run.is_review and run.question.id == missed.id
        run.answer(missed.key if right else wrong(missed))
    assert gaps[:5] == sorted(set(gaps[:5])) and gaps[4] > timedelta(days=2)
    assert gaps[0] <= gaps[5] < timedelta(hours=1)


def test_a_missed_skill_returns_with_new_cards_at_the_same_level(clock):
    run = PracticeRun("dead-card", 3)
    first = run.question
    run.answer(wrong(first))
    clock[0] += timedelta(hours=1)
    again = PracticeRun(DUE)
    assert again.item == "dead-card" and again.question.text != first.text
    again.answer(again.question.key)
    assert [entry["level"] for entry in Progress().entries("practice")] == [3, 3]


def test_a_missed_mock_question_counts_against_its_skill():
    sit(quiz.start("mock"), 23).finish()
    assert [review.item for review in Knowledge.of(Progress()).reminders()] == ["what-to-bet"]


def test_an_exam_shows_in_neither_reviews_nor_mastery_until_it_is_finished():
    attempt = sit(quiz.start("final", mode="exam"), 20)
    assert Knowledge.of(Progress()).reminders() == Knowledge.of(Progress()).mastery() == []
    attempt.finish()
    assert len(Knowledge.of(Progress()).reminders()) == 4


def test_mastery_is_the_latest_ten_answers_weakest_first():
    for number in range(15):
        record("who-wins", number > 6, "Comparing hands")
    record("whose-turn", False, "Betting")
    assert Knowledge.of(Progress()).mastery() == [("Betting", 0, 1), ("Comparing hands", 8, 10)]


def test_the_mix_leans_toward_weak_skills_and_keeps_to_the_core(clock):
    for kind, skill in SKILLS.items():
        for _ in range(4 * skill.core):
            record(kind, kind != "whose-turn", skill.topic)
    run, kinds = PracticeRun(), Counter()
    for _ in range(120):
        kinds[run.item] += 1
        run.next()
    assert kinds.most_common(1)[0][0] == "whose-turn" and len(kinds) > 8
    assert all(SKILLS[kind].core for kind in kinds)


def test_a_missed_drill_is_due_in_a_minute_whatever_came_before_or_straight_after(clock):
    def due():
        return Knowledge.of(Progress()).missed["who-wins"].due

    for _ in range(3):
        drill = PracticeRun("who-wins")
        drill.answer(wrong(drill.question))
        missed = clock[0]
        for _ in range(4):
            clock[0] += timedelta(seconds=10)
            drill.next()
            drill.answer(drill.question.key)
            assert not drill.is_review and due() == missed + timedelta(minutes=1)
        gaps = []
        for _ in range(3):
            clock[0] = due()
            drill.next()
            assert drill.is_review and PracticeRun().item == "who-wins"
            drill.answer(drill.question.key)
            gaps.append(due() - clock[0])
        assert gaps[0] == timedelta(minutes=10) and timedelta(days=1) <= gaps[1] <= gaps[2]


def test_a_review_that_is_asked_for_early_counts(clock):
    record("who-wins", False)
    drill = PracticeRun(DUE)
    drill.next(early=True)
    drill.answer(drill.question.key)
    assert Knowledge.of(Progress()).reminders()[0].due == clock[0] + timedelta(minutes=10)


def study(rng, clock, steps):
    for _ in range(steps):
        clock[0] += timedelta(seconds=rng.choice([5, 100, 100_000]))
        if rng.random() < 0.5:
            record(rng.choice(list(SKILLS)), rng.random() < 0.7)
        else:
            attempt = quiz.start(
                rng.choice(["rules", "odds"]), mode=rng.choice(["practice", "exam"])
            )
            question = attempt.questions[len(attempt.answers)]
            attempt.answer(question.id, rng.choice(question.options).id)
            if len(attempt.answers) == len(attempt.questions):
                attempt.finish()
        Knowledge.of(Progress())


def test_the_summary_gives_what_reading_every_entry_gives(clock, monkeypatch):
    monkeypatch.setattr(knowledge, "_MAX_ENTRIES_AFTER_SUMMARY", 3)
    with using_workspace(Workspace(learner="Ana")):
        study(Random(2), clock, 40)
        older = quiz.export_progress()
    Progress.sign_in("Ana")
    for more in (lambda: study(Random(1), clock, 150), lambda: quiz.import_progress(older)):
        more()
        restart()
        assert Progress().store.summary("ana")[0] > 100
        summed, content = Knowledge.of(Progress()), quiz.export_progress()
        with using_workspace(Workspace()):
            quiz.import_progress(content)
            whole = Knowledge.of(Progress())
        assert vars(summed) | {"until": None} == vars(whole) and len(whole.missed) > 15


def test_a_new_kernel_reads_only_the_latest_of_a_long_history(monkeypatch):
    data = {"item": "who-wins", "correct": False, "topic": "Topic", "level": 1}
    Store(store_file()).add(entries.Entry.new("", "practice", data) for _ in range(2000))
    Knowledge.of(Progress())
    restart()
    read, rows = Store.read, []
    monkeypatch.setattr(Store, "read", lambda *a, **k: rows.extend(r := read(*a, **k)) or r)
    drill = widgets.Practice()
    drill.press("answer", 0), drill.press("next")
    assert "Topic" in widgets.Dashboard().html and widgets.CourseMap().html and 0 < len(rows) < 20


def test_the_dashboard_lists_the_latest_attempts_and_the_rest_on_request():
    for _ in range(12):
        sit(quiz.start("rules"), 5).finish()
    panel = widgets.Dashboard()
    assert panel.html.count("5 of 5") == 8
    panel.press("do", "all")
    assert panel.html.count("5 of 5") == 12
