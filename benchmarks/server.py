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
from badugi_lessons.course.quiz import digest
from badugi_lessons.hosts.server.base_handler import device_of
from badugi_lessons.school.classes import School
from tests.server.clients import Server

from .timing import report

WINDOW, ROUNDS, PATIENCE = 2.0, 3, 300  # Seconds, bursts of answers, and seconds for a whole run.
KERNEL = 181  # MB for a Lab server and kernel under JupyterHub, as measured on release 1.0.0.


async def be_the_peer(folder: str) -> None:
    db = sqlite3.connect(Path(folder, "peer.sqlite"))
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE a (b)")

    class Stores(WebSocketHandler):
        def on_message(self, text):
            self.set_nodelay(True)
            with db:
                db.execute("INSERT INTO a VALUES (?)", [text])
            self.write_message({"pages": {"0": {"html": "x" * 18_000}}})
            self.write_message({"id": json.loads(text)["id"]})

    sockets = bind_sockets(0, "127.0.0.1", backlog=4096)
    HTTPServer(Application([(".*", Stores)])).add_sockets(sockets)
    print(sockets[0].getsockname()[1], flush=True)
    await asyncio.sleep(PATIENCE)


class Tab:
    html, asked = "", 0

    async def open(self, address: str, cookie: str = "", page: str = "index", cell: int = 0):
        request = HTTPRequest(address, headers={"Cookie": cookie}, connect_timeout=60)
        self.socket, self.where = await websocket_connect(request), {"page": page, "cell": cell}
        await self.ask()
        return self

    async def ask(self, act: str = "", value: str = "") -> float:
        """The seconds until it is acknowledged."""
        self.asked, began = self.asked + 1, time.perf_counter()
        message = {"act": act, "value": value} if act else None
        self.socket.write_message(json.dumps({"id": self.asked, "message": message, **self.where}))
        while (news := json.loads(await self.socket.read_message())) != {"id": self.asked}:
            self.html = news.get("pages", {}).get(str(self.where["cell"]), {"html": self.html})[
                "html"
            ]
        assert "did not work" not in self.html
        return time.perf_counter() - began


async def burst(tabs: list[Tab], act: str, value: str, seed: int) -> list[float]:
    async def one(tab: Tab, delay: float) -> float:
        due = time.perf_counter() + delay  # Counted from when they meant to click.
        await asyncio.sleep(delay)
        await tab.ask(act, value)
        return time.perf_counter() - due

    rng = Random(seed)
    return await asyncio.gather(*(one(tab, rng.uniform(0, WINDOW)) for tab in tabs))


async def answers(tabs: list[Tab], act: str = "choose") -> float:
    """The 95th percentile over several bursts, in milliseconds."""
    waits = [wait for n in range(ROUNDS) for wait in await burst(tabs, act, f"0 {n % 2}", n)]
    return 1000 * statistics.quantiles(waits, n=20)[-1]


async def connect(places: list[tuple[str, str]]) -> list[Tab]:
    tabs = []
    for at in range(0, len(places), 50):
        tabs += await asyncio.gather(*(Tab().open(*place) for place in places[at : at + 50]))
    return tabs


async def peer(learners: int, folder: str) -> float:
    command = [sys.executable, "-m", "benchmarks.server", "--peer", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            port = int(process.stdout.readline())
            return await answers(await connect([(f"ws://127.0.0.1:{port}/", "")] * learners))
        finally:
            process.kill()


async def heavy_work(tab: Tab) -> None:
    """The coach reviews hand after hand, for as long as the others answer."""
    while True:
        await tab.ask("search")


async def ours(learners: int, folder: str) -> None:
    with closing(School(Path(folder))) as school:
        room = school.make("Load")
        members = [room.admit(f"Learner {n}", device_of(str(n))) for n in range(learners + 1)]
        examiner, id = school.classes[room.register.id], room.register.id
        exam = examiner.set(examiner.generate("mock", "Load"), "mock")
        room.change(exam, opens=now())
    with Server(folder) as server:
        wire = f"ws://127.0.0.1:{server.port}/in/{id}/wire?who="
        *places, apart = [(wire + digest(m.id), f"badugi-{id}={n}") for n, m in enumerate(members)]
        tabs, process = await connect(places), psutil.Process(server.process.pid)
        token, mark = server.link.partition("token=")[2], digest("teacher", "")
        workspace = (
            f"ws://127.0.0.1:{server.port}/teach/{id}/wire?who={mark}",
            f"badugi-teacher={token}",
        )
        watching = await Tab().open(
            *workspace, f"exam-{exam.id}"
        )  # The teacher watches throughout.

        async def watch() -> None:
            while await watching.socket.read_message():
                pass

        watcher = asyncio.create_task(watch())
        begun = max(await burst(tabs, "begin", exam.id, 0))
        print(
            f"     {learners:,} papers, all begun within two seconds: the last took {begun:.1f} s"
        )
        quiet, memory = await answers(tabs), process.memory_info().rss / 1e6
        bare = await peer(learners, folder)
        figure = f"{quiet:,.0f} ms, {quiet / bare:.1f} times a bare socket's {bare:,.0f}"
        each = f"{memory:.0f} MB, {KERNEL * learners / memory:,.0f} times less than a kernel each"
        if learners > 300:
            print(f"     {learners:,} learners, 95% acknowledged within: {figure}; in {each}")
        else:
            report(f"{learners} learners, 95% acknowledged within", figure, "250 ms", quiet < 250)
            report("The server's memory", each, "500 MB", memory < 500)
            reviewing = await Tab().open(*apart, "12_review_your_hands", 10)
            heavy = asyncio.create_task(heavy_work(reviewing))
            busy = await answers(tabs)
            assert not heavy.done(), "The review ran out of hands, so the server was not busy."
            heavy.cancel()
            report("The same beside one long review", f"{busy:.0f} ms", "250 ms", busy < 250)
        watcher.cancel()


def main(arguments: list[str]) -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    if arguments[:1] == ["--peer"]:
        return asyncio.run(be_the_peer(arguments[1]))
    for learners in map(int, arguments or ["30", "300", "1000", "3000"]):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(asyncio.wait_for(ours(min(learners, 4_000), folder), PATIENCE))
    return None


if __name__ == "__main__":
    main(sys.argv[1:])
