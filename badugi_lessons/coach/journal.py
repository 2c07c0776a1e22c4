"""A learner's deals and mistakes, kept with the rest of their progress."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from hashlib import sha256
from typing import Any, NamedTuple

from .._util import BadugiError
from ..bots import Sitting
from ..cards import Hand
from ..engine import (
    BADUGI,
    SINGLE_DRAW,
    Action,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    Limit,
    RaiseTo,
    Rules,
)
from ..progress import Progress
from .advice import Decision, Review

FORMAT = 1
DEAL, MISTAKE, PUT_RIGHT = "coach-deal", "coach-mistake", "coach-put-right"
_SETTINGS = [f.name for f in fields(Rules) if f.name not in ("streets", "rankings", "limit")]
_PLAIN: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}


class Outcome(NamedTuple):
    """Of one deal, in big bets."""

    won: float
    cost: float


@dataclass(frozen=True)
class Mistake:
    """A decision that went wrong, with all that is needed to face it again."""

    rules: dict[str, Any]
    stacks: list[int]
    shuffle: str
    actions: list[str]  # Those that came before it.
    opponents: str
    hand: str
    when: str
    did: str
    cost: float

    @classmethod
    def of(cls, table: Sitting, decision: Decision, opponents: str) -> Mistake:
        deal, view = table.deal, decision.view
        rules = {name: getattr(deal.rules, name) for name in _SETTINGS}
        return cls(
            rules | {"limit": deal.rules.limit.value, "draws": deal.rules.draws},
            list(deal.starting_stacks),
            table.shuffle,
            [_written(action) for action in deal.actions[: decision.index]],
            opponents,
            str(view.hand),
            decision.when,
            decision.did,
            decision.cost,
        )

    @property
    def key(self) -> str:
        """Names the mistake on a page, where the shuffle itself would give away later deals."""
        return sha256("/".join([self.shuffle, self.hand, *self.actions]).encode()).hexdigest()[:16]

    def deal(self) -> Deal:
        """The deal as it stood."""
        try:
            game = SINGLE_DRAW if self.rules["draws"] == 1 else BADUGI
            settings = {name: self.rules[name] for name in _SETTINGS}
            rules = game.but(limit=Limit(self.rules["limit"]), **settings)
            deal = Deal.new(rules, self.stacks, self.shuffle).after(*map(_read, self.actions))
            if deal.to_act is not None and deal.hands[deal.to_act] == Hand(self.hand):
                return deal
        except (KeyError, TypeError, ValueError):
            pass
        raise BadugiError("That saved deal is damaged, so it cannot be replayed.")


class Journal:
    """Entries that are damaged, or from a later version, are passed over and left as they are."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()

    def record(self, table: Sitting, review: Review, opponents: str) -> None:
        """Keep the deal that has just ended."""
        won = table.deal.payoffs[table.seat] / table.rules.big_bet
        verdicts = [decision.verdict for decision in review.decisions]
        about = {"game": str(table.rules), "opponents": opponents, "verdicts": verdicts}
        self._log(DEAL, about | {"won": won, "cost": review.cost})
        for decision in review.mistakes:
            self._log(MISTAKE, asdict(Mistake.of(table, decision, opponents)))

    def put_right(self, mistake: Mistake) -> None:
        self._log(PUT_RIGHT, {"key": mistake.key})

    def results(self) -> list[Outcome]:
        pairs = [(entry.get("won"), entry.get("cost")) for entry in self._entries(DEAL)]
        return [Outcome(*pair) for pair in pairs if all(map(_is_number, pair))]  # type: ignore[arg-type]

    def mistakes(self) -> list[Mistake]:
        """Those not yet put right, the costliest first."""
        done = {str(entry.get("key")) for entry in self._entries(PUT_RIGHT)}
        found = {}
        for entry in self._entries(MISTAKE):
            try:
                mistake = Mistake(**{field.name: entry[field.name] for field in fields(Mistake)})
                words = mistake.when + mistake.did + mistake.opponents
                if words.isprintable() and Hand(mistake.hand) and _is_number(mistake.cost):
                    found[mistake.key] = mistake
            except (AttributeError, KeyError, TypeError, ValueError):
                continue
        return sorted((found[key] for key in found if key not in done), key=lambda m: -m.cost)

    def _log(self, kind: str, data: dict[str, Any]) -> None:
        self.progress.log(kind, {"format": FORMAT, **data})

    def _entries(self, kind: str) -> list[dict[str, Any]]:
        return [entry for entry in self.progress.entries(kind) if entry.get("format") == FORMAT]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e9


def _written(action: Action) -> str:
    if isinstance(action, Draw):
        return f"draw {action.cards}".strip()
    return (
        f"raise {action.amount}" if isinstance(action, RaiseTo) else type(action).__name__.lower()
    )


def _read(text: str) -> Action:
    verb, _, rest = text.partition(" ")
    return Draw(rest) if verb == "draw" else RaiseTo(int(rest)) if verb == "raise" else _PLAIN[verb]
