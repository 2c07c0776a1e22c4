"""The drill on counting the outs of a one-card draw."""

from collections.abc import Collection
from random import Random

from badugi_lessons._util import join_words
from badugi_lessons.game.cards import DECK, SUIT_NAMES, SUITS, Card, Hand, bracketed
from badugi_lessons.game.ranking import BADUGI_LOW, SortKey

from .draft import Draft, Mistake
from .drawing import badugi_or_better
from .misconceptions import Cards, falling_ranks
from .random_hands import KING, hand_of_size

_MAX_EXAMPLES = 3  # A correction names this many of the cards that were miscounted.


def count_outs(rng: Random, level: int) -> Draft | None:
    """Ask how many cards make a good enough badugi. At level 3 it must beat a known hand."""
    is_breaking = level > 1 and rng.random() < 0.5
    value = hand_of_size(rng, 4 if is_breaking else 3)
    kept = Hand(value.cards[-3:])
    max_rank = KING if level < 3 and rng.random() < 0.3 else rng.randint(6, 11)
    is_too_good_to_break = is_breaking and value.ranks[0] <= min(max_rank, 9)
    if kept[0].rank > max_rank or is_too_good_to_break:
        return None
    throw = "break it by throwing" if is_breaking else "throw"
    text = f"You hold {bracketed(value.hand)} and {throw} {bracketed(value.hand.without(kept))}."
    if level == 3:
        rival = hand_of_size(rng, 4, max_rank, dealt=list(value.hand))
        if value.sort_key <= rival.sort_key:
            return None  # The learner is not behind, so has no need to draw.
        text += f"\nYour opponent stands pat, and has let you see {bracketed(rival.hand)}."
        goal = "the better hand"
        draw = _OneCardDraw(kept, seen=[*value.hand, *rival.hand], key_to_beat=rival.sort_key)
    else:
        goal = "a badugi" if max_rank == KING else badugi_or_better(max_rank)
        # Every badugi with no card above `max_rank` beats this key, and nothing else does.
        draw = _OneCardDraw(kept, seen=list(value.hand), key_to_beat=(0, (max_rank, KING + 1)))
    if not draw.outs:
        return None
    return Draft(
        text=f"{text}\nHow many cards give you {goal}?",
        right_answer=str(len(draw.outs)),
        explanation=draw.explanation(max_rank),
        mistakes=_mistakes(draw, max_rank, level),
    )


class _OneCardDraw:
    """Three cards that count, and the unseen cards that would make them beat a given hand."""

    def __init__(self, kept: Hand, seen: Collection[Card], key_to_beat: SortKey) -> None:
        self.kept = kept
        self.key_to_beat = key_to_beat
        [self.missing_suit] = set(SUITS) - {card.suit for card in kept}
        self.unseen = [card for card in DECK if card not in seen]
        self.outs = Hand(card for card in self.unseen if self.wins_with(card))

    def wins_with(self, card: Card) -> bool:
        return BADUGI_LOW.sort_key([*self.kept, card]) < self.key_to_beat

    def is_low_enough(self, card: Card) -> bool:
        """Return whether a card would win if pairs and suits did not matter."""
        _, ranks_to_beat = self.key_to_beat
        return tuple(falling_ranks([*self.kept, card])) < ranks_to_beat

    def is_paired_by(self, card: Card) -> bool:
        return any(card.rank == kept_card.rank for kept_card in self.kept)

    def in_missing_suit(self, cards: Cards) -> list[Card]:
        return [card for card in cards if card.suit == self.missing_suit]

    def explanation(self, max_rank: int) -> str:
        low_enough = " and that is low enough" if max_rank < KING else ""
        labels = join_words((card.label for card in self.outs), "or")
        return (
            f"You need one of the {SUIT_NAMES[self.missing_suit]} that you have not seen, "
            f"that does not pair your hand{low_enough}: {labels}."
        )

    def miscount(self, misconception: str, counted: Cards, correction: str) -> Mistake:
        """Return the mistake of counting these cards as the outs.

        The "{}" in `correction` is replaced by some cards that were wrongly counted or left out.
        """
        miscounted = sorted(set(counted) ^ set(self.outs), key=lambda card: card.index)
        examples = Hand(miscounted[:_MAX_EXAMPLES])
        return Mistake(str(len(counted)), misconception, correction.format(examples.label))


def _mistakes(draw: _OneCardDraw, max_rank: int, level: int) -> list[Mistake]:
    any_badugi_will_do = max_rank == KING
    candidates = draw.in_missing_suit(draw.unseen)
    unpaired = [card for card in draw.unseen if not draw.is_paired_by(card)]
    mistakes = [
        draw.miscount(
            "seen-cards-return",
            list(filter(draw.wins_with, draw.in_missing_suit(DECK))),
            "But you have seen {}, which cannot come.",
        ),
        draw.miscount(
            "thirteen-outs" if any_badugi_will_do else "pairs-count",
            list(filter(draw.is_low_enough, candidates)),
            "But {} would pair a card that you keep.",
        ),
        draw.miscount(
            "any-badugi-wins", draw.in_missing_suit(unpaired), "But {} would not be low enough."
        ),
        draw.miscount(
            "suits-ignored",
            list(filter(draw.is_low_enough, unpaired)),
            "But cards such as {} would share a suit with one that you keep.",
        ),
        draw.miscount(
            "ace-left-out" if any_badugi_will_do else "aces-high",
            [card for card in draw.outs if card.rank > 1],
            "But the ace is low, so {} is an out.",
        ),
        draw.miscount(
            "high-cards-dead",
            [card for card in draw.outs if card.rank <= 8],
            "But {} would do as well.",
        ),
    ]
    if level < 3 and not any_badugi_will_do:
        below_goal = [card for card in draw.outs if card.rank < max_rank]
        mistakes.append(draw.miscount("target-excluded", below_goal, "But {} is an out."))
    return mistakes
