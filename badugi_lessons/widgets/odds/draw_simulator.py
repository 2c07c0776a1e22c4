"""Deal a draw over and over, and watch the results settle on the counted chance."""

from ... import odds, render
from ..._util import count, whole_number
from ...cards import Hand, HandLike
from ...controls import button
from ...markup import Content, bold, note, row, text
from ...odds import try_draws
from ...render import settling
from ..panel import Panel

TRIALS = (10, 100, 1000, 10_000, 100_000)


class DrawSimulator(Panel):
    """How often a three-card hand makes a badugi: by dealing, and by counting."""

    title = "Simulation against counting"

    def __init__(self, hand: HandLike = "As 2h 3d Kd", draws: int = 3) -> None:
        self._hand, self._draws = Hand(hand), whole_number(draws, "The number of draws", 1, 3)
        self.made = try_draws(hand, draws, TRIALS[1], seed=2)
        self.exact = odds.to_badugi(hand, draws)

    def on_deal(self, trials: str) -> None:
        self.made = try_draws(self._hand, self._draws, int(trials), seed=None)

    def draw(self) -> Content:
        hits, trials = sum(self.made), len(self.made)
        return [
            text(render.inline(self._hand), f" with {count(self._draws, 'draw')}. Deal it afresh:"),
            row(button(f"{number:,} times", "deal", number, repeat=True) for number in TRIALS),
            note(
                bold(f"{count(hits, 'badugi')} in {trials:,} trials: {hits / trials:.1%}. "),
                f"Counting says {odds.percent(self.exact)}.",
            ),
            settling(self.made, self.exact),
        ]
