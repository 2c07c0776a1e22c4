"""The server's place on the network: listening, accepting connections, and its addresses."""

import asyncio
import logging
import socket
import sys
from contextlib import suppress
from functools import lru_cache
from time import monotonic

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from badugi_lessons._util import BadugiError

logger = logging.getLogger(__name__)

_ALL_INTERFACES = ("", "0.0.0.0", "::")
_OPEN_FILES_WANTED = 10_000  # Each tab's socket counts as an open file.
_SHARE_OF_FILES_FOR_SOCKETS = 0.8  # The rest are for saving work, for the log and for workers.
_ACCEPT_RETRY_SECONDS = 0.2
_ADDRESS_LOOKUP_SECONDS = 2


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host, backlog=4096)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadugiError(
            f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
        ) from None


async def accept_connections(listener: socket.socket, server: HTTPServer) -> None:
    """Pass each new connection to the server, until cancelled.

    Tornado's own loop would try again without a pause when no more files can be opened.
    """
    loop = asyncio.get_running_loop()
    while True:
        try:
            connection, address = await loop.sock_accept(listener)
            _check_files_are_left(connection)
            server.handle_stream(IOStream(connection), address)
        except ConnectionError:
            pass  # The other end gave up while it waited.
        except OSError:
            logger.exception("A connection could not be accepted.")
            await asyncio.sleep(_ACCEPT_RETRY_SECONDS)


def _check_files_are_left(connection: socket.socket) -> None:
    """Refuse a connection that would leave too few files for those who are connected already."""
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        # A new file takes the lowest number that is free, so all those below it are in use.
        if 0 < limit * _SHARE_OF_FILES_FOR_SOCKETS < connection.fileno():
            connection.close()
            raise OSError(f"Nearly all of the {limit:,} files that may be open are in use.")


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES_WANTED
        if hard_limit != resource.RLIM_INFINITY:
            wanted = min(wanted, hard_limit)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, wanted), hard_limit))


def local_address(host: str, port: int) -> str:
    """Return the address for this computer, on loopback if it can be.

    The teacher's secret then stays off the network.
    """
    if host in _ALL_INTERFACES:
        host = "::1" if host == "::" else "127.0.0.1"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def learners_address(host: str, port: int) -> str:
    """Return the address for learners, on whichever network this computer is on now."""
    if host in _ALL_INTERFACES:
        host = _recent_network_address(period=monotonic() // _ADDRESS_LOOKUP_SECONDS)
    return local_address(host, port)


@lru_cache(maxsize=1)
def _recent_network_address(period: float) -> str:
    """Look the address up once in each period, since a page asks several times a second."""
    return _own_network_address()


def _own_network_address() -> str:
    """Return this computer's address on its network, or failing that its name."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Connecting a UDP socket picks a route, and sends nothing.
        return str(probe.getsockname()[0])
    return socket.gethostname()
