"""Drills on the draw: what to throw, how many cards help, and what a draw gives away."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import comb
from random import Random

from badugi_lessons._util import NUMBERS, listed
from badugi_lessons.game.cards import DECK, SUIT_NAMES, SUITS, Card, Hand, bracketed
from badugi_lessons.game.ranking import BADUGI_LOW, Key, Value, rank_name, with_article

from .comparing import left_out, one_way, slips
from .draft import Draft, Slip, players
from .misconceptions import Cards, legal_sets, misreadings, sized, tricky

PAT = "Nothing: stand pat"


def _goal(top: int) -> str:
    return f"{with_article(top)} badugi or better"


def chance(hand: Hand, kept: Cards, top: int) -> Fraction:
    """The chance that one draw to `kept` ends in a badugi with no card above `top`."""
    if not legal_sets(kept, len(kept)) or any(card.rank > top for card in kept):
        return Fraction(0)
    ways = Counter([frozenset(card.suit for card in kept)])  # By the suits filled so far.
    for rank in sorted(set(range(1, top + 1)) - {card.rank for card in kept}):
        free = {card.suit for card in DECK[4 * rank - 4 : 4 * rank] if card not in hand}
        for filled, number in list(ways.items()):
            for suit in free - filled:
                ways[filled | {suit}] += number
    return Fraction(ways[frozenset(SUITS)], comb(48, 4 - len(kept)))


def best_discard(rng: Random, level: int) -> Draft | None:
    if level == 3:
        return _discard_for_a_goal(rng)
    value = tricky(rng, level if level == 1 else rng.choice((2, 3)), rng.randint(6, 13))
    # Only hands that nobody would break: a low badugi, or a low draw to one.
    if value.size == 1 or value.ranks[0] > {4: 8, 3: 7, 2: 4}[value.size] or not one_way(value):
        return None
    wrong = slips(value, lambda kept: left_out(value, kept, PAT))
    if value.size == 4:
        why = "But you may stand pat, and a new card would most likely spoil this badugi."
        wrong.insert(0, Slip(bracketed(value.cards[:1]), "must-draw", why))
    text = (
        f"You hold {bracketed(value.hand)} at the first draw.\n"
        "You want to keep the best hand that you have, and replace the rest. What do you throw?"
    )
    right = left_out(value, value.cards, PAT)
    return Draft(text, right, value.explain(), wrong, 3 if value.size < 4 else 2)


def _discard_for_a_goal(rng: Random) -> Draft | None:
    value, top = sized(rng, rng.choice((2, 3, 3, 4, 4))), rng.randint(6, 10)
    usable = [card for card in value.hand if card.rank <= top]
    sets = [kept for size in range(5) for kept in legal_sets(usable, size)]
    chances = {kept: chance(value.hand, kept, top) for kept in sets}
    best = max(sets, key=chances.__getitem__)
    if len(best) < 2 or list(chances.values()).count(chances[best]) > 1:
        return None
    usual = "never-break" if value.size == 4 else "only-dead-cards"
    beliefs: list[tuple[str, Cards]] = [(usual, value.cards)]
    beliefs += [("must-draw", value.cards[1:])] * (len(best) == 4)
    wrong = []
    for belief, kept in [*beliefs, *misreadings(value)]:
        odds = chance(value.hand, kept, top)
        why = f"It gets there {float(odds):.1%} of the time." if odds else "It cannot get there."
        wrong.append(Slip(left_out(value, kept, PAT), belief, why))
    text = (
        f"You hold {bracketed(value.hand)} at the last draw, and have seen no other cards.\n"
        f"You need {_goal(top)}. Which discard gives the best chance of it?"
    )
    explanation = (
        f"You have {value} already."
        if len(best) == 4
        else f"Keep {Hand(best).label}: they do not clash, and none is above the {rank_name(top)}. "
        f"The draw gets there {float(chances[best]):.1%} of the time, more than any other."
    )
    return Draft(text, left_out(value, best, PAT), explanation, wrong)


def count_outs(rng: Random, level: int) -> Draft | None:
    breaking = level > 1 and rng.random() < 0.5
    value = sized(rng, 4 if breaking else 3)
    kept = Hand(value.cards[-3:])
    top = 13 if level < 3 and rng.random() < 0.3 else rng.randint(6, 11)
    if kept[0].rank > top or (breaking and value.ranks[0] <= min(top, 9)):
        return None
    seen = list(value.hand)
    bar: Key = (0, (top, 14))  # An out makes a hand that is better than this.
    goal = f"give you {'a badugi' if top == 13 else _goal(top)}"
    throw = "break it by throwing" if breaking else "throw"
    text = f"You hold {bracketed(value.hand)} and {throw} {bracketed(value.hand.without(kept))}."
    if level == 3:
        rival = sized(rng, 4, top, seen)
        if value.beats(rival) or value == rival:
            return None
        seen, bar, goal = [*seen, *rival.hand], rival.key, "give you the better hand"
        text += f"\nYour opponent stands pat, and has let you see {bracketed(rival.hand)}."
    unseen = [card for card in DECK if card not in seen]
    [suit] = set(SUITS) - {card.suit for card in kept}
    in_suit = [card for card in DECK if card.suit == suit]

    def wins(card: Card) -> bool:
        return BADUGI_LOW.key([*kept, card]) < bar

    def low_enough(card: Card) -> bool:
        return tuple(sorted((c.rank for c in (*kept, card)), reverse=True)) < bar[1]

    def slip(belief: str, cards: Cards, test: Callable[[Card], bool], why: str) -> Slip:
        counted = [card for card in cards if test(card)]
        odd = Hand(sorted(set(counted) ^ set(outs), key=lambda card: card.index)[:3])
        return Slip(str(len(counted)), belief, why.format(odd.label))

    outs = Hand(card for card in unseen if wins(card))
    if not outs:
        return None
    left, ranks = [c for c in in_suit if c in unseen], [card.rank for card in kept]
    ace = "aces-high" if top < 13 or level == 3 else "ace-left-out"
    pairs = "But {} would pair a card that you keep."
    suits = "But cards such as {} would share a suit with one that you keep."
    wrong = [
        slip("seen-cards-return", in_suit, wins, "But you have seen {}, which cannot come."),
        slip("thirteen-outs" if top == 13 else "pairs-count", left, low_enough, pairs),
        slip(
            "any-badugi-wins",
            left,
            lambda c: c.rank not in ranks,
            "But {} would not be low enough.",
        ),
        slip("suits-ignored", unseen, lambda c: c.rank not in ranks and low_enough(c), suits),
        slip(ace, outs, lambda card: card.rank > 1, "But the ace is low, so {} is an out."),
        slip("high-cards-dead", outs, lambda card: card.rank <= 8, "But {} would do as well."),
    ]
    if level < 3 and top < 13:
        wrong.append(slip("target-excluded", outs, lambda c: c.rank < top, "But {} is an out."))
    low, labels = " and that is low enough" * (top < 13), (card.label for card in outs)
    explanation = (
        f"You need one of the {SUIT_NAMES[suit]} that you have not seen, that does not pair your "
        f"hand{low}: {listed(labels, 'or')}."
    )
    return Draft(f"{text}\nHow many cards {goal}?", str(len(outs)), explanation, wrong)


def read_the_draw(rng: Random, level: int) -> Draft | None:
    [name] = players(rng, 1)

    def dealt() -> Value:
        roll = rng.random()
        return sized(rng, 4 if roll < 0.2 else 2) if roll < 0.4 else tricky(rng, level)

    value = dealt()
    if value.size == 1:
        return None
    drawn, wrong, offered = 4 - value.size, list[Slip](), set()
    for _ in range(30):
        other = dealt()
        beliefs = [belief for belief, cards in misreadings(other) if len(cards) == value.size]
        beliefs += ["drawn-is-kept"] * (other.size == drawn)
        if beliefs and other.size != value.size and other.hand not in offered:
            offered.add(other.hand)
            why = f"But it is {other}, so {name} would {_draws(4 - other.size)}."
            wrong.append(Slip(bracketed(other.hand), rng.choice(beliefs[:2]), why))
        if len(wrong) == 3:
            text = (
                f"{name} always keeps the cards that count, and throws the rest.\n"
                f"With which of these hands would {name} {_draws(drawn)}?"
            )
            explanation = f"{value.explain()} So {name} would {_draws(drawn)}."
            return Draft(text, bracketed(value.hand), explanation, wrong)
    return None


def _draws(number: int) -> str:
    return f"draw {NUMBERS[number]}" if number else "stand pat"
