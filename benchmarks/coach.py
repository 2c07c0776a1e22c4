"""How well the coach judges, and how fast: `python -m benchmarks.coach [SPOTS]`.

Each blunder is a rule about the cards and the betting that never consults the coach. It is planted
wherever it fits in deals among a mixed field, at 2 to 8 seats and in all three limits.
"""

import subprocess
import sys
import time
from itertools import chain, count, islice
from random import Random
from statistics import mean, median

from badugi_lessons import BADUGI, Call, Check, Draw, Fold, Limit, bots, coach, evaluate
from badugi_lessons.study import solver
from badugi_lessons.study.coach import action_in_words, judge
from badugi_lessons.study.coach.simulation_adviser import SimulationAdviser
from badugi_lessons.study.coach.solution_adviser import SolutionAdviser

from .timing import report

FIELD = (bots.solid, bots.solid, bots.solid, bots.steady, bots.rock, bots.caller, bots.maniac)


def _holds(view, size, top):
    """Return whether the hand has `size` counting cards, and none of them is above `top`."""
    value = evaluate(view.hand)
    return value.size == size and value.ranks[0] <= top


def _faces_one_bet(view):
    return 0 < view.legal.to_call <= view.pot / 2 and max(view.bets) == view.legal.to_call


def _is_last_round(view):
    return view.street == 3 and not view.drawing


def _rival_stood_pat(view):
    return any(view.drew[seat][view.street - 1 :] == (0,) for seat in view.opponents)


# Each blunder has two functions of a view: whether the blunder can be made there, and its action.
BLUNDERS = {
    "fold a seven badugi or better to one bet": (
        lambda view: _holds(view, 4, 7) and _faces_one_bet(view),
        lambda view: Fold(),
    ),
    "fold a three-card five or better before the draw, to one raise at most": (
        lambda view: view.street == 0 and _holds(view, 3, 5) and 0 < view.legal.to_call <= 8,
        lambda view: Fold(),
    ),
    "fold a badugi or a three-card seven when a check is free": (
        lambda view: (
            not view.drawing
            and not view.legal.to_call
            and (_holds(view, 4, 13) or (_holds(view, 3, 7) and view.draws_left))
        ),
        lambda view: Fold(),
    ),
    "break a seven badugi or better": (
        lambda view: view.drawing and _holds(view, 4, 7),
        lambda view: Draw(evaluate(view.hand).cards[0]),
    ),
    "throw the lowest card of a three-card seven, and keep the dead one": (
        lambda view: (
            view.drawing
            and _holds(view, 3, 7)
            and evaluate(view.hand).dead[0].rank > evaluate(view.hand).ranks[0]
        ),
        lambda view: Draw(evaluate(view.hand).cards[-1]),
    ),
    "throw all of a three-card seven": (
        lambda view: view.drawing and _holds(view, 3, 7),
        lambda view: Draw(view.hand),
    ),
    "stand pat with no badugi at the last draw, behind a pat hand": (
        lambda view: (
            view.drawing and view.street == 3 and _holds(view, 3, 8) and _rival_stood_pat(view)
        ),
        lambda view: Draw(),
    ),
    "call a raise before the draw with two rough cards, outside the blinds": (
        lambda view: (
            view.street == 0
            and view.legal.to_call >= 8
            and not view.bets[view.seat]
            and evaluate(view.hand).size <= 2
            and evaluate(view.hand).ranks[0] >= 7
        ),
        lambda view: Call(),
    ),
    "call the last bet with a three-card ten or worse": (
        lambda view: (
            _is_last_round(view)
            and view.legal.to_call
            and not (_holds(view, 4, 13) or _holds(view, 3, 9))
        ),
        lambda view: Call(),
    ),
    "check last in the last round with a six badugi or better": (
        lambda view: (
            _is_last_round(view)
            and view.legal.verb == "bet"
            and view.seat == view.live[-1]
            and _holds(view, 4, 6)
        ),
        lambda view: Check(),
    ),
}


def finished_deals(seed, hero):
    """Yield finished deals without end, each with the seat that the bot `hero` had."""
    rng = Random(seed)
    for number in count():
        players = rng.choice([2, 2, 2, 3, 4, 6, 6, 8])
        rules = BADUGI.but(limit=rng.choice([Limit.FIXED, Limit.FIXED, Limit.POT, Limit.HALF_POT]))
        table = rng.choices(FIELD, k=players)
        seat = rng.randrange(players)
        table[seat] = hero
        yield bots.replay(table, 1, seed * 10**7 + number, rules), seat


def turns_by_deal(seed, hero):
    """Yield, for deal after deal, a list of the steps at which `hero` acted, with its actions."""
    for deal, seat in finished_deals(seed, hero):
        steps = zip(deal.steps(), deal.actions, strict=False)
        yield [(step, action) for step, action in steps if step.to_act == seat]


def plant_blunders(spots):
    """Return `spots` steps and actions for each kind of blunder, with at most one from a deal.

    The blunderer plays as `steady` or `caller` until then.
    """
    planted = {name: [] for name in BLUNDERS}
    rng = Random(1)
    for pair in zip(turns_by_deal(1, bots.steady), turns_by_deal(2, bots.caller), strict=True):
        for turns in pair:
            views = [(step, step.view(step.to_act)) for step, _ in turns]
            for name, (fits, action) in BLUNDERS.items():
                fitting = [(step, action(view)) for step, view in views if fits(view)]
                if fitting and len(planted[name]) < spots:
                    planted[name].append(rng.choice(fitting))
        if all(len(blunders) == spots for blunders in planted.values()):
            break
    return planted


def measure_accuracy(spots):
    flagged = 0
    for name, blunders in plant_blunders(spots).items():
        decisions = [judge(step, action) for step, action in blunders]
        mistakes = sum(decision.verdict == "mistake" for decision in decisions)
        flagged += mistakes
        cost = median(decision.cost for decision in decisions)
        print(f"     {name}: {mistakes} of {spots}, median cost {cost:.2f}", flush=True)
    total = spots * len(BLUNDERS)
    share = flagged / total
    report("Planted blunders called mistakes", f"{share:.1%} of {total}", "90%", share >= 0.9)

    solid_turns = chain.from_iterable(turns_by_deal(3, bots.solid))
    decisions = [judge(step, action) for step, action in islice(solid_turns, 15 * spots)]
    share = mean(decision.verdict == "mistake" for decision in decisions)
    measured = f"{share:.1%} of {len(decisions)}"
    report("Decisions of solid called mistakes", measured, "under 10%", share < 0.1)


def heads_up_views(spots):
    """Yield one decision from each deal of `expert` against itself."""
    rng = Random(5)
    for number in range(spots):
        step = rng.choice(bots.replay([bots.expert] * 2, 2 * number + 1, 5).steps()[:-1])
        yield step.view(step.to_act)


def check_trials_against_the_solution(spots):
    """Have both advisers weigh the same decisions, and report how often they agree.

    The solution plays no part in the trials, except that `solid` learnt its habits from it.
    """
    advice_costs = []
    advice_accepted = []
    good_plays_flagged = []
    bad_plays_flagged = []
    for view in heads_up_views(spots):
        solution = SolutionAdviser(view)
        if not solution.is_trusted:
            continue
        simulation = SimulationAdviser(view)
        best = solution.best_action
        advised = solution.weigh(simulation.best_action, best)
        advice_costs.append(max(advised.cost, 0))
        advice_accepted.append(not advised.is_clearly_worse)
        for action in solver.strategy(view):
            solved = solution.weigh(action, best)
            simulated = simulation.weigh_taken(action, simulation.best_action)
            if solved.is_in_mix:
                good_plays_flagged.append(simulated.is_clearly_worse)
            elif solved.is_clearly_worse and solved.cost > 0.5:
                bad_plays_flagged.append(simulated.is_clearly_worse)

    def report_share(label, flags, target, meets_target):
        report(label, f"{mean(flags):.1%} of {len(flags)}", target, meets_target(mean(flags)))

    label = "Advice from trials that the solution accepts"
    report_share(label, advice_accepted, "90%", lambda share: share >= 0.9)
    label = "The solution's plays that trials call mistakes"
    report_share(label, good_plays_flagged, "under 10%", lambda share: share < 0.1)
    label = "Mistakes of over half a big bet that trials flag"
    report_share(label, bad_plays_flagged, "90%", lambda share: share >= 0.9)
    mean_cost = mean(advice_costs)
    print(f"     The advice from trials costs {mean_cost:.3f} big bets a decision on average")


def timed(function, *arguments):
    """Return the result of a call, and the seconds that it took."""
    began = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - began


def time_hints_from_the_solution(spots):
    times = []
    for view in [*heads_up_views(1), *heads_up_views(spots)]:
        solver.line_of.cache_clear()
        advice, seconds = timed(coach.advise, view)
        if advice.source == "solution":
            times.append(1000 * seconds)
    slowest = max(times[1:])  # The first hint only warms up.
    measured = f"median {median(times):.0f} ms, slowest {slowest:.0f} ms of {len(times) - 1}"
    report(f"A hint from the solution, at {spots} decisions", measured, "100 ms", slowest < 100)


def check_hints_at_a_full_table(spots):
    """Ask for hints at three to eight seats and fixed limit, among a mixed field."""
    rng = Random(6)
    hints, times, review_times, times_without_trials = [], [], [], []
    coach.advise(bots.replay([bots.expert] * 6, 1, 0).steps()[0].view(2))  # This only warms up.
    for seed in range(spots):
        players = rng.randint(3, 8)
        deal = bots.replay(rng.choices((bots.expert, *FIELD), k=players), 1, seed)
        step = rng.choice(deal.steps()[:-1])
        advice, seconds = timed(coach.advise, step.view(step.to_act))
        hints.append(advice)
        if advice.source == "strategy":
            times.append(1000 * seconds)
        if seed % 5 == 0:
            review, seconds = timed(coach.review, deal, step.to_act)
            review_times.append(seconds)
            if all(decision.advice.source == "strategy" for decision in review.decisions):
                times_without_trials.append(seconds)
    ignored = sum(any(option.cost < -0.1 for option in hint.options) for hint in hints)
    label = "Hints that show another action 0.1 big bets better"
    report(label, f"{ignored} of {spots}", "1 in 50", ignored < spots / 50)
    lengths = [
        len(f"The coach would {action_in_words(hint.action, hint.view)}. {hint.why.point}".split())
        for hint in hints
    ]
    print(f"     The first view of a hint has {mean(lengths):.0f} words on average")
    times.sort()
    slow = times[int(0.95 * len(times))]
    measured = f"median {median(times):.0f} ms, 95% within {slow:.0f} ms, of {len(times)}"
    report(f"A hint from the strategy, at {spots} decisions", measured, "100 ms", slow < 100)
    report_times("A review from the strategy alone", times_without_trials, max_seconds=1)
    report_times("A review at a full table", review_times, max_seconds=1)


def report_times(label, times, max_seconds):
    measured = f"median {median(times):.2f} s, slowest {max(times):.2f} s of {len(times)}"
    report(label, measured, f"{max_seconds} s", max(times) <= max_seconds)


def time_hints_and_reviews(spots):
    """Time the coach for a caller, who stays to the end and so has the longest reviews."""
    hint_times = []
    review_times = []
    for deal, seat in islice(finished_deals(4, bots.caller), spots):
        review, seconds = timed(coach.review, deal, seat)
        review_times.append(seconds)
        for decision in review.decisions[:2]:
            _, seconds = timed(coach.advise, decision.view)
            hint_times.append(seconds)
    report_times("A hint", hint_times, max_seconds=1)
    report_times("A review", review_times, max_seconds=2)

    crowded_times = []
    for seed in range(spots // 5):  # Nobody folds, and there is a bet in every round.
        deal = bots.replay([bots.caller] * 7 + [bots.maniac], 1, seed)
        _, seconds = timed(coach.review, deal, 0)
        crowded_times.append(seconds)
    report_times("A review of eight seats that all stay in", crowded_times, max_seconds=2)

    script = (
        "from badugi_lessons import Deal, coach; import time; began = time.perf_counter();"
        "coach.advise(Deal.new(stacks=[200] * 8, seed=1).view(2));"
        "print(time.perf_counter() - began)"
    )
    seconds = float(subprocess.check_output([sys.executable, "-c", script]))
    report("The first hint in a new process, eight seats", f"{seconds:.2f} s", "1 s", seconds <= 1)


def main(spots=50):
    measure_accuracy(spots)
    check_trials_against_the_solution(12 * spots)
    time_hints_from_the_solution(6 * spots)
    check_hints_at_a_full_table(8 * spots)
    time_hints_and_reviews(spots)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
