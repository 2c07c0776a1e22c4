"""One person playing deal after deal against bots."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random, SystemRandom
from typing import Any

from badugi_lessons._util import BadugiError, check_seed
from badugi_lessons.game.engine import Action, Deal, Rules, View, action_as_text, read_action

from .running import Bot, BotError, ask, name_of, situation

NAMES = ("You", "Owl", "Fox", "Hare", "Crow", "Otter", "Lynx", "Wren")
BIG_BETS = 25  # What a player sits down with, and is given again on running out.
_KEPT = ("_seed", "number", "results", "seat", "shuffle")


class Sitting:
    """The bots act at once, so it is always the person's turn, or the deal is over.

    `first` is the first deal, with the person in `seat`; by default they have the button.
    `opening` seeds the first deal alone, so that a still picture is always the same.
    """

    deal: Deal
    shuffle = ""  # Deals these cards again, unless the deal was given as `first`.

    def __init__(
        self,
        rules: Rules,
        opponents: Sequence[Bot],
        seed: int | None = None,
        first: Deal | None = None,
        seat: int | None = None,
        opening: str | None = None,
    ) -> None:
        check_seed(seed)
        self.rules = rules
        self.opponents = list(opponents)  # Clockwise from the person.
        self.seat = len(opponents) if seat is None else seat
        self.number = 1  # Of the deal being played.
        self.results: list[int] = []  # The person's payoff from each earlier deal.
        self._seed = SystemRandom().getrandbits(64) if seed is None else seed
        self._begin(first or self._shuffled([0] * (len(opponents) + 1), opening))

    @property
    def view(self) -> View:
        return self.deal.view(self.seat)

    @property
    def names(self) -> list[str]:
        """By seat. The players keep their chairs while the button, and so seat 0, moves."""
        players = len(self.opponents) + 1
        return [NAMES[(seat - self.seat) % players] for seat in range(players)]

    @property
    def net(self) -> int:
        """Chips won or lost over all finished deals."""
        return sum(self.results) + (self.deal.payoffs[self.seat] if self.deal.is_over else 0)

    def act(self, action: Action) -> None:
        after = self._bots_play(self.deal.after(action))
        self.earlier.append(self.deal)
        self.deal = after

    def undo(self) -> None:
        """Go back to the person's last decision in this deal."""
        if not self.earlier:
            raise BadugiError("There is nothing to undo in this deal.")
        self.deal = self.earlier.pop()

    def next_deal(self) -> None:
        """Move the button one seat clockwise, and deal again."""
        if not self.deal.is_over:
            raise BadugiError("This deal is not over. Play it out or fold.")
        after = copy(self)  # Nothing changes here if a bot fails.
        after.results = [*self.results, self.deal.payoffs[self.seat]]
        after.number += 1
        after.seat = (self.seat - 1) % len(self.deal.stacks)
        after._begin(after._shuffled([*self.deal.stacks[1:], self.deal.stacks[0]]))
        vars(self).update(vars(after))

    def place(self) -> dict[str, Any]:
        """All that `return_to` needs, as JSON can hold it. It gives away every hidden card."""
        own = [action_as_text(self.deal.actions[len(then.actions)]) for then in self.earlier]
        kept = {name: getattr(self, name) for name in _KEPT}
        return kept | {"stacks": self.deal.starting_stacks, "own": own}

    def return_to(self, place: Mapping[str, Any]) -> None:
        """Take up where a sitting with the same rules and opponents was."""
        vars(self).update({name: place[name] for name in _KEPT})
        if self.shuffle:
            self._begin(self._shuffled(place["stacks"], self.shuffle))
        for action in place["own"]:
            self.act(read_action(action))

    def _shuffled(self, stacks: list[int], shuffle: str | None = None) -> Deal:
        self.shuffle = shuffle or f"{self._seed} {self.number}"
        stacks = [stack or BIG_BETS * self.rules.big_bet for stack in stacks]
        return Deal.new(self.rules, stacks, self.shuffle)

    def _begin(self, deal: Deal) -> None:
        self.earlier: list[Deal] = []  # The deal at each of the person's decisions so far.
        # The bots' luck follows the cards, so a fixed deal and an undone one play the same again.
        self._luck = f"bots {deal.hands}"
        self.deal = self._bots_play(deal)

    def _bots_play(self, deal: Deal) -> Deal:
        while (seat := deal.to_act) is not None and seat != self.seat:
            bot = self.opponents[(seat - self.seat) % len(deal.stacks) - 1]
            view, name = deal.view(seat), name_of(bot)
            after = ask(bot, deal, view, Random(f"{self._luck} {len(deal.actions)}"))
            if isinstance(after, str):
                raise BotError(
                    f"The bot {name}, playing {self.names[seat]}, {after} {situation(view)} "
                    "Correct the bot, or choose other opponents.",
                    name,
                    view,
                )
            deal = after
        return deal
