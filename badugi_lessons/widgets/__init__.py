"""The course's widgets. End a cell with one to use it."""

import re
from importlib import import_module
from typing import Any

__all__ = [
    "BankEditor",
    "BreakOrKeep",
    "CoachedTable",
    "CourseMap",
    "Dashboard",
    "Dealer",
    "DrawReader",
    "DrawSimulator",
    "DrawTrial",
    "EquityCalculator",
    "Exercise",
    "Exporter",
    "GuidedHand",
    "HandPicker",
    "HandReview",
    "Judge",
    "LastRoundSolver",
    "LuckOrSkill",
    "Marker",
    "OpeningChart",
    "OutsGrid",
    "Practice",
    "Projector",
    "Quiz",
    "RaiseCalculator",
    "Rankings",
    "Scoops",
    "SidePots",
    "Table",
    "Timeline",
]


def __getattr__(name: str) -> Any:
    """Load a widget on first use, from the module of its name: `hand_picker` for `HandPicker`."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = re.sub("(?<=.)([A-Z])", r"_\1", name).lower()
    return getattr(import_module(f".{module}", __name__), name)


def __dir__() -> list[str]:
    return __all__
