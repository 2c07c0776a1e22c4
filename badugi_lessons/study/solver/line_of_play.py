"""What the lines of the two-player solution and of the full-table strategy have in common."""

from abc import ABC, abstractmethod
from functools import cache, cached_property
from typing import Self

import numpy as np

from badugi_lessons.study.odds import Floats, every_hand

from .buckets import BUCKET_OF

_RARE_SHARE = 0.005  # The range behind a choice that is rarer than this is mostly noise.


def names_of_choices(*, drawing: bool, faces_bet: bool, bets: int, cap: int) -> list[str]:
    """Return a word or two for each choice that a player has."""
    if drawing:
        return ["stand pat", "draw one", "draw two", "draw three"]
    names = ["fold", "call"] if faces_bet else ["check"]
    if bets < cap:
        names.append("raise" if bets else "bet")
    return names


class LineOfPlay(ABC):
    """The choices made so far in a deal, and what a trained strategy knows after them.

    A choice is a number. In betting it counts through fold (if there is a bet), check or call, and
    bet or raise. In a draw it is how many cards are taken.
    """

    choices: tuple[int, ...]
    previous: Self | None  # The line before the last choice.
    players: int  # How many were dealt in.
    live: list[int]  # The seats that have not folded.
    actor: int  # The seat whose turn it is.
    street: int
    drawing: bool
    is_over: bool
    pot: int  # In small blinds.
    choice_names: list[str]

    @property
    @abstractmethod
    def mix(self) -> Floats:
        """How often each bucket makes each choice, indexed by [choice, bucket]."""

    @property
    @abstractmethod
    def dealt(self) -> Floats:
        """The chance of being dealt each bucket."""

    @property
    @abstractmethod
    def draws(self) -> Floats:
        """The chances of a draw, indexed by [cards drawn, bucket before, bucket after]."""

    @property
    @abstractmethod
    def is_rare(self) -> bool:
        """Whether the line is so rare that its values are not to be trusted."""

    @abstractmethod
    def after(self, choice: int) -> Self:
        """Return the line that goes on with this choice."""

    @property
    def steps(self) -> list[Self]:
        """The line as it was before each of its choices."""
        return [] if self.previous is None else [*self.previous.steps, self.previous]

    @property
    def history(self) -> list[str]:
        """The name of each choice that has been made so far."""
        made = zip(self.steps, self.choices, strict=True)
        return [step.choice_names[choice] for step, choice in made]

    @cached_property
    def shares(self) -> Floats:
        """How often the actor's whole range makes each choice."""
        shares: Floats = self.mix @ self.ranges[self.actor]
        return shares

    @cached_property
    def chance(self) -> float:
        """The chance that a deal goes this way when the strategy plays every seat."""
        if self.previous is None:
            return 1.0
        return self.previous.chance * float(self.previous.shares[self.choices[-1]])

    def range_by_place(self, seat: int) -> Floats:
        """Return the chance that a seat holds the value at each place."""
        chances: Floats = self.ranges[seat][BUCKET_OF] * _share_of_bucket()
        return chances

    def is_rare_choice(self, choice: int) -> bool:
        """Return whether the actor's whole range hardly ever makes a choice."""
        return bool(self.shares[choice] < _RARE_SHARE)

    def _opponent_has_strayed(self, first_street: int = 0) -> bool:
        """Return whether an opponent who is still in has made a rare choice, from a street on."""
        return any(
            step.actor != self.actor and step.actor in self.live and step.is_rare_choice(choice)
            for step, choice in zip(self.steps, self.choices, strict=True)
            if step.street >= first_street
        )

    @abstractmethod
    def _slips(self, choice: int) -> Floats | float:
        """Return how often a hand is taken to make a choice by mistake."""

    @cached_property
    def ranges(self) -> Floats:
        """The chance that each seat holds each bucket, indexed by [seat, bucket]."""
        if self.previous is None:
            return self.dealt.astype(float)[None].repeat(self.players, axis=0)
        before, choice = self.previous, self.choices[-1]
        weights = before.ranges[before.actor] * (before.mix[choice] + before._slips(choice))
        if before.drawing:
            weights = weights @ self.draws[choice]
        ranges = before.ranges.copy()
        ranges[before.actor] = weights / weights.sum()
        return ranges


@cache
def _share_of_bucket() -> Floats:
    """Return, for each place, the share of its bucket's hands that have that place."""
    hands_by_place = np.bincount(every_hand().place)
    return hands_by_place / np.bincount(BUCKET_OF, weights=hands_by_place)[BUCKET_OF]
