"""What the two advisers that follow a trained strategy have in common."""

from abc import abstractmethod

import numpy as np

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Draw, Fold, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import solver
from badugi_lessons.study.odds import RANKS_AT
from badugi_lessons.study.solver import (
    BEST_PLACE,
    BUCKET_COUNT,
    BUCKET_OF,
    MAX_CARDS_DRAWN,
    LineOfPlay,
)
from badugi_lessons.study.strategy import (
    Floats,
    draw_outcomes,
    place_of,
    showdown_shares,
    usual_keep,
)

from .adviser import MIN_MIX_FREQUENCY, POT_ALLOWANCE, Adviser
from .opponent_ranges import RangeEstimate, seen_cards

_MIN_MARGIN = 0.04  # This is about how many big bets apart the values of mixed actions usually are.


class LineAdviser(Adviser):
    """An adviser whose advice and ranges are those of a trained strategy, at the end of a line."""

    def __init__(self, view: View, line: LineOfPlay) -> None:
        super().__init__(view)
        self.line = line
        self.bucket = solver.bucket_of(view.hand)
        self._frequencies = solver.mix_of(line, view)

    @property
    @abstractmethod
    def is_trusted(self) -> bool:
        """Whether the strategy is well enough trained for this hand in this line to be quoted."""

    def candidates(self) -> list[Action]:
        """Return the strategy's actions, the most frequent first, without its odd draws."""
        actions = sorted(self._frequencies, key=self._frequencies.__getitem__, reverse=True)
        return [
            action
            for action in actions
            if self._frequencies[action] >= MIN_MIX_FREQUENCY or not self._is_odd_draw(action)
        ]

    def usual_action(self) -> Action:
        """Return the most frequent action.

        If the strategy mixes a last call with a fold, the pot odds choose between the two.
        """
        usual = self.candidates()[0]
        if self.is_last_call and isinstance(usual, Call | Fold) and not self.is_break_even:
            by_pot_odds = self.call_or_fold()
            if self._frequencies[by_pot_odds] >= MIN_MIX_FREQUENCY:
                return by_pot_odds
        return usual

    def frequency(self, action: Action) -> float:
        return self._frequencies.get(self._equivalent_action(action), 0.0)

    def is_sound(self, action: Action) -> bool:
        """Return False for a choice that the strategy hardly makes with any hand at all.

        It is always sound to fold, or to replace just the dead cards.
        """
        if isinstance(action, Fold) or self.frequency(action) >= MIN_MIX_FREQUENCY:
            return True
        if action == Draw(BADUGI_LOW.value(self.view.hand).dead):
            return True
        return not self.line.is_rare_choice(self._choice_index(action))

    def margin(self, action: Action, best: Action) -> float:
        return _MIN_MARGIN + POT_ALLOWANCE * self.view.pot / self.view.rules.big_bet

    def equity(self, action: Action) -> float:
        """Return the equity if the rivals draw as most players do, and the seat draws best."""
        view = self.view
        equity_by_bucket = np.ones(BUCKET_COUNT)
        for rival in self.rivals:
            has_drawn = view.drawing and rival < view.seat
            hands = self.line.ranges[rival]
            for draws_left in range(view.draws_left - has_drawn, 0, -1):
                hands = hands @ _usual_draw(self.line.draws, draws_left)
            equity_by_bucket = equity_by_bucket * showdown_shares(hands)

        # Work back from the showdown, choosing the best draw for each bucket.
        open_draws = view.draws_left - 1 if isinstance(action, Draw) else view.draws_left
        for _ in range(open_draws):
            equity_by_bucket = (self.line.draws @ equity_by_bucket).max(axis=0)

        if isinstance(action, Draw):
            equity = self._buckets_after(action) @ equity_by_bucket
        else:
            equity = equity_by_bucket[self.bucket]
        return float(np.clip(equity, 0, 1))

    def estimate_range(self, seat: int) -> RangeEstimate:
        return RangeEstimate.of(seat, self.line.range_by_place(seat))

    def _is_odd_draw(self, action: Action) -> bool:
        """Return whether a draw keeps some dead cards, or throws several counting cards."""
        if not isinstance(action, Draw):
            return False
        dead_count = 4 - len(RANKS_AT[place_of(self.view.hand)])
        return len(action.cards) not in (0, dead_count, dead_count + 1)

    def _choice_index(self, action: Action) -> int:
        """Return the number by which the line knows an action."""
        if isinstance(action, Draw):
            return min(len(action.cards), MAX_CARDS_DRAWN)
        return list(self._frequencies).index(action)

    def _equivalent_action(self, action: Action) -> Action:
        """Return the strategy's own draw, if it keeps as many cards and the same value as this."""
        if not isinstance(action, Draw) or len(action.cards) > MAX_CARDS_DRAWN:
            return action
        own_draw = solver.draws_of(self.view.hand)[len(action.cards)]
        if place_of(self._kept_cards(action)) == place_of(self._kept_cards(own_draw)):
            return own_draw
        return action

    def _buckets_after(self, draw: Draw) -> Floats:
        """Return the chance of each bucket after a draw with the real cards."""
        kept = [card.index for card in self._kept_cards(draw)]
        chance_by_place = draw_outcomes(kept, seen_cards(self.view))
        return np.asarray(
            np.bincount(BUCKET_OF, weights=chance_by_place, minlength=BUCKET_COUNT), float
        )

    def _kept_cards(self, draw: Draw) -> Hand:
        return self.view.hand.without(draw.cards)


def _usual_draw(draws: Floats, draws_left: int) -> Floats:
    """Return the chances by [bucket before, bucket after] for the draw that most players make."""
    kept_places = usual_keep(draws_left)[BEST_PLACE]
    cards_taken = [min(4 - len(RANKS_AT[place]), MAX_CARDS_DRAWN) for place in kept_places]
    return draws[cards_taken, np.arange(BUCKET_COUNT)]
