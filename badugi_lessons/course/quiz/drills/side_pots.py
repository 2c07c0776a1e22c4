"""The drill on sharing out a main pot and side pots."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from badugi_lessons._util import join_words
from badugi_lessons.game.cards import bracketed
from badugi_lessons.game.engine import Pot, award_pots, build_pots, split_chips
from badugi_lessons.game.ranking import BADUGI_LOW, Value

from .draft import Draft, Mistake, pick_names
from .misconceptions import SORT_KEYS
from .random_hands import rival_hand, showdown_hand


def side_pots(rng: Random, level: int) -> Draft | None:
    """Ask who gets how many chips when some players are all-in."""
    showdown = _random_showdown(rng, level)
    if showdown.has_odd_chips():
        return None  # Who gets an odd chip depends on where the players sit.
    main_pot_winner = showdown.winners[0][0]
    if not showdown.is_all_in(main_pot_winner) and rng.random() < 0.8:
        return None  # Most questions let a short stack win.
    about_pots = _mistakes_about_pots(showdown)
    about_hands = _mistakes_about_hands(showdown)
    rng.shuffle(about_pots)
    ask = "Share out the main pot and any side pot. Who gets how many chips?"
    return Draft(
        text=f"{showdown.describe()}\n{ask}",
        right_answer=showdown.right_answer,
        explanation=showdown.explanation(),
        mistakes=about_hands[:1] + about_pots + about_hands[1:],
    )


class _Showdown:
    """What each seat put in and showed, and how the engine pays them.

    If a player has folded, they are in the last seat, and have no value.
    """

    def __init__(self, names: list[str], paid: list[int], values: list[Value]) -> None:
        self.names = names
        self.paid = paid
        self.values = values
        self.live_seats = range(len(values))
        self.has_fold = len(paid) > len(values)
        self.pots = build_pots(paid, self.live_seats)
        hands = {seat: value.hand for seat, value in enumerate(values)}
        self.winners: list[list[int]] = [[] for _ in self.pots]  # The seats that win each pot.
        winnings = Counter[int]()
        for prize in award_pots(self.pots, hands, [BADUGI_LOW]):
            self.winners[prize.pot].append(prize.seat)
            winnings[prize.seat] += prize.amount
        self.right_answer = self.answer_for(winnings)

    def is_all_in(self, seat: int) -> bool:
        return self.paid[seat] < max(self.paid)

    def has_odd_chips(self) -> bool:
        pairs = zip(self.pots, self.winners, strict=True)
        return any(pot.amount % len(winners) for pot, winners in pairs)

    def answer_for(self, winnings: Counter[int]) -> str:
        """Return an answer, such as "Fox 60, Owl 40"."""
        seats = sorted(seat for seat, chips in winnings.items() if chips > 0)
        return ", ".join(f"{self.names[seat]} {winnings[seat]}" for seat in seats)

    def pay_out(
        self, pots: Sequence[Pot], sort_key: Callable[[Value], Any] = lambda value: value.sort_key
    ) -> Counter[int]:
        """Return what each seat would win from these pots, if hands were sorted by this key."""
        winnings = Counter[int]()
        for pot in pots:
            best_key = min(sort_key(self.values[seat]) for seat in pot.seats)
            seats = [seat for seat in pot.seats if sort_key(self.values[seat]) == best_key]
            winnings.update(dict(zip(seats, split_chips(pot.amount, len(seats)), strict=True)))
        return winnings

    def describe(self) -> str:
        lines = []
        for seat, value in enumerate(self.values):
            verb = "is all-in for" if self.is_all_in(seat) else "put in"
            lines.append(
                f"{self.names[seat]} {verb} {self.paid[seat]} and shows {bracketed(value.hand)}"
            )
        if self.has_fold:
            lines.append(f"{self.names[-1]} put in {self.paid[-1]} and then folded.")
        return "\n".join(lines)

    def explanation(self) -> str:
        sentences = []
        for index, (pot, winners) in enumerate(zip(self.pots, self.winners, strict=True)):
            entrants = join_words(self.names[seat] for seat in pot.seats)
            winner_names = join_words(self.names[seat] for seat in winners)
            sentences.append(
                f"{self._pot_name(index)} is {pot.amount}, open to {entrants}: "
                f"it goes to {winner_names} with {self.values[winners[0]]}."
            )
        return " ".join(sentences)

    def _pot_name(self, index: int) -> str:
        if index == 0:
            return "The main pot"
        return "The side pot" if len(self.pots) == 2 else f"Side pot {index}"


def _random_showdown(rng: Random, level: int) -> _Showdown:
    if level == 1:
        live_count = 3
    elif level == 2:
        live_count = rng.choice((3, 4))
    else:
        live_count = 4
    # Two players put in the most, and each of the others is all-in for a different amount.
    paid = sorted(rng.sample(range(10, 101, 10), live_count - 1))
    paid.append(max(paid))
    rng.shuffle(paid)
    has_fold = level > 1 and (live_count == 3 or rng.random() < 0.3)
    # This is drawn even when nobody folds, or the questions for each seed would change.
    folded_chips = rng.randrange(4, min(paid), 2)
    if has_fold:
        paid.append(folded_chips)
    names = pick_names(rng, len(paid))
    values = [showdown_hand(rng, level=1)]
    rival_level = 3 if level == 3 else 1
    while len(values) < live_count:
        dealt = [card for value in values for card in value.hand]
        values.append(rival_hand(rng, rival_level, rng.choice(values), dealt))
    rng.shuffle(values)
    return _Showdown(names, paid, values)


def _mistakes_about_pots(showdown: _Showdown) -> list[Mistake]:
    """Return the answers of those who rank the hands rightly, but build the pots wrongly."""
    paid = showdown.paid
    live_seats = showdown.live_seats
    shortest_stack = min(paid[seat] for seat in live_seats)
    extra_chips = Counter({seat: paid[seat] - shortest_stack for seat in live_seats})
    payouts = {
        "best-takes-all": showdown.pay_out([Pot(sum(paid), tuple(live_seats))]),
        "all-in-cannot-win": showdown.pay_out([Pot(sum(paid), showdown.pots[-1].seats)]),
        "extra-goes-back": showdown.pay_out(showdown.pots[:1]) + extra_chips,
    }
    correction = "Each pot goes to the best hand among those who paid into it in full."
    mistakes = [
        Mistake(showdown.answer_for(winnings), misconception, correction)
        for misconception, winnings in payouts.items()
    ]
    if showdown.has_fold:
        winnings = showdown.pay_out(build_pots(paid[:-1], live_seats))
        winnings[len(paid) - 1] = paid[-1]
        answer = showdown.answer_for(winnings)
        mistakes.append(Mistake(answer, "folded-chips-return", "They stay in the main pot."))
    return mistakes


def _mistakes_about_hands(showdown: _Showdown) -> list[Mistake]:
    """Return the answers of those who build the pots rightly, but rank the hands wrongly."""
    best_first = sorted(showdown.values, key=lambda value: value.sort_key)
    correction = f"From best to worst, the hands are {join_words(best_first)}."
    mistakes = []
    for misconception, sort_key in SORT_KEYS.items():
        answer = showdown.answer_for(showdown.pay_out(showdown.pots, sort_key))
        if answer != showdown.right_answer:
            mistakes.append(Mistake(answer, misconception, correction))
    return mistakes
