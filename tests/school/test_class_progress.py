"""The teacher's Progress page reads only what is new, and one learner cannot break it."""

import json
from random import Random
from zoneinfo import ZoneInfo

from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Entry, Observer, using_workspace
from badugi_lessons.school.classes import learner_progress, summarise_progress
from badugi_lessons.school.widgets.class_pages import ClassProgress
from tests.pages import words
from tests.school.stored_classes import practise


def afresh(path):
    return learner_progress._Follower(path).summary()


def test_a_learner_with_bad_data_is_named_and_the_rest_is_shown(examiner, school_class, ana, bo):
    data = json.dumps({"item": "who-wins", "correct": False, "topic": "t"})
    bad = Entry("e1", "", "practice", "9999-12-31T23:59:59+00:00", data)
    school_class.workspace(ana).store.add([bad])
    practise(school_class, bo, count=4, correct=False)
    page = ClassProgress(examiner)
    page.time_zone = ZoneInfo("Asia/Tokyo")
    assert "Ana Lee. This page leaves out 1 saved answer" in words(page)
    assert "Bo Chen: 4 of the last 4 wrong: Ranking" in words(page)
    assert "(Asia/Tokyo)" in words(page)


def test_an_unforeseen_failure_costs_only_one_row(examiner, school_class, ana, bo, monkeypatch):
    practise(school_class, bo, count=4, correct=False)
    summarise_progress(school_class.progress_file(bo))
    monkeypatch.setattr(quiz.Knowledge, "of", lambda progress: 1 / 0)
    page = words(ClassProgress(examiner))
    assert "Ana Lee. The lesson work cannot be shown" in page and "Bo Chen: 4 of" in page


def test_the_entries_read_for_a_new_answer_do_not_grow_with_history(school_class, ana, monkeypatch):
    counts, read = [], Observer.read

    def counting_read(*arguments, **filters):
        entries = read(*arguments, **filters)
        counts[-1] += len(entries)
        return entries

    monkeypatch.setattr(Observer, "read", counting_read)
    answer = {"item": "who-wins", "correct": True, "topic": "Ranking"}
    for added in (100, 1, 2000, 1):
        entries = [Entry.new("", "practice", answer) for _ in range(added)]
        school_class.workspace(ana).store.add(entries)
        counts.append(0)
        summarise_progress(school_class.progress_file(ana))
    assert counts[1] == counts[3] == 2


def test_following_a_learner_gives_what_reading_everything_gives(school_class, ana):
    random, path = Random(3), school_class.progress_file(ana)
    with using_workspace(school_class.workspace(ana)):
        for step in range(70):
            if step == 50:
                quiz.Progress().erase()
            elif random.random() < 0.2:
                practise(school_class, ana, correct=random.random() < 0.5)
            else:
                attempt = quiz.start("rules", mode=random.choice(["exam", "practice"]))
                open_questions = [attempt.questions[index] for index in attempt.unanswered]
                question = random.choice(
                    attempt.questions if attempt.mode == "exam" else open_questions
                )
                attempt.answer(question.id, random.choice(question.options).id)
                if not attempt.unanswered:
                    attempt.finish()
            assert summarise_progress(path) == afresh(path)
    assert summarise_progress(path).slips


def test_a_removed_learners_file_is_not_written_again(school_class, ana):
    practise(school_class, ana, count=45)
    path = school_class.progress_file(ana)
    assert summarise_progress(path).last_answered
    school_class.remove(ana)
    assert not summarise_progress(path).last_answered and not path.exists()
