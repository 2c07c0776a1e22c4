"""Estimates each opponent's style of play and hand, by how well those explain their actions.

A *belief* is an array of chances by [style, place], which add up to 1.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.game.engine import Rules, View, events as ev
from badugi_lessons.study import strategy
from badugi_lessons.study.odds import RANKS_AT
from badugi_lessons.study.strategy import LOWEST, PLACES, SIZE, TOP, Floats, Habits, PublicState

_ActionEvent: TypeAlias = ev.Checked | ev.Called | ev.Raised | ev.Drew


class Style(NamedTuple):
    """A way of playing, described by how it differs from that of `solid`."""

    name: str
    prior: float  # The share of opponents who play this way, before the coach has seen them act.
    changes: dict[str, float]  # A change multiplies a habit in `_TRICKS`, and adds to any other.


_TRICKS = ("bluff", "snow", "trap")
_CHANCE_HABITS = ("limp", "snow_suspicion", "snow", "call_down")  # These stay between 0 and 1.

_NO_TRICKS = dict.fromkeys(_TRICKS, 0)
# A change of 9 is so large that the threshold is always met, or never.
_ANY_CARDS = {
    "future_cost": -9,
    "gain_to_discard": 9,
    "gain_to_break": 9,
    "ignores_chart": 1,
    **_NO_TRICKS,
}
_LOOSE = {"future_cost": -0.12, "limp": -1, "gain_to_discard": 0.03, "ignores_chart": 1}
_TIGHT = {"future_cost": 0.04, "call_down": -1}
_BOLD = {"future_cost": -0.04, "bluff": 2, "snow": 2, "ignores_chart": 1}
STYLES = (
    Style("sound", 0.42, {}),
    Style("loose", 0.14, {"bet": 0.08, "raise_": 0.08, **_LOOSE}),
    Style("tight", 0.1, {"bet": 0.06, "raise_": 0.08, **_TIGHT, **_NO_TRICKS}),
    Style("bold", 0.12, {"bet": -0.1, "raise_": -0.08, **_BOLD}),
    Style("tricky", 0.04, {"bet": -0.05, "bluff": 3, "snow": 6}),
    Style("wary", 0.12, {"snow_suspicion": 0.4, "trust": -0.4, "trust_pat": -0.4}),
    Style("caller", 0.04, {"bet": 9, "raise_": 9, **_ANY_CARDS}),
    Style("maniac", 0.02, {"bet": -9, "raise_": -9, **_ANY_CARDS}),
)
SOUND_STYLE = 0  # The index in `STYLES` of the way that `solid` itself plays.

_SLIP_CHANCE = 0.01  # Any hand takes any action this often, so that no action is impossible.
_SLOW_PLAY_CHANCE = 0.15  # How often a hand that is worth a raise only checks or calls.
# The kinds of hand in which a range is shown. Each is a mask over the places.
_BANDS = {
    "badugi, eight or better": (SIZE == 4) & (TOP <= 8),
    "badugi, nine to jack": (SIZE == 4) & (TOP > 8) & (TOP <= 11),
    "badugi, queen or king": (SIZE == 4) & (TOP > 11),
    "three-card, seven or better": (SIZE == 3) & (TOP <= 7),
    "anything worse": (SIZE < 3) | ((SIZE == 3) & (TOP > 7)),
}


@dataclass(frozen=True)
class RangeEstimate:
    """The coach's estimate of one opponent's hand as it is now."""

    seat: int
    bands: tuple[tuple[str, float], ...]  # Kinds of hand, best first, and the chance of each.
    badugi_chance: float  # For a player who stood pat, the rest of the range is snows.
    median_ranks: tuple[int, ...]  # The counting ranks of the middle hand, highest first.

    @classmethod
    def of(cls, seat: int, chances: Floats) -> "RangeEstimate":
        """Sum up a range, given the chance of each place."""
        median_place = int(np.searchsorted(np.cumsum(chances), 0.5))
        return cls(
            seat=seat,
            bands=tuple((name, float(chances[band].sum())) for name, band in _BANDS.items()),
            badugi_chance=float(chances[SIZE == 4].sum()),
            median_ranks=RANKS_AT[median_place],
        )


def habits_of_every_style(sound_habits: Floats) -> Floats:
    """Turn `solid`'s habits, by [stage, habit], into every style's, by [stage, habit, style]."""
    habits = np.repeat(sound_habits[..., None], len(STYLES), axis=-1)
    for style_index, style in enumerate(STYLES):
        for habit, change in style.changes.items():
            by_stage = habits[:, Habits._fields.index(habit), style_index]
            if habit in _TRICKS:
                by_stage *= change
            else:
                by_stage += change
            if habit in _CHANCE_HABITS:
                by_stage[:] = by_stage.clip(0, 1)
    return habits


@lru_cache
def style_habits(rules: Rules, players: int) -> Floats:
    """Return the habits of every style at such a table, by [stage, habit, style]."""
    return habits_of_every_style(np.array(strategy.habits_for(rules, players)))


def seen_cards(view: View) -> list[int]:
    """Return the indices of the cards that this seat knows to be out of the deck."""
    return [card.index for card in (*view.hand, *view.discards) if card is not UNKNOWN]


def opponent_beliefs(view: View) -> dict[int, Floats]:
    """Return a belief for each opponent who is still in, by seat."""
    dealt_chances = strategy.draw_table()[0]  # Being dealt a hand is drawing to no cards.
    # Hands that use this seat's cards are impossible, which makes some values rarer.
    card_removal = strategy.draw_outcomes((), seen_cards(view)) / np.maximum(dealt_chances, 1e-12)
    beliefs = {
        seat: _belief_after(view.rules, view.starting_stacks, _to_last_action(view.events, seat))
        for seat in view.opponents
    }
    return {seat: _normalise(belief * card_removal) for seat, belief in beliefs.items()}


def _to_last_action(events: tuple[ev.Event, ...], seat: int) -> tuple[ev.Event, ...]:
    """Return the events up to and including a seat's latest action, or none if it has not acted."""
    for index, event in reversed(list(enumerate(events))):
        if isinstance(event, _ActionEvent) and event.seat == seat:
            return events[: index + 1]
    return ()


@lru_cache(maxsize=64)  # In a review, each decision builds on the beliefs of the one before.
def _belief_after(rules: Rules, stacks: tuple[int, ...], events: tuple[ev.Event, ...]) -> Floats:
    """Return the belief about the player whose action is the last of these events.

    With no events, it is the belief about a player who has not yet acted.
    """
    if not events:
        return np.outer([style.prior for style in STYLES], strategy.draw_table()[0])
    earlier, action = events[:-1], events[-1]
    assert isinstance(action, _ActionEvent)
    belief = _belief_after(rules, stacks, _to_last_action(earlier, action.seat))
    scene = PublicState.after_events(rules, stacks, earlier)
    return _normalise(_apply_bayes(belief, action, scene))


def _normalise(weights: Floats) -> Floats:
    chances: Floats = weights / weights.sum()
    return chances


def _apply_bayes(belief: Floats, event: _ActionEvent, scene: PublicState) -> Floats:
    """Scale each style and hand by the chance that such a player would have taken this action."""
    seat = event.seat
    circumstances = scene.circumstances(seat, drawing=isinstance(event, ev.Drew))
    by_habit_and_style = style_habits(scene.rules, len(scene.live))[circumstances.stage]
    habits = Habits(*by_habit_and_style[..., None])  # The new axis is for the places.

    if isinstance(event, ev.Drew):
        kept_place, snow_chance = strategy.decide_draw(circumstances, habits, PLACES)
        kept_count = 4 - len(event.new)
        draw_chance = (1 - snow_chance) * (SIZE[kept_place] == kept_count)
        if kept_count == 4:
            pat_chance: Floats = snow_chance + draw_chance
            return belief * (_SLIP_CHANCE / 4 + pat_chance)
        return _after_draw(belief * (_SLIP_CHANCE + draw_chance), kept_count)

    bet_size = strategy.bet_share(scene, seat)
    raise_chance, stay_chance = strategy.decide_bet(circumstances, habits, PLACES, bet_size)
    if isinstance(event, ev.Raised):
        return belief * (_SLIP_CHANCE + raise_chance)
    may_raise = strategy.may_raise(scene, seat, circumstances)
    would_have_raised = (1 - _SLOW_PLAY_CHANCE) * raise_chance * may_raise
    return belief * (_SLIP_CHANCE + stay_chance - would_have_raised)


def _after_draw(belief: Floats, kept_count: int) -> Floats:
    """Return the belief once every hand has kept its lowest cards and drawn to them."""
    kept_chances = [
        np.bincount(LOWEST[kept_count], weights=chances, minlength=len(chances))
        for chances in belief
    ]
    return strategy.after_draw(np.array(kept_chances))
