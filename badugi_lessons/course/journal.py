"""A learner's coached deals and mistakes, stored with the rest of their progress.

The field names of the dataclasses here are in learners' files, so they cannot be renamed.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import (
    DEAL_ENTRY,
    OTHER_DEAL_ENTRY,
    RECORD_CONVERTER,
    Entry,
    JudgedDecision,
    Progress,
    read_record,
)
from badugi_lessons.game.bots import DealRecord, Sitting
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import BADUGI, SINGLE_DRAW, Deal, Limit, action_as_text, read_action
from badugi_lessons.study.coach import Decision, Review, theme_of

T = TypeVar("T")

FORMAT_VERSION = 1
# These are the kinds of entry that the journal adds to a learner's progress, besides the deals.
MISTAKE_ENTRY = "coach-mistake"
PUT_RIGHT_ENTRY = "coach-put-right"

# These fields of `Rules` are stored as they are. The others are rebuilt from "draws" and "limit".
_SIMPLE_RULE_FIELDS = [
    field.name for field in fields(BADUGI) if field.name not in ("streets", "rankings", "limit")
]
_DAMAGED_MESSAGE = "That saved deal is damaged, so it cannot be replayed."


@dataclass(frozen=True)
class SavedDeal:
    """All that is needed to deal the same cards and play the same actions again."""

    rules: dict[str, Any]
    stacks: list[int]
    shuffle: str
    actions: list[str]

    @staticmethod
    def from_sitting(sitting: Sitting, action_count: int | None = None) -> SavedDeal:
        """Save a sitting's current deal: all of it, or only its first `action_count` actions."""
        deal = sitting.deal
        rules = {name: getattr(deal.rules, name) for name in _SIMPLE_RULE_FIELDS}
        rules |= {"limit": deal.rules.limit.value, "draws": deal.rules.draws}
        actions = [action_as_text(action) for action in deal.actions[:action_count]]
        return SavedDeal(rules, list(deal.starting_stacks), sitting.record.shuffle, actions)

    def rebuild(self) -> Deal:
        """Deal the cards again, and play the saved actions."""
        try:
            game = SINGLE_DRAW if self.rules["draws"] == 1 else BADUGI
            settings = {name: self.rules[name] for name in _SIMPLE_RULE_FIELDS}
            rules = game.but(limit=Limit(self.rules["limit"]), **settings)
            return Deal.new(rules, self.stacks, self.shuffle).after(*map(read_action, self.actions))
        except (KeyError, TypeError, ValueError):
            raise BadugiError(_DAMAGED_MESSAGE) from None


def judged_decisions(review: Review, record: DealRecord | None) -> list[JudgedDecision]:
    """Return a review in the form in which it is stored. The record says who had help."""
    return [
        JudgedDecision(
            cost=0.0 if decision.verdict == "good" else decision.cost,
            theme=theme_of(decision.advice, decision.action),
            help=record.help_with(decision.index) if record else "",
        )
        for decision in review.decisions
    ]


@dataclass(frozen=True)
class DealResult:
    """How a finished deal went for the learner."""

    won: float  # In big bets. A loss is negative.
    cost: float  # What the learner's mistakes cost, in big bets.
    opponents: str = ""  # Their name in the table's menu.
    seat: int = 0
    kept: SavedDeal | None = None  # An entry without the deal can be counted, but not opened.
    decisions: Sequence[JudgedDecision] = ()  # The earliest entries do not list them.


@dataclass(frozen=True)
class Mistake(SavedDeal):
    """A decision that went wrong, with the actions that came before it."""

    opponents: str
    hand: str
    when: str  # Such as "Round 2".
    did: str  # Such as "call 8".
    cost: float  # In big bets.

    @classmethod
    def of(cls, sitting: Sitting, decision: Decision, opponents: str) -> Mistake:
        """Return the record of a decision in a sitting's current deal."""
        before = SavedDeal.from_sitting(sitting, action_count=decision.index)
        return cls(
            rules=before.rules,
            stacks=before.stacks,
            shuffle=before.shuffle,
            actions=before.actions,
            opponents=opponents,
            hand=str(decision.view.hand),
            when=decision.when,
            did=decision.did,
            cost=decision.cost,
        )

    def __post_init__(self) -> None:
        if not Hand(self.hand):
            raise ValueError("A mistake needs the hand that was held.")
        if not all(text.isprintable() for text in (self.when, self.did, self.opponents)):
            raise ValueError("A mistake's words have to be printable.")

    @property
    def fingerprint(self) -> str:
        """A name for the mistake that is safe on a page. The shuffle would reveal later deals."""
        identity = "/".join([self.shuffle, self.hand, *self.actions])
        return sha256(identity.encode()).hexdigest()[:16]

    def rebuild(self) -> Deal:
        """Return the deal as it was just before the mistake."""
        deal = super().rebuild()
        if deal.to_act is None or deal.hands[deal.to_act] != Hand(self.hand):
            raise BadugiError(_DAMAGED_MESSAGE)
        return deal


class Journal:
    """Writes and reads one learner's coached deals and mistakes.

    Entries that are damaged, or from a later version, are passed over and left as they are.
    """

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()

    def record(self, sitting: Sitting, review: Review, opponents: str) -> None:
        """Store the deal that has just ended, and each mistake that its review found."""
        result = DealResult(
            won=sitting.deal.payoffs[sitting.seat] / sitting.rules.big_bet,
            cost=review.cost,
            opponents=opponents,
            seat=sitting.seat,
            kept=SavedDeal.from_sitting(sitting),
            decisions=judged_decisions(review, sitting.record),
        )
        verdicts = [decision.verdict for decision in review.decisions]
        self._write(DEAL_ENTRY, result, game=str(sitting.rules), verdicts=verdicts)
        for decision in review.mistakes:
            self._write(MISTAKE_ENTRY, Mistake.of(sitting, decision, opponents))

    def record_from_elsewhere(self, result: DealResult, deal_id: str) -> None:
        """Store a deal that was not played with the coach. Storing it again changes nothing."""
        fields = {"format": FORMAT_VERSION, **RECORD_CONVERTER.unstructure(result)}
        entry = Entry.new(self.progress.learner, OTHER_DEAL_ENTRY, fields)
        self.progress.store.add([entry._replace(id=sha256(deal_id.encode()).hexdigest()[:32])])

    def put_right(self, mistake: Mistake) -> None:
        """Take a mistake off the list, because the learner has replayed it well."""
        self._write(PUT_RIGHT_ENTRY, {"key": mistake.fingerprint})

    def results(self) -> list[DealResult]:
        """Return the result of every deal, the oldest first."""
        return self._read(DEAL_ENTRY, DealResult)

    def mistakes(self) -> list[Mistake]:
        """Return the mistakes that have not been put right, the costliest first."""
        mistakes = {mistake.fingerprint: mistake for mistake in self._read(MISTAKE_ENTRY, Mistake)}
        for entry in self._read(PUT_RIGHT_ENTRY, dict[str, Any]):
            mistakes.pop(str(entry.get("key")), None)
        return sorted(mistakes.values(), key=lambda mistake: mistake.cost, reverse=True)

    def _write(self, kind: str, record: object, **extra_fields: object) -> None:
        entry = {"format": FORMAT_VERSION, **RECORD_CONVERTER.unstructure(record), **extra_fields}
        self.progress.log(kind, entry)

    def _read(self, kind: str, record_type: type[T]) -> list[T]:
        records = []
        for entry in self.progress.entries(kind):
            if entry.get("format") == FORMAT_VERSION:
                with suppress(BadugiError):
                    records.append(read_record(entry, record_type))
        return records
