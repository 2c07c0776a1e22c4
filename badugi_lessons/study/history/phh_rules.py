"""How a game and its stakes are written in PHH, and read from it.

PHH has codes for three of our games, at fixed limit. Any other game or limit is our extension: its
variant starts with "X-", so that another program refuses it rather than misreads it. What PHH has
no field for goes in fields that start with "_", which it sets aside for such use.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypeVar, get_args

from badugi_lessons._util import BadugiError, listed
from badugi_lessons.game.engine import (
    BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    GAMES,
    RAZZ,
    Deal,
    Limit,
    Rules,
    events as ev,
    forced_bets,
)

from .record import Unit

T = TypeVar("T")

FORMAT = 1
STANDARD = {"FB": BADUGI, "F2L3D": DEUCE_TO_SEVEN_TRIPLE_DRAW, "FR": RAZZ}
_VARIANTS = STANDARD | {f"X-{game.name}": game for game in GAMES}
_RANKINGS = {ranking.name: ranking for game in GAMES for ranking in game.rankings}
_LIMITS = {limit.value: limit for limit in Limit}
_STAKES = ("small_blind", "big_blind", "ante")
_PLAIN = {"name": str, "max_players": int, "cap_heads_up": bool, "raise_to_multiple": bool}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Fields:
    """The fields of a PHH hand. Each is checked as it is asked for."""

    def __init__(self, values: Mapping[str, Any], unit: Unit) -> None:
        self.values, self.unit = values, unit

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(name, default)
        if value is None:
            raise BadugiError(f"The field '{name}' is missing.")
        if type(value) is not kind:
            raise BadugiError(f"The field '{name}' must be {_KINDS[kind]}, not {value!r:.40}.")
        return value

    def amount(self, name: str) -> int:
        if name not in self.values:
            raise BadugiError(f"The field '{name}' is missing.")
        return self.number(self.values[name], name)

    def number(self, value: object, name: str) -> int:
        if not isinstance(value, int | Decimal) or isinstance(value, bool):
            raise BadugiError(f"The field '{name}' holds {value!r:.40}, which is not a number.")
        return self.unit.read(rounded(value))

    def per_seat(self, name: str, players: int) -> list[Any]:
        values = self.get(name, list)
        if len(values) != players:
            raise BadugiError(f"The field '{name}' lists {len(values)} for {players} players.")
        return values

    def amounts(self, name: str, players: int) -> list[int]:
        return [self.number(value, name) for value in self.per_seat(name, players)]

    def shares(self, name: str, players: int) -> list[Decimal]:
        """Amounts that may end in part of a cent, as a pot that was split exactly leaves them."""
        exact = []
        for value in self.per_seat(name, players):
            whole = rounded(value, 2)
            exact.append(self.number(whole, name) + rounded(value - whole) * Decimal(100))
        return exact


def rounded(amount: Any, places: int = 6) -> Any:
    """An amount without the error that a program's floats have added. Others are left alone.

    >>> rounded(Decimal("0.30000000000000004"))
    Decimal('0.3')
    """
    if isinstance(amount, Decimal) and amount.is_finite() and amount.adjusted() < 15:
        return round(amount, places).normalize()
    return amount


def game_of(fields: Fields) -> Rules:
    variant = fields.get("variant", str)
    if variant not in _VARIANTS:
        known = listed(f"{code} ({game.name})" for code, game in STANDARD.items())
        raise BadugiError(f"This is another game: its variant is {variant!r:.40}. We read {known}.")
    if fields.get("_badugi_lessons", int, FORMAT) != FORMAT:
        raise BadugiError("A newer version of Badugi Lessons wrote this hand. Update to read it.")
    return _VARIANTS[variant]


def read(fields: Fields, players: int) -> tuple[Rules, list[ev.Posted]]:
    """The rules, and the antes and blinds in the order they are posted."""
    game = game_of(fields)
    posts = _antes(fields, players)
    # PHH does not record the cap. Five bets, lifted for two players, is the most that rooms allow.
    settings: dict[str, Any] = {"cap": 5, "cap_heads_up": players > 2, "bring_in": 0}
    settings |= {size: fields.amount(size) for size in ("small_bet", "big_bet")}
    settings |= {"ante": max((p.amount for p in posts if p.kind == "ante"), default=0)}
    if game.draws:
        posts += _blinds(fields.amounts("blinds_or_straddles", players))
    else:
        settings["bring_in"] = fields.amount("bring_in")
    for stake, kind in (("small_blind", "small blind"), ("big_blind", "big blind")):
        settings[stake] = next((post.amount for post in posts if post.kind == kind), 0)
    if "_rules" in fields:
        settings |= _read_settings(Fields(fields.get("_rules", dict), fields.unit))
    rules = game.but(**settings)
    if "_posts" in fields:
        posts = [_read_post(fields, post) for post in fields.get("_posts", list)]
    return rules, posts


def write(deal: Deal, unit: Unit) -> dict[str, object]:
    rules, players = deal.rules, len(deal.stacks)
    variant, game = _variant(rules)
    made = [e for e in deal.events if isinstance(e, ev.Posted) and e.kind != "bring-in"]
    usual = forced_bets(rules, players)
    start = Deal.recorded(BADUGI, deal.starting_stacks, [None] * players, posts=usual)
    posts = usual if made == [e for e in start.events if isinstance(e, ev.Posted)] else made
    antes, blinds = [0] * players, [0] * players
    for post in posts:
        column = antes if post.kind in ("ante", "dead blind") else blinds
        at = 1 - post.seat if players == 2 else post.seat  # PHH lists heads-up posts reversed.
        column[at] += -post.amount if post.kind == "extra blind" else post.amount
    # Trimming would hand a dead blind back, as a bet that nobody had matched.
    trimmed = all(post.kind != "dead blind" for post in posts)
    values: dict[str, Any] = {"variant": variant, "ante_trimming_status": trimmed}
    values["antes"] = [unit.exact(ante) for ante in antes]
    if game.draws:
        values["blinds_or_straddles"] = [unit.exact(blind) for blind in blinds]
    else:
        values["bring_in"] = unit.exact(rules.bring_in)
    values |= {"small_bet": unit.exact(rules.small_bet), "big_bet": unit.exact(rules.big_bet)}
    values["starting_stacks"] = [unit.exact(stack) for stack in deal.starting_stacks]
    # Our own fields hold only what a reader of the standard ones would get wrong.
    values |= {"_badugi_lessons": FORMAT}
    plain_rules, plain_posts = read(Fields(values, unit), players)
    theirs, ours = _settings(plain_rules, unit), _settings(rules, unit)
    values["_rules"] = {name: value for name, value in ours.items() if value != theirs[name]}
    if plain_posts != posts:
        values["_posts"] = [[post.seat + 1, post.kind, unit.exact(post.amount)] for post in posts]
    return values


def _variant(rules: Rules) -> tuple[str, Rules]:
    alike = [(code, game) for code, game in _VARIANTS.items() if game.streets == rules.streets]
    if not alike or not all(_RANKINGS.get(r.name) == r for r in rules.rankings):
        raise BadugiError(
            f"{rules.name} cannot be saved: no game of the family has its rounds or rankings."
        )
    for code, game in alike:
        if game.rankings == rules.rankings and (code not in STANDARD or rules.limit is Limit.FIXED):
            return code, game
    return alike[-1]


def _settings(rules: Rules, unit: Unit) -> dict[str, object]:
    return {
        "limit": rules.limit.value,
        "cap": rules.cap or 0,
        **{name: getattr(rules, name) for name in _PLAIN},
        **{name: unit.exact(getattr(rules, name)) for name in (*_STAKES, "bring_in")},
        "rankings": [ranking.name for ranking in rules.rankings],
    }


def _read_settings(fields: Fields) -> dict[str, object]:
    settings: dict[str, object] = {}
    for name in fields.values:
        if name in _PLAIN:
            settings[name] = fields.get(name, _PLAIN[name])
        elif name in (*_STAKES, "bring_in"):
            settings[name] = fields.amount(name)
        elif name == "cap":
            settings[name] = fields.get(name, int) or None
        elif name == "limit":
            settings[name] = _one_of(_LIMITS, fields.get(name, str))
        elif name == "rankings" and 1 <= len(names := fields.get(name, list)) <= len(_RANKINGS):
            settings[name] = tuple(_one_of(_RANKINGS, ranking) for ranking in names)
        else:
            raise BadugiError(f"The setting {name!r:.40} in '_rules' is not one that we can use.")
    return settings


def _one_of(choices: Mapping[str, T], name: object) -> T:
    if not isinstance(name, str) or name not in choices:
        raise BadugiError(f"{name!r:.40} is not {listed(choices, 'or')}.")
    return choices[name]


def _read_post(fields: Fields, post: object) -> ev.Posted:
    match post:
        case [int(player), str(kind), amount] if kind in get_args(ev.Post):
            return ev.Posted(player - 1, fields.number(amount, "_posts"), kind)  # type: ignore[arg-type]
    raise BadugiError(f"{post!r:.40} in '_posts' is not a player, a kind of post and an amount.")


def _antes(fields: Fields, players: int) -> list[ev.Posted]:
    """Antes that are not the same for all, such as a big blind's ante, are dead money."""
    antes = fields.amounts("antes", players)[:: -1 if players == 2 else 1]
    all_can_pay = min(fields.shares("starting_stacks", players)) >= antes[0]
    trimmed = all_can_pay or fields.get("ante_trimming_status", bool, False)
    kind: ev.Post = "ante" if len(set(antes)) == 1 and trimmed else "dead blind"
    return [ev.Posted(seat, ante, kind) for seat, ante in enumerate(antes) if ante]


def _blinds(blinds: list[int]) -> list[ev.Posted]:
    """A straddle is one more big blind. A negative amount is a newcomer's post."""
    seats = [1, 0] if len(blinds) == 2 else range(len(blinds))
    posts = []
    for at, (seat, amount) in enumerate(zip(seats, blinds, strict=True)):
        small = at == 0 and amount <= max(blinds[1:])
        kind: ev.Post = "extra blind" if amount < 0 else "small blind" if small else "big blind"
        posts += [ev.Posted(seat, abs(amount), kind)] if amount else []
    return posts
