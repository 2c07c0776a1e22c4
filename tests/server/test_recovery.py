"""The server stops cleanly, and gets over a passing fault without being restarted."""

import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from badugi_lessons.hosts.shared import APOLOGY

from .clients import PATIENCE, Server, set_exam
from .test_log import FaultyServer
from .test_work_pool import has_ended, hear, start_matches, wait_until, workers

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")


@posix_only
@pytest.mark.parametrize(
    "name", ["SIGHUP", "SIGTERM", pytest.param("SIGINT", marks=pytest.mark.thorough)]
)
def test_a_signal_ends_the_jobs_and_leaves_every_file_whole(tmp_path, name):
    with Server(tmp_path) as server:
        teacher = server.make("Ours")
        set_exam(teacher, "final")
        server.join(teacher.code, "Bo").open("index").click("Start").press("choose", "0 1")
        tab = hear(start_matches(server.join(teacher.code, "Ana")), "Playing")
        (worker,) = workers(server)
        assert list(tmp_path.rglob("*-wal"))
        for _ in range(2):  # A closed terminal sends two, and so does an impatient person.
            server.process.send_signal(getattr(signal, name))
        assert server.process.wait(PATIENCE) == 0
        tab.socket.shutdown()
    wait_until(lambda: has_ended(worker))
    assert not list(tmp_path.rglob("*-wal")) and not (tmp_path / "server.log").exists()


@posix_only
def test_under_nohup_it_outlives_its_terminal(tmp_path):
    earlier = signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The server inherits this.
    try:
        server = Server(tmp_path).start()
    finally:
        signal.signal(signal.SIGHUP, earlier)
    try:
        server.process.send_signal(signal.SIGHUP)
        teacher = server.make("Ours")
        invitation = teacher.open("index")
        server.join(teacher.code, "Ana")
        assert invitation.until("1 learner joined") and server.process.poll() is None
    finally:
        server.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
@pytest.mark.parametrize("spare_files", [0, 60])
def test_running_out_of_file_handles_neither_spins_nor_lasts(tmp_path, spare_files):
    with Server(tmp_path) as server:
        teacher = server.make("Ours")
        quiz = server.join(teacher.code, "Ana").widget("01_rules", "Quiz(")
        process = psutil.Process(server.process.pid)
        usual_limits = process.rlimit(psutil.RLIMIT_NOFILE)
        limit = process.num_fds() + spare_files if spare_files else 3
        process.rlimit(psutil.RLIMIT_NOFILE, (limit, usual_limits[1]))
        with ExitStack() as crowd:
            for _ in range(80):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            wait_until(lambda: process.cpu_percent(0.3) < 10)
            if spare_files:  # The crowd has not been given the files that saving needs.
                assert "not being saved" not in quiz.press("answer", 0)
        if not spare_files:
            process.rlimit(psutil.RLIMIT_NOFILE, usual_limits)
        assert "Ours" in server.join(teacher.code, "Bo").reply.text


def test_a_widget_that_failed_comes_back_by_itself(tmp_path):
    with FaultyServer(tmp_path) as server:
        teacher = server.make("Ours")
        with server.bug("making"):
            exams = teacher.open("exams")
        assert APOLOGY in exams and exams.until("Set this exam")
        learners = teacher.open("learners")
        with server.bug("drawing"):
            learners.send(message={})
        assert APOLOGY in learners and learners.until("0 learners joined")


def test_the_join_address_follows_a_change_of_network(tmp_path):
    (tmp_path / "network").write_text("127.0.0.2")
    with FaultyServer(tmp_path) as server:
        invitation = server.make("Ours").open("index")
        assert f"127.0.0.2:{server.port}" in invitation
        (tmp_path / "network").write_text("127.0.0.3")
        assert "127.0.0.2" not in invitation.until(f"127.0.0.3:{server.port}/in/")
