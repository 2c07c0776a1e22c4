"""The drill on the shape of a deal: its cards, its draws and its betting rounds."""

from random import Random

from ..._util import NUMBERS, ORDINALS, listed
from ...engine import BADUGI, SINGLE_DRAW, Rules
from .draft import Draft, Slip, players
from .playing import moments, round_name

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
