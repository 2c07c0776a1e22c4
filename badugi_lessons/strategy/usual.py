"""What a sound player does with one real hand."""

from ..cards import Hand
from ..engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from ..ranking import BADUGI_LOW
from . import judgement
from .habits import habits_for
from .scene import Scene
from .shares import SIZE, place_of


def choices(view: View) -> list[tuple[Action, float]]:
    """What `solid` might do, and the chance of each."""
    scene, legal, place = Scene.of(view), view.legal, place_of(view.hand)
    spot = scene.spot(view.seat, legal.drawing)
    habits = habits_for(view.rules, len(view.stacks))[spot.stage]
    if legal.drawing:
        kept, snow = judgement.drawing(spot, habits, place)
        return [(Draw(), float(snow)), (draw_to(view.hand, int(SIZE[kept])), float(1 - snow))]
    size = judgement.bet_share(scene, view.seat)
    attack, stay = map(float, judgement.betting(spot, habits, place, size))
    options: list[tuple[Action, float]] = []
    if legal.min_raise_to and legal.max_raise_to:
        wanted = int(judgement.raise_to(scene, view.seat))
        options.append((RaiseTo(min(legal.max_raise_to, max(legal.min_raise_to, wanted))), attack))
    else:
        attack = 0
    if not legal.to_call:
        return [*options, (Check(), 1 - attack)]
    return [*options, (Call(), stay - attack), (Fold(), 1 - stay)]


def planned_draw(view: View) -> Draw:
    """In a betting round, the draw that `solid` has in mind, before it sees what others draw."""
    scene = Scene.of(view)
    scene.next_street()
    spot = scene.spot(view.seat, drawing=True)
    spot = spot._replace(rivals=[r._replace(draws_left=spot.draws_left) for r in spot.rivals])
    habits = habits_for(view.rules, len(view.stacks))[spot.stage]
    kept, _ = judgement.drawing(spot, habits, place_of(view.hand))
    return draw_to(view.hand, int(SIZE[kept]))


def draw_to(hand: Hand, size: int) -> Draw:
    """Keep no more than `size` counting cards, the lowest."""
    return Draw(hand.without(BADUGI_LOW.value(hand).cards[::-1][:size]))
