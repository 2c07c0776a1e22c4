"""Those who want to hear when something changes."""

from threading import Lock
from typing import Protocol
from weakref import WeakSet


class Subscriber(Protocol):
    def hear_of_change(self) -> None:
        """Take note, and return at once. It may be called on any thread."""


class Subscribers:
    """A set of subscribers. One that nothing else refers to drops out by itself."""

    def __init__(self) -> None:
        self.change_count = 0
        self._members: WeakSet[Subscriber] = WeakSet()
        self._lock = Lock()

    def add(self, subscriber: Subscriber) -> None:
        with self._lock:
            self._members.add(subscriber)

    def discard(self, subscriber: Subscriber) -> None:
        with self._lock:
            self._members.discard(subscriber)

    def tell(self) -> None:
        with self._lock:
            self.change_count += 1
            members = list(self._members)
        for member in members:
            member.hear_of_change()
