"""Answers a drill from its words alone, with neither the evaluator nor the engine."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
NUMBERS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
]
OVER = "Nobody: the round is over"


def hands(text):
    return [cards.split() for cards in re.findall(r"\[(.*?)\]", text)]


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def ranks(cards, ace=1):
    return sorted((RANKS.index(c[0]) + 1 if c[0] != "A" else ace for c in cards), reverse=True)


def all_count(cards):
    return len({c[0] for c in cards}) == len({c[1] for c in cards}) == len(cards)


def badugi(cards, ace=1):
    for size in (4, 3, 2, 1):
        if sets := [ranks(s, ace) for s in combinations(cards, size) if all_count(s)]:
            return -size, min(sets)
    return 0, []


def showdown(text):
    """Each player's name and cards."""
    return {line.split()[0]: hands(line)[0] for line in text.splitlines() if "[" in line}


def best(shown, key=badugi):
    keys = {name: key(cards) for name, cards in shown.items()}
    return [name for name in shown if keys[name] == min(keys.values())]


def street(text):
    found = re.search("(first|second|third) draw", text)
    return ["first", "second", "third"].index(found[1]) + 1 if found else 0


def goal(text):
    found = re.search(r"(\w+) badugi or better", text)
    return NUMBERS.index(found[1]) if found else 13


def kept(text, option):
    return [card for card in hands(text)[0] if card not in option]


def name_the_hand(text, option):
    size, order = badugi(hands(text)[0])
    kind = "Badugi" if size == -4 else f"{NUMBERS[-size].capitalize()}-card"
    return option == f"{kind} {'-'.join(RANKS[rank - 1] for rank in order)}"


def dead_card(text, option):
    rest = kept(text, hands(option + "[]")[0])
    return all_count(rest) and badugi(rest) == badugi(hands(text)[0])


def who_wins(text, option):
    names = best(showdown(text))
    return option == (f"{names[0]} wins" if len(names) == 1 else "They split the pot")


def order_hands(text, option):
    keys = [badugi(showdown(text)[name]) for name in option.split(", ")]
    return keys == sorted(keys)


def best_discard(text, option):
    if "first draw" in text:
        return dead_card(text, option)
    hand, top = hands(text)[0], goal(text)

    def chance(keep):
        if not all_count(keep) or any(rank > top for rank in ranks(keep)):
            return 0
        pool = [card for card in DECK[: 4 * top] if card not in hand and all_count([*keep, card])]
        good = sum(map(all_count, combinations(pool, 4 - len(keep))))
        return Fraction(good, comb(48, 4 - len(keep)))

    mine = kept(text, hands(option + "[]")[0])
    if len(mine) < 2 or not (score := chance(mine)):
        return False
    # For speed, drawing four is not tried, and drawing three only against drawing two.
    sets = [
        s for size in (4, 3, 2, 1) for s in combinations(hand, size) if size > 1 or len(mine) < 3
    ]
    return all(chance(keep) <= score for keep in sets)


def count_outs(text, option):
    hand, thrown, *rival = hands(text)
    bar = badugi(rival[0]) if rival else (-4, [goal(text), 99])
    unseen = set(DECK).difference(hand, *rival)
    keep = kept(text, thrown)
    outs = [c for c in unseen if all_count([*keep, c]) and (-4, ranks([*keep, c])) < bar]
    return int(option) == len(outs)


def read_the_draw(text, option):
    drawn = 0 if "stand pat" in text else NUMBERS.index(re.search(r"draw (\w+)\?", text)[1])
    return 4 + badugi(hands(option)[0])[0] == drawn


def order_of_play(text, option):
    scene, ask = text.split("\n")
    draws, at = 1 if "single-draw" in scene else 3, street(ask)
    if "dealt in all" in ask:
        return int(option) == 4 * (scene.count(",") + 2)
    if "How many" in ask or "how many" in ask:
        left = 4 if "in the hand" in ask else draws - at + ("betting rounds" in ask)
        return int(option) == left
    if "everyone but" in ask:
        return option.endswith("with any cards")
    if "just ended" in ask:
        return option == "A betting round"
    following = ["The first draw", "The second draw", "The third draw"][:draws]
    return option == [*following, "The showdown"][at]


def deeds(text):
    return re.findall(r"(\w+) (folds|checks|calls|bets|raises)(?: to)? ?(\d*)", text)


def whose_turn(text, option):
    seats = re.findall("[A-Z][a-z]+", text.split(" sit ")[0])
    button = seats.index(re.search(r"(\w+) has the button", text)[1])
    earlier = re.search(r"button\. (.*) folded earlier", text)
    out = set(re.findall(r"\w+", earlier[1])) if earlier else set()

    def clockwise(first):
        ring = [seats[(first + n) % len(seats)] for n in range(len(seats))]
        return [name for name in ring if name not in out]

    queue = clockwise(button + (1 if street(text) else 0 if len(seats) == 2 else 3))
    for name, deed, _ in deeds(text):
        assert queue.pop(0) == name
        if deed == "folds":
            out.add(name)
        elif deed in ("bets", "raises"):
            queue = clockwise(seats.index(name))[1:]
    return option == (queue[0] if queue else OVER)


def on_the_table(text, step=0):
    """What each player has put in during this round."""
    put = Counter()
    if posts := re.search(r"(\w+) posts the small blind and (\w+)", text):
        amounts = numbers(re.search(r"blinds of \d+ and \d+", text)[0])
        put.update(dict(zip(posts.groups(), amounts, strict=True)))
    for name, deed, amount in deeds(text.split("\n")[1]):
        if deed in ("calls", "bets", "raises"):
            put[name] = int(amount or max(put.values(), default=0) + step * (deed != "calls"))
    return put


def what_to_bet(text, option):
    size = numbers(text)[street(text) > 1]
    put = on_the_table(text, size)
    bet = max(put.values(), default=0)
    call = bet - put[re.search(r"for (\w+)\?", text)[1]]
    if bet == 4 * size:
        return option == f"Fold or call {call}"
    more = f"raise to {bet + size}" if bet else f"bet {size}"
    return option == (f"Fold, call {call} or {more}" if call else f"Check or {more}")


def pot_raise(text, option):
    put, earlier = on_the_table(text), re.search(r"earlier rounds is (\d+)", text)
    put[re.search(r"(\w+) has plenty", text)[1]] = bet = max(put.values())
    pot = put.total() + (int(earlier[1]) if earlier else 0)
    return int(option) == bet + pot / (2 if "half-pot" in text else 1)


def side_pots(text, option):
    paid = {name: int(n) for name, n in re.findall(r"(\w+) (?:put in|is all-in for) (\d+)", text)}
    shown, won, below = showdown(text), Counter(), 0
    for level in sorted(set(paid.values())):
        names = best({name: cards for name, cards in shown.items() if paid[name] >= level})
        layer = (level - below) * sum(chips >= level for chips in paid.values())
        won.update(dict.fromkeys(names, Fraction(layer, len(names))))
        below = level
    return {name: int(n) for name, n in re.findall(r"(\w+) (\d+)", option)} == won


def each_half(text, option):
    ace = 14 if "Badeucey" in text else 1

    def low(cards):
        order = ranks(cards, ace)[-5:]
        assert len(set(order)) == 5
        if ace == 1:
            return order
        return len({card[1] for card in cards}) == 1, order[0] - order[4] == 4, order

    takers = [best(showdown(text), key) for key in (low, lambda cards: badugi(cards, ace))]
    five, four = ("shared" if len(names) > 1 else f"to {names[0]}" for names in takers)
    if five == four:
        return option == f"Both halves {five}"
    return option.endswith(f"low {five}, Badugi {four}")


def is_about(option, share):
    return abs(Fraction(option.rstrip("%")) - 100 * share - Fraction(1, 10**6)) < Fraction(1, 20)


def draw_chance(text, option):
    held, *shown = hands(text)
    kept = max(
        combinations(held, 3),
        key=lambda cards: (all_count(cards), [-rank for rank in ranks(cards)]),
    )
    unseen = [card for card in DECK if card not in [*held, *(shown[0] if shown else [])]]
    hits = [all_count([*kept, card]) for card in unseen]
    deals = list(combinations(hits, 2 if "two draws" in text else 1))
    return is_about(option, Fraction(sum(map(any, deals)), len(deals)))


def value_of_a_call(text, option):
    bet, pot = numbers(text)[:2]
    wins, out_of = re.search(r"win (\d+)(?: times? in (\d+))?", text).groups("100")
    gain = Fraction(int(wins), int(out_of)) * (pot + bet) - bet
    amount = re.search(r"[\d.]+", option)
    return gain == (Fraction(amount[0]) * (-1 if "loses" in option else 1) if amount else 0)


def read_the_bet(text, option):
    if text.startswith("In 100"):
        _, made, bluffs = numbers(text)
    else:
        hits, *bet_rate, bluff_rate = numbers(text)
        made, bluffs = hits * (bet_rate or [100])[0], (100 - hits) * bluff_rate
    return is_about(option, Fraction(made, made + bluffs))


def right_options(kind, question):
    """For each option, whether it is right."""
    texts = [option.text for option in question.options]
    if kind == "best-of-four":
        winners = best({text: hands(text)[0] for text in texts})
        return [text in winners for text in texts]
    solve = globals()[kind.removeprefix("half-").replace("-", "_")]
    return [solve(question.text, text) for text in texts]
