"""How `solid` decides: first for one hand or an array of them, and then for a real view.

To snow is to stand pat without a badugi, as a bluff.
"""

from typing import TypeAlias

import numpy as np

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, Limit, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW

from .array_types import EPSILON, Amount, Count, Flag, maximum, minimum, where
from .chart import CHART_RAISES, CHART_STAYS
from .habits import Habits, habits_for
from .public_state import Circumstances, PublicState, Rival, is_pat
from .share_tables import LOWEST, SIZE, SNOW, TOP, equity, place_of

# In a betting round this is the chance of raising and the chance of staying in. In a draw it is
# the place of the cards to keep and the chance of snowing.
DecisionResult: TypeAlias = tuple[Count | Amount, Amount]

_BLUR = 0.04  # Hands this near a threshold go either way, so that no action gives its hand away.
_CALL_SHARPNESS = 4  # The threshold for calling is this many times less blurred.
_MAX_BETS = 6  # This is taken as the limit in a round that has no cap.
_MIN_EQUITY = 1e-6  # This is added to every equity, so that the odds against are finite.
_UNACTED_FOLD_RATE = 0.6  # Before the first draw, most who have not yet come in will fold.
_MAX_BLUFF_STRENGTH = 0.25  # Only a hand as hopeless as this bluffs in the last round.
_BLUFF_CUT_WHEN_BEHIND = 0.7  # A player who took more cards than a rival bluffs this much less.
_MIN_ROUGH_RANK = 8  # A three-card hand with a top card this high is a candidate for a snow.


def decide(
    circumstances: Circumstances, habits: Habits, place: Count, bet_size: Amount | None
) -> DecisionResult:
    """Make a betting decision, or a drawing decision if `bet_size` is None."""
    if bet_size is None:
        return decide_draw(circumstances, habits, place)
    return decide_bet(circumstances, habits, place, bet_size)


def decide_bet(
    circumstances: Circumstances, habits: Habits, place: Count, bet_size: Amount
) -> tuple[Amount, Amount]:
    """Return the chance of wanting to bet or raise, and the chance of staying in at all.

    `bet_size` is a bet as a share of the pot that it would make.
    """
    pot_share, strength = _equities(circumstances, habits, place)
    extra_rivals = _rival_count(circumstances) - 1
    for_value = _value_bet_chance(circumstances, habits, strength, extra_rivals)
    as_bluff = _bluff_chance(circumstances, habits, place, strength, extra_rivals, bet_size)
    raise_chance = for_value + (1 - for_value) * as_bluff
    call_chance = _call_chance(circumstances, habits, pot_share, extra_rivals)
    call_down_chance = _call_down_chance(circumstances, habits, place, extra_rivals)
    call_chance = maximum(call_chance, call_down_chance)
    stay_chance = raise_chance + (1 - raise_chance) * call_chance
    if circumstances.stage == 0:
        return _apply_chart(circumstances, habits, place, raise_chance, stay_chance)
    return raise_chance, stay_chance


def _value_bet_chance(
    circumstances: Circumstances, habits: Habits, strength: Amount, extra_rivals: Count
) -> Amount:
    """Return the chance of betting or raising because the hand is strong."""
    draw_lead = circumstances.draw_lead
    unopened = circumstances.raises == 0
    to_bet = (
        habits.bet
        + habits.bet_when_ahead * (draw_lead > 0)
        + habits.bet_when_behind * (draw_lead < 0)
        + habits.bet_when_last * circumstances.acts_last
    )
    to_raise = habits.raise_ + habits.per_reraise * (circumstances.raises - 1)
    strength_needed = where(unopened, to_bet, to_raise) + habits.per_rival * extra_rivals
    trap_chance = habits.trap * (unopened & (draw_lead <= 0)) * (1 - circumstances.acts_last)
    return _soft_step(strength, strength_needed) * (1 - trap_chance)


def _bluff_chance(
    circumstances: Circumstances,
    habits: Habits,
    place: Count,
    strength: Amount,
    extra_rivals: Count,
    bet_size: Amount,
) -> Amount:
    """Return the chance of betting a hand that is not worth a bet."""
    unopened = circumstances.raises == 0
    is_snowing = circumstances.stood_pat & (SIZE[place] < 4)
    # A snow keeps betting until somebody fights back.
    snow_bet: Amount = 1.0 * (is_snowing & unopened & (circumstances.draw_lead > 0))
    if circumstances.draws_left:
        return snow_bet
    bluff_rate = (
        minimum(habits.bluff * bet_size, 1.0)  # The bigger the bet, the more bluffs it can carry.
        * (1 - _BLUFF_CUT_WHEN_BEHIND * (circumstances.draw_lead < 0))
        * (extra_rivals == 0)
    )
    is_hopeless = _soft_step(_MAX_BLUFF_STRENGTH, strength)
    return snow_bet + (1 - snow_bet) * unopened * bluff_rate * is_hopeless


def _call_chance(
    circumstances: Circumstances, habits: Habits, pot_share: Amount, extra_rivals: Count
) -> Amount:
    """Return the chance of checking or calling instead of folding."""
    pot_odds = circumstances.pot_odds
    for_later_bets = (
        habits.future_cost
        + habits.future_cost_when_last * circumstances.acts_last
        + habits.future_cost_per_rival * extra_rivals
    )
    share_needed = (
        pot_odds * habits.pot_odds_factor + for_later_bets + habits.limp * circumstances.first_in
    )
    share_needed = where(circumstances.all_in, pot_odds, share_needed)
    call_chance = _soft_step(_CALL_SHARPNESS * pot_share, _CALL_SHARPNESS * share_needed)
    return where(pot_odds == 0, 1.0, call_chance)


def _call_down_chance(
    circumstances: Circumstances, habits: Habits, place: Count, extra_rivals: Count
) -> Amount:
    """Return the chance of calling just so that a rival cannot snow with every bad hand."""
    may_be_a_snow = (extra_rivals == 0) & _has_pat_rival(circumstances)
    return habits.call_down * (may_be_a_snow & (SIZE[place] >= 3))


def _rival_count(circumstances: Circumstances) -> Count:
    count: Count = 0
    for rival in circumstances.rivals:
        count = count + rival.live
    return count


def _has_pat_rival(circumstances: Circumstances) -> Flag:
    pat_count = sum(rival.live & is_pat(rival.draw_kind) for rival in circumstances.rivals)
    return pat_count > 0


def _apply_chart(
    circumstances: Circumstances,
    habits: Habits,
    place: Count,
    raise_chance: Amount,
    stay_chance: Amount,
) -> tuple[Amount, Amount]:
    """Correct the chances of raising and of staying in by the opening chart."""
    chart_raises = 1.0 * CHART_RAISES[circumstances.chart_row, place]
    chart_stays = 1.0 * CHART_STAYS[circumstances.chart_row, place]
    charted_raise = where(circumstances.chart_decides, chart_raises, chart_stays * raise_chance)
    charted_stay = where(circumstances.chart_decides, chart_stays, chart_stays * stay_chance)
    knows_chart = habits.ignores_chart == 0
    return (
        where(knows_chart, charted_raise, raise_chance),
        where(knows_chart, charted_stay, stay_chance),
    )


def decide_draw(circumstances: Circumstances, habits: Habits, place: Count) -> tuple[Count, Amount]:
    """Return the place of the cards to keep, and the chance of snowing instead.

    The choice is between keeping every counting card and giving up the top one or two.
    """
    size = SIZE[place]
    best_keep = place
    best_share, _ = _equities(circumstances, habits, place, is_draw=True)
    best_share = best_share + where(size == 4, habits.gain_to_break, habits.gain_to_discard)
    for cards_given_up in (1, 2):
        keep = LOWEST[maximum(size - cards_given_up, 0), place]
        pot_share, _ = _equities(circumstances, habits, keep, is_draw=True)
        best_keep = where(pot_share > best_share, keep, best_keep)
        best_share = maximum(pot_share, best_share)
    return best_keep, _snow_chance(circumstances, habits, place)


def _snow_chance(circumstances: Circumstances, habits: Habits, place: Count) -> Amount:
    """Return the chance of snowing. It is tried only against a single rival who is drawing."""
    size = SIZE[place]
    has_one_rival = _rival_count(circumstances) == 1
    rival_is_drawing = has_one_rival & np.logical_not(_has_pat_rival(circumstances))
    can_snow = rival_is_drawing & (size < 4) & circumstances.contested

    is_rough_three = (size == 3) & (TOP[place] >= _MIN_ROUGH_RANK)
    is_poor_draw = is_rough_three | ((size < 3) & (circumstances.stage > 1))
    position_factor = 0.5 + 0.5 * circumstances.acts_last
    # A real badugi would mostly have bet, so a snow after a check or a call would stand out.
    betting_factor = 0.15 + 0.85 * circumstances.bet_last_round
    start_chance = habits.snow * is_poor_draw * position_factor * betting_factor
    keeps_snowing = circumstances.stood_pat & (habits.snow > 0)
    return where(keeps_snowing, 1.0, start_chance) * can_snow


def _equities(
    circumstances: Circumstances, habits: Habits, place: Count, is_draw: bool = False
) -> tuple[Amount, Amount]:
    """Return the hand's share of the pot against all its rivals, and against a typical one.

    The second is called the hand's strength. With `is_draw`, the place is that of the cards kept.
    """
    odds_against: Amount = 0
    beats_all: Amount = 1
    rival_count: Amount = 0
    for rival in circumstances.rivals:
        share = _equity_against(rival, circumstances, habits, place, is_draw)
        weight: Amount | Flag = rival.live
        if circumstances.stage == 0:
            weight = weight * (1 - _UNACTED_FOLD_RATE * (rival.aggression == 0))
        odds_against = odds_against + weight * (1 / share - 1)
        beats_all = beats_all * (1 - weight * (1 - share))
        rival_count = rival_count + weight
    # A finished hand must beat each rival separately. A draw that comes in beats several at once.
    is_finished = (circumstances.draws_left == 0) | (SIZE[place] == 4)
    pot_share = where(is_finished, beats_all, 1 / (1 + odds_against))
    strength = 1 / (1 + odds_against / (rival_count + EPSILON))
    return pot_share, strength


def _equity_against(
    rival: Rival, circumstances: Circumstances, habits: Habits, place: Count, is_draw: bool
) -> Amount:
    """Return the hand's share of the pot against one rival, allowing for a snow."""
    draws_left = circumstances.draws_left
    rival_is_pat = is_pat(rival.draw_kind)
    believed = rival.aggression * where(rival_is_pat, habits.trust_pat, habits.trust)
    share = equity(place, draws_left, rival.draw_kind, believed, rival.draws_left, is_draw)
    share = share + _MIN_EQUITY
    # The test against False is only a short cut, because `np.any` is slow on a plain value.
    if circumstances.stage and rival_is_pat is not False and np.any(rival_is_pat):
        share_against_snow = equity(place, draws_left, SNOW, 0, rival.draws_left, is_draw)
        # The harder a rival has bet, the less likely it is that they are snowing.
        snow_chance = rival_is_pat * habits.snow_suspicion / (1 + rival.aggression / 4)
        share = share + snow_chance * (share_against_snow - share)
    return share


def _soft_step(value: Amount, threshold: Amount) -> Amount:
    """Return 0 well under the threshold, 1 well over it, and a slope between."""
    slope = 0.5 + (value - threshold) / _BLUR
    return np.round(minimum(maximum(slope, 0.0), 1.0), 9)  # Rounding makes every machine agree.


def usual_raise_to(state: PublicState, seat: int) -> Count:
    """Return the total that the seat would bet or raise to: two thirds of the pot, if allowed.

    It is the same for every hand, so that it gives nothing away.
    """
    rules = state.rules
    raise_size: Count = rules.bet_size(state.street)
    if rules.limit is not Limit.FIXED:
        pot = sum(state.paid) + state.bet - state.bets[seat]
        raise_size = maximum(
            raise_size, pot // 2 if rules.limit is Limit.HALF_POT else pot * 2 // 3
        )
    return minimum(state.bet + raise_size, state.bets[seat] + state.stacks[seat])


def may_raise(state: PublicState, seat: int, circumstances: Circumstances) -> Flag:
    """Return whether the cap and the stacks allow a raise, leaving the finer rules aside."""
    rules = state.rules
    cap = rules.cap if rules.limit is Limit.FIXED and rules.cap else _MAX_BETS
    bet_count = state.raises + 1 if state.street == 0 else state.raises  # The blind is a bet too.
    has_chips: Flag = np.logical_not(circumstances.all_in)
    return (bet_count < cap) & has_chips & circumstances.contested


def bet_share(state: PublicState, seat: int) -> Amount:
    """Return the seat's usual bet, as a share of the pot that it would make."""
    chips = usual_raise_to(state, seat) - state.bets[seat]
    return chips / (sum(state.paid) + chips + EPSILON)


def action_chances(view: View) -> list[tuple[Action, float]]:
    """Return what `solid` might do, and the chance of each action."""
    legal = view.legal
    state = PublicState.from_view(view)
    circumstances = state.circumstances(view.seat, drawing=legal.drawing)
    habits = habits_for(view.rules, len(view.stacks))[circumstances.stage]
    place = place_of(view.hand)
    if legal.drawing:
        keep, snow_chance = decide_draw(circumstances, habits, place)
        honest_draw = draw_to(view.hand, int(SIZE[keep]))
        return [(Draw(), float(snow_chance)), (honest_draw, float(1 - snow_chance))]

    bet_size = bet_share(state, view.seat)
    raise_chance, stay_chance = map(float, decide_bet(circumstances, habits, place, bet_size))
    raises: list[tuple[Action, float]] = []
    if legal.min_raise_to and legal.max_raise_to:
        amount = min(
            legal.max_raise_to, max(legal.min_raise_to, int(usual_raise_to(state, view.seat)))
        )
        raises.append((RaiseTo(amount), raise_chance))
    else:
        raise_chance = 0
    if not legal.to_call:
        return [*raises, (Check(), 1 - raise_chance)]
    return [*raises, (Call(), stay_chance - raise_chance), (Fold(), 1 - stay_chance)]


def planned_draw(view: View) -> Draw:
    """Return the draw that `solid` has in mind during a betting round, before others have drawn."""
    state = PublicState.from_view(view)
    state.next_street()
    circumstances = state.circumstances(view.seat, drawing=True)
    rivals = [rival._replace(draws_left=circumstances.draws_left) for rival in circumstances.rivals]
    habits = habits_for(view.rules, len(view.stacks))[circumstances.stage]
    keep, _ = decide_draw(circumstances._replace(rivals=rivals), habits, place_of(view.hand))
    return draw_to(view.hand, int(SIZE[keep]))


def draw_to(hand: Hand, size: int) -> Draw:
    """Return the draw that keeps the lowest counting cards, and no more than `size` of them."""
    lowest_first = BADUGI_LOW.value(hand).cards[::-1]
    return Draw(hand.without(lowest_first[:size]))
