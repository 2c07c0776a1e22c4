"""Evaluates hands and says which wins."""

from collections.abc import Iterable
from dataclasses import dataclass

from badugi_lessons._util import NUMBERS, ORDINALS, BadugiError, Drawable, count, sentence
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike

from .badugi import BADUGI_LOW
from .value import Ranking, Value, rank_name

MOST_CARDS = 7


def evaluate(hand: HandLike, ranking: Ranking | None = None) -> Value:
    """What a hand is worth: four cards in Badugi, or the best of up to seven under `ranking`.

    >>> value = evaluate("Ac Ad 2c 3h")
    >>> value, value.dead
    (<three-card 3-2-A>, Hand('Ac'))
    >>> evaluate("Ac Ad 2c 3h 9s", BADUGI_LOW)
    <badugi 9-3-2-A>
    """
    cards = Hand(hand)
    if ranking is None:
        ranking = BADUGI_LOW
        if len(cards) != 4:
            more = 4 < len(cards) <= MOST_CARDS
            hint = " Take some out. For the best four of them, name a ranking." if more else ""
            raise BadugiError(f"A Badugi hand has four cards, but {_counted(cards)}.{hint}")
    elif not isinstance(ranking, Ranking):
        raise BadugiError(
            f"{ranking!r:.40} is not a ranking. "
            "Use BADUGI_LOW, BADUGI_ACE_HIGH, ACE_TO_FIVE or DEUCE_TO_SEVEN."
        )
    elif not ranking.size <= len(cards) <= MOST_CARDS:
        least = NUMBERS[ranking.size]
        raise BadugiError(f"{ranking.name} needs {least} to seven cards, but {_counted(cards)}.")
    if UNKNOWN in cards:
        raise BadugiError(f"'{cards}' has an unknown card, so it has no value yet.")
    return Value(ranking, cards, ranking.key(cards))


def _counted(cards: Hand) -> str:
    return f"'{cards}' is {count(len(cards), 'card')}" if cards else "no cards were given"


def winners(hands: Iterable[HandLike], ranking: Ranking | None = None) -> list[int]:
    """The positions of the best hands: more than one if they tie.

    >>> winners(["As 2h 3d Kd", "5c 6d 9h Ks"])
    [1]
    """
    if isinstance(hands, str | Hand) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of hands, as in winners(['As 2h 3d Kd', '5c 6d 9h Ks']).")
    keys = [evaluate(hand, ranking).key for hand in hands]
    if not keys:
        raise BadugiError("There are no hands to judge. Give at least one.")
    best = min(keys)
    return [position for position, key in enumerate(keys) if key == best]


@dataclass(frozen=True, repr=False)
class Verdict(Drawable, drawn_in="course.render.cards"):
    """Which of two hands wins, and why."""

    values: tuple[Value, Value]

    @property
    def winner(self) -> int | None:
        """0 or 1, or None for a tie."""
        first, second = self.values
        return None if first == second else int(second.beats(first))

    @property
    def deciding(self) -> int | None:
        """Which counting card decides, from 0 for the top one; None if no single card does."""
        first, second = self.values
        if first.key[0] != second.key[0]:
            return None
        pairs = enumerate(zip(first.ranks, second.ranks, strict=True))
        return next((position for position, (a, b) in pairs if a != b), None)

    @property
    def reason(self) -> str:
        if self.winner is None:
            return "The counting cards have the same ranks. Suits and dead cards never break a tie."
        better, worse = self.values[self.winner], self.values[1 - self.winner]
        at = self.deciding
        if at is None:
            return better.ranking.why_kind_wins(better, worse)
        lower = f"the {rank_name(better.ranks[at])} is lower than the {rank_name(worse.ranks[at])}"
        top = "first" if better.size == 5 and better.key[0] else "top"  # A pair is read first.
        if at == 0:
            return f"The {top} card decides: {lower}."
        level = f"{top} cards tie" if at == 1 else f"{top} {NUMBERS[at]} cards tie"
        return f"The {level}, so the {ORDINALS[at]} card decides: {lower}."

    def __str__(self) -> str:
        if self.winner is None:
            return f"A tie: both are {self.values[0]}. {self.reason}"
        better, worse = self.values[self.winner], self.values[1 - self.winner]
        return f"{sentence(str(better))} beats {worse}. {self.reason}"

    __repr__ = __str__


def compare(first: HandLike, second: HandLike, ranking: Ranking | None = None) -> Verdict:
    """Judge two hands.

    >>> compare("8c 6d 4h 2s", "7c 6h 5d 4s")
    Badugi 7-6-5-4 beats badugi 8-6-4-2. The top card decides: the seven is lower than the eight.
    """
    return Verdict((evaluate(first, ranking), evaluate(second, ranking)))
