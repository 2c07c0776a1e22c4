"""Tune `bots.solid` for three seats or more: `python tools/tune.py fixed|pot ROUNDS`.

Each round nudges every number at random in hundreds of ways, plays each nudge and its opposite
on the same cards, and moves toward whatever won more. It starts from the numbers in
study/strategy/habits.toml, and prints the table to put there.
"""

import sys

import numpy as np

from badugi_lessons import BADUGI, Limit, Rules
from badugi_lessons.game.engine import forced_bets
from badugi_lessons.study.coach.opponent_ranges import STYLES, habits_of_every_style
from badugi_lessons.study.coach.playout import Playout, sample_indices
from badugi_lessons.study.strategy import Amount, DecisionResult, Floats, Habits, Ints, decide
from badugi_lessons.study.strategy.habits import STAGE_COUNT, TABLES, habits_for
from badugi_lessons.study.strategy.public_state import Circumstances, PublicState
from badugi_lessons.study.strategy.share_tables import LOWEST, SIZE, TOP, draw_table, usual_keep

NUDGES = 500
DEALS = 20_000
TABLE_SIZES = (3, 4, 6, 6, 6, 6, 8)  # Each round plays at all of these.
# For a habit: the size of a nudge, and the least and most that still make sense. Traps and snows
# are left alone: they are there to disguise other hands, which this field is too dull to notice.
BOUNDS = {
    "bet": (0.04, 0.44, 1),
    "bet_when_last": (0.04, -0.1, 1),
    "bet_when_ahead": (0.04, -0.15, 1),
    "per_reraise": (0.03, 0, 1),
    "per_rival": (0.015, -0.03, 1),
    "pot_odds_factor": (0.12, 0.8, 1.6),
    "future_cost_per_rival": (0.015, -1, 1),
    "limp": (0, 0, 1),
    "ignores_chart": (0, 0, 1),
    "trust": (0.25, 0.5, 2.5),
    "trust_pat": (0.25, 0.5, 2.5),
    "snow_suspicion": (0.08, 0.05, 0.6),
    "gain_to_discard": (0.02, -1, 1),
    "trap": (0, 0, 1),
    "bluff": (0.4, 0, 1.5),
    "snow": (0, 0, 1),
}
DEFAULT_BOUNDS = (0.04, -1, 1)
STEPS, MINIMUMS, MAXIMUMS = np.array(
    [BOUNDS.get(habit, DEFAULT_BOUNDS) for habit in Habits._fields]
).T
# Before the first draw, these minimums keep it from opening junk. The field folds too often to
# punish that, but a person would soon learn to.
OPENING_MINIMUMS = {"bet": 0.5, "bet_when_last": -0.02, "per_rival": 0.017}
# The share of the opponents who play in each of the coach's styles.
STYLE_SHARES = {
    "sound": 0.12,
    "loose": 0.03,
    "tight": 0.06,
    "bold": 0.03,
    "tricky": 0.03,
    "wary": 0.02,
    "caller": 0.08,
    "maniac": 0.015,
}
# The other opponents come from two families of plain players, numbered after the styles. Each has
# six quirks from 0 to 1, which differ from deal to deal.
OWN_CARDS_FAMILY = len(STYLES)
STEADY_FAMILY = len(STYLES) + 1
QUIRK_COUNT = 6
UNIFORM_TABLE_SHARE = 0.6  # In this share of the deals, every opponent is the same player.


def play_own_cards(
    quirks: Floats, circumstances: Circumstances, place: Ints, bet_size: Amount | None
) -> DecisionResult:
    """Decide for the family that looks at little but its own cards."""
    loose, keen, sticky, smooth, pushy, tricky = quirks
    stage, raises, draw_lead = circumstances.stage, circumstances.raises, circumstances.draw_lead
    size, top = SIZE[place], TOP[place]
    badugi = size == 4
    three = size == 3
    if bet_size is None:
        rough = ~badugi & (top > 7 + 7 * smooth) & (circumstances.draws_left > 1)
        snow_chance = np.where(circumstances.stood_pat, 1, (tricky > 0.7) * 0.2)
        keep = np.where(rough, LOWEST[size - 1, place], place)
        return keep, three * (circumstances.draws_left < 3) * snow_chance
    playable = badugi | (three & (top <= 7 + 5 * loose)) | ((size == 2) & (top <= 1 + 6 * loose))
    strong = badugi & (top <= 11 + 3 * keen - 3 * raises)
    strong |= three & (top <= 4 + 5 * keen - 2 * raises) & (draw_lead >= 0) & (stage < 3)
    strong |= (raises == 0) & np.where(stage, draw_lead > 0, playable) & (pushy > 0.35)
    raise_chance = np.maximum(strong, (raises == 0) * (tricky > 0.6) * 0.25 * (stage > 0))
    if stage == 3:
        playable = badugi | (three & (top <= 2 + 9 * sticky) & (draw_lead >= 0))
    return raise_chance, np.maximum(raise_chance, playable)


def play_like_steady(
    quirks: Floats, circumstances: Circumstances, place: Ints, bet_size: Amount | None
) -> DecisionResult:
    """Decide for the family that, like `steady`, sets its hand against what the draws suggest."""
    if bet_size is None:
        return usual_keep(circumstances.draws_left)[place], 0
    stage, raises, pot_odds = circumstances.stage, circumstances.raises, circumstances.pot_odds
    low_cards = usual_keep(3)[place]
    grade = np.array([0.1, 0.26, 0.46, 0.68, 1.124])[SIZE[low_cards]]
    grade = grade - np.where(SIZE[low_cards] == 4, 0.036, 0.02) * TOP[low_cards]
    threat_by_draw_kind = np.array([0.72, 0.56, 0.46, 0.46, 0.72, 0.38])
    threats = [threat_by_draw_kind[rival.draw_kind] * rival.live for rival in circumstances.rivals]
    lead = grade - np.max(threats, axis=0) - 0.07 * raises + 0.1 * (quirks[0] - 0.5)
    bets = lead > 0.1 * (pot_odds > 0)
    discount = 0.34 if stage in (1, 2) else 0.24
    calls = lead > 0.6 * pot_odds - discount + 0.1 * (quirks[1] - 0.4)
    limps = lead > -0.04 - 0.1 * (pot_odds < 0.3)
    return bets, bets | np.where((stage == 0) & (raises == 0), limps, calls)


FAMILIES = {OWN_CARDS_FAMILY: play_own_cards, STEADY_FAMILY: play_like_steady}


def winnings(rules: Rules, players: int, nudged: Floats, base: Floats, seed: int) -> Floats:
    """Return the big bets won in each deal, against opponents whose styles derive from `base`.

    `nudged` is indexed by [stage, habit, nudge], and the deals take the nudges in turn.
    """
    rng = np.random.default_rng(seed)
    seat = seed % players
    style_habits = habits_of_every_style(base)
    shares = [STYLE_SHARES[style.name] for style in STYLES]
    family_share = 1 - sum(shares)
    shares += [family_share * 0.3, family_share * 0.7]
    styles = rng.choice(len(shares), (players, DEALS), p=shares)
    quirks = rng.random((players, QUIRK_COUNT, DEALS))
    uniform = rng.random(DEALS) < UNIFORM_TABLE_SHARE
    styles[:, uniform] = styles[0, uniform]
    quirks[..., uniform] = quirks[0][:, uniform]

    def policy(
        actor: int, rows: Ints, circumstances: Circumstances, place: Ints, bet_size: Amount | None
    ) -> DecisionResult:
        if actor == seat:
            habits = Habits(*nudged[circumstances.stage][:, rows % nudged.shape[2]])
            return decide(circumstances, habits, place, bet_size)
        style = styles[actor, rows]
        # Every deal is first decided by some style, and then the families' deals are overwritten.
        habits = Habits(*style_habits[circumstances.stage][:, style % len(STYLES)])
        answer = decide(circumstances, habits, place, bet_size)
        for family, play in FAMILIES.items():
            family_answer = play(quirks[actor][:, rows], circumstances, place, bet_size)
            answer = (
                np.where(style == family, family_answer[0], answer[0]),
                np.where(style == family, family_answer[1], answer[1]),
            )
        return answer

    state = PublicState.at_start(rules, (25 * rules.big_bet,) * players)
    for post in forced_bets(rules, players):
        state.record_event(post)
    hands = list(sample_indices(draw_table()[0], rng.random((players, DEALS))))
    return Playout(state, hands, policy, seat, seed).finish(2, range(players)) / rules.big_bet


def measure_slope(rules: Rules, habits: Floats, rng: np.random.Generator) -> tuple[Floats, float]:
    """Return how much more is won by raising each habit, and the win rate over all the nudges."""
    slope = np.zeros_like(habits)
    win_rate = 0.0
    for players in TABLE_SIZES:
        signs = rng.choice([-1, 1], (*habits.shape, NUDGES))
        nudges = STEPS[:, None] * signs
        seed = int(rng.integers(2**30))
        up = winnings(rules, players, habits[..., None] + nudges, habits, seed)
        down = winnings(rules, players, habits[..., None] - nudges, habits, seed)
        slope += signs @ (up - down).reshape(-1, NUDGES).mean(axis=0)
        win_rate += 50 * (up + down).mean() / len(TABLE_SIZES)
    return slope, win_rate


def tune(rules: Rules, rounds: int) -> None:
    """Climb the slope, and print the average of the habits over the second half of the rounds."""
    minimums = np.tile(MINIMUMS, (STAGE_COUNT, 1))
    for habit, value in OPENING_MINIMUMS.items():
        minimums[0, Habits._fields.index(habit)] = value
    habits: Floats = np.array(habits_for(rules, TABLE_SIZES[0])).clip(minimums, MAXIMUMS)
    rng = np.random.default_rng(rounds)
    history = []
    momentum = np.zeros_like(habits)
    mean_square = np.zeros_like(habits)
    for number in range(1, rounds + 1):
        slope, win_rate = measure_slope(rules, habits, rng)
        momentum = 0.5 * momentum + 0.5 * slope
        mean_square = mean_square + (slope**2 - mean_square) / min(number, 5)
        learning_rate = 0.45 * (1.2 - number / rounds)
        typical_slope = np.sqrt(mean_square) + 0.3 * np.sqrt(mean_square.mean())
        habits = (habits + learning_rate * STEPS * momentum / typical_slope).clip(
            minimums, MAXIMUMS
        )
        history.append(habits)
        print(
            f"Round {number}: {win_rate:+.1f} big bets per 100 deals", file=sys.stderr, flush=True
        )
    rows = dict(zip(Habits._fields, np.mean(history[rounds // 2 :], axis=0).T, strict=True))
    for habit, old_row in TABLES["fixed-ring"].items():
        print(f"{habit} = {[round(float(value), 3) for value in rows[habit][-len(old_row) :]]}")


if __name__ == "__main__":
    limit = {"fixed": Limit.FIXED, "pot": Limit.POT}[sys.argv[1]]
    tune(BADUGI.but(limit=limit), int(sys.argv[2]))
