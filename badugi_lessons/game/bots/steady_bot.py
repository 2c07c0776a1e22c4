"""A plain, honest opponent for every game: it bets what it has, and never bluffs."""

from collections.abc import Sequence
from random import Random

from badugi_lessons._util import must_be
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View, events as ev
from badugi_lessons.game.ranking import Ranking

from .running import check_view

# How good a hand is, from 0 to 1, by the number of cards it still needs.
_BY_NEED = (0.98, 0.64, 0.42, 0.22, 0.1, 0.0)


def steady(view: View, rng: Random) -> Action:
    """Draw to low cards; bet when ahead of what the others show; call when the price is right.

    >>> from badugi_lessons import Deal
    >>> steady(Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    check_view(view)
    legal, rankings = view.legal, view.rules.rankings
    if legal.drawing:
        return Draw(view.hand.without(keep(view.hand, rankings, view.draws_left)))
    hand = (*view.hand, *view.shared)
    grades = [_grade(hand, ranking) for ranking in rankings]
    mine = (max(grades) + sum(grades) / len(grades)) / 2  # Half a pot is worth playing for.
    must_be(hasattr(rng, "uniform"), rng, "rng", "a random.Random")
    lead = mine - _threat(view) + rng.uniform(-0.02, 0.02)
    if lead > (0.1 if legal.to_call else 0) and legal.min_raise_to and legal.max_raise_to:
        wanted = max(view.bets) + (view.pot + legal.to_call) * 2 // 3
        return RaiseTo(min(legal.max_raise_to, max(legal.min_raise_to, wanted)))
    if not legal.to_call:
        return Check()
    if view.street == 0 and not any(isinstance(event, ev.Raised) for event in view.events):
        return Call() if lead > -0.04 - 0.1 * bool(view.bets[view.seat]) else Fold()
    price = legal.to_call / (view.pot + legal.to_call)
    last_round = view.street == len(view.rules.streets) - 1
    return (
        Call() if lead > 0.6 * price - (0.24 if last_round or not view.street else 0.34) else Fold()
    )


def keep(hand: Hand, rankings: Sequence[Ranking], draws_left: int) -> Hand:
    """The cards worth keeping: a made hand, or else the low cards that work together."""
    values = [ranking.value(hand) for ranking in rankings]
    if rankings[0].size == 4:
        counting = values[0].cards
        if len(counting) == 4 or draws_left == 1:
            return counting
        return Hand(card for card in counting if rankings[0].rank(card) <= 8 + len(counting) // 3)
    low = rankings[0]
    good_enough = _best_top(low) + 2 + (draws_left == 1)
    made = values[0].key[0] == 0 and values[0].ranks[0] <= good_enough
    if made and all(value.size >= 3 for value in values):
        return hand
    for_badugi = [card for value in values[1:] for card in value.cards]
    if len(for_badugi) == 4 and values[1].ranks[0] <= 9:
        return Hand(for_badugi)
    ordered = sorted(hand, key=lambda card: card not in for_badugi)
    return Hand(_low_cards(ordered, low)[:4])


def _best_top(ranking: Ranking) -> int:
    """The top card of the best hand."""
    return ranking.size + ranking.ace_high * (2 if ranking.size == 5 else 1)


def _low_cards(cards: Sequence[Card], ranking: Ranking) -> list[Card]:
    """One card of each rank up to eight, lowest first."""
    by_rank = {ranking.rank(card): card for card in reversed(cards)}
    return [by_rank[rank] for rank in sorted(by_rank) if rank <= 8]


def _grade(cards: Sequence[Card], ranking: Ranking) -> float:
    value = ranking.value(cards)
    if value.key[0] == 0 and value.size == ranking.size:
        made = _BY_NEED[0] - 0.036 * (value.ranks[0] - _best_top(ranking))
        return made if ranking.size == 4 else made - 0.02 * max(0, value.ranks[0] - 8)
    useful = _low_cards(value.cards if ranking.size == 4 else cards, ranking)[: ranking.size - 1]
    top = ranking.rank(useful[-1]) if useful else 8
    return _BY_NEED[ranking.size - len(useful)] - 0.02 * (top - _best_top(ranking) + 1)


def _threat(view: View) -> float:
    """The grade of the best hand that the others seem to hold."""
    raises = 0
    for event in reversed(view.events):
        if isinstance(event, ev.StreetBegan):
            break
        raises += isinstance(event, ev.Raised)
    if view.street == 0:
        seeming = 0.38 if view.rules.hand_size != 5 else 0.47
    elif view.rules.draws:
        fewest = min(view.drew[seat][-1] for seat in view.opponents)
        seeming = (0.72, 0.56, 0.46)[min(fewest, 2)] + 0.06 * (view.rules.hand_size - 4)
    else:  # In stud, credit each opponent with two good cards face down.
        low = view.rules.rankings[0]
        showing = max(len(_low_cards(view.up[seat], low)) for seat in view.opponents)
        seeming = (0.2, 0.36, 0.56, 0.76, 0.82)[showing]
    return seeming + 0.07 * raises + 0.015 * (len(view.opponents) - 1) * bool(view.street)
