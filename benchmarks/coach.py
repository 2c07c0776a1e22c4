"""How well the coach judges, and how fast: `python -m benchmarks.coach [SPOTS]`.

Each blunder is a rule about the cards and the betting that never consults the coach. It is planted
wherever it fits in deals among a mixed field, at 2 to 8 seats and in all three limits.
"""

import subprocess
import sys
import time
from collections import Counter
from itertools import count, islice
from random import Random
from statistics import mean, median

from badugi_lessons import BADUGI, Call, Check, Draw, Fold, Limit, bots, coach, evaluate
from badugi_lessons.study import solver
from badugi_lessons.study.coach.advice import judge
from badugi_lessons.study.coach.simulation_adviser import SimulationAdviser
from badugi_lessons.study.coach.solution_adviser import Solved

from .timing import report

FIELD = (bots.solid, bots.solid, bots.solid, bots.steady, bots.rock, bots.caller, bots.maniac)


def _holds(view, size, top):
    value = evaluate(view.hand)
    return value.size == size and value.ranks[0] <= top


def _one_bet(view):
    return 0 < view.legal.to_call <= view.pot / 2 and max(view.bets) == view.legal.to_call


def _last_round(view):
    return view.street == 3 and not view.drawing


def _pat_rival(view):
    return any(view.drew[seat][view.street - 1 :] == (0,) for seat in view.opponents)


# For each blunder: when it fits, and the action.
BLUNDERS = {
    "fold a seven badugi or better to one bet": (
        lambda v: _holds(v, 4, 7) and _one_bet(v),
        lambda v: Fold(),
    ),
    "fold a three-card five or better before the draw, to one raise at most": (
        lambda v: v.street == 0 and _holds(v, 3, 5) and 0 < v.legal.to_call <= 8,
        lambda v: Fold(),
    ),
    "fold a badugi or a three-card seven when a check is free": (
        lambda v: (
            not v.drawing
            and not v.legal.to_call
            and (_holds(v, 4, 13) or (_holds(v, 3, 7) and v.draws_left))
        ),
        lambda v: Fold(),
    ),
    "break a seven badugi or better": (
        lambda v: v.drawing and _holds(v, 4, 7),
        lambda v: Draw(evaluate(v.hand).cards[0]),
    ),
    "throw the lowest card of a three-card seven, and keep the dead one": (
        lambda v: (
            v.drawing
            and _holds(v, 3, 7)
            and evaluate(v.hand).dead[0].rank > evaluate(v.hand).ranks[0]
        ),
        lambda v: Draw(evaluate(v.hand).cards[-1]),
    ),
    "throw all of a three-card seven": (
        lambda v: v.drawing and _holds(v, 3, 7),
        lambda v: Draw(v.hand),
    ),
    "stand pat with no badugi at the last draw, behind a pat hand": (
        lambda v: v.drawing and v.street == 3 and _holds(v, 3, 8) and _pat_rival(v),
        lambda v: Draw(),
    ),
    "call a raise before the draw with two rough cards, outside the blinds": (
        lambda v: (
            v.street == 0
            and v.legal.to_call >= 8
            and not v.bets[v.seat]
            and evaluate(v.hand).size <= 2
            and evaluate(v.hand).ranks[0] >= 7
        ),
        lambda v: Call(),
    ),
    "call the last bet with a three-card ten or worse": (
        lambda v: _last_round(v) and v.legal.to_call and not (_holds(v, 4, 13) or _holds(v, 3, 9)),
        lambda v: Call(),
    ),
    "check last in the last round with a six badugi or better": (
        lambda v: (
            _last_round(v) and v.legal.verb == "bet" and v.seat == v.live[-1] and _holds(v, 4, 6)
        ),
        lambda v: Check(),
    ),
}


def deals(seed, hero):
    """Endless finished deals, each with the seat that `hero` had."""
    rng = Random(seed)
    for number in count():
        players = rng.choice([2, 2, 2, 3, 4, 6, 6, 8])
        rules = BADUGI.but(limit=rng.choice([Limit.FIXED, Limit.FIXED, Limit.POT, Limit.HALF_POT]))
        table, seat = rng.choices(FIELD, k=players), rng.randrange(players)
        table[seat] = hero
        yield bots.replay(table, 1, seed * 10**7 + number, rules), seat


def turns(seed, hero):
    for deal, seat in deals(seed, hero):
        steps = zip(deal.steps(), deal.actions, strict=False)
        yield [(step, action) for step, action in steps if step.to_act == seat]


def blunders(spots):
    """One spot at most from each deal. The blunderer plays as `steady` or `caller` until then."""
    found = {name: [] for name in BLUNDERS}
    rng = Random(1)
    for pair in zip(turns(1, bots.steady), turns(2, bots.caller), strict=True):
        for own in pair:
            views = [(step, step.view(step.to_act)) for step, _ in own]
            for name, (fits, action) in BLUNDERS.items():
                fitting = [(step, action(view)) for step, view in views if fits(view)]
                if fitting and len(found[name]) < spots:
                    found[name].append(rng.choice(fitting))
        if all(len(some) == spots for some in found.values()):
            break
    return found


def accuracy(spots):
    flagged = 0
    for name, planted in blunders(spots).items():
        judged = [judge(step, action) for step, action in planted]
        verdicts = Counter(decision.verdict for decision in judged)
        flagged += verdicts["mistake"]
        cost = median(decision.cost for decision in judged)
        print(f"     {name}: {verdicts['mistake']} of {spots}, median cost {cost:.2f}", flush=True)
    total = spots * len(BLUNDERS)
    share = flagged / total
    report("Planted blunders called mistakes", f"{share:.1%} of {total}", "90%", share >= 0.9)

    own = islice((turn for deal in turns(3, bots.solid) for turn in deal), 15 * spots)
    judged = [judge(step, action) for step, action in own]
    share = mean(decision.verdict == "mistake" for decision in judged)
    measured = f"{share:.1%} of {len(judged)}"
    report("Decisions of solid called mistakes", measured, "under 10%", share < 0.1)


def heads_up(spots):
    """One decision from each deal of `expert` against itself."""
    rng = Random(5)
    for number in range(spots):
        step = rng.choice(bots.replay([bots.expert] * 2, 2 * number + 1, 5).steps()[:-1])
        yield step.view(step.to_act)


def trials_against_the_solution(spots):
    """The solution plays no part in the trials, except that `solid` learnt its habits from it."""
    costs, agreed, played, wrong = [], [], [], []
    for view in heads_up(spots):
        solved, tried = Solved(view), SimulationAdviser(view)
        if not solved.is_trusted:
            continue
        best = solved.best(None)
        advised = solved.option(tried.best(None), best)
        costs.append(max(advised.cost, 0))
        agreed.append(advised.cost <= advised.margin)
        for action in solver.strategy(view):
            truly, seems = solved.option(action, best), tried.option(action, tried.best(action))
            if truly.in_mix:
                played.append(seems.cost > seems.margin)
            elif truly.cost > max(truly.margin, 0.5):
                wrong.append(seems.cost > seems.margin)
    for what, found, target, met in [
        ("Advice from trials that the solution accepts", agreed, "90%", mean(agreed) >= 0.9),
        ("The solution's plays that trials call mistakes", played, "under 10%", mean(played) < 0.1),
        ("Mistakes of over half a big bet that trials flag", wrong, "90%", mean(wrong) >= 0.9),
    ]:
        report(what, f"{mean(found):.1%} of {len(found)}", target, met)
    print(f"     The advice from trials costs {mean(costs):.3f} big bets a decision on average")


def hints_from_the_solution(spots):
    times = []
    for view in [*heads_up(1), *heads_up(spots)]:
        solver.line_of.cache_clear()
        began = time.perf_counter()
        if coach.advise(view).source == "solution":
            times.append(time.perf_counter() - began)
    slowest = 1000 * max(times[1:])
    measured = f"median {1000 * median(times):.0f} ms, slowest {slowest:.0f} ms of {len(times) - 1}"
    report(f"A hint from the solution, at {spots} decisions", measured, "100 ms", slowest < 100)


def speed(spots):
    """A caller stays to the end at every table, which makes the longest reviews."""
    hints, reviews = [], []
    for deal, seat in islice(deals(4, bots.caller), spots):
        began = time.perf_counter()
        review = coach.review(deal, seat)
        reviews.append(time.perf_counter() - began)
        for decision in review.decisions[:2]:
            began = time.perf_counter()
            coach.advise(decision.view)
            hints.append(time.perf_counter() - began)
    crowded = []
    for seed in range(spots // 5):  # Nobody folds, and there is a bet in every round.
        deal = bots.replay([bots.caller] * 7 + [bots.maniac], 1, seed)
        began = time.perf_counter()
        coach.review(deal, 0)
        crowded.append(time.perf_counter() - began)
    eight = "A review of eight seats that all stay in"
    for what, times, most in [("A hint", hints, 1), ("A review", reviews, 2), (eight, crowded, 2)]:
        measured = f"median {median(times):.2f} s, slowest {max(times):.2f} s of {len(times)}"
        report(what, measured, f"{most} s", max(times) <= most)
    script = (
        "from badugi_lessons import Deal, coach; import time; began = time.perf_counter();"
        "coach.advise(Deal.new(stacks=[200] * 8, seed=1).view(2));"
        "print(time.perf_counter() - began)"
    )
    first = float(subprocess.check_output([sys.executable, "-c", script]))
    report("The first hint in a new process, eight seats", f"{first:.2f} s", "1 s", first <= 1)


def main(spots=50):
    accuracy(spots)
    trials_against_the_solution(12 * spots)
    hints_from_the_solution(6 * spots)
    speed(spots)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
