"""Long work waits its turn in other processes, and holds up nobody else."""

import json
import os
import sys
import time

import psutil
import pytest

from badugi_lessons import widgets
from badugi_lessons.hosts.server.limits import MAX_PENDING_REQUESTS, WORKERS_PER_LANE
from tests.pages import words

from .clients import PATIENCE, Server, Widget, set_exam

LESSON = "10_write_a_bot"
QUEUED = "The server is busy. You are number {} in the queue"


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def workers(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        try:
            if "--multiprocessing-fork" in child.cmdline():
                found.append(child)
        except psutil.NoSuchProcess:
            pass
    return found


def start_matches(person, deals=3200):
    """Press "Play ten matches". Those of 3,200 deals last far longer than any test."""
    tab = person.widget(LESSON, "LuckOrSkill(").press("length", deals)
    tab.post(message={"act": "play"})
    return tab


def hear(tab, label):
    """Wait for these words on the progress bar, before the click is answered."""
    give_up = time.monotonic() + PATIENCE
    while (news := tab.receive()).get("label") != label:
        assert news != {"id": tab.asked} and time.monotonic() < give_up
    return tab


def finish(tab):
    give_up = time.monotonic() + 2 * PATIENCE
    while tab.receive() != {"id": tab.asked}:
        assert time.monotonic() < give_up
    return tab


@pytest.fixture
def ana(server, teacher):
    return server.join(teacher.code, "Ana")


def test_a_full_pool_holds_up_nobody_and_closing_a_tab_ends_its_work(server, teacher):
    people = [server.join(teacher.code, f"Learner {n}") for n in range(WORKERS_PER_LANE + 4)]
    running = [hear(start_matches(person), "Playing") for person in people[:WORKERS_PER_LANE]]
    waiting = []
    for place, person in enumerate([teacher, *people[WORKERS_PER_LANE:]], start=1):
        waiting.append(hear(start_matches(person), QUEUED.format(place)))
    assert len(workers(server)) == WORKERS_PER_LANE

    # Even those who are waiting can use their other tabs, and a brief job has its own lane.
    teacher.open("live").click("Start")
    assert "is in" in people[-1].open("index").press("vote", "0 0")
    assert "Question 2" in people[0].widget("01_rules", "Quiz(").press("answer", 0).press("next")
    table = people[-1].widget("play", "Play(")
    before = words(table)
    assert words(table.press("hint")) != before and "did not work" not in table

    waiting.pop(0).socket.close()
    hear(waiting[0], QUEUED.format(1))
    running.pop().socket.shutdown()  # As when a phone loses its connection.
    hear(waiting[0], "Playing")
    for tab in reversed(running + waiting):
        tab.socket.shutdown()
    wait_until(lambda: len(workers(server)) == 1)  # That is the one that gave the hint.


def test_one_person_takes_one_worker_however_many_classes_they_have(server, teacher):
    first = hear(start_matches(teacher), "Playing")
    others = [server.make(f"Another {number}") for number in range(4)]
    waiting = [start_matches(other) for other in others[:3]]
    for tab in waiting:
        hear(tab, "Waiting for your other work to finish")
    assert "too much work waiting" in finish(start_matches(others[3]))
    second_tab = Widget(teacher.connect(), LESSON, first.cell, [])
    second_tab.post()
    hear(second_tab, "Waiting for your other tab to finish")
    learner = hear(start_matches(server.join(teacher.code, "Ana")), "Playing")
    for tab in [*waiting, first, learner]:
        tab.socket.close()
    assert "Play ten matches" in finish(second_tab)


def test_stop_leaving_the_page_and_starting_an_exam_each_end_the_work(teacher, ana):
    tab = hear(start_matches(ana), "Playing")
    tab.socket.send(json.dumps({"id": 0, "page": "", "cell": 0, "stop": True}))
    assert "stopped before it had finished" in finish(tab)

    tab.post(message={"act": "play"})
    hear(tab, "Playing")
    assert Widget(tab.socket, "index", 0, []).send()
    assert "stopped before it had finished" in ana.open(LESSON, tab.cell)

    tab = hear(start_matches(ana), "Playing")
    set_exam(teacher, "final")
    ana.open("index").click("Start")
    assert finish(tab).until("when you have handed in")


def test_a_learner_with_long_work_can_be_removed_at_once(teacher, ana):
    hear(start_matches(ana), "Playing")
    assert "Ana is removed" in teacher.open("learners").click("Change", "Remove", "Yes")


@pytest.mark.thorough
def test_a_tab_that_closes_after_a_flood_of_clicks_ends_its_work_too(ana):
    tab = hear(start_matches(ana), "Playing")
    for _ in range(2 * MAX_PENDING_REQUESTS):
        tab.post(message={"act": "play"})
    tab.socket.shutdown()
    assert "stopped before it had finished" in ana.open(LESSON, tab.cell)


def test_a_worker_gives_the_same_page_and_the_same_refusal_as_a_notebook(ana):
    in_place = widgets.BreakOrKeep()
    served = ana.widget("08_breaking_and_snowing", "BreakOrKeep(")
    for typed in ["9c 3d 2h As", "As 2s 3s 4s"]:
        in_place.press("type", typed)
        assert words(served.press("type", typed)) == words(in_place)
    assert "did not work" in served


def test_a_worker_that_dies_busy_or_idle_is_replaced_and_none_outlives_the_server(tmp_path):
    with Server(tmp_path) as server:
        ana = server.join(server.make("Ours").code, "Ana")
        tab = hear(start_matches(ana), "Playing")
        workers(server)[0].kill()
        assert "Try again" in finish(tab)
        assert "A worker was lost" in (tmp_path / "server.log").read_text("utf-8")

        outs = ana.widget("06_odds", "OutsGrid(")
        (idle,) = workers(server)
        assert sys.platform == "win32" or idle.nice() > os.nice(0)
        idle.kill()
        wait_until(lambda: has_ended(idle))
        assert "did not work" not in outs.press("type", "As 2h 5d Kd")

        tab.post(message={"act": "play"})
        hear(tab, "Playing")
        children = psutil.Process(server.process.pid).children()
        assert len(workers(server)) == 2
        server.kill()
        wait_until(lambda: all(has_ended(child) for child in children))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True
