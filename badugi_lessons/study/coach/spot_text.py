"""Reads and writes the parts of a spot's text.

After the player's cards, any of these may follow. They are stored, so none may change.

- Their seat and the table's size: `seat 4 of 6` or `6 seats`. Seat 0 is on the button's left.
  Without it there are two seats, and the player is whoever acts next.
- The actions so far: `fold`, `check`, `call`, `bet`, `raise`, `raise 24`, `pat` and `draw 1`. The
  number after `raise` is the total. With none, it is the smallest raise allowed.
- The cards that they have thrown: `threw Kd 9s`.
- The game and the limit: `single draw`, `pot limit` or `half-pot limit`.
- A stake: `small bet 10`, and likewise `big bet`, `small blind`, `big blind` and `ante`.
- A rule about raising: `cap 5`, `cap none`, `cap heads up no` or `raise to multiple yes`.
- Each seat's chips: `stacks 200 90`. Without it, each has 25 big bets.
- Every forced bet: `posts seat 0 small blind 2, seat 2 dead blind 2`.
"""

import re
import unicodedata
from typing import Any, cast, get_args

from badugi_lessons._util import NUMBER_WORDS, BadugiError, check_argument
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import (
    BADUGI,
    SINGLE_DRAW,
    Action,
    Call,
    Check,
    Deal,
    Draw,
    Fold,
    IllegalAction,
    Limit,
    RaiseTo,
    Rules,
    events as ev,
)

VERSION = 1
# These are the fields of `Rules` that a spot can set, apart from the limit.
SETTINGS = (
    "small_bet",
    "big_bet",
    "small_blind",
    "big_blind",
    "ante",
    "cap",
    "cap_heads_up",
    "raise_to_multiple",
)

_EXAMPLE = "As 2h 3d Qh; seat 0 of 2; raise, call / draw 1, pat / check, bet"
_MAX_LENGTH = 2000
_WRAPPING = " .'\"`‘’“”\ufeff\u200b"  # Pasted text often comes with these around it.
_SETTING_WORDS = {"yes": True, "no": False, "none": None}
_SIMPLE_ACTIONS: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}
_DIGIT_OF_WORD = {NUMBER_WORDS[number]: str(number) for number in range(1, 5)}

_NUMBER = "[0-9]{1,15}"
_VERB = "fold|check|call|bet|raise|draw|(?:stands? )?pat"
_MOVE = re.compile(
    rf"(?P<verb>{_VERB})s?(?: to)?(?: ?(?P<number>{_NUMBER}|{'|'.join(_DIGIT_OF_WORD)}))?\b[ ,/]*"
)
_POST = re.compile(
    rf"seat (?P<seat>[0-7]) (?P<kind>{'|'.join(get_args(ev.Post))}) (?P<amount>{_NUMBER})"
)


def base_game(rules: Rules) -> Rules:
    """Return the standard game of which these rules are a variation."""
    return SINGLE_DRAW if rules.draws == 1 else BADUGI


def write_rules(rules: Rules) -> list[str]:
    """Return a part for each way in which the rules differ from those of standard Badugi."""
    game = base_game(rules)
    parts = []
    if game is SINGLE_DRAW:
        parts.append("single draw")
    if rules.limit is not Limit.FIXED:
        parts.append(rules.limit.value)
    scaled_game = game.but(small_bet=rules.small_bet)  # The small bet scales the other stakes.
    for name in SETTINGS:
        value = getattr(rules, name)
        default = getattr(game if name == "small_bet" else scaled_game, name)
        if value != default:
            parts.append(f"{name.replace('_', ' ')} {_write_setting(value)}")
    return parts


def _write_setting(value: object) -> str:
    for word, meaning in _SETTING_WORDS.items():
        if value is meaning:
            return word
    return str(value)


def write_moves(deal: Deal) -> str:
    """Return a deal's actions, with a slash between each betting round and each draw."""
    words_by_round: dict[tuple[int, bool], list[str]] = {}
    for step, action in zip(deal.steps(), deal.actions, strict=False):
        words = words_by_round.setdefault((step.street, step.legal.drawing), [])
        words.append(_write_move(action, step))
    return " / ".join(", ".join(words) for words in words_by_round.values())


def _write_move(action: Action, step: Deal) -> str:
    if isinstance(action, Draw):
        return f"draw {len(action.cards)}" if action.cards else "pat"
    if isinstance(action, RaiseTo):
        verb = "bet" if step.legal.verb == "bet" else "raise"
        return verb if step.rules.limit is Limit.FIXED else f"{verb} {action.amount}"
    return next(word for word, simple in _SIMPLE_ACTIONS.items() if simple == action)


class ParsedSpot:
    """What a spot's text says. The cards come first, and the other parts follow in any order."""

    def __init__(self, text: str) -> None:
        self.game = BADUGI
        self.settings: dict[str, Any] = {}  # These are keyword arguments for `Rules.but`.
        self.players: int | None = None
        self.seat: int | None = None
        self.stacks: list[int] = []
        self.posts: list[ev.Posted] = []
        self.thrown = Hand()
        self.moves = ""  # They stay as text until there is a deal for `play_moves` to play them in.

        cards, *parts = [part.strip() for part in _normalise(text).split(";")]
        for part in filter(None, parts):
            if not (self._read_table(part) or self._read_rule(part) or self._read_play(part)):
                raise BadugiError(
                    f"'{part:.40}' is not part of a spot. Write it like '{_EXAMPLE}'."
                )
        self.hand = Hand(cards)

    def _read_table(self, part: str) -> bool:
        """Read a part that gives the seats or the stacks. Return whether it was one."""
        if match := re.fullmatch(r"seat (\d) of (\d\d?)", part):
            self.seat = int(match[1])
            self.players = int(match[2])
        elif match := re.fullmatch(r"(\d\d?) (?:seats|players)", part):
            self.seat = None
            self.players = int(match[1])
        elif re.fullmatch(f"stacks( {_NUMBER})+", part):
            self.stacks = [int(chips) for chips in part.removeprefix("stacks").split()]
        else:
            return False
        return True

    def _read_rule(self, part: str) -> bool:
        """Read a part that gives the game, the limit or a setting. Return whether it was one."""
        name, _, value = part.replace(" ", "_").rpartition("_")
        if part == "single draw":
            self.game = SINGLE_DRAW
        elif part in [limit.value for limit in Limit]:
            self.settings["limit"] = Limit(part)
        elif name in SETTINGS and value in _SETTING_WORDS:
            self.settings[name] = _SETTING_WORDS[value]
        elif name in SETTINGS and re.fullmatch(_NUMBER, value):
            self.settings[name] = int(value)
        else:
            return False
        return True

    def _read_play(self, part: str) -> bool:
        """Read a part that gives discards, forced bets or moves. Return whether it was one."""
        first_word, _, rest = part.partition(" ")
        if first_word == "threw":
            self.thrown = Hand(rest)
        elif first_word == "posts":
            return self._read_posts(rest)
        elif _MOVE.match(part):
            self.moves += f"{part} "
        else:
            return False
        return True

    def _read_posts(self, text: str) -> bool:
        self.posts = []
        for post in text.split(", "):
            match = _POST.fullmatch(post)
            if match is None:
                return False
            kind = cast(ev.Post, match["kind"])
            self.posts.append(ev.Posted(int(match["seat"]), int(match["amount"]), kind))
        return True


def _normalise(text: str) -> str:
    """Return a spot's text in lower case, with single spaces, and without its version."""
    check_argument(isinstance(text, str), text, "A spot", f"text such as '{_EXAMPLE}'")
    if len(text) > _MAX_LENGTH:
        raise BadugiError(f"That is too long for a spot: the limit is {_MAX_LENGTH:,} letters.")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip(_WRAPPING)
    version = re.match(r"spot v(\d+):", text)
    if version is None:
        return text
    if version[1] != str(VERSION):
        raise BadugiError("That spot is from a later version. Update Badugi Lessons.")
    return text[version.end() :]


def play_moves(deal: Deal, moves: str) -> Deal:
    """Return the deal after moves such as "raise, call / draw 1, pat"."""
    while moves:
        move = _MOVE.match(moves)
        if move is None:
            raise BadugiError(
                f"'{moves.strip():.20}' is not an action. Write fold, check, call, bet, raise, "
                "pat or draw 1."
            )
        try:
            deal = deal.after(_read_move(move, deal))
        except IllegalAction:
            reason = "the deal is over" if deal.is_over else f"seat {deal.to_act} may {deal.legal}"
            raise BadugiError(
                f"Action {len(deal.actions) + 1}, '{move[0].strip(' ,/')}', is impossible: "
                f"{reason}."
            ) from None
        moves = moves[move.end() :]
    return deal


def _read_move(move: re.Match[str], deal: Deal) -> Action:
    verb = move["verb"]
    number = _DIGIT_OF_WORD.get(move["number"], move["number"])
    if verb in _SIMPLE_ACTIONS:
        return _SIMPLE_ACTIONS[verb]
    if verb in ("bet", "raise"):
        if number is not None:
            return RaiseTo(int(number))
        # If no raise is allowed then any amount will do, since the deal refuses it.
        return RaiseTo(deal.legal.min_raise_to or 1)
    if verb == "draw":
        if number is None or int(number) > 4:
            raise BadugiError("Say how many cards are drawn, from 'draw 0' to 'draw 4'.")
        return Draw(ev.FACE_DOWN[int(number)])
    return Draw()  # The verb is one of the ways to say "pat".
