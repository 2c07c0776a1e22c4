"""Widgets that find a draw's chance: by counting on the grid of 52 cards, and by dealing."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from badugi_lessons._util import pluralise, run_brief_job, whole_number
from badugi_lessons.course import render
from badugi_lessons.course.render import convergence_chart, outs_grid, outs_in_words, share_bar
from badugi_lessons.course.render.controls import button, field, menu
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import DECK, RANK_NAMES, Card, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW, evaluate
from badugi_lessons.study import odds
from badugi_lessons.study.odds import ANY_BADUGI, MAX_DRAWS, read_known_cards, simulate_draws

# The goals get harder, from any badugi to a five or better.
GOALS = (ANY_BADUGI, *(f"{RANK_NAMES[top - 1]} badugi or better" for top in range(12, 4, -1)))

TRIAL_COUNTS = (10, 100, 1000, 10_000, 100_000)
# The simulator's first picture is always the same, so that a notebook can store it.
_FIRST_TRIAL_COUNT = 100
_FIRST_SEED = 2


class OutsGrid(Panel):
    """Shows the outs for a hand, a discard and a goal. Cards that were seen can be struck out."""

    title = "Outs"

    def __init__(self, hand: HandLike = "As 2h 3d Kd", goal: str = ANY_BADUGI) -> None:
        self._goal = goal
        self._set_hand(hand)

    def _set_hand(self, cards: HandLike) -> None:
        """Start again with a new hand, throwing the cards that do not count."""
        hand = read_known_cards(cards, "A hand", min_cards=4)
        self._count_outs(hand, thrown=evaluate(hand).dead, seen=(), goal=self._goal)

    def _count_outs(
        self, hand: Hand, *, thrown: Iterable[Card], seen: Iterable[Card], goal: str
    ) -> None:
        """Work out the outs and the chances. Nothing changes if that raises an error."""
        discard, dead = Hand(thrown), Hand(seen)
        chances = {}
        # Cards that clash would not be held through further draws.
        if discard and not BADUGI_LOW.value(hand.without(discard)).dead:
            chances = run_brief_job("Counting", _chances_by_draws, hand, goal, discard, dead)
        self.outs = odds.outs(hand, discard, goal=goal, dead=dead)
        self.chances = chances
        self._goal = goal

    def on_type(self, typed: str) -> None:
        self._set_hand(typed)

    def on_deal(self, _: str) -> None:
        self._set_hand(Random().sample(DECK, 4))

    def on_goal(self, goal: str) -> None:
        drawing = self.outs.drawing
        self._count_outs(drawing.hand, thrown=drawing.discard, seen=drawing.dead, goal=goal)

    def on_pick(self, card_name: str) -> None:
        """Throw or keep a card of the hand. Any other card is struck out or brought back."""
        card = Card(card_name)
        drawing = self.outs.drawing
        thrown: Iterable[Card] = drawing.discard
        seen: Iterable[Card] = drawing.dead
        if card in drawing.hand:
            thrown = set(thrown) ^ {card}
        else:
            seen = set(seen) ^ {card}
        self._count_outs(drawing.hand, thrown=thrown, seen=seen, goal=self._goal)

    on_see = on_pick  # The hand's cards and the grid's cards are pressed under different names.

    def draw(self) -> Content:
        drawing = self.outs.drawing
        goals = GOALS if self._goal in GOALS else (*GOALS, self._goal)
        card_buttons = [
            render.card_button(card, "pick", card in drawing.discard) for card in drawing.hand
        ]
        chance_bars = [_chance_bar(draws, chance) for draws, chance in self.chances.items()]
        return [
            row(
                field("Hand", "type", self.text_for_box("type", drawing.hand)),
                menu("Goal", "goal", goals, self._goal),
                button("Another hand", "deal"),
            ),
            row(
                row(card_buttons, gap=6, style="padding-top:8px"),
                text(bold("You throw the raised cards. "), "Click one to change."),
                gap=16,
            ),
            text("Click a card below if you have seen it, and so cannot draw it."),
            outs_grid(self.outs, "see"),
            outs_in_words(self.outs),
            row(chance_bars, gap=16) if chance_bars else None,
        ]


def _chances_by_draws(hand: Hand, goal: str, discard: Hand, dead: Hand) -> dict[int, Fraction]:
    return {
        draws: odds.chance(hand, goal, draws, discard=discard, dead=dead)
        for draws in range(1, MAX_DRAWS + 1)
    }


def _chance_bar(draws: int, chance: Fraction) -> Content:
    label = pluralise(draws, "draw")
    return stack(small(f"In {label}"), row(share_bar(chance, label)), gap=0, style="flex:1")


class DrawSimulator(Panel):
    """Shows how often a three-card hand makes a badugi, both by dealing and by counting."""

    title = "Simulation against counting"

    def __init__(self, hand: HandLike = "As 2h 3d Kd", draws: int = 3) -> None:
        self._hand = Hand(hand)
        self._draws = whole_number(draws, "The number of draws", 1, MAX_DRAWS)
        self.made_badugi = simulate_draws(hand, draws, _FIRST_TRIAL_COUNT, seed=_FIRST_SEED)
        self.exact = odds.to_badugi(hand, draws)

    def on_deal(self, trials: str) -> None:
        seed = Random().getrandbits(32)
        self.made_badugi = run_brief_job(
            "Dealing", simulate_draws, self._hand, self._draws, int(trials), seed
        )

    def draw(self) -> Content:
        hits, trials = sum(self.made_badugi), len(self.made_badugi)
        return [
            text(
                render.inline_cards(self._hand),
                f" with {pluralise(self._draws, 'draw')}. Deal it afresh:",
            ),
            row(button(f"{times:,} times", "deal", times, repeat=True) for times in TRIAL_COUNTS),
            note(
                bold(f"{pluralise(hits, 'badugi')} in {trials:,} trials: {hits / trials:.1%}. "),
                f"Counting says {odds.percent(self.exact)}.",
            ),
            convergence_chart(self.made_badugi, self.exact),
        ]
