"""The live quiz's waiting room, teams and puzzles."""

from collections import Counter

import pytest

from badugi_lessons import BadugiError
from badugi_lessons.course.render.markup import text
from badugi_lessons.school.classes import team_scores
from badugi_lessons.school.term import TermGradebook
from badugi_lessons.school.widgets.class_pages import LearnerHome, LiveQuiz
from badugi_lessons.study import coach
from badugi_lessons.study.coach.wording import action_in_words
from tests.pages import click, words
from tests.school.teaching import plain_bank


def vote(examiner, learner_id, *, rightly):
    exam = examiner.live_quiz
    options = examiner.bank(exam).questions[exam.question_index].options
    position = next(n for n, option in enumerate(options) if option.correct == rightly)
    examiner.vote(learner_id, exam.question_index, position)


def test_the_waiting_room_counts_who_is_here_and_shows_no_question(examiner, ana, bo):
    page = LiveQuiz(examiner, present_ids=lambda: [ana.id])
    examiner.start_live_quiz(plain_bank("a"), is_waiting=True)
    page.press("reveal", 0)
    seen = words(page) + words(LearnerHome(examiner, ana.id))
    assert "1 of 2 are here" in seen and "Which is" not in seen and "Because" not in seen
    with pytest.raises(BadugiError, match="not begun"):
        vote(examiner, ana.id, rightly=True)
    click(page, "Ask the first question")
    assert "Which is a0?" in words(page) and "Which is a0?" in words(LearnerHome(examiner, ana.id))


def test_a_cancelled_waiting_room_leaves_nothing_in_the_gradebook(examiner, ana):
    click(click(LiveQuiz(examiner), "Open the waiting room"), "Cancel")
    assert examiner.live_quiz is None and TermGradebook(examiner).columns == []


def test_teams_are_off_until_they_are_chosen(examiner, ana):
    page = click(LiveQuiz(examiner), "Start the live quiz")
    assert "Team scores" not in page.html and examiner.live_quiz.teams == {}


def test_a_team_scores_its_share_of_right_votes_and_only_once_they_are_revealed(
    examiner, school_class
):
    ids = [school_class.admit(f"Learner {n}", f"phone {n}").id for n in range(4)]
    page = LiveQuiz(examiner)
    page.press("teams", "2")
    click(page, "Start the live quiz")
    latecomer = school_class.admit("Late", "a late phone").id
    teams = examiner.live_quiz.teams
    for id in ids:
        vote(examiner, id, rightly=teams[id] == 1)
    vote(examiner, latecomer, rightly=True)
    assert Counter(examiner.live_quiz.teams.values()) == {0: 3, 1: 2}
    assert [score.points for score in team_scores(examiner, examiner.live_quiz)] == [0, 0]
    click(page, "Reveal")
    assert "♥ Hearts 100 ♠ Spades 33" in words(page) and "Learner" not in words(page)


def test_a_puzzle_is_put_with_its_table_and_keyed_by_the_coach(examiner, ana):
    page = LiveQuiz(examiner)
    page.press("quiz", "puzzles opening")
    click(page, "Start the live quiz")
    exam = examiner.live_quiz
    for question in examiner.bank(exam).questions:
        view = coach.Spot.read(exam.spots[question.id]).view
        advised = action_in_words(coach.advise(view).action, view)
        assert question.key.text.lower() == advised.lower()
    question = examiner.bank(exam).questions[0]
    home = LearnerHome(examiner, ana.id)
    assert all(
        card.name in home.html for card in coach.Spot.read(exam.spots[question.id]).view.hand
    )
    assert words(text(question.explanation))[:20] not in words(home)


def test_the_menu_of_quizzes_is_in_groups(examiner):
    assert LiveQuiz(examiner).html.count("<optgroup") >= 3
