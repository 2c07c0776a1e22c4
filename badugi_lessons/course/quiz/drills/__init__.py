"""Questions without end. The evaluator and the engine give the key; mistaken beliefs, the rest."""

import tomllib
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from badugi_lessons._util import BadugiError, check_seed, listed, whole_number
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz.bank import Option, Question, digest

from . import bets, comparing, drawing, pots as sharing, turns
from .draft import Draft

BELIEFS: dict[str, str] = tomllib.loads(lessons.part("misconceptions"))
LEVELS = {1: "plain", 2: "tricky", 3: "fiendish"}


class Skill(NamedTuple):
    title: str
    topic: str
    lesson: str
    write: Callable[[Random, int], Draft | None]  # None if these random cards would not do.
    core: bool = True  # Whether every learner meets it before the quiz.


_WRITERS = (
    *(turns.order_of_play, turns.whose_turn, bets.what_to_bet, bets.pot_raise, bets.half_pot_raise),
    *(comparing.name_the_hand, comparing.dead_card, comparing.who_wins, comparing.best_of_four),
    *(comparing.order_hands, drawing.best_discard, drawing.read_the_draw, drawing.count_outs),
    *(sharing.side_pots, sharing.each_half),
)
_BY_KIND = {write.__name__.replace("_", "-"): write for write in _WRITERS}
_ABOUT = tomllib.loads(lessons.part("drills"))
SKILLS = {kind: Skill(write=_BY_KIND[kind], **about) for kind, about in _ABOUT.items()}


def drill(kind: str, level: int = 1, seed: int | str = 1) -> Iterator[Question]:
    """Questions of one kind, without end and without a repeat. A seed always gives the same ones.

    >>> question = next(drill("name-the-hand", level=3))
    >>> question.id, question.topic
    ('name-the-hand-1', 'Cards that count')
    """
    if not isinstance(kind, str) or kind not in SKILLS:
        raise BadugiError(f"There is no drill {kind!r:.40}. There are {listed(SKILLS)}.")
    level = whole_number(level, "The level", 1, len(LEVELS))
    check_seed(seed)
    return _questions(kind, level, Random(f"{kind} {level} {seed}"))


def content(question: Question) -> str:
    """The same for two questions that ask the same thing, whatever their ids."""
    return digest(question.text, question.key.text)


def _questions(kind: str, level: int, rng: Random) -> Iterator[Question]:
    seen, numbers = set(), count(1)
    while True:
        draft = SKILLS[kind].write(rng, level)
        if draft is None:
            continue
        options = {draft.right: Option(digest(draft.right)[:8], draft.right, correct=True)}
        for text, belief, why in draft.slips:
            if text not in options and len(options) < 4:
                feedback = f"You may have thought that {BELIEFS[belief]}. {why}"
                options[text] = Option(digest(text)[:8], text, False, feedback, belief)
        asked = digest(draft.text, draft.right)
        if len(options) > draft.least and asked not in seen:
            seen.add(asked)
            shuffled = tuple(rng.sample(list(options.values()), len(options)))
            about = SKILLS[kind].topic, draft.lesson or SKILLS[kind].lesson
            yield Question(
                f"{kind}-{next(numbers)}", draft.text, shuffled, draft.explanation, *about
            )
