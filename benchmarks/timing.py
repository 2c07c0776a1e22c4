"""What every benchmark shares: a timer, the peer's rate, and one way to print a result."""

import timeit
from collections.abc import Callable
from random import Random

from pokerkit import BadugiHand

from badugi_lessons.game.cards import DECK


def seconds(job: Callable[[], object], repeat: int = 5) -> float:
    """The best of several runs, which is the one least disturbed by the rest of the machine."""
    return min(timeit.repeat(job, number=1, repeat=repeat))


def random_hands(number: int, gap: str = "") -> list[str]:
    rng = Random(1)
    return [gap.join(map(str, rng.sample(DECK, 4))) for _ in range(number)]


def pokerkit_seconds_per_hand() -> float:
    """How long PokerKit takes to evaluate one Badugi hand from text."""
    hands = random_hands(1000)
    return seconds(lambda: [BadugiHand.from_game(hand) for hand in hands]) / len(hands)


def report(what: str, measured: str, target: str, met: bool) -> None:
    print(f"{'ok  ' if met else 'MISS'} {what}: {measured} (target: {target})", flush=True)
