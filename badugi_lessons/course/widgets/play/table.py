"""The card table for one person and some bots, for any game of the family."""

import json
from collections.abc import Callable
from typing import Any

from badugi_lessons.course.render import deal_log, split_pot_hands
from badugi_lessons.course.render.controls import QUIET, button, menu, timer
from badugi_lessons.course.render.markup import Content, details, row, small
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT
from badugi_lessons.game import bots
from badugi_lessons.game.engine import BADUGI, GAMES, Action, Limit, Rules, View, check_players

from .seat_panel import SPEEDS, SeatPanel
from .sitting_summary import chips_summary

_GAMES = {game.name: game for game in GAMES}


class Table(SeatPanel):
    """Play against the computer. With no `seed`, every deal after the first is a surprise.

    In a browser the bots act one at a time. After a program's `press`, they all act at once.
    """

    title = "Card table"
    harmless_acts = ("step", "skip")
    games: tuple[Rules, ...] = GAMES  # Those in the menu.
    speed = "normal"
    _has_ended = False  # Whether the player has ended the sitting, and is shown its summary.

    def __init__(self, rules: Rules = BADUGI, players: int = 3, seed: int | None = None) -> None:
        self._seed = seed
        self._sittings = 0
        self._start_sitting(rules, players)

    @property
    def view(self) -> View:
        return self.table.view

    def _start_sitting(self, rules: Rules, players: int) -> None:
        check_players(rules, players)
        opening = self._first_shuffle() if self._seed is None and not self._sittings else None
        self._sittings += 1
        self._has_ended = False
        self.table = bots.Sitting(
            rules, self._opponents(players - 1), self._seed, first_shuffle=opening
        )
        self._new_turn()

    def _opponents(self, number: int) -> list[bots.Bot]:
        return [bots.steady] * number

    def _first_shuffle(self) -> str | None:
        """Return the shuffle of the deal that the still picture shows."""
        return "3"

    def shared_state(self) -> object:
        return self.table.deal

    def bookmark(self) -> str:
        return json.dumps(self._snapshot(self.table))

    def _snapshot(self, table: bots.Sitting) -> dict[str, Any]:
        settings = {"speed": self.speed, "like_real": self.like_real}
        game = {"game": table.rules.name, "limit": table.rules.limit.value}
        return table.snapshot() | game | settings

    def reopen(self, bookmark: str) -> None:
        snapshot = json.loads(bookmark)
        rules = _GAMES[snapshot["game"]].but(limit=Limit(snapshot["limit"]))
        opponents = self._opponents(len(snapshot["stacks"]) - 1)
        table = bots.Sitting(rules, opponents) if snapshot["shuffle"] else self.table
        table.restore(snapshot)
        self.table = table
        if snapshot.get("speed") in SPEEDS:
            self.speed = snapshot["speed"]
        self.like_real = bool(snapshot.get("like_real"))
        self._new_turn()

    def _advance(self, move: Callable[[], None]) -> None:
        """Take the sitting forward with one of its own methods. That may end the deal."""
        self.table.bots_wait = self._sender_has_timer and SPEEDS[self.speed] > 0
        move()
        self._new_turn()

    def play(self, action: Action) -> None:
        self._advance(lambda: self.table.act(action))

    def on_step(self, _: str) -> None:
        self._advance(self.table.step)

    def on_skip(self, _: str) -> None:
        self._advance(self.table.skip)

    def on_next(self, _: str) -> None:
        self._advance(self.table.next_deal)

    def on_undo(self, _: str) -> None:
        self.table.undo()
        self._new_turn()

    def on_end(self, yes_or_no: str) -> None:
        self._has_ended = yes_or_no == "yes"

    def on_afresh(self, _: str) -> None:
        self._start_sitting(self.table.rules, len(self.table.names))

    def on_speed(self, speed: str) -> None:
        self.speed = speed

    def on_players(self, players: str) -> None:
        self._start_sitting(self.table.rules, int(players))

    def on_limit(self, limit: str) -> None:
        self._start_sitting(self.table.rules.but(limit=Limit(limit)), len(self.table.names))

    def on_game(self, name: str) -> None:
        rules = _GAMES.get(name, self.table.rules).but(limit=self.table.rules.limit)
        self._start_sitting(rules, min(len(self.table.names), rules.max_players))

    def draw(self) -> Content:
        if self._has_ended:
            again = button("Start a new sitting", "afresh", primary=True)
            return [self.summary(), row(again, button("Go back to this one", "end", "no"))]
        table = self.table
        view = table.view
        decisions = table.undo_stack
        old_events = len(decisions[-1].events) if decisions else 0
        kinds = [player.bot for player in table.record.players]
        return self.in_chosen_deck(
            self.header(),
            self.draw_felt(view, table.names, kinds, old_events),
            self.prompt(),
            row(self.choices(), class_="bl-moves"),
            split_pot_hands(view, table.names),
            self.extras(),
            deal_log(view, table.names, first_new_event=old_events or None),
            self.settings(),
        )

    def summary(self) -> Content:
        table = self.table
        return chips_summary([*table.results, table.deal.payoffs[table.seat]])

    def header(self) -> Content:
        return row(small(str(self.table.rules)), small(self._standing()), style=SPREAD_OUT)

    def _standing(self) -> str:
        return f"Deal {self.table.number}. So far: {self.table.net:+,} chips".replace("+0", "0")

    def prompt(self) -> Content:
        """Say what the player is being asked, or how the deal ended."""
        table = self.table
        if table.deal.is_over:
            return self.draw_result(table.view, table.names)
        pace = None
        if table.awaits_bot:
            label = "Skip to my turn" if table.seat in table.view.live else "Skip to the end"
            pace = [
                button(label, "skip", keys="s", style=QUIET),
                timer("step", len(table.deal.actions), SPEEDS[self.speed]),
            ]
        return self.draw_prompt(table.view, table.names, beside=pace)

    def choices(self) -> Content:
        return [self._moves(), self._undo_button(ALIGN_RIGHT)]

    def _undo_button(self, style: str = "") -> Content:
        return button("Undo", "undo", disabled=not self.table.undo_stack, keys="u", style=style)

    def _moves(self) -> Content:
        if self.table.deal.is_over:
            return [
                button("Next deal", "next", primary=True, keys="n"),
                button("Finish", "end", "yes"),
            ]
        return self.draw_moves(self.table.view)

    def extras(self) -> Content:
        """Return what a subclass shows under the buttons."""
        return None

    def menus(self) -> list[Content]:
        rules = self.table.rules
        return [
            menu("Players", "players", range(2, rules.max_players + 1), len(self.table.names)),
            menu("Limit", "limit", [limit.value for limit in Limit], rules.limit.value),
            menu(
                "Game", "game", {game.name: game.name for game in (*self.games, rules)}, rules.name
            ),
        ]

    def settings(self) -> Content:
        return details(
            "Change the table",
            row(self.menus(), gap=12),
            small("Changing one of those starts a new table with fresh chips."),
            row(menu("Speed of the bots", "speed", list(SPEEDS), self.speed)),
            self.draw_real_switch(),
        )
