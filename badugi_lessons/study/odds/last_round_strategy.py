"""The last betting round, heads-up at fixed limit: what to bet, bluff, call, raise and fold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, Drawable, join_words, whole_number
from badugi_lessons.game.cards import Hand, refuse_repeats

from .counting import Spread, dealt
from .lookup_tables import RANKS_AT, WORST_PLACE, Bools, Floats, Ints
from .percentages import percent
from .range_parser import name_at, rank_label
from .ranges import ANY_HAND, RangeLike, as_range, hand_or_range
from .regret_matching import BettingRound, Node, weight_beaten

# What a player may hold: a range, the result of a draw, or several of those with weights.
Holding: TypeAlias = RangeLike | Spread | Mapping["RangeLike | Spread", float]

ACTIONS = ("bet", "raise", "bluff", "call", "check", "fold")
MIN_POT_BETS = 0.5
MAX_POT_BETS = 100
MAX_CAP = 6
_MAX_AMOUNT = 1e15

# Solving stops when the exploitability is under both of these.
_TOLERANCE_OF_POT = 0.0005
_TOLERANCE_BETS = 0.001
# Hands play alike if they take each action within this much of the same frequency.
_ALIKE_WITHIN = 0.02


class StrategyRow(NamedTuple):
    """Hands that play alike at some point in the betting."""

    name: str
    share: float  # Their share of the hands that come to this point.
    actions: dict[str, float]


@dataclass
class _HandGroup:
    """A `StrategyRow` that is being built: hands of one size, with neighbouring top cards."""

    size_name: str
    top_cards: list[str]
    weights: Floats
    first_actions: dict[str, float]  # How the hands with the first of the top cards play.

    def can_take(self, size_name: str, actions: dict[str, float]) -> bool:
        """Return whether other hands are of the same size as these, and play alike."""
        return size_name == self.size_name and all(
            abs(self.first_actions[action] - frequency) < _ALIKE_WITHIN
            for action, frequency in actions.items()
        )

    @property
    def name(self) -> str:
        if len(self.top_cards) == 1:
            return f"{self.size_name} {self.top_cards[0]}"
        return f"{self.size_name} {self.top_cards[0]} to {self.top_cards[-1]}"


@dataclass(frozen=True, repr=False, eq=False)
class LastRound(Drawable, drawn_in="course.render.odds"):
    """A strategy for each player in the last round.

    A point in the betting is named by the actions before it, such as "check bet". The methods take
    that name as `after`.
    """

    pot: float
    bet: float
    _places: Ints  # The places of the values that either player may hold.
    _round: BettingRound

    @property
    def exploitability(self) -> float:
        """What the best replies to both strategies would gain together, as a share of the pot."""
        return self._round.exploitability / self._round.pot

    @property
    def shares(self) -> tuple[float, float]:
        """What each player wins on average, less what they put in, as a share of the pot."""
        first, second = (self._round.average_winnings(seat) / self._round.pot for seat in (0, 1))
        return first, second

    @property
    def points(self) -> dict[str, float]:
        """Every point at which someone decides, and how often the betting comes to it."""
        nodes = sorted(
            self._round.root.decisions(), key=lambda node: (len(node.history), node.history)
        )
        return {
            " ".join(node.history): float(self._reach(node).sum(axis=1).prod()) for node in nodes
        }

    def strategy(self, after: str = "", hands: RangeLike = ANY_HAND) -> dict[str, float]:
        """Return how often the player to act takes each action, with all their hands or with some.

        A bet or raise is counted apart as a "bluff" if it gains more from better hands that fold
        than from worse hands that stay in.
        """
        node = self._find_node(after)
        in_range = as_range(hands).includes[self._places]
        if not (self._round.ranges[node.seat] * in_range).any():
            raise BadugiError(f"The player to act there never holds '{hands}'.")
        return self._action_frequencies(node, self._reach(node)[node.seat] * in_range)

    def bluffs(self, after: str = "") -> float:
        """Return the share of the bets or raises at a point that are bluffs."""
        frequencies = self.strategy(after)
        bets = sum(frequencies.get(action, 0.0) for action in ("bet", "raise", "bluff"))
        return frequencies.get("bluff", 0.0) / bets if bets else 0.0

    def rows(self, after: str = "") -> list[StrategyRow]:
        """Return the strategy by top card, best hands first. Neighbours that play alike join up."""
        node = self._find_node(after)
        return [
            StrategyRow(
                name=group.name,
                share=float(group.weights.sum()),
                actions=self._action_frequencies(node, group.weights),
            )
            for group in self._group_hands(node)
        ]

    def _group_hands(self, node: Node) -> list[_HandGroup]:
        reach = self._reach(node)[node.seat]
        reach = reach / reach.sum()
        labels = np.array([_size_and_top_card(place) for place in self._places])
        groups: list[_HandGroup] = []
        for label in dict.fromkeys(labels.tolist()):
            weights = reach * (labels == label)
            share_at_start = self._round.ranges[node.seat][labels == label].sum()
            if share_at_start == 0 or weights.sum() <= share_at_start / 100:
                continue  # The player never holds these hands, or has played them another way.
            size_name, top_card = label.split()
            actions = self._action_frequencies(node, weights)
            if groups and groups[-1].can_take(size_name, actions):
                groups[-1].top_cards.append(top_card)
                groups[-1].weights += weights
            else:
                groups.append(_HandGroup(size_name, [top_card], weights, actions))
        return groups

    def _find_node(self, after: str) -> Node:
        node = self._round.root
        for action in re.findall(r"\w+", str(after).lower()):
            if action not in node.children or not node.children[action].children:
                points = join_words([repr(point) for point in self.points], "or")
                raise BadugiError(f"Nobody decides after {after!r:.60}. Choose {points}.")
            node = node.children[action]
        return node

    def _reach(self, target: Node) -> Floats:
        """Return the chance of holding a value and playing it to a node, by [seat, value]."""
        reach = self._round.ranges.copy()
        node = self._round.root
        for action in target.history:
            reach[node.seat] *= node.strategy[list(node.children).index(action)]
            node = node.children[action]
        return reach

    def _action_frequencies(self, node: Node, weights: Floats) -> dict[str, float]:
        """Return how often some weighted hands take each action, with bluffs counted apart."""
        by_value = dict(zip(node.children, node.strategy, strict=True))
        for action in ("bet", "raise"):
            if action in by_value:
                by_value["bluff"] = by_value[action] * self._is_bluff(node, action)
                by_value[action] = by_value[action] - by_value["bluff"]
        return {
            action: float(by_value[action] @ weights / weights.sum())
            for action in ACTIONS
            if action in by_value
        }

    def _is_bluff(self, node: Node, action: str) -> Bools:
        """Return, for each value, whether betting or raising with it at a node is a bluff."""
        opponent_reach = self._reach(node)[1 - node.seat]
        folding = opponent_reach * node.children[action].strategy[0]  # A fold is the first action.
        better_that_fold = folding.sum() - weight_beaten(folding)
        worse_that_stay = weight_beaten(opponent_reach - folding)
        # The first kind gives up the whole pot, and the second pays one more bet.
        is_bluff: Bools = better_that_fold * (self._round.pot + sum(node.put_in)) > worse_that_stay
        return is_bluff

    def __repr__(self) -> str:
        shares = " and ".join(map(percent, self.shares))
        return f"<Last round, pot {self.pot:g}, bet {self.bet:g}: worth {shares} of the pot>"


def last_round(
    first: Holding, second: Holding, pot: float, bet: float = 1, cap: int = 4
) -> LastRound:
    """Solve the last round for two ranges. `first` acts first, and `cap` limits the bets.

    A range may also be a result of `after_draw`, or a mix with weights. The two ranges are taken
    as independent: the cards in one hand do not change the odds for the other.

    >>> solved = last_round({"four badugi": 1, "any three-card": 1}, "king badugi", pot=3)
    >>> round(solved.bluffs(), 2), round(solved.strategy("bet")["call"], 2)
    (0.2, 0.75)
    """
    pot = _read_amount(pot, "The pot")
    bet = _read_amount(bet, "The bet")
    if not MIN_POT_BETS <= pot / bet <= MAX_POT_BETS:
        raise BadugiError(
            f"The pot must be from half a bet to {MAX_POT_BETS} bets, not {pot:g} with a bet of "
            f"{bet:g}. If the pot is in chips, give the bet too: bet=8."
        )
    whole_number(cap, "The cap", 1, MAX_CAP)
    refuse_repeats([*_known_cards(first), *_known_cards(second)])

    ranges = np.array([_chances_by_place(first), _chances_by_place(second)])
    places = np.flatnonzero(ranges.any(axis=0))
    betting = BettingRound(ranges[:, places], pot / bet, cap)
    betting.solve(tolerance=min(_TOLERANCE_OF_POT * betting.pot, _TOLERANCE_BETS))
    return LastRound(pot, bet, places, betting)


def _read_amount(value: float, what: str, *, allow_zero: bool = False) -> float:
    """Return a positive number as a float, or raise an error that names it as `what`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and 0 <= value < _MAX_AMOUNT and (allow_zero or float(value) > 0):
        return float(value)
    bound = "of 0 or more" if allow_zero else "above 0"
    raise BadugiError(f"{what} must be a number {bound}, not {value!r:.40}.")


def _known_cards(holding: Holding) -> Hand:
    """Return the cards of a holding that is one particular hand, and otherwise no cards."""
    if isinstance(holding, Spread | Mapping):
        return Hand()
    held = hand_or_range(holding)
    return held if isinstance(held, Hand) else Hand()


def _chances_by_place(holding: Holding) -> Floats:
    chances = np.zeros(WORST_PLACE + 1)
    if isinstance(holding, Mapping):
        for part, weight in holding.items():
            chances += _read_amount(weight, "A weight", allow_zero=True) * _chances_by_place(part)
    else:
        spread = holding if isinstance(holding, Spread) else dealt(holding)
        chances[list(spread.ways)] = list(spread.ways.values())
    if not chances.any():
        raise BadugiError("The range is empty. Give at least one part a weight above 0.")
    return chances / float(chances.sum())


def _size_and_top_card(place: int) -> str:
    """Return two words for a value, such as "three-card 7"."""
    size_name = name_at(place).split()[0]
    top_rank = RANKS_AT[place][0]
    return f"{size_name} {rank_label(top_rank)}"
