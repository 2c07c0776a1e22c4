"""Each player's share of the pot, for hands picked from the grid or for ranges."""

from collections.abc import Iterable, Sequence

from badugi_lessons._util import sentence, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render import bar, curves, holding
from badugi_lessons.course.render.controls import button, field, menu, slider
from badugi_lessons.course.render.markup import Content, bold, row, small, stack, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.study import odds
from badugi_lessons.study.odds import (
    DRAWS_LEFT,
    Equity,
    Player,
    PlayerLike,
    by_draws,
    name_at,
    read_players,
)

from .outs import GOALS

ANY_HAND = "any hand"
RANGES = (ANY_HAND, *GOALS, "three-card seven or better", "any three-card", "two-card 4 or better")
_WIDE = "min-width:104px"  # So that the bars line up.
_KEEPS = {
    "None": "the counting cards",
    "3": "three at most (breaks)",
    "2": "two at most",
    "1": "one at most",
}


class EquityCalculator(Panel):
    """Two to eight players, each with a hand, the kept part of one, or a range."""

    title = "Equity calculator"

    def __init__(
        self, hands: Iterable[PlayerLike] = ("As 2h 3d Kd", "Js 9c 6d 4h"), draws: int = 3
    ) -> None:
        self.draws = whole_number(draws, "The number of draws", 0, 3)
        self._seat_players(read_players(hands), 0)

    def _seat_players(self, players: Sequence[Player], editing: int) -> None:
        """Work out every number of draws now, so that the slider has nothing to wait for."""
        self._results = {draws: odds.equity(players, draws) for draws in DRAWS_LEFT}
        self._chart = curves(by_draws(list(self._results.values())))
        self.players = list(players)
        self.on_edit(str(editing))

    @property
    def result(self) -> Equity:
        return self._results[self.draws]

    def _change(self, player: Player) -> None:
        seat = self._editing
        self._seat_players([*self.players[:seat], player, *self.players[seat + 1 :]], seat)

    def _hold(self, held: Hand | str) -> None:
        now = self.players[self._editing]
        self._change(Player(held or ANY_HAND, keep=now.keep, pat=name_at(now.pat.place)))

    def on_edit(self, seat: str) -> None:
        self._editing = min(int(seat), len(self.players) - 1)

    def on_pick(self, name: str) -> None:
        card, hand = Card(name), self.players[self._editing].cards
        self._hold(hand.without(card) if card in hand else Hand((*hand, card)[-4:]))

    def on_type(self, typed: str) -> None:
        self._hold(typed.strip())

    def on_range(self, name: str) -> None:
        if name:
            self._hold(name)

    def on_keep(self, most: str) -> None:
        now = self.players[self._editing]
        keep = int(most) if most.isdigit() else None
        self._change(Player(now.holding, keep=keep, pat=name_at(now.pat.place)))

    def on_draws(self, draws: str) -> None:
        self.draws = int(draws)

    def on_add(self, _: str) -> None:
        self._seat_players([*self.players, Player(ANY_HAND)], len(self.players))

    def on_remove(self, _: str) -> None:
        seat = self._editing
        self._seat_players([*self.players[:seat], *self.players[seat + 1 :]], seat)

    def draw(self) -> Content:
        seats = [
            row(
                button(
                    f"Player {seat + 1}", "edit", seat, pressed=seat == self._editing, style=_WIDE
                ),
                holding(player),
                bar(share, f"Player {seat + 1}'s share"),
                gap=12,
                data_announce=True,
            )
            for seat, (player, share) in enumerate(
                zip(self.players, self.result.shares, strict=True)
            )
        ]
        return [
            stack(seats, gap=8),
            row(
                slider("Draws left", "draws", 0, 3, self.draws), small(sentence(self.result.method))
            ),
            stack(self._editor()),
            self._chart,
        ]

    def _editor(self) -> Content:
        now, name = self.players[self._editing], f"player {self._editing + 1}"
        others = [card for player in self.players if player is not now for card in player.cards]
        ranges = {"": "Choose…", **{text: text for text in RANGES}}
        return [
            text(bold(f"Change {name}. "), "Click up to four cards, or give a range."),
            render.deck(f"The cards of {name}", "pick", marked=now.cards, dead=others),
            row(
                field("Cards or range", "type", self.typed("type", now.holding)),
                menu("Common ranges", "range", ranges, now.holding),
                menu("Keeps at the first draw", "keep", _KEEPS, now.keep),
            ),
            row(
                button("Clear the cards", "type", ""),
                button("Add a player", "add", disabled=len(self.players) == 8),
                button(f"Remove {name}", "remove", disabled=len(self.players) == 2),
            ),
        ]
