"""The measure of a learner's play, their leaks, today's ten and the next step."""

from random import Random
from statistics import fmean

import pytest

from badugi_lessons import widgets
from badugi_lessons.course import quiz, render
from badugi_lessons.course.journal import Journal
from badugi_lessons.course.progress import DEAL_ENTRY, JudgedDeal, JudgedDecision, Progress, Stretch
from badugi_lessons.course.render.markup import stack
from tests.pages import click, words
from tests.quiz.helpers import restart, sit
from tests.school.teaching import Clock
from tests.widgets.test_hand_review import blunders

DAY = 24 * 60  # In minutes.


def knowledge():
    return quiz.Knowledge.of(Progress())


def play_on(table):
    while not table.table.deal.is_over:
        table.press("draw" if table.table.view.drawing else "call")


def random_deal(rng, slip_rate):
    """Return the costs of a deal. On a bad day every decision in it is twice as likely to slip."""
    rate = slip_rate * rng.choice([0, 2])
    return [rng.uniform(0, 1) * (rng.random() < rate) for _ in range(rng.randint(1, 7))]


def play_of(rng, slip_rates):
    play = quiz.PlaySoFar()
    for rate in slip_rates:
        play.add(JudgedDeal("", [JudgedDecision(c, "opening") for c in random_deal(rng, rate)]))
    return play


def answer(page, *, rightly):
    options = page.run.question.options
    page.press("answer", next(n for n, option in enumerate(options) if option.correct == rightly))


def test_the_margin_holds_the_true_cost_about_19_times_in_20():
    rng, true_cost = Random(1), 100 * 0.2 * 0.5
    stretches = [
        Stretch.total(Stretch.of_deal(random_deal(rng, 0.2)) for _ in range(90)) for _ in range(400)
    ]
    assert 0.9 < fmean(abs(one.cost_per_100 - true_cost) <= one.margin for one in stretches) < 0.98


def test_the_trend_calls_a_real_change_real_and_seldom_any_other():
    def verdict(play):
        return words(stack(render.cost_of_play(play)))

    rng = Random(2)
    assert "a real improvement" in verdict(play_of(rng, [0.4] * 100 + [0.1] * 100))
    assert sum("That is a real" in verdict(play_of(rng, [0.2] * 200)) for _ in range(60)) <= 6


def test_a_hint_and_an_undo_are_recorded_and_left_out():
    table = widgets.Play()
    table.press("hint")
    table.press("call")
    table.press("draw" if table.table.view.drawing else "call")
    table.press("coach", "no")
    table.press("undo")
    table.press("coach", "yes")
    play_on(table)
    (result,) = Journal().results()
    helps = [decision.help for decision in result.decisions]
    assert helps[0] == "hint" and set(helps[1:]) == {"undo"}
    assert knowledge().play.lately.decisions == 0
    assert f"an undo or the clock: {len(helps)} decisions." in words(widgets.Dashboard())
    click(table, "Next deal").press("fold")
    assert knowledge().play.lately.decisions == 1


def test_a_deal_that_was_saved_with_no_decisions_is_counted_but_not_measured():
    Progress().log(DEAL_ENTRY, {"format": 1, "won": 1.0, "cost": 0.5})
    assert (knowledge().play.deals, knowledge().play.lately.decisions) == (1, 0)


def test_deals_imported_hands_and_puzzles_make_one_list_of_leaks():
    widgets.CoachedTable().press("fold")
    review = widgets.HandReview(blunders(), "Player 3")
    for _ in range(2):  # The second time adds nothing.
        review.press("page", "mistakes")
        review.press("mine")
    Progress().log(
        quiz.PRACTICE_ENTRY, {"item": "opening", "correct": False, "topic": "t", "cost": 0.4}
    )
    (leak,) = knowledge().leaks()
    assert (leak.theme, len(leak.decision_costs), leak.puzzle_costs) == ("opening", 4, [0.4])
    assert knowledge().play.lately.decisions == 1  # An imported hand has no place in the trend.

    dashboard = widgets.Dashboard()
    assert "3 of 4 decisions and 1 of 1 puzzle went wrong" in words(dashboard)
    assert quiz.THEMES["opening"].lesson in dashboard.html
    assert "What do you do" in words(click(dashboard, "Practise"))


def test_the_home_page_counts_deals_and_puzzles_and_names_one_next_step():
    assert quiz.next_step(knowledge()).link == "00_start_here.ipynb"
    widgets.CoachedTable().press("fold")
    home = words(widgets.CourseMap())
    assert "1 deal" in home and "Today's ten" in home and "your costliest leak" in home


def test_after_todays_ten_a_leak_leads_to_its_lesson_unless_the_core_is_under_way():
    widgets.CoachedTable().press("fold")
    page = widgets.TodaysTen()
    for _ in range(10):
        answer(page, rightly=True)
        page.press("next")
    assert quiz.next_step(knowledge()).title == "7. Starting hands"
    sit(quiz.start("rules"), right=99).finish()
    assert quiz.next_step(knowledge()).title == "0. Start here"


def test_todays_ten_ends_with_a_summary_survives_a_reload_and_returns_tomorrow(monkeypatch):
    clock = Clock(monkeypatch)
    for day in range(2):
        page = widgets.TodaysTen()
        for number in range(1, 11):
            if number == 4:
                restart()
                page = widgets.TodaysTen()
            assert f"{number} of 10" in words(page)
            answer(page, rightly=number > 3)
            page.press("next")
            clock.wait(1)
        assert "7 of 10 right" in words(page) and "7 of 10 right" in words(widgets.TodaysTen())
        assert ("2 days running" in words(page)) == bool(day)
        assert quiz.next_step(knowledge()).title != "Today's ten"
        clock.wait(DAY)


def test_todays_ten_has_a_due_review_an_own_mistake_and_a_puzzle_on_a_leak(monkeypatch):
    clock = Clock(monkeypatch)
    Progress().log(quiz.PRACTICE_ENTRY, {"item": "who-wins", "correct": False, "topic": "t"})
    table = widgets.CoachedTable()
    hand = table.table.view.hand
    table.press("fold")
    clock.wait(DAY)
    page, asked = widgets.TodaysTen(), []
    for _ in range(4):
        run = page.run
        asked.append((run.item, run.is_review, run.mistake and run.puzzle.advice.view.hand))
        answer(page, rightly=True)
        page.press("next")
    assert asked[0] == ("who-wins", True, None)
    assert asked[2:] == [("opening", False, hand), ("opening", False, None)]
    assert Journal().mistakes() == []


def test_two_tabs_cannot_make_it_eleven():
    first, second = widgets.TodaysTen(), widgets.TodaysTen()
    for _ in range(10):
        answer(first, rightly=True)
        first.press("next")
    answer(second, rightly=True)
    assert "10 of 10 right" in words(second) and knowledge().practised == 10


@pytest.mark.parametrize(("correct", "level"), [(False, 1), (True, 3)])
def test_the_questions_follow_the_learners_results(correct, level):
    for kind in quiz.SKILLS:
        for _ in range(10):
            answer_given = {"item": kind, "correct": correct, "topic": "t"}
            Progress().log(quiz.PRACTICE_ENTRY, answer_given)
    answer(widgets.TodaysTen(), rightly=True)
    assert knowledge().todays_answers()[0].level == level


def test_a_sitting_ends_with_its_chips_and_its_decisions():
    table = widgets.CoachedTable()
    table.press("fold")
    summary = words(click(table, "Finish"))
    assert "You end 2 chips down" in summary and "agreed with 0 of your 1 decision" in summary
