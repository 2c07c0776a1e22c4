from . import (
    bots as bots,
    classroom as classroom,
    coach as coach,
    history as history,
    odds as odds,
    quiz as quiz,
    solver as solver,
    widgets as widgets,
)
from ._util import BadugiError as BadugiError
from .game.bots import simulate as simulate
from .game.cards import Card as Card, Hand as Hand
from .game.engine import (
    ACE_TO_FIVE_TRIPLE_DRAW as ACE_TO_FIVE_TRIPLE_DRAW,
    BADACEY as BADACEY,
    BADEUCEY as BADEUCEY,
    BADUGI as BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW as DEUCE_TO_SEVEN_TRIPLE_DRAW,
    RAZZ as RAZZ,
    RAZZDUGI as RAZZDUGI,
    SINGLE_DRAW as SINGLE_DRAW,
    Call as Call,
    Check as Check,
    Deal as Deal,
    Draw as Draw,
    Fold as Fold,
    Limit as Limit,
    RaiseTo as RaiseTo,
    Rules as Rules,
)
from .game.ranking import (
    ACE_TO_FIVE as ACE_TO_FIVE,
    BADUGI_ACE_HIGH as BADUGI_ACE_HIGH,
    BADUGI_LOW as BADUGI_LOW,
    DEUCE_TO_SEVEN as DEUCE_TO_SEVEN,
    compare as compare,
    evaluate as evaluate,
    winners as winners,
)
