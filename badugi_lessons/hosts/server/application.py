"""Starts the server, and says how to reach it."""

import asyncio
import os
import re
import signal
import socket
import sys
import webbrowser
from collections import defaultdict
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
from .base_handler import Guarded, is_loopback
from .handlers import AppFile, FrontDoor, Nowhere, Pages
from .hub import behind_the_hub
from .state import Hall
from .websocket import LOOK_EVERY, Wire

PORT = 8400
_PLACE = r"(in|teach)/(?:([0-9a-f]{16})/)?"
ROUTES: list[tuple[str, type[Guarded]]] = [
    ("", FrontDoor),
    (f"{_PLACE}wire", Wire),
    (rf"{_PLACE}((?:notebooks/)?[\w.-]*)", Pages),
]
# How long one thread may keep Python from the others. The usual 5 ms is paid several times for
# each answer while a review is being worked out.
_TURN = 0.0002
_ON_THE_NETWORK = """\
Anyone who can reach this computer can open the join page, and anyone with a class's code can join
it. Nothing is encrypted, so someone who listens on the network could read answers, or take a
learner's place or yours. Use a network that you trust, and teach from this computer.
docs/class.md says how to run it behind HTTPS."""


def application(hall: Hall) -> Application:
    routes: list[tuple[str, Any]] = behind_the_hub(ROUTES) if hall.teachers else [*ROUTES]
    routes.insert(0, (rf"(?:.*/)?{notebook_cells.APP_FOLDER}/([\w.]+)", AppFile))
    prefix, secure = re.escape(hall.prefix), hall.address.startswith("https:")
    xsrf = {"httponly": True, "samesite": "Lax", "path": hall.prefix, "secure": secure}
    return Application(
        [(prefix + path, handler) for path, handler in routes],
        default_handler_class=Nowhere,
        hall=hall,
        tabs=defaultdict(list),
        cookie_secret=hall.school.secret("cookies"),
        xsrf_cookies=True,
        compress_response=True,
        log_function=lambda handler: None,  # An address may hold the teacher's secret.
        xsrf_cookie_name="_xsrf" if hall.teachers else "badugi-xsrf",  # Jupyter may be here too.
        xsrf_cookie_kwargs=xsrf,
    )


async def run(hall: Hall, sockets: list[socket.socket], proxied: bool = False) -> None:
    """Serve until cancelled."""
    app = application(hall)
    patience = {"idle_connection_timeout": 60, "body_timeout": 20}
    server = HTTPServer(app, xheaders=proxied, max_body_size=limits.LARGEST_FORM, **patience)
    server.add_sockets(sockets)
    (tidying := PeriodicCallback(hall.forget_the_absent, 600_000)).start()
    try:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            for number, tab in enumerate(
                [t for tabs in app.settings["tabs"].values() for t in tabs]
            ):
                with suppress(BadugiError):  # It was removed meanwhile, as the next look will find.
                    tab.look()
                if number % 100 == 99:
                    await asyncio.sleep(0)
    finally:
        tidying.stop()
        server.stop()


def _own_address() -> str:
    """This computer's, on its network. Connecting a UDP socket picks a route, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(10_000, hard % (1 << 62))), hard)
            )


def serve(
    folder: Path,
    host: str,
    port: int | None,
    url: str,
    teachers: str | None,
    new_secret: bool,
    browser: bool,
) -> None:
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~-]*)?", url):
        raise BadugiError(f"--url is an address such as https://example.org/, not {url!r:.60}.")
    url = url and f"{url.rstrip('/')}/"
    prefix = urlsplit(url).path or "/"
    if bool(teachers) != ("JUPYTERHUB_SERVICE_NAME" in os.environ):
        raise BadugiError(
            "--teachers GROUP is for a JupyterHub service, and every such service needs it."
        )
    if teachers:
        given = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        host, port, prefix = (
            given.hostname or host,
            given.port,
            os.environ["JUPYTERHUB_SERVICE_PREFIX"],
        )
    with closing(School(folder)) as school:
        port = PORT if port is None else port
        try:
            sockets = bind_sockets(port, host, backlog=4096)
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", error)
            raise BadugiError(
                f"Cannot listen on {host}, port {port}: {why}. Try another --port or --host."
            ) from None
        port, everywhere = sockets[0].getsockname()[1], host in ("", "0.0.0.0", "::")
        named = f"[{host}]" if ":" in host else host
        near = ("[::1]" if host == "::" else "127.0.0.1") if everywhere else named
        address = url or f"http://{_own_address() if everywhere else named}:{port}/"
        alone = is_loopback(host) and not (url or teachers)
        secret = school.secret("teacher", new_secret)
        hall = Hall(school, url if teachers else address, prefix, alone, teachers, secret)
        link = f"{url or f'http://{near}:{port}/'}teach/?token={secret}"
        said = [*school.faults, f"The classes are kept in {folder}"]
        if not teachers:
            said += [
                "",
                f"The teacher's link, to keep to yourself: {link}",
                f"Learners join at: {address}",
                "",
            ]
            said += ["Only this computer can reach it. For a class, add --host 0.0.0.0"] * alone
            said += [_ON_THE_NETWORK] * (not is_loopback(host))
            said += ["Leave this window open. To stop, press Ctrl+C."]
        notebook_cells.contents(False)
        print(*said, sep="\n", flush=True)
        if browser and not teachers:
            webbrowser.open(link)
        _allow_many_sockets()
        sys.setswitchinterval(_TURN)
        for stop in (signal.SIGINT, signal.SIGTERM):  # A background job would ignore the first.
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), chdir(lessons.NOTEBOOKS):  # A lesson names a file there.
            asyncio.run(run(hall, sockets, proxied=bool(url)))
