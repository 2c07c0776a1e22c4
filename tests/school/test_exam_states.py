"""An exam's state is what its page says, and no change to it gives anyone a key too soon."""

from zoneinfo import ZoneInfo

import pytest

from badugi_lessons import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.school.classes import Exam, ExamState
from badugi_lessons.school.widgets.class_pages import ExamList, ExamSettings, LearnerHome, LiveQuiz
from badugi_lessons.school.widgets.class_pages.class_panel import format_key
from tests.pages import buttons, click, words
from tests.school.teaching import MINUTE, plain_bank, set_exam, sit


def open_exam(examiner, bank):
    exam = examiner.create_exam(bank)
    examiner.open_exam(exam)
    return ExamSettings(examiner, exam.id)


@pytest.mark.parametrize("more", ["extra", "minutes"])
def test_more_time_does_not_reopen_an_attempt_whose_answers_were_read(examiner, clock, ana, more):
    settings = open_exam(examiner, plain_bank("a"))
    settings.press("minutes", "10")
    click(click(settings, "Marks and answers"), "Yes")
    home = sit(examiner, ana, 1, finish=False)
    clock.wait(11)
    assert "Because of a0" in words(click(home, "Review the answers"))
    click(settings, "Nothing yet")
    settings.press("whom", ana.id)
    settings.press(more, "60")
    assert examiner.attempt_in_progress(ana.id) is None
    assert ("has been shown the answers" in words(settings)) == (more == "extra")


def test_more_time_reopens_an_attempt_while_nothing_is_shown_and_says_so(examiner, clock, ana):
    settings = set_exam(examiner)
    settings.press("minutes", "10")
    sit(examiner, ana, 1, finish=False)
    clock.wait(11)
    settings.press("minutes", "20")
    assert "Ana Lee can carry on writing" in words(settings)
    assert examiner.attempt_in_progress(ana.id)


def test_an_exam_is_not_closed_while_someone_with_extra_time_can_start(examiner, clock, ana, bo):
    settings = set_exam(examiner)
    examiner.give_extra_time(settings.exam, bo.id, 20)
    click(settings, "Close it now")
    for page in (settings, ExamList(examiner)):
        assert "Open for extra time" in words(page) and "Closed" not in words(page)
    assert "Can still start: Bo Chen" in words(click(settings, "Marks and answers"))
    assert settings.exam.learners_see == "nothing"
    clock.wait(21)
    assert examiner.state(settings.exam) is ExamState.CLOSED


def test_an_exam_can_be_closed_for_those_with_extra_time_too(examiner, bo):
    settings = set_exam(examiner)
    examiner.give_extra_time(settings.exam, bo.id, 20)
    click(click(click(settings, "Close it now"), "Close it for everyone"), "Yes")
    assert examiner.state(settings.exam) is ExamState.CLOSED
    assert "It has closed" in words(LearnerHome(examiner, bo.id))


def test_opening_an_exam_keeps_a_deadline_that_was_only_typed(examiner, clock):
    settings = set_exam(examiner, opened=False)
    settings.time_zone = ZoneInfo("Europe/Paris")
    settings.press("closes", "2026-03-02T09:00")
    assert "That deadline has passed" in words(click(settings, "Open it now"))
    settings.press("closes", "2026-03-02T11:00")
    assert click(settings, "Open it now").exam.closes == clock.time + 60 * MINUTE


def test_a_live_quiz_hides_no_exam_and_the_teacher_hears_of_it(examiner, ana):
    examiner.start_live_quiz(plain_bank("b"))
    settings = open_exam(examiner, plain_bank("a"))
    assert "live quiz" in words(settings) and "live quiz" in words(ExamList(examiner))
    assert "Question 1 of 3" in words(click(LearnerHome(examiner, ana.id), "Start"))
    assert examiner.attempt_in_progress(ana.id)


def test_a_live_quiz_that_was_begun_earlier_shows_no_key_of_an_exam(examiner, ana):
    examiner.start_live_quiz(plain_bank("a"))
    projector = LiveQuiz(examiner)
    open_exam(examiner, plain_bank("a"))
    with pytest.raises(BadugiError, match="would give away"):
        examiner.reveal(0)
    assert "Because of" not in words(projector) + words(LearnerHome(examiner, ana.id))


def test_those_who_saw_a_key_in_a_live_quiz_sit_it_only_if_the_teacher_allows(examiner, ana):
    examiner.start_live_quiz(plain_bank("a"))
    examiner.reveal(0)
    settings, home = open_exam(examiner, plain_bank("a")), LearnerHome(examiner, ana.id)
    assert "Because of" not in words(LiveQuiz(examiner)) + words(home)
    assert "Ana Lee cannot start" in words(settings) and not buttons(home)
    click(settings, "Let them sit it anyway")
    click(home, "Start")
    assert examiner.attempt_in_progress(ana.id)


def test_a_teachers_copy_of_a_mock_exam_withholds_the_original(examiner, ana):
    mock = quiz.load("mock-1")
    text = quiz.bank_as_toml(mock).replace('id = "mock-1"', 'id = "mine"')
    for number, question in enumerate(mock.questions):
        text = text.replace(f'id = "{question.id}"', f'id = "q{number}"')
    open_exam(examiner, quiz.read_bank(text.encode(), "mine.toml"))
    withheld = examiner.withheld_fingerprints(ana.id)
    assert all(question.is_among(withheld) for question in mock.questions)


def test_a_learner_finds_their_key_during_an_exam(examiner, ana):
    set_exam(examiner)
    assert format_key(ana.key) in words(click(LearnerHome(examiner, ana.id), "Start"))


def test_a_learners_page_does_not_grow_with_the_classs_history(examiner, clock, ana, bo):
    sizes = []
    for number in range(30):
        settings = open_exam(examiner, plain_bank(f"week{number:02}_"))
        home = sit(examiner, ana, 2)
        click(click(settings, "Close it now"), "Marks and answers")
        clock.wait(60)
        sizes.append(len(home.html))
    assert max(sizes) < 1.05 * sizes[9]
    assert "week24" in words(click(home, "Earlier exams"))

    version = home.version()
    examiner.give_extra_time(examiner.school_class.all(Exam)[-1], bo.id, 5)
    examiner.school_class.rename(bo, "Robert Chen")
    assert home.version() == version
