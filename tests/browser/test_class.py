"""A teacher at a projector and three learners on phones."""

import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from badugi_lessons.course import quiz
from tests.server.clients import Server

from .lab import PATIENCE
from .site import Reader

NAMES = ["Ana Lee", "Bo Chen", "Zoë <b>Diaz"]


def press(tab, name):
    tab.page.get_by_role("button", name=name).first.click()
    tab.settle()


def go(tab, name):
    tab.page.get_by_role("link", name=name).locator("visible=true").first.click()


def sees(tab, text, where="main"):
    expect(tab.page.locator(where)).to_contain_text(text, timeout=PATIENCE, use_inner_text=True)


class Lesson:
    def __init__(self, browser, server):
        self.browser, self.server, self.tabs = browser, server, []
        self.teacher = self.tab(1280, 720)
        self.teacher.page.goto(server.link)
        self.teacher.page.get_by_label("New class").fill("Year 10")
        press(self.teacher, "Make the class")
        go(self.teacher, "Year 10")
        sees(self.teacher, "type the code")
        self.code = re.search(r"code\s+(\w{3} \w{3})", self.teacher.page.inner_text("main"))[1]

    def tab(self, width=390, height=844):
        context = self.browser.new_context(viewport={"width": width, "height": height})
        self.tabs.append(Reader(context, self.server.address))
        return self.tabs[-1]

    def join(self, name, tab=None):
        tab = tab or self.tab()
        tab.page.goto(self.server.address)
        tab.page.get_by_label("Class code").fill(self.code.lower())
        press(tab, "Next")
        tab.page.get_by_label("Your name").fill(name)
        press(tab, "Join")
        return tab


@pytest.fixture
def lesson(_browser, tmp_path):
    with Server(tmp_path / "classes") as server:
        lesson = Lesson(_browser, server)
        yield lesson
        for tab in lesson.tabs:
            tab.context.close()
    faults = [fault for tab in lesson.tabs for fault in tab.faults]
    assert [fault for fault in faults if not re.search("WebSocket conn|status of 403", fault)] == []


def test_a_live_quiz_follows_a_clicker_and_every_question_fits(lesson):
    teacher, learners = lesson.teacher, [lesson.join(name) for name in NAMES]
    sees(teacher, "3 learners joined")
    assert teacher.violations() == []
    go(learners[2], "1. The rules")
    go(teacher, "Live quiz")
    teacher.page.get_by_role("combobox", name="Quiz").select_option("final")
    press(teacher, "Start the live quiz")
    sees(learners[2], "A live quiz is running", "header")
    go(learners[2], "Go to it")
    first = quiz.load("final").questions[0]
    slip = next(option for option in first.options if option.misconception)
    for count, (learner, option) in enumerate(
        zip(learners, [first.key, slip, slip], strict=True), 1
    ):
        press(learner, option.text)
        sees(teacher, f"{count} of 3 answered")
    assert learners[0].violations() == [] and not learners[0].overflows()
    teacher.page.evaluate("document.activeElement.blur()")
    for number in range(1, 25):
        for shown in (f"Question {number} of 24", "is right."):
            sees(teacher, shown)
            assert teacher.page.evaluate("document.documentElement.scrollHeight") <= 720, number
            size = teacher.page.locator("[data-fit]").evaluate("e => parseFloat(e.style.fontSize)")
            assert size >= 24 and not teacher.overflows(), number
            if (number, shown) == (1, "is right."):
                sees(teacher, f"The misconception: {quiz.MISCONCEPTIONS[slip.misconception]}")
                sees(learners[0], "Right.")
                sees(learners[1], "Not quite.")
                assert not re.search("Ana|Chen|Diaz", teacher.page.content())
            teacher.page.keyboard.press("PageDown")
    sees(teacher, "The class got 33% right")
    sees(learners[0], "1 of 1 right")


def test_a_lesson_left_open_is_hidden_during_an_exam_and_a_refusal_is_in_view(lesson):
    teacher, ana = lesson.teacher, lesson.join(NAMES[0])
    sees(ana, "You are in")
    other = ana.context.new_page()
    other.goto(ana.page.url.replace("index", "02_hand_ranking"))
    expect(other.get_by_role("heading", level=1)).to_be_visible()
    go(teacher, "Exams")
    press(teacher, "Set this exam")
    go(teacher, "Badugi exam")
    press(teacher, "Open it now")
    press(ana, "Start")
    expect(other.locator("main h1")).to_be_hidden()
    expect(ana.page.locator(".bl-host:visible")).to_have_count(1)
    teacher.page.set_viewport_size({"width": 1280, "height": 400})
    teacher.page.get_by_label("Time limit").fill("soon")
    teacher.page.keyboard.press("Enter")
    expect(teacher.page.get_by_text("That did not work").first).to_be_in_viewport()


@pytest.mark.thorough
def test_an_exam_survives_a_reload_a_restart_and_a_change_of_device(lesson):
    teacher, (ana, bo, zoe) = lesson.teacher, [lesson.join(name) for name in NAMES]
    go(teacher, "Exams")
    teacher.page.get_by_role("combobox").select_option("rules")
    press(teacher, "Set this exam")
    teacher.page.locator("main a[href^=exam-]").click()
    teacher.page.get_by_label("Time limit").fill("20")
    press(teacher, "Open it now")
    bo.page.get_by_text("Carry on from another device").click()
    key = re.search(r"this key:\s+(\w+ \w+)", bo.page.inner_text("main"))[1]
    for learner in (ana, bo, zoe):
        press(learner, "Start")
        learner.page.locator("[data-act=choose]").first.click()
        learner.settle()
        press(learner, "Next")
    sees(teacher, "0 finished, 3 writing")
    expect(ana.page.get_by_role("timer")).to_have_text(re.compile(r"19:5\d left"))
    assert ana.violations() == [] and teacher.violations() == []

    ana.page.reload()
    lesson.server.kill()
    sees(zoe, "Connecting again", "header")
    zoe.page.locator("[data-act=choose]").first.click()
    lesson.server.start()
    sees(zoe, "Your last click may not have counted", "header")
    laptop = lesson.join("bo chen")
    sees(laptop, "Someone has joined this class as bo chen already")
    laptop.page.get_by_label("Your key").fill(key)
    press(laptop, "Join")
    for learner in (ana, laptop, zoe):
        sees(learner, "Question 2 of 5")
        sees(learner, "4 questions still to answer")
        expect(learner.page.locator("html")).not_to_have_class("lost", timeout=PATIENCE)
        press(learner, "Finish")
        press(learner, "Yes, hand it in")
    sees(bo, "Your teacher will show the marks")
    sees(teacher, "3 finished")
    press(teacher, "Their marks")
    sees(zoe, "The pass mark is 4")
    press(teacher, "Make the report")
    with teacher.page.expect_download() as saved:
        go(teacher, "Gradebook (CSV)")
    rows = csv.DictReader(io.StringIO(Path(saved.value.path()).read_text("utf-8-sig")))
    for row, learner, name in zip(rows, (ana, bo, zoe), NAMES, strict=True):
        assert row["learner"] == name
        sees(learner, f"{row['score']} of 5")


@pytest.mark.thorough
def test_two_learners_at_one_computer_and_the_teachers_grid(lesson):
    teacher, tab = lesson.teacher, lesson.join("Ana Lee")
    go(teacher, "Progress")
    go(tab, "1. The rules")
    exercise = tab.live("first-guess")
    while "Right." not in exercise.inner_text():
        exercise.locator("[data-act=answer]").first.click()
        tab.settle()
    expect(teacher.page.locator("td.begun")).to_have_text("1", timeout=PATIENCE)
    assert teacher.violations() == []
    other = tab.context.new_page()
    other.goto(tab.page.url)
    go(tab, "Not you?")
    press(tab, "Sign out")
    expect(other.get_by_label("Your name")).to_be_visible(timeout=PATIENCE)
    lesson.join("Bo Chen", tab)
    go(tab, "1. The rules")
    expect(tab.live("first-guess")).not_to_contain_text("Solved")
    sees(teacher, "Bo Chen")
