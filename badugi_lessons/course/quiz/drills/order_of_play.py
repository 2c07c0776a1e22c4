"""The drill on the shape of a deal: the cards, the draws and the betting rounds."""

from random import Random

from badugi_lessons._util import NUMBER_WORDS, ORDINALS, join_words
from badugi_lessons.game.engine import BADUGI, SINGLE_DRAW, Deal, Rules

from .draft import Draft, Mistake, pick_names
from .random_deals import DEEP_STACK, round_name

# How many draws there are, according to each misconception. Three is wrong in single draw.
_SUPPOSED_DRAWS = {"three-draws": 3, "two-draws": 2, "four-draws": 4, "one-draw": 1}
_LESSON_ON_DEALING = "01_rules.ipynb#The-deal"


def order_of_play(rng: Random, level: int) -> Draft:
    """Ask one of several questions on how a deal goes."""
    rules = SINGLE_DRAW if level == 3 and rng.random() < 0.5 else BADUGI
    names = pick_names(rng, rng.randint(2, 6))
    writers_by_level = {
        1: [_cards_dealt, _cards_held, _what_comes_next],
        2: [_what_comes_next, _draws_left, _rounds_left],
        3: [_what_comes_next, _rounds_left],
    }
    if level == 3 and rng.random() < 0.25:
        draft = _everyone_folds(rng, rules, names)
    else:
        write = rng.choice(writers_by_level[level])
        draft = write(rng, rules, names)
    game = "single-draw Badugi" if rules is SINGLE_DRAW else "Badugi"
    return draft._replace(text=f"{join_words(names)} are playing {game}.\n{draft.text}")


def _describe_order(rules: Rules) -> str:
    steps = ["draw, bet" if street.draw else "bet" for street in rules.streets]
    return f"The order is {', '.join(steps)}, showdown."


def _wrong_numbers(numbers: dict[str, int], correction: str) -> list[Mistake]:
    """Return a mistake for the number that each misconception gives."""
    return [Mistake(str(number), name, correction) for name, number in numbers.items()]


def _supposed_draws_left(street: int) -> dict[str, int]:
    """Return the draws still to come, by each misconception that lets a deal get this far."""
    return {name: draws - street for name, draws in _SUPPOSED_DRAWS.items() if draws >= street}


def _cards_dealt(rng: Random, rules: Rules, names: list[str]) -> Draft:
    deal = Deal.new(rules, [DEEP_STACK] * len(names), seed=0)
    card_count = sum(len(hand) for hand in deal.hands)
    reason = f"Each player gets {NUMBER_WORDS[rules.hand_size]} cards, and none are shared."
    wrong_counts = {
        "five-cards": 5 * len(names),
        "two-cards": 2 * len(names),
        "community-cards": card_count + 3,
    }
    return Draft(
        text="How many cards are dealt in all before the first draw?",
        right_answer=str(card_count),
        explanation=f"{reason} That makes {card_count}.",
        mistakes=_wrong_numbers(wrong_counts, reason),
        lesson=_LESSON_ON_DEALING,
    )


def _cards_held(rng: Random, rules: Rules, names: list[str]) -> Draft:
    name = rng.choice(names)
    drawn = rng.randint(1, 3)
    size = rules.hand_size
    reason = f"Each card thrown is replaced, so a player always holds {NUMBER_WORDS[size]}."
    wrong_counts = {
        "draws-add-cards": size + drawn,
        "discards-not-replaced": size - drawn,
        "five-cards": 5,
        "two-cards": 2,
    }
    text = (
        f"{name} has drawn {NUMBER_WORDS[drawn]}. "
        "Once the draw is over, how many cards are in the hand?"
    )
    mistakes = _wrong_numbers(wrong_counts, reason)
    return Draft(text, str(size), reason, mistakes, lesson=_LESSON_ON_DEALING)


def _what_comes_next(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street = rng.randint(0, rules.draws)
    reason = _describe_order(rules)

    def after_betting(draws_left: int) -> str:
        return f"The {ORDINALS[street]} draw" if draws_left else "The showdown"

    mistakes = [Mistake("A shared card is dealt", "community-cards", "Badugi has no shared cards.")]
    fifth_card = Mistake("A fifth card is dealt", "five-cards", "A hand has four cards.")
    if street > 0 and rng.random() < 0.4:
        just_ended = f"The {ORDINALS[street - 1]} draw has just ended."
        right_answer = "A betting round"
        if street < rules.draws:
            mistakes.append(Mistake("Another draw", "bets-after-draws", reason))
        else:
            too_many_draws = "four-draws" if street == 3 else "three-draws"
            mistakes.append(Mistake("The showdown", "no-last-bet", reason))
            mistakes.append(Mistake("Another draw", too_many_draws, reason))
        mistakes.append(fifth_card)
    else:
        just_ended = f"They have just finished {round_name(street)}."
        right_answer = after_betting(rules.draws - street)
        for misconception, draws_left in _supposed_draws_left(street).items():
            mistakes.append(Mistake(after_betting(draws_left), misconception, reason))
        mistakes.append(fifth_card)
        if street > 0:
            mistakes.append(Mistake("A betting round", "two-bets-a-draw", reason))
    text = f"{just_ended} Nobody has folded. What comes next?"
    return Draft(text, right_answer, reason, mistakes)


def _draws_left(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street = rng.randint(0, rules.draws)
    reason = _describe_order(rules)
    draws_left = sum(later.draw for later in rules.streets[street + 1 :])
    mistakes = _wrong_numbers(_supposed_draws_left(street), reason)
    text = f"They are in {round_name(street)}. If nobody folds, how many draws are still to come?"
    return Draft(text, str(draws_left), reason, mistakes, min_mistakes=2)


def _rounds_left(rng: Random, rules: Rules, names: list[str]) -> Draft:
    street = rng.randint(1, rules.draws)
    reason = _describe_order(rules)
    rounds_left = len(rules.streets[street:])
    wrong_counts = {"no-last-bet": rounds_left - 1}
    for misconception, draws_left in _supposed_draws_left(street).items():
        wrong_counts[misconception] = draws_left + 1
    wrong_counts["two-bets-a-draw"] = 2 * rounds_left
    text = (
        f"The {ORDINALS[street - 1]} draw has just ended. "
        "If nobody folds, how many betting rounds are still to come?"
    )
    mistakes = _wrong_numbers(wrong_counts, reason)
    return Draft(text, str(rounds_left), reason, mistakes, min_mistakes=2)


def _everyone_folds(rng: Random, rules: Rules, names: list[str]) -> Draft:
    name = rng.choice(names)
    street = rng.randrange(rules.draws)
    reason = "When everyone else has folded, the last player wins at once and need not show."
    mistakes = [
        Mistake(f"{name} draws, and then wins", "always-showdown", reason),
        Mistake(f"{name} wins, but only with a badugi", "needs-badugi", reason),
        Mistake(f"{name} wins, but only with an eight badugi or better", "needs-eight", reason),
    ]
    text = f"In {round_name(street)}, everyone but {name} folds. What happens?"
    return Draft(text, f"{name} wins, with any cards", reason, mistakes)
