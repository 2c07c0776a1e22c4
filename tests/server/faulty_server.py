"""The command, with bugs planted in the class server for the tests.

A bug strikes while the data folder has a file named after it. Its exception quotes that file.
"""

import logging
import sys
from pathlib import Path

from badugi_lessons import widgets
from badugi_lessons.hosts import main
from badugi_lessons.hosts.server import handlers, learner_session, network, sessions, websocket
from badugi_lessons.school.widgets import class_pages


def plant_bug(name, owner, method_name):
    method = getattr(owner, method_name)
    trigger = Path(sys.argv[sys.argv.index("--data") + 1], name)

    def faulty(*arguments, **keywords):
        if trigger.exists():
            raise ZeroDivisionError(trigger.read_text())
        return method(*arguments, **keywords)

    setattr(owner, method_name, faulty)


def move_between_networks():
    """Make loopback stand for every interface, with the address that the file `network` holds."""
    address = Path(sys.argv[sys.argv.index("--data") + 1], "network")
    if address.exists():
        network._ADDRESS_LOOKUP_SECONDS = 0.1
        network._ALL_INTERFACES = ("127.0.0.1",)
        network._own_network_address = address.read_text


def fail_as_tornado_logs_it(handler):
    """Quote the whole request, both in messages like Tornado's own and in an exception."""
    request = handler.request
    logging.getLogger("tornado.general").warning("Cookie: %s", request.headers["Cookie"])
    logging.getLogger("tornado.application").error("Uncaught exception %r", request)
    raise ZeroDivisionError(
        f"{request.path}\n{request.query}\n{request.headers['Cookie']}\n{request.body}"
    )


def run():
    plant_bug("click", class_pages.TeacherHome, "on_title")
    plant_bug("making", class_pages.ExamList, "__init__")
    plant_bug("drawing", class_pages.LearnerList, "draw")
    plant_bug("bookmark", widgets.Table, "reopen")
    plant_bug("download", handlers, "export_class")
    plant_bug("websocket", sessions.Session, "has_slot")
    plant_bug("poll", learner_session.LearnerSession, "banner")
    plant_bug("redraw", websocket.PanelSocket, "send_pages")
    handlers.PageHandler.put = lambda handler, *_: fail_as_tornado_logs_it(handler)
    move_between_networks()
    sys.exit(main(sys.argv[1:]))
