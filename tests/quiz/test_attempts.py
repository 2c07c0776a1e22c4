import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from badugi_lessons import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.quiz.hand_in import DamagedHandIn, HandIn, NewerHandIn, NotAHandIn

from .helpers import BANK, SAMPLES, saved, sit, store_file, wrong


@pytest.mark.parametrize(("right", "passed"), [(19, False), (20, True)])
def test_twenty_passes_and_nineteen_does_not(right, passed):
    result = sit(quiz.start("final", "Ana"), right).finish()
    assert (result.score, result.total, result.passed) == (right, 24, passed)


def test_every_question_must_be_answered():
    with pytest.raises(BadugiError, match="1 question to go, starting with number 24"):
        sit(quiz.start("final", "Ana"), 23, upto=23).finish()


def test_an_attempt_resumes_whatever_the_capitals_of_the_name():
    first = sit(quiz.start("final", "Ana Lee"), 7, upto=10)
    again = quiz.start("final", " ana  LEE")
    assert (again.id, again.answers, again.questions) == (first.id, first.answers, first.questions)
    assert quiz.start("final", "Learner 02").answers == {}
    assert quiz.start("final", "Ana Lee", mode="exam").answers == {}
    assert quiz.start("final", "Ana Lee", fresh=True).answers == {}


def test_after_a_finished_attempt_the_next_is_shuffled_afresh():
    first = sit(quiz.start("final", "Ana"), 24)
    first.finish()
    second = quiz.start("final", "Ana")
    assert second.answers == {} and second.questions != first.questions
    assert [q.id for q in second.questions] == [q.id for q in first.bank.questions]


def test_a_practice_answer_is_final_even_from_another_window():
    one = sit(quiz.start("final", "Ana"), 1, upto=1)
    other, question = quiz.start("final", "Ana"), one.questions[1]
    one.answer(question.id, wrong(question).id)
    with pytest.raises(BadugiError, match="answered already"):
        other.answer(question.id, question.key.id)


def test_an_exam_answer_can_change_until_the_finish():
    attempt = sit(sit(quiz.start("final", "Ana", mode="exam"), 0), 21)
    assert attempt.finish().score == 21
    with pytest.raises(BadugiError, match="is finished"):
        sit(attempt, 24)
    assert attempt.finish().score == 21


def test_an_exam_order_belongs_to_the_name_and_not_to_the_machine():
    first = sit(quiz.start("final", "Ana", mode="exam"), 24)
    first.finish()
    assert quiz.start("final", "ANA", mode="exam").questions == first.questions
    assert [q.id for q in first.questions[:3]] == ["deal-size", "straights", "value-clubs"]
    other = quiz.start("final", "Learner 02", mode="exam")
    assert [q.id for q in other.questions] != [q.id for q in first.questions]


def test_a_wrong_id_or_mode_is_named_and_saves_nothing():
    attempt = quiz.start("final", "Ana")
    with pytest.raises(BadugiError, match="no question 'nope'"):
        attempt.answer("nope", "four")
    with pytest.raises(BadugiError, match=r"no option 'six'.*'four'"):
        attempt.answer("deal-size", "six")
    with pytest.raises(BadugiError, match="'practice' or 'exam'"):
        quiz.start("final", mode="test")
    assert not store_file().exists()


def swapped(text):
    """The first question's options trade words, so that the id "a" is now the wrong answer."""
    text = text.replace('"a", text = "Four"', '"b", text = "Four"')
    return text.replace('"b", text = "Five"', '"a", text = "Five"')


def test_editing_a_bank_does_not_change_a_finished_result(tmp_path):
    sit(quiz.start(saved(tmp_path), "Ana"), 3).finish()
    saved(tmp_path, swapped(BANK))
    assert quiz.status_of_lesson("week", quiz.Progress("Ana")).best.score == 3


def test_after_an_edit_only_the_changed_questions_are_asked_again(tmp_path):
    sit(quiz.start(saved(tmp_path), "Ana"), 3)
    attempt = quiz.start(saved(tmp_path, swapped(BANK)), "Ana")
    assert attempt.bank_was_edited and set(attempt.answers) == {"dead", "draws"}
    assert sit(quiz.start(tmp_path / "week.toml", "Ana"), 3).finish().score == 3


def test_a_fingerprint_follows_the_wording_and_ignores_the_key_and_the_order(tmp_path):
    def prints(text):
        return [question.fingerprint for question in quiz.load(saved(tmp_path, text)).questions]

    rekeyed = BANK.replace("2 }, { text = 3, correct = true", "3 }, { text = 2, correct = true")
    assert rekeyed != BANK and prints(rekeyed) == prints(BANK)
    assert prints(swapped(BANK))[0] != prints(BANK)[0]


def test_a_teachers_bank_is_not_taken_for_a_mock_exam_by_its_name():
    sit(quiz.start(replace(quiz.load("rules"), id="mock-exam"), "Ana"), 2, upto=2)
    assert quiz.start("mock", "Ana").bank.id == "mock-1"


def test_the_mock_exam_resumes_and_is_then_a_new_one():
    first = sit(quiz.start("mock", "Ana"), 5, upto=5)
    assert quiz.start("mock", "Ana").id == first.id
    assert sit(first, 20).finish().passed
    assert quiz.start("mock", "Ana").bank.id == "mock-2"


def test_a_hand_in_identifies_itself_and_holds_no_key_or_score(tmp_path):
    attempt = sit(quiz.start("final", "../Zoë <b>", mode="exam"), 20)
    attempt.finish()
    path = attempt.hand_in(tmp_path / "new")
    assert path.parent == tmp_path / "new" and path.name.startswith("final-Zoe-b-")
    read = HandIn.read(path.read_bytes())
    assert (read.learner, read.quiz, read.attempt) == ("../Zoë <b>", "final", attempt.id)
    assert (read.answers, read.finished) == (attempt.answers, attempt.finished)
    assert b"score" not in path.read_bytes() and b"correct" not in path.read_bytes()


def test_a_hand_in_needs_a_name_and_a_folder(tmp_path):
    with pytest.raises(BadugiError, match="needs your name"):
        quiz.start("final").hand_in(tmp_path)
    with pytest.raises(BadugiError, match="Choose another folder"):
        quiz.start("final", "Ana").hand_in(saved(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_frozen_hand_in_still_matches_the_frozen_bank(encoding):
    text = (SAMPLES / "hand-in-1.json").read_text(encoding="utf-8")
    read = HandIn.read(text.replace("\n", "\r\n").encode(encoding))
    bank = quiz.load(SAMPLES / "bank-1.toml")
    assert (read.learner, read.finished) == ("Ana", datetime(2026, 1, 5, 9, 10, tzinfo=UTC))
    assert read.fingerprints == {q.id: q.fingerprint for q in bank.questions}
    assert [q.option(read.answers[q.id]).correct for q in bank.questions] == [True, True, False]


def test_a_hand_in_cut_off_anywhere_is_damaged():
    content = (SAMPLES / "hand-in-1.json").read_bytes().rstrip()
    for length in range(len(content)):
        with pytest.raises(DamagedHandIn):
            HandIn.read(content[:length])


def test_a_hand_in_with_a_garbled_field_is_damaged():
    data = json.loads((SAMPLES / "hand-in-1.json").read_bytes())
    for key in data.keys() - {"format"}:
        for garbled in ({**data, key: [1]}, {k: v for k, v in data.items() if k != key}):
            with pytest.raises(DamagedHandIn, match=key):
                HandIn.read(json.dumps(garbled).encode())
    with pytest.raises(NewerHandIn):
        HandIn.read(json.dumps({**data, "version": 2}).encode())


@pytest.mark.parametrize("content", [b"Dear teacher", b"[]", b'{"cells": []}', b"%PDF\xff\x00"])
def test_another_file_is_not_a_hand_in(content):
    with pytest.raises(NotAHandIn):
        HandIn.read(content)
