"""Writes a deal of ours in the layout of a PokerStars history, for tests and benchmarks."""

from random import Random

from badugi_lessons import BADUGI, Deal, Limit, evaluate
from badugi_lessons.game.engine import events as ev
from badugi_lessons.game.ranking.value import spell
from tests.playing import any_action, play_out

HEADINGS = ("DEALING HANDS", "FIRST DRAW", "SECOND DRAW", "THIRD DRAW")
HOUSE = BADUGI.but(small_bet=20, raise_to_multiple=True)


def random_deal(seed, rules=HOUSE, folding=0.3):
    """Any number of players, some of them short of chips, acting at random."""
    rng = Random(seed)
    players = rng.randint(2, rules.max_players)
    stacks = [rng.randint(1, rng.choice([3, 10, 60]) * rules.small_bet) for _ in range(players)]
    return play_out(Deal.new(rules, stacks, seed=seed), lambda d: any_action(d, rng, folding))


def as_stars(deal, number=1, owner=0, names=None, cash=False):
    names = names or [f"Player {seat + 1}" for seat in range(len(deal.stacks))]
    rules, fixed = deal.rules, deal.rules.limit is Limit.FIXED

    def money(amount):
        return f"${amount // 100}.{amount % 100:02}".removesuffix(".00") if cash else str(amount)

    low, high = (rules.small_bet, rules.big_bet) if fixed else (rules.small_blind, rules.big_blind)
    lines = [
        f"PokerStars Hand #{number}:  Badugi {'Limit' if fixed else 'Pot Limit'} "
        f"({money(low)}/{money(high)}{' USD' if cash else ''}) - 2020/01/01 12:00:00 ET",
        f"Table 'Simulated' 8-max Seat #{len(names)} is the button",
    ]
    for seat, stack in enumerate(deal.starting_stacks):
        lines.append(f"Seat {seat + 1}: {names[seat]} ({money(stack)} in chips) ")
    held, bet, outcomes = [], 0, dict.fromkeys(range(len(names)), "folded before the Draw")
    for event in deal.events:
        name = names[getattr(event, "seat", 0)]
        all_in = " and is all-in" if getattr(event, "all_in", False) else ""
        match event:
            case ev.Posted(amount=amount, kind=kind):
                lines.append(f"{name}: posts {kind.replace('ante', 'the ante')} {money(amount)}")
            case ev.StreetBegan(street=street):
                lines.append(f"*** {HEADINGS[street]} ***")
                bet = 0 if street else rules.big_blind
            case ev.Dealt(seat=seat, down=down) if seat == owner:
                lines.append(f"Dealt to {name} [{down}]")
                held = down
            case ev.Folded():
                lines.append(f"{name}: folds ")
            case ev.Checked():
                lines.append(f"{name}: checks ")
            case ev.Called(amount=amount):
                lines.append(f"{name}: calls {money(amount)}{all_in}")
            case ev.Raised(to=to):
                deed = f"raises {money(to - bet)} to" if bet else "bets"
                lines.append(f"{name}: {deed} {money(to)}{all_in}")
                bet = to
            case ev.Drew(seat=seat, discards=discards) if not discards:
                lines.append(f"{name}: stands pat " + (f"on [{held}]" if seat == owner else ""))
            case ev.Drew(seat=seat, discards=discards, new=new):
                lines.append(f"{name}: discards {len(new)} card{'s' * (len(new) > 1)}")
                if seat == owner:
                    kept = held.without(discards)
                    lines[-1] += f" [{discards}]"
                    lines.append(f"Dealt to {name}{f' [{kept}]' if kept else ''} [{new}]")
                    held = type(held)(kept + new)
            case ev.Reshuffled():
                lines.append("The deck is reshuffled")
            case ev.Returned(amount=amount):
                lines.append(f"Uncalled bet ({money(amount)}) returned to {name}")
            case ev.Showed(seat=seat, hand=hand):
                value = evaluate(hand)
                kind = "Badugi" if value.size == 4 else f"{value.size}-card"
                said = f"{kind}: {spell(value.ranks).replace('-', ',')}"
                lines += [] if "*** SHOW DOWN ***" in lines else ["*** SHOW DOWN ***"]
                lines.append(f"{name}: shows [{hand}] ({said})")
                outcomes[seat] = f"showed [{hand}] and lost with a {said}"
            case ev.Won(seat=seat, amount=amount, pot=pot):
                source = f"side pot-{pot}" if pot else "pot"
                lines.append(f"{name} collected {money(amount)} from {source}")
                outcomes[seat] = outcomes[seat].replace("and lost", "and won")
                outcomes[seat] = outcomes[seat].replace("folded before the Draw", "collected")
    lines += ["*** SUMMARY ***", f"Total pot {money(deal.pot)} | Rake {money(0)} "]
    lines += [f"Seat {seat + 1}: {names[seat]} {outcome}" for seat, outcome in outcomes.items()]
    return "\n".join(lines) + "\n\n\n"
