"""An unexpected error is logged with its traceback, and the reader sees only an apology."""

import logging
import re

import nbformat
from nbclient import NotebookClient

from badugi_lessons import bots, widgets
from badugi_lessons.course.progress import Workspace, data_folder, using_workspace
from badugi_lessons.course.render.controls import button
from badugi_lessons.hosts import log
from badugi_lessons.hosts.shared import APOLOGY, answer_message


class Faulty(widgets.Panel):
    title = "Faulty"

    def on_go(self, _):
        raise KeyError("/a/private/path")

    def draw(self):
        return button("Go", "go")


def fail(*_):
    raise OSError("/a/private/path")


def test_a_fault_after_a_click_is_logged_and_the_page_apologises(caplog):
    page = answer_message(Faulty(), {"act": "go"}, [])
    assert APOLOGY in page["html"] and ">Go<" in page["html"]
    assert "KeyError" not in page["html"] and "private" not in page["html"]
    assert "Traceback" in caplog.text and "in on_go" in caplog.text


def test_a_panel_that_cannot_even_be_drawn_still_apologises(caplog):
    panel = Faulty()
    panel.draw = fail
    page = answer_message(panel, {}, [])
    assert page["problem"] and APOLOGY in page["html"] and "private" not in page["html"]
    assert "Faulty could not be drawn" in caplog.text


def test_a_fault_in_a_readers_own_bot_is_named_and_not_logged(caplog):
    cell = {"__name__": "__main__"}
    exec("def my_bot(view, rng):\n    return 1 / 0", cell)
    panel = widgets.LuckOrSkill([cell["my_bot"], bots.rock])
    act, value = re.search(r'data-act="(\w+)" data-value="(\w*)"', panel.html).groups()
    page = answer_message(panel, {"act": act, "value": value}, [])
    assert "ZeroDivisionError" in page["html"] and APOLOGY not in page["html"]
    assert caplog.records == []


def test_a_panel_that_fails_to_refresh_is_logged_and_the_others_still_hear(caplog):
    with using_workspace(workspace := Workspace()):
        broken, sound = widgets.CourseMap(), widgets.CourseMap()
    broken.redraw(), sound.redraw()
    pages = []
    broken.send, sound.send = fail, pages.append
    workspace.sign_in("Ana")
    assert "Ana" in pages[-1]["html"]
    assert "CourseMap could not be refreshed" in caplog.text and "OSError" in caplog.text


def logger_for(path):
    logger = logging.Logger("test")
    logger.addHandler(log.rotating_log_handler(path))
    return logger


def log_error(logger, error):
    try:
        raise error
    except Exception:
        logger.exception("It failed.")


def test_a_repeated_fault_is_logged_once_in_a_while_and_hides_no_other(tmp_path, monkeypatch):
    path = tmp_path / "home" / "errors.log"
    logger = logger_for(path)
    assert not path.parent.exists()
    for number in range(100):
        log_error(logger, KeyError(number))
    log_error(logger, OSError())
    assert path.read_text("utf-8").count("Traceback") == 2
    monkeypatch.setattr(log, "REPEAT_SECONDS", 0)
    log_error(logger, KeyError())
    assert path.read_text("utf-8").count("Traceback") == 3


def test_the_log_cannot_fill_the_disk_though_two_kernels_write_it(tmp_path):
    kernels = [logger_for(tmp_path / "errors.log") for _ in range(2)]
    for number in range(60):
        kernels[number % 2].error("%s line %d", "x" * 100_000, number)
    sizes = [file.stat().st_size for file in tmp_path.iterdir()]
    assert len(sizes) == 1 + log.OLD_LOGS_KEPT and max(sizes) <= log.MAX_LOG_BYTES
    newest = (tmp_path / "errors.log").read_text("utf-8")
    assert "line 58" in newest and "line 59" in newest


def test_a_log_that_cannot_be_written_prints_nothing(tmp_path, capsys):
    (tmp_path / "blocked").touch()
    log_error(logger_for(tmp_path / "blocked" / "errors.log"), KeyError())
    assert capsys.readouterr() == ("", "")


SHOW_A_WIDGET = """
import logging, threading
from badugi_lessons import widgets
from badugi_lessons.course.progress import data_folder
logging.basicConfig()  # A reader's own logging must not bring ours under a cell.
panel = widgets.GuidedHand()
panel
"""
CLICK_AND_POLL_WITH_FAULTS = """
assert not (data_folder() / "errors.log").exists()
panel.on_call = None
panel.send.__self__._receive(None, {"act": "call"}, [])
polls = threading.Semaphore(0)
def catch_up():
    polls.release()
    raise LookupError("while polling")
panel.workspace.sync = catch_up
assert all(polls.acquire(timeout=30) for _ in range(3))
"""


def test_a_kernel_logs_to_the_data_folder_and_prints_nothing():
    sources = [SHOW_A_WIDGET, CLICK_AND_POLL_WITH_FAULTS]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook).execute()
    assert notebook.cells[1].outputs == []
    logged = (data_folder() / "errors.log").read_text("utf-8")
    assert "GuidedHand could not handle a message" in logged and "TypeError" in logged
    assert logged.count("LookupError: while polling") == 1
