"""The drill on whose turn it is."""

from random import Random

from ..._util import ORDINALS, listed, sentence
from ...engine import BADUGI, Deal, events as ev
from .draft import Draft, Slip, players
from .playing import Bet, blinds, moments, round_name, round_of, told

OVER = "Nobody: the round is over"


def whose_turn(rng: Random, level: int) -> Draft | None:
    seats = rng.choice(((4, 5, 6), (4, 5, 6), (2, 3, 5, 6))[level - 1])
    names, street = players(rng, seats), rng.choice((0, 0, 1, 2, 3))
    folds, raises = ((0, 0.1), (0.25, 0.2), (0.2, 0.35))[level - 1]
    turns: list[Deal] = []
    for deal in moments(rng, BADUGI, seats, folds, raises):
        if deal.street > street or deal.is_over:
            break
        if deal.street == street and (not deal.legal.drawing or not turns):
            turns.append(deal)
    if not turns:
        return None
    opening = rng.random() < (0.8, 0.4, 0.4)[level - 1]
    asked = rng.choice(turns[: 2 if street else 1] if opening else turns[-3:])
    over = not opening and level > 1 and not deal.is_over and rng.random() < 0.3
    bets = round_of(deal if over else asked, street)
    if len(bets) > 7:
        return None

    start = rng.randrange(seats)
    lines = [f"{listed(names[start:] + names[:start])} sit in that order, clockwise. "]
    lines[0] += f"{names[-1]} has the button."
    gone = [e.seat for s in range(street) for e in round_of(asked, s) if isinstance(e, ev.Folded)]
    if gone:
        lines[0] += f" {listed(names[seat] for seat in gone)} folded earlier."
    if bets:
        lines.append(f"In {round_name(street)}, {told(bets, names)}. Whose turn is it?")
        return _later(asked, over, bets, names, "\n".join(lines))
    before = round_of(asked, street - 1) if street else []
    raiser = next((e.seat for e in reversed(before) if isinstance(e, ev.Raised)), None)
    if raiser is not None:
        lines.append(f"{names[raiser]} made the last bet or raise of the round before.")
    lines.append(
        f"It is time for the {ORDINALS[street - 1]} draw. Who draws first?"
        if asked.legal.drawing
        else f"{sentence(round_name(street))} begins. Who acts first?"
    )
    return _first(asked, raiser, names, "\n".join(lines))


def _next_live(deal: Deal, seat: int, step: int = 1) -> int:
    """The first player who is still in, from `seat` on."""
    seats = len(deal.stacks)
    return next(s for n in range(seats) if deal.hands[s := (seat + step * n) % seats])


def _first(deal: Deal, raiser: int | None, names: list[str], text: str) -> Draft:
    (small, big), button = blinds(deal), len(names) - 1
    assert deal.to_act is not None
    heads_up, right = len(names) == 2, names[deal.to_act]
    if deal.street:
        why = "Draws and later rounds start with the first player still in to the button's left."
        explanation = f"{why} That is {right}."
        seats = {"folded-still-act": 0, "after-blinds-always": _next_live(deal, big + 1)}
        seats |= {"raiser-first": _next_live(deal, raiser or 0)}
        seats |= {"anticlockwise": _next_live(deal, button - 1, -1)}
    else:
        why = "The first round starts with the player to the left of the big blind."
        explanation = f"{names[small]} posts the small blind and {names[big]} the big blind. {why}"
        seats = {"heads-up-as-usual": 0} if heads_up else {}
        seats |= {"small-blind-first": small, "big-blind-first": big}
    if heads_up:
        explanation = f"Heads-up, the button posts the small blind. {explanation}"
    seats["button-first"] = _next_live(deal, button)
    wrong = [Slip(names[seat], belief, why) for belief, seat in seats.items()]
    lesson = "03_betting.ipynb#Heads-up" if heads_up else ""
    return Draft(text, right, explanation, wrong, 1 if heads_up else 2, lesson)


def _later(deal: Deal, over: bool, bets: list[Bet], names: list[str], text: str) -> Draft:
    """`deal` is the moment asked about, or any earlier one if the round is `over`."""
    last, seats = bets[-1].seat, len(names)
    out = {s for s in range(seats) if not deal.hands[s]}
    out |= {bet.seat for bet in bets if isinstance(bet, ev.Folded)}
    clockwise = [s for n in range(1, seats) if (s := (last + n) % seats) not in out]
    raiser = next((bet.seat for bet in reversed(bets) if isinstance(bet, ev.Raised)), None)
    answers = []
    if over:
        right = OVER
        why = "Everyone still in has had a turn, and all have put in the same amount."
        answers += [] if raiser is None else [("raiser-again", names[raiser])]
    else:
        assert deal.to_act is not None
        right = names[deal.to_act]
        acted = any(bet.seat == deal.to_act for bet in bets)
        why = f"Play moves clockwise among those still in, and {right} has yet to "
        why += "match the last bet or raise." if acted else "act in this round."
        if acted:
            answers.append(("one-turn-each", OVER))
        elif not deal.street and raiser is None and deal.to_act == blinds(deal)[1]:
            answers.append(("no-option", OVER))
            why = f"{right} is the big blind. A blind is not a turn, so {right} may still raise."
        elif isinstance(bets[-1], ev.Called | ev.Checked):
            answers.append(("first-call-ends", OVER))
    if (last + 1) % seats in out:
        answers.append(("folded-still-act", names[(last + 1) % seats]))
    if raiser not in (None, last) and isinstance(bets[-1], ev.Called) and raiser is not None:
        answers.append(("raiser-again", names[raiser]))
    answers.append(("anticlockwise", names[clockwise[-1]]))
    return Draft(text, right, why, [Slip(who, belief, why) for belief, who in answers], 2)
