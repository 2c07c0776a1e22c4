"""A plain, honest opponent for every game: it bets what it has, and never bluffs.

It grades its own hand from 0 to 1, guesses the grade of the best opposing hand from what it has
seen, and acts on the difference, which is called its lead.
"""

from collections.abc import Sequence
from random import Random

from badugi_lessons._util import check_argument
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.engine.events import Raised, StreetBegan
from badugi_lessons.game.ranking import Ranking, Value

from .bot_runner import check_view

_MAX_LOW_RANK = 8  # A card above this is not worth drawing to.

# A hand's grade starts from how many cards it still needs, and drops as its top card rises.
_GRADE_BY_CARDS_NEEDED = (0.98, 0.64, 0.42, 0.22, 0.1, 0.0)
_MADE_HAND_DROP_PER_RANK = 0.036
_DROP_PER_RANK = 0.02

# The grade that the opponents are credited with.
_FIRST_ROUND_THREAT = 0.38
_FIRST_ROUND_THREAT_WITH_FIVE_CARDS = 0.47
_THREAT_BY_CARDS_DRAWN = (0.72, 0.56, 0.46)  # For none, one, and two or more.
_THREAT_OF_FIFTH_CARD = 0.06
_THREAT_BY_LOW_UP_CARDS = (0.2, 0.36, 0.56, 0.76, 0.82)  # These assume two good cards face down.
_THREAT_PER_RAISE = 0.07
_THREAT_PER_EXTRA_OPPONENT = 0.015

# The lead that each action needs. A negative lead means that the bot is behind.
_LEAD_TO_RAISE = 0.1
_LEAD_TO_LIMP = -0.04
_BLIND_DISCOUNT = 0.1  # A seat that has posted a blind comes in with this much less.
_LEAD_PER_POT_ODDS = 0.6
_CALL_DISCOUNT_IN_MIDDLE_ROUNDS = 0.34
_CALL_DISCOUNT_IN_FIRST_OR_LAST_ROUND = 0.24
_LEAD_NOISE = 0.02


def steady(view: View, rng: Random) -> Action:
    """Draw to low cards, bet when ahead of what the others show, and call when the price is right.

    >>> from badugi_lessons import Deal
    >>> steady(Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    check_view(view)
    legal = view.legal
    if legal.drawing:
        kept_cards = cards_to_keep(view.hand, view.rules.rankings, view.draws_left)
        return Draw(view.hand.without(kept_cards))
    check_argument(hasattr(rng, "uniform"), rng, "rng", "a random.Random")
    lead = _own_grade(view) - _threat(view) + rng.uniform(-_LEAD_NOISE, _LEAD_NOISE)
    lead_to_bet_or_raise = _LEAD_TO_RAISE if legal.to_call else 0
    if lead > lead_to_bet_or_raise and legal.min_raise_to and legal.max_raise_to:
        two_thirds_of_pot = (view.pot + legal.to_call) * 2 // 3
        amount = max(view.bets) + two_thirds_of_pot
        return RaiseTo(min(legal.max_raise_to, max(legal.min_raise_to, amount)))
    if not legal.to_call:
        return Check()
    return Call() if lead > _lead_to_call(view) else Fold()


def _lead_to_call(view: View) -> float:
    """Return the smallest lead with which the bot calls."""
    if view.street == 0 and _raises_this_round(view) == 0:
        has_posted = view.bets[view.seat] > 0
        return _LEAD_TO_LIMP - _BLIND_DISCOUNT if has_posted else _LEAD_TO_LIMP
    pot_odds = view.legal.to_call / (view.pot + view.legal.to_call)
    if view.street in (0, len(view.rules.streets) - 1):
        return _LEAD_PER_POT_ODDS * pot_odds - _CALL_DISCOUNT_IN_FIRST_OR_LAST_ROUND
    return _LEAD_PER_POT_ODDS * pot_odds - _CALL_DISCOUNT_IN_MIDDLE_ROUNDS


def cards_to_keep(hand: Hand, rankings: Sequence[Ranking], draws_left: int) -> Hand:
    """Return the cards worth keeping: a made hand, or else the low cards that work together."""
    if rankings[0].size == 4:
        return _keep_for_badugi(rankings[0].value(hand), draws_left)
    return _keep_for_lowball(hand, rankings, draws_left)


def _keep_for_badugi(value: Value, draws_left: int) -> Hand:
    if value.size == 4 or draws_left == 1:
        return value.cards
    max_rank = 9 if value.size == 3 else _MAX_LOW_RANK
    return Hand(card for card in value.cards if value.ranking.rank(card) <= max_rank)


def _keep_for_lowball(hand: Hand, rankings: Sequence[Ranking], draws_left: int) -> Hand:
    """Choose for a five-card low. A second ranking, if there is one, is a Badugi half."""
    low, *badugis = [ranking.value(hand) for ranking in rankings]
    # Stand pat on a low within two ranks of the best one, or within three at the last draw.
    max_top_rank = _best_top_rank(low.ranking) + (3 if draws_left == 1 else 2)
    is_made = low.category == 0 and low.ranks[0] <= max_top_rank
    if is_made and all(badugi.size >= 3 for badugi in badugis):
        return hand
    badugi_cards = [card for badugi in badugis for card in badugi.cards]
    if len(badugi_cards) == 4 and badugis[0].ranks[0] <= 9:
        return Hand(badugi_cards)
    badugi_cards_first = sorted(hand, key=lambda card: card not in badugi_cards)
    return Hand(_low_cards(badugi_cards_first, low.ranking)[:4])


def _best_top_rank(ranking: Ranking) -> int:
    """Return the rank of the top card in the best possible hand."""
    if not ranking.ace_high:
        return ranking.size
    return 7 if ranking.size == 5 else ranking.size + 1  # In 2-7, 6-5-4-3-2 is a straight.


def _low_cards(cards: Sequence[Card], ranking: Ranking) -> list[Card]:
    """Return the first card of each low rank, lowest first."""
    by_rank = {ranking.rank(card): card for card in reversed(cards)}
    return [by_rank[rank] for rank in sorted(by_rank) if rank <= _MAX_LOW_RANK]


def _own_grade(view: View) -> float:
    """Grade the bot's hand. In a split game its better half counts for more than the other."""
    cards = (*view.hand, *view.shared)
    grades = [_grade(cards, ranking) for ranking in view.rules.rankings]
    return (max(grades) + sum(grades) / len(grades)) / 2


def _grade(cards: Sequence[Card], ranking: Ranking) -> float:
    """Return how good the cards are under one ranking, from about 0 to 1."""
    value = ranking.value(cards)
    best_top_rank = _best_top_rank(ranking)
    if value.category == 0 and value.size == ranking.size:
        top_rank = value.ranks[0]
        grade = _GRADE_BY_CARDS_NEEDED[0] - _MADE_HAND_DROP_PER_RANK * (top_rank - best_top_rank)
        if ranking.size != 4:  # A high five-card low is worth less than a high badugi.
            grade -= _DROP_PER_RANK * max(0, top_rank - _MAX_LOW_RANK)
        return grade
    candidates = value.cards if ranking.size == 4 else cards
    useful_cards = _low_cards(candidates, ranking)[: ranking.size - 1]
    top_rank = ranking.rank(useful_cards[-1]) if useful_cards else _MAX_LOW_RANK
    cards_needed = ranking.size - len(useful_cards)
    return _GRADE_BY_CARDS_NEEDED[cards_needed] - _DROP_PER_RANK * (top_rank - best_top_rank + 1)


def _threat(view: View) -> float:
    """Return the grade of the best hand that the opponents seem to hold."""
    threat = _threat_from_cards(view) + _THREAT_PER_RAISE * _raises_this_round(view)
    if view.street > 0:
        threat += _THREAT_PER_EXTRA_OPPONENT * (len(view.opponents) - 1)
    return threat


def _threat_from_cards(view: View) -> float:
    """Return the grade that the opponents' draws or up-cards suggest, before any betting."""
    rules = view.rules
    if view.street == 0:
        return _FIRST_ROUND_THREAT_WITH_FIVE_CARDS if rules.hand_size == 5 else _FIRST_ROUND_THREAT
    if rules.draws:
        fewest_drawn = min(view.drew[seat][-1] for seat in view.opponents)
        threat = _THREAT_BY_CARDS_DRAWN[min(fewest_drawn, 2)]
        return threat + _THREAT_OF_FIFTH_CARD * (rules.hand_size - 4)
    low_up_cards = max(len(_low_cards(view.up[seat], rules.rankings[0])) for seat in view.opponents)
    return _THREAT_BY_LOW_UP_CARDS[low_up_cards]


def _raises_this_round(view: View) -> int:
    """Count the bets and raises since the street began."""
    raises = 0
    for event in reversed(view.events):
        if isinstance(event, StreetBegan):
            break
        if isinstance(event, Raised):
            raises += 1
    return raises
