"""How a game and its stakes are written in PHH, and read from it.

PHH has codes for three of our games, at fixed limit. Any other game or limit is our extension: its
variant starts with "X-", so that another program refuses it rather than misreads it. What PHH has
no field for goes in fields that start with "_", which it sets aside for such use.
"""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from badugi_lessons._util import BadugiError, join_words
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

from .phh_fields import Fields
from .record import Unit

T = TypeVar("T")

FORMAT_VERSION = 1  # The version of our own fields.
STANDARD_VARIANTS = {"FB": BADUGI, "F2L3D": DEUCE_TO_SEVEN_TRIPLE_DRAW, "FR": RAZZ}
_VARIANTS = STANDARD_VARIANTS | {f"X-{game.name}": game for game in GAMES}
_RANKINGS = {ranking.name: ranking for game in GAMES for ranking in game.rankings}
_LIMITS = {limit.value: limit for limit in Limit}

# The settings in "_rules" that are amounts, and the types of those that need no conversion.
_AMOUNT_SETTINGS = ("small_blind", "big_blind", "ante", "bring_in")
_PLAIN_SETTINGS = {"name": str, "max_players": int, "cap_heads_up": bool, "raise_to_multiple": bool}

# PHH does not record the cap. Five bets, lifted for two players, is the most that rooms allow.
_ASSUMED_CAP = 5


def read_game(fields: Fields) -> Rules:
    """Return the game that the hand's variant names, at that game's default stakes."""
    variant = fields.get("variant", str)
    if variant not in _VARIANTS:
        known = join_words(f"{code} ({game.name})" for code, game in STANDARD_VARIANTS.items())
        raise BadugiError(f"This is another game: its variant is {variant!r:.40}. We read {known}.")
    if fields.get("_badugi_lessons", int, default=FORMAT_VERSION) != FORMAT_VERSION:
        raise BadugiError("A newer version of Badugi Lessons wrote this hand. Update to read it.")
    return _VARIANTS[variant]


def read_rules(fields: Fields, players: int) -> tuple[Rules, list[ev.Posted]]:
    """Return the hand's rules, and its antes and blinds in the order they are posted."""
    game = read_game(fields)
    posts = _read_antes(fields, players)
    settings: dict[str, Any] = {
        "cap": _ASSUMED_CAP,
        "cap_heads_up": players > 2,
        "bring_in": 0,
        "small_bet": fields.amount("small_bet"),
        "big_bet": fields.amount("big_bet"),
        "ante": _first_amount(posts, "ante"),
    }
    if game.draws:
        posts += _read_blinds(fields, players)
    else:
        settings["bring_in"] = fields.amount("bring_in")
    settings["small_blind"] = _first_amount(posts, "small blind")
    settings["big_blind"] = _first_amount(posts, "big blind")
    if "_rules" in fields:
        settings |= _read_settings(Fields(fields.get("_rules", dict), fields.unit))
    rules = game.but(**settings)
    if "_posts" in fields:
        posts = [_read_post(fields, post) for post in fields.get("_posts", list)]
    return rules, posts


def _seats_in_posting_order(players: int) -> list[int]:
    """Return the seat of each entry in PHH's antes and blinds. It reverses them for two players."""
    return [1, 0] if players == 2 else list(range(players))


def _first_amount(posts: list[ev.Posted], kind: ev.Post) -> int:
    return next((post.amount for post in posts if post.kind == kind), 0)


def _read_antes(fields: Fields, players: int) -> list[ev.Posted]:
    """Return the antes. Unequal ones, such as a big blind's ante, are posted as dead blinds."""
    listed_antes = fields.amounts("antes", players)
    antes = [listed_antes[index] for index in _seats_in_posting_order(players)]
    all_can_pay = min(fields.exact_amounts("starting_stacks", players)) >= antes[0]
    # With trimming, a player who pays only part of the ante can win only that much of each ante.
    trimmed = all_can_pay or fields.get("ante_trimming_status", bool, default=False)
    kind: ev.Post = "ante" if len(set(antes)) == 1 and trimmed else "dead blind"
    return [ev.Posted(seat, ante, kind) for seat, ante in enumerate(antes) if ante]


def _read_blinds(fields: Fields, players: int) -> list[ev.Posted]:
    """Return the blinds. A straddle is one more big blind, and a newcomer's post is negative."""
    blinds = fields.amounts("blinds_or_straddles", players)
    posts = []
    for index, seat in enumerate(_seats_in_posting_order(players)):
        amount = blinds[index]
        if amount == 0:
            continue
        if amount < 0:
            posts.append(ev.Posted(seat, -amount, "extra blind"))
        elif index == 0 and amount <= max(blinds[1:]):
            posts.append(ev.Posted(seat, amount, "small blind"))
        else:
            posts.append(ev.Posted(seat, amount, "big blind"))
    return posts


def _read_post(fields: Fields, post: object) -> ev.Posted:
    """Read one entry of our own field "_posts"."""
    match post:
        case [int(player), str(kind), amount] if kind in get_args(ev.Post):
            return ev.Posted(player - 1, fields.to_amount(amount, "_posts"), kind)  # type: ignore[arg-type]
    raise BadugiError(f"{post!r:.40} in '_posts' is not a player, a kind of post and an amount.")


def _read_settings(fields: Fields) -> dict[str, object]:
    """Read our own table "_rules", as arguments for `Rules.but`."""
    return {name: _read_setting(fields, name) for name in fields.values}


def _read_setting(fields: Fields, name: str) -> object:
    if name in _PLAIN_SETTINGS:
        return fields.get(name, _PLAIN_SETTINGS[name])
    if name in _AMOUNT_SETTINGS:
        return fields.amount(name)
    if name == "cap":
        return fields.get(name, int) or None
    if name == "limit":
        return _look_up(_LIMITS, fields.get(name, str))
    if name == "rankings":
        ranking_names = fields.get(name, list)
        if 1 <= len(ranking_names) <= len(_RANKINGS):
            return tuple(_look_up(_RANKINGS, ranking_name) for ranking_name in ranking_names)
    raise BadugiError(f"The setting {name!r:.40} in '_rules' is not one that we can use.")


def _look_up(choices: Mapping[str, T], name: object) -> T:
    if not isinstance(name, str) or name not in choices:
        raise BadugiError(f"{name!r:.40} is not {join_words(choices, 'or')}.")
    return choices[name]


def write_rules(deal: Deal, unit: Unit) -> dict[str, object]:
    """Return the PHH fields for a deal's game, stakes, forced bets and starting stacks."""
    posts = _posts_to_write(deal)
    values = _standard_fields(deal, posts, unit)
    values["_badugi_lessons"] = FORMAT_VERSION
    # Our own fields hold only what a reader of the standard ones would get wrong.
    implied_rules, implied_posts = read_rules(Fields(values, unit), len(deal.stacks))
    implied_settings = _write_settings(implied_rules, unit)
    values["_rules"] = {
        name: value
        for name, value in _write_settings(deal.rules, unit).items()
        if value != implied_settings[name]
    }
    if implied_posts != posts:
        values["_posts"] = [
            [post.seat + 1, post.kind, unit.to_decimal(post.amount)] for post in posts
        ]
    return values


def _posts_to_write(deal: Deal) -> list[ev.Posted]:
    """Return the deal's antes and blinds. The usual ones are in full, even for a short stack."""
    players = len(deal.stacks)
    actual_posts = [post for post in _posts_of(deal) if post.kind != "bring-in"]
    usual_posts = forced_bets(deal.rules, players)
    # Any game without a bring-in shows how much of the usual posts these stacks can pay.
    usual_start = Deal.recorded(BADUGI, deal.starting_stacks, [None] * players, posts=usual_posts)
    return usual_posts if actual_posts == _posts_of(usual_start) else actual_posts


def _posts_of(deal: Deal) -> list[ev.Posted]:
    return [event for event in deal.events if isinstance(event, ev.Posted)]


def _standard_fields(deal: Deal, posts: list[ev.Posted], unit: Unit) -> dict[str, object]:
    rules = deal.rules
    variant = _choose_variant(rules)
    antes, blinds = _antes_and_blinds(posts, len(deal.stacks))
    values: dict[str, object] = {
        "variant": variant,
        # Trimming would hand a dead blind back, as a bet that nobody had matched.
        "ante_trimming_status": all(post.kind != "dead blind" for post in posts),
        "antes": [unit.to_decimal(ante) for ante in antes],
    }
    if _VARIANTS[variant].draws:
        values["blinds_or_straddles"] = [unit.to_decimal(blind) for blind in blinds]
    else:
        values["bring_in"] = unit.to_decimal(rules.bring_in)
    values["small_bet"] = unit.to_decimal(rules.small_bet)
    values["big_bet"] = unit.to_decimal(rules.big_bet)
    values["starting_stacks"] = [unit.to_decimal(stack) for stack in deal.starting_stacks]
    return values


def _antes_and_blinds(posts: list[ev.Posted], players: int) -> tuple[list[int], list[int]]:
    """Return PHH's lists of antes and of blinds for these posts."""
    antes = [0] * players
    blinds = [0] * players
    seats = _seats_in_posting_order(players)
    for post in posts:
        index = seats.index(post.seat)
        if post.kind in ("ante", "dead blind"):
            antes[index] += post.amount
        elif post.kind == "extra blind":
            blinds[index] -= post.amount
        else:
            blinds[index] += post.amount
    return antes, blinds


def _choose_variant(rules: Rules) -> str:
    """Return the code of the game that is closest to these rules: a standard one if it fits."""
    codes = [code for code, game in _VARIANTS.items() if game.streets == rules.streets]
    rankings_are_known = all(_RANKINGS.get(ranking.name) == ranking for ranking in rules.rankings)
    if not codes or not rankings_are_known:
        raise BadugiError(
            f"{rules.name} cannot be saved: no game of the family has its rounds or rankings."
        )
    for code in codes:
        limit_fits = code not in STANDARD_VARIANTS or rules.limit is Limit.FIXED
        if limit_fits and _VARIANTS[code].rankings == rules.rankings:
            return code
    return codes[-1]


def _write_settings(rules: Rules, unit: Unit) -> dict[str, object]:
    """Return every setting that our own table "_rules" can hold."""
    return {
        "limit": rules.limit.value,
        "cap": rules.cap or 0,
        **{name: getattr(rules, name) for name in _PLAIN_SETTINGS},
        **{name: unit.to_decimal(getattr(rules, name)) for name in _AMOUNT_SETTINGS},
        "rankings": [ranking.name for ranking in rules.rankings],
    }
