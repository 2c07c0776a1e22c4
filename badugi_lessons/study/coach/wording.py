"""Puts the coach's actions, numbers and estimates into a learner's words."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from badugi_lessons._util import NUMBER_WORDS, join_words, pluralise
from badugi_lessons.game.cards import DECK, UNKNOWN, Hand, clash
from badugi_lessons.game.engine import Action, Call, Draw, Fold, RaiseTo, Rules, View, events as ev
from badugi_lessons.game.ranking import BADUGI_LOW, rank_name, rank_with_article
from badugi_lessons.study import odds
from badugi_lessons.study.strategy import draw_outcomes, place_of

from .adviser import Adviser, WeighedAction
from .opponent_ranges import RangeEstimate, seen_cards

_FREQUENCY_PHRASES = {
    0.05: "about one time in twenty",
    0.1: "about one time in ten",
    0.2: "about one time in five",
    0.25: "about one time in four",
    1 / 3: "about one time in three",
    0.4: "about two times in five",
    0.5: "about half the time",
    0.6: "about three times in five",
    2 / 3: "about two times in three",
    0.75: "about three times in four",
    0.8: "about four times in five",
    0.9: "about nine times in ten",
    0.95: "nearly always",
}
_HIGHEST_USEFUL_RANK = 10  # A higher card makes a poor badugi, so it is no great loss.
_POSITIONS_AFTER_BLINDS = ["The early seat", "The middle seat", "The cutoff", "The button"]


class DrawProspects(NamedTuple):
    """What drawing to some cards may bring."""

    kept: Hand
    outs: Hand  # The unseen cards that add a counting card and improve the hand.
    unseen_count: int
    improve_chance: float  # The chance of a better hand after the next draw.
    chance_by_last_draw: float  # With three cards kept, the chance of an out in the draws left.

    @classmethod
    def of(cls, view: View, draw: Draw) -> "DrawProspects":
        """Count the outs and the chances of a draw, given the cards that the seat has seen."""
        kept = view.hand.without(draw.cards)
        current_place = place_of(view.hand)
        seen = seen_cards(view)
        unseen = [card for card in DECK if card.index not in seen]
        outs = [card for card in unseen if not any(clash(card, own) for own in kept)]
        if len(kept) >= 3:
            outs = [card for card in outs if place_of((*kept, card)) < current_place]
        chance_by_place = draw_outcomes([card.index for card in kept], seen)
        ways_to_miss = comb(len(unseen) - len(outs), view.draws_left)
        return cls(
            kept=kept,
            outs=Hand(outs),
            unseen_count=len(unseen),
            improve_chance=float(chance_by_place[:current_place].sum()),
            chance_by_last_draw=1 - ways_to_miss / comb(len(unseen), view.draws_left),
        )


def estimated_percent(share: float) -> str:
    """Return an estimate as a whole percentage that never claims to be a certainty.

    >>> estimated_percent(0.214), estimated_percent(0.999)
    ('21%', 'over 99%')
    """
    return odds.percent(min(max(share, 0.001), 0.999), digits=0)


def format_big_bets(amount: float) -> str:
    """Return an amount of big bets in words, with a second decimal only if it is under one."""
    decimals = 2 if abs(amount) < 0.995 else 1
    return f"{amount:.{decimals}f} big bets"


def action_in_words(action: Action, view: View) -> str:
    """Return an action as an instruction, such as "call 8"."""
    match action:
        case Call():
            return f"call {view.legal.to_call:,}"
        case RaiseTo(amount=amount):
            return f"{view.legal.verb} {amount:,}"
        case Draw(cards=cards):
            return f"throw {cards.label}" if cards else "stand pat"
        case Fold():
            return "fold"
    return "check"


def gerund(action: Action, view: View) -> str:
    """Return an action as the subject of a sentence, such as "calling" or "drawing two"."""
    match action:
        case Draw(cards=cards):
            return f"drawing {NUMBER_WORDS[len(cards)]}" if cards else "standing pat"
        case RaiseTo():
            return "betting" if view.legal.verb == "bet" else "raising"
        case Call():
            return "calling"
        case Fold():
            return "folding"
    return "checking"


def stage_name(rules: Rules, street: int, *, drawing: bool) -> str:
    """Return the name of a street's draw, or of its betting round, such as "Round 2"."""
    return rules.streets[street].name if drawing else f"Round {street + 1}"


def frequency_in_words(frequency: float) -> str:
    """Return the nearest everyday phrase for a frequency.

    >>> frequency_in_words(0.3), frequency_in_words(0.52)
    ('about one time in three', 'about half the time')
    """
    nearest = min(_FREQUENCY_PHRASES, key=lambda named: abs(named - frequency))
    return _FREQUENCY_PHRASES[nearest]


def describe_mix(view: View, mix: Sequence[WeighedAction]) -> str:
    """Say how often each action is played, as in "call 8 about half the time and fold …"."""
    has_badugi = BADUGI_LOW.value(view.hand).size == 4
    phrases = []
    for option in mix:
        is_snow = option.action == Draw() and not has_badugi
        action = "snow" if is_snow else action_in_words(option.action, view)
        phrases.append(f"{action} {frequency_in_words(option.frequency or 0)}")
    return join_words(phrases)


def position_names(players: int) -> list[str]:
    """Return what to call each seat when the players have no names.

    >>> position_names(4)
    ['The small blind', 'The big blind', 'The cutoff', 'The button']
    """
    if players == 2:
        return ["The big blind", "The button"]
    seats_after_blinds = players - 2
    named = _POSITIONS_AFTER_BLINDS[-seats_after_blinds:]
    numbered = [f"Seat {seat}" for seat in range(2, players - len(named))]
    return ["The small blind", "The big blind", *numbered, *named]


def describe_own_hand(view: View, prospects: DrawProspects | None) -> str:
    """Say what the seat holds and, if it plans to draw, how likely that is to help."""
    value = BADUGI_LOW.value(view.hand)
    holding = f"You hold {value}."
    if prospects is None:
        return holding
    kept = prospects.kept
    out_count = len(prospects.outs)
    if len(kept) < 3:
        improves = f"improves your hand {estimated_percent(prospects.improve_chance)} of the time"
        if not kept:
            return f"{holding} Drawing four {improves}."
        return (
            f"{holding} If you keep {kept.label}, {pluralise(out_count, 'card')} would fit, "
            f"and drawing {NUMBER_WORDS[4 - len(kept)]} {improves}."
        )
    target = "a better badugi" if value.size == 4 else "a badugi"
    later = f", {prospects.chance_by_last_draw:.0%} by the last" if view.draws_left > 1 else ""
    return (
        f"{holding} If you keep {kept.label}, you have {pluralise(out_count, 'out')} to {target}: "
        f"{out_count / prospects.unseen_count:.0%} on the next draw{later}."
    )


def describe_lost_outs(adviser: Adviser, prospects: DrawProspects | None) -> str:
    """Say so if the seat has thrown cards that would help its draw. The advice can miss that."""
    if prospects is None or not prospects.kept:
        return ""
    thrown = [card for card in adviser.view.discards if card is not UNKNOWN]
    highest_useful = max(_HIGHEST_USEFUL_RANK, *(card.rank for card in prospects.kept))
    lost = Hand(
        card
        for card in thrown
        if card.rank <= highest_useful and not any(clash(card, kept) for kept in prospects.kept)
    )
    if not lost:
        return ""
    return f"You threw {lost.label}, which would now fit your hand. {adviser.method.on_discards}"


def describe_opponent(
    view: View, estimate: RangeEstimate, rival_count: int, equity: float, names: Sequence[str]
) -> str:
    """Say what the main opponent did, what that suggests, and how the seat's hand fares."""
    your_equity = f"your equity is {estimated_percent(equity)}"
    actions = _recent_actions(view, estimate.seat)
    if not actions and view.street == 0:
        players = pluralise(len(view.opponents), "player")
        return (
            f"Nobody has come in yet, with {players} to act. Against one random hand {your_equity}."
        )

    draws = view.drew[estimate.seat]
    or_a_snow = ", otherwise a snow" if draws and draws[-1] == 0 else ""
    against = "that range"
    if rival_count > 1:
        against = f"that and {pluralise(rival_count - 1, 'other hand')}"
    return (
        f"{names[estimate.seat]} {join_words(actions) or 'is all-in'}: "
        f"a badugi {estimated_percent(estimate.badugi_chance)} of the time{or_a_snow}. "
        f"A typical hand is {name_hand(estimate.median_ranks)}. Against {against} {your_equity}."
    )


def name_hand(ranks: Sequence[int]) -> str:
    """Name a hand by its size and highest counting card, as in "a three-card seven"."""
    if len(ranks) == 4:
        return f"{rank_with_article(ranks[0])} badugi"
    return f"a {NUMBER_WORDS[len(ranks)]}-card {rank_name(ranks[0])}"


def _recent_actions(view: View, seat: int) -> list[str]:
    """Return a seat's last draw and what it has done since, in the past tense, with no repeats."""
    actions: list[str] = []
    for event in view.events:
        if isinstance(event, ev.Drew) and event.seat == seat:
            actions = [f"drew {NUMBER_WORDS[len(event.new)]}" if event.new else "stood pat"]
        elif isinstance(event, ev.Raised) and event.seat == seat:
            actions.append("bet" if event.verb == "bet" else "raised")
        elif isinstance(event, ev.Called | ev.Checked) and event.seat == seat:
            actions.append("called" if isinstance(event, ev.Called) else "checked")
    return list(dict.fromkeys(actions))


def describe_price(adviser: Adviser) -> str:
    """Say what a call costs and the equity that it needs. It is empty with nothing to call."""
    view = adviser.view
    pot_odds = adviser.pot_odds
    if not pot_odds:
        return ""
    if adviser.chart_row and not adviser.scene.raises and adviser.best_action != Call():
        return "Nobody has raised, so the choice is to raise or fold, whatever a call would cost."
    to_call = view.legal.to_call
    pot = round(to_call / pot_odds)
    price = f"A call is {to_call:,} for a pot of {pot:,}, so you need {round(100 * pot_odds, 1):g}%"
    if not view.draws_left or adviser.is_last_call or view.stacks[view.seat] == to_call:
        return f"{price}."
    return f"{price} if nobody bets again, and more if they do."
