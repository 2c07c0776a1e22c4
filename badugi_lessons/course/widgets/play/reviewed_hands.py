"""One player's hands from a history, and the coach's verdicts on them. `HandReview` draws this."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from badugi_lessons._util import (
    DataFrame,
    data_frame,
    progress_callback,
    run_brief_job,
    run_long_job,
    with_progress_bar,
)
from badugi_lessons.course.journal import DealResult, Journal, judged_decisions
from badugi_lessons.course.progress import FROM_A_HISTORY
from badugi_lessons.game.engine import Deal
from badugi_lessons.study import coach
from badugi_lessons.study.history import History, Results

_MAX_HANDS_IN_BRIEF_JOB = 5
_SEARCH_LABEL = "Reviewing hands"


class _HandToReview(NamedTuple):
    """The arguments of `coach.review` for one hand."""

    deal: Deal
    seat: int
    names: tuple[str, ...]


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
        self.added_count = 0  # How many of those the learner has added to their own leaks.
        self._reviews: dict[int, coach.Review] = {}

    def seat(self, hand_index: int) -> int | None:
        """Return the player's seat or, in a hand that they were not in, the seat of its owner."""
        record = self.history.records[hand_index]
        return record.players.index(self.player) if self.player in record.players else record.owner

    def review(self, hand_index: int) -> coach.Review:
        if hand_index not in self._reviews:
            hand = self._hand_to_review(hand_index)
            self._reviews[hand_index] = run_brief_job("Reviewing", coach.review, *hand)
        return self._reviews[hand_index]

    def _hand_to_review(self, hand_index: int) -> _HandToReview:
        record = self.history.records[hand_index]
        seat = self.seat(hand_index)
        assert seat is not None
        return _HandToReview(record.deal, seat, record.players)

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
        hands = self._unreviewed(batch)
        run_job = run_brief_job if len(hands) <= _MAX_HANDS_IN_BRIEF_JOB else run_long_job
        self._reviews |= run_job(_SEARCH_LABEL, _review_all, hands)
        self.searched_count += len(batch)

    def search_all(self) -> None:
        """Search every hand. If that is interrupted, the reviews so far are kept."""
        self._reviews.update(_review_each(self._unreviewed(self.coachable_hands)))
        self.searched_count = len(self.coachable_hands)

    def _unreviewed(self, indices: list[int]) -> dict[int, _HandToReview]:
        return {
            index: self._hand_to_review(index) for index in indices if index not in self._reviews
        }

    @property
    def mistakes(self) -> list[MistakeInHand]:
        """The mistakes in the hands searched so far, the costliest first."""
        mistakes = [
            MistakeInHand(hand_index, decision)
            for hand_index in self.coachable_hands[: self.searched_count]
            for decision in self.review(hand_index).mistakes
        ]
        return sorted(mistakes, key=lambda mistake: mistake.decision.cost, reverse=True)

    def add_to(self, journal: Journal) -> None:
        """Count the hands searched so far among a learner's own. None is ever counted twice."""
        for hand_index in self.coachable_hands[: self.searched_count]:
            deal, seat, _ = self._hand_to_review(hand_index)
            review = self.review(hand_index)
            won = deal.payoffs[seat] / deal.rules.big_bet
            decisions = judged_decisions(review, record=None)
            result = DealResult(won, review.cost, FROM_A_HISTORY, seat, decisions=decisions)
            journal.record_from_elsewhere(result, f"{seat} {deal.starting_stacks} {deal.events}")
        self.added_count = self.searched_count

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


def _review_all(hands: dict[int, _HandToReview]) -> dict[int, coach.Review]:
    return dict(_review_each(hands))


def _review_each(hands: dict[int, _HandToReview]) -> Iterator[tuple[int, coach.Review]]:
    for hand_index, hand in with_progress_bar(hands.items(), _SEARCH_LABEL):
        # There is one progress bar for all the hands, so each review's own bar is silenced.
        token = progress_callback.set(lambda label, share: None)
        try:
            review = coach.review(*hand)
        finally:
            progress_callback.reset(token)
        yield hand_index, review
