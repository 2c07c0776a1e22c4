"""Finds a decision with one clear answer, for a puzzle."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.engine import Call
from badugi_lessons.study import solver
from badugi_lessons.study.odds import SEATS, Bools, Range, close_hand, every_hand
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_OF, Line

from .advice import Advice, advise
from .spots import Spot

_SURE = 0.97  # How often the solution has to make the right choice.
_CLEAR, _OBVIOUS = 0.08, 1.2  # In big bets: how far ahead the answer may be.
_FAIR = 0.004  # The least part of the range that hands with the wanted answer may be.
_PATIENCE = 25  # Lines tried for one answer, before any answer will do.
# Hands that look playable because three cards count, and that no seat opens.
_TEMPTING = Range("three-card J-8 to J-T, Q-8 to Q-J, K-8 to K-Q")


class _Subject(NamedTuple):
    fits: Callable[[Line], bool]
    hands: str


def _faces_a_bet(line: Line) -> bool:
    return "fold" in line.names and bool(line.choices)


_SUBJECTS = {
    "defending": _Subject(_faces_a_bet, "any hand"),
    "breaking": _Subject(lambda line: line.drawing, "nine badugi or worse"),
    "snowing": _Subject(lambda line: line.drawing, "three-card six or worse, any two-card"),
    "value-betting": _Subject(lambda line: "bet" in line.names, "any badugi, three-card seven+"),
    "calling-down": _Subject(_faces_a_bet, "eight badugi or worse, any three-card"),
}


def clear_spot(theme: str, streets: Collection[int], seats: Sequence[str], rng: Random) -> Advice:
    """The coach's advice at a decision where every other choice would be a mistake.

    The answer is chosen first, so that the commonest one is not always right.
    """
    found = _openings(seats, rng) if theme == "opening" else _solved(theme, streets, seats, rng)
    return next(one for one in found if all(o.cost > o.margin for o in one.options[1:]))


def _openings(seats: Sequence[str], rng: Random) -> Iterator[Advice]:
    """Raise or fold, at a table of six. Heads-up, no hand loses enough by playing to be clear."""
    seat, opens = rng.choice(seats), rng.random() < 0.5
    folds = "fold " * list(SEATS).index(seat)
    while True:
        hand = close_hand(rng) if opens else Hand(rng.sample(DECK, 4))
        if hand in (SEATS[seat] if opens else _TEMPTING):
            advice = advise(Spot.read(f"{hand}; 6 seats; {folds}").view)
            yield replace(advice, options=tuple(o for o in advice.options if o.action != Call()))


def _solved(
    theme: str, streets: Collection[int], seats: Sequence[str], rng: Random
) -> Iterator[Advice]:
    actors = [solver.PLAYERS.index(seat) for seat in seats]
    fits, hands = _SUBJECTS[theme]
    about = Range(hands).includes[BEST_PLACE]
    lines = (
        line
        for line in _lines(rng)
        if line.moment.street in streets
        and line.actor in actors
        and fits(line)
        and not line.is_rare
    )
    wanted = rng.random()
    for tries in count():
        line = next(lines)
        answers = len(line.names) - 2 * line.drawing  # In a draw: to stand pat, or not.
        choice = int((wanted if tries < _PATIENCE else rng.random()) * answers)
        choice += line.drawing and choice and rng.random() < 0.3
        if (hand := _hand(line, choice, about, rng)) is not None:
            advice = advise(Spot.in_line(line, hand).view)
            if advice.source == "solution":
                yield advice


def _lines(rng: Random) -> Iterator[Line]:
    """The decisions of deal after deal, a few from each. Nobody folds, so that all go far."""
    while True:
        line = solver.line_of()
        while not line.is_over:
            if rng.random() < 0.5:
                yield line
            shares = line.shares * [name != "fold" for name in line.names] + 1e-9
            line = line.after(rng.choices(range(len(shares)), shares.tolist())[0])


def _hand(line: Line, choice: int, about: Bools, rng: Random) -> Hand | None:
    """A likely hand with which this choice is clearly right. The closer calls are preferred."""
    held = line.ranges[line.actor] * about * (line.mix[choice] > _SURE)
    if held.sum() < _FAIR:
        return None
    gap = line.values[choice] - np.delete(line.values, choice, axis=0).max(axis=0)
    held = held * (gap > _CLEAR) * (gap < _OBVIOUS)
    if held.sum() < _FAIR:
        return None
    bucket = rng.choices(range(len(held)), (held / gap.clip(2 * _CLEAR) ** 2).tolist())[0]
    dealt = every_hand()
    cards = dealt.cards[rng.choice(np.flatnonzero(BUCKET_OF[dealt.place] == bucket).tolist())]
    return Hand(rng.sample([DECK[card] for card in cards], 4))
