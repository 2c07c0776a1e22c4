"""A table at which deal follows deal: who sits where, their chips, and the deal in progress.

It serves one person among bots, and a table full of people. The field names of `Player`,
`DealRecord` and `TableState` are in teachers' files, so they must not change.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from badugi_lessons._util import BadugiError
from badugi_lessons.game.engine import (
    Action,
    Check,
    Deal,
    Draw,
    Fold,
    Rules,
    action_as_text,
    read_action,
)

from .bot_runner import Bot, BotError, bot_name, describe_situation, play_turn

BOT_NAMES = ("Owl", "Fox", "Hare", "Crow", "Otter", "Lynx", "Wren", "Mole")
STACK_IN_BIG_BETS = 25  # What a player sits down with, and is given again on running out.


@dataclass(frozen=True)
class Player:
    """A person or a bot who is dealt in."""

    id: str  # A bot's id is its name, such as "Owl".
    bot: str = ""  # The kind of bot, such as "solid". It is empty for a person.


@dataclass(frozen=True)
class DealRecord:
    """All that is needed to play a deal again, and how its decisions came to be made.

    It has the bots' actions too, so a later change to a bot cannot change it.
    """

    number: int
    shuffle: str  # The seed of the deck. It is empty for a deal that came ready made.
    players: tuple[Player, ...]  # By seat.
    stacks: tuple[int, ...]  # What each seat began with.
    actions: tuple[str, ...] = ()
    # These three point to actions by their index.
    hinted: tuple[int, ...] = ()  # The decisions at which a hint was shown.
    undone_from: int | None = None  # The earliest action that was ever taken back.
    automatic: tuple[int, ...] = ()  # What the table did for someone who was away or too slow.

    def replay(self, rules: Rules) -> Deal:
        """Deal the same cards, and play the same actions."""
        return Deal.new(rules, self.stacks, self.shuffle).after(*map(read_action, self.actions))

    def seat_of(self, player_id: str) -> int | None:
        """Return a player's seat, or None if they were not dealt in."""
        ids = [player.id for player in self.players]
        return ids.index(player_id) if player_id in ids else None

    def help_with(self, index: int) -> str:
        """Return "clock", "hint" or "undo" if an action was not the player's unaided choice."""
        if index in self.automatic:
            return "clock"
        if index in self.hinted:
            return "hint"
        was_undone = self.undone_from is not None and index >= self.undone_from
        return "undo" if was_undone else ""


@dataclass(frozen=True)
class TableState:
    """What has to be stored of a table, besides its rules."""

    deal_count: int = 0  # How many deals have been begun.
    button: int = -1  # The chair that has the button. Chairs stay put, while seats move round.
    # Both of these are by player id, and keep those who have left.
    stacks: dict[str, int] = field(default_factory=dict)  # As the last finished deal left them.
    given: dict[str, int] = field(default_factory=dict)  # All the chips that each was handed.
    record: DealRecord | None = None  # That of the latest deal.


@dataclass(frozen=True)
class CardTable:
    """A table at one moment. Like a `Deal` it never changes, and each step returns a new one.

    >>> from badugi_lessons import BADUGI
    >>> table = CardTable(BADUGI).next_deal([Player("Ana"), None, Player("Bo")], shuffle="1")
    >>> table.to_act.id, table.turn
    ('Ana', '1.0')
    >>> table.after(Fold()).state.stacks
    {'Bo': 202, 'Ana': 198}
    """

    rules: Rules
    state: TableState = field(default_factory=TableState)
    deal: Deal | None = None  # It is None until the first deal.

    @classmethod
    def restore(cls, rules: Rules, state: TableState) -> CardTable:
        """Return the table that was stored as `state`."""
        return cls(rules, state, state.record.replay(rules) if state.record else None)

    @property
    def to_act(self) -> Player | None:
        """The player whose turn it is, or None between deals."""
        if self.deal is None or self.deal.to_act is None:
            return None
        return self._record.players[self.deal.to_act]

    @property
    def deal_count(self) -> int:
        return self.state.deal_count

    @property
    def turn(self) -> str:
        """Names the action that is awaited, by the deal's number and the action's."""
        return f"{self.deal_count}.{len(self.deal.actions) if self.deal else 0}"

    def net(self, player_id: str) -> int:
        """Return the chips that a player has won or lost over all finished deals."""
        return self.state.stacks.get(player_id, 0) - self.state.given.get(player_id, 0)

    def next_deal(
        self, chairs: Sequence[Player | None], shuffle: str, *, level_stacks: bool = False
    ) -> CardTable:
        """Move the button clockwise to the next player, and deal to everyone in `chairs`.

        A player with no chips is given a full stack. With `level_stacks`, everyone has just that.
        """
        if self.to_act:
            raise BadugiError("This deal is not over. Play it out or fold.")
        taken = [chair for chair, player in enumerate(chairs) if player]
        button = next((chair for chair in taken if chair > self.state.button), taken[0])
        clockwise = [*chairs[button + 1 :], *chairs[: button + 1]]
        players = tuple(player for player in clockwise if player)
        full_stack = STACK_IN_BIG_BETS * self.rules.big_bet
        kept_stacks = {} if level_stacks else self.state.stacks
        stacks = [kept_stacks.get(player.id) or full_stack for player in players]
        deal = Deal.new(self.rules, stacks, shuffle)
        return self.begin(deal, DealRecord(self.deal_count + 1, shuffle, players, ()), button)

    def begin(self, deal: Deal, record: DealRecord, button: int) -> CardTable:
        """Put a deal on the table. It may be under way, and its stacks and actions are recorded."""
        stacks, given = dict(self.state.stacks), dict(self.state.given)
        for player, stack in zip(record.players, deal.starting_stacks, strict=True):
            given[player.id] = stack - self.net(player.id)
            stacks[player.id] = stack
        actions = tuple(map(action_as_text, deal.actions))
        record = replace(record, stacks=deal.starting_stacks, actions=actions)
        return CardTable(
            self.rules, TableState(record.number, button, stacks, given, record)
        )._with(deal)

    def cleared(self, rules: Rules) -> CardTable:
        """Take the last deal's cards away, ready for another game. Everyone keeps their chips."""
        return CardTable(rules, replace(self.state, record=None))

    def after(self, action: Action) -> CardTable:
        """Play an action for the player whose turn it is."""
        deal = self._deal.after(action)
        return self._with(deal, actions=(*self._record.actions, action_as_text(action)))

    def after_bot(self, bot: Bot, secret: str = "") -> CardTable:
        """Let a bot act. The cards and `secret` seed it, so a replay goes the same way."""
        deal = self._deal
        assert self.to_act and deal.to_act is not None
        view = deal.view(deal.to_act)
        seed = f"bots {secret}{deal.start.hands} {len(deal.actions)}"
        outcome = play_turn(bot, deal, view, Random(seed))
        if isinstance(outcome, str):
            message = (
                f"The bot {bot_name(bot)}, playing {self.to_act.id}, {outcome} "
                f"{describe_situation(view)} Correct the bot, or choose other opponents."
            )
            raise BotError(message, bot_name(bot), view)
        return self.after(outcome.actions[-1])

    def after_no_choice(self) -> CardTable:
        """Act for a player who has not: stand pat at a draw, and otherwise check or fold."""
        legal = self._deal.legal
        action: Action = Fold() if legal.to_call else Check()
        automatic = (*self._record.automatic, len(self._record.actions))
        table = self._with(self._deal, automatic=automatic)
        return table.after(Draw() if legal.drawing else action)

    def with_help(self, hinted: Iterable[int], undone_from: int | None = None) -> CardTable:
        """Record more hints, and that the actions from some index on have been taken back."""
        record = self._record
        undos = [index for index in (undone_from, record.undone_from) if index is not None]
        hinted = tuple(sorted({*record.hinted, *hinted}))
        return self._with(self._deal, hinted=hinted, undone_from=min(undos, default=None))

    def undone_to(self, index: int) -> CardTable:
        """Take back the action with this index, and all that came after it."""
        table = self._with(self._deal.steps()[index], actions=self._record.actions[:index])
        return table.with_help(hinted=(), undone_from=index)

    @property
    def _deal(self) -> Deal:
        assert self.deal, "Only `next_deal` can come before the first deal."
        return self.deal

    @property
    def _record(self) -> DealRecord:
        assert self.state.record, "Only `next_deal` can come before the first deal."
        return self.state.record

    def _with(self, deal: Deal, **record_changes: Any) -> CardTable:
        """Return the table at another moment of its deal. Chips change hands only at the end."""
        record = replace(self._record, **record_changes)
        chips = deal.stacks if deal.is_over else deal.starting_stacks
        stacks = {player.id: stack for player, stack in zip(record.players, chips, strict=True)}
        state = replace(self.state, stacks=self.state.stacks | stacks, record=record)
        return CardTable(self.rules, state, deal)
