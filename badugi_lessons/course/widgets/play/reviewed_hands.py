"""One player's hands from a history, and the coach's verdicts on them. `HandReview` draws this."""

from functools import cached_property
from typing import NamedTuple

from badugi_lessons._util import DataFrame, data_frame, progress_callback, with_progress_bar
from badugi_lessons.study import coach
from badugi_lessons.study.history import History, Results


class MistakeInHand(NamedTuple):
    """A mistake, and the hand of the history in which it was made."""

    hand_index: int
    decision: coach.Decision


class ReviewedHands:
    """One player's results in a history, and the reviews of their hands so far.

    A review is much slower than a replay, so a hand is reviewed only when asked for, and once.
    """

    def __init__(self, history: History, player: str | None = None) -> None:
        self.history = history
        self.results: Results = history.results(player)
        self.player = self.results.player
        self.searched_count = 0  # How many of `coachable_hands` have been searched for mistakes.
        self._reviews: dict[int, coach.Review] = {}

    def seat(self, hand_index: int) -> int | None:
        """Return the player's seat or, in a hand that they were not in, the seat of its owner."""
        record = self.history.records[hand_index]
        return record.players.index(self.player) if self.player in record.players else record.owner

    def review(self, hand_index: int) -> coach.Review:
        if hand_index not in self._reviews:
            record = self.history.records[hand_index]
            seat = self.seat(hand_index)
            assert seat is not None
            self._reviews[hand_index] = coach.review(record.deal, seat, record.players)
        return self._reviews[hand_index]

    @cached_property
    def coachable_hands(self) -> list[int]:
        """The indices of the player's hands in which the coach knows the game and their cards."""
        index_by_id = {id(record): index for index, record in enumerate(self.history.records)}
        return [
            index_by_id[id(played.record)]
            for played in self.results.hands
            if coach.knows(played.record.deal.rules) and played.starting_hand != "not seen"
        ]

    def search(self, hand_count: int) -> None:
        """Search up to this many more hands for mistakes."""
        batch = self.coachable_hands[self.searched_count : self.searched_count + hand_count]
        for hand_index in with_progress_bar(batch, "Reviewing hands"):
            # There is one progress bar for all the hands, so each review's own bar is silenced.
            token = progress_callback.set(lambda label, share: None)
            try:
                self.review(hand_index)
            finally:
                progress_callback.reset(token)
            self.searched_count += 1

    @property
    def mistakes(self) -> list[MistakeInHand]:
        """The mistakes in the hands searched so far, the costliest first."""
        mistakes = [
            MistakeInHand(hand_index, decision)
            for hand_index in self.coachable_hands[: self.searched_count]
            for decision in self.review(hand_index).mistakes
        ]
        return sorted(mistakes, key=lambda mistake: mistake.decision.cost, reverse=True)

    def mistakes_table(self) -> DataFrame:
        """Return `mistakes` as a DataFrame, with the hands numbered from 1."""
        rows = [
            (
                hand_index + 1,
                decision.view.hand.label,
                decision.did,
                decision.should,
                decision.cost,
                decision.margin,
            )
            for hand_index, decision in self.mistakes
        ]
        return data_frame(rows, columns=["hand", "cards", "did", "better", "cost", "margin"])
