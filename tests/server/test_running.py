"""Starting the server, its lessons, and what a crash leaves."""

import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
import requests
import websocket

from badugi_lessons.course import lessons as course
from badugi_lessons.hosts import main
from badugi_lessons.school.classes import Exam, ExamAttempt, School
from tests.pages import words

from .clients import Closed, Server, Widget, set_exam


def test_it_is_on_loopback_and_says_so(server, teacher):
    assert server.address.startswith("http://127.0.0.1:") and "--host 0.0.0.0" in server.output
    invitation = teacher.open("index")
    assert (
        "Only this computer" in invitation
        and f"{teacher.code[:3]} {teacher.code[3:]}" in invitation
    )
    assert 'src="data:image/svg+xml' in invitation.html


def test_every_widget_of_every_page_is_live(server, teacher):
    for person, others in [
        (server.join(teacher.code, "Ana"), ["play", "study", "practice"]),
        (teacher, ["teacher"]),
    ]:
        lessons = [lesson.notebook for lesson in course.LESSONS if person is not teacher]
        socket_ = person.connect()
        for name in [*lessons, *others]:
            cells = re.findall(
                r'data-number="(\d+)"[^>]*data-widget', person.get(f"{name}.html").text
            )
            assert cells, name
            for cell in cells:
                widget = Widget(socket_, name, int(cell), [])
                assert widget.send() and not re.search(
                    "did not work|Closed for now|your name", words(widget)
                ), name


def test_a_learner_comes_back_to_the_same_question_deal_and_lesson_after_a_kill(tmp_path):
    def places(person):
        quiz, tables = (
            person.widget("01_rules", "Quiz("),
            [person.widget("04_drawing_and_showdown", "widgets.Table("), person.open("play", 1)],
        )
        return [quiz, *tables, person.open("00_start_here")]

    with Server(tmp_path) as server:
        teacher = server.make("Ours")
        ana, bo = server.join(teacher.code, "Ana"), server.join(teacher.code, "Bo")
        quiz, table, coached, guided = places(ana)
        guided.press("call")
        quiz.press("answer", 0).press("next")
        table.press("players", 5).press("limit", "pot limit").press("call")
        coached.press("opponents", "rock").press("call")
        set_exam(teacher, "mock")
        exam = bo.open("index").click("Start").press("go", 6).press("choose", "6 1")
        before = [table.html, coached.html, guided.html, exam.html]
        assert "did not work" not in "".join(before)
        server.kill()
        server.start()
        quiz, *tables = places(ana)
        assert [one.html for one in (*tables, bo.open("index"))] == before
        assert "Question 2 of 5" in quiz and "2 learners joined" in teacher.open("index")


def test_a_kill_in_mid_exam_loses_no_acknowledged_answer(tmp_path):
    acknowledged = {}

    def write(number):
        with suppress(Closed, OSError, websocket.WebSocketException):
            for at in range(24):
                homes[number].press("go", at).press("choose", f"{at} {(at + number) % 2}")
                acknowledged[f"Learner {number}", at] = (at + number) % 2

    with Server(tmp_path) as server, ThreadPoolExecutor(12) as pool:
        teacher = server.make("Ours")
        set_exam(teacher, "final")
        homes = [
            server.join(teacher.code, f"Learner {n}").open("index").click("Start")
            for n in range(12)
        ]
        writing = [pool.submit(write, number) for number in range(12)]
        while len(acknowledged) < 100 and not all(one.done() for one in writing):
            time.sleep(0.001)
        server.kill()
    assert 100 <= len(acknowledged) < 12 * 24
    with closing(School(tmp_path)) as school:
        (examiner,) = school.examiners.values()
        for (name, at), position in acknowledged.items():
            attempt = examiner.attempt_in_progress(examiner.school_class.learner_named(name).id)
            exam = examiner.school_class.get(Exam, attempt.exam_id)
            question = examiner.questions(exam, attempt)[at]
            assert attempt.answers[question.id] == question.options[position].id
        assert len(examiner.school_class.all(ExamAttempt)) == 12


def test_an_answer_is_taken_while_another_learners_review_is_still_running(tmp_path):
    with Server(tmp_path) as server:
        answer_beside_a_review(server, server.make("Ours"))


def answer_beside_a_review(server, teacher):
    review = server.join(teacher.code, "Ana").widget("12_review_your_hands", 'page="mistakes"')
    teacher.open("live").click("Start")
    phone = server.join(teacher.code, "Bo").open("index")
    review.post(message={"act": "search"})
    while "label" not in review.receive():  # Its progress bar.
        pass
    assert "is in" in phone.press("vote", "0 0")
    news = [review.receive() for _ in range(4)]  # The review goes on, and is not waited for.
    assert {"id": review.asked} not in news and any("label" in one for one in news)


def test_behind_a_proxy_it_has_that_address_and_secure_cookies(tmp_path):
    with closing(socket.create_server(("127.0.0.1", 0))) as spare:
        port = spare.getsockname()[1]
    server = Server(tmp_path, "--url", "https://school.example/badugi", "--new-secret")
    server.port = port
    with server:
        first, near = server.link, f"http://127.0.0.1:{port}"
        reply = requests.get(first.replace("https://school.example", near), allow_redirects=False)
        assert first.startswith("https://school.example/badugi/teach/?token=")
        assert reply.headers["Location"] == "/badugi/teach/index.html"
        assert {"Secure", "Path=/badugi/"} <= set(reply.headers["Set-Cookie"].split("; "))
    with server:
        assert server.link != first


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--url", "school.example"], "--url is an address"),
        (["--port", "70000"], "The port"),
        (["--teachers", "x"], "JupyterHub service"),
    ],
)
def test_a_wrong_option_is_explained(options, why, capsys):
    assert main(["class", *options]) == 1 and why in capsys.readouterr().err


def test_a_port_that_is_taken_is_explained(server, capsys):
    assert main(["class", "--port", str(server.port)]) == 1
    assert "Try another --port" in capsys.readouterr().err
