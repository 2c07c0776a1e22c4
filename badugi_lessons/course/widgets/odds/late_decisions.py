"""When to break a badugi, and how to bet the last round."""

from functools import lru_cache
from typing import NamedTuple

from badugi_lessons._util import whole_number
from badugi_lessons.course.render import break_even, laid_out, solution
from badugi_lessons.course.render.controls import button, field, menu, slider
from badugi_lessons.course.render.markup import Content, details, row, small, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import HandLike
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.game.ranking import evaluate
from badugi_lessons.study import odds
from badugi_lessons.study.odds import Holding, LastRound

EXAMPLES = {
    "": "Choose…",
    "Kc 3d 2h As": "A smooth king",
    "Kc Qd 9h 7s": "A rough king",
    "Jc 3d 2h As": "A smooth jack",
    "Jc Td 9h 8s": "A rough jack",
    "9c 3d 2h As": "A smooth nine",
}


class BreakOrKeep(Panel):
    """Keeping a badugi beside breaking it, against one player who stands pat."""

    title = "Keep or break"

    def __init__(self, hand: HandLike = "Jc 3d 2h As", draws: int = 1) -> None:
        self.found = odds.break_even(hand, draws)

    def on_type(self, typed: str) -> None:
        self.found = odds.break_even(typed, self.found.draws)

    def on_example(self, hand: str) -> None:
        if hand:
            self.on_type(hand)

    def on_draws(self, draws: str) -> None:
        self.found = odds.break_even(self.found.hand, int(draws))

    def draw(self) -> Content:
        found = self.found
        return [
            row(
                menu("Try", "example", EXAMPLES, found.hand),
                field("Or type a badugi", "type", self.typed("type", found.hand)),
            ),
            row(
                laid_out(evaluate(found.hand)),
                slider("Draws left", "draws", 1, 3, found.draws),
                gap=16,
            ),
            break_even(found),
        ]


BET = BADUGI.big_bet
POTS = range(2 * BET, 15 * BET + 1, BET)
OWN = "Your own ranges"


class Endgame(NamedTuple):
    words: str
    first: Holding
    second: Holding


def situations() -> dict[str, Endgame]:
    drawer = odds.after_draw("5d 2h As Kd")
    return {
        "Sure winner or sure loser": Endgame(
            "The first player has a five badugi or better half the time, and otherwise three "
            "cards. The second player always has a ten badugi.",
            {"five badugi or better": 1, "any three-card": 1},
            "ten badugi",
        ),
        "A pat hand that may be a snow": Endgame(
            "The first player stood pat: four times in five on a badugi, otherwise on a three-card "
            "nine or worse. The second player drew one to 5-2-A.",
            {"any badugi": 4, "three-card nine or worse": 1},
            drawer,
        ),
        "A draw against a true badugi": Endgame(
            "The first player drew one to 5-2-A. The second stood pat, and never snows.",
            drawer,
            "any badugi",
        ),
        "Both drew one": Endgame(
            "The first player drew one to 5-2-A, and the second drew one to 7-4-3.",
            drawer,
            odds.after_draw("7c 4s 3h Kh"),
        ),
    }


class LastRoundSolver(Panel):
    """Play that cannot be exploited, for two ranges and a pot of chips at the usual stakes."""

    title = "Last-round solver"

    def __init__(self, pot: int = 5 * BET) -> None:
        self._situations = situations()
        self._own = ["any badugi", "nine badugi or better, three-card five or better"]
        self._solved = lru_cache(maxsize=len(POTS) * 2)(self._solve)
        self._show(next(iter(self._situations)), pot)

    def _solve(self, name: str, pot: int) -> LastRound:
        _, first, second = self._situations[name]
        return odds.last_round(first, second, pot, BET)

    def _show(self, name: str, pot: int) -> None:
        self.solved = self._solved(name, whole_number(pot, "The pot", POTS[0], POTS[-1]))
        self._name, self._pot = name, pot

    def on_situation(self, name: str) -> None:
        self._show(name, self._pot)

    def on_pot(self, pot: str) -> None:
        self._show(self._name, int(pot))

    def on_first(self, typed: str) -> None:
        self._own[0] = typed

    def on_second(self, typed: str) -> None:
        self._own[1] = typed

    def on_solve(self, _: str) -> None:
        first, second = self._own
        self.solved = odds.last_round(first, second, self._pot, BET)
        self._situations[OWN] = Endgame(f"First: {first}. Second: {second}.", first, second)
        self._solved.cache_clear()
        self._name = OWN

    def draw(self) -> Content:
        own = row(
            field("First player", "first", self._own[0], submit="solve"),
            field("Second player", "second", self._own[1], submit="solve"),
            button("Solve", "solve", primary=True),
        )
        return [
            menu("Spot", "situation", self._situations.keys(), self._name),
            text(self._situations[self._name].words),
            row(
                slider("Chips in the pot", "pot", POTS[0], POTS[-1], self._pot, BET),
                small(f"A bet is {BET}."),
            ),
            solution(self.solved),
            details("Try your own ranges", own),
        ]
