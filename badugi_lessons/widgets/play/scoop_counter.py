"""Counts scoops in the split-pot games."""

from ..._util import of_share
from ...bots import OUTCOMES, count_scoops
from ...controls import button, menu
from ...engine import BADACEY, GAMES
from ...markup import Content, bold, row, small, tally, text
from ..panel import Panel

_SPLIT = {game.name: game for game in GAMES if len(game.rankings) > 1}
_WORDS = ("One player scoops", "Each takes half", "One player is quartered")
_BATCH = 1000


class Scoops(Panel):
    """Plays heads-up deals to the showdown, and counts how the pots are shared."""

    title = "Scoop counter"

    def __init__(self) -> None:
        self.on_game(BADACEY.name)

    def on_game(self, name: str) -> None:
        self.game = _SPLIT[name]
        self.counts = count_scoops(self.game, _BATCH, seed=1)

    def on_more(self, _: str) -> None:
        self.counts += count_scoops(self.game, _BATCH)

    def draw(self) -> Content:
        deals = self.counts.total()
        share = self.counts["scooped"] / deals
        margin = of_share(share, deals)
        return [
            row(
                menu("Game", "game", list(_SPLIT), self.game.name),
                button("Play 1,000 more", "more"),
            ),
            text(
                bold(f"{share:.0%} of pots were scooped"),
                f", give or take {margin:.0%}.",
                announce=True,
            ),
            tally(
                {words: self.counts[o] for o, words in zip(OUTCOMES, _WORDS, strict=True)}, deals
            ),
            small("Two computer players, who draw to low cards and never fold."),
        ]
