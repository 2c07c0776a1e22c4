"""A draw's chance: counted on the grid of 52 cards, and found by dealing."""

from collections.abc import Iterable
from random import Random

from badugi_lessons._util import count, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render import bar, outs_grid, outs_in_words, settling
from badugi_lessons.course.render.controls import button, field, menu
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import DECK, RANK_NAMES, Card, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW, evaluate
from badugi_lessons.study import odds
from badugi_lessons.study.odds import ANY_BADUGI, known, try_draws

GOALS = (ANY_BADUGI, *(f"{RANK_NAMES[top - 1]} badugi or better" for top in range(12, 4, -1)))


class OutsGrid(Panel):
    """Choose a hand, a discard and a goal; strike out the cards that you have seen."""

    title = "Outs"

    def __init__(self, hand: HandLike = "As 2h 3d Kd", goal: str = ANY_BADUGI) -> None:
        self._goal = goal
        self._hold(hand)

    def _hold(self, given: HandLike) -> None:
        hand = known(given, "A hand", 4)
        self._count(hand, evaluate(hand).dead, (), self._goal)

    def _count(self, hand: Hand, thrown: Iterable[Card], seen: Iterable[Card], goal: str) -> None:
        discard, dead = Hand(thrown), Hand(seen)
        kept = hand.without(discard)
        # Cards that clash would not be held through further draws.
        draws = (1, 2, 3) if discard and not BADUGI_LOW.value(kept).dead else ()
        chances = {n: odds.chance(hand, goal, n, discard=discard, dead=dead) for n in draws}
        self.outs = odds.outs(hand, discard, goal=goal, dead=dead)
        self.chances, self._goal = chances, goal

    def on_type(self, typed: str) -> None:
        self._hold(typed)

    def on_deal(self, _: str) -> None:
        self._hold(Random().sample(DECK, 4))

    def on_goal(self, goal: str) -> None:
        now = self.outs.drawing
        self._count(now.hand, now.discard, now.dead, goal)

    def on_pick(self, name: str) -> None:
        """A card of the hand is thrown or kept. Any other is struck out or brought back."""
        card, now = Card(name), self.outs.drawing
        if card in now.hand:
            self._count(now.hand, {*now.discard} ^ {card}, now.dead, self._goal)
        else:
            self._count(now.hand, now.discard, {*now.dead} ^ {card}, self._goal)

    on_see = on_pick

    def draw(self) -> Content:
        now = self.outs.drawing
        hand = [render.card_button(card, "pick", card in now.discard) for card in now.hand]
        chances = [
            stack(
                small(f"In {count(n, 'draw')}"),
                row(bar(chance, count(n, "draw"))),
                gap=0,
                style="flex:1",
            )
            for n, chance in self.chances.items()
        ]
        return [
            row(
                field("Hand", "type", self.typed("type", now.hand)),
                menu("Goal", "goal", dict.fromkeys([*GOALS, self._goal]).keys(), self._goal),
                button("Another hand", "deal"),
            ),
            row(
                row(hand, gap=6, style="padding-top:8px"),
                text(bold("You throw the raised cards. "), "Click one to change."),
                gap=16,
            ),
            text("Click a card below if you have seen it, and so cannot draw it."),
            outs_grid(self.outs, "see"),
            outs_in_words(self.outs),
            row(chances, gap=16) if chances else None,
        ]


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
