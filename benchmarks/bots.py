"""How well `solid` plays, and how fast: `python -m benchmarks.bots [DEALS]`.

Every figure comes from the real engine. The strangers below are not in the tuning field.
"""

import sys
from collections import Counter
from itertools import product

from badugi_lessons import BADUGI, Call, Check, Draw, Fold, Limit, RaiseTo, bots, evaluate, simulate

from .timing import report, seconds

SEED = 2024


def _check_or_call(view):
    return Call() if view.legal.to_call else Check()


def _check_or_fold(view):
    return Fold() if view.legal.to_call else Check()


def _bet_or_raise(view):
    legal = view.legal
    return RaiseTo(legal.max_raise_to) if legal.max_raise_to else _check_or_call(view)


def _holds(view, size, max_top=13):
    """Return whether exactly `size` cards count, with none of them above `max_top`."""
    value = evaluate(view.hand)
    return value.size == size and value.ranks[0] <= max_top


def _nobody_has_bet(view):
    blind = view.rules.big_blind if view.street == 0 else 0
    return max(view.bets) <= blind


def _draw(view, max_top):
    """Throw the dead cards. Before the last draw, also throw a top card above `max_top`."""
    value = evaluate(view.hand)
    if value.size < 4 and value.ranks[0] > max_top and view.draws_left > 1:
        return Draw([*value.dead, value.cards[0]])
    return Draw(value.dead)


def _fewest_drawn(view):
    """Return the fewest cards that an opponent took at their last draw."""
    return min(view.drew[seat][-1] for seat in view.opponents)


def _is_worth_a_bet(view):
    """Return whether it holds a good badugi, or any badugi while the opponents are drawing."""
    return _holds(view, 4, max_top=13 if _fewest_drawn(view) else 9)


def _is_playable(view):
    return _holds(view, 4) or _holds(view, 3, max_top=9) or _holds(view, 2, max_top=4)


def by_the_book(view, rng):
    """Open the conventional hands, bet when a card ahead, and call with a live draw."""
    if view.legal.drawing:
        return _draw(view, max_top=8)
    if view.street == 0:
        if _holds(view, 4, max_top=9) or (_is_playable(view) and _nobody_has_bet(view)):
            return _bet_or_raise(view)
        return _check_or_call(view) if _is_playable(view) else _check_or_fold(view)
    if view.legal.to_call:
        return _answer_bet_by_the_book(view)
    is_ahead = view.drew[view.seat][-1] < _fewest_drawn(view) and view.draws_left
    return _bet_or_raise(view) if is_ahead or _is_worth_a_bet(view) else Check()


def _answer_bet_by_the_book(view):
    if _holds(view, 4, max_top=7):
        return _bet_or_raise(view)
    has_live_draw = _is_playable(view) and view.draws_left
    catches_bluffs = _holds(view, 3, max_top=6) and _fewest_drawn(view) > 0
    return Call() if _holds(view, 4) or has_live_draw or catches_bluffs else Fold()


def bully(view, rng):
    """Play by the book, but bet whenever nobody else has."""
    if not view.legal.drawing and _nobody_has_bet(view):
        return _bet_or_raise(view)
    return by_the_book(view, rng)


def snowman(view, rng):
    """Play as the bully does, but never take a card after the first draw."""
    return Draw() if view.legal.drawing and view.street > 1 else bully(view, rng)


def pusher(view, rng):
    """Raise every button, keep betting, and snow at the last draw. It plays only heads-up."""
    if view.street == 0:
        is_strong = _holds(view, 4) or _holds(view, 3, max_top=6)
        reraises = is_strong and max(view.bets) == 2 * view.rules.big_blind
        return _bet_or_raise(view) if _nobody_has_bet(view) or reraises else Call()
    if view.legal.drawing:
        snows = view.street == 3 and _fewest_drawn(view) > 0 and not _holds(view, 3, max_top=6)
        return Draw() if snows else _draw(view, max_top=9)
    if view.legal.to_call:
        return _answer_bet_as_pusher(view)
    return _bet_or_raise(view) if _keeps_pushing(view) or _is_worth_a_bet(view) else Check()


def _keeps_pushing(view):
    own_draw = view.drew[view.seat][-1]
    opponent_draw = _fewest_drawn(view)
    if opponent_draw == 0 or own_draw > opponent_draw + 1:
        return False
    is_middling = 5 < evaluate(view.hand).ranks[0] <= 8
    return view.draws_left > 0 or own_draw == 0 or not is_middling


def _answer_bet_as_pusher(view):
    if _holds(view, 4, max_top=8):
        return _bet_or_raise(view)
    opponent_drew = _fewest_drawn(view) > 0
    if view.draws_left:
        has_good_three = _holds(view, 3, max_top=9)
    else:
        has_good_three = opponent_drew and _holds(view, 3, max_top=6)
    has_early_low = view.street == 1 and opponent_drew and evaluate(view.hand).ranks[0] <= 5
    return Call() if _holds(view, 4) or has_good_three or has_early_low else Fold()


def sheriff(view, rng):
    """Play by the book, but call down with any three-card hand."""
    action = by_the_book(view, rng)
    return Call() if action == Fold() and evaluate(view.hand).size == 3 else action


def dice(view, rng):
    """Draw to the counting cards, and bet at random."""
    if view.legal.drawing:
        return Draw(evaluate(view.hand).dead)
    actions = [_bet_or_raise(view), _check_or_call(view), _check_or_fold(view)]
    return rng.choices(actions, weights=[3, 6, 1])[0]


OURS = (bots.caller, bots.maniac, bots.rock, bots.steady)
STRANGERS = (by_the_book, bully, snowman, sheriff, dice)
HEADS_UP_TARGETS = {bots.caller: 40, bots.maniac: 30}  # At fixed limit, in big bets per 100 deals.


def _opponents(limit, players):
    if players == 2:
        return (*OURS, *STRANGERS, pusher)
    return OURS if limit is Limit.HALF_POT else (*OURS, *STRANGERS)


def win_rates(deals):
    for limit, players in product(Limit, (2, 6)):
        targets = HEADS_UP_TARGETS if (limit, players) == (Limit.FIXED, 2) else {}
        for opponent in _opponents(limit, players):
            length = deals if opponent in OURS or players == 2 else deals // 3
            table = [bots.solid] + [opponent] * (players - 1)
            match = simulate(table, length, SEED, BADUGI.but(limit=limit))
            rate, margin = match.win_rates[0], match.margins[0]
            target = targets.get(opponent)
            report(
                f"solid against {opponent.__name__}, {players} seats, {limit.value}",
                f"{rate:+.0f} ± {margin:.0f} big bets per 100 deals, over {length:,}",
                f"{target} or more" if target else "above its margin",
                rate >= target if target else rate > margin,
            )


# Each is something that `solid` does, and the surprise that may lie behind it.
STANDS_PAT = "stands pat, it is a snow"
DRAWS_WITH_HIGH_BADUGI = "comes to a draw with a queen or king badugi, it breaks it"
BETS_LAST_ROUND = "bets the last round, it is a snow or holds a three-card eight or worse"
CHECKS_FIRST = "checks first after drawing, it has a badugi"


def _surprises(view, action):
    """Yield each case above that an action belongs to, and whether it was the surprise."""
    has_badugi = _holds(view, 4)
    if action == Draw():
        yield STANDS_PAT, not has_badugi
    if isinstance(action, Draw) and has_badugi and not _holds(view, 4, max_top=11):
        yield DRAWS_WITH_HIGH_BADUGI, bool(action.cards)
    if view.street > 0 and not view.legal.drawing:
        yield from _betting_surprises(view, action)


def _betting_surprises(view, action):
    has_badugi = _holds(view, 4)
    took_cards = view.drew[view.seat][-1] > 0
    if view.street == 3 and isinstance(action, RaiseTo) and not view.legal.to_call:
        is_honest = has_badugi or (took_cards and _holds(view, 3, max_top=7))
        yield BETS_LAST_ROUND, not is_honest
    if action == Check() and view.seat == 0 and took_cards:
        yield CHECKS_FIRST, has_badugi


def disguise(deals):
    """Report how often each action hides the hand behind it, in heads-up play against itself."""
    counts = Counter()
    for number in range(1, 2 * deals, 2):
        deal = bots.replay([bots.solid, bots.solid], number, SEED)
        for before, action in zip(deal.steps(), deal.actions, strict=False):
            counts.update(_surprises(before.view(before.to_act), action))
    for case in (STANDS_PAT, DRAWS_WITH_HIGH_BADUGI, BETS_LAST_ROUND, CHECKS_FIRST):
        share = counts[case, True] / (counts[case, True] + counts[case, False])
        report(f"When solid {case}", f"{share:.0%}", "2% to 40%", 0.02 <= share <= 0.4)


def speed():
    steady_time = seconds(lambda: simulate([bots.steady] * 2, 500, 1), 3)
    solid_time = seconds(lambda: simulate([bots.solid] * 2, 500, 1), 3)
    ratio = solid_time / steady_time
    measured = f"{500 / solid_time:,.0f} heads-up deals a second, {ratio:.1f} times steady's time"
    report("solid against itself", measured, "at most 3 times", ratio <= 3)


def main(deals=12_000):
    speed()
    disguise(deals // 4)
    win_rates(deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
