"""The three steps of writing a bot, and a check of each."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from badugi_lessons._util import Drawable, whole_number
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.engine import Action, Call, Check, Deal, Draw, Fold, RaiseTo
from badugi_lessons.game.ranking import evaluate

from .match import named, simulate
from .running import Bot, BotError, ask
from .simple_bots import caller, maniac

STEPS = ("Throw away the dead cards", "Bet your badugis", "Fold your high hands")


class Trial(NamedTuple):
    step: int
    hands: tuple[str, ...]
    moment: str  # A key of _MOMENTS.
    passes: Callable[[Action, Hand], bool]
    advice: str


# After this many draws, and these bets in the round, it is the bot's turn on the button.
_MOMENTS: dict[str, tuple[int, tuple[Action, ...] | None]] = {
    "At the first draw": (0, None),
    "At the last draw": (2, None),
    "After the first draw, facing a bet": (1, (RaiseTo(4),)),
    "After the last draw, with nothing to call": (3, (Check(),)),
    "After the last draw, facing a bet": (3, (RaiseTo(8),)),
}
_FIRST, _LAST, _EARLY_BET, _CHECKED, _LATE_BET = _MOMENTS
_DRAWS = ("As 2h 3d Kd", "Qc 4c 2s 6h", "Ac Ad 2c 3h", "5s 5d Ah 7c")
_TWO_CARDS = ("2s 9s 4h Jh", "Kc Ac 5d 7d", "3h 3s 6h 8h")
_HIGH = ("Ks Qh 9d 9s", "Qc Jd Th Kh", "9c Jc Jd Qd")
_BADUGIS = ("As 2h 3d 4c", "7c 5d 2s Ah", "8d 6s 4c 3h")


def _keeps_what_counts(action: Action, hand: Hand) -> bool:
    assert isinstance(action, Draw)
    return len(hand) - len(action.cards) == evaluate(hand).size and evaluate(hand).ranks == tuple(
        sorted((card.rank for card in hand.without(action.cards)), reverse=True)
    )


def _no_clash(action: Action, hand: Hand) -> bool:
    kept = hand.without(action.cards) if isinstance(action, Draw) else hand
    return len({card.suit for card in kept}) == len({card.rank for card in kept}) == len(kept)


def _is(*kinds: type) -> Callable[[Action, Hand], bool]:
    return lambda action, _: isinstance(action, kinds)


_DEAD = "It kept a dead card. evaluate(view.hand).dead is the cards that do not count."
_LOW = "It threw away a low card that counts. Throw only evaluate(view.hand).dead."
_TRIALS = (
    *(Trial(1, _DRAWS + _TWO_CARDS, when, _no_clash, _DEAD) for when in (_FIRST, _LAST)),
    Trial(1, _DRAWS + _BADUGIS, _LAST, _keeps_what_counts, _LOW),
    Trial(2, _BADUGIS, _CHECKED, _is(RaiseTo), "A good badugi should bet: worse hands will pay."),
    Trial(2, _BADUGIS, _EARLY_BET, _is(RaiseTo), "A good badugi should raise, to build the pot."),
    Trial(2, _TWO_CARDS, _LATE_BET, _is(Call, Fold), "Two cards are far too weak to raise."),
    Trial(2, _HIGH[:2], _LATE_BET, _is(Call, Fold), "A high three-card hand is too weak to raise."),
    Trial(3, _HIGH, _LATE_BET, _is(Fold), "With high cards and no badugi it should fold."),
    Trial(3, _HIGH, _EARLY_BET, _is(Fold), "A draw to such high cards is not worth a bet."),
    Trial(3, _HIGH, _CHECKED, _is(Check, RaiseTo), "Never fold when checking is free."),
    Trial(3, _BADUGIS, _LATE_BET, _is(Call, RaiseTo), "A good badugi should never fold."),
    Trial(3, ("8c 6d 2h Kh",), _EARLY_BET, _is(Call, RaiseTo), "An eight is not above 8."),
    Trial(3, _DRAWS, _EARLY_BET, _is(Call, RaiseTo), "A good draw is worth a small bet."),
)


@dataclass(frozen=True, repr=False)
class StepCheck(Drawable, drawn_in="course.render.bots"):
    """Whether a bot has mastered a step and those before it, or else its first slip."""

    name: str
    step: int
    slip: str | None = None
    hand: Hand | None = None  # What it held when it slipped.

    @property
    def passed(self) -> bool:
        return self.slip is None

    def __repr__(self) -> str:
        return f"<Step {self.step}: {'passed' if self.passed else 'not yet'}>"


def check(bot: Bot, step: int) -> StepCheck:
    """Try a bot in set situations, and then in whole deals.

    >>> check(caller, step=1), check(caller, step=2)
    (<Step 1: passed>, <Step 2: not yet>)
    """
    (name,) = named([bot])
    whole_number(step, "The step", 1, len(STEPS))
    for trial in _TRIALS:
        for hand in map(Hand, trial.hands if trial.step <= step else ()):
            deal = _arranged(hand, trial.moment)
            after = ask(bot, deal, deal.view(1), Random(1))
            if isinstance(after, str):
                return StepCheck(name, step, f"{trial.moment}, {name} {after}", hand)
            if not trial.passes(after.actions[-1], hand):
                earlier = f" That is step {trial.step}." if trial.step < step else ""
                did = f"{trial.moment}, {name} returned {after.actions[-1]}."
                return StepCheck(name, step, f"{did} {trial.advice}{earlier}", hand)
    try:
        for opponent in (maniac, caller):
            simulate([bot, opponent], deals=60, seed=1)
    except BotError as error:
        slip = f"Against {opponent.__name__}, {str(error).rpartition('To see it')[0].strip()}"
        return StepCheck(name, step, slip, error.view.hand)
    return StepCheck(name, step)


def _arranged(hand: Hand, moment: str) -> Deal:
    """A deal in which both players draw one card each time, until the button holds `hand`."""
    draws, bets = _MOMENTS[moment]
    spare = [card for card in reversed(DECK) if card not in hand]
    theirs, ours = spare[4:8], [*spare[8 : 8 + draws], hand[3]]
    deck = [card for pair in zip(theirs, ours[1:], strict=False) for card in pair]
    deal = Deal.new(hands=[spare[:4], [*hand[:3], ours[0]]], deck=deck, seed=1).after(
        Call(), Check()
    )
    for number in range(draws):
        deal = deal.after(Draw(deal.hands[0][-1]), Draw(ours[number]))
        if bets is None or number < draws - 1:
            deal = deal.after(Check(), Check())
    return deal.after(*(bets or [Draw(deal.hands[0][-1])]))
