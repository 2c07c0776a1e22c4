"""The class server under load, on loopback: `python -m benchmarks.server [LEARNERS ...]`.

The class has a year of history. Each learner is a websocket in this one process, and all of them
answer at a random moment within the same two seconds.

The peer is a bare Tornado websocket that stores each message in SQLite, as
durably, and sends back a page of the same size.
"""

import asyncio
import json
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil
from tornado.httpclient import HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler, websocket_connect

from badugi_lessons.course.quiz import short_hash
from tests.server.clients import Server

from .class_history import BusyClass, make_class
from .timing import report

BURST_SECONDS = 2.0
BURSTS = 5
LONG_JOBS = 10
LESSON_USERS = 30
TIMEOUT_SECONDS = 300  # For a whole run.
CONNECT_AT_ONCE = 50
MAX_LEARNERS = 4_000
MAX_LEARNERS_WITH_TARGET = 300  # A larger class is measured, but has no target to meet.
KERNEL_MEGABYTES = 181  # A Lab server and kernel under JupyterHub, as measured on release 1.0.0.


async def run_peer_server(folder: str) -> None:
    db = sqlite3.connect(Path(folder, "peer.sqlite"))
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE a (b)")

    class StoringSocket(WebSocketHandler):
        def on_message(self, text):
            self.set_nodelay(True)
            with db:
                db.execute("INSERT INTO a VALUES (?)", [text])
            self.write_message({"pages": {"0": {"html": "x" * 18_000}}})
            self.write_message({"id": json.loads(text)["id"]})

    sockets = bind_sockets(0, "127.0.0.1", backlog=4096)
    HTTPServer(Application([(".*", StoringSocket)])).add_sockets(sockets)
    print(sockets[0].getsockname()[1], flush=True)
    await asyncio.sleep(TIMEOUT_SECONDS)


class Tab:
    """A browser tab that shows one panel."""

    def __init__(self, address: str, cookie: str = "", page: str = "index", cell: int = 0):
        self.handshake = HTTPRequest(address, headers={"Cookie": cookie}, connect_timeout=60)
        self.page = page
        self.cell = cell
        self.html = ""
        self.request_id = 0

    async def open(self) -> None:
        self.socket = await websocket_connect(self.handshake)
        await self.send()

    async def send(self, act: str = "", value: str = "") -> None:
        """Send a click, and wait until it is acknowledged."""
        self.request_id += 1
        message = {"act": act, "value": value} if act else None
        request = {"id": self.request_id, "page": self.page, "cell": self.cell, "message": message}
        self.socket.write_message(json.dumps(request))
        while True:
            reply = json.loads(await self.socket.read_message())
            if reply == {"id": self.request_id}:
                break
            if page := reply.get("pages", {}).get(str(self.cell)):
                self.html = page["html"]
        assert "did not work" not in self.html

    async def keep_reading(self) -> None:
        while await self.socket.read_message():
            pass


async def open_all(tabs: list[Tab]) -> None:
    for start in range(0, len(tabs), CONNECT_AT_ONCE):
        await asyncio.gather(*(tab.open() for tab in tabs[start : start + CONNECT_AT_ONCE]))


async def burst(tabs: list[Tab], act: str, value: str, seed: int) -> list[float]:
    """Click once in every tab. Return each one's wait, from when it meant to click, in seconds."""

    async def click(tab: Tab, delay: float) -> float:
        due = time.perf_counter() + delay
        await asyncio.sleep(delay)
        await tab.send(act, value)
        return time.perf_counter() - due

    rng = Random(seed)
    return await asyncio.gather(*(click(tab, rng.uniform(0, BURST_SECONDS)) for tab in tabs))


async def time_answers(tabs: list[Tab]) -> float:
    """Return the 95th percentile of the wait over several bursts of answers, in milliseconds."""
    waits = []
    for number in range(BURSTS):
        waits += await burst(tabs, "choose", f"0 {number % 2}", seed=number)
    return 1000 * statistics.quantiles(waits, n=20)[-1]


async def time_peer(learner_count: int, folder: str) -> float:
    command = [sys.executable, "-m", "benchmarks.server", "--peer", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            port = int(process.stdout.readline())
            tabs = [Tab(f"ws://127.0.0.1:{port}/") for _ in range(learner_count)]
            await open_all(tabs)
            return await time_answers(tabs)
        finally:
            process.kill()


async def time_lesson_clicks(tabs: list[Tab]) -> float:
    """Return the 95th percentile of the wait for a drill's clicks, in milliseconds."""
    waits = []
    for number in range(BURSTS):
        act, value = ("next", "") if number % 2 else ("answer", "0")
        waits += await burst(tabs, act, value, seed=number)
    return 1000 * statistics.quantiles(waits, n=20)[-1]


async def keep_changing_what_learners_see(tab: Tab) -> None:
    for choice in cycle(["marks", "nothing"]):
        await tab.send("shown", choice)
        await asyncio.sleep(BURST_SECONDS)


class Timings(NamedTuple):
    last_paper: float  # In seconds.
    answer: float  # This and the next are 95th percentiles, in milliseconds.
    lesson_click: float
    megabytes: float  # With the workers.


async def time_server(server: Server, busy: BusyClass, learner_count: int) -> Timings:
    """Run an exam, while others study, ten play long matches and the teacher changes a setting."""
    origin = f"ws://127.0.0.1:{server.port}"

    def learner_tab(index: int, page: str = "index", cell: int = 0) -> Tab:
        address = f"{origin}/in/{busy.id}/wire?who={short_hash(busy.learners[index].id)}"
        return Tab(address, f"badugi-{busy.id}={index}", page, cell)

    def teacher_tab(exam_id: str) -> Tab:
        address = f"{origin}/teach/{busy.id}/wire?who={short_hash('teacher', '')}"
        cookie = f"badugi-teacher={server.link.partition('token=')[2]}"
        return Tab(address, cookie, page=f"exam-{exam_id}")

    others = range(learner_count, len(busy.learners))
    exams = [learner_tab(index) for index in range(learner_count)]
    drills = [learner_tab(index, "02_hand_ranking", cell=13) for index in others[LONG_JOBS:]]
    matches = [learner_tab(index, "10_write_a_bot", cell=8) for index in others[:LONG_JOBS]]
    watcher, changer = teacher_tab(busy.exam_id), teacher_tab(busy.past_exam_id)
    await open_all([*exams, *drills, *matches, watcher, changer])
    for tab in matches:
        await tab.send("length", "3200")
    background = [asyncio.create_task(tab.send("play")) for tab in matches]
    background.append(asyncio.create_task(watcher.keep_reading()))
    await asyncio.sleep(BURST_SECONDS)  # The workers start.

    last_paper = max(await burst(exams, "begin", busy.exam_id, seed=0))
    background.append(asyncio.create_task(keep_changing_what_learners_see(changer)))
    answer, lesson_click = await asyncio.gather(time_answers(exams), time_lesson_clicks(drills))
    assert not any(task.done() for task in background), "The server was not busy throughout."
    process = psutil.Process(server.process.pid)
    memory = sum(one.memory_info().rss for one in [process, *process.children()])
    for task in background:
        task.cancel()
    return Timings(last_paper, answer, lesson_click, memory / 1e6)


async def measure(learner_count: int, folder: str) -> None:
    busy = make_class(folder, learner_count, student_count=LONG_JOBS + LESSON_USERS)
    with Server(folder) as server:
        timings = await time_server(server, busy, learner_count)
    peer = await time_peer(learner_count, folder)
    ratio = f"{timings.answer / peer:.1f} times a bare socket's {peer:,.1f}"
    saving = KERNEL_MEGABYTES * len(busy.learners) / timings.megabytes
    memory = f"{timings.megabytes:.0f} MB, {saving:,.0f} times less than a kernel each"
    print(f"     {learner_count:,} learners in an exam")
    for label, measured, target, is_met in [
        ("The last paper", f"{timings.last_paper:.2f} s", "1 s", timings.last_paper <= 1),
        ("95% of answers", f"{timings.answer:,.0f} ms, {ratio}", "100 ms", timings.answer <= 100),
        (
            "95% of lesson clicks",
            f"{timings.lesson_click:,.0f} ms",
            "250 ms",
            timings.lesson_click <= 250,
        ),
        ("Memory", memory, "500 MB", timings.megabytes <= 500),
    ]:
        if learner_count > MAX_LEARNERS_WITH_TARGET:
            print(f"     {label}: {measured}")
        else:
            report(label, measured, target, is_met)


def main(arguments: list[str]) -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 20_000), hard_limit))
    if arguments[:1] == ["--peer"]:
        asyncio.run(run_peer_server(arguments[1]))
        return
    for argument in arguments or ["30", "300", "1000"]:
        learner_count = min(int(argument), MAX_LEARNERS)
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(asyncio.wait_for(measure(learner_count, folder), TIMEOUT_SECONDS))


if __name__ == "__main__":
    main(sys.argv[1:])
