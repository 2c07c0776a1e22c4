"""What every benchmark shares: a timer, the peer's rate, and one way to print a result."""

import timeit
from collections.abc import Callable
from random import Random

from pokerkit import BadugiHand

from badugi_lessons.game.cards import DECK


def seconds(job: Callable[[], object], repeat: int = 5) -> float:
    """Time several runs and return the best, which the rest of the machine disturbed least."""
    return min(timeit.repeat(job, number=1, repeat=repeat))


def random_hands(hand_count: int, separator: str = "") -> list[str]:
    """Return random four-card hands as text. They are the same every time."""
    rng = Random(1)
    return [separator.join(map(str, rng.sample(DECK, 4))) for _ in range(hand_count)]


def pokerkit_seconds_per_hand() -> float:
    """Return how long PokerKit takes to evaluate one Badugi hand from text."""
    hands = random_hands(1000)
    return seconds(lambda: [BadugiHand.from_game(hand) for hand in hands]) / len(hands)


def report(what: str, measured: str, target: str, met: bool) -> None:
    """Print one result, and whether it met its target."""
    print(f"{'ok  ' if met else 'MISS'} {what}: {measured} (target: {target})", flush=True)
