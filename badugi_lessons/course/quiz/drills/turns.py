"""Drills on the shape of a deal, and on whose turn it is."""

from random import Random

from badugi_lessons._util import NUMBERS, ORDINALS, listed, sentence
from badugi_lessons.game.engine import BADUGI, SINGLE_DRAW, Deal, Rules, events as ev

from .draft import Draft, Slip, players
from .random_deals import Bet, blinds, moments, round_name, round_of, told

_DRAWS = {"three-draws": 3, "two-draws": 2, "four-draws": 4, "one-draw": 1}
_DEAL = "01_rules.ipynb#The-deal"


def order_of_play(rng: Random, level: int) -> Draft:
    rules = SINGLE_DRAW if level == 3 and rng.random() < 0.5 else BADUGI
    names = players(rng, rng.randint(2, 6))
    scene = f"{listed(names)} are playing {'single-draw ' * (rules is SINGLE_DRAW)}Badugi."
    forms = ((_dealt, _held, _next), (_next, _draws_left, _rounds_left), (_next, _rounds_left))
    form = _folded if level == 3 and rng.random() < 0.25 else rng.choice(forms[level - 1])
    draft = form(rng, rules, names)
    return draft._replace(text=f"{scene}\n{draft.text}")


def _shape(rules: Rules) -> str:
    steps = ["draw, bet" if street.draw else "bet" for street in rules.streets]
    return f"The order is {', '.join(steps)}, showdown."


def _dealt(rng: Random, rules: Rules, names: list[str]) -> Draft:
    seats = len(names)
    dealt = sum(map(len, next(moments(rng, rules, seats, 0, 0)).hands))
    why = f"Each player gets {NUMBERS[rules.hand_size]} cards, and none are shared."
    wrong = {"five-cards": 5 * seats, "two-cards": 2 * seats, "community-cards": dealt + 3}
    slips = [Slip(str(number), belief, why) for belief, number in wrong.items()]
    text = "How many cards are dealt in all before the first draw?"
    return Draft(text, str(dealt), f"{why} That makes {dealt}.", slips, lesson=_DEAL)


def _held(rng: Random, rules: Rules, names: list[str]) -> Draft:
    name, drawn, size = rng.choice(names), rng.randint(1, 3), rules.hand_size
    why = f"Each card thrown is replaced, so a player always holds {NUMBERS[size]}."
    wrong = {"draws-add-cards": size + drawn, "discards-not-replaced": size - drawn}
    wrong |= {"five-cards": 5, "two-cards": 2}
    slips = [Slip(str(number), belief, why) for belief, number in wrong.items()]
    text = (
        f"{name} has drawn {NUMBERS[drawn]}. Once the draw is over, how many cards are in the hand?"
    )
    return Draft(text, str(size), why, slips, lesson=_DEAL)


def _next(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street, why = rng.randint(0, rules.draws), _shape(rules)

    def after_betting(draws: int) -> str:
        return f"The {ORDINALS[street]} draw" if street < draws else "The showdown"

    slips = [Slip("A shared card is dealt", "community-cards", "Badugi has no shared cards.")]
    if street and rng.random() < 0.4:
        text, right = f"The {ORDINALS[street - 1]} draw has just ended.", "A betting round"
        if street == rules.draws:
            slips.append(Slip("The showdown", "no-last-bet", why))
        more = "four-draws" if street == 3 else "three-draws"
        slips.append(
            Slip("Another draw", "bets-after-draws" if street < rules.draws else more, why)
        )
        slips.append(Slip("A fifth card is dealt", "five-cards", "A hand has four cards."))
    else:
        text, right = f"They have just finished {round_name(street)}.", after_betting(rules.draws)
        slips += [Slip(after_betting(n), b, why) for b, n in _DRAWS.items() if n >= street]
        slips.append(Slip("A fifth card is dealt", "five-cards", "A hand has four cards."))
        if street:
            slips.append(Slip("A betting round", "two-bets-a-draw", why))
    return Draft(f"{text} Nobody has folded. What comes next?", right, why, slips)


def _draws_left(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street, why = rng.randint(0, rules.draws), _shape(rules)
    left = sum(later.draw for later in rules.streets[street + 1 :])
    slips = [Slip(str(n - street), b, why) for b, n in _DRAWS.items() if n >= street]
    text = f"They are in {round_name(street)}. If nobody folds, how many draws are still to come?"
    return Draft(text, str(left), why, slips, 2)


def _rounds_left(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street, why = rng.randint(1, rules.draws), _shape(rules)
    left = len(rules.streets[street:])
    slips = [Slip(str(left - 1), "no-last-bet", why)]
    slips += [Slip(str(n - street + 1), b, why) for b, n in _DRAWS.items() if n >= street]
    slips.append(Slip(str(2 * left), "two-bets-a-draw", why))
    text = (
        f"The {ORDINALS[street - 1]} draw has just ended. "
        "If nobody folds, how many betting rounds are still to come?"
    )
    return Draft(text, str(left), why, slips, 2)


def _folded(rng: Random, rules: Rules, names: list[str]) -> Draft:
    name, street = rng.choice(names), rng.randrange(rules.draws)
    why = "When everyone else has folded, the last player wins at once and need not show."
    slips = [
        Slip(f"{name} draws, and then wins", "always-showdown", why),
        Slip(f"{name} wins, but only with a badugi", "needs-badugi", why),
        Slip(f"{name} wins, but only with an eight badugi or better", "needs-eight", why),
    ]
    text = f"In {round_name(street)}, everyone but {name} folds. What happens?"
    return Draft(text, f"{name} wins, with any cards", why, slips)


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
    if raiser is not None and raiser != last and isinstance(bets[-1], ev.Called):
        answers.append(("raiser-again", names[raiser]))
    answers.append(("anticlockwise", names[clockwise[-1]]))
    return Draft(text, right, why, [Slip(who, belief, why) for belief, who in answers], 2)
