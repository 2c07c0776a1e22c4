"""Which desk a call uses: the one that a host has made current, or else the computer account's."""

import atexit
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from platformdirs import user_data_dir

from .._util import BadugiError, write_files
from .desk import Desk, Seat
from .entries import SIGNED_IN
from .records import RECORDS, read_record
from .store import Store

VERSION = 1  # Of the seat's file.

_current: ContextVar[Desk | None] = ContextVar("desk", default=None)


class HomeDesk(Desk):
    """Each notebook has a kernel of its own, and they all sit at this one desk.

    They pass the seat to each other in a small file, which can be read while the store cannot.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(Store(folder / "progress.sqlite"))
        self._file = folder / "seat.json"
        self._shared = self._heard = self.seat  # As others know it, and as the file last had it.
        atexit.register(self.store.add, ())

    def catch_up(self) -> None:
        with self.lock:
            if self.seat != self._shared:
                with suppress(BadugiError):  # It is tried again next time.
                    seat = {"version": VERSION, **RECORDS.unstructure(self.seat)}
                    write_files({self._file: json.dumps(seat).encode()})
                    self._shared = self._heard = self.seat
            elif (found := self._read_seat()) != self._heard:
                self.seat = self._shared = self._heard = found
            super().catch_up()

    def _read_seat(self) -> Seat:
        with suppress(OSError, ValueError):
            return read_record(json.loads(self._file.read_bytes()), Seat)
        # A store may come without the file. Then whoever last gave a name is taken to be here.
        for entry in () if self.seat.change else self.store.read(kind=SIGNED_IN)[-1:]:
            return Seat(str(entry.fields.get("name", "")), entry.time, entry.id, entry.id)
        return self._heard


_home_desk = cache(HomeDesk)


def current_desk() -> Desk:
    """Unless a host says otherwise, its folder is the user's data folder, or BADUGI_HOME."""
    if desk := _current.get():
        return desk
    home = os.environ.get("BADUGI_HOME") or user_data_dir("badugi-lessons", appauthor=False)
    return _home_desk(Path(home).expanduser().absolute())


@contextmanager
def at_desk(desk: Desk) -> Iterator[None]:
    """Make a desk current: panels made meanwhile belong to it."""
    token = _current.set(desk)
    try:
        with desk.lock:
            yield
    finally:
        _current.reset(token)
