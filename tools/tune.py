"""Tune `bots.solid` for three seats or more: `python tools/tune.py fixed|pot ROUNDS`.

Each round nudges every number at random in hundreds of ways, plays each nudge and its opposite
on the same cards, and moves toward whatever won more. It starts from the numbers in
strategy/habits.toml, and prints the table to put there.
"""

import sys

import numpy as np

from badugi_lessons import BADUGI, Limit, Rules
from badugi_lessons.game.engine.seating import forced_bets
from badugi_lessons.study.coach.opponent_ranges import STYLES, styles_from
from badugi_lessons.study.coach.playout import Playout, pick
from badugi_lessons.study.strategy import Amount, Answer, Floats, Habits, Ints, decisions, habits
from badugi_lessons.study.strategy.habits import habits_for
from badugi_lessons.study.strategy.public_state import Circumstances, Scene
from badugi_lessons.study.strategy.share_tables import LOWEST, SIZE, TOP, draws, usual_keep

NUDGES, DEALS = 500, 20_000
TABLES = (3, 4, 6, 6, 6, 6, 8)  # The players met in each round.
# For a habit: the size of a nudge, and the least and most that still make sense. Traps and snows
# are left alone: they are there to disguise other hands, which this field is too dull to notice.
BOUNDS = {
    "bet": (0.04, 0.44, 1),
    "last": (0.04, -0.1, 1),
    "ahead": (0.04, -0.15, 1),
    "reraise": (0.03, 0, 1),
    "crowd": (0.015, -0.03, 1),
    "price": (0.12, 0.8, 1.6),
    "later_crowd": (0.015, -1, 1),
    "limp": (0, 0, 1),
    "stray": (0, 0, 1),
    "trust": (0.25, 0.5, 2.5),
    "trust_pat": (0.25, 0.5, 2.5),
    "suspect": (0.08, 0.05, 0.6),
    "hold": (0.02, -1, 1),
    "trap": (0, 0, 1),
    "bluff": (0.4, 0, 1.5),
    "snow": (0, 0, 1),
}
STEPS, LEAST, MOST = np.array([BOUNDS.get(habit, (0.04, -1, 1)) for habit in Habits._fields]).T
# Before the first draw, the least values that keep it from opening junk. The field folds too often
# to punish that, but a person would soon learn to.
OPENING = {"bet": 0.5, "last": -0.02, "crowd": 0.017}
# The rest of the field is two families of plain players, whose quirks differ from deal to deal.
COUNTER, GRADER = len(STYLES), len(STYLES) + 1
FIELD = {"sound": 0.12, "loose": 0.03, "tight": 0.06, "bold": 0.03, "tricky": 0.03, "wary": 0.02}
FIELD |= {"caller": 0.08, "maniac": 0.015}


def counter(rules: Floats, spot: Circumstances, place: Ints, size: Amount | None) -> Answer:
    """A family that plays by its own cards. `rules` is six numbers from 0 to 1 for each deal."""
    loose, keen, sticky, smooth, pushy, tricky = rules
    made, three, top = SIZE[place] == 4, SIZE[place] == 3, TOP[place]
    if size is None:
        rough = ~made & (top > 7 + 7 * smooth) & (spot.draws_left > 1)
        snow = three * (spot.draws_left < 3) * np.where(spot.pat, 1, (tricky > 0.7) * 0.2)
        return np.where(rough, LOWEST[SIZE[place] - 1, place], place), snow
    playable = made | three & (top <= 7 + 5 * loose) | (SIZE[place] == 2) & (top <= 1 + 6 * loose)
    strong = made & (top <= 11 + 3 * keen - 3 * spot.raises)
    strong |= three & (top <= 4 + 5 * keen - 2 * spot.raises) & (spot.lead >= 0) & (spot.stage < 3)
    strong |= (spot.raises == 0) & np.where(spot.stage, spot.lead > 0, playable) & (pushy > 0.35)
    attack = np.maximum(strong, (spot.raises == 0) * (tricky > 0.6) * 0.25 * (spot.stage > 0))
    if spot.stage == 3:
        playable = made | three & (top <= 2 + 9 * sticky) & (spot.lead >= 0)
    return attack, np.maximum(attack, playable)


def grader(rules: Floats, spot: Circumstances, place: Ints, size: Amount | None) -> Answer:
    """A family in the manner of `steady`: each sets its hand against what the draws suggest."""
    if size is None:
        return usual_keep(spot.draws_left)[place], 0
    low = usual_keep(3)[place]
    grade = np.array([0.1, 0.26, 0.46, 0.68, 1.124])[SIZE[low]]
    grade = grade - np.where(SIZE[low] == 4, 0.036, 0.02) * TOP[low]
    seeming = np.array([0.72, 0.56, 0.46, 0.46, 0.72, 0.38])
    threat = np.max([seeming[rival.kind] * rival.live for rival in spot.rivals], axis=0)
    lead = grade - threat - 0.07 * spot.raises + 0.1 * (rules[0] - 0.5)
    attack = lead > 0.1 * (spot.price > 0)
    slack = 0.34 if spot.stage in (1, 2) else 0.24
    stay = lead > 0.6 * spot.price - slack + 0.1 * (rules[1] - 0.4)
    limp = lead > -0.04 - 0.1 * (spot.price < 0.3)
    return attack, attack | np.where((spot.stage == 0) & (spot.raises == 0), limp, stay)


def winnings(rules: Rules, players: int, mine: Floats, base: Floats, seed: int) -> Floats:
    """Big bets won in each deal. `mine` is [stage, habit, nudge]; the deals take turns at those."""
    rng = np.random.default_rng(seed)
    seat, field = seed % players, styles_from(base)
    shares = [FIELD[style.name] for style in STYLES]
    rest = 1 - sum(shares)
    who = rng.choice(GRADER + 1, (players, DEALS), p=[*shares, rest * 0.3, rest * 0.7])
    quirks = rng.random((players, 6, DEALS))
    alike = rng.random(DEALS) < 0.6  # In these deals every opponent is the same player.
    who[:, alike], quirks[..., alike] = who[0, alike], quirks[0][:, alike]

    def policy(
        actor: int, rows: Ints, spot: Circumstances, place: Ints, size: Amount | None
    ) -> Answer:
        style = who[actor, rows]
        table, column = (mine, rows % mine.shape[2]) if actor == seat else (field, style % COUNTER)
        answer = decisions.decide(spot, Habits(*table[spot.stage][:, column]), place, size)
        if actor == seat:
            return answer
        for kind, family in ((COUNTER, counter), (GRADER, grader)):
            plain = family(quirks[actor][:, rows], spot, place, size)
            first, second = (np.where(style == kind, plain[n], answer[n]) for n in (0, 1))
            answer = first, second
        return answer

    scene = Scene.seated(rules, (25 * rules.big_bet,) * players)
    for post in forced_bets(rules, players):
        scene.see(post)
    hands = list(pick(draws()[0], rng.random((players, DEALS))))
    return Playout(scene, hands, policy, seat, seed).finish(2, range(players)) / rules.big_bet


def tune(rules: Rules, rounds: int) -> None:
    least = np.tile(LEAST, (4, 1))
    for habit, value in OPENING.items():
        least[0, Habits._fields.index(habit)] = value
    best: Floats = np.array(habits_for(rules, TABLES[0])).clip(least, MOST)
    rng = np.random.default_rng(rounds)
    path = []
    drift, scale = np.zeros_like(best), np.zeros_like(best)
    for number in range(1, rounds + 1):
        slope, total = np.zeros_like(best), 0.0
        for players in TABLES:
            nudges = rng.choice([-1, 1], (*best.shape, NUDGES))
            seed = int(rng.integers(2**30))
            up, down = (
                winnings(
                    rules, players, best[..., None] + way * STEPS[:, None] * nudges, best, seed
                )
                for way in (1, -1)
            )
            gains = (up - down).reshape(-1, NUDGES).mean(axis=0)
            slope += nudges @ gains
            total += 50 * (up + down).mean() / len(TABLES)
        drift, scale = 0.5 * drift + 0.5 * slope, scale + (slope**2 - scale) / min(number, 5)
        pace = 0.45 * (1.2 - number / rounds)
        best += pace * STEPS * drift / (np.sqrt(scale) + 0.3 * np.sqrt(scale.mean()))
        best = best.clip(least, MOST)
        path.append(best.copy())
        print(f"Round {number}: {total:+.1f} big bets per 100 deals", file=sys.stderr, flush=True)
    rows = dict(zip(Habits._fields, np.mean(path[rounds // 2 :], axis=0).T, strict=True))
    for name, old in habits.TABLES["fixed-ring"].items():
        print(f"{name} = {[round(float(n), 3) for n in rows[name][-len(old) :]]}")


if __name__ == "__main__":
    limit = {"fixed": Limit.FIXED, "pot": Limit.POT}[sys.argv[1]]
    tune(BADUGI.but(limit=limit), int(sys.argv[2]))
