"""How much of anything one person, or one address, may ask for. `docs/class.md` lists these."""

import os
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from time import monotonic
from typing import NamedTuple

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE


class Rate(NamedTuple):
    """How much may be used in one burst, and how quickly that comes back."""

    burst: float
    per_second: float


# The limits for one address are generous, because a whole school may share it.
WRONG_CODES = Rate(burst=1_000, per_second=1)
NEW_LEARNERS = Rate(burst=2_000, per_second=1)
NEW_TABLES = Rate(burst=20, per_second=1 / 60)  # Tables of friends.

# The limits for one person.
KEY_TRIES = Rate(burst=20, per_second=0.1)
REQUESTS = Rate(burst=200, per_second=30)
LEARNER_UPLOAD_BYTES = Rate(burst=20 * MEGABYTE, per_second=20 * MEGABYTE / 3600)
MAX_TABS = 6
MAX_FORM_BYTES = 16 * KILOBYTE
MAX_LEARNER_FILE_BYTES = 2 * MEGABYTE
MAX_TEACHER_FILE_BYTES = 8 * MEGABYTE
MAX_CLASS_IMPORT_BYTES = 64 * MEGABYTE
MAX_PENDING_REQUESTS = 16  # From one tab. No more are read until one of these is answered.
MAX_JOBS_PER_PERSON = 4

# The limits for the whole server. With two workers in a lane, no one person can fill it.
MAX_JOBS = 500
WORKERS_PER_LANE = min(max(2, (os.cpu_count() or 1) // 2), 4)


class Allowance:
    """A token bucket: it fills at a steady rate, and each use takes something out."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._remaining = rate.burst
        self._refilled_at = monotonic()

    def seconds_to_wait(self, cost: float = 1) -> float:
        """Return how long it will be until there is enough for `cost`, or 0 if there is now."""
        now = monotonic()
        gained = (now - self._refilled_at) * self._rate.per_second
        self._remaining = min(self._rate.burst, self._remaining + gained)
        self._refilled_at = now
        return max(0, cost - self._remaining) / self._rate.per_second

    def use(self, cost: float = 1) -> None:
        self._remaining -= cost

    def try_to_use(self, cost: float = 1) -> bool:
        """Use `cost` if there is that much, and return whether there was."""
        if self.seconds_to_wait(cost):
            return False
        self.use(cost)
        return True


@lru_cache(100_000)
def allowance(rate: Rate, owner: str) -> Allowance:
    """Return the allowance of an address or a person. Each call gives the same one."""
    return Allowance(rate)


def network_of(address: str) -> str:
    """Return what counts as one address for the limits. A household has a /64 of IPv6 addresses.

    >>> network_of("2001:db8::7"), network_of("::ffff:192.0.2.7")
    ('2001:db8::/64', '192.0.2.7')
    """
    parsed = ip_address(address)
    if not isinstance(parsed, IPv6Address):
        return str(parsed)
    if parsed.ipv4_mapped:
        return str(parsed.ipv4_mapped)
    return str(ip_network((parsed, 64), strict=False))
