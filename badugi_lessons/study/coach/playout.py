"""Plays thousands of deals to their end side by side, to find what one seat wins on average.

It is a sketch of the engine, built for speed. A hand is only its place, the players draw from
separate decks, and an all-in for less than a full raise counts as a full one.

Where the engine has a number, this has an array with an entry for each deal. `rows` is always the
indices of some of those deals.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from badugi_lessons.study import strategy
from badugi_lessons.study.full_table import sample_indices
from badugi_lessons.study.strategy import (
    SIZE,
    Amount,
    Bools,
    Circumstances,
    DecisionResult,
    Flag,
    Floats,
    Ints,
    PublicState,
    draw_table,
)

# A policy plays for every seat, and answers as `strategy.decide` does. Its arguments are the seat,
# the rows in which that seat is to act, its circumstances and hands in those rows, and the size of
# a bet, which is None in a draw.
Policy: TypeAlias = Callable[[int, Ints, Circumstances, Ints, Amount | None], DecisionResult]

_LUCK_LEVELS = 2048  # A draw has this many equally likely results.
# Each of a seat's choices on a street has a random stream of its own. Its turns to bet are numbered
# on from these two.
_SNOW_STREAM = 0
_DRAW_STREAM = 1


@cache
def _draw_results() -> Ints:
    """Return the place of the hand that is drawn, by [place of the kept cards, level of luck]."""
    luck = (np.arange(_LUCK_LEVELS) + 0.5) / _LUCK_LEVELS
    return np.array([sample_indices(chances, luck) for chances in draw_table()], np.int16)


def _map_scene(scene: PublicState, change: Callable[[Any], Any]) -> PublicState:
    """Return a copy of a scene, with `change` applied to each value that can differ by deal."""

    def by_seat(values: Sequence[Any]) -> list[Any]:
        return [change(value) for value in values]

    return PublicState(
        rules=scene.rules,
        street=scene.street,
        raises=change(scene.raises),
        bet=change(scene.bet),
        opener=change(scene.opener),
        live=by_seat(scene.live),
        stacks=by_seat(scene.stacks),
        paid=by_seat(scene.paid),
        bets=by_seat(scene.bets),
        cards_drawn=by_seat(scene.cards_drawn),
        draw_kind=by_seat(scene.draw_kind),
        aggression=by_seat(scene.aggression),
        has_bet=by_seat(scene.has_bet),
        false_claims=by_seat(scene.false_claims),
    )


class Playout:
    """Many deals that all start from `scene`, and are played out to see how `seat` fares.

    `hands` has an array for each seat, which holds the place of its hand in each deal. Playouts
    with the same `seed` meet the same luck, so they differ only by what the players do.
    """

    def __init__(
        self, scene: PublicState, hands: Sequence[Ints], policy: Policy, seat: int, seed: int = 0
    ) -> None:
        self.deal_count = len(hands[0])
        self.hands = list(hands)
        self.policy = policy
        self.seat = seat
        self.seed = seed
        self.starting_seats = [other for other, live in enumerate(scene.live) if live]
        self.scene = _map_scene(scene, lambda value: np.full(self.deal_count, value))

    def finish(self, first_seat: int, waiting: Sequence[int], drawing: bool = False) -> Floats:
        """Play on from `first_seat`, and return the seat's winnings in each deal.

        `waiting` is the seats that have yet to act in this betting round. `drawing` says that a
        draw is under way. Winnings count from the start of the deal, as in `Deal.payoffs`.
        """
        if drawing:
            self._play_draw(first_seat)
            self._play_betting_round(0, self.starting_seats)
        else:
            self._play_betting_round(first_seat, waiting)
        while self._has_streets_left():
            self.scene.next_street()
            self._play_draw(0)
            self._play_betting_round(0, self.starting_seats)
        return self._showdown()

    def check_down(self, next_to_draw: int | None) -> Floats:
        """Play the draws with no more betting, and return the seat's share of each pot.

        `next_to_draw` is None unless a draw is under way.
        """
        if next_to_draw is not None:
            self._play_draw(next_to_draw)
        while self._has_streets_left():
            self.scene.next_street()
            self._play_draw(0)
        hands = np.array([self.hands[seat] for seat in self.starting_seats])
        best = hands.min(axis=0)
        shares: Floats = (self.hands[self.seat] == best) / (hands == best).sum(axis=0)
        return shares

    def _has_streets_left(self) -> bool:
        return self.scene.street < len(self.scene.rules.streets) - 1

    def _luck(self, seat: int, stream: int) -> Floats:
        """Return a random number for each deal. They are fixed by the street, seat and stream."""
        rng = np.random.default_rng([self.seed, self.scene.street, seat, stream])
        return rng.random(self.deal_count)

    def _undecided(self) -> Flag:
        """Return, for each deal, whether the seat and at least one opponent are still in."""
        return self.scene.live[self.seat] & (sum(self.scene.live) > 1)

    def _scene_of(self, rows: Ints) -> PublicState:
        """Return the scene of only some of the deals."""
        scene = _map_scene(self.scene, lambda values: values[rows])
        for seat in range(len(scene.live)):
            if seat not in self.starting_seats:
                scene.live[seat] = False  # A plain False lets the strategy skip the seat.
        return scene

    def _play_draw(self, first_seat: int) -> None:
        undecided = self._undecided()
        for seat in self.starting_seats:
            rows = np.flatnonzero(undecided & self.scene.live[seat])
            if seat >= first_seat and len(rows) > 0:
                self._draw(seat, rows)

    def _draw(self, seat: int, rows: Ints) -> None:
        """Make one seat's draw in the given deals."""
        hands = self.hands[seat][rows]
        circumstances = self._scene_of(rows).circumstances(seat, drawing=True)
        to_keep, snow_chance = self.policy(seat, rows, circumstances, hands, None)
        kept_places = np.asarray(to_keep, int)
        snows = self._luck(seat, _SNOW_STREAM)[rows] < snow_chance
        luck_levels = (self._luck(seat, _DRAW_STREAM)[rows] * _LUCK_LEVELS).astype(int)

        self.hands[seat] = self.hands[seat].copy()  # The caller's array must not change.
        self.hands[seat][rows] = np.where(snows, hands, _draw_results()[kept_places, luck_levels])
        cards_taken = np.zeros(self.deal_count, int)
        cards_taken[rows] = np.where(snows, 0, 4 - SIZE[kept_places])
        self.scene.record_draw(seat, cards_taken)

    def _play_betting_round(self, first_seat: int, waiting: Sequence[int]) -> None:
        """Go round the table until, in every deal, everyone has answered the last raise."""
        scene = self.scene
        seats = sorted(self.starting_seats, key=lambda seat: seat < first_seat)
        must_act = {seat: np.full(self.deal_count, seat in waiting) for seat in seats}
        lap = 0
        while any(deals.any() for deals in must_act.values()):
            lap += 1
            for seat in seats:
                can_act = scene.live[seat] & (scene.stacks[seat] > 0) & self._undecided()
                rows = np.flatnonzero(must_act[seat] & can_act)
                if len(rows) > 0:
                    raised = self._act(seat, rows, lap)
                    for other in seats:
                        must_act[other] |= raised
                must_act[seat][:] = False

    def _act(self, seat: int, rows: Ints, lap: int) -> Bools:
        """Play one seat's turn in the given deals. Return, for every deal, whether it raised."""
        scene = self._scene_of(rows)
        circumstances = scene.circumstances(seat)
        bet_size = strategy.bet_share(scene, seat)
        hands = self.hands[seat][rows]
        raise_chance, stay_chance = self.policy(seat, rows, circumstances, hands, bet_size)

        luck = self._luck(seat, _DRAW_STREAM + lap)[rows]
        to_call = scene.to_call(seat)
        raises = (luck < raise_chance) & strategy.may_raise(scene, seat, circumstances)
        folds = (luck >= stay_chance) & (to_call > 0)

        chips_called = np.zeros(self.deal_count, int)
        chips_called[rows] = np.where(raises | folds, 0, to_call)
        chips_raised = np.zeros(self.deal_count, int)
        chips_raised[rows] = np.where(
            raises, strategy.usual_raise_to(scene, seat) - scene.bets[seat], 0
        )
        folded = np.zeros(self.deal_count, bool)
        folded[rows] = folds
        self.scene.record_call(seat, chips_called)
        self.scene.record_raise(seat, chips_raised)
        self.scene.live[seat] = self.scene.live[seat] & ~folded
        return chips_raised > 0

    def _showdown(self) -> Floats:
        """Share out the chips layer by layer, as side pots do, and return the seat's winnings."""
        paid = np.array(self.scene.paid)
        live = np.array(self.scene.live)
        hands = np.array(self.hands)
        own_hand = self.hands[self.seat]
        # A player with chips left plays for every layer, and an all-in player up to what they paid.
        top_level = np.where(np.array(self.scene.stacks) > 0, paid.max(axis=0), paid)

        won = np.zeros(self.deal_count)
        level_below = np.zeros(self.deal_count)
        for level in np.sort(np.minimum(top_level, top_level[self.seat]), axis=0):
            layer = (paid.clip(level_below, level) - level_below).sum(axis=0)
            contenders = live & (top_level >= level)
            beaten = (contenders & (hands < own_hand)).any(axis=0)
            winners = (contenders & (hands == own_hand)).sum(axis=0)
            won += np.where(beaten, 0, layer) / np.maximum(1, winners)
            level_below = level
        winnings: Floats = np.where(live[self.seat], won, 0) - paid[self.seat]
        return winnings
