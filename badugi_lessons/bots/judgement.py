"""How `solid` decides. Like a Scene, this works on one hand or on an array of them."""

from typing import NamedTuple

import numpy as np

from ..engine import Limit
from .chances import LOWEST, SIZE, SNOW, TOP, equity
from .scene import DEALT_PAT, PAT, Numbers, Scene, Spot, least

_BLUR = 0.04  # Hands this near a threshold go either way, so that no action names its hand.
_MOST_BETS = 6  # Taken as the limit in a round that has no cap.


class Habits(NamedTuple):
    """A player's thresholds at one stage of the deal. Strength runs from 0 to 1."""

    bet: Numbers  # The strength needed to bet, or to raise the blinds.
    raise_: Numbers  # The strength needed to raise a bet.
    reraise: Numbers  # Added for each further raise.
    crowd: Numbers  # Added for each rival after the first.
    last: Numbers  # Added, for a bet, when acting last.
    ahead: Numbers  # Added, for a bet, after taking fewer cards than every rival.
    behind: Numbers  # Added, for a bet, after taking more cards than one of them.
    price: Numbers  # A call needs this many times the pot odds in equity,
    later: Numbers  # and this much more for the bets still to come,
    later_last: Numbers  # and this when acting last,
    later_crowd: Numbers  # and this for each rival after the first,
    limp: Numbers  # and this to be first into the pot with a call: 1 means raise or fold.
    trust: Numbers  # How far the betting of a rival who is drawing is believed.
    trust_pat: Numbers  # The same, for a rival who stood pat.
    suspect: Numbers  # How often a rival who stood pat is taken to be snowing.
    hold: Numbers  # The equity that giving up a counting card has to gain.
    hold_badugi: Numbers  # The same, for breaking a badugi.
    trap: Numbers  # How often a hand worth a bet checks instead, when a rival is likely to bet.
    bluff: Numbers  # Scales how often hopeless hands bet in the last round.
    snow: Numbers  # How often a rough hand stands pat when the chance is good.


def _shares(spot: Spot, habits: Habits, place: Numbers, kept: bool = False) -> tuple[Numbers, ...]:
    """The share of the pot against all rivals, and against a typical one of them."""
    odds_against, beats_all, rivals = 0, 1, 0
    for live, kind, heat, draws_left in spot.rivals:
        pat = (kind == PAT) | (kind == DEALT_PAT)
        believed = heat * (habits.trust + pat * (habits.trust_pat - habits.trust))
        share = equity(place, spot.draws_left, kind, believed, draws_left, kept) + 1e-6
        if spot.stage:
            snowed = equity(place, spot.draws_left, SNOW, 0, draws_left, kept)
            share = share + pat * habits.suspect / (1 + heat / 4) * (snowed - share)
        # Before the first draw, most of those who have not yet come in will fold.
        counts = live * (1 - 0.6 * (heat == 0)) if spot.stage == 0 else live
        odds_against = odds_against + counts * (1 / share - 1)
        beats_all = beats_all * (1 - counts * (1 - share))
        rivals = rivals + counts
    # A finished hand must beat each rival separately. A draw that comes in beats several at once.
    finished = (spot.draws_left == 0) | (SIZE[place] == 4)
    drawing = 1 / (1 + odds_against)
    return drawing + finished * (beats_all - drawing), 1 / (1 + odds_against / (rivals + 1e-9))


def _over(value: Numbers, threshold: Numbers) -> Numbers:
    """0 well under the threshold, 1 well over it, and a slope between."""
    slope = (value - threshold) / _BLUR
    return ((abs(slope + 0.5) - abs(slope - 0.5) + 1) / 2).round(9)


def betting(spot: Spot, habits: Habits, place: Numbers, size: Numbers) -> tuple[Numbers, Numbers]:
    """The chance of wanting to bet or raise, and that of staying in at all.

    `size` is a bet as a share of the pot that it would make.
    """
    share, strength = _shares(spot, habits, place)
    crowd = sum(rival.live for rival in spot.rivals) - 1
    opening = spot.raises == 0
    to_bet = habits.bet + habits.ahead * (spot.lead > 0) + habits.behind * (spot.lead < 0)
    to_bet = to_bet + habits.last * spot.last
    to_raise = habits.raise_ + habits.reraise * (spot.raises - 1)
    needed = to_raise + opening * (to_bet - to_raise) + habits.crowd * crowd
    attack = _over(strength, needed)
    attack = attack * (1 - habits.trap * (opening & (spot.lead <= 0)) * (1 - spot.last))

    snowing = spot.pat & (SIZE[place] < 4)
    story = 1.0 * (snowing & opening & (spot.lead > 0))  # A snow bets until somebody fights back.
    if spot.draws_left == 0:  # The bigger the bet, the more bluffs it can carry.
        rate = least(habits.bluff * size, 1.0) * (1 - 0.7 * (spot.lead < 0)) * (crowd == 0)
        story = story + (1 - story) * opening * rate * _over(-strength, -0.25)
    attack = attack + (1 - attack) * story

    later = habits.later + habits.later_last * spot.last + habits.later_crowd * crowd
    needed = spot.price * habits.price + later + habits.limp * spot.first_in
    needed = needed + spot.all_in * (spot.price - needed)
    call = _over(4 * share, 4 * needed)
    call = call + (1 - call) * (spot.price == 0)
    return attack, attack + (1 - attack) * call


def drawing(spot: Spot, habits: Habits, place: Numbers) -> tuple[Numbers, Numbers]:
    """The cards to keep, and the chance of standing pat with no badugi instead."""
    size = SIZE[place]
    hold = habits.hold + (size == 4) * (habits.hold_badugi - habits.hold)
    kept, best = place, _shares(spot, habits, place, kept=True)[0] + hold
    for fewer in (1, 2):
        option = LOWEST[(size - fewer) * (size > fewer), place]
        worth = _shares(spot, habits, option, kept=True)[0]
        better = worth > best
        kept, best = kept + better * (option - kept), best + better * (worth - best)

    rivals = sum(rival.live for rival in spot.rivals)
    pats = sum(r.live & ((r.kind == PAT) | (r.kind == DEALT_PAT)) for r in spot.rivals)
    alone = (rivals == 1) & (pats == 0)
    rough = (size == 3) & (TOP[place] >= 8) | (size < 3) & (spot.stage > 1)
    # A real badugi would mostly have bet, so a snow after a check or a call would stand out.
    start = habits.snow * rough * (0.5 + 0.5 * spot.last) * (0.15 + 0.85 * spot.led)
    carry_on = 1.0 * (spot.pat & (habits.snow > 0))
    return kept, (start + carry_on * (1 - start)) * (alone & (size < 4) & spot.contested)


def decide(spot: Spot, habits: Habits, place: Numbers, size: Numbers) -> tuple[Numbers, Numbers]:
    """`betting`, or `drawing` when there is no size of bet."""
    return drawing(spot, habits, place) if size is None else betting(spot, habits, place, size)


def raise_to(scene: Scene, seat: int) -> Numbers:
    """One size for every hand, so that it says nothing: two thirds of the pot, if allowed."""
    rules, call = scene.rules, scene.bet - scene.bets[seat]
    step = rules.bet_size(scene.street)
    if rules.limit is not Limit.FIXED:
        pot = sum(scene.paid) + call
        step = -least(-step, -(pot // 2 if rules.limit is Limit.HALF_POT else pot * 2 // 3))
    return least(scene.bet + step, scene.bets[seat] + scene.stacks[seat])


def may_raise(scene: Scene, seat: int, spot: Spot) -> Numbers:
    """Whether the cap and the stacks allow a raise, leaving the finer rules aside."""
    rules = scene.rules
    cap = rules.cap if rules.limit is Limit.FIXED and rules.cap else _MOST_BETS
    return (scene.raises + (scene.street == 0) < cap) & ~np.bool_(spot.all_in) & spot.contested


def bet_share(scene: Scene, seat: int) -> Numbers:
    """The seat's usual bet, as a share of the pot that it would make."""
    chips = raise_to(scene, seat) - scene.bets[seat]
    return chips / (sum(scene.paid) + chips + 1e-9)
