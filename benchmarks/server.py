"""The class server under load, on loopback: `python -m benchmarks.server [LEARNERS ...]`.

Each learner is a websocket in this one process. All of them answer at a random moment within the
same two seconds. The peer is a bare Tornado websocket that stores each message in SQLite, as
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
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from tornado.httpclient import HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler, websocket_connect

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import short_hash
from badugi_lessons.hosts.server.base_handler import hash_cookie
from badugi_lessons.school.classes import Exam, Learner, School
from tests.server.clients import Server

from .timing import report

BURST_SECONDS = 2.0
BURSTS = 3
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


async def time_answers_beside_a_review(tabs: list[Tab], reviewer: Tab) -> float:
    """Time the answers while the coach reviews hand after hand for another learner."""

    async def review() -> None:
        while True:
            await reviewer.send("search")

    await reviewer.open()
    reviewing = asyncio.create_task(review())
    milliseconds = await time_answers(tabs)
    assert not reviewing.done(), "The review ran out of hands, so the server was not busy."
    reviewing.cancel()
    return milliseconds


def make_class(folder: str, learner_count: int) -> tuple[str, list[Learner], Exam]:
    """Return a new class's id, learners and open exam. Each learner's cookie is their index."""
    with closing(School(Path(folder))) as school:
        school_class = school.create_class("Load")
        learners = [
            school_class.admit(f"Learner {index}", hash_cookie(str(index)))
            for index in range(learner_count)
        ]
        examiner = school.examiners[school_class.details.id]
        exam = examiner.create_exam(examiner.generate_bank("mock", "Load"), "mock")
        school_class.update(exam, opens=now())
        return school_class.details.id, learners, exam


async def measure(learner_count: int, folder: str) -> None:
    class_id, learners, exam = make_class(folder, learner_count + 1)  # The last one reviews hands.
    with Server(folder) as server:
        origin = f"ws://127.0.0.1:{server.port}"

        def learner_tab(index: int, page: str = "index", cell: int = 0) -> Tab:
            address = f"{origin}/in/{class_id}/wire?who={short_hash(learners[index].id)}"
            return Tab(address, f"badugi-{class_id}={index}", page, cell)

        tabs = [learner_tab(index) for index in range(learner_count)]
        teacher = Tab(
            f"{origin}/teach/{class_id}/wire?who={short_hash('teacher', '')}",
            cookie=f"badugi-teacher={server.link.partition('token=')[2]}",
            page=f"exam-{exam.id}",
        )
        await open_all([*tabs, teacher])
        watching = asyncio.create_task(teacher.keep_reading())  # The teacher watches throughout.

        slowest = max(await burst(tabs, "begin", exam.id, seed=0))
        print(
            f"     {learner_count:,} papers, all begun within two seconds: "
            f"the last took {slowest:.1f} s"
        )
        wait = await time_answers(tabs)
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        peer_wait = await time_peer(learner_count, folder)
        label = f"{learner_count:,} learners, 95% acknowledged within"
        speed = f"{wait:,.0f} ms, {wait / peer_wait:.1f} times a bare socket's {peer_wait:,.0f}"
        saving = KERNEL_MEGABYTES * learner_count / megabytes
        memory = f"{megabytes:.0f} MB, {saving:,.0f} times less than a kernel each"
        if learner_count > MAX_LEARNERS_WITH_TARGET:
            print(f"     {label}: {speed}; in {memory}")
        else:
            report(label, speed, "250 ms", wait < 250)
            report("The server's memory", memory, "500 MB", megabytes < 500)
            reviewer = learner_tab(learner_count, page="12_review_your_hands", cell=10)
            wait = await time_answers_beside_a_review(tabs, reviewer)
            report("The same beside one long review", f"{wait:.0f} ms", "250 ms", wait < 250)
        watching.cancel()


def main(arguments: list[str]) -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 20_000), hard_limit))
    if arguments[:1] == ["--peer"]:
        asyncio.run(run_peer_server(arguments[1]))
        return
    for argument in arguments or ["30", "300", "1000", "3000"]:
        learner_count = min(int(argument), MAX_LEARNERS)
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(asyncio.wait_for(measure(learner_count, folder), TIMEOUT_SECONDS))


if __name__ == "__main__":
    main(sys.argv[1:])
