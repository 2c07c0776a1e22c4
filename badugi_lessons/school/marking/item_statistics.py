"""Item statistics, defined as Moodle's quiz report defines them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from badugi_lessons._util import Z_95, BadugiError, DataFrame, Drawable, count, data_frame

SMALL_CLASS = 100  # With fewer learners, chance alone moves a discrimination by 0.2 or more.


@dataclass(frozen=True, eq=False, repr=False)
class ItemAnalysis(Drawable, drawn_in="school.marking.report_page"):
    """How the questions worked. A figure that does not exist is NaN, never zero."""

    alpha: float  # Cronbach's alpha: how far the items measure one thing.
    names: Sequence[object]  # Of the items, like the next two.
    facility: Sequence[float]
    discrimination: Sequence[float]
    learners: int

    @cached_property
    def items(self) -> DataFrame:
        """A row for each item: facility and discrimination, as fractions."""
        columns = {"facility": self.facility, "discrimination": self.discrimination}
        return data_frame(columns, index=self.names)

    @property
    def noise(self) -> float:
        """How far chance alone moves a discrimination near zero, 19 times in 20."""
        return math.tanh(Z_95 / math.sqrt(self.learners - 3)) if self.learners > 3 else 1.0

    @property
    def warning(self) -> str | None:
        """What to bear in mind about a small class."""
        if self.learners >= SMALL_CLASS:
            return None
        return (
            f"With {count(self.learners, 'learner')}, chance alone can move a discrimination by "
            f"{self.noise:.2f} either way. Read these figures as hints, and do not drop a "
            "question on them alone."
        )

    def __repr__(self) -> str:
        size = f"{count(len(self.names), 'item')}, {count(self.learners, 'learner')}"
        return f"<Item analysis: {size}, alpha {self.alpha:.2f}>"


def item_analysis(marks: DataFrame, out_of: float = 1) -> ItemAnalysis:
    """Analyse a table with a row for each learner and a column for each item.

    Facility is an item's mean mark over `out_of`. Discrimination is the correlation of its marks
    with the total of the other items.

    >>> analysis = item_analysis({"a": [1, 1, 1, 0], "b": [1, 1, 0, 0]})
    >>> analysis.items.round(2)
       facility  discrimination
    a      0.75            0.58
    b      0.50            0.58
    """
    table = _checked(marks, out_of)
    return analyse(table.to_numpy(dtype=float) / out_of, list(table.columns))


def analyse(marks: ArrayLike, names: Sequence[object]) -> ItemAnalysis:
    """The same for plain rows of marks from 0 to 1, which needs no pandas."""
    x = np.asarray(marks, float)
    learners, k = x.shape
    x_off = x - x.mean(axis=0)
    total_off = x_off.sum(axis=1, keepdims=True)
    rest_off = total_off - x_off

    def variance(off: np.ndarray) -> np.ndarray:
        squares = (off**2).mean(axis=0)
        return np.where(squares > 1e-18, squares, np.nan)  # Less is only rounding error.

    together = (x_off * rest_off).mean(axis=0)
    discrimination = together / np.sqrt(variance(x_off) * variance(rest_off))
    apart = x.var(axis=0).sum() / variance(total_off)[0]
    alpha = k / (k - 1) * (1 - apart) if k > 1 else math.nan
    return ItemAnalysis(
        float(alpha), names, x.mean(axis=0).tolist(), discrimination.tolist(), learners
    )


def _checked(marks: DataFrame, out_of: float) -> DataFrame:
    from pandas import to_numeric

    if not isinstance(out_of, int | float) or not 0 < out_of < math.inf:
        raise BadugiError(f"out_of is the top mark for an item, so above 0, not {out_of!r:.40}.")
    shape = "a table with a row for each learner and a column for each item"
    try:
        table = data_frame(marks)
    except (TypeError, ValueError):
        raise BadugiError(f"The marks must be {shape}, not {marks!r:.40}.") from None
    if table.empty:
        raise BadugiError(f"There are no marks. Give {shape}.")
    for item, column in table.items():
        numbers = to_numeric(column, errors="coerce").astype(float)
        wrong = column[~numbers.between(0, out_of)]
        if len(wrong):
            raise BadugiError(
                f"Item {item} has {str(wrong.iloc[0])!r:.40} in row {wrong.index[0]}. Every mark "
                f"must be a number from 0 to {out_of:g}; give out_of if the top mark is higher."
            )
    return table
