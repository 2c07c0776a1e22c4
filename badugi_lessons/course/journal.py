"""A learner's deals and mistakes, kept with the rest of their progress."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import RECORDS, Progress, read_record
from badugi_lessons.game.bots import Sitting
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import BADUGI, SINGLE_DRAW, Deal, Limit, action_as_text, read_action
from badugi_lessons.study.coach import Decision, Review

T = TypeVar("T")

FORMAT = 1
DEAL, MISTAKE, PUT_RIGHT = "coach-deal", "coach-mistake", "coach-put-right"
_SETTINGS = [f.name for f in fields(BADUGI) if f.name not in ("streets", "rankings", "limit")]
_DAMAGED = "That saved deal is damaged, so it cannot be replayed."


@dataclass(frozen=True)
class Kept:
    """All that is needed to deal the same cards and play the same actions again."""

    rules: dict[str, Any]
    stacks: list[int]
    shuffle: str
    actions: list[str]

    @staticmethod
    def at(table: Sitting, step: int | None = None) -> Kept:
        deal = table.deal
        rules = {name: getattr(deal.rules, name) for name in _SETTINGS}
        rules |= {"limit": deal.rules.limit.value, "draws": deal.rules.draws}
        actions = [action_as_text(action) for action in deal.actions[:step]]
        return Kept(rules, list(deal.starting_stacks), table.shuffle, actions)

    def deal(self) -> Deal:
        try:
            game = SINGLE_DRAW if self.rules["draws"] == 1 else BADUGI
            settings = {name: self.rules[name] for name in _SETTINGS}
            rules = game.but(limit=Limit(self.rules["limit"]), **settings)
            return Deal.new(rules, self.stacks, self.shuffle).after(*map(read_action, self.actions))
        except (KeyError, TypeError, ValueError):
            raise BadugiError(_DAMAGED) from None


@dataclass(frozen=True)
class Outcome:
    """A finished deal. The amounts are in big bets."""

    won: float
    cost: float
    opponents: str = ""
    seat: int = 0
    kept: Kept | None = None  # An entry without it can be counted, but not opened.


@dataclass(frozen=True)
class Mistake(Kept):
    """A decision that went wrong, with the actions that came before it."""

    opponents: str
    hand: str
    when: str
    did: str
    cost: float

    @classmethod
    def of(cls, table: Sitting, wrong: Decision, opponents: str) -> Mistake:
        about = opponents, str(wrong.view.hand), wrong.when, wrong.did, wrong.cost
        kept = Kept.at(table, wrong.index)
        return cls(kept.rules, kept.stacks, kept.shuffle, kept.actions, *about)

    def __post_init__(self) -> None:
        if not (Hand(self.hand) and (self.when + self.did + self.opponents).isprintable()):
            raise ValueError

    @property
    def key(self) -> str:
        """Names the mistake on a page, where the shuffle itself would give away later deals."""
        return sha256("/".join([self.shuffle, self.hand, *self.actions]).encode()).hexdigest()[:16]

    def deal(self) -> Deal:
        deal = super().deal()
        if deal.to_act is None or deal.hands[deal.to_act] != Hand(self.hand):
            raise BadugiError(_DAMAGED)
        return deal


class Journal:
    """Entries that are damaged, or from a later version, are passed over and left as they are."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()

    def record(self, table: Sitting, review: Review, opponents: str) -> None:
        """Keep the deal that has just ended."""
        won = table.deal.payoffs[table.seat] / table.rules.big_bet
        outcome = Outcome(won, review.cost, opponents, table.seat, Kept.at(table))
        verdicts = [decision.verdict for decision in review.decisions]
        self._log(DEAL, outcome, game=str(table.rules), verdicts=verdicts)
        for decision in review.mistakes:
            self._log(MISTAKE, Mistake.of(table, decision, opponents))

    def put_right(self, mistake: Mistake) -> None:
        self._log(PUT_RIGHT, {"key": mistake.key})

    def results(self) -> list[Outcome]:
        return self._records(DEAL, Outcome)

    def mistakes(self) -> list[Mistake]:
        """Those not yet put right, the costliest first."""
        done = {str(entry.get("key")) for entry in self._records(PUT_RIGHT, dict[str, Any])}
        found = {mistake.key: mistake for mistake in self._records(MISTAKE, Mistake)}
        return sorted((found[key] for key in found if key not in done), key=lambda m: -m.cost)

    def _log(self, kind: str, record: object, **more: object) -> None:
        self.progress.log(kind, {"format": FORMAT, **RECORDS.unstructure(record), **more})

    def _records(self, kind: str, record: type[T]) -> list[T]:
        found = []
        for entry in self.progress.entries(kind):
            with suppress(BadugiError):
                found += [read_record(entry, record)] if entry.get("format") == FORMAT else []
        return found
