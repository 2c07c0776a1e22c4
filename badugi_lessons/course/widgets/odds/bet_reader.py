"""A widget in which a learner predicts what a bet means, simulates it, and then works it out."""

from collections import Counter
from fractions import Fraction
from random import Random

from badugi_lessons._util import check_argument
from badugi_lessons.course.render.controls import button, menu, slider
from badugi_lessons.course.render.markup import Content, bold, note, row, small, table, text
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.ranking import evaluate
from badugi_lessons.study import odds

_HAND = Hand("As 2h 3d Kd")  # The opponent's. Every three-card hand has the same chance.
_BLUFF_RATES = ("0", "5", "10", "25", "50", "100")  # In per cent.
_TRIAL_COUNTS = (10, 100, 1000)
_TRIALS_BEFORE_WORKING = 100
_IMAGINED_DEALS = 960  # At each of the rates, this many deals divide into whole numbers.


class BetReader(Panel):
    """An opponent draws one card, bets every badugi, and `bluffs` this per cent of their misses."""

    title = "What does the bet mean?"

    def __init__(self, bluffs: int = 25) -> None:
        check_argument(
            str(bluffs) in _BLUFF_RATES, bluffs, "bluffs", f"one of {', '.join(_BLUFF_RATES)}"
        )
        self._rng = Random()
        self.on_bluffs(str(bluffs))

    def on_bluffs(self, per_cent: str) -> None:
        self.bluff_rate = Fraction(int(per_cent), 100)
        self.guess = 0
        self.stage = "predict"  # Then "simulate", and then "work".
        self.counts: Counter[tuple[bool, bool]] = Counter()  # By whether they hit, and they bet.

    def on_guess(self, per_cent: str) -> None:
        self.guess = int(per_cent)

    def on_stage(self, stage: str) -> None:
        self.stage = stage

    def on_deal(self, trials: str) -> None:
        kept, stub = evaluate(_HAND).cards, Hand(DECK).without(_HAND)
        for _ in range(int(trials)):
            has_hit = evaluate((*kept, self._rng.choice(stub))).size == 4
            self.counts[has_hit, has_hit or self._rng.random() < self.bluff_rate] += 1

    def draw(self) -> Content:
        rates = {rate: f"{rate}% of misses" for rate in _BLUFF_RATES}
        opponent = [
            text("Owl draws one card to a three-card hand, and bets every badugi."),
            row(menu("Owl also bluffs with", "bluffs", rates, int(100 * self.bluff_rate))),
        ]
        if self.stage == "predict":
            return [
                opponent,
                text(bold("1. Predict. "), "Owl bets. What is the chance that it is a badugi?"),
                slider("Per cent", "guess", 0, 100, self.guess),
                row(button("That is my guess", "stage", "simulate", primary=True)),
            ]
        return [opponent, self._simulation(), self._working() if self.stage == "work" else None]

    def _simulation(self) -> Content:
        counts = self.counts
        bets = counts[True, True] + counts[False, True]
        result = None
        if bets:
            share = f"{counts[True, True]:,} of Owl's {bets:,} bets were badugis"
            result = note(bold(f"{share}: {counts[True, True] / bets:.0%}."))
        can_work = self.stage == "simulate" and counts.total() >= _TRIALS_BEFORE_WORKING
        return [
            text(bold("2. Simulate. "), f"You guessed {self.guess}%. Now deal Owl's last card."),
            row(button(f"{count:,} times", "deal", count, repeat=True) for count in _TRIAL_COUNTS),
            _grid(counts, "The deals so far") if counts else None,
            result,
            row(button("Now work it out", "stage", "work", primary=True)) if can_work else None,
        ]

    def _working(self) -> Content:
        hits = int(_IMAGINED_DEALS * odds.to_badugi(_HAND, draws=1))
        misses = _IMAGINED_DEALS - hits
        bluffs = int(misses * self.bluff_rate)
        counts = Counter(
            {(True, True): hits, (False, True): bluffs, (False, False): misses - bluffs}
        )
        return [
            text(
                bold("3. Work it out. "), f"Imagine {_IMAGINED_DEALS} deals with no luck in them."
            ),
            _grid(counts, "The imagined deals"),
            note(
                "You saw a bet, so only the column of bets is left. ",
                f"{hits} of those {hits + bluffs} are badugis: ",
                bold(odds.percent(hits / (hits + bluffs))),
                ".",
                tone="good",
            ),
            small("Change how often Owl bluffs, and predict again."),
        ]


def _grid(counts: Counter[tuple[bool, bool]], label: str) -> Content:
    rows = [
        [name, f"{counts[has_hit, True]:,}", f"{counts[has_hit, False]:,}"]
        for name, has_hit in (("Made a badugi", True), ("Missed", False))
    ]
    return table(["Owl", "Bets", "Checks"], rows, label)
