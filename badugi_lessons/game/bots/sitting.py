"""One person playing deal after deal against bots."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import SystemRandom
from typing import Any

from badugi_lessons._util import BadugiError, check_seed
from badugi_lessons.game.engine import Action, Deal, Rules, View, read_action

from .bot_runner import Bot, bot_name
from .card_table import BOT_NAMES, STACK_IN_BIG_BETS, CardTable, DealRecord, Player

PERSON = Player("You")


class Sitting:
    """One person's run of deals at a `CardTable` whose other chairs have bots.

    The bots act at once, so either it is the person's turn or the deal is over. If `bots_wait` is
    set, each of their actions waits for a `step` instead.
    """

    bots_wait = False
    _table: CardTable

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
        self.results: list[int] = []  # The person's payoff from each earlier deal.
        self._seed = SystemRandom().getrandbits(64) if seed is None else seed
        shuffle = first_shuffle or ("" if first_deal else f"{self._seed} 1")
        stacks = [STACK_IN_BIG_BETS * rules.big_bet] * (len(opponents) + 1)
        deal = first_deal or Deal.new(rules, stacks, shuffle)
        self._sit_down(deal, len(opponents) if seat is None else seat, shuffle, number=1)

    def _sit_down(self, deal: Deal, seat: int, shuffle: str, number: int) -> None:
        chairs = self._chairs
        players = tuple(chairs[(other - seat) % len(chairs)] for other in range(len(chairs)))
        record = DealRecord(number, shuffle, players, deal.starting_stacks)
        self._first_index = len(deal.actions)  # Nothing that came before this can be undone.
        self._move_to(CardTable(self.rules).begin(deal, record, button=len(chairs) - 1 - seat))

    @property
    def _chairs(self) -> list[Player]:
        named = zip(BOT_NAMES, self.opponents, strict=False)
        return [PERSON, *(Player(name, bot_name(bot)) for name, bot in named)]

    @property
    def deal(self) -> Deal:
        assert self._table.deal
        return self._table.deal

    @property
    def record(self) -> DealRecord:
        assert self._table.state.record
        return self._table.state.record

    @property
    def number(self) -> int:
        """The number of the deal being played."""
        return self.record.number

    @property
    def seat(self) -> int:
        return self.record.players.index(PERSON)

    @property
    def view(self) -> View:
        """The deal as the person sees it."""
        return self.deal.view(self.seat)

    @property
    def names(self) -> list[str]:
        """The players' names, by seat. Seat numbers move with the button, but players do not."""
        return [player.id for player in self.record.players]

    @property
    def net(self) -> int:
        """The chips that the person has won or lost over all finished deals."""
        this_deal = self.deal.payoffs[self.seat] if self.deal.is_over else 0
        return sum(self.results) + this_deal

    @property
    def undo_stack(self) -> list[Deal]:
        """The deal at each of the person's decisions so far."""
        earlier = self.deal.steps()[self._first_index : -1]
        return [step for step in earlier if step.to_act == self.seat]

    @property
    def awaits_bot(self) -> bool:
        return self._table.to_act not in (None, PERSON)

    def act(self, action: Action) -> None:
        """Play the person's action, and then the bots' replies."""
        if self.awaits_bot:
            raise BadugiError("It is not your turn yet.")
        self._move_to(self._table.after(action))

    def step(self) -> None:
        """Let the bot whose turn it is act."""
        self._table = self._after_bot(self._table)

    def skip(self) -> None:
        """Let the bots act until it is the person's turn, or the deal is over."""
        self._table = self._after_bots(self._table)

    def note_hint(self) -> None:
        self._table = self._table.with_help(hinted=[len(self.deal.actions)])

    def undo(self) -> None:
        """Go back to the person's last decision in this deal."""
        if not self.undo_stack:
            raise BadugiError("There is nothing to undo in this deal.")
        self._table = self._table.undone_to(len(self.undo_stack[-1].actions))

    def next_deal(self) -> None:
        """Move the button one seat clockwise, and deal again."""
        result = self.deal.payoffs[self.seat]
        self._move_to(self._table.next_deal(self._chairs, f"{self._seed} {self.number + 1}"))
        self.results = [*self.results, result]
        self._first_index = 0

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the `with` block fails, put the sitting back as it was."""
        before = dict(vars(self))
        try:
            yield
        except Exception:
            vars(self).update(before)
            raise

    def snapshot(self) -> dict[str, Any]:
        """Return a snapshot from which the sitting can be restored, in a form that JSON can hold.

        It gives away every hidden card. Its keys are stored in bookmarks, so they must not change.
        """
        record = self.record
        return {
            "_seed": self._seed,
            "number": record.number,
            "results": self.results,
            "seat": self.seat,
            "shuffle": record.shuffle,
            "stacks": record.stacks,
            "actions": record.actions,
            "hinted": record.hinted,
            "undone_from": record.undone_from,
        }

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Restore the snapshot of a sitting that had the same rules and opponents."""
        shuffle = snapshot["shuffle"]
        deal = Deal.new(self.rules, snapshot["stacks"], shuffle) if shuffle else self.deal.start
        deal = deal.after(*map(read_action, snapshot.get("actions", ())))
        self._seed = snapshot["_seed"]
        self.results = snapshot["results"]
        self.bots_wait = "actions" in snapshot
        self._sit_down(deal, snapshot["seat"], shuffle, snapshot["number"])
        self._first_index = 0
        self._table = self._table.with_help(snapshot.get("hinted", ()), snapshot.get("undone_from"))
        for text in snapshot.get("own", ()):  # The first bookmarks left the bots' actions out.
            self.act(read_action(text))

    def _move_to(self, table: CardTable) -> None:
        """Go on to a later moment. If a bot then fails, nothing changes."""
        self._table = table if self.bots_wait else self._after_bots(table)

    def _after_bots(self, table: CardTable) -> CardTable:
        while table.to_act not in (None, PERSON):
            table = self._after_bot(table)
        return table

    def _after_bot(self, table: CardTable) -> CardTable:
        assert table.to_act
        return table.after_bot(self.opponents[BOT_NAMES.index(table.to_act.id)])
