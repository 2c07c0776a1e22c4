"""The drills on probability: the chance of a draw, the value of a call, and what a bet means."""

from fractions import Fraction
from random import Random

from badugi_lessons.game.cards import DECK, Hand, bracketed
from badugi_lessons.game.ranking import BADUGI_LOW

from .draft import Draft, Mistake, pick_names
from .random_hands import hand_of_size

_CARDS_IN_SUIT = 13


def _percent(share: Fraction) -> str:
    """Return a share as a percentage to one place. A half is rounded up, as it is in school."""
    return f"{int(1000 * share + Fraction(1, 2)) / 10:.1f}%"


def draw_chance(rng: Random, level: int) -> Draft | None:
    """Ask for the chance of a badugi. Level 2 has cards that were seen, and level 3 two draws."""
    value = hand_of_size(rng, 3)
    others = [card for card in DECK if card not in value.hand]
    all_outs = [card for card in others if BADUGI_LOW.value([*value.cards, card]).size == 4]
    seen: Hand = Hand()
    if level > 1:
        seen = Hand(dict.fromkeys([rng.choice(all_outs), *rng.sample(others, rng.randint(1, 3))]))
    outs, unseen = len(set(all_outs) - set(seen)), len(others) - len(seen)
    draws = 2 if level == 3 else 1

    def chance(outs: int, unseen: int) -> Fraction:
        miss = Fraction(unseen - outs, unseen)
        if draws == 2:
            miss *= Fraction(unseen - outs - 1, unseen - 1)
        return 1 - miss

    text = f"You hold {bracketed(value.hand)}, and keep the three cards that count."
    if seen:
        text += f"\nAnother player has folded, and let you see {bracketed(seen)}."
    when = "in the next two draws" if draws == 2 else "on the next draw"
    working = f"so the chance is {outs}/{unseen}."
    mistakes = [
        Mistake(
            _percent(chance(len(all_outs), len(others))), "seen-cards-return", "They cannot come."
        ),
        Mistake(_percent(chance(outs, len(DECK))), "whole-deck", f"Only {unseen} are unseen."),
        Mistake(
            _percent(chance(_CARDS_IN_SUIT, unseen)), "thirteen-outs", f"Only {outs} are outs."
        ),
        Mistake(
            _percent(chance(outs, unseen - outs)), "outs-over-misses", f"Divide by all {unseen}."
        ),
    ]
    if draws == 2:
        misses = unseen - outs
        working = f"so you miss twice {misses}/{unseen} × {misses - 1}/{unseen - 1} of the time."
        added = _percent(2 * Fraction(outs, unseen))
        mistakes.insert(0, Mistake(added, "chances-add", "That counts a second draw after a hit."))
    return Draft(
        text=f"{text}\nWhat is your chance of a badugi {when}?",
        right_answer=_percent(chance(outs, unseen)),
        explanation=f"You have {outs} outs among {unseen} unseen cards, {working}",
        mistakes=mistakes,
    )


def _chips(amount: Fraction) -> str:
    if not amount:
        return "It breaks even"
    return f"It {'wins' if amount > 0 else 'loses'} {float(abs(amount)):g} chips"


def value_of_a_call(rng: Random, level: int) -> Draft | None:
    """Ask what a last call wins on average. Level 3 mentions the chips that are already in."""
    [name] = pick_names(rng, 1)
    bet = rng.choice([4, 8])
    pot = rng.randrange(2 * bet, 100, 2)
    if level == 1:
        out_of = rng.choice([4, 5, 10])
        wins = rng.randint(1, out_of - 1)
        odds_in_words = f"{wins} {'time' if wins == 1 else 'times'} in {out_of}"
        win = Fraction(wins, out_of)
    else:
        win = Fraction(rng.randrange(5, 45), 100)
        odds_in_words = f"{100 * win}% of the time"
    value = win * pot - (1 - win) * bet
    text = f"In the last round {name} bets {bet}, which makes the pot {pot}."
    mistakes = [
        Mistake(_chips(win * pot), "losses-ignored", f"When you lose, the call costs {bet}."),
        Mistake(_chips(win * pot - bet), "call-always-lost", "When you win, it comes back."),
        Mistake(_chips(value + win * bet), "own-call-won", f"You gain only the {pot} in the pot."),
    ]
    if level == 3:
        paid = rng.randint(2, (pot - bet) // 2)
        text += f" Of that, {paid} chips were yours."
        mistakes.insert(0, Mistake(_chips(value - paid), "sunk-chips", "A fold loses those too."))
    if abs(value) == 1:
        return None
    return Draft(
        text=(
            f"{text} A call will win {odds_in_words}.\n"
            "On average, how does a call compare with a fold?"
        ),
        right_answer=_chips(value),
        explanation=(
            f"A win gains {pot} and a loss costs {bet}, so work out "
            f"{float(win):g} × {pot} − {float(1 - win):g} × {bet}."
        ),
        mistakes=mistakes,
    )


def read_the_bet(rng: Random, level: int) -> Draft | None:
    """Ask how likely a bet is to be a badugi. At level 3 a badugi is sometimes checked."""
    [name] = pick_names(rng, 1)
    hits = rng.randint(10, 50)  # These are counts in 100 deals.
    value_bets = Fraction(hits)
    if level == 1:
        bluffs = Fraction(rng.randint(3, 40))
        text = (
            f"In 100 deals like this one, {name} makes a badugi in {hits} and bets them all. "
            f"{name} also bets in {bluffs} of the other deals, as a bluff."
        )
    else:
        bluff_rate = rng.randrange(5, 65, 5)
        bluffs = Fraction((100 - hits) * bluff_rate, 100)
        betting = "every badugi"
        if level == 3:
            bet_rate = rng.randrange(50, 100, 10)
            value_bets *= Fraction(bet_rate, 100)
            betting = f"{bet_rate}% of badugis"
        text = (
            f"{name} makes a badugi {hits}% of the time. "
            f"{name} bets {betting}, and {bluff_rate}% of misses."
        )
    bets = value_bets + bluffs
    bluff_share = bluffs / (100 - hits)
    mistakes = [
        Mistake(
            _percent(Fraction(hits, 100)), "bet-says-nothing", "Leave out the deals with a check."
        ),
        Mistake(_percent(1 - bluff_share), "bluff-rate-is-share", "It is a share of the misses."),
        Mistake(_percent(value_bets / hits), "chance-reversed", "That is how often a badugi bets."),
        Mistake(_percent(bets / 100), "all-bets-good", "That is how often there is a bet."),
    ]
    return Draft(
        text=f"{text}\n{name} bets. What is the chance that it is a badugi?",
        right_answer=_percent(value_bets / bets),
        explanation=(
            f"In 100 deals there are {float(value_bets):g} bets with a badugi, and "
            f"{float(bluffs):g} bluffs. Divide {float(value_bets):g} by all {float(bets):g} bets."
        ),
        mistakes=mistakes,
    )
