"""Tune `bots.solid` against a varied field: `python tools/tune.py fixed` (or `pot`) `[ROUNDS]`.

Each round nudges every number at random in hundreds of ways, plays each nudge and its opposite
on the same cards, and moves toward whatever won more. It starts from the numbers in
bots/habits.py, and prints the table to put there.
"""

import sys

import numpy as np

from badugi_lessons import BADUGI, Limit, Rules
from badugi_lessons.bots import judgement
from badugi_lessons.bots.chances import LOWEST, SIZE, TOP, draws
from badugi_lessons.bots.habits import habits_for
from badugi_lessons.bots.judgement import Habits
from badugi_lessons.bots.scene import Numbers, Scene, Spot
from badugi_lessons.coach.playout import Playout, pick
from badugi_lessons.coach.styles import STYLES, styles_from
from badugi_lessons.engine.position import forced_bets

NUDGES, DEALS = 500, 20_000
TABLES = (2, 2, 2, 2, 2, 2, 3, 3, 4, 6, 6, 8)  # The numbers of players met in a round.
# For a habit: the size of a nudge, and the least and most that still make sense. Traps are left
# alone, since nobody in the field would notice their absence.
BOUNDS = {
    "reraise": (0.03, 0, 1),
    "crowd": (0.015, -1, 1),
    "price": (0.12, 0.8, 1.6),
    "later_crowd": (0.015, -1, 1),
    "limp": (0, 0, 1),
    "trust": (0.25, 0.4, 2.5),
    "trust_pat": (0.25, 0.4, 2.5),
    "suspect": (0.08, 0.05, 0.6),
    "hold": (0.02, -1, 1),
    "trap": (0, 0, 1),
    "bluff": (0.4, 0.6, 2),
    "snow": (0.06, 0.02, 0.35),
}
STEPS, LEAST, MOST = np.array([BOUNDS.get(habit, (0.04, -1, 1)) for habit in Habits._fields]).T
COUNTER = len(STYLES)  # Plays by fixed rules about its own cards, which differ from deal to deal.
FIELD = {"sound": 0.34, "loose": 0.07, "tight": 0.07, "bold": 0.05, "tricky": 0.05, "wary": 0.06}
FIELD |= {"caller": 0.02, "maniac": 0.01}  # The rest of the field are counters.


def counter(rules: Numbers, spot: Spot, place: Numbers, size: Numbers) -> tuple[Numbers, Numbers]:
    """A family of short rule-based players. `rules` is six numbers from 0 to 1 for each deal."""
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


def winnings(rules: Rules, players: int, mine: Numbers, base: Numbers, seed: int) -> Numbers:
    """Big bets won in each deal. `mine` is [stage, habit, nudge]; the deals take turns at those."""
    rng = np.random.default_rng(seed)
    seat, field = seed % players, styles_from(base)
    shares = [FIELD[style.name] for style in STYLES]
    who = rng.choice(COUNTER + 1, (players, DEALS), p=[*shares, 1 - sum(shares)])
    quirks = rng.random((players, 6, DEALS))

    def policy(actor: int, rows: Numbers, spot: Spot, place: Numbers, size: Numbers) -> Numbers:
        style = who[actor, rows]
        table, column = (mine, rows % mine.shape[2]) if actor == seat else (field, style % COUNTER)
        answer = judgement.decide(spot, Habits(*table[spot.stage][:, column]), place, size)
        if actor == seat:
            return answer
        plain = counter(quirks[actor][:, rows], spot, place, size)
        return [np.where(style == COUNTER, a, b) for a, b in zip(plain, answer, strict=True)]

    scene = Scene.seated(rules, (25 * rules.big_bet,) * players)
    for post in forced_bets(rules, players):
        scene.see(post)
    hands = pick(draws()[0], rng.random((players, DEALS)))
    first = 1 if players == 2 else 2
    return Playout(scene, hands, policy, seat, seed).finish(first, range(players)) / rules.big_bet


def tune(rules: Rules, rounds: int) -> None:
    best: Numbers = np.array(habits_for(rules))
    rng = np.random.default_rng(rounds)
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
        pace = 0.6 * (1.05 - number / rounds)
        best += pace * STEPS * drift / (np.sqrt(scale) + 0.3 * np.sqrt(scale.mean()))
        best = best.clip(LEAST, MOST)
        print(f"Round {number}: {total:+.1f} big bets per 100 deals", file=sys.stderr, flush=True)
    for name, row in zip(Habits._fields, best.T, strict=True):
        print(f'    "{name}": {tuple(round(float(number), 3) for number in row)},')


if __name__ == "__main__":
    limit = {"fixed": Limit.FIXED, "pot": Limit.POT}[sys.argv[1]]
    tune(BADUGI.but(limit=limit), int(sys.argv[2]) if sys.argv[2:] else 30)
