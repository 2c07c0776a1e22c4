"""Drills on what may be bet, at each of the three limits."""

from random import Random

from badugi_lessons._util import sentence
from badugi_lessons.game.engine import BADUGI, Deal, Legal, Limit, Rules, events as ev

from .draft import Draft, Slip, players
from .random_deals import Bet, blinds, moments, round_name, round_of, told


def _decision(rng: Random, rules: Rules, street: int, raises: int) -> tuple[Deal, list[Bet]] | None:
    """A turn in a betting round that has had this many bets and raises, blinds apart."""
    found = []
    eager = 0.15 + 0.15 * raises
    for deal in moments(rng, rules, rng.randint(3, 5), 0.15, eager):
        if deal.street > street or deal.is_over:
            break
        if deal.street == street and not deal.legal.drawing:
            bets = round_of(deal, street)
            if len(bets) < 7 and sum(isinstance(bet, ev.Raised) for bet in bets) == raises:
                found.append((deal, bets))
    return rng.choice(found) if found else None


def _scene(deal: Deal, bets: list[Bet], names: list[str], amounts: bool) -> str:
    small, big = blinds(deal)
    posts = f"{names[small]} posts the small blind and {names[big]} the big blind. "
    so_far = told(bets, names, amounts) if bets else "nobody has acted yet"
    return f"{'' if deal.street else posts}In {round_name(deal.street)}, {so_far}."


def what_to_bet(rng: Random, level: int) -> Draft | None:
    small = rng.choice((2, 4, 6, 8, 10, 20, 30, 40, 50, 100))
    rules, street = BADUGI.but(small_bet=small), rng.randrange(4)
    raises = rng.choice(((0, 1), (0, 1, 2, 2), (3, 3, 4))[level - 1])
    found = _decision(rng, rules, street, raises)
    if not found:
        return None
    deal, bets = found
    assert deal.to_act is not None
    seat, legal, names = deal.to_act, deal.legal, players(rng, len(deal.stacks))
    size, made = rules.bet_size(street), raises + (not street)  # The big blind is a bet.
    bet, own = made * size, deal.view(seat).bets[seat]
    sizes = f"The first two rounds use the small bet and the last two the big bet: {size} here."

    def choices(call: int, least: int | None, most: int | None = None) -> str:
        return sentence(str(Legal(False, call, least, most or least, "raise to" if bet else "bet")))

    def at_size(belief: str, other: int) -> Slip:
        raised = None if legal.min_raise_to is None else (made + 1) * other
        return Slip(choices(legal.to_call * other // size, raised), belief, sizes)

    call, to = legal.to_call, legal.min_raise_to
    cap = f"The cap is {rules.cap} bets{'' if street else ', counting the big blind'}"
    cap += f", and this round has had {made}."
    checked = any(isinstance(b, ev.Checked) and b.seat == seat for b in bets)
    paid = f"{names[seat]} has {own} in already, so the call is {call}."
    wrong = [
        Slip(choices(call, bet + size), "no-cap", cap),
        Slip(choices(call, None if made == 3 else to), "cap-of-three", cap),
        Slip(choices(bet, to), "call-in-full", paid),
        Slip(choices(call, None if checked else to), "no-check-raise", "A check gives up nothing."),
        at_size("doubles-early", small * (2 if street else 1)),
        at_size("doubles-late", small * (2 if street == 3 else 1)),
        at_size("doubles-always", small * 2**street),
    ]
    rest = [Slip(choices(call, to, to and to + 2 * size), "any-amount", "The size is fixed.")]
    if to and bet:
        rest.append(Slip(choices(call, 2 * bet), "raise-doubles", f"A raise adds one bet, {size}."))
    if call:
        must = f"To stay in, {names[seat]} has to put in {call}."
        free = choices(call, to).replace("Fold", "Check")
        rest.append(Slip(free, "check-a-bet", must))
    if not bet:
        blind = sentence(str(Legal(False, small, small + size, small + size)))
        rest.append(Slip(blind, "blinds-every-round", "Blinds are posted in the first round only."))
    if street < 2:
        rest.append(at_size("big-bet-always", 2 * small))
    rng.shuffle(rest)
    text = (
        f"The game is fixed limit {small}/{2 * small}, with blinds of {small // 2} and {small} "
        f"and a cap of {rules.cap} bets.\n{_scene(deal, bets, names, False)}\n"
        f"What are the choices for {names[seat]}?"
    )
    state = f"The bet to match is {bet}." if bet else "Nobody has bet, so there is nothing to call."
    notes = [sizes, state, paid if own and call else "", cap if made > 2 else ""]
    return Draft(text, sentence(str(legal)), " ".join(filter(None, notes)), wrong + rest)


def pot_raise(rng: Random, level: int) -> Draft | None:
    return _greatest(rng, level, Limit.POT)


def half_pot_raise(rng: Random, level: int) -> Draft | None:
    return _greatest(rng, level, Limit.HALF_POT)


def _greatest(rng: Random, level: int, limit: Limit) -> Draft | None:
    rules = BADUGI.but(small_bet=rng.choice((2, 4, 4, 10, 20, 50, 100)), limit=limit)
    street = rng.choice((0, 1, 1, 2))
    found = _decision(rng, rules, street, rng.randint(level - 1, level - (level > 1)) or street > 0)
    if not found:
        return None
    deal, bets = found
    assert deal.to_act is not None
    seat, legal, names = deal.to_act, deal.legal, players(rng, len(deal.stacks))
    table, part = deal.view(seat).bets, 2 if limit is Limit.HALF_POT else 1
    bet, call, pot, earlier = max(table), legal.to_call, deal.pot, deal.pot - sum(table)
    most, own = legal.max_raise_to, table[seat]
    if (pot + call) % part or most == legal.min_raise_to or pot > 5000:
        return None
    if not call or (level == 1 and own) or (level == 3 and not own):
        return None
    name, share = names[seat], "half of that" if part == 2 else "that much"
    called = f"After calling {call}, the pot is {pot + call}, and the raise may add {share}."
    answers = [
        ("call-in-full", bet + (pot + bet) // part, f"{name} has {own} in, so the call is {call}."),
        ("forgets-call", bet + pot // part, called),
        ("half-of-total", (bet + pot + call) // part, "Only the raise is halved, never the call."),
        ("raise-to-pot", (pot + call) // part, f"The raise goes on top of the bet of {bet}."),
        ("forgets-bets", bet + (earlier + call) // part, f"With the bets, the pot is now {pot}."),
        ("other-limit", bet + (pot + call) // (3 - part), called),
    ]
    rest = answers[2:]
    rng.shuffle(rest)
    wrong = [Slip(str(to), belief, why) for belief, to, why in answers[:2] + rest if to > bet]
    carried = f" The pot from earlier rounds is {earlier}." if street else ""
    text = (
        f"The game is {limit.value}, with blinds of {rules.small_blind} and {rules.big_blind}."
        f"{carried}\n{_scene(deal, bets, names, True)}\n"
        f"{name} has plenty of chips. What is the most that {name} may raise to?"
    )
    explanation = (
        f"With this round's bets the pot is {pot}. {called} "
        f"So the most is {bet} + {(pot + call) // part} = {most}."
    )
    return Draft(text, str(most), explanation, wrong)
