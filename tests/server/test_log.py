"""A bug is logged with its traceback. The person gets an apology, and the log gets no secret."""

import re
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from badugi_lessons.hosts.shared import APOLOGY
from tests.pages import words

from .clients import PATIENCE, Closed, Server

ADD_THIS_FOLDER_TO_PATH = f"import sys; sys.path.append({str(Path(__file__).parent)!r})"


class FaultyServer(Server):
    # It is imported, because a bug in `__main__` would be taken for a reader's own code.
    program = ("-c", f"{ADD_THIS_FOLDER_TO_PATH}; import faulty_server; faulty_server.run()")

    @property
    def log(self):
        path = self.folder / "server.log"
        return path.read_text("utf-8") if path.exists() else ""

    @contextmanager
    def bug(self, name):
        """Turn a planted bug on, and afterwards wait for its traceback to be in the log."""
        trigger = self.folder / name
        trigger.write_text(f"the {name} bug in {self.folder}")
        yield
        traceback = rf"Traceback .*\n(  .*\n)+ZeroDivisionError: the {name} bug"
        give_up = time.monotonic() + PATIENCE
        while not re.search(traceback, self.log):
            assert time.monotonic() < give_up, self.log
            time.sleep(0.05)
        trigger.unlink()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with FaultyServer(tmp_path_factory.mktemp("classes")) as server:
        yield server


def is_plain_apology(page, server):
    text = words(page)
    return APOLOGY in text and "ZeroDivision" not in text and str(server.folder) not in text


def test_it_says_where_its_log_is(server):
    assert str(server.folder / "server.log") in server.output


def test_a_bug_in_a_click_in_making_a_panel_or_in_drawing_one_gets_an_apology(server, teacher):
    with server.bug("click"):
        assert is_plain_apology(server.teacher().open("index").press("title", "Year 9"), server)
    with server.bug("making"):
        assert is_plain_apology(teacher.open("exams"), server)
    with server.bug("drawing"):
        assert is_plain_apology(teacher.open("learners"), server)
    assert "0 learners joined" in teacher.open("learners")


def test_a_bug_in_a_handler_gets_an_apology(server, teacher):
    with server.bug("download"):
        reply = teacher.get("export.zip")
    assert reply.status_code == 500 and is_plain_apology(reply.text, server)


def test_a_bug_in_a_websocket_closes_it_so_that_the_page_connects_again(server, teacher):
    with server.bug("websocket"), pytest.raises(Closed):
        teacher.open("index")
    assert "type the code" in teacher.open("index")


def test_a_bug_in_the_background_does_not_stop_the_updates(server, teacher):
    invitation = teacher.open("index")
    with server.bug("redraw"):
        ana = server.join(teacher.code, "Ana")
    with server.bug("poll"):
        home = ana.open("index")
    server.join(teacher.code, "Bo")
    teacher.open("live").click("Start")
    assert invitation.until("2 learners joined") and home.until("Question 1")


def test_a_bookmark_that_cannot_be_restored_is_logged_and_the_table_opens(tmp_path):
    with FaultyServer(tmp_path) as server:
        ana = server.join(server.make("Ours").code, "Ana")
        ana.widget("play", "Play(").press("call")
        server.kill()
        server.start()
        with server.bug("bookmark"):
            assert "Your turn" in ana.widget("play", "Play(")


def test_a_failing_request_leaves_no_secret_key_code_or_cookie_in_the_log(server, teacher):
    ana = server.join(teacher.code, "Ana")
    key = re.search(r"this key: (\w+ \w+)", words(ana.open("index")))[1]
    secret = server.link.partition("token=")[2]
    ana.session.cookies.update(teacher.session.cookies)
    xsrf = re.search('name="_xsrf" value="(.*?)"', ana.session.get(server.address).text)[1]
    form = {"key": key.lower(), "_xsrf": xsrf}
    address = f"{ana.home}{teacher.code}.html?token={secret}"
    assert ana.session.put(address, form).status_code == 500
    assert ana.session.post(server.link).status_code == 403  # Tornado would log its address.

    log = server.log
    assert "tornado.general: Cookie: " in log and "in fail_as_tornado_logs_it" in log
    cookies = [cookie.value for cookie in ana.session.cookies]
    assert len(cookies) == 3
    for private in (secret, key, teacher.code, teacher.id, *cookies):
        assert letters_of(private) not in letters_of(log)


def letters_of(text):
    return re.sub(r"\W", "", text).upper()


def test_a_progress_file_that_fails_is_reported_without_its_path(server, teacher):
    ana = server.join(teacher.code, "Ana")
    (server.folder / teacher.id / "learners").write_text("A file is in the folder's way.")
    quiz = ana.widget("01_rules", "Quiz(").press("answer", 0)
    assert "not being saved" in quiz
    assert str(server.folder) not in quiz and ".sqlite" not in quiz
