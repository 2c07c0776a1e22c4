"""Questions without end. The evaluator and the engine give the key; mistaken beliefs, the rest."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from ..._util import BadugiError, listed, whole_number
from ..bank import Option, Question, digest
from ..misconceptions import BELIEFS
from . import bets, comparing, drawing, naming, order, sharing, turns
from .draft import Draft

LEVELS = {1: "plain", 2: "tricky", 3: "fiendish"}


class Skill(NamedTuple):
    title: str
    topic: str
    lesson: str
    write: Callable[[Random, int], Draft | None]  # None if these random cards would not do.
    core: bool = True  # Whether the first five lessons teach it.


_RULES, _RANKING = "01_rules.ipynb#", "02_hand_ranking.ipynb#"
_BETTING, _DRAWING = "03_betting.ipynb#", "04_drawing_and_showdown.ipynb#"
_COUNT = "Cards that count", _RANKING + "Cards-that-count"
_COMPARE = "Comparing hands", _RANKING + "Then-from-the-top-down"
_LIMITS = "Betting", _BETTING + "Pot-limit-and-half-pot-limit"

SKILLS = {
    "order-of-play": Skill(
        "The order of play", "The basics", _RULES + "The-order-of-play", order.order_of_play
    ),
    "name-the-hand": Skill("Name the hand", *_COUNT, naming.name_the_hand),
    "dead-card": Skill("Which card is dead?", *_COUNT, naming.dead_card),
    "who-wins": Skill("Who wins?", *_COMPARE, comparing.who_wins),
    "best-of-four": Skill("The best of four", *_COMPARE, comparing.best_of_four),
    "order-hands": Skill("Order the hands", *_COMPARE, comparing.order_hands),
    "best-discard": Skill(
        "The best discard", "Drawing", _DRAWING + "What-to-throw", drawing.best_discard
    ),
    "read-the-draw": Skill(
        "Read the draw", "Drawing", _DRAWING + "What-a-draw-tells-others", drawing.read_the_draw
    ),
    "whose-turn": Skill(
        "Whose turn is it?", "Betting", _BETTING + "Whose-turn-it-is", turns.whose_turn
    ),
    "what-to-bet": Skill("What may be bet?", "Betting", _BETTING + "Fixed-limit", bets.what_to_bet),
    "pot-raise": Skill("The greatest pot raise", *_LIMITS, bets.pot_raise),
    "half-pot-raise": Skill("The greatest half-pot raise", *_LIMITS, bets.half_pot_raise),
    "side-pots": Skill(
        "Who gets each side pot?", "Betting", _BETTING + "All-ins-and-side-pots", sharing.side_pots
    ),
    "count-outs": Skill(
        "Count the outs", "Odds", "06_odds.ipynb#Counting-outs", drawing.count_outs, core=False
    ),
    "each-half": Skill(
        "Who gets each half?",
        "Split pots",
        "11_variants.ipynb#Split-pots",
        sharing.each_half,
        core=False,
    ),
}


def drill(kind: str, level: int = 1, seed: int | str = 1) -> Iterator[Question]:
    """Questions of one kind, without end and without a repeat. A seed always gives the same ones.

    >>> question = next(drill("name-the-hand", level=3))
    >>> question.id, question.topic
    ('name-the-hand-1', 'Cards that count')
    """
    if not isinstance(kind, str) or kind not in SKILLS:
        raise BadugiError(f"There is no drill {kind!r:.40}. There are {listed(SKILLS)}.")
    level = whole_number(level, "The level", 1, len(LEVELS))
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
