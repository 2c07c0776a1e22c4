"""Widgets for the end of a deal: when to break a badugi, and how to bet the last round."""

from functools import lru_cache
from typing import NamedTuple

from badugi_lessons._util import run_brief_job, whole_number
from badugi_lessons.course.render import keep_or_break, last_round_tables, value_cards
from badugi_lessons.course.render.controls import button, field, menu, slider
from badugi_lessons.course.render.markup import Content, details, row, small, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import HandLike
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.game.ranking import evaluate
from badugi_lessons.study import odds
from badugi_lessons.study.odds import MAX_DRAWS, Holding, LastRound

EXAMPLE_BADUGIS = {
    "": "Choose…",
    "Kc 3d 2h As": "A smooth king",
    "Kc Qd 9h 7s": "A rough king",
    "Jc 3d 2h As": "A smooth jack",
    "Jc Td 9h 8s": "A rough jack",
    "9c 3d 2h As": "A smooth nine",
}

BET = BADUGI.big_bet
MIN_POT = 2 * BET
MAX_POT = 15 * BET
OWN_RANGES = "Your own ranges"
_CACHED_SOLUTIONS = 28  # That is every pot on the slider, for two situations.


class BreakOrKeep(Panel):
    """Compares keeping a badugi with breaking it, against one player who stands pat."""

    title = "Keep or break"

    def __init__(self, hand: HandLike = "Jc 3d 2h As", draws: int = 1) -> None:
        self._compare(hand, draws)

    def _compare(self, hand: HandLike, draws: int) -> None:
        self.result = run_brief_job("Counting", odds.break_even, hand, draws)

    def on_type(self, typed: str) -> None:
        self._compare(typed, self.result.draws)

    def on_example(self, hand: str) -> None:
        if hand:
            self.on_type(hand)

    def on_draws(self, draws: str) -> None:
        self._compare(self.result.hand, int(draws))

    def draw(self) -> Content:
        hand = self.result.hand
        return [
            row(
                menu("Try", "example", EXAMPLE_BADUGIS, hand),
                field("Or type a badugi", "type", self.text_for_box("type", hand)),
            ),
            row(
                value_cards(evaluate(hand)),
                slider("Draws left", "draws", 1, MAX_DRAWS, self.result.draws),
                gap=16,
            ),
            keep_or_break(self.result),
        ]


class Endgame(NamedTuple):
    """What the two players may hold as the last round begins."""

    description: str
    first: Holding
    second: Holding


def example_endgames() -> dict[str, Endgame]:
    """Return the situations that the solver's menu offers, by name."""
    drew_to_five = odds.after_draw("5d 2h As Kd")
    return {
        "Sure winner or sure loser": Endgame(
            "The first player has a five badugi or better half the time, and otherwise three "
            "cards. The second player always has a ten badugi.",
            first={"five badugi or better": 1, "any three-card": 1},
            second="ten badugi",
        ),
        "A pat hand that may be a snow": Endgame(
            "The first player stood pat: four times in five on a badugi, otherwise on a three-card "
            "nine or worse. The second player drew one to 5-2-A.",
            first={"any badugi": 4, "three-card nine or worse": 1},
            second=drew_to_five,
        ),
        "A draw against a true badugi": Endgame(
            "The first player drew one to 5-2-A. The second stood pat, and never snows.",
            first=drew_to_five,
            second="any badugi",
        ),
        "Both drew one": Endgame(
            "The first player drew one to 5-2-A, and the second drew one to 7-4-3.",
            first=drew_to_five,
            second=odds.after_draw("7c 4s 3h Kh"),
        ),
    }


class LastRoundSolver(Panel):
    """Shows play that cannot be exploited, for two ranges and a pot at the usual stakes."""

    title = "Last-round solver"

    def __init__(self, pot: int = 5 * BET) -> None:
        self._endgames = example_endgames()
        self._first_range = "any badugi"
        self._second_range = "nine badugi or better, three-card five or better"
        self._solve_cached = lru_cache(maxsize=_CACHED_SOLUTIONS)(self._solve)
        self._select(next(iter(self._endgames)), pot)

    def _solve(self, name: str, pot: int) -> LastRound:
        endgame = self._endgames[name]
        return run_brief_job("Solving", odds.last_round, endgame.first, endgame.second, pot, BET)

    def _select(self, name: str, pot: int) -> None:
        """Show the solution of the named endgame with this pot."""
        self.solved = self._solve_cached(name, whole_number(pot, "The pot", MIN_POT, MAX_POT))
        self._endgame_name = name
        self._pot = pot

    def on_situation(self, name: str) -> None:
        self._select(name, self._pot)

    def on_pot(self, pot: str) -> None:
        self._select(self._endgame_name, int(pot))

    def on_first(self, typed: str) -> None:
        self._first_range = typed

    def on_second(self, typed: str) -> None:
        self._second_range = typed

    def on_solve(self, _: str) -> None:
        """Solve the two typed ranges, and add them to the menu if that succeeds."""
        first, second = self._first_range, self._second_range
        self.solved = run_brief_job("Solving", odds.last_round, first, second, self._pot, BET)
        self._endgames[OWN_RANGES] = Endgame(f"First: {first}. Second: {second}.", first, second)
        self._solve_cached.cache_clear()
        self._endgame_name = OWN_RANGES

    def draw(self) -> Content:
        own_ranges = row(
            field("First player", "first", self._first_range, submit="solve"),
            field("Second player", "second", self._second_range, submit="solve"),
            button("Solve", "solve", primary=True),
        )
        return [
            menu("Situation", "situation", list(self._endgames), self._endgame_name),
            text(self._endgames[self._endgame_name].description),
            row(
                slider("Chips in the pot", "pot", MIN_POT, MAX_POT, self._pot, step=BET),
                small(f"A bet is {BET}."),
            ),
            last_round_tables(self.solved),
            details("Try your own ranges", own_ranges),
        ]
