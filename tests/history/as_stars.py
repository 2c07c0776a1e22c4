"""Writes a deal of ours in the layout of a PokerStars history, for tests and benchmarks."""

from random import Random

from badugi_lessons import BADUGI, Deal, Hand, Limit, evaluate
from badugi_lessons.game.engine import events as ev
from badugi_lessons.game.ranking.value import ranks_as_text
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
    """Return a finished deal as the site would write it for the player in seat `owner`."""
    names = names or [f"Player {seat + 1}" for seat in range(len(deal.stacks))]
    writer = _Writer(deal, owner, names, cash)
    writer.write_header(number)
    for event in deal.events:
        writer.write_event(event)
    writer.write_summary()
    return "\n".join(writer.lines) + "\n\n\n"


class _Writer:
    """Collects the lines of one hand."""

    def __init__(self, deal, owner, names, cash):
        self.deal = deal
        self.owner = owner
        self.names = names
        self.cash = cash
        self.lines = []
        self.owners_cards = Hand()
        self.current_bet = 0
        self.outcomes = ["folded before the Draw"] * len(names)

    def money(self, amount):
        if not self.cash:
            return str(amount)
        return f"${amount // 100}.{amount % 100:02}".removesuffix(".00")

    def write_header(self, number):
        rules = self.deal.rules
        if rules.limit is Limit.FIXED:
            game = f"Limit ({self.money(rules.small_bet)}/{self.money(rules.big_bet)}"
        else:
            game = f"Pot Limit ({self.money(rules.small_blind)}/{self.money(rules.big_blind)}"
        currency = " USD" if self.cash else ""
        self.lines += [
            f"PokerStars Hand #{number}:  Badugi {game}{currency}) - 2020/01/01 12:00:00 ET",
            f"Table 'Simulated' 8-max Seat #{len(self.names)} is the button",
        ]
        for seat, name in enumerate(self.names):
            stack = self.money(self.deal.starting_stacks[seat])
            self.lines.append(f"Seat {seat + 1}: {name} ({stack} in chips) ")

    def write_event(self, event):
        match event:
            case ev.StreetBegan(street=street):
                self.lines.append(f"*** {HEADINGS[street]} ***")
                self.current_bet = 0 if street else self.deal.rules.big_blind
            case ev.Dealt(seat=seat, down=down) if seat == self.owner:
                self.lines.append(f"Dealt to {self.names[seat]} [{down}]")
                self.owners_cards = down
            case ev.Posted() | ev.Folded() | ev.Checked() | ev.Called() | ev.Raised():
                self.write_bet(event)
            case ev.Drew():
                self.write_draw(event)
            case ev.Reshuffled():
                self.lines.append("The deck is reshuffled")
            case ev.Returned(seat=seat, amount=amount):
                name = self.names[seat]
                self.lines.append(f"Uncalled bet ({self.money(amount)}) returned to {name}")
            case ev.Showed():
                self.write_show(event)
            case ev.Won():
                self.write_win(event)

    def write_bet(self, event):
        match event:
            case ev.Posted(amount=amount, kind=kind):
                words = f"posts {kind.replace('ante', 'the ante')} {self.money(amount)}"
            case ev.Folded():
                words = "folds "
            case ev.Checked():
                words = "checks "
            case ev.Called(amount=amount):
                words = f"calls {self.money(amount)}"
            case ev.Raised(to=amount):
                increase = self.money(amount - self.current_bet)
                verb = f"raises {increase} to" if self.current_bet else "bets"
                words = f"{verb} {self.money(amount)}"
                self.current_bet = amount
        if getattr(event, "all_in", False):
            words += " and is all-in"
        self.lines.append(f"{self.names[event.seat]}: {words}")

    def write_draw(self, event):
        name = self.names[event.seat]
        is_owner = event.seat == self.owner
        if not event.discards:
            cards = f"on [{self.owners_cards}]" if is_owner else ""
            self.lines.append(f"{name}: stands pat {cards}")
            return
        noun = "card" if len(event.new) == 1 else "cards"
        self.lines.append(f"{name}: discards {len(event.new)} {noun}")
        if is_owner:
            kept_cards = self.owners_cards.without(event.discards)
            kept_text = f" [{kept_cards}]" if kept_cards else ""
            self.lines[-1] += f" [{event.discards}]"
            self.lines.append(f"Dealt to {name}{kept_text} [{event.new}]")
            self.owners_cards = Hand(kept_cards + event.new)

    def write_show(self, event):
        value = evaluate(event.hand)
        kind = "Badugi" if value.size == 4 else f"{value.size}-card"
        hand_name = f"{kind}: {ranks_as_text(value.ranks).replace('-', ',')}"
        if "*** SHOW DOWN ***" not in self.lines:
            self.lines.append("*** SHOW DOWN ***")
        self.lines.append(f"{self.names[event.seat]}: shows [{event.hand}] ({hand_name})")
        self.outcomes[event.seat] = f"showed [{event.hand}] and lost with a {hand_name}"

    def write_win(self, event):
        name = self.names[event.seat]
        pot = f"side pot-{event.pot}" if event.pot else "pot"
        self.lines.append(f"{name} collected {self.money(event.amount)} from {pot}")
        outcome = self.outcomes[event.seat].replace("and lost", "and won")
        self.outcomes[event.seat] = outcome.replace("folded before the Draw", "collected")

    def write_summary(self):
        self.lines.append("*** SUMMARY ***")
        self.lines.append(f"Total pot {self.money(self.deal.pot)} | Rake {self.money(0)} ")
        for seat, outcome in enumerate(self.outcomes):
            self.lines.append(f"Seat {seat + 1}: {self.names[seat]} {outcome}")
