"""One person playing deal after deal against bots."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random, SystemRandom
from typing import Any

from badugi_lessons._util import BadugiError, check_seed
from badugi_lessons.game.engine import Action, Deal, Rules, View, action_as_text, read_action

from .bot_runner import Bot, BotError, bot_name, describe_situation, play_turn

PLAYER_NAMES = ("You", "Owl", "Fox", "Hare", "Crow", "Otter", "Lynx", "Wren")
STACK_IN_BIG_BETS = 25  # What a player sits down with, and is given again on running out.


class Sitting:
    """One person's run of deals at a table of bots.

    The bots act at once, so either it is the person's turn or the deal is over.
    """

    deal: Deal
    shuffle = ""  # The seed of the current deal. It is empty for a deal that came ready made.

    def __init__(
        self,
        rules: Rules,
        opponents: Sequence[Bot],
        seed: int | None = None,
        first_deal: Deal | None = None,
        seat: int | None = None,
        first_shuffle: str | None = None,
    ) -> None:
        """Start the first deal, with the person in `seat` or else on the button.

        The first deal can be given ready made. It can also be given a shuffle of its own, so that
        a widget's still is always the same while the later deals are random.
        """
        check_seed(seed)
        self.rules = rules
        self.opponents = list(opponents)  # They sit clockwise from the person.
        self.seat = len(opponents) if seat is None else seat
        self.number = 1  # The number of the deal being played.
        self.results: list[int] = []  # The person's payoff from each earlier deal.
        self._seed = SystemRandom().getrandbits(64) if seed is None else seed
        empty_stacks = [0] * (len(opponents) + 1)
        self._begin(first_deal or self._new_deal(empty_stacks, first_shuffle))

    @property
    def view(self) -> View:
        """The deal as the person sees it."""
        return self.deal.view(self.seat)

    @property
    def names(self) -> list[str]:
        """The players' names, by seat. Seat numbers move with the button, but players do not."""
        player_count = len(self.opponents) + 1
        return [PLAYER_NAMES[(seat - self.seat) % player_count] for seat in range(player_count)]

    @property
    def net(self) -> int:
        """The chips that the person has won or lost over all finished deals."""
        this_deal = self.deal.payoffs[self.seat] if self.deal.is_over else 0
        return sum(self.results) + this_deal

    def act(self, action: Action) -> None:
        """Play the person's action, and then the bots' replies."""
        after = self._play_bots(self.deal.after(action))
        self.undo_stack.append(self.deal)
        self.deal = after

    def undo(self) -> None:
        """Go back to the person's last decision in this deal."""
        if not self.undo_stack:
            raise BadugiError("There is nothing to undo in this deal.")
        self.deal = self.undo_stack.pop()

    def next_deal(self) -> None:
        """Move the button one seat clockwise, and deal again."""
        if not self.deal.is_over:
            raise BadugiError("This deal is not over. Play it out or fold.")
        stacks = self.deal.stacks
        updated = copy(self)  # Work on a copy, so that nothing changes if a bot fails.
        updated.results = [*self.results, self.deal.payoffs[self.seat]]
        updated.number += 1
        updated.seat = (self.seat - 1) % len(stacks)
        updated._begin(updated._new_deal([*stacks[1:], stacks[0]]))
        vars(self).update(vars(updated))

    def snapshot(self) -> dict[str, Any]:
        """Return a snapshot from which the sitting can be restored, in a form that JSON can hold.

        It gives away every hidden card. Its keys are stored in bookmarks, so they must not change.
        """
        own_actions = [self.deal.actions[len(before.actions)] for before in self.undo_stack]
        return {
            "_seed": self._seed,
            "number": self.number,
            "results": self.results,
            "seat": self.seat,
            "shuffle": self.shuffle,
            "stacks": self.deal.starting_stacks,
            "own": [action_as_text(action) for action in own_actions],
        }

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Restore the snapshot of a sitting that had the same rules and opponents."""
        self._seed = snapshot["_seed"]
        self.number = snapshot["number"]
        self.results = snapshot["results"]
        self.seat = snapshot["seat"]
        self.shuffle = snapshot["shuffle"]
        if self.shuffle:
            self._begin(self._new_deal(snapshot["stacks"], self.shuffle))
        for text in snapshot["own"]:
            self.act(read_action(text))

    def _new_deal(self, stacks: list[int], shuffle: str | None = None) -> Deal:
        """Shuffle and deal. A player with no chips is given a full stack."""
        self.shuffle = shuffle or f"{self._seed} {self.number}"
        full_stack = STACK_IN_BIG_BETS * self.rules.big_bet
        return Deal.new(self.rules, [stack or full_stack for stack in stacks], self.shuffle)

    def _begin(self, deal: Deal) -> None:
        self.undo_stack: list[Deal] = []  # The deal at each of the person's decisions so far.
        # The cards seed the bots' choices, so a deal that is replayed or undone goes the same way.
        self._bot_seed = f"bots {deal.hands}"
        self.deal = self._play_bots(deal)

    def _play_bots(self, deal: Deal) -> Deal:
        """Return the deal once it is the person's turn, or is over."""
        while deal.to_act is not None and deal.to_act != self.seat:
            seat = deal.to_act
            seats_from_person = (seat - self.seat) % len(deal.stacks)
            bot = self.opponents[seats_from_person - 1]
            view = deal.view(seat)
            outcome = play_turn(bot, deal, view, Random(f"{self._bot_seed} {len(deal.actions)}"))
            if isinstance(outcome, str):
                message = (
                    f"The bot {bot_name(bot)}, playing {self.names[seat]}, {outcome} "
                    f"{describe_situation(view)} Correct the bot, or choose other opponents."
                )
                raise BotError(message, bot_name(bot), view)
            deal = outcome
        return deal
