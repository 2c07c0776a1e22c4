"""A class at its tables, on loopback: `python -m benchmarks.tables [SECONDS_A_TURN ...]`.

The teacher seats 300 learners at 50 tables. Each learner is a websocket in this one process, which
asks for compression as a browser does. It takes about the given time over each of its turns.

The peer is a bare Tornado websocket that stores each action in SQLite, as durably, and sends a page
of the same size to the six tabs of a table.
"""

import asyncio
import json
import re
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from tornado.httpclient import HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketHandler, websocket_connect

from badugi_lessons.course.quiz import short_hash
from badugi_lessons.hosts.server.base_handler import hash_cookie
from badugi_lessons.school.classes import School
from tests.server.clients import Server

from .timing import report

LEARNERS = 300
SEATS = 6
RUN_SECONDS = 90
PEER_SECONDS = 15
PAGE_BYTES = 32_000
TARGET_SECONDS_A_TURN = 2
FOLD_CHANCE = 0.4
DEAL_IS_OVER = 999  # This stands for the number of the awaited action.


class Seat:
    """One learner's tab."""

    def __init__(self, address: str, cookie: str, page: str = "tables"):
        self.handshake = HTTPRequest(address, headers={"Cookie": cookie}, connect_timeout=60)
        self.page = page
        self.request_id = 0

    async def open(self) -> None:
        self.socket = await websocket_connect(self.handshake, compression_options={})
        self.send(cell=0)
        await self.next_page()

    def send(self, act: str = "", value: str = "", cell: int = 0) -> None:
        self.request_id += 1
        message = {"act": act, "value": value} if act else None
        request = {"id": self.request_id, "page": self.page, "cell": cell, "message": message}
        self.socket.write_message(json.dumps(request))

    async def next_page(self) -> str:
        while True:
            reply = json.loads(await self.socket.read_message())
            if page := reply.get("pages", {}).get("0"):
                assert "did not work" not in page["html"]
                return page["html"]

    @property
    def bytes_received(self) -> int:
        return self.socket.protocol._wire_bytes_in


class Players:
    """Plays every seat, and times each action until the last of the other five has seen it."""

    def __init__(self, seconds_a_turn: float):
        self.seconds_a_turn = seconds_a_turn
        self.rng = Random(0)
        self.is_playing = True
        self.waits: list[float] = []
        self.unseen = defaultdict(dict)  # By table and turn: when it was sent, and who has seen it.

    async def play(self, seat: Seat) -> None:
        answered = None
        while True:
            html = await seat.next_page()
            table, deal = map(int, re.search(r"Table (\d+).*?Deal (\d+)", html).groups())
            awaited = re.search(r'role="timer" data-value="\d+\.(\d+)"', html)
            turn = (deal, int(awaited[1]) if awaited else DEAL_IS_OVER)
            self._note_seen(seat, table, turn)
            acts = re.findall(r'data-act="(fold|call|draw)"', html)
            if acts and turn != answered:
                answered = turn
                act = acts[0] if self.rng.random() < FOLD_CHANCE else acts[-1]
                delay = self.seconds_a_turn * self.rng.uniform(0.5, 1.5)
                asyncio.get_running_loop().call_later(delay, self._act, seat, table, turn, act)

    def _act(self, seat: Seat, table: int, turn: tuple[int, int], act: str) -> None:
        if self.is_playing:
            self.unseen[table][turn] = time.perf_counter(), {seat}
            seat.send(act, f"{turn[0]}.{turn[1]}")

    def _note_seen(self, seat: Seat, table: int, turn: tuple[int, int]) -> None:
        for earlier in [one for one in self.unseen[table] if one < turn]:
            sent, seen_by = self.unseen[table][earlier]
            seen_by.add(seat)
            if len(seen_by) == SEATS:
                self.waits.append(time.perf_counter() - sent)
                del self.unseen[table][earlier]

    async def run(self, seats: list[Seat], seconds: float) -> float:
        """Play for a while, and return the 95th percentile of the wait in milliseconds."""
        tasks = [asyncio.create_task(self.play(seat)) for seat in seats]
        failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when="FIRST_COMPLETED")
        self.is_playing = False
        for task in failed:
            task.result()
        for task in tasks:
            task.cancel()
        return 1000 * statistics.quantiles(self.waits, n=20)[-1]


async def run_peer_server(folder: str) -> None:
    db = sqlite3.connect(Path(folder, "peer.sqlite"))
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE a (b)")
    tabs, turns = [], defaultdict(int)

    def show(table: int) -> None:
        turn = turns[table]
        page = f'Table {table} Deal {1 + turn // 500} role="timer" data-value="1.{turn % 500}"'
        for place, tab in enumerate(tabs[table * SEATS : (table + 1) * SEATS]):
            button = ' data-act="call"' if place == turn % SEATS else ""
            tab.write_message({"pages": {"0": {"html": (page + button).ljust(PAGE_BYTES)}}})

    class TableSocket(WebSocketHandler):
        def on_message(self, text):
            self.set_nodelay(True)
            if self not in tabs:
                tabs.append(self)
                self.write_message({"pages": {"0": {"html": "Welcome"}}})
                for table in range(LEARNERS // SEATS if len(tabs) == LEARNERS else 0):
                    show(table)
                return
            with db:
                db.execute("INSERT INTO a VALUES (?)", [text])
            table = tabs.index(self) // SEATS
            turns[table] += 1
            show(table)

    sockets = bind_sockets(0, "127.0.0.1", backlog=4096)
    HTTPServer(Application([(".*", TableSocket)])).add_sockets(sockets)
    print(sockets[0].getsockname()[1], flush=True)
    await asyncio.sleep(4 * PEER_SECONDS)


async def time_peer(seconds_a_turn: float, folder: str) -> float:
    command = [sys.executable, "-m", "benchmarks.tables", "--peer", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            port = int(process.stdout.readline())
            seats = [Seat(f"ws://127.0.0.1:{port}/", "") for _ in range(LEARNERS)]
            for seat in seats:
                await seat.open()
            return await Players(seconds_a_turn).run(seats, PEER_SECONDS)
        finally:
            process.kill()


async def measure(seconds_a_turn: float, folder: str) -> None:
    with closing(School(Path(folder))) as school:
        school_class = school.create_class("Tables")
        class_id = school_class.details.id
        ids = [school_class.admit(f"Learner {n}", hash_cookie(str(n))).id for n in range(LEARNERS)]
    with Server(folder) as server:
        origin = f"ws://127.0.0.1:{server.port}"
        seats = [
            Seat(f"{origin}/in/{class_id}/wire?who={short_hash(id)}", f"badugi-{class_id}={n}")
            for n, id in enumerate(ids)
        ]
        teacher = Seat(
            f"{origin}/teach/{class_id}/wire?who={short_hash('teacher', '')}",
            f"badugi-teacher={server.link.partition('token=')[2]}",
        )
        for seat in [*seats, teacher]:
            await seat.open()
        for seat in seats:
            seat.send(cell=1)  # A browser shows the list of the learner's deals too.
        await asyncio.sleep(1)
        teacher.send("length", "200")
        teacher.send("seat")
        bytes_before = sum(seat.bytes_received for seat in seats)
        players = Players(seconds_a_turn)
        wait = await players.run(seats, RUN_SECONDS)
        wire = (sum(seat.bytes_received for seat in seats) - bytes_before) / len(players.waits)
        process = psutil.Process(server.process.pid)
        megabytes = sum(one.memory_info().rss for one in [process, *process.children()]) / 1e6
    peer = await time_peer(seconds_a_turn, folder)
    pace = len(players.waits) / RUN_SECONDS
    print(f"     {seconds_a_turn:g} s a turn, which made {pace:.0f} actions a second")
    ratio = f"{wait / peer:.1f} times a bare socket's {peer:.1f}"
    report("95% of actions reach the table", f"{wait:,.0f} ms, {ratio}", "150 ms", wait <= 150)
    report("An action on the wire, to all six", f"{wire / 1000:.1f} KB", "5 KB", wire <= 5000)
    report("Memory", f"{megabytes:.0f} MB", "400 MB", megabytes <= 400)


def main(arguments: list[str]) -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 20_000), hard_limit))
    if arguments[:1] == ["--peer"]:
        asyncio.run(run_peer_server(arguments[1]))
        return
    # At the second pace, every one of the six at a table acts once in two seconds.
    for seconds in map(float, arguments or [TARGET_SECONDS_A_TURN, TARGET_SECONDS_A_TURN / SEATS]):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(asyncio.wait_for(measure(seconds, folder), 3 * RUN_SECONDS))


if __name__ == "__main__":
    main(sys.argv[1:])
