"""Drills on dividing a pot: side pots, and the two halves of a split game."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from badugi_lessons._util import listed, sentence
from badugi_lessons.game.cards import DECK, Hand, bracketed
from badugi_lessons.game.engine import BADACEY, BADEUCEY, RAZZDUGI, Pot, award, build_pots, share
from badugi_lessons.game.ranking import (
    ACE_TO_FIVE,
    BADUGI_ACE_HIGH,
    BADUGI_LOW,
    DEUCE_TO_SEVEN,
    Ranking,
    Verdict,
)

from .comparing import first_hand, rival
from .draft import Draft, Slip, players
from .misconceptions import JUDGES

SHARED = "shared"


def side_pots(rng: Random, level: int) -> Draft | None:
    live = range(3 if level == 1 else rng.choice((3, 4)) if level == 2 else 4)
    amounts = sorted(rng.sample(range(10, 101, 10), len(live) - 1))
    paid = [*amounts, amounts[-1]]
    rng.shuffle(paid)
    folded = level > 1 and (len(live) == 3 or rng.random() < 0.3)
    paid += [rng.randrange(4, amounts[0], 2)] * folded
    names, values = players(rng, len(paid)), [first_hand(rng, 1)]
    for _ in live[1:]:
        gone = [card for value in values for card in value.hand]
        values.append(rival(rng, 3 if level == 3 else 1, rng.choice(values), gone))
    rng.shuffle(values)
    pots = build_pots(paid, live)
    prizes = award(pots, {seat: values[seat].hand for seat in live}, [BADUGI_LOW])
    won = [[prize for prize in prizes if prize.pot == number] for number in range(len(pots))]
    if any(pot.amount % len(winners) for pot, winners in zip(pots, won, strict=True)):
        return None  # Odd chips depend on where the players sit.
    if paid[won[0][0].seat] == amounts[-1] and rng.random() < 0.8:
        return None  # Mostly, let a short stack win.

    def answer(chips: Counter[int]) -> str:
        return ", ".join(f"{names[seat]} {chips[seat]}" for seat in sorted(+chips))

    def paid_out(pots: Sequence[Pot], key: Callable[[Any], Any] = lambda v: v.key) -> Counter[int]:
        chips = Counter[int]()
        for pot in pots:
            best = min(key(values[seat]) for seat in pot.seats)
            seats = [seat for seat in pot.seats if key(values[seat]) == best]
            chips.update(dict(zip(seats, share(pot.amount, len(seats)), strict=True)))
        return chips

    reach = "Each pot goes to the best hand among those who paid into it in full."
    back = Counter({seat: paid[seat] - amounts[0] for seat in live})
    beliefs = [
        ("best-takes-all", paid_out([Pot(sum(paid), tuple(live))])),
        ("all-in-cannot-win", paid_out([Pot(sum(paid), pots[-1].seats)])),
        ("extra-goes-back", paid_out(pots[:1]) + back),
    ]
    wrong = [Slip(answer(chips), belief, reach) for belief, chips in beliefs]
    if folded:
        chips = paid_out(build_pots(paid[:-1], live)) + Counter({len(live): paid[-1]})
        wrong.append(Slip(answer(chips), "folded-chips-return", "They stay in the main pot."))
    order = f"From best to worst, the hands are {listed(sorted(values, key=lambda v: v.key))}."
    misjudged = [Slip(answer(paid_out(pots, key)), b, order) for b, key in JUDGES.items()]
    right = Counter[int]()
    for prize in prizes:
        right[prize.seat] += prize.amount
    misjudged = [slip for slip in misjudged if slip.text != answer(right)]
    rng.shuffle(wrong)
    lines = [
        f"{names[seat]} {'put in' if paid[seat] == amounts[-1] else 'is all-in for'} {paid[seat]} "
        f"and shows {bracketed(values[seat].hand)}"
        for seat in live
    ]
    lines += [f"{names[-1]} put in {paid[-1]} and then folded."] * folded
    story = [
        f"{'The main pot' if not n else 'The side pot' if len(pots) == 2 else f'Side pot {n}'} "
        f"is {pot.amount}, open to {listed(names[seat] for seat in pot.seats)}: it goes to "
        f"{listed(names[prize.seat] for prize in winners)} with {values[winners[0].seat]}."
        for n, (pot, winners) in enumerate(zip(pots, won, strict=True))
    ]
    text = "\n".join([*lines, "Share out the main pot and any side pot. Who gets how many chips?"])
    return Draft(text, answer(right), " ".join(story), misjudged[:1] + wrong + misjudged[1:])


def each_half(rng: Random, level: int) -> Draft | None:
    rules = rng.choice(((BADACEY,), (BADEUCEY,), (BADACEY, BADEUCEY, RAZZDUGI))[level - 1])
    names, size, (low, badugi) = players(rng, 2), rules.hand_size, rules.rankings
    ranks = [rng.sample(range(rng.randint(size + 1, 11)), size) for _ in names]
    cards = [DECK[4 * rank + rng.randrange(4)] for rank in ranks[0] + ranks[1]]
    if len(set(cards)) < len(cards):
        return None
    hands = [Hand(cards[:size]), Hand(cards[size:])]

    def best(key: Callable[[Hand], Any]) -> str:
        first, second = map(key, hands)
        return SHARED if first == second else names[second < first]

    def answer(five: str, four: str) -> str:
        if five == four:
            return "Both halves shared" if five == SHARED else f"Both halves to {five}"
        five, four = (who if who == SHARED else f"to {who}" for who in (five, four))
        return f"{low.name} {five}, Badugi {four}"

    def verdict(ranking: Ranking) -> str:
        return str(Verdict((ranking.value(hands[0]), ranking.value(hands[1]))))

    prizes = award([Pot(4, (0, 1))], dict(enumerate(hands)), rules.rankings)
    takers = [[names[p.seat] for p in prizes if p.ranking is r] for r in rules.rankings]
    five, four = (who[0] if len(who) == 1 else SHARED for who in takers)
    if SHARED in (five, four) and level < 3:
        return None
    both = f"{verdict(low)} {verdict(badugi)}"
    if low is DEUCE_TO_SEVEN:
        aces = answer(best(_ace_low_with_runs), best(BADUGI_LOW.key))
        runs = answer(best(lambda h: sorted(map(low.rank, h), reverse=True)), four)
        wrong = [
            Slip(aces, "aces-low-always", f"In {rules.name} the ace is high in both halves."),
            Slip(runs, "runs-never-count", "In 2-7 low they count against a hand."),
        ]
    else:
        aces = answer(best(_high_ace_low), best(BADUGI_ACE_HIGH.key))
        runs = answer(best(lambda h: (_is_run(low.key(h)[1]), low.key(h))), four)
        wrong = [
            Slip(aces, "aces-high", f"In {rules.name} the ace is low in both halves."),
            Slip(runs, "runs-count", "In A-5 low they are ignored."),
        ]
    unsuited = best(lambda h: sorted(map(badugi.rank, h))[3::-1])
    wrong.append(Slip(answer(five, unsuited), "suits-ignored", verdict(badugi)))
    if (
        level > 1
        and {slip.text for slip in wrong[:2]} == {answer(five, four)}
        and rng.random() < 0.8
    ):
        return None  # Mostly, let an ace or a run matter.
    other = {names[0]: names[1], names[1]: names[0], SHARED: SHARED}
    wrong += [
        Slip(answer(five, five), "low-takes-both", verdict(badugi)),
        Slip(answer(four, four), "badugi-takes-both", verdict(low)),
        Slip(answer(other[five], other[four]), "high-wins", both),
    ]
    if five == four:
        wrong.append(Slip(answer(five, other[four]), "no-scoop", verdict(badugi)))
        wrong.append(Slip(answer(other[five], four), "no-scoop", verdict(low)))
    lines = [f"{name} shows {bracketed(hand)}" for name, hand in zip(names, hands, strict=True)]
    text = "\n".join([f"The game is {rules.name}.", *lines, "Who gets each half of the pot?"])
    explanation = " ".join(
        f"{sentence(r.name)}: {names[0]} has {r.value(hands[0])} and {names[1]} has "
        f"{r.value(hands[1])}."
        for r in rules.rankings
    )
    return Draft(text, answer(five, four), explanation, wrong)


def _is_run(ranks: Sequence[int]) -> bool:
    """The hands of this drill have no pairs."""
    return max(ranks) - min(ranks) == 4


def _ace_low_with_runs(hand: Hand) -> Any:
    ranks = ACE_TO_FIVE.key(hand)[1]
    return len({card.suit for card in hand}) == 1, _is_run(ranks), ranks


def _high_ace_low(hand: Hand) -> Any:
    return sorted(map(DEUCE_TO_SEVEN.rank, hand))[4::-1]
