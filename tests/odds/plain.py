"""Slow, plain answers to check the fast ones against. They share no code with `odds`."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from badugi_lessons import Hand
from badugi_lessons.game.cards import DECK


def numbers(cards):
    return tuple(card.index for card in Hand(cards))


def all_but(cards):
    """The dead cards that leave just these."""
    return Hand(DECK).without(cards)


def clean(cards):
    return len({c // 4 for c in cards}) == len({c % 4 for c in cards}) == len(cards)


def parts(cards):
    return [part for n in range(len(cards), -1, -1) for part in combinations(cards, n)]


def strength(part):
    """Lower is better."""
    return 4 - len(part), tuple(sorted((card // 4 + 1 for card in part), reverse=True))


@cache
def counting(cards):
    """Of sets that count equally, the one that comes first in the deck."""
    return min(filter(clean, parts(cards)), key=lambda p: (strength(p), sorted(p, reverse=True)))


def value(cards):
    return strength(counting(tuple(sorted(cards))))


def chance(kept, deck, draws, goal, choose=max, core=None):
    """Follow every draw. `choose` settles the choices that the plan leaves open.

    After the first draw, only the `core` of the cards kept has to stay.
    """

    def can_be_part(cards):
        ranks = strength(cards)[1]
        spare = [rank for rank in range(1, 14) if rank not in ranks][: len(goal[1]) - len(ranks)]
        whole = tuple(sorted((*ranks, *spare), reverse=True))
        return clean(cards) and len(cards) <= len(goal[1]) and whole <= goal[1]

    def marks(cards):
        return {("rank", c // 4) for c in cards} | {("suit", c % 4) for c in cards}

    every = combinations(sorted((*kept, *deck)), 4)
    winners = [set(hand) for hand in every if value(hand) <= goal]

    @cache
    def completions(cards):
        return sum(hand.issuperset(cards) for hand in winners)

    @cache
    def options(held, new):
        more = [p for p in parts((*held, *new)) if len(p) > len(held) and can_be_part(p)]
        more = [p for p in more if marks(p) >= marks(held)] or [held]
        best = max((len(p), completions(p)) for p in more)
        return [tuple(sorted(p)) for p in more if (len(p), completions(p)) == best]

    @cache
    def follow(held, stub, left, spare=()):
        total, cases = 0, list(combinations(stub, 4 - len(held) - len(spare)))
        for drawn in cases:
            new = (*spare, *drawn)
            if value((*held, *new)) <= goal:
                total += 1
            elif left > 1:
                rest = tuple(card for card in stub if card not in new)
                total += choose(follow(keep, rest, left - 1) for keep in options(held, new))
        return Fraction(total, len(cases))

    core = kept if core is None else core
    return follow(tuple(core), tuple(deck), draws, tuple(c for c in kept if c not in core))


def showdown(hands):
    values = [value(hand) for hand in hands]
    return [Fraction(one == min(values), values.count(min(values))) for one in values]


def equity(hands, stub, draws):
    """Exact shares when everyone keeps their counting cards, and the stub does not run short."""

    def follow(hands, stub, turn):
        if turn == draws * len(hands):
            return showdown(hands)
        seat = turn % len(hands)
        kept = counting(hands[seat])
        results = [
            follow((*hands[:seat], kept + new, *hands[seat + 1 :]), stub - set(new), turn + 1)
            for new in combinations(stub, 4 - len(kept))
        ]
        return [sum(shares) / len(results) for shares in zip(*results, strict=True)]

    return tuple(follow(tuple(hands), set(stub), 0))
