"""Starts the server, and says how to reach it."""

import asyncio
import gc
import os
import re
import signal
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.web import Application

from badugi_lessons._util import BadugiError
from badugi_lessons.course import lessons
from badugi_lessons.school.classes import School

from . import limits, network, notebook_cells
from .assets import APP_FOLDER
from .base_handler import LEARNER_AREA, TEACHER_AREA, BaseHandler, is_loopback
from .handlers import AppFileHandler, NotFoundHandler, PageHandler
from .joining import ClassCodeHandler, FriendsHandler
from .jupyterhub_service import with_hub_login
from .log import LOG_FILE, logging_to_file
from .state import ServerState
from .websocket import PanelSocket

DEFAULT_PORT = 8400

_AREA_AND_CLASS = f"({LEARNER_AREA}|{TEACHER_AREA})/" + r"(?:([0-9a-f]{16})/)?"
ROUTES: list[tuple[str, type[BaseHandler]]] = [
    ("", ClassCodeHandler),
    ("friends", FriendsHandler),
    (f"{_AREA_AND_CLASS}wire", PanelSocket),
    (rf"{_AREA_AND_CLASS}((?:notebooks/)?[\w.-]*)", PageHandler),
]

# Ctrl+C, a request to end, a closed terminal, and Ctrl+Break. No system has all four.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_STOP_CHECK_SECONDS = 0.1
_FORGET_SESSIONS_EVERY_MS = 10 * 60 * 1000
# How long one thread may keep Python from the others. While a review is being worked out, each
# exam answer would wait several times for the usual 5 ms.
_THREAD_SWITCH_SECONDS = 0.0002
# Everyone waits while Python looks for garbage, which it would do after every 700 new objects.
_NEW_OBJECTS_PER_COLLECTION = 20_000

_NETWORK_WARNING = """\
Anyone who can reach this computer can open the join page, and anyone with a class's code can join
it. Nothing is encrypted, so someone who listens on the network could read answers, or take a
learner's place or yours. Use a network that you trust, and teach from this computer.
docs/class.md says how to run it behind HTTPS."""


def serve(
    folder: Path,
    host: str,
    port: int | None,
    url: str,
    teachers: str | None,
    new_secret: bool,
    browser: bool,
) -> None:
    """Run the class server until it is interrupted. The arguments are the command's options."""
    url = _checked_url(url)
    prefix = urlsplit(url).path or "/"
    if bool(teachers) != ("JUPYTERHUB_SERVICE_NAME" in os.environ):
        raise BadugiError(
            "--teachers GROUP is for a JupyterHub service, and every such service needs it."
        )
    if teachers:  # The hub says where its services listen.
        service_url = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        host = service_url.hostname or host
        port = service_url.port
        prefix = os.environ["JUPYTERHUB_SERVICE_PREFIX"]

    with (
        _catching_stop_signals() as stop,
        closing(School(folder)) as school,
        logging_to_file(school),
    ):
        sockets = network.listen(host, DEFAULT_PORT if port is None else port)
        bound_port = sockets[0].getsockname()[1]
        state = ServerState(
            school,
            address=lambda: url if url or teachers else network.learners_address(host, bound_port),
            prefix=prefix,
            local_only=is_loopback(host) and not url and not teachers,
            teacher_group=teachers,
            teacher_secret=school.secret("teacher", renew=new_secret),
        )
        local_address = url or network.local_address(host, bound_port)
        teacher_link = f"{local_address}{TEACHER_AREA}/?token={state.teacher_secret}"
        notebook_cells.course_pages(for_teacher=False)  # Read now, so that no learner waits.
        network.raise_open_file_limit()
        print(_start_up_message(state, host, teacher_link), flush=True)
        if browser and not teachers:
            webbrowser.open(teacher_link)
        _shorten_pauses()
        # A lesson opens a file by its path from the notebooks' folder.
        with _looking_after(school), closing(state), chdir(lessons.NOTEBOOKS):
            asyncio.run(_run(state, sockets, stop, behind_proxy=bool(url)))


@contextmanager
def _looking_after(school: School) -> Iterator[None]:
    """Run the school's upkeep. Then close it while the log is open, and say what was not saved."""
    earlier_problems = list(school.problems)
    school.start_upkeep()
    try:
        yield
    finally:
        school.close()
        with suppress(OSError):  # The terminal may have gone.
            for problem in school.problems:
                if problem not in earlier_problems:
                    print(problem, flush=True)


def _shorten_pauses() -> None:
    """Keep one thread, or the garbage collector, from holding everyone else up for long."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    gc.freeze()  # The modules, pages and records that are loaded by now need no searching.


@contextmanager
def _catching_stop_signals() -> Iterator[asyncio.Event]:
    """Give an event that a signal sets. No signal can then cut a write short, even a second one."""
    stop = asyncio.Event()
    earlier_handlers = {}
    for name in _STOP_SIGNALS:
        number = getattr(signal, name, None)
        # `nohup` asks for a closed terminal to be ignored.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            earlier_handlers[number] = signal.signal(number, lambda *_: stop.set())
    try:
        yield stop
    finally:
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)


async def _run(
    state: ServerState, sockets: list[socket.socket], stop: asyncio.Event, behind_proxy: bool
) -> None:
    """Serve requests until `stop` is set, and then finish those that have arrived."""
    server = HTTPServer(
        _make_application(state),
        xheaders=behind_proxy,
        max_body_size=limits.MAX_FORM_BYTES,
        idle_connection_timeout=60,
        body_timeout=20,
    )
    session_cleaner = PeriodicCallback(state.forget_idle_sessions, _FORGET_SESSIONS_EVERY_MS)
    session_cleaner.start()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(network.accept_connections(one, server)) for one in sockets]
        while not stop.is_set():  # A signal would not wake the loop from `stop.wait`.
            await asyncio.sleep(_STOP_CHECK_SECONDS)
        for task in tasks:
            task.cancel()
    session_cleaner.stop()
    for listener in sockets:
        listener.close()
    await server.close_all_connections()
    for tab in state.tabs.all():
        tab.disconnect()  # This ends its jobs.
    state.stop_tables()
    if state.background_tasks:
        await asyncio.wait(state.background_tasks)


def _make_application(state: ServerState) -> Application:
    routes: list[tuple[str, Any]] = [(rf"(?:.*/)?{APP_FOLDER}/([\w.]+)", AppFileHandler)]
    routes += with_hub_login(ROUTES) if state.on_hub else ROUTES
    return Application(
        [(re.escape(state.prefix) + pattern, handler) for pattern, handler in routes],
        default_handler_class=NotFoundHandler,
        state=state,
        cookie_secret=state.school.secret("cookies"),
        compress_response=True,
        log_function=lambda handler: None,  # A request's address may hold the teacher's secret.
        xsrf_cookies=True,
        # Without a hub, Jupyter may be on the same computer, and it uses the usual name.
        xsrf_cookie_name="_xsrf" if state.on_hub else "badugi-xsrf",
        xsrf_cookie_kwargs={
            "httponly": True,
            "samesite": "Lax",
            "path": state.prefix,
            "secure": state.uses_https,
        },
    )


def _checked_url(url: str) -> str:
    """Return the `--url` option ending in one slash, or "" if it was not given."""
    if not url:
        return ""
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~-]*)?", url):
        raise BadugiError(f"--url is an address such as https://example.org/, not {url!r:.60}.")
    return f"{url.rstrip('/')}/"


def _start_up_message(state: ServerState, host: str, teacher_link: str) -> str:
    lines = list(state.school.problems)
    lines.append(f"The classes are kept in {state.school.folder}")
    lines.append(f"Any errors are logged in {state.school.folder / LOG_FILE}")
    if state.on_hub:
        return "\n".join(lines)
    lines += [
        "",
        f"The teacher's link, to keep to yourself: {teacher_link}",
        f"Learners join at: {state.address()}",
        "",
    ]
    if state.local_only:
        lines.append("Only this computer can reach it. For a class, add --host 0.0.0.0")
    if not is_loopback(host):
        lines.append(_NETWORK_WARNING)
    lines.append("Leave this window open. To stop, press Ctrl+C.")
    return "\n".join(lines)
