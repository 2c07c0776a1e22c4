"""How much of anything one person, or one address, may ask for. `docs/class.md` lists these."""

from functools import lru_cache
from ipaddress import ip_address, ip_network
from time import monotonic
from typing import NamedTuple


class Rate(NamedTuple):
    at_once: float
    per_second: float


# For an address, which may be a whole school's.
WRONG_CODES = Rate(1_000, 1)
NEWCOMERS = Rate(2_000, 1)
# For one person.
WRONG_KEYS = Rate(20, 0.1)
REQUESTS = Rate(200, 30)
UPLOADS = Rate(20 << 20, (20 << 20) / 3600)  # A learner's, in bytes.
MOST_TABS = 6
LARGEST_FORM = 16 << 10
LEARNERS_FILE, TEACHERS_FILE = 2 << 20, 8 << 20


class Allowance:
    """It fills at a steady rate, and each use takes from it."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.at_once, monotonic()

    def wait(self, cost: float = 1) -> float:
        """The seconds until it has that much."""
        before, self._at = self._at, monotonic()
        gained = (self._at - before) * self._rate.per_second
        self._left = min(self._rate.at_once, self._left + gained)
        return max(0, cost - self._left) / self._rate.per_second

    def use(self, cost: float = 1) -> None:
        self._left -= cost


@lru_cache(100_000)
def allowance(rate: Rate, whose: str) -> Allowance:
    return Allowance(rate)


def site_of(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses.

    >>> site_of("2001:db8::7"), site_of("::ffff:192.0.2.7")
    ('2001:db8::/64', '192.0.2.7')
    """
    found = ip_address(address)
    found = getattr(found, "ipv4_mapped", None) or found
    return str(ip_network((found, 64), strict=False) if found.version == 6 else found)
