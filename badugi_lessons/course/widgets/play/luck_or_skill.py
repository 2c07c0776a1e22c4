"""The same two bots, match after match: how much of a result is luck?"""

from collections.abc import Sequence

from badugi_lessons._util import BadugiError, run_long_job, with_progress_bar
from badugi_lessons.course.render import format_win_rate, win_rate_chart
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import Content, bold, note, row, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game import bots
from badugi_lessons.game.bots import Match, bots_by_name, play_deals
from badugi_lessons.game.engine import BADUGI
from badugi_lessons.study.strong_bots import solid

MATCHES = 10
LENGTHS = (50, 200, 800, 3200)


def _play_matches(players: dict[str, bots.Bot], length: int, first_seed: int) -> list[Match]:
    matches = []
    for seed in with_progress_bar(range(first_seed, first_seed + MATCHES), "Playing"):
        payoffs = play_deals(players, range(length), seed, BADUGI)
        matches.append(Match(BADUGI, seed, tuple(players), tuple(map(tuple, payoffs))))
    return matches


class LuckOrSkill(Panel):
    """Plays ten matches of a chosen length between two bots, and shows how far they disagree."""

    title = "Luck or skill"

    def __init__(self, players: Sequence[bots.Bot] = (solid, bots.steady)) -> None:
        self._bots = bots_by_name(players)
        if len(self._bots) != 2:
            raise BadugiError("Give a list of two bots, as in [my_bot, bots.rock].")
        self.length = 200
        self.matches: list[Match] = []
        self._seed = 0

    def on_length(self, length: str) -> None:
        self.length = int(length)

    def on_play(self, _: str) -> None:
        self.matches = run_long_job("Playing", _play_matches, self._bots, self.length, self._seed)
        self._seed += MATCHES

    def draw(self) -> Content:
        first, second = self._bots
        return [
            text(bold(first), " against ", bold(second), ", ten times over, on new cards."),
            row(
                menu("Deals in each match", "length", LENGTHS, self.length),
                button("Play ten matches", "play", primary=True),
            ),
            [win_rate_chart(self.matches), self._summary(first)] if self.matches else None,
        ]

    def _summary(self, name: str) -> Content:
        rates = [match.win_rates[0] for match in self.matches]
        ahead = sum(win_rate > 0 for win_rate in rates)
        unsure = sum(abs(match.win_rates[0]) <= match.margins[0] for match in self.matches)
        payoffs = zip(*(match.payoffs for match in self.matches), strict=True)
        combined = Match(BADUGI, 0, tuple(self._bots), tuple(sum(chips, ()) for chips in payoffs))
        return note(
            f"{name} finished ahead in {ahead} of the {MATCHES} matches, with "
            f"win rates from {round(min(rates)):+} to {round(max(rates)):+}. In {unsure} of them "
            f"the margin includes zero. Over all {len(combined.payoffs[0]):,} deals its win rate "
            f"is {format_win_rate(combined.win_rates[0], combined.margins[0])}."
        )
