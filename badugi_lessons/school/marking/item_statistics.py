"""Item statistics, defined as Moodle's quiz report defines them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from badugi_lessons._util import Z_95, BadugiError, DataFrame, Drawable, data_frame, pluralise

SMALL_CLASS = 100  # With fewer learners, chance alone moves a discrimination by 0.2 or more.
_ROUNDING_ERROR = 1e-18  # A variance no larger than this is really zero.


@dataclass(frozen=True, eq=False, repr=False)
class ItemAnalysis(Drawable, drawn_in="school.marking.report_page"):
    """How well each item (question) of a quiz worked. A figure that does not exist is NaN."""

    alpha: float  # Cronbach's alpha: how far the items measure one thing.
    names: Sequence[object]  # This and the next two have an entry for each item.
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
        if self.learners <= 3:
            return 1.0
        return math.tanh(Z_95 / math.sqrt(self.learners - 3))  # By Fisher's transformation.

    @property
    def warning(self) -> str | None:
        """A caution about chance if the class is small, or else None."""
        if self.learners >= SMALL_CLASS:
            return None
        return (
            f"With {pluralise(self.learners, 'learner')}, "
            "chance alone can move a discrimination by "
            f"{self.noise:.2f} either way. Read these figures as hints, and do not drop a "
            "question on them alone."
        )

    def __repr__(self) -> str:
        size = f"{pluralise(len(self.names), 'item')}, {pluralise(self.learners, 'learner')}"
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
    table = _checked_table(marks, out_of)
    return analyse_marks(table.to_numpy(dtype=float) / out_of, list(table.columns))


def analyse_marks(marks: ArrayLike, names: Sequence[object]) -> ItemAnalysis:
    """Analyse plain rows of marks from 0 to 1. Unlike `item_analysis`, this needs no pandas."""
    table = np.asarray(marks, float)
    learner_count, item_count = table.shape
    facility = table.mean(axis=0)

    # How far each learner is from the mean: on each item, in total, and on all the other items.
    item_deviations = table - facility
    total_deviations = item_deviations.sum(axis=1, keepdims=True)
    rest_deviations = total_deviations - item_deviations

    covariance = (item_deviations * rest_deviations).mean(axis=0)
    discrimination = covariance / np.sqrt(_variance(item_deviations) * _variance(rest_deviations))
    alpha = math.nan
    if item_count > 1:
        variance_ratio = table.var(axis=0).sum() / _variance(total_deviations)[0]
        alpha = item_count / (item_count - 1) * (1 - variance_ratio)
    return ItemAnalysis(
        alpha=float(alpha),
        names=names,
        facility=facility.tolist(),
        discrimination=discrimination.tolist(),
        learners=learner_count,
    )


def _variance(deviations: np.ndarray) -> np.ndarray:
    """Return each column's variance, or NaN if the column does not vary."""
    variance = (deviations**2).mean(axis=0)
    return np.where(variance > _ROUNDING_ERROR, variance, np.nan)


def _checked_table(marks: DataFrame, out_of: float) -> DataFrame:
    """Return the marks as a DataFrame, or say what is wrong with them."""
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
