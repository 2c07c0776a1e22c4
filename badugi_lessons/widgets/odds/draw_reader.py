"""What an opponent is likely to hold, from their seat and the cards they draw."""

from fractions import Fraction

from ...controls import menu
from ...markup import Content, bold, note, row, small
from ...odds import SEATS, Range, dealt, percent, reading
from ...render import top_card_bars
from ..panel import Panel

RANGES = {"any hand": Range("any hand"), **{f"the {s.lower()} range": r for s, r in SEATS.items()}}
# What the opponent does: how many cards they draw at first, and whether they then stand pat.
STORIES = {
    "stands pat from the start": (0, False),
    "draws one, then stands pat": (1, True),
    "draws two, then stands pat": (2, True),
    "draws one": (1, False),
    "draws two": (2, False),
}


class DrawReader(Panel):
    """An opponent's likely top card, given the hands they play and how they draw."""

    title = "Reading the draw"

    def __init__(self) -> None:
        self._range, self._story = "the cutoff range", next(iter(STORIES))

    def on_range(self, name: str) -> None:
        self._range = name if name in RANGES else self._range

    def on_story(self, story: str) -> None:
        self._story = story if story in STORIES else self._story

    def draw(self) -> Content:
        return [
            row(
                menu("An opponent plays", "range", RANGES.keys(), self._range),
                menu("and", "story", STORIES.keys(), self._story),
            ),
            self._reading(),
            small("This opponent keeps their counting cards, and stands pat on any badugi."),
        ]

    def _reading(self) -> Content:
        hands, (drew, then_pat) = RANGES[self._range], STORIES[self._story]
        starts = dealt(hands)
        often = Fraction(sum(starts.by_top_card(4 - drew).values()), starts.total)
        if not often:
            return note(bold("No hand of this range does that. "), "Choose a wider range.")
        held = reading(hands, drew, then_pat)
        if drew and not then_pat:
            summary = [bold("No badugi yet. "), f"They do this with {percent(often, 0)} of hands."]
        else:
            weak = percent(held.chance("queen badugi or worse"), 0)
            strong = percent(held.chance("eight badugi or better"), 0)
            summary = [bold("A badugi. "), f"Queen or king: {weak}. Eight or better: {strong}."]
        tops = held.by_top_card(4 if then_pat else 4 - drew)
        return [note(summary), top_card_bars(tops, held.title)]
