"""Drills, which are endless streams of questions on one skill.

The evaluator or the engine gives each question's key. Each wrong option is the answer that one
named misconception would give.

A hand-in names a generated quiz only by its seed. So a drill must go on giving the same
questions for a seed, which means making the same random choices in the same order.
"""

import tomllib
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from badugi_lessons._util import BadugiError, check_seed, join_words, whole_number
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz.bank import Option, Question, short_hash

from . import (
    bets,
    comparing,
    drawing,
    order_of_play,
    outs,
    probability,
    side_pots,
    split_pots,
    whose_turn,
)
from .draft import OPTIONS_PER_QUESTION as OPTIONS_PER_QUESTION, Draft

# For each misconception's name, the words that finish "You may have thought that".
MISCONCEPTIONS: dict[str, str] = tomllib.loads(lessons.read_quiz_part("misconceptions"))
LEVELS = {1: "plain", 2: "tricky", 3: "fiendish"}

# A writer drafts one question at a level. It returns None if its random cards will not do.
Writer = Callable[[Random, int], Draft | None]


class Skill(NamedTuple):
    """One kind of drill: its writer, and what `quizzes/parts/drills.toml` says about it."""

    title: str
    topic: str
    lesson: str
    write: Writer
    core: bool = True  # Whether every learner meets it before the quiz.


# The kinds are in learners' files, so they cannot change.
_WRITERS: dict[str, Writer] = {
    "order-of-play": order_of_play.order_of_play,
    "whose-turn": whose_turn.whose_turn,
    "what-to-bet": bets.what_to_bet,
    "pot-raise": bets.pot_raise,
    "half-pot-raise": bets.half_pot_raise,
    "name-the-hand": comparing.name_the_hand,
    "dead-card": comparing.dead_card,
    "who-wins": comparing.who_wins,
    "best-of-four": comparing.best_of_four,
    "order-hands": comparing.order_hands,
    "best-discard": drawing.best_discard,
    "read-the-draw": drawing.read_the_draw,
    "count-outs": outs.count_outs,
    "side-pots": side_pots.side_pots,
    "each-half": split_pots.each_half,
    "draw-chance": probability.draw_chance,
    "read-the-bet": probability.read_the_bet,
    "value-of-a-call": probability.value_of_a_call,
}
SKILLS = {
    kind: Skill(write=_WRITERS[kind], **fields)
    for kind, fields in tomllib.loads(lessons.read_quiz_part("drills")).items()
}


def drill(kind: str, level: int = 1, seed: int | str = 1) -> Iterator[Question]:
    """Return endless questions of one kind, with no repeats. A seed always gives the same ones.

    >>> question = next(drill("name-the-hand", level=3))
    >>> question.id, question.topic
    ('name-the-hand-1', 'Cards that count')
    """
    check_kind(kind)
    level = check_level(level)
    check_seed(seed)
    return _generate_questions(kind, level, Random(f"{kind} {level} {seed}"))


def check_kind(kind: str) -> None:
    """Raise an error unless there is a drill of this kind."""
    if not isinstance(kind, str) or kind not in SKILLS:
        raise BadugiError(f"There is no drill {kind!r:.40}. There are {join_words(SKILLS)}.")


def check_level(level: int) -> int:
    """Return the level as an int, or raise an error if there is no such level."""
    return whole_number(level, "The level", 1, len(LEVELS))


def content_hash(question: Question) -> str:
    """Return a hash that is the same for questions that ask the same thing, whatever their ids."""
    return short_hash(question.text, question.key.text)


def _generate_questions(kind: str, level: int, rng: Random) -> Iterator[Question]:
    skill = SKILLS[kind]
    seen: set[str] = set()
    while True:
        draft = skill.write(rng, level)
        if draft is None:
            continue
        options = _options(draft)
        draft_hash = short_hash(draft.text, draft.right_answer)
        if len(options) - 1 < draft.min_mistakes or draft_hash in seen:
            continue
        seen.add(draft_hash)
        yield Question(
            id=f"{kind}-{len(seen)}",
            text=draft.text,
            options=tuple(rng.sample(options, len(options))),
            explanation=draft.explanation,
            topic=skill.topic,
            lesson=draft.lesson or skill.lesson,
        )


def _options(draft: Draft) -> list[Option]:
    """Return the right option, and then the most tempting of the different wrong ones."""
    right = draft.right_answer
    options = {right: Option(short_hash(right)[:8], right, correct=True)}
    for answer, misconception, correction in draft.mistakes:
        if answer not in options and len(options) < OPTIONS_PER_QUESTION:
            options[answer] = Option(
                id=short_hash(answer)[:8],
                text=answer,
                feedback=f"You may have thought that {MISCONCEPTIONS[misconception]}. {correction}",
                misconception=misconception,
            )
    return list(options.values())
