"""A first deal, with a word of help at each turn."""

from badugi_lessons.course.render import text_with_cards
from badugi_lessons.course.render.controls import button
from badugi_lessons.course.render.markup import Content, bold, link, note, small, text
from badugi_lessons.game import bots
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import BADUGI, Deal, Rules, View
from badugi_lessons.game.ranking import compare, evaluate

from .table import Table


class GuidedHand(Table):
    """One fixed deal against one opponent. The advice follows whatever the learner does."""

    title = "Your first deal"
    speed = "instant"  # The help has no words for a wait.

    def __init__(self) -> None:
        self._start_sitting(BADUGI, 2)

    def _start_sitting(self, rules: Rules, players: int) -> None:
        hands = ["3c 6d 9s Js", "As 2h 4d Kd"]
        first = Deal.new(rules, hands=hands, deck="Qd 9h Th 7c", seed=1)
        # This opponent never folds, so the deal can reach its showdown.
        self.table = bots.Sitting(rules, [bots.caller], first_deal=first)
        self._new_turn()

    def on_again(self, _: str) -> None:
        self._start_sitting(BADUGI, 2)

    def header(self) -> Content:
        return None  # So that the first buttons are on the first screen.

    def extras(self) -> Content:
        return small("Owl is the computer. Ignore the blinds and the white D until lesson 3.")

    def settings(self) -> Content:
        return None

    def choices(self) -> Content:
        if self.table.deal.is_over:
            return [
                button("Play it again", "again", primary=True, keys="n"),
                button("Undo", "undo", keys="u"),
                link("Learn the rules", "01_rules.ipynb"),
            ]
        return super().choices()

    def prompt(self) -> Content:
        view = self.table.view
        if view.is_over:
            return note(self._ending(view))
        why, what = self._draw_help(view) if view.drawing else self._bet_help(view)
        return note(
            text(text_with_cards(why), style="min-height:46px"), bold(text_with_cards(what))
        )

    def _bet_help(self, view: View) -> tuple[str, str]:
        """Return an explanation of this betting turn, and what to click."""
        value = evaluate(view.hand)
        if view.street == 0:
            return (
                "You want a badugi: four low cards (A is lowest) with no symbol or number twice. "
                f"{value.dead.label} is grey because it is a second diamond. Owl has bet 4 and "
                "you have 2 in, so 2 more keep you in. That is to call.",
                f"Click Call {view.legal.to_call}.",
            )
        if value.size < 4:
            return (
                "No badugi yet: a grey card repeats a symbol or a number. Nobody has bet in this "
                "round, so you can stay in for free, which is to check.",
                "Click Check.",
            )
        return (
            "Nothing is repeated: you have a badugi! Betting makes Owl pay to stay in.",
            f"Click Bet {view.legal.min_raise_to}.",
        )

    def _draw_help(self, view: View) -> tuple[str, str]:
        """Return an explanation of this draw, and what to click."""
        dead = evaluate(view.hand).dead
        if not dead:
            return "All four cards count, so keep them. That is standing pat.", "Click Stand pat."
        why = (
            f"Now you may swap cards for new ones. This is draw {view.street} of 3. "
            "A grey card does nothing for you."
        )
        wrongly_picked = Hand(card for card in view.hand.without(dead) if card in self._picked)
        if wrongly_picked:
            return why, f"{wrongly_picked[0].label} counts. Click it again to keep it."
        if unpicked := dead.without(self._picked):
            return why, f"Click {unpicked.label} on the green table, to throw it away."
        return why, f"Now click Draw {len(dead)}."

    def _ending(self, view: View) -> Content:
        if view.seat not in view.live:
            return "You folded, which gives up the pot. Click Undo to stay in."
        verdict = compare(view.hand, view.hands[view.opponents[0]])
        result = {0: f"You win the pot of {view.pot}.", 1: "Owl wins.", None: "You share the pot."}
        about_tens = " (T stands for ten.)" if "T-" in str(verdict) else None
        return [bold(result[verdict.winner]), f" {verdict}", about_tens]
