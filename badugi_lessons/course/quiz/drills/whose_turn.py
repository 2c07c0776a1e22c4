"""The drill on whose turn it is. The button is always in the last seat."""

from random import Random
from typing import NamedTuple

from badugi_lessons._util import ORDINALS, capitalise_first, join_words
from badugi_lessons.game.engine import BADUGI, Deal, events

from .draft import Draft, Mistake, pick_names
from .random_deals import (
    BettingEvent,
    betting_in,
    blind_seats,
    describe_betting,
    describe_blinds,
    play_at_random,
    round_name,
)

_ROUND_IS_OVER = "Nobody: the round is over"
_MAX_ACTIONS = 7  # A question tells of no more betting than this.


class _Difficulty(NamedTuple):
    """What makes the questions of one level easier or harder."""

    player_counts: tuple[int, ...]
    fold_chance: float
    raise_chance: float
    opening_chance: float  # The chance of asking about the start of a round, not its end.


_DIFFICULTIES = {
    1: _Difficulty((4, 5, 6), fold_chance=0, raise_chance=0.1, opening_chance=0.8),
    2: _Difficulty((4, 5, 6), fold_chance=0.25, raise_chance=0.2, opening_chance=0.4),
    3: _Difficulty((2, 3, 5, 6), fold_chance=0.2, raise_chance=0.35, opening_chance=0.4),
}


def whose_turn(rng: Random, level: int) -> Draft | None:
    """Ask who draws or acts first in a round, or who is next after some betting."""
    difficulty = _DIFFICULTIES[level]
    names = pick_names(rng, rng.choice(difficulty.player_counts))
    street = rng.choice((0, 0, 1, 2, 3))
    turns, after_round = _play_through(rng, difficulty, len(names), street)
    if not turns:
        return None
    if rng.random() < difficulty.opening_chance:
        # After the first round, a round opens twice: with the draw, and with the betting.
        deal = rng.choice(turns[:2] if street > 0 else turns[:1])
        round_is_over = False
    else:
        deal = rng.choice(turns[-3:])
        round_is_over = level > 1 and not after_round.is_over and rng.random() < 0.3
    betting = betting_in(after_round if round_is_over else deal, street)
    if len(betting) > _MAX_ACTIONS:
        return None
    table = _describe_table(deal, names, first_named=rng.randrange(len(names)))
    if betting:
        draft = _who_is_next(deal, betting, names, round_is_over)
    else:
        draft = _who_is_first(deal, names)
    return draft._replace(text=f"{table}\n{draft.text}")


def _play_through(
    rng: Random, difficulty: _Difficulty, player_count: int, street: int
) -> tuple[list[Deal], Deal]:
    """Play a deal to the end of a street. Return that street's turns, and the deal after them.

    Of the turns to draw, only the first is returned.
    """
    turns: list[Deal] = []
    for deal in play_at_random(
        rng,
        BADUGI,
        player_count,
        fold_chance=difficulty.fold_chance,
        raise_chance=difficulty.raise_chance,
    ):
        if deal.street > street or deal.is_over:
            break
        if deal.street == street and (not deal.legal.drawing or not turns):
            turns.append(deal)
    return turns, deal


def _describe_table(deal: Deal, names: list[str], first_named: int) -> str:
    clockwise = names[first_named:] + names[:first_named]
    text = f"{join_words(clockwise)} sit in that order, clockwise. {names[-1]} has the button."
    folded = [
        names[event.seat]
        for street in range(deal.street)
        for event in betting_in(deal, street)
        if isinstance(event, events.Folded)
    ]
    if folded:
        text += f" {join_words(folded)} folded earlier."
    return text


def _last_raiser(betting: list[BettingEvent]) -> int | None:
    """Return the seat that made the last bet or raise, if any did."""
    raisers = [event.seat for event in betting if isinstance(event, events.Raised)]
    return raisers[-1] if raisers else None


def _first_still_in(deal: Deal, start: int, step: int = 1) -> int:
    """Return the first seat from `start` on that has not folded. A step of -1 is anticlockwise."""
    seat_count = len(deal.stacks)
    seats = [(start + step * distance) % seat_count for distance in range(seat_count)]
    return next(seat for seat in seats if deal.hands[seat])


def _who_is_first(deal: Deal, names: list[str]) -> Draft:
    """Ask who draws first, or who acts first in a betting round."""
    assert deal.to_act is not None
    right_answer = names[deal.to_act]
    small_blind, big_blind = blind_seats(deal)
    button = len(names) - 1
    is_heads_up = len(names) == 2
    if deal.legal.drawing:
        text = f"It is time for the {ORDINALS[deal.street - 1]} draw. Who draws first?"
    else:
        text = f"{capitalise_first(round_name(deal.street))} begins. Who acts first?"

    if deal.street > 0:
        raiser = _last_raiser(betting_in(deal, deal.street - 1))
        if raiser is not None:
            text = f"{names[raiser]} made the last bet or raise of the round before.\n{text}"
        rule = "Draws and later rounds start with the first player still in to the button's left."
        explanation = f"{rule} That is {right_answer}."
        wrong_seats = {
            "folded-still-act": 0,
            "after-blinds-always": _first_still_in(deal, big_blind + 1),
            "raiser-first": _first_still_in(deal, raiser or 0),
            "anticlockwise": _first_still_in(deal, button - 1, step=-1),
        }
    else:
        rule = "The first round starts with the player to the left of the big blind."
        explanation = f"{describe_blinds(deal, names)} {rule}"
        wrong_seats = {"heads-up-as-usual": 0} if is_heads_up else {}
        wrong_seats |= {"small-blind-first": small_blind, "big-blind-first": big_blind}
    wrong_seats["button-first"] = _first_still_in(deal, button)

    mistakes = [
        Mistake(names[seat], misconception, rule) for misconception, seat in wrong_seats.items()
    ]
    if is_heads_up:
        explanation = f"Heads-up, the button posts the small blind. {explanation}"
        lesson = "03_betting.ipynb#Heads-up"
        return Draft(text, right_answer, explanation, mistakes, min_mistakes=1, lesson=lesson)
    return Draft(text, right_answer, explanation, mistakes, min_mistakes=2)


def _who_is_next(
    deal: Deal, betting: list[BettingEvent], names: list[str], round_is_over: bool
) -> Draft:
    """Ask whose turn it is after some betting.

    `deal` is the moment after that betting, or any moment in the round if the round is over.
    """
    raiser = _last_raiser(betting)
    wrong_answers = {}
    if round_is_over:
        right_answer = _ROUND_IS_OVER
        reason = "Everyone still in has had a turn, and all have put in the same amount."
        if raiser is not None:
            wrong_answers["raiser-again"] = names[raiser]
    else:
        assert deal.to_act is not None
        right_answer = names[deal.to_act]
        reason, misconception = _why_round_goes_on(deal, betting, right_answer)
        if misconception:
            wrong_answers[misconception] = _ROUND_IS_OVER
    for misconception, seat in _wrong_next_seats(deal, betting).items():
        wrong_answers[misconception] = names[seat]
    text = f"In {round_name(deal.street)}, {describe_betting(betting, names)}. Whose turn is it?"
    mistakes = [
        Mistake(answer, misconception, reason) for misconception, answer in wrong_answers.items()
    ]
    return Draft(text, right_answer, reason, mistakes, min_mistakes=2)


def _why_round_goes_on(deal: Deal, betting: list[BettingEvent], name: str) -> tuple[str, str]:
    """Return why it is this player's turn, and any misconception by which the round has ended."""
    start = f"Play moves clockwise among those still in, and {name} has yet to"
    if any(event.seat == deal.to_act for event in betting):
        return f"{start} match the last bet or raise.", "one-turn-each"
    _, big_blind = blind_seats(deal)
    if deal.street == 0 and deal.to_act == big_blind and _last_raiser(betting) is None:
        reason = f"{name} is the big blind. A blind is not a turn, so {name} may still raise."
        return reason, "no-option"
    follows_a_call = isinstance(betting[-1], events.Called | events.Checked)
    return f"{start} act in this round.", "first-call-ends" if follows_a_call else ""


def _wrong_next_seats(deal: Deal, betting: list[BettingEvent]) -> dict[str, int]:
    """Return the seat that each misconception would have act next."""
    seat_count = len(deal.stacks)
    last_seat = betting[-1].seat
    folded = {seat for seat in range(seat_count) if not deal.hands[seat]}
    folded |= {event.seat for event in betting if isinstance(event, events.Folded)}
    clockwise = [(last_seat + distance) % seat_count for distance in range(1, seat_count)]
    raiser = _last_raiser(betting)
    seats = {}
    if clockwise[0] in folded:
        seats["folded-still-act"] = clockwise[0]
    if raiser is not None and raiser != last_seat and isinstance(betting[-1], events.Called):
        seats["raiser-again"] = raiser
    seats["anticlockwise"] = next(seat for seat in reversed(clockwise) if seat not in folded)
    return seats
