"""Every public call, with each argument in turn given the wrong kind of value."""

import inspect
import json
from dataclasses import fields
from functools import cache, reduce
from pathlib import Path
from random import Random

import pytest

import badugi_lessons
from badugi_lessons import BADUGI, BadugiError, Call, Deal, Fold, Hand, bots, history, odds
from badugi_lessons.course import quiz
from tests.released.signatures import results

HAND, OTHER, PAIR = "As 2h 3d Kd", "5c 6d 9h Ks", [bots.rock, bots.caller]
DEAL = Deal.new(seed=1)
OVER = DEAL.after(Fold())
NOTHING = object()  # Right for no argument.
WRONG = [NOTHING, None, "no", "~class.csv", "a\0b", "", b"x", -1, 2.5, True, float("nan")]
WRONG += ["a" * 300, 10**30, [], [None], [[1]], {1: 200, 2: 200}, {"a"}, ["no", "no"], len]

# A value that is right, by the name of the argument or of the call and argument.
RIGHT = {
    "hand": HAND, "first": HAND, "second": OTHER, "hands": [HAND, OTHER], "cards": "Kd",
    "card": "As", "amount": 8, "players": PAIR, "deals": 2, "trials": 50, "view": DEAL.view(1),
    "rng": Random(1), "bot": bots.caller, "step": 1, "deal": OVER, "seat": 0, "rules": BADUGI,
    "folder": "hand-ins", "quiz": "rules", "bank": "rules", "to": "gift", "out": "out.txt",
    "marks": [[1, 0], [0, 0]], "learners": 6, "path": "one.phh", "goal": "any badugi",
    "holding": HAND, "share": 0.5, "pot": 4, "call": 1, "kind": "who-wins", "draws": 1,
    "actions": Call(), "other": badugi_lessons.evaluate(OTHER), "places hands": [[0, 5, 10, 15]],
    "Range text": "any badugi", "unseal text": quiz.seal(quiz.load("rules")),
    "replay deal": 1, "replay seed": 1, "dumps hands": OVER, "save hands": OVER,
    "dumps players": None, "save players": None, "loads content": history.dumps(OVER),
    "break_even hand": "Kc 3d 2h As", "BreakOrKeep hand": "Kc 3d 2h As",
    "last_round first": "any badugi", "last_round second": "any badugi",
    "dealt hands": "any hand", "chance hands": "any badugi", "count hands": "any badugi",
    "strategy hands": "any hand", "new hands": None, "HandReview hands": "one.phh",
    "HandReview hand": 1, "Table players": 2, "CoachedTable players": 2,
    "OpeningChart seat": "button",
    "Exercise bank": "rules-exercises",
    "lead_by_opponents hands": [HAND], "chance_by_draws hands": [HAND],
}  # fmt: skip
# These are made by `Deal.new` and `but`, or are a tuple's own.
LEFT_OUT = ("Deal", "Rules", "a discard.count", "a discard.index", "a hand.count", "a hand.index")
RELEASED = json.loads((Path(__file__).parent / "released" / "signatures.json").read_bytes())
CALLS = [name for name, parameters in RELEASED.items() if parameters and name not in LEFT_OUT]
# One only answers a question about its argument, and these bots never use their luck.
ANYTHING = {("coach.knows", "rules"), *((f"bots.{b}", "rng") for b in ("caller", "maniac", "rock"))}


@cache
def examples():
    return results() | {"hand": Hand(HAND), "deal": DEAL}


def find(name):
    if name.startswith("a attempt."):
        return getattr(quiz.start("rules", "Ana", fresh=True), name.partition(".")[2])
    if name.startswith("a "):
        thing, _, method = name[2:].partition(".")
        return getattr(examples()[thing], method)
    return reduce(getattr, name.split("."), badugi_lessons)


def calls(name):
    """Each argument's name, and a function that makes the call with a value for it."""
    function, short = find(name), name.rpartition(".")[2]
    if short == "but":
        return {f.name: lambda v, n=f.name: Deal.new(function(**{n: v})) for f in fields(BADUGI)}
    parameters = inspect.signature(function).parameters.values()
    right = {
        p.name: RIGHT.get(f"{short} {p.name}", RIGHT.get(p.name))
        for p in parameters
        if p.kind is not p.VAR_POSITIONAL
        and (p.default is p.empty or p.name in ("deals", "trials", "learners", "draws"))
    }
    if short == "answer":
        question = function.__self__.questions[0]
        right = {"question_id": question.id, "option_id": question.key.id}
    if short == "import_progress":
        right = {"content": quiz.export_progress("Ana")}
    if short == "HandReview":
        right = {"hands": "one.phh"}
    function(**right)
    return {
        p.name: (lambda v: function(*right.values(), v))
        if p.kind is p.VAR_POSITIONAL
        else (lambda v, n=p.name: function(**right | {n: v}))
        for p in parameters
    }


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    history.save(OVER, "one.phh")
    attempt = quiz.start("rules", "Ana")
    for question in attempt.questions:
        attempt.answer(question.id, question.key.id)
    attempt.finish()
    attempt.hand_in("hand-ins")


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_kind_of_value_gets_our_own_error(name, files):
    escaped = []
    for argument, call in calls(name).items():
        for value in WRONG:
            try:
                repr(call(value))
            except BadugiError:
                continue
            except Exception as error:
                escaped.append(f"{argument}={value!r}: {error!r:.80}")
            else:
                if value is NOTHING and (name, argument) not in ANYTHING:
                    escaped.append(f"{argument} takes anything")
    assert not escaped, "\n".join(escaped)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: Deal.new(stacks={1: 200, 2: 200}), "one stack for each player"),
        (lambda: Deal.new(hands={0: HAND, 1: OTHER}), "list of 2 hands"),
        (lambda: BADUGI.but(cap_heads_up="no"), "cap_heads_up must be True or False, not 'no'"),
        (lambda: BADUGI.but(rankings=None), "rankings must be a list"),
        (lambda: BADUGI.but(rankings=[]), "rankings must be a list"),
        (lambda: quiz.start("rules", fresh="no"), "fresh must be True or False"),
        (lambda: odds.equity([HAND, OTHER], sample="no"), "sample must be True or False"),
        (
            lambda: badugi_lessons.classroom.collect(".", "~class.csv"),
            "~class.csv cannot be opened",
        ),
    ],
)
def test_a_value_that_would_mean_something_else_is_refused(call, cause):
    with pytest.raises(BadugiError, match=cause):
        call()


def test_a_file_may_be_called_by_a_tilde(files):
    assert history.load(history.save(OVER, "~one.phh")).records[0].deal == OVER
    assert Path("~one.phh").exists()
