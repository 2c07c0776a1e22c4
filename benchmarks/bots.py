"""How well `solid` plays, and how fast: `python -m benchmarks.bots [DEALS]`.

Every figure comes from the real engine. The strangers below are not in the tuning field.
"""

import sys
from collections import Counter

from badugi_lessons import BADUGI, Call, Check, Draw, Fold, Limit, RaiseTo, bots, evaluate, simulate
from badugi_lessons.game.engine.events import Drew

from .timing import report, seconds

SEED = 2024


def _passive(view):
    return Call() if view.legal.to_call else Check()


def _attack(view):
    legal = view.legal
    return RaiseTo(legal.max_raise_to) if legal.max_raise_to else _passive(view)


def by_the_book(view, rng):
    """Opens the conventional hands, bets when a card ahead, and calls with a live draw."""
    value, legal = evaluate(view.hand), view.legal
    made, top = value.size == 4, value.ranks[0]
    if legal.drawing:
        rough = not made and top > 8 and view.draws_left > 1
        return Draw([*value.dead, *value.cards[: int(rough)]])
    playable = made or (value.size == 3 and top <= 9) or (value.size == 2 and top <= 4)
    if view.street == 0:
        if (made and top <= 9) or (playable and max(view.bets) <= view.rules.big_blind):
            return _attack(view)
        return _passive(view) if playable or not legal.to_call else Fold()
    theirs = min(view.drew[seat][-1] for seat in view.opponents)
    if legal.to_call:
        if made and top <= 7:
            return _attack(view)
        bluff_catcher = value.size == 3 and top <= 6 and theirs > 0
        return Call() if (playable and view.draws_left) or made or bluff_catcher else Fold()
    ahead = view.drew[view.seat][-1] < theirs and view.draws_left
    return _attack(view) if ahead or (made and (theirs or top <= 9)) else Check()


def bully(view, rng):
    """Plays by the book, but bets whenever nobody else has."""
    unopened = not view.legal.drawing and max(view.bets) <= view.rules.big_blind * (not view.street)
    return _attack(view) if unopened else by_the_book(view, rng)


def snowman(view, rng):
    """A bully who never takes a card after the first draw."""
    return Draw() if view.legal.drawing and view.street > 1 else bully(view, rng)


def pusher(view, rng):
    """Heads-up only. Raises every button, keeps betting, and snows at the last draw."""
    value, legal = evaluate(view.hand), view.legal
    made, three, top = value.size == 4, value.size == 3, value.ranks[0]
    if view.street == 0:
        reraise = max(view.bets) == 2 * view.rules.big_blind and (made or (three and top <= 6))
        return _attack(view) if max(view.bets) <= view.rules.big_blind or reraise else Call()
    theirs = view.drew[1 - view.seat][-1:]
    if legal.drawing:
        if made or (view.street == 3 and theirs != (0,) and (not three or top > 6)):
            return Draw()
        return Draw([*value.dead, *value.cards[: int(top > 9 and view.draws_left > 1)]])
    mine, theirs = view.drew[view.seat][-1], theirs[0]
    if not legal.to_call:
        pushes = theirs and mine <= theirs + 1 and (view.draws_left or not mine or not 5 < top <= 8)
        return _attack(view) if pushes or (made and (theirs or top <= 9)) else Check()
    if made and top <= 8:
        return _attack(view)
    catches = three and top <= (9 if view.draws_left else 6 * bool(theirs))
    return Call() if made or catches or (view.street == 1 and top <= 5 and theirs) else Fold()


def sheriff(view, rng):
    """Plays by the book, but calls down with any three-card hand."""
    action = by_the_book(view, rng)
    return Call() if action == Fold() and evaluate(view.hand).size == 3 else action


def dice(view, rng):
    """Draws to its counting cards, and bets at random."""
    if view.legal.drawing:
        return Draw(evaluate(view.hand).dead)
    weak = Fold() if view.legal.to_call else Check()
    return rng.choices([_attack(view), _passive(view), weak], [3, 6, 1])[0]


OURS = (bots.caller, bots.maniac, bots.rock, bots.steady)
STRANGERS = (by_the_book, bully, snowman, sheriff, dice)
LEAST = {bots.caller: 40, bots.maniac: 30}


def win_rates(deals):
    for limit in Limit:
        rules = BADUGI.but(limit=limit)
        for players in (2, 6):
            others = OURS + (STRANGERS if limit is not Limit.HALF_POT or players == 2 else ())
            for other in others + (pusher,) * (players == 2):
                least = LEAST.get(other) if (limit, players) == (Limit.FIXED, 2) else None
                length = deals if other in OURS or players == 2 else deals // 3
                match = simulate([bots.solid] + [other] * (players - 1), length, SEED, rules)
                rate, margin = match.win_rates[0], match.margins[0]
                report(
                    f"solid against {other.__name__}, {players} seats, {limit.value}",
                    f"{rate:+.0f} ± {margin:.0f} big bets per 100 deals, over {length:,}",
                    f"{least} or more" if least else "above its margin",
                    rate >= least if least else rate > margin,
                )


def disguise(deals):
    """In heads-up play against itself, how often each action hides the hand behind it."""
    seen = Counter()
    for number in range(1, 2 * deals, 2):
        deal = bots.replay([bots.solid, bots.solid], number, SEED)
        for before, action in zip(deal.steps(), deal.actions, strict=False):
            seat, made = before.to_act, evaluate(before.hands[before.to_act]).size == 4
            drew = [len(e.new) for e in before.events if isinstance(e, Drew) and e.seat == seat]
            if action == Draw():
                seen["stands pat", not made] += 1
            if isinstance(action, Draw) and made and evaluate(before.hands[seat]).ranks[0] >= 12:
                seen["comes to a draw with a queen or king badugi", bool(action.cards)] += 1
            if before.street == 3 and isinstance(action, RaiseTo) and not before.legal.to_call:
                top = evaluate(before.hands[seat]).ranks[0]
                weak = not made and (
                    top >= 8 or not drew[-1] or evaluate(before.hands[seat]).size < 3
                )
                seen["bets the last round", weak] += 1
            if action == Check() and before.street and seat == 0 and drew[-1]:
                seen["checks first after drawing", made] += 1
    for doing, hidden in [
        ("stands pat", "it is a snow"),
        ("comes to a draw with a queen or king badugi", "it breaks it"),
        ("bets the last round", "it is a snow or holds a three-card eight or worse"),
        ("checks first after drawing", "it has a badugi"),
    ]:
        share = seen[doing, True] / (seen[doing, True] + seen[doing, False])
        report(f"When solid {doing}, {hidden}", f"{share:.0%}", "2% to 40%", 0.02 <= share <= 0.4)


def speed():
    quick = seconds(lambda: simulate([bots.steady] * 2, 500, 1), 3)
    slow = seconds(lambda: simulate([bots.solid] * 2, 500, 1), 3)
    measured = f"{500 / slow:,.0f} heads-up deals a second, {slow / quick:.1f} times steady's time"
    report("solid against itself", measured, "at most 3 times", slow <= 3 * quick)


def main(deals=12_000):
    speed()
    disguise(deals // 4)
    win_rates(deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
