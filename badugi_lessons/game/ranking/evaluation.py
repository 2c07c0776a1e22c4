"""Evaluates hands and says which wins."""

from collections.abc import Iterable
from dataclasses import dataclass

from badugi_lessons._util import (
    NUMBER_WORDS,
    ORDINALS,
    BadugiError,
    Drawable,
    capitalise_first,
    pluralise,
)
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike

from .badugi import BADUGI_LOW
from .value import Ranking, Value, rank_name

MAX_CARDS = 7


def evaluate(hand: HandLike, ranking: Ranking | None = None) -> Value:
    """Return what a hand is worth: four cards in Badugi, or up to seven under a `ranking`.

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
            message = f"A Badugi hand has four cards, but {_describe_size(cards)}."
            if 4 < len(cards) <= MAX_CARDS:
                message += " Take some out. For the best four of them, name a ranking."
            raise BadugiError(message)
    elif not isinstance(ranking, Ranking):
        raise BadugiError(
            f"{ranking!r:.40} is not a ranking. "
            "Use BADUGI_LOW, BADUGI_ACE_HIGH, ACE_TO_FIVE or DEUCE_TO_SEVEN."
        )
    elif not ranking.size <= len(cards) <= MAX_CARDS:
        raise BadugiError(
            f"{ranking.name} needs {NUMBER_WORDS[ranking.size]} to seven cards, "
            f"but {_describe_size(cards)}."
        )
    if UNKNOWN in cards:
        raise BadugiError(f"'{cards}' has an unknown card, so it has no value yet.")
    return Value(ranking, cards, ranking.sort_key(cards))


def _describe_size(cards: Hand) -> str:
    return f"'{cards}' is {pluralise(len(cards), 'card')}" if cards else "no cards were given"


def winners(hands: Iterable[HandLike], ranking: Ranking | None = None) -> list[int]:
    """Return the positions of the best hands in a list. There is more than one if they tie.

    >>> winners(["As 2h 3d Kd", "5c 6d 9h Ks"])
    [1]
    """
    if isinstance(hands, str | Hand) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of hands, as in winners(['As 2h 3d Kd', '5c 6d 9h Ks']).")
    keys = [evaluate(hand, ranking).sort_key for hand in hands]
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
        """0 if the first hand wins, 1 if the second does, or None for a tie."""
        first, second = self.values
        if first == second:
            return None
        return 1 if second.beats(first) else 0

    @property
    def deciding(self) -> int | None:
        """Which counting card decides, from 0 for the top one, or None if no single card does."""
        first, second = self.values
        if first.category != second.category:
            return None
        for position in range(first.size):
            if first.ranks[position] != second.ranks[position]:
                return position
        return None

    @property
    def reason(self) -> str:
        """Why the winner wins, or why the hands tie, in words."""
        if self.winner is None:
            return "The counting cards have the same ranks. Suits and dead cards never break a tie."
        better, worse = self.values[self.winner], self.values[1 - self.winner]
        position = self.deciding
        if position is None:
            return better.ranking.why_kind_wins(better, worse)
        return _why_card_decides(better, worse, position)

    def __str__(self) -> str:
        if self.winner is None:
            return f"A tie: both are {self.values[0]}. {self.reason}"
        better, worse = self.values[self.winner], self.values[1 - self.winner]
        return f"{capitalise_first(str(better))} beats {worse}. {self.reason}"

    __repr__ = __str__


def _why_card_decides(better: Value, worse: Value, position: int) -> str:
    """Return a sentence about two hands of one kind, whose ranks first differ at `position`."""
    lower_rank = rank_name(better.ranks[position])
    higher_rank = rank_name(worse.ranks[position])
    comparison = f"the {lower_rank} is lower than the {higher_rank}"
    # In a five-card hand a pair is compared first, even if it is not the top card.
    top = "first" if better.size == 5 and better.category else "top"
    if position == 0:
        return f"The {top} card decides: {comparison}."
    tied_cards = f"{top} cards" if position == 1 else f"{top} {NUMBER_WORDS[position]} cards"
    return f"The {tied_cards} tie, so the {ORDINALS[position]} card decides: {comparison}."


def compare(first: HandLike, second: HandLike, ranking: Ranking | None = None) -> Verdict:
    """Compare two hands, and return which of them wins and why.

    >>> compare("8c 6d 4h 2s", "7c 6h 5d 4s")
    Badugi 7-6-5-4 beats badugi 8-6-4-2. The top card decides: the seven is lower than the eight.
    """
    return Verdict((evaluate(first, ranking), evaluate(second, ranking)))
