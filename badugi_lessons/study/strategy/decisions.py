"""How `solid` decides: for one hand or an array of them, and then for a real view."""

from typing import TypeAlias

import numpy as np

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, Limit, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW

from .array_types import Amount, Count, Flag, either, least, most
from .chart import RAISES, STAYS
from .habits import Habits, habits_for
from .public_state import Circumstances, Scene, is_pat
from .share_tables import LOWEST, SIZE, SNOW, TOP, equity, place_of

Answer: TypeAlias = tuple[Count | Amount, Amount]

_BLUR = 0.04  # Hands this near a threshold go either way, so that no action names its hand.
_MOST_BETS = 6  # Taken as the limit in a round that has no cap.


def _shares(
    spot: Circumstances, habits: Habits, place: Count, kept: bool = False
) -> tuple[Amount, Amount]:
    """The share of the pot against all rivals, and against a typical one of them."""
    odds_against: Amount = 0
    beats_all: Amount = 1
    rivals: Amount = 0
    for live, kind, heat, draws_left in spot.rivals:
        pat = is_pat(kind)
        believed = heat * either(pat, habits.trust_pat, habits.trust)
        share = equity(place, spot.draws_left, kind, believed, draws_left, kept) + 1e-6
        if spot.stage and pat is not False and np.any(pat):
            snowed = equity(place, spot.draws_left, SNOW, 0, draws_left, kept)
            share = share + pat * habits.suspect / (1 + heat / 4) * (snowed - share)
        # Before the first draw, most of those who have not yet come in will fold.
        counts = live * (1 - 0.6 * (heat == 0)) if spot.stage == 0 else live
        odds_against = odds_against + counts * (1 / share - 1)
        beats_all = beats_all * (1 - counts * (1 - share))
        rivals = rivals + counts
    # A finished hand must beat each rival separately. A draw that comes in beats several at once.
    finished = (spot.draws_left == 0) | (SIZE[place] == 4)
    return either(finished, beats_all, 1 / (1 + odds_against)), 1 / (
        1 + odds_against / (rivals + 1e-9)
    )


def _over(value: Amount, threshold: Amount) -> Amount:
    """0 well under the threshold, 1 well over it, and a slope between."""
    slope = 0.5 + (value - threshold) / _BLUR
    return np.round(least(most(slope, 0.0), 1.0), 9)  # Rounded, so that every machine agrees.


def betting(
    spot: Circumstances, habits: Habits, place: Count, size: Amount
) -> tuple[Amount, Amount]:
    """The chance of wanting to bet or raise, and that of staying in at all.

    `size` is a bet as a share of the pot that it would make.
    """
    share, strength = _shares(spot, habits, place)
    crowd = sum(rival.live for rival in spot.rivals) - 1
    opening = spot.raises == 0
    to_bet = habits.bet + habits.ahead * (spot.lead > 0) + habits.behind * (spot.lead < 0)
    to_bet = to_bet + habits.last * spot.last
    to_raise = habits.raise_ + habits.reraise * (spot.raises - 1)
    needed = either(opening, to_bet, to_raise) + habits.crowd * crowd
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
    needed = either(spot.all_in, spot.price, needed)
    call = either(spot.price == 0, 1.0, _over(4 * share, 4 * needed))
    stay = attack + (1 - attack) * call
    if spot.stage:
        return attack, stay
    charted = habits.stray == 0
    stays = STAYS[spot.chart, place]
    raising = either(spot.plain, 1.0 * RAISES[spot.chart, place], stays * attack)
    staying: Amount = either(spot.plain, 1.0 * stays, stays * stay)
    return either(charted, raising, attack), either(charted, staying, stay)


def drawing(spot: Circumstances, habits: Habits, place: Count) -> tuple[Count, Amount]:
    """The cards to keep, and the chance of standing pat with no badugi instead."""
    size = SIZE[place]
    hold = either(size == 4, habits.hold_badugi, habits.hold)
    kept, best = place, _shares(spot, habits, place, kept=True)[0] + hold
    for fewer in (1, 2):
        option = LOWEST[most(size - fewer, 0), place]
        worth = _shares(spot, habits, option, kept=True)[0]
        kept, best = either(worth > best, option, kept), most(worth, best)

    rivals = sum(rival.live for rival in spot.rivals)
    pats = sum(r.live & is_pat(r.kind) for r in spot.rivals)
    alone = (rivals == 1) & (pats == 0)
    rough = (size == 3) & (TOP[place] >= 8) | (size < 3) & (spot.stage > 1)
    # A real badugi would mostly have bet, so a snow after a check or a call would stand out.
    start = habits.snow * rough * (0.5 + 0.5 * spot.last) * (0.15 + 0.85 * spot.led)
    snow = either(spot.pat & (habits.snow > 0), 1.0, start)  # A snow is kept up.
    return kept, snow * (alone & (size < 4) & spot.contested)


def decide(spot: Circumstances, habits: Habits, place: Count, size: Amount | None) -> Answer:
    """`betting`, or `drawing` when there is no size of bet."""
    return drawing(spot, habits, place) if size is None else betting(spot, habits, place, size)


def raise_to(scene: Scene, seat: int) -> Count:
    """One size for every hand, so that it says nothing: two thirds of the pot, if allowed."""
    rules, call = scene.rules, scene.bet - scene.bets[seat]
    step: Count = rules.bet_size(scene.street)
    if rules.limit is not Limit.FIXED:
        pot = sum(scene.paid) + call
        step = most(step, pot // 2 if rules.limit is Limit.HALF_POT else pot * 2 // 3)
    return least(scene.bet + step, scene.bets[seat] + scene.stacks[seat])


def may_raise(scene: Scene, seat: int, spot: Circumstances) -> Flag:
    """Whether the cap and the stacks allow a raise, leaving the finer rules aside."""
    rules = scene.rules
    cap = rules.cap if rules.limit is Limit.FIXED and rules.cap else _MOST_BETS
    has_chips: Flag = np.logical_not(spot.all_in)
    return (scene.raises + (scene.street == 0) < cap) & has_chips & spot.contested


def bet_share(scene: Scene, seat: int) -> Amount:
    """The seat's usual bet, as a share of the pot that it would make."""
    chips = raise_to(scene, seat) - scene.bets[seat]
    return chips / (sum(scene.paid) + chips + 1e-9)


def choices(view: View) -> list[tuple[Action, float]]:
    """What `solid` might do, and the chance of each."""
    scene, legal, place = Scene.of(view), view.legal, place_of(view.hand)
    spot = scene.spot(view.seat, legal.drawing)
    habits = habits_for(view.rules, len(view.stacks))[spot.stage]
    if legal.drawing:
        kept, snow = drawing(spot, habits, place)
        return [(Draw(), float(snow)), (draw_to(view.hand, int(SIZE[kept])), float(1 - snow))]
    size = bet_share(scene, view.seat)
    attack, stay = map(float, betting(spot, habits, place, size))
    options: list[tuple[Action, float]] = []
    if legal.min_raise_to and legal.max_raise_to:
        wanted = int(raise_to(scene, view.seat))
        options.append((RaiseTo(min(legal.max_raise_to, max(legal.min_raise_to, wanted))), attack))
    else:
        attack = 0
    if not legal.to_call:
        return [*options, (Check(), 1 - attack)]
    return [*options, (Call(), stay - attack), (Fold(), 1 - stay)]


def planned_draw(view: View) -> Draw:
    """In a betting round, the draw that `solid` has in mind, before it sees what others draw."""
    scene = Scene.of(view)
    scene.next_street()
    spot = scene.spot(view.seat, drawing=True)
    spot = spot._replace(rivals=[r._replace(draws_left=spot.draws_left) for r in spot.rivals])
    habits = habits_for(view.rules, len(view.stacks))[spot.stage]
    kept, _ = drawing(spot, habits, place_of(view.hand))
    return draw_to(view.hand, int(SIZE[kept]))


def draw_to(hand: Hand, size: int) -> Draw:
    """Keep no more than `size` counting cards, the lowest."""
    return Draw(hand.without(BADUGI_LOW.value(hand).cards[::-1][:size]))
