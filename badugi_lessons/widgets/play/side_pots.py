"""How all-ins for different amounts make side pots."""

from ..._util import count, listed, sentence
from ...bots import NAMES
from ...controls import slider
from ...engine import build_pots
from ...markup import Content, note, table
from ...render import pot_name
from ..panel import Panel

_PLAYERS = NAMES[1:4]


class SidePots(Panel):
    """Three players bet everything they have. Move their stacks and watch the pots."""

    title = "Side pots"

    def __init__(self) -> None:
        self.stacks = [10, 30, 50]

    def on_owl(self, chips: str) -> None:
        self.stacks[0] = int(chips)

    def on_fox(self, chips: str) -> None:
        self.stacks[1] = int(chips)

    def on_hare(self, chips: str) -> None:
        self.stacks[2] = int(chips)

    def draw(self) -> Content:
        layers = build_pots(self.stacks, range(len(_PLAYERS)))
        pots = [pot for pot in layers if len(pot.seats) > 1]
        rows = [
            [
                sentence(pot_name(number, len(pots)).removeprefix("the ")),
                f"{len(pot.seats)} × {pot.amount // len(pot.seats)} = {pot.amount}",
                listed((_PLAYERS[seat] for seat in pot.seats), "or"),
            ]
            for number, pot in enumerate(pots)
        ]
        return [
            [
                slider(f"{name} bets", name.lower(), 5, 60, stack, step=5)
                for name, stack in zip(_PLAYERS, self.stacks, strict=True)
            ],
            table(["Pot", "Chips", "Who can win it"], rows, "The pots"),
            [
                note(
                    f"{_PLAYERS[seats[0]]} takes back {count(chips, 'chip')} that nobody can call."
                )
                for chips, seats in layers[len(pots) :]
            ],
        ]
