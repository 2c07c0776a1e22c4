"""The public API. `python -m tests.released.signatures` prints it, to freeze a release."""

import inspect
import json
import re
from pathlib import Path

import badugi_lessons
from badugi_lessons import Call, Deal, Fold, bots, classroom, coach, history, odds, quiz
from badugi_lessons.course import lessons

PARTS = ["bots", "classroom", "coach", "history", "odds", "quiz", "solver", "widgets"]


def results():
    """One of each thing that a public call returns."""
    deal, hand = Deal.new(seed=1), "As 2h 3d Kd"
    hands = history.load(lessons.NOTEBOOKS / "simulated_hands.phhs")
    attempt, review = quiz.start("rules"), coach.review(deal.after(Fold()), 1)
    for question in attempt.questions:
        attempt.answer(question.id, question.key.id)
    report, pair = classroom.simulated_class(), [bots.rock, bots.caller]
    return {
        "value": badugi_lessons.evaluate(hand),
        "verdict": badugi_lessons.compare(hand, "5c 6d 9h Ks"),
        "deal": deal.after(Call()),
        "legal": deal.legal,
        "view": deal.view(0),
        "rules": deal.rules,
        "outs": odds.outs(hand),
        "spread": odds.dealt(),
        "discards": odds.discards(hand),
        "discard": odds.discards(hand).best,
        "equity": odds.equity([hand, "any hand"], trials=100),
        "range": odds.Range("any badugi"),
        "break_even": odds.break_even("Kc 3d 2h As"),
        "last_round": odds.last_round("any badugi", "any badugi", 4),
        "match": bots.simulate(pair, 10, 1),
        "tournament": bots.tournament(pair, 10, 1),
        "check": bots.check(bots.caller, 1),
        "advice": coach.advise(deal.view(1)),
        "review": review,
        "decision": review.decisions[0],
        "attempt": attempt,
        "result": attempt.finish(),
        "bank": attempt.bank,
        "question": question,
        "option": question.key,
        "progress": quiz.Progress(),
        "report": report,
        "problem": report.problems[0],
        "analysis": classroom.item_analysis([[1, 0], [0, 0]]),
        "history": hands,
        "record": hands.records[0],
        "results": hands.results(),
        "hand review": badugi_lessons.widgets.HandReview(),
    }


def parameters(thing):
    """Each as "name", "*name" for keyword-only or "...name" for many, with any default."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return []
    found = []
    for one in inspect.signature(thing).parameters.values():
        mark = {one.KEYWORD_ONLY: "*", one.VAR_POSITIONAL: "...", one.VAR_KEYWORD: "..."}
        default = "" if one.default is one.empty else f"={one.default!r}"
        found.append(mark.get(one.kind, "") + one.name + re.sub(r" at 0x\w+", "", default))
    return found


def describe():
    documented = set(re.findall(r"\.(\w+)", Path("docs/api.md").read_text("utf-8")))
    public = {name: getattr(badugi_lessons, name) for name in badugi_lessons.__all__}
    for part in PARTS:
        public |= {f"{part}.{name}": getattr(public[part], name) for name in public[part].__all__}
    del public["Limit"]  # How an enum is called is Python's affair.
    things = results() | {"card": public["Card"]("As"), "hand": public["Hand"]("As")}
    for label, thing in things.items():
        public |= {f"a {label}.{n}": getattr(thing, n) for n in sorted(documented & {*dir(thing)})}
    return {name: parameters(thing) for name, thing in public.items()}


if __name__ == "__main__":
    print("{", ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in describe().items()), "}", sep="\n")
