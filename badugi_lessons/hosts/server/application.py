"""Starts the server, and says how to reach it."""

import asyncio
import os
import re
import signal
import socket
import sys
import webbrowser
from contextlib import chdir, closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import Application

from badugi_lessons._util import BadugiError
from badugi_lessons.course import lessons
from badugi_lessons.school.classes import School

from . import limits, notebook_cells
from .assets import APP_FOLDER
from .base_handler import LEARNER_AREA, TEACHER_AREA, BaseHandler, is_loopback
from .handlers import AppFileHandler, ClassCodeHandler, NotFoundHandler, PageHandler
from .jupyterhub_service import with_hub_login
from .log import LOG_FILE, logging_to_file
from .state import ServerState
from .websocket import OpenSockets, PanelSocket, keep_tabs_up_to_date

DEFAULT_PORT = 8400

_AREA_AND_CLASS = f"({LEARNER_AREA}|{TEACHER_AREA})/" + r"(?:([0-9a-f]{16})/)?"
ROUTES: list[tuple[str, type[BaseHandler]]] = [
    ("", ClassCodeHandler),
    (f"{_AREA_AND_CLASS}wire", PanelSocket),
    (rf"{_AREA_AND_CLASS}((?:notebooks/)?[\w.-]*)", PageHandler),
]

_ALL_INTERFACES = ("", "0.0.0.0", "::")
_OPEN_FILES_WANTED = 10_000  # Each tab's socket counts as an open file.
_FORGET_SESSIONS_EVERY_MS = 10 * 60 * 1000
# How long one thread may keep Python from the others. While a review is being worked out, each
# exam answer would wait several times for the usual 5 ms.
_THREAD_SWITCH_SECONDS = 0.0002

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

    with closing(School(folder)) as school, logging_to_file(school):
        sockets = _listen(host, DEFAULT_PORT if port is None else port)
        local_address, network_address = _addresses(host, port=sockets[0].getsockname()[1], url=url)
        state = ServerState(
            school,
            address=url if teachers else network_address,
            prefix=prefix,
            local_only=is_loopback(host) and not url and not teachers,
            teacher_group=teachers,
            teacher_secret=school.secret("teacher", renew=new_secret),
        )
        teacher_link = f"{local_address}{TEACHER_AREA}/?token={state.teacher_secret}"
        notebook_cells.course_pages(for_teacher=False)  # Read now, so that no learner waits.
        print(_start_up_message(state, host, teacher_link), flush=True)
        if browser and not teachers:
            webbrowser.open(teacher_link)
        _prepare_process()
        # A lesson opens a file by its path from the notebooks' folder.
        with suppress(KeyboardInterrupt), chdir(lessons.NOTEBOOKS):
            asyncio.run(_run(state, sockets, behind_proxy=bool(url)))


async def _run(state: ServerState, sockets: list[socket.socket], behind_proxy: bool) -> None:
    """Serve requests until cancelled."""
    open_sockets: OpenSockets = {}
    server = HTTPServer(
        _make_application(state, open_sockets),
        xheaders=behind_proxy,
        max_body_size=limits.MAX_FORM_BYTES,
        idle_connection_timeout=60,
        body_timeout=20,
    )
    server.add_sockets(sockets)
    session_cleaner = PeriodicCallback(state.forget_idle_sessions, _FORGET_SESSIONS_EVERY_MS)
    session_cleaner.start()
    try:
        await keep_tabs_up_to_date(open_sockets)
    finally:
        session_cleaner.stop()
        server.stop()


def _make_application(state: ServerState, open_sockets: OpenSockets) -> Application:
    routes: list[tuple[str, Any]] = [(rf"(?:.*/)?{APP_FOLDER}/([\w.]+)", AppFileHandler)]
    routes += with_hub_login(ROUTES) if state.on_hub else ROUTES
    return Application(
        [(re.escape(state.prefix) + pattern, handler) for pattern, handler in routes],
        default_handler_class=NotFoundHandler,
        state=state,
        open_sockets=open_sockets,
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


def _listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host, backlog=4096)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadugiError(
            f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
        ) from None


def _addresses(host: str, port: int, url: str) -> tuple[str, str]:
    """Return the server's address for this computer, and then its address for the learners.

    The first is on loopback if it can be, so that the teacher's secret stays off the network.
    """
    if url:
        return url, url
    if host in _ALL_INTERFACES:
        loopback = "[::1]" if host == "::" else "127.0.0.1"
        return f"http://{loopback}:{port}/", f"http://{_own_network_address()}:{port}/"
    address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    return address, address


def _own_network_address() -> str:
    """Return this computer's address on its network, or failing that its name."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Connecting a UDP socket picks a route, and sends nothing.
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _start_up_message(state: ServerState, host: str, teacher_link: str) -> str:
    lines = list(state.school.problems)
    lines.append(f"The classes are kept in {state.school.folder}")
    lines.append(f"Any errors are logged in {state.school.folder / LOG_FILE}")
    if state.on_hub:
        return "\n".join(lines)
    lines += [
        "",
        f"The teacher's link, to keep to yourself: {teacher_link}",
        f"Learners join at: {state.address}",
        "",
    ]
    if state.local_only:
        lines.append("Only this computer can reach it. For a class, add --host 0.0.0.0")
    if not is_loopback(host):
        lines.append(_NETWORK_WARNING)
    lines.append("Leave this window open. To stop, press Ctrl+C.")
    return "\n".join(lines)


def _prepare_process() -> None:
    """Let this process hold many sockets, switch threads quickly, and stop cleanly on a signal."""
    _raise_open_file_limit()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # SIGINT is set too, because a job that was started in the background would ignore it.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.default_int_handler)


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES_WANTED
        if hard_limit != resource.RLIM_INFINITY:
            wanted = min(wanted, hard_limit)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, wanted), hard_limit))
