"""Drills on what may be bet, at each of the three limits."""

from random import Random
from typing import NamedTuple

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.engine import BADUGI, Deal, Legal, Limit, Rules, events

from .draft import Draft, Mistake, pick_names
from .random_deals import (
    BettingEvent,
    betting_in,
    describe_betting,
    describe_blinds,
    play_at_random,
    round_name,
)

_MAX_ACTIONS = 6  # A question tells of no more betting than this.
_MAX_POT = 5000  # A larger pot makes the sums too hard.

# At each level, how many bets and raises the round may have had, not counting the blinds.
_FIXED_LIMIT_RAISES = {1: (0, 1), 2: (0, 1, 2, 2), 3: (3, 3, 4)}
_POT_LIMIT_RAISES = {1: (0, 1), 2: (1,), 3: (2,)}


class _Turn(NamedTuple):
    """The moment in a betting round that a question asks about."""

    deal: Deal
    seat: int  # Whose turn it is.
    betting: list[BettingEvent]  # What has been done so far in this round.
    names: list[str]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in during this round."""
        return self.deal.view(self.seat).bets

    @property
    def already_in(self) -> int:
        """What the player whose turn it is has put in during this round."""
        return self.bets[self.seat]

    def describe(self, *, with_amounts: bool) -> str:
        so_far = "nobody has acted yet"
        if self.betting:
            so_far = describe_betting(self.betting, self.names, with_amounts=with_amounts)
        text = f"In {round_name(self.deal.street)}, {so_far}."
        if self.deal.street == 0:
            return f"{describe_blinds(self.deal, self.names)} {text}"
        return text


def _random_turn(rng: Random, rules: Rules, street: int, raise_count: int) -> _Turn | None:
    """Return a turn in a round that has had this many bets and raises, if a random deal has one."""
    player_count = rng.randint(3, 5)
    raise_chance = 0.15 + 0.15 * raise_count
    candidates = []
    for deal in play_at_random(
        rng, rules, player_count, fold_chance=0.15, raise_chance=raise_chance
    ):
        if deal.street > street or deal.is_over:
            break
        if deal.street == street and not deal.legal.drawing:
            betting = betting_in(deal, street)
            raises_made = sum(isinstance(event, events.Raised) for event in betting)
            if len(betting) <= _MAX_ACTIONS and raises_made == raise_count:
                candidates.append((deal, betting))
    if not candidates:
        return None
    deal, betting = rng.choice(candidates)
    assert deal.to_act is not None
    return _Turn(deal, deal.to_act, betting, pick_names(rng, player_count))


def what_to_bet(rng: Random, level: int) -> Draft | None:
    """Ask what a player's choices are in a fixed-limit game."""
    small_bet = rng.choice((2, 4, 6, 8, 10, 20, 30, 40, 50, 100))
    rules = BADUGI.but(small_bet=small_bet)
    street = rng.randrange(4)
    raise_count = rng.choice(_FIXED_LIMIT_RAISES[level])
    turn = _random_turn(rng, rules, street, raise_count)
    if not turn:
        return None
    bets_made = raise_count + 1 if street == 0 else raise_count  # The big blind is a bet.
    question = _FixedLimitQuestion(turn, small_bet, bets_made)
    rarer_mistakes = question.rarer_mistakes()
    rng.shuffle(rarer_mistakes)
    text = (
        f"The game is fixed limit {small_bet}/{2 * small_bet}, with blinds of {small_bet // 2} "
        f"and {small_bet} and a cap of {rules.cap} bets.\n{turn.describe(with_amounts=False)}\n"
        f"What are the choices for {turn.name}?"
    )
    mistakes = question.common_mistakes() + rarer_mistakes
    return Draft(text, capitalise_first(str(turn.deal.legal)), question.explanation(), mistakes)


class _FixedLimitQuestion:
    """Works out the explanation and the wrong answers for one turn in a fixed-limit game."""

    def __init__(self, turn: _Turn, small_bet: int, bets_made: int) -> None:
        rules = turn.deal.rules
        self.turn = turn
        self.street = turn.deal.street
        self.small_bet = small_bet
        self.bets_made = bets_made
        self.bet_size = rules.bet_size(self.street)
        self.bet_to_match = bets_made * self.bet_size
        self.call = turn.deal.legal.to_call
        self.raise_to = turn.deal.legal.min_raise_to  # It is None once the betting is capped.
        counting = ", counting the big blind" if self.street == 0 else ""
        self.about_cap = (
            f"The cap is {rules.cap} bets{counting}, and this round has had {bets_made}."
        )
        self.about_call = (
            f"{turn.name} has {turn.already_in} in already, so the call is {self.call}."
        )
        self.about_size = (
            "The first two rounds use the small bet and the last two the big bet: "
            f"{self.bet_size} here."
        )

    def explanation(self) -> str:
        sentences = [self.about_size]
        if self.bet_to_match:
            sentences.append(f"The bet to match is {self.bet_to_match}.")
        else:
            sentences.append("Nobody has bet, so there is nothing to call.")
        if self.turn.already_in and self.call:
            sentences.append(self.about_call)
        if self.bets_made > 2:
            sentences.append(self.about_cap)
        return " ".join(sentences)

    def common_mistakes(self) -> list[Mistake]:
        has_checked = any(
            isinstance(event, events.Checked) and event.seat == self.turn.seat
            for event in self.turn.betting
        )
        uncapped = self._choices(self.call, self.bet_to_match + self.bet_size)
        capped_early = self._choices(self.call, None if self.bets_made == 3 else self.raise_to)
        no_check_raise = self._choices(self.call, None if has_checked else self.raise_to)
        big_bet = 2 * self.small_bet
        return [
            Mistake(uncapped, "no-cap", self.about_cap),
            Mistake(capped_early, "cap-of-three", self.about_cap),
            Mistake(
                self._choices(self.bet_to_match, self.raise_to), "call-in-full", self.about_call
            ),
            Mistake(no_check_raise, "no-check-raise", "A check gives up nothing."),
            self._wrong_size("doubles-early", big_bet if self.street > 0 else self.small_bet),
            self._wrong_size("doubles-late", big_bet if self.street == 3 else self.small_bet),
            self._wrong_size("doubles-always", self.small_bet * 2**self.street),
        ]

    def rarer_mistakes(self) -> list[Mistake]:
        largest = self.raise_to + 2 * self.bet_size if self.raise_to else None
        any_amount = self._choices(self.call, self.raise_to, largest)
        mistakes = [Mistake(any_amount, "any-amount", "The size is fixed.")]
        if self.raise_to and self.bet_to_match:
            answer = self._choices(self.call, 2 * self.bet_to_match)
            correction = f"A raise adds one bet, {self.bet_size}."
            mistakes.append(Mistake(answer, "raise-doubles", correction))
        if self.call:
            answer = self._choices(self.call, self.raise_to).replace("Fold", "Check")
            correction = f"To stay in, {self.turn.name} has to put in {self.call}."
            mistakes.append(Mistake(answer, "check-a-bet", correction))
        if not self.bet_to_match:
            raise_to = self.small_bet + self.bet_size
            facing_blind = Legal(
                to_call=self.small_bet, min_raise_to=raise_to, max_raise_to=raise_to
            )
            correction = "Blinds are posted in the first round only."
            mistakes.append(
                Mistake(capitalise_first(str(facing_blind)), "blinds-every-round", correction)
            )
        if self.street < 2:
            mistakes.append(self._wrong_size("big-bet-always", 2 * self.small_bet))
        return mistakes

    def _choices(self, call: int, raise_to: int | None, max_raise_to: int | None = None) -> str:
        """Return an answer, such as "Fold, call 4 or raise to 8"."""
        legal = Legal(
            to_call=call,
            min_raise_to=raise_to,
            max_raise_to=max_raise_to or raise_to,
            verb="raise to" if self.bet_to_match else "bet",
        )
        return capitalise_first(str(legal))

    def _wrong_size(self, misconception: str, supposed_size: int) -> Mistake:
        """Return the mistake of someone who thinks that a bet in this round is of another size."""
        call = self.call * supposed_size // self.bet_size
        raise_to = None if self.raise_to is None else (self.bets_made + 1) * supposed_size
        return Mistake(self._choices(call, raise_to), misconception, self.about_size)


def pot_raise(rng: Random, level: int) -> Draft | None:
    """Ask for the largest raise in a pot-limit game."""
    return _largest_raise(rng, level, Limit.POT)


def half_pot_raise(rng: Random, level: int) -> Draft | None:
    """Ask for the largest raise in a half-pot-limit game."""
    return _largest_raise(rng, level, Limit.HALF_POT)


def _largest_raise(rng: Random, level: int, limit: Limit) -> Draft | None:
    rules = BADUGI.but(small_bet=rng.choice((2, 4, 4, 10, 20, 50, 100)), limit=limit)
    street = rng.choice((0, 1, 1, 2))
    raise_count = rng.choice(_POT_LIMIT_RAISES[level])
    if street > 0:
        raise_count = max(raise_count, 1)  # With no blinds, there has to be a bet to raise.
    turn = _random_turn(rng, rules, street, raise_count)
    divisor = 2 if limit is Limit.HALF_POT else 1
    if not turn or not _is_worth_asking(turn, level, divisor):
        return None

    bet = max(turn.bets)
    call = turn.deal.legal.to_call
    pot = turn.deal.pot
    earlier_pot = pot - sum(turn.bets)
    largest = turn.deal.legal.max_raise_to
    share = "half of that" if limit is Limit.HALF_POT else "that much"
    about_raise = f"After calling {call}, the pot is {pot + call}, and the raise may add {share}."
    about_call = f"{turn.name} has {turn.already_in} in, so the call is {call}."
    other_divisor = 1 if limit is Limit.HALF_POT else 2
    common = [
        (bet + (pot + bet) // divisor, "call-in-full", about_call),
        (bet + pot // divisor, "forgets-call", about_raise),
    ]
    rarer = [
        (
            (bet + pot + call) // divisor,
            "half-of-total",
            "Only the raise is halved, never the call.",
        ),
        ((pot + call) // divisor, "raise-to-pot", f"The raise goes on top of the bet of {bet}."),
        (
            bet + (earlier_pot + call) // divisor,
            "forgets-bets",
            f"With the bets, the pot is now {pot}.",
        ),
        (bet + (pot + call) // other_divisor, "other-limit", about_raise),
    ]
    rng.shuffle(rarer)
    mistakes = [
        Mistake(str(amount), misconception, correction)
        for amount, misconception, correction in common + rarer
        if amount > bet
    ]

    game = f"The game is {limit.value}, with blinds of {rules.small_blind} and {rules.big_blind}."
    if street > 0:
        game += f" The pot from earlier rounds is {earlier_pot}."
    text = (
        f"{game}\n{turn.describe(with_amounts=True)}\n"
        f"{turn.name} has plenty of chips. What is the most that {turn.name} may raise to?"
    )
    explanation = (
        f"With this round's bets the pot is {pot}. {about_raise} "
        f"So the most is {bet} + {(pot + call) // divisor} = {largest}."
    )
    return Draft(text, str(largest), explanation, mistakes)


def _is_worth_asking(turn: _Turn, level: int, divisor: int) -> bool:
    """Return whether a turn has a raise to work out, in whole chips, that suits the level."""
    legal = turn.deal.legal
    if not legal.to_call or legal.max_raise_to == legal.min_raise_to:
        return False
    if (turn.deal.pot + legal.to_call) % divisor or turn.deal.pot > _MAX_POT:
        return False
    if level == 1:
        return turn.already_in == 0
    if level == 3:
        return turn.already_in > 0
    return True
