"""The course's widgets. End a notebook cell with one to use it.

These are the public names. The code is in `course/widgets/` and `school/widgets/`, and each
widget is loaded when it is first used.
"""

from typing import Any

from .course import widgets as _for_learners
from .school import widgets as _for_teachers

# Widgets are built from these, which are not public.
_PARTS = (
    "Drawing",
    "ExamNavigation",
    "Panel",
    "PersonalPanel",
    "SeatPanel",
    "SPEEDS",
    "chips_summary",
)

__all__ = sorted(name for name in [*dir(_for_learners), *dir(_for_teachers)] if name not in _PARTS)


def __getattr__(name: str) -> Any:
    for part in (_for_learners, _for_teachers):
        if name in dir(part):
            return getattr(part, name)
    raise AttributeError(f"There is no widget called {name}.")


def __dir__() -> list[str]:
    return list(__all__)
