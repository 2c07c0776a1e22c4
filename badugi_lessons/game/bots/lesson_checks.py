"""The three steps of the lesson on writing a bot, and a check of each."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from badugi_lessons._util import Drawable, whole_number
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.engine import Action, Call, Check, Deal, Draw, Fold, RaiseTo
from badugi_lessons.game.ranking import evaluate

from .bot_runner import Bot, BotError, bot_name, play_turn
from .match import bots_by_name, simulate
from .simple_bots import caller, maniac

STEPS = ("Throw away the dead cards", "Bet your badugis", "Fold your high hands")

_BOT_SEAT = 1  # The button.
_DEALS_PER_OPPONENT = 60


class Situation(NamedTuple):
    """A point in a heads-up deal at which it is the bot's turn."""

    description: str
    draws_made: int
    opponent_bet: Action | None  # What the opponent has just done, or None if it has just drawn.


class Trial(NamedTuple):
    """What a bot that has mastered a step must do with each of some hands, in one situation."""

    step: int
    hands: tuple[str, ...]
    situation: Situation
    accepts: Callable[[Action, Hand], bool]
    advice: str  # What the learner is told if the bot does something else.


_FIRST_DRAW = Situation("At the first draw", 0, None)
_LAST_DRAW = Situation("At the last draw", 2, None)
_EARLY_BET = Situation("After the first draw, facing a bet", 1, RaiseTo(4))
_LATE_CHECK = Situation("After the last draw, with nothing to call", 3, Check())
_LATE_BET = Situation("After the last draw, facing a bet", 3, RaiseTo(8))

_GOOD_DRAWS = ("As 2h 3d Kd", "Qc 4c 2s 6h", "Ac Ad 2c 3h", "5s 5d Ah 7c")
_TWO_CARDS = ("2s 9s 4h Jh", "Kc Ac 5d 7d", "3h 3s 6h 8h")
_HIGH_THREE_CARDS = ("Ks Qh 9d 9s", "Qc Jd Th Kh")
_HIGH_HANDS = (*_HIGH_THREE_CARDS, "9c Jc Jd Qd")
_BADUGIS = ("As 2h 3d 4c", "7c 5d 2s Ah", "8d 6s 4c 3h")


def _keeps_what_counts(action: Action, hand: Hand) -> bool:
    assert isinstance(action, Draw)
    kept_ranks = sorted((card.rank for card in hand.without(action.cards)), reverse=True)
    return tuple(kept_ranks) == evaluate(hand).ranks


def _keeps_no_clash(action: Action, hand: Hand) -> bool:
    assert isinstance(action, Draw)
    kept_cards = hand.without(action.cards)
    suits = {card.suit for card in kept_cards}
    ranks = {card.rank for card in kept_cards}
    return len(suits) == len(ranks) == len(kept_cards)


def _any_of(*action_types: type) -> Callable[[Action, Hand], bool]:
    """Return a test that accepts these kinds of action, whatever the hand."""
    return lambda action, _hand: isinstance(action, action_types)


_KEPT_DEAD_CARD = "It kept a dead card. evaluate(view.hand).dead is the cards that do not count."
_THREW_LOW_CARD = "It threw away a low card that counts. Throw only evaluate(view.hand).dead."
_TRIALS = (
    Trial(1, _GOOD_DRAWS + _TWO_CARDS, _FIRST_DRAW, _keeps_no_clash, _KEPT_DEAD_CARD),
    Trial(1, _GOOD_DRAWS + _TWO_CARDS, _LAST_DRAW, _keeps_no_clash, _KEPT_DEAD_CARD),
    Trial(1, _GOOD_DRAWS + _BADUGIS, _LAST_DRAW, _keeps_what_counts, _THREW_LOW_CARD),
    Trial(
        2,
        _BADUGIS,
        _LATE_CHECK,
        _any_of(RaiseTo),
        "A good badugi should bet: worse hands will pay.",
    ),
    Trial(
        2, _BADUGIS, _EARLY_BET, _any_of(RaiseTo), "A good badugi should raise, to build the pot."
    ),
    Trial(2, _TWO_CARDS, _LATE_BET, _any_of(Call, Fold), "Two cards are far too weak to raise."),
    Trial(
        2,
        _HIGH_THREE_CARDS,
        _LATE_BET,
        _any_of(Call, Fold),
        "A high three-card hand is too weak to raise.",
    ),
    Trial(
        3, _HIGH_HANDS, _LATE_BET, _any_of(Fold), "With high cards and no badugi it should fold."
    ),
    Trial(
        3, _HIGH_HANDS, _EARLY_BET, _any_of(Fold), "A draw to such high cards is not worth a bet."
    ),
    Trial(
        3, _HIGH_HANDS, _LATE_CHECK, _any_of(Check, RaiseTo), "Never fold when checking is free."
    ),
    Trial(3, _BADUGIS, _LATE_BET, _any_of(Call, RaiseTo), "A good badugi should never fold."),
    Trial(3, ("8c 6d 2h Kh",), _EARLY_BET, _any_of(Call, RaiseTo), "An eight is not above 8."),
    Trial(3, _GOOD_DRAWS, _EARLY_BET, _any_of(Call, RaiseTo), "A good draw is worth a small bet."),
)


@dataclass(frozen=True, repr=False)
class StepCheck(Drawable, drawn_in="course.render.bots"):
    """Whether a bot has mastered a step and those before it, or else its first slip."""

    name: str
    step: int
    slip: str | None = None  # What it did wrong, in words.
    hand: Hand | None = None  # What it held when it slipped.

    @property
    def passed(self) -> bool:
        return self.slip is None

    def __repr__(self) -> str:
        return f"<Step {self.step}: {'passed' if self.passed else 'not yet'}>"


def check(bot: Bot, step: int) -> StepCheck:
    """Check a bot against a step of the lesson, in set situations and then in whole deals.

    >>> check(caller, step=1), check(caller, step=2)
    (<Step 1: passed>, <Step 2: not yet>)
    """
    (name,) = bots_by_name([bot])
    whole_number(step, "The step", 1, len(STEPS))
    for trial in _TRIALS:
        if trial.step > step:
            continue
        for hand in map(Hand, trial.hands):
            if slip := _find_slip(bot, trial, hand, step):
                return StepCheck(name, step, slip, hand)
    for opponent in (maniac, caller):
        try:
            simulate([bot, opponent], deals=_DEALS_PER_OPPONENT, seed=1)
        except BotError as error:
            # The learner did not start this match, so leave out how to replay it.
            problem = str(error).rpartition("To see it")[0].strip()
            return StepCheck(
                name, step, f"Against {bot_name(opponent)}, {problem}", error.view.hand
            )
    return StepCheck(name, step)


def _find_slip(bot: Bot, trial: Trial, hand: Hand, current_step: int) -> str | None:
    """Try the bot with one hand of a trial. Return what it did wrong, or None."""
    deal = _arrange_deal(hand, trial.situation)
    outcome = play_turn(bot, deal, deal.view(_BOT_SEAT), Random(1))
    opening = f"{trial.situation.description}, {bot_name(bot)}"
    if isinstance(outcome, str):
        return f"{opening} {outcome}"
    action = outcome.actions[-1]
    if trial.accepts(action, hand):
        return None
    slip = f"{opening} returned {action}. {trial.advice}"
    if trial.step < current_step:
        slip += f" That is step {trial.step}."
    return slip


def _arrange_deal(hand: Hand, situation: Situation) -> Deal:
    """Return a deal that has reached the situation, with the bot holding `hand`.

    Both players take one card at each draw. The bot starts with three cards of `hand`, and the
    fourth arrives at its latest draw.
    """
    draws_made = situation.draws_made
    spare_cards = [card for card in reversed(DECK) if card not in hand]
    opponent_hand = spare_cards[:4]
    opponent_draws = spare_cards[4:8]
    fourth_cards = [*spare_cards[8 : 8 + draws_made], hand[3]]  # The bot holds each in turn.
    deck = [card for pair in zip(opponent_draws, fourth_cards[1:], strict=False) for card in pair]
    deal = Deal.new(hands=[opponent_hand, [*hand[:3], fourth_cards[0]]], deck=deck, seed=1)

    deal = deal.after(Call(), Check())
    for draw_index in range(draws_made):
        deal = deal.after(_opponent_draw(deal), Draw(fourth_cards[draw_index]))
        if situation.opponent_bet and draw_index == draws_made - 1:
            return deal.after(situation.opponent_bet)
        deal = deal.after(Check(), Check())
    return deal.after(_opponent_draw(deal))


def _opponent_draw(deal: Deal) -> Draw:
    return Draw(deal.hands[0][-1])
