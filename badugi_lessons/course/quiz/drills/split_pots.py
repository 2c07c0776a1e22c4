"""The drill on split games, where a five-card low and a badugi each win half of the pot."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.cards import Hand, bracketed
from badugi_lessons.game.engine import BADACEY, BADEUCEY, RAZZDUGI, Pot, Rules, award_pots
from badugi_lessons.game.ranking import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    Ranking,
    Verdict,
)

from .draft import Draft, Mistake, pick_names
from .random_hands import card_at

_SHARED = "shared"  # This stands in for the winner's name when a half is tied.
_GAMES_BY_LEVEL = {1: (BADACEY,), 2: (BADEUCEY,), 3: (BADACEY, BADEUCEY, RAZZDUGI)}


def each_half(rng: Random, level: int) -> Draft | None:
    """Ask which of two players gets each half of the pot."""
    rules = rng.choice(_GAMES_BY_LEVEL[level])
    names = pick_names(rng, 2)
    hands = _deal_unpaired_hands(rng, rules.hand_size)
    if not hands:
        return None
    showdown = _Showdown(rules, names, hands)
    if level < 3 and _SHARED in (showdown.low_winner, showdown.badugi_winner):
        return None
    right_answer = showdown.answer_for(showdown.low_winner, showdown.badugi_winner)
    mistakes = _mistakes_about_aces_and_runs(showdown)
    aces_or_runs_matter = any(mistake.answer != right_answer for mistake in mistakes)
    if level > 1 and not aces_or_runs_matter and rng.random() < 0.8:
        return None  # Most of the harder questions turn on an ace or a run.
    mistakes += _other_mistakes(showdown)
    lines = [f"{name} shows {bracketed(hand)}" for name, hand in zip(names, hands, strict=True)]
    text = "\n".join([f"The game is {rules.name}.", *lines, "Who gets each half of the pot?"])
    return Draft(text, right_answer, showdown.explanation(), mistakes)


def _deal_unpaired_hands(rng: Random, size: int) -> list[Hand] | None:
    """Return two low hands with no pairs, or None if the same card came up in both."""
    ranks = []
    for _ in range(2):
        max_rank = rng.randint(size + 1, 11)
        ranks += rng.sample(range(max_rank), size)
    cards = [card_at(rank, rng.randrange(4)) for rank in ranks]
    if len(set(cards)) < len(cards):
        return None
    return [Hand(cards[:size]), Hand(cards[size:])]


class _Showdown:
    """Two players' hands, and the name of the winner of each half, as the engine decides it."""

    def __init__(self, rules: Rules, names: list[str], hands: list[Hand]) -> None:
        self.rules = rules
        self.names = names
        self.hands = hands
        self.low, self.badugi = rules.rankings
        prizes = award_pots([Pot(amount=4, seats=(0, 1))], dict(enumerate(hands)), rules.rankings)

        def winner_of(ranking: Ranking) -> str:
            seats = [prize.seat for prize in prizes if prize.ranking is ranking]
            return names[seats[0]] if len(seats) == 1 else _SHARED

        self.low_winner = winner_of(self.low)
        self.badugi_winner = winner_of(self.badugi)

    def winner_by(self, sort_key: Callable[[Hand], Any]) -> str:
        """Return who would win if the hand with the lower key were the better."""
        first_key, second_key = map(sort_key, self.hands)
        if first_key == second_key:
            return _SHARED
        return self.names[0] if first_key < second_key else self.names[1]

    def answer_for(self, low_winner: str, badugi_winner: str) -> str:
        """Return an answer, such as "Both halves to Fox"."""
        if low_winner == badugi_winner:
            return f"Both halves {_destination(low_winner)}"
        return f"{self.low.name} {_destination(low_winner)}, Badugi {_destination(badugi_winner)}"

    def verdict(self, ranking: Ranking) -> str:
        first, second = map(ranking.value, self.hands)
        return str(Verdict((first, second)))

    def explanation(self) -> str:
        sentences = []
        for ranking in self.rules.rankings:
            first, second = map(ranking.value, self.hands)
            sentences.append(
                f"{capitalise_first(ranking.name)}: {self.names[0]} has {first} "
                f"and {self.names[1]} has {second}."
            )
        return " ".join(sentences)


def _destination(winner: str) -> str:
    return "shared" if winner == _SHARED else f"to {winner}"


def _mistakes_about_aces_and_runs(showdown: _Showdown) -> list[Mistake]:
    """Return the answers of those who treat aces, or runs, as the other kind of low does."""
    game = showdown.rules.name
    winner_by = showdown.winner_by
    if showdown.low is DEUCE_TO_SEVEN:
        aces = showdown.answer_for(
            winner_by(_deuce_to_seven_aces_low), winner_by(BADUGI_LOW.sort_key)
        )
        runs = showdown.answer_for(winner_by(_aces_high_runs_ignored), showdown.badugi_winner)
        return [
            Mistake(aces, "aces-low-always", f"In {game} the ace is high in both halves."),
            Mistake(runs, "runs-never-count", "In 2-7 low they count against a hand."),
        ]
    aces = showdown.answer_for(
        winner_by(_aces_high_runs_ignored), winner_by(BADUGI_ACE_HIGH.sort_key)
    )
    runs = showdown.answer_for(winner_by(_ace_to_five_runs_count), showdown.badugi_winner)
    return [
        Mistake(aces, "aces-high", f"In {game} the ace is low in both halves."),
        Mistake(runs, "runs-count", "In A-5 low they are ignored."),
    ]


def _other_mistakes(showdown: _Showdown) -> list[Mistake]:
    answer_for = showdown.answer_for
    low_winner = showdown.low_winner
    badugi_winner = showdown.badugi_winner
    about_low = showdown.verdict(showdown.low)
    about_badugi = showdown.verdict(showdown.badugi)
    first, second = showdown.names
    opponent = {first: second, second: first, _SHARED: _SHARED}
    ignoring_suits = showdown.winner_by(lambda hand: _lowest_ranks(hand, showdown.badugi, 4))
    both_reversed = answer_for(opponent[low_winner], opponent[badugi_winner])
    mistakes = [
        Mistake(answer_for(low_winner, ignoring_suits), "suits-ignored", about_badugi),
        Mistake(answer_for(low_winner, low_winner), "low-takes-both", about_badugi),
        Mistake(answer_for(badugi_winner, badugi_winner), "badugi-takes-both", about_low),
        Mistake(both_reversed, "high-wins", f"{about_low} {about_badugi}"),
    ]
    if low_winner == badugi_winner:
        loser = opponent[low_winner]
        mistakes.append(Mistake(answer_for(low_winner, loser), "no-scoop", about_badugi))
        mistakes.append(Mistake(answer_for(loser, badugi_winner), "no-scoop", about_low))
    return mistakes


def _lowest_ranks(hand: Hand, ranking: Ranking, size: int) -> list[int]:
    """Return the `size` lowest ranks, the highest first, with the ace as `ranking` has it."""
    lowest = sorted(map(ranking.rank, hand))[:size]
    return lowest[::-1]


def _is_run(ranks: Sequence[int]) -> bool:
    """Return whether five different ranks are in a row."""
    return max(ranks) - min(ranks) == 4


# The rest are sort keys for the low half, each with one of the rules wrong.


def _aces_high_runs_ignored(hand: Hand) -> Any:
    return _lowest_ranks(hand, DEUCE_TO_SEVEN, 5)


def _deuce_to_seven_aces_low(hand: Hand) -> Any:
    _, ranks = ACE_TO_FIVE.sort_key(hand)
    is_flush = len({card.suit for card in hand}) == 1
    return is_flush, _is_run(ranks), ranks


def _ace_to_five_runs_count(hand: Hand) -> Any:
    _, ranks = ACE_TO_FIVE.sort_key(hand)
    return _is_run(ranks), ranks
