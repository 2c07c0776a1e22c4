"""One player's hands and the coach's verdicts on them. `HandReview` draws this."""

from functools import cached_property
from typing import NamedTuple

from badugi_lessons._util import DataFrame, data_frame, listener, track
from badugi_lessons.study import coach
from badugi_lessons.study.history import History, Results


class Finding(NamedTuple):
    hand: int  # Its place in the history, from 0.
    decision: coach.Decision


class Study:
    """The coach is slow beside the replay, so a hand is reviewed only when asked for, and once."""

    def __init__(self, history: History, player: str | None = None) -> None:
        self.history = history
        self.results: Results = history.results(player)
        self.player = self.results.player
        self._reviews: dict[int, coach.Review] = {}
        self.searched = 0  # How many of `coachable` have been searched for mistakes.

    def seat(self, hand: int) -> int | None:
        """The player's seat or, in a hand that they were not in, its owner's."""
        record = self.history.records[hand]
        return record.players.index(self.player) if self.player in record.players else record.owner

    def review(self, hand: int) -> coach.Review:
        record, seat = self.history.records[hand], self.seat(hand)
        assert seat is not None
        if hand not in self._reviews:
            self._reviews[hand] = coach.review(record.deal, seat, record.players)
        return self._reviews[hand]

    @cached_property
    def coachable(self) -> list[int]:
        """The player's hands in which the coach knows the game and can see their cards."""
        places = {id(record): hand for hand, record in enumerate(self.history.records)}
        return [
            places[id(played.record)]
            for played in self.results.hands
            if coach.knows(played.record.deal.rules) and played.start != "not seen"
        ]

    def search(self, hands: int) -> None:
        """Review this many more hands."""
        for hand in track(self.coachable[self.searched :][:hands], "Reviewing hands"):
            # One bar for all the hands, not one more for each.
            quiet = listener.set(lambda label, share: None)
            try:
                self.review(hand)
            finally:
                listener.reset(quiet)
            self.searched += 1

    @property
    def mistakes(self) -> list[Finding]:
        """In the hands searched so far, the costliest first."""
        hands = self.coachable[: self.searched]
        found = [Finding(hand, wrong) for hand in hands for wrong in self._reviews[hand].mistakes]
        return sorted(found, key=lambda mistake: -mistake.decision.cost)

    def table(self) -> DataFrame:
        rows = [
            (hand + 1, wrong.view.hand.label, wrong.did, wrong.should, wrong.cost, wrong.margin)
            for hand, wrong in self.mistakes
        ]
        return data_frame(rows, columns=["hand", "cards", "did", "better", "cost", "margin"])
