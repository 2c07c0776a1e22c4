"""Widgets on how much may be bet, and on how a pot is shared out."""

from random import Random

from badugi_lessons._util import (
    capitalise_first,
    join_words,
    margin_of_share,
    pluralise,
    run_brief_job,
)
from badugi_lessons.course.render import pot_name
from badugi_lessons.course.render.controls import button, menu, slider
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    note,
    row,
    small,
    stack,
    table,
    tally,
    text,
)
from badugi_lessons.course.widgets.panel import Panel
from badugi_lessons.game.bots import BOT_NAMES, SCOOP_OUTCOMES, count_scoops
from badugi_lessons.game.engine import (
    BADACEY,
    BADUGI,
    GAMES,
    Limit,
    build_pots,
    max_pot_limit_raise,
)


class RaiseCalculator(Panel):
    """Works out the allowed raises at pot limit and half-pot limit.

    The player has put nothing in this round, and faces at most one bet.
    """

    title = "Raise calculator"

    def __init__(self) -> None:
        self.middle = 20  # The pot before this round.
        self.bet = 10

    def on_middle(self, chips: str) -> None:
        self.middle = int(chips)
        self.on_bet(str(self.bet))

    def on_bet(self, chips: str) -> None:
        self.bet = min(int(chips), self.middle)

    def draw(self) -> Content:
        if 0 < self.bet < BADUGI.big_blind:
            warning = f"Too small: the least bet is the big blind, {BADUGI.big_blind}."
            answer: Content = note(warning, tone="warn")
        else:
            answer = [self._explain_raises(limit) for limit in (Limit.POT, Limit.HALF_POT)]
        return [
            slider("The pot before this round", "middle", 8, 200, self.middle),
            slider("The bet you face", "bet", 0, self.middle, self.bet),
            answer,
            small(f"You have put nothing in this round. The big blind is {BADUGI.big_blind}."),
        ]

    def _explain_raises(self, limit: Limit) -> Content:
        """Show the range of raises at one limit, and the sum that gives it."""
        bet = self.bet
        pot = self.middle + bet
        least = bet + max(bet, BADUGI.big_blind)
        greatest = max_pot_limit_raise(limit, bet, pot, to_call=bet)
        part = "all" if limit is Limit.POT else "half"
        verb = "raise to" if bet else "bet"
        if bet:
            steps = (
                f"Call {bet}: the pot is then {self.middle} + {bet} + {bet} = {pot + bet}. "
                f"Raise by {part} of that: {bet} + {greatest - bet} = {greatest}."
            )
        else:
            steps = f"There is nothing to call. You may bet up to {part} of the pot."
        floor = f" The least raise, to {least}, is always allowed." if greatest < least else ""
        span = f"anything from {least} to {greatest}" if greatest > least else f"exactly {least}"
        answer = bold(f"{capitalise_first(limit.value)}: you may {verb} {span}.")
        return note(stack(answer, text(steps, floor), gap=2))


_PLAYERS = BOT_NAMES[:3]


class SidePots(Panel):
    """Three players bet everything they have. Move their stacks and watch the pots."""

    title = "Side pots"

    def __init__(self) -> None:
        self.stacks = [10, 30, 50]

    def on_owl(self, chips: str) -> None:
        self.stacks[0] = int(chips)

    def on_fox(self, chips: str) -> None:
        self.stacks[1] = int(chips)

    def on_hare(self, chips: str) -> None:
        self.stacks[2] = int(chips)

    def draw(self) -> Content:
        layers = build_pots(self.stacks, range(len(_PLAYERS)))
        pots = [pot for pot in layers if len(pot.seats) > 1]
        rows = [
            [
                capitalise_first(pot_name(number, len(pots)).removeprefix("the ")),
                f"{len(pot.seats)} × {pot.amount // len(pot.seats)} = {pot.amount}",
                join_words((_PLAYERS[seat] for seat in pot.seats), "or"),
            ]
            for number, pot in enumerate(pots)
        ]
        refunds = [
            f"{_PLAYERS[layer.seats[0]]} takes back {pluralise(layer.amount, 'chip')} "
            "that nobody can call."
            for layer in layers[len(pots) :]
        ]
        return [
            [
                slider(f"{name} bets", name.lower(), 5, 60, stack, step=5)
                for name, stack in zip(_PLAYERS, self.stacks, strict=True)
            ],
            table(["Pot", "Chips", "Who can win it"], rows, "The pots"),
            [note(refund) for refund in refunds],
        ]


_SPLIT_POT_GAMES = {game.name: game for game in GAMES if len(game.rankings) > 1}
_OUTCOME_LABELS = ("One player scoops", "Each takes half", "One player is quartered")
_DEALS_PER_CLICK = 1000


class Scoops(Panel):
    """Plays heads-up deals to the showdown, and counts how the pots are shared."""

    title = "Scoop counter"

    def __init__(self) -> None:
        self.on_game(BADACEY.name)

    def on_game(self, name: str) -> None:
        game = _SPLIT_POT_GAMES[name]
        self.counts = run_brief_job("Dealing", count_scoops, game, _DEALS_PER_CLICK, seed=1)
        self.game = game

    def on_more(self, _: str) -> None:
        seed = Random().getrandbits(64)
        self.counts += run_brief_job("Dealing", count_scoops, self.game, _DEALS_PER_CLICK, seed)

    def draw(self) -> Content:
        deals = self.counts.total()
        share = self.counts["scooped"] / deals
        margin = margin_of_share(share, deals)
        labels = zip(SCOOP_OUTCOMES, _OUTCOME_LABELS, strict=True)
        return [
            row(
                menu("Game", "game", list(_SPLIT_POT_GAMES), self.game.name),
                button("Play 1,000 more", "more"),
            ),
            text(
                bold(f"{share:.0%} of pots were scooped"),
                f", give or take {margin:.0%}.",
                announce=True,
            ),
            tally({label: self.counts[outcome] for outcome, label in labels}, deals),
            small("Two computer players, who draw to low cards and never fold."),
        ]
