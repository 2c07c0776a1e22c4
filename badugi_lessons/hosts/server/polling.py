"""The round of all open tabs, which sends each one the changes that it did not make itself."""

import asyncio
import logging

from badugi_lessons._util import BadugiError

from .websocket import OpenSockets, PanelSocket

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2  # How often each tab is checked for changes that it has yet to show.
_TABS_PER_TURN = 100  # After checking this many tabs, the poll lets other work run.


def all_sockets(open_sockets: OpenSockets) -> list[PanelSocket]:
    return [socket for of_one_session in open_sockets.values() for socket in of_one_session]


async def keep_tabs_up_to_date(open_sockets: OpenSockets) -> None:
    """Send every tab its updates, again and again, until cancelled."""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        for number, socket in enumerate(all_sockets(open_sockets), start=1):
            try:
                socket.send_updates()
            except BadugiError:
                pass  # Something was deleted just now. The next round will notice.
            except Exception:
                logger.exception("A tab could not be checked for updates.")
            if number % _TABS_PER_TURN == 0:
                await asyncio.sleep(0)
