"""A widget that shows each player's share of the pot, for hands or for ranges."""

from collections.abc import Iterable, Sequence

from badugi_lessons._util import capitalise_first, run_brief_job, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render import curves_chart, player_holding, share_bar
from badugi_lessons.course.render.controls import button, field, menu, slider
from badugi_lessons.course.render.markup import Content, bold, row, small, stack, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.study import odds
from badugi_lessons.study.odds import (
    ANY_HAND,
    DRAWS_LEFT,
    MAX_DRAWS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Equity,
    Player,
    PlayerLike,
    Range,
    equity_by_draws,
    name_at,
    read_players,
)

from .outs import GOALS

COMMON_RANGES = (
    ANY_HAND,
    *GOALS,
    "three-card seven or better",
    "any three-card",
    "two-card 4 or better",
)
_PLAYER_BUTTON_STYLE = "min-width:104px"  # The buttons have one width, so that the bars line up.
# The menu's values are those of `Player.keep`, as text.
_KEEP_OPTIONS = {
    "None": "the counting cards",
    "3": "three at most (breaks)",
    "2": "two at most",
    "1": "one at most",
}


def _equity_for_each_draw(players: Sequence[Player]) -> dict[int, Equity]:
    return {draws: odds.equity(players, draws) for draws in DRAWS_LEFT}


class EquityCalculator(Panel):
    """Shows the equity of two to eight players. Each has a hand, part of one, or a range."""

    title = "Equity calculator"

    def __init__(
        self, hands: Iterable[PlayerLike] = ("As 2h 3d Kd", "Js 9c 6d 4h"), draws: int = 3
    ) -> None:
        self.draws = whole_number(draws, "The number of draws", 0, MAX_DRAWS)
        self._set_players(read_players(hands), selected_seat=0)

    @property
    def result(self) -> Equity:
        """The players' equity with the chosen number of draws left."""
        return self._results[self.draws]

    @property
    def _selected_player(self) -> Player:
        """The player that the editor changes."""
        return self.players[self._selected_seat]

    def _set_players(self, players: Sequence[Player], selected_seat: int) -> None:
        """Work out the players' equity, and keep them only if that succeeds.

        Every number of draws is worked out now, so that the slider has nothing to wait for.
        """
        self._results = run_brief_job("Dealing", _equity_for_each_draw, players)
        self._chart = curves_chart(equity_by_draws(list(self._results.values())))
        self.players = list(players)
        self._select_seat(selected_seat)

    def _select_seat(self, seat: int) -> None:
        self._selected_seat = min(seat, len(self.players) - 1)

    def _replace_selected(self, hand_or_range: Hand | Range | str, keep: int | None) -> None:
        """Change what the selected player holds and keeps, but not what they stand pat on."""
        pat = name_at(self._selected_player.pat.place)
        players = list(self.players)
        players[self._selected_seat] = Player(hand_or_range, keep=keep, pat=pat)
        self._set_players(players, self._selected_seat)

    def _set_holding(self, hand_or_range: Hand | str) -> None:
        """Give the selected player some cards or a range. With neither, they have any hand."""
        self._replace_selected(hand_or_range or ANY_HAND, self._selected_player.keep)

    def on_edit(self, seat: str) -> None:
        self._select_seat(int(seat))

    def on_pick(self, card_name: str) -> None:
        """Add a card to the selected hand, or take it out. A fifth card pushes out the first."""
        card = Card(card_name)
        hand = self._selected_player.cards
        if card in hand:
            self._set_holding(hand.without(card))
        else:
            self._set_holding(Hand([*hand[-3:], card]))

    def on_type(self, typed: str) -> None:
        self._set_holding(typed.strip())

    def on_range(self, name: str) -> None:
        if name:
            self._set_holding(name)

    def on_keep(self, option: str) -> None:
        keep = int(option) if option.isdigit() else None
        self._replace_selected(self._selected_player.holding, keep)

    def on_draws(self, draws: str) -> None:
        self.draws = int(draws)

    def on_add(self, _: str) -> None:
        self._set_players([*self.players, Player(ANY_HAND)], selected_seat=len(self.players))

    def on_remove(self, _: str) -> None:
        players = list(self.players)
        del players[self._selected_seat]
        self._set_players(players, self._selected_seat)

    def draw(self) -> Content:
        return [
            stack([self._player_row(seat) for seat in range(len(self.players))], gap=8),
            row(
                slider("Draws left", "draws", 0, MAX_DRAWS, self.draws),
                small(capitalise_first(self.result.method)),
            ),
            stack(self._editor()),
            self._chart,
        ]

    def _player_row(self, seat: int) -> Content:
        name = f"Player {seat + 1}"
        is_selected = seat == self._selected_seat
        return row(
            button(name, "edit", seat, pressed=is_selected, style=_PLAYER_BUTTON_STYLE),
            player_holding(self.players[seat]),
            share_bar(self.result.shares[seat], f"{name}'s share"),
            gap=12,
            data_announce=True,
        )

    def _editor(self) -> Content:
        """Draw the controls that change the selected player."""
        player = self._selected_player
        name = f"player {self._selected_seat + 1}"
        taken = [card for other in self.players if other is not player for card in other.cards]
        range_options = {"": "Choose…"} | {hands: hands for hands in COMMON_RANGES}
        return [
            text(bold(f"Change {name}. "), "Click up to four cards, or give a range."),
            render.deck(f"The cards of {name}", "pick", highlighted=player.cards, dead=taken),
            row(
                field("Cards or range", "type", self.text_for_box("type", player.holding)),
                menu("Common ranges", "range", range_options, player.holding),
                menu("Keeps at the first draw", "keep", _KEEP_OPTIONS, player.keep),
            ),
            row(
                button("Clear the cards", "type", ""),
                button("Add a player", "add", disabled=len(self.players) == MAX_PLAYERS),
                button(f"Remove {name}", "remove", disabled=len(self.players) == MIN_PLAYERS),
            ),
        ]
