"""The card table, for any game of the family."""

import json
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.render import dead_cards, deal_log, split_pot_hands, table_picture
from badugi_lessons.course.render.controls import button, menu, slider
from badugi_lessons.course.render.markup import Content, bold, details, note, row, small, text
from badugi_lessons.course.render.styles import ALIGN_RIGHT, SPREAD_OUT, Tone
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game import bots
from badugi_lessons.game.cards import Card
from badugi_lessons.game.engine import (
    BADUGI,
    GAMES,
    Action,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    Rules,
    View,
    check_players,
    events as ev,
)
from badugi_lessons.game.ranking import Verdict

_GAMES = {game.name: game for game in GAMES}


def _explain_result(view: View, names: Sequence[str]) -> str:
    """Say what decided a finished deal, where one sentence can say it."""
    if len(view.live) == 1:
        return "All but one player folded."
    ranking, *others = view.rules.rankings
    showings = [event for event in view.events if isinstance(event, ev.Showed)]
    shown = {showing.seat: ranking.value(showing.hand) for showing in showings}
    if others or len(shown) < 2:
        return ""
    best, *rest = sorted(shown, key=lambda seat: shown[seat].sort_key)
    other = view.seat if view.seat in rest else rest[0]
    who = f"{names[best]} against {'you' if other == view.seat else names[other]}"
    return f"{who}: {Verdict((shown[best], shown[other]))}"


class Table(Panel):
    """Play against the computer. With no `seed`, every deal after the first is a surprise."""

    title = "Card table"
    games: tuple[Rules, ...] = GAMES  # Those in the menu.

    def __init__(self, rules: Rules = BADUGI, players: int = 3, seed: int | None = None) -> None:
        self._seed = seed
        self._sittings = 0
        self._start_sitting(rules, players)

    def _start_sitting(self, rules: Rules, players: int) -> None:
        check_players(rules, players)
        opening = self._first_shuffle() if self._seed is None and not self._sittings else None
        self._sittings += 1
        self.table = bots.Sitting(
            rules, self._opponents(players - 1), self._seed, first_shuffle=opening
        )
        self._new_turn()

    def _opponents(self, number: int) -> list[bots.Bot]:
        return [bots.steady] * number

    def _first_shuffle(self) -> str | None:
        """Return the shuffle of the deal that the still picture shows."""
        return "3"

    def _new_turn(self) -> None:
        self._picked: set[Card] = set()
        self._amount = self.table.deal.legal.min_raise_to or 0

    def shared_state(self) -> object:
        return self.table.deal

    def bookmark(self) -> str:
        return json.dumps(self._snapshot(self.table))

    def _snapshot(self, table: bots.Sitting) -> dict[str, Any]:
        return table.snapshot() | {"game": table.rules.name, "limit": table.rules.limit.value}

    def reopen(self, bookmark: str) -> None:
        snapshot = json.loads(bookmark)
        rules = _GAMES[snapshot["game"]].but(limit=Limit(snapshot["limit"]))
        opponents = self._opponents(len(snapshot["stacks"]) - 1)
        table = bots.Sitting(rules, opponents) if snapshot["shuffle"] else self.table
        table.restore(snapshot)
        self.table = table
        self._new_turn()

    def play(self, action: Action) -> None:
        self.table.act(action)
        self._new_turn()

    def on_fold(self, _: str) -> None:
        self.play(Fold())

    def on_call(self, _: str) -> None:
        self.play(self.table.deal.legal.check_or_call)

    def on_raise(self, _: str) -> None:
        self.play(RaiseTo(self._amount))

    def on_amount(self, amount: str) -> None:
        self._amount = int(amount)

    def on_pick(self, card: str) -> None:
        self._picked ^= {Card(card)}

    def on_draw(self, _: str) -> None:
        self.play(Draw(card for card in self.table.view.hand if card in self._picked))

    def on_undo(self, _: str) -> None:
        self.table.undo()
        self._new_turn()

    def on_next(self, _: str) -> None:
        self.table.next_deal()
        self._new_turn()

    def on_players(self, players: str) -> None:
        self._start_sitting(self.table.rules, int(players))

    def on_limit(self, limit: str) -> None:
        self._start_sitting(self.table.rules.but(limit=Limit(limit)), len(self.table.names))

    def on_game(self, name: str) -> None:
        rules = _GAMES.get(name, self.table.rules).but(limit=self.table.rules.limit)
        self._start_sitting(rules, min(len(self.table.names), rules.max_players))

    def draw(self) -> Content:
        table = self.table
        view = table.view
        old_events = len(table.undo_stack[-1].events) if table.undo_stack else 0
        own_cards = self._own_cards() if view.legal.drawing else None
        return [
            self.header(),
            table_picture(view, table.names, own_cards, first_new_event=old_events),
            self.prompt(),
            row(self.choices(), class_="bl-moves"),
            split_pot_hands(view, table.names),
            self.extras(),
            deal_log(view, table.names, first_new_event=old_events or None),
            self.settings(),
        ]

    def header(self) -> Content:
        table = self.table
        standing = f"Deal {table.number}. So far: {table.net:+,} chips".replace("+0", "0")
        return row(small(str(table.rules)), small(standing), style=SPREAD_OUT)

    def prompt(self) -> Content:
        """Say what the player is being asked, or how the deal ended."""
        view = self.table.view
        if view.is_over:
            return self._result(view)
        if view.drawing:
            return text(bold("Your draw. "), "Click the cards to throw away.", announce=True)
        return text(bold("Your turn. "), f"You may {view.legal}.", announce=True)

    def _result(self, view: View) -> Content:
        net = self.table.deal.payoffs[view.seat]
        if net > 0:
            outcome = f"{pluralise(net, 'chip')} up"
        elif net < 0:
            outcome = f"{pluralise(-net, 'chip')} down"
        else:
            outcome = "level"
        tone: Tone = "good" if net > 0 else "plain"
        why = _explain_result(view, self.table.names)
        refill = "" if view.stacks[view.seat] else " You are out of chips, so you get more."
        return note(bold(f"You end this deal {outcome}."), " ", why, refill, tone=tone)

    def choices(self) -> Content:
        undo = button(
            "Undo", "undo", disabled=not self.table.undo_stack, keys="u", style=ALIGN_RIGHT
        )
        return [self._moves(), undo]

    def _moves(self) -> Content:
        legal = self.table.deal.legal
        if self.table.deal.is_over:
            return button("Next deal", "next", primary=True, keys="n")
        return self._draw_button() if legal.drawing else self._betting_buttons()

    def _draw_button(self) -> Content:
        view = self.table.view
        label = f"Draw {len(self._picked)}" if self._picked else "Stand pat"
        # Standing pat with a dead card is seldom what is wanted, so that is not highlighted.
        is_likely = bool(self._picked) or not dead_cards(view, view.hand)
        return button(label, "draw", primary=is_likely, keys="d")

    def _betting_buttons(self) -> Content:
        legal = self.table.deal.legal
        controls = []
        if legal.to_call:
            controls.append(button("Fold", "fold", keys="f"))
        call = f"Call {legal.to_call:,}" if legal.to_call else "Check"
        controls.append(button(call, "call", keys="c", data_focus=True))
        minimum, maximum = legal.min_raise_to, legal.max_raise_to
        if minimum and maximum:
            controls.append(
                button(f"{capitalise_first(legal.verb)} {self._amount:,}", "raise", keys="r b")
            )
            if minimum < maximum:
                controls.append(slider("Amount", "amount", minimum, maximum, self._amount))
        return controls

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
        hint = small("A change starts a new table with fresh chips.")
        return details("Change the table", row(self.menus(), gap=12), hint)

    def _own_cards(self) -> Markup:
        hand = self.table.view.hand
        dead = dead_cards(self.table.view, hand)
        buttons = [
            render.card_button(
                card,
                "pick",
                card in self._picked,
                dead=card in dead,
                focus=number == 1,
                shortcut=number,
            )
            for number, card in enumerate(hand, start=1)
        ]
        return row(buttons, gap=6, style="justify-content:center;flex-wrap:nowrap")
