"""Retakes the pictures in the README and docs/class.md: `python -m tools.take_pictures [BROWSER]`.

It makes up a class, serves it on loopback, and opens the teacher's pages in Chromium. BROWSER is
the command or path of Chromium or Chrome, if that is not `chromium`.
"""

import io
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

from badugi_lessons import bots, quiz, widgets
from badugi_lessons.course.lessons import DOCS, LESSONS
from badugi_lessons.course.progress import now, using_workspace
from badugi_lessons.course.quiz import Question
from badugi_lessons.school import tables, term
from badugi_lessons.school.classes import Exam, Examiner, Learner, School, TableSettings

WIDTH = 800
MARGIN = 12  # Pixels below the last thing in a picture.
LEARNER_COUNT = 8
STUCK_LEARNER = 3  # This one gets every question in the lessons wrong.
CLASS_GAME_DEALS = 8
COLOURS = 128  # A small palette keeps the files small.
SHOWN_ADDRESS = "http://192.0.2.10:8400/"  # It is only printed on the invitation, never visited.


def choose_option(question: Question, skill: float, rng: Random) -> int:
    """Return the index of the right option with a chance of `skill`, or else of a wrong one."""
    is_right = rng.random() < skill
    options = enumerate(question.options)
    return rng.choice([index for index, option in options if option.correct == is_right])


def take_lesson_quizzes(examiner: Examiner, learner: Learner, skill: float, rng: Random) -> None:
    """Answer the quizzes of the first few lessons. A stronger learner gets further."""
    for lesson in LESSONS[1 : 2 + round(3 * skill)]:
        with using_workspace(examiner.school_class.workspace(learner)):
            panel = widgets.Quiz(lesson.bank)
        for question in panel.attempt.questions:
            panel.press("answer", choose_option(question, skill, rng))
            panel.press("next")


def take_exam(examiner: Examiner, exam: Exam, learner: Learner, skill: float, rng: Random) -> None:
    examiner.start_attempt(exam, learner.id)
    attempt = examiner.attempt_in_progress(learner.id)
    assert attempt
    answers = {
        question.id: question.options[choose_option(question, skill, rng)].id
        for question in examiner.questions(exam, attempt)
    }
    examiner.update_attempt(attempt, 0, answers, finish=True)


def play_class_game(school: School, examiner: Examiner, rng: Random) -> None:
    """Seat the class, and have each learner play as one of the bots would."""
    room = tables.CardRoom(school, examiner)
    styles = {}
    for learner in examiner.school_class.all(Learner):
        room.note_presence(learner.id)
        styles[learner.id] = rng.choice([bots.solid, bots.steady, bots.rock, bots.caller])
    tables.seat_the_class(
        room, TableSettings(seats=3, bots="solid", speed="instant"), CLASS_GAME_DEALS
    )
    while room.running_game:
        for table in room.tables:
            player, deal = table.cards.to_act, table.cards.deal
            if player and not player.bot:
                assert deal and deal.to_act is not None
                action = styles[player.id](deal.view(deal.to_act), rng)
                table.act(player.id, action, table.cards.turn)
            table.step()
        room.step()
        time.sleep(0.02)
    records = examiner.school_class
    for played in records.unreviewed_deals():
        tables.store_reviews(records, played, tables.review_seats(played))


def mark_project(examiner: Examiner, rng: Random) -> None:
    """Add a column of the teacher's own, from which the last learner is excused."""
    records = examiner.school_class
    project = term.add_column(records, "Bot project", out_of=20)
    column = term.TermGradebook(examiner).column(project.id)
    assert column
    term.set_weight(records, column, 2)
    *marked, excused = records.learners_by_name()
    for learner in marked:
        term.enter_mark(records, column, learner, rng.randint(11, 20))
    term.excuse(records, column, excused, is_excused=True)


def make_up_class(school: School) -> tuple[str, str]:
    """Make a class with lessons, an exam, a game and a project done, and a live quiz running.

    Return the ids of the class and the exam.
    """
    rng = Random(1)
    school_class = school.create_class("Year 10 maths")
    examiner = school.examiners[school_class.details.id]
    exam = examiner.create_exam(examiner.generate_bank("mock", "Badugi exam"), "mock")
    school_class.update(exam, opens=now() - timedelta(hours=1), minutes=30)
    examiner.start_live_quiz(quiz.load("who-wins-1"))
    assert examiner.live_quiz
    first_question = examiner.bank(examiner.live_quiz).questions[0]

    for number in range(1, LEARNER_COUNT + 1):
        learner = school_class.admit(f"Learner {number:02}", device=str(number))
        skill = rng.uniform(0.7, 1)
        take_lesson_quizzes(examiner, learner, 0 if number == STUCK_LEARNER else skill, rng)
        take_exam(examiner, exam, learner, skill, rng)
        examiner.vote(learner.id, 0, choose_option(first_question, 0.6, rng))
    school_class.update(exam, closes=now())
    term.set_assignment(school_class, now() + timedelta(seconds=1), ["rules", "ranking"])
    mark_project(examiner, rng)
    play_class_game(school, examiner, rng)
    return school_class.details.id, exam.id


@contextmanager
def running_server(folder: Path) -> Iterator[str]:
    """Run the class server on loopback, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "badugi_lessons", "class", "--no-browser"]
    command += ["--data", str(folder), "--port", str(port), "--url", SHOWN_ADDRESS]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            server.stdout.readline()  # It prints nothing until it is listening.
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def save_picture(page: Page, name: str, down_to: Locator) -> None:
    """Save the page in docs/, from its top to the bottom of one element."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    height = down_to.evaluate("element => element.getBoundingClientRect().bottom + scrollY")
    screenshot = page.screenshot(
        full_page=True,
        animations="disabled",
        clip={"x": 0, "y": 0, "width": WIDTH, "height": height + MARGIN},
    )
    save_small(screenshot, f"class-{name}")


def save_small(screenshot: bytes, name: str) -> None:
    path = DOCS / f"{name}.png"
    Image.open(io.BytesIO(screenshot)).quantize(COLOURS).save(path, optimize=True)
    print(path)


def take_pictures(page: Page, class_address: str, exam_id: str) -> None:
    panel = page.locator(".bl-host")

    page.goto(f"{class_address}index.html")
    page.get_by_text("type the code").wait_for()
    save_picture(page, "invitation", down_to=panel)

    page.goto(f"{class_address}live.html")
    page.get_by_role("button", name="Reveal the answer").click()
    page.get_by_text("is right.").first.wait_for()
    save_picture(page, "live-quiz", down_to=panel)

    page.goto(f"{class_address}exam-{exam_id}.html")
    page.get_by_role("button", name="Make the report").click()
    save_picture(page, "exam-results", down_to=page.get_by_role("link", name="Gradebook (CSV)"))

    page.goto(f"{class_address}progress.html")
    page.get_by_text("Commonest slips").wait_for()
    save_picture(page, "progress", down_to=panel)

    page.goto(f"{class_address}gradebook.html")
    page.get_by_text("A missed exam").wait_for()
    save_picture(page, "gradebook", down_to=panel)

    page.goto(f"{class_address}tables.html")
    page.get_by_text("The standings").first.wait_for()
    save_picture(page, "standings", down_to=panel)


def take_readme_pictures(page: Page, class_address: str) -> None:
    page.goto(f"{class_address}play.html")
    table = page.locator("[data-live] .bl-host")
    table.get_by_role("button", name="Hint").click()
    table.get_by_text("The numbers").wait_for()
    save_small(table.screenshot(animations="disabled"), "table")

    page.set_viewport_size({"width": 440, "height": 800})
    page.goto(f"{class_address}02_hand_ranking.html")
    page.locator(".cell[data-widget]").last.scroll_into_view_if_needed()
    question = page.locator(".cell[data-widget]").last.locator(":scope[data-live] .bl-host")
    question.locator("[data-act=answer]").first.click()
    question.get_by_role("button", name="Next").wait_for()
    save_small(question.screenshot(animations="disabled"), "quiz")


def main(browser_command: str = "chromium") -> None:
    browser_path = shutil.which(browser_command)
    if browser_path is None:
        sys.exit(f"There is no {browser_command}. Give the path of Chromium or Chrome.")
    with tempfile.TemporaryDirectory() as folder:
        with closing(School(Path(folder))) as school:
            class_id, exam_id = make_up_class(school)
            secret = school.secret("teacher")
        with running_server(Path(folder)) as address, sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=browser_path, args=["--disable-background-networking"]
            )
            page = browser.new_page(viewport={"width": WIDTH, "height": 540}, color_scheme="light")
            page.goto(f"{address}teach/?token={secret}")
            take_pictures(page, f"{address}teach/{class_id}/", exam_id)
            take_readme_pictures(page, f"{address}teach/{class_id}/")
            browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
