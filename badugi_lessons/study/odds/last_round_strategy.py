"""The last betting round, heads-up at fixed limit: what to bet, bluff, call, raise and fold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, Drawable, listed, whole_number
from badugi_lessons.game.cards import RANKS, Hand, refuse_repeats

from .counting import RangeLike, Spread, dealt, percent
from .lookup_tables import RANKS_AT, WORST, Floats, Ints
from .ranges import as_range, hand_or_range, name_at
from .regret_matching import Game, Node, worse_than

Holding: TypeAlias = RangeLike | Spread | Mapping["RangeLike | Spread", float]
LARGEST_POT = 100  # In bets.
ACTIONS = ("bet", "raise", "bluff", "call", "check", "fold")


class Row(NamedTuple):
    """Hands that play alike at some point."""

    name: str
    share: float  # Of the hands that come to this point.
    actions: dict[str, float]


@dataclass(frozen=True, repr=False, eq=False)
class LastRound(Drawable, drawn_in="course.render.odds"):
    """A strategy for each player. A point in the betting is named by the actions before it."""

    pot: float
    bet: float
    _places: Ints
    _game: Game

    @property
    def exploitability(self) -> float:
        """What the best replies to both strategies would gain together, as a share of the pot."""
        return self._game.exploitability / self._game.pot

    @property
    def shares(self) -> tuple[float, float]:
        """What each player wins on average, less what they put in, as a share of the pot."""
        return self._game.value(0) / self._game.pot, self._game.value(1) / self._game.pot

    @property
    def points(self) -> dict[str, float]:
        """Every point at which someone decides, and how often the betting comes to it."""
        spots = sorted(self._game.start, key=lambda spot: (len(spot.after), spot.after))
        return {" ".join(s.after): float(self._arriving(s).sum(axis=1).prod()) for s in spots}

    def strategy(self, after: str = "", hands: RangeLike = "any hand") -> dict[str, float]:
        """How often the player to act takes each action, with all their hands or with some.

        A bet or raise is counted apart as a "bluff" if it gains more from better hands that fold
        than from worse hands that stay in.
        """
        spot = self._spot(after)
        chosen = as_range(hands).includes[self._places]
        if not (self._game.ranges[spot.seat] * chosen).any():
            raise BadugiError(f"The player to act there never holds '{hands}'.")
        return self._average(spot, self._arriving(spot)[spot.seat] * chosen)

    def bluffs(self, after: str = "") -> float:
        """The share of the bets or raises at a point that are bluffs."""
        often = self.strategy(after)
        bets = sum(often.get(action, 0.0) for action in ("bet", "raise", "bluff"))
        return often.get("bluff", 0.0) / bets if bets else 0.0

    def rows(self, after: str = "") -> list[Row]:
        """The strategy by top card, best hands first. Neighbours that play alike are joined."""
        spot = self._spot(after)
        weights = self._arriving(spot)[spot.seat]
        weights = weights / weights.sum()
        kinds = np.array([_kind(place) for place in self._places])
        runs: list[tuple[list[str], Floats, dict[str, float]]] = []
        for kind in dict.fromkeys(kinds.tolist()):
            part = weights * (kinds == kind)
            held = self._game.ranges[spot.seat][kinds == kind].sum()
            if part.sum() <= held / 100 or not held:  # These hands have gone another way.
                continue
            often = self._average(spot, part)
            alike = runs and all(abs(runs[-1][2][act] - often[act]) < 0.02 for act in often)
            if alike and runs[-1][0][0].split()[0] == kind.split()[0]:
                runs[-1] = ([runs[-1][0][0], kind], runs[-1][1] + part, runs[-1][2])
            else:
                runs.append(([kind], part, often))
        names = [" to ".join([a, *(b.split()[1] for b in rest)]) for (a, *rest), _, _ in runs]
        return [
            Row(name, float(part.sum()), self._average(spot, part))
            for name, (_, part, _) in zip(names, runs, strict=True)
        ]

    def _spot(self, after: str) -> Node:
        spot = self._game.start
        for action in re.findall(r"\w+", str(after).lower()):
            if action not in spot.next or not spot.next[action].next:
                points = listed([repr(point) for point in self.points], "or")
                raise BadugiError(f"Nobody decides after {after!r:.60}. Choose {points}.")
            spot = spot.next[action]
        return spot

    def _arriving(self, target: Node) -> Floats:
        """For each player and value, the chance of holding it and playing it this way."""
        weights, spot = self._game.ranges.copy(), self._game.start
        for action in target.after:
            weights[spot.seat] *= spot.strategy[list(spot.next).index(action)]
            spot = spot.next[action]
        return weights

    def _average(self, spot: Node, weights: Floats) -> dict[str, float]:
        each = dict(zip(spot.next, spot.strategy, strict=True))
        for action in each.keys() & {"bet", "raise"}:
            theirs = self._arriving(spot)[1 - spot.seat]
            folding = theirs * spot.next[action].strategy[0]
            scared = (folding.sum() - worse_than(folding)) * (self._game.pot + sum(spot.put_in))
            each["bluff"] = each[action] * (scared > worse_than(theirs - folding))
            each[action] = each[action] - each["bluff"]
        return {act: float(each[act] @ weights / weights.sum()) for act in ACTIONS if act in each}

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
    pot, bet = _amount(pot, "The pot"), _amount(bet, "The bet")
    if not 0.5 <= pot / bet <= LARGEST_POT:
        raise BadugiError(
            f"The pot must be from half a bet to {LARGEST_POT} bets, not {pot:g} with a bet of "
            f"{bet:g}. If the pot is in chips, give the bet too: bet=8."
        )
    whole_number(cap, "The cap", 1, 6)
    held = [hand_or_range(h) for h in (first, second) if not isinstance(h, Spread | Mapping)]
    refuse_repeats(card for hand in held if isinstance(hand, Hand) for card in hand)
    ranges = np.array([_chances(first), _chances(second)])
    places = np.flatnonzero(ranges.any(axis=0))
    game = Game(ranges[:, places], pot / bet, cap)
    game.solve(tolerance=min(0.0005 * game.pot, 0.001))
    return LastRound(pot, bet, places, game)


def _amount(value: object, what: str, zero: bool = False) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and value < 1e15:
        number = -1.0 if value < 0 else float(value)
        if number > 0 or (zero and number == 0):
            return number
    least = "of 0 or more" if zero else "above 0"
    raise BadugiError(f"{what} must be a number {least}, not {value!r:.40}.")


def _chances(holding: Holding) -> Floats:
    """The chance of each place."""
    chances = np.zeros(WORST + 1)
    if isinstance(holding, Mapping):
        for part, weight in holding.items():
            chances += _amount(weight, "A weight", zero=True) * _chances(part)
    else:
        ways = (holding if isinstance(holding, Spread) else dealt(holding)).ways
        chances[list(ways)] = list(ways.values())
    if not chances.any():
        raise BadugiError("The range is empty. Give at least one part a weight above 0.")
    return chances / float(chances.sum())


def _kind(place: int) -> str:
    """The size and top card of a value, such as "three-card 7"."""
    return f"{name_at(place).split()[0]} {RANKS[RANKS_AT[place][0] - 1]}".replace("T", "10")
