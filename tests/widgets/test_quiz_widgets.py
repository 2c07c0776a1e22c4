import re
from dataclasses import replace

import pytest

from badugi_lessons import BadugiError, widgets
from badugi_lessons.course import quiz
from badugi_lessons.course.quiz import Progress
from badugi_lessons.course.quiz.drills import SKILLS
from badugi_lessons.course.quiz.hand_in import HandIn
from tests.pages import click, downloaded, sign_in, words
from tests.quiz.helpers import BANK, saved, store_file, wrong


def position(question, right):
    return question.options.index(question.key if right else wrong(question))


def begun(bank="final", mode="practice", name="Ana"):
    return sign_in(widgets.Quiz(bank, mode), name)


def answer(panel, right, total):
    for number in range(total):
        at = position(panel.question, number < right)
        if panel.attempt.mode == "exam":
            panel.press("choose", f"{panel.attempt.questions.index(panel.question)} {at}")
        else:
            panel.press("answer", at)
        panel.press("next")
    return panel


def test_the_quiz_begins_with_a_name():
    panel = widgets.Quiz()
    panel.press("sign_in")
    assert "Type your name first" in words(panel) and "Question 1" not in words(panel)
    assert "Question 1 of 24" in words(begun())


@pytest.mark.parametrize("right", [True, False])
def test_every_answer_gets_its_explanation(right):
    panel = begun()
    question = panel.question
    assert question.explanation not in words(panel) and "aria-pressed" not in panel.html
    panel.press("answer", position(question, right))
    assert question.explanation in words(panel)
    assert (wrong(question).feedback in words(panel)) != right


def test_a_new_widget_resumes_at_the_next_question_or_shows_the_result():
    answer(begun(), 10, 10)
    panel = widgets.Quiz()
    assert "Question 11 of 24" in words(panel)
    answer(panel, 10, 14)
    assert "20 of 24 You passed" in words(widgets.Quiz())


def test_the_result_links_the_missed_topics_and_a_retry_never_changes_it():
    panel = answer(begun(), 19, 24)
    before, missed = panel.html, panel.attempt.result.missed
    assert "Not passed yet" in before and before.count("<b>Question ") == 24
    assert set(re.findall(r'href="(\d[^"]*)', before)) == {q.lesson for q in missed}
    panel.press("retry")
    answer(panel, 0, 1)
    assert "5 to go" in words(panel)
    answer(panel, 5, 5)
    assert "You have now put all 5 right" in words(panel) and "Not passed yet" in words(panel)
    assert quiz.status_of_lesson("final").best.score == 19
    panel.press("fresh")
    assert "Question 1 of 24" in words(panel)


def rekeyed(bank):
    """The same questions with other keys, option ids in the same order, and other explanations."""
    questions = []
    for q in bank.questions:
        options = [replace(o, correct=o == wrong(q), feedback="?") for o in q.options]
        questions.append(replace(q, options=tuple(options), explanation="?"))
    return replace(bank, questions=tuple(questions))


def test_no_page_of_an_exam_depends_on_its_key(tmp_path, monkeypatch):
    def pages(bank, home):
        monkeypatch.setenv("BADUGI_HOME", str(tmp_path / home))
        panel, seen = begun(bank, "exam"), []
        for number in range(24):
            panel.press("finish")
            panel.press("choose", f"{number} {number % 4}")
            seen += [panel.html, widgets.Dashboard().html]
        return seen

    final = quiz.load("final")
    assert pages(final, "one") == pages(rekeyed(final), "other")


def test_an_open_question_shows_nothing_of_its_key():
    final = quiz.load("final")
    assert widgets.Exercise(final).html == widgets.Exercise(rekeyed(final)).html
    assert begun(final).html == begun(rekeyed(final)).html
    assert set(re.findall('data-act="answer" data-value="(.*?)"', begun().html)) == set("0123")


def test_an_exam_can_be_changed_and_then_handed_in():
    panel = answer(begun(mode="exam"), 0, 24)
    panel.press("go", 0)
    answer(panel, 21, 21)
    panel.press("finish")
    assert "21 of 24" in words(panel)
    file = HandIn.read(downloaded(panel))
    assert (file.learner, file.answers, file.mode) == ("Ana", panel.attempt.answers, "exam")


def test_an_exam_that_runs_out_of_time_can_be_handed_in_as_unfinished():
    panel = answer(begun(mode="exam"), 3, 3)
    panel.press("stop")
    file = HandIn.read(downloaded(panel))
    assert (file.finished, len(file.answers)) == (None, 3)


def test_the_next_pupil_is_not_shown_a_marked_exam_but_its_owner_is(tmp_path):
    path = saved(tmp_path)
    answer(begun(path, "exam"), 3, 3).press("finish")
    assert "Four each" not in words(widgets.Quiz(path, "exam"))
    assert "Question 1 of 3" in words(begun(path, "exam", "Learner 02"))
    panel = begun(path, "exam")
    assert "3 of 3 You passed" in words(panel)
    sign_in(click(panel, "Fresh attempt"), panel.attempt.learner)
    answer(panel, 0, 3).press("finish")
    assert "Download attempt 1" in words(panel)


def test_a_lesson_quiz_asks_no_name_and_follows_one_given_later():
    panel = widgets.Quiz("rules")
    assert "Your name" not in words(panel)
    Progress.sign_in("Ana")
    total = len(panel.attempt.questions)
    assert "Ana" in words(panel)
    answer(panel, total, total)
    assert quiz.status_of_lesson("rules", Progress("Ana")).best.score == total


def test_a_damaged_store_is_reported_and_the_quiz_still_runs():
    store_file().write_bytes(b"garbled" * 99)
    page = words(answer(begun(), 24, 24))
    assert "You passed" in page and "is damaged" in page


def test_names_and_questions_stay_text(tmp_path):
    path = saved(tmp_path, BANK.replace("How many", "<i>x</i>").replace("Café", "<i>x</i>"))
    panel = begun(path, name="<i>x</i>")
    pages = [panel.html, answer(panel, 0, 3).html, widgets.Dashboard().html]
    pages.append(panel.attempt._repr_html_() + panel.question._repr_html_())
    assert all("<i>" not in page and "&lt;i&gt;" in page for page in pages)


def test_an_exercise_names_the_slip_and_allows_a_retry():
    first = quiz.load("rules-exercises").questions[0]
    panel = widgets.Exercise("rules", first.id)
    [question] = panel.questions
    panel.press("answer", f"0 {position(question, False)}")
    assert "Not quite" in words(panel) and "✓" not in words(panel)
    assert quiz.status_of_lesson("rules").solved == 0
    panel.press("answer", f"0 {position(question, True)}")
    click(sign_in(widgets.CourseMap(), "Ana"), "Yes")
    assert quiz.status_of_lesson("rules").solved == 1
    assert "Solved" in words(widgets.Exercise("rules", first.id))
    with pytest.raises(BadugiError, match=f"no question 'nope'.*{first.id}"):
        widgets.Exercise("rules", "nope")


@pytest.mark.parametrize("kind", [None, *SKILLS])
def test_a_drill_starts_the_same_way_and_goes_on_with_new_questions(kind):
    panel = widgets.Practice(kind, level=2)
    assert panel.html == widgets.Practice(kind, level=2).html
    question = panel.run.question
    panel.press("answer", position(question, False))
    panel.press("answer", position(question, True))
    assert "You may have thought that" in words(panel) and "0 of 1 right" in words(panel)
    panel.press("next")
    assert question not in (panel.run.question, widgets.Practice(kind, 2).run.question)


def test_a_review_can_be_taken_early():
    answer(begun(), 0, 1)
    panel = widgets.Practice()
    panel.press("kind", "due")
    assert "The next is in 1 minute" in words(panel)
    panel.press("early")
    assert panel.run.question.id == "aim"


def test_the_dashboard_exports_erases_only_when_told_twice_and_imports():
    answer(begun(), 20, 24)
    panel = widgets.Dashboard()
    assert "20 of 24 Passed" in words(panel) and "The basics" in words(panel)
    content = downloaded(click(panel, "Export"))
    panel.press("erase")
    click(click(panel, "Erase"), "Keep it").press("erase")
    assert "20 of 24" in words(panel)
    click(click(panel, "Erase"), "Erase it all")
    assert "No quiz taken yet" in words(panel)
    panel.press("import", "notes.txt", b"notes")
    assert "not a progress file" in words(panel)
    panel.press("import", "progress.json", content)
    assert "20 of 24 Passed" in words(panel) and "added. You are now working as Ana" in words(panel)


def test_a_resit_offers_the_first_attempt_too():
    panel = begun("rules", "Exam")
    for offered in ("Download your hand-in", "Download attempt 1 Download attempt 2"):
        for number in range(len(panel.attempt.questions)):
            panel.press("choose", f"{number} 0")
            panel.press("next")
        panel.press("finish")
        assert offered in words(panel)
        sign_in(click(panel, "Fresh attempt"), panel.attempt.learner)


def test_a_learner_chooses_exam_mode_on_the_page_but_cannot_leave_a_set_exam():
    panel = sign_in(click(widgets.Quiz(), "Exam"), "Ana")
    panel.press("choose", "0 1")
    assert panel.attempt.mode == "exam" and "Right" not in words(panel)
    again = widgets.Quiz()
    assert "This is an exam" in words(again) and "Question 2" in words(sign_in(again, "Ana"))
    assert "This is an exam" in words(click(widgets.Quiz("rules"), "Take it as an exam"))
    set_exam = widgets.Quiz("odds", "exam")
    set_exam.press("mode", "practice")
    assert "not on the page" in words(set_exam) and set_exam.attempt.mode == "exam"


def test_a_teachers_file_is_opened_on_the_page_as_an_exam():
    panel = widgets.Quiz()
    panel.press("file", "week.toml", BANK.encode())
    assert (sign_in(panel, "Ana").attempt.bank.id, panel.attempt.mode) == ("week", "exam")


def test_a_different_bank_with_the_same_id_is_another_quiz():
    first, second = (replace(quiz.load(name), id="my-quiz") for name in ("rules", "ranking"))
    answer(begun(first, "exam"), 5, 5).press("finish")
    panel = begun(second, "exam")
    assert "Question 1 of 5" in words(panel)
    answer(panel, 5, 5).press("finish")
    assert HandIn.read(downloaded(panel)).earlier == 0
    assert begun(first, "exam").attempt.finished


def test_a_page_of_a_long_exam_is_no_longer_and_reaches_every_question():
    final = quiz.load("final")
    questions = [replace(q, id=f"{q.id}-{n}") for n in range(10) for q in final.questions]
    panel = begun(replace(final, questions=tuple(questions)), "exam")
    assert panel.html.count("<button") == begun(final, "exam").html.count("<button")
    panel.press("go", 216)
    panel.press("go", 239)
    assert "Question 240 of 240" in words(panel)
