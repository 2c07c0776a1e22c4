"""Makes pandas DataFrames. pandas is slow to load, so it is imported only when one is needed."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame
else:
    DataFrame = Any


def data_frame(data: Any, **labels: Any) -> DataFrame:
    """Return a DataFrame of the data. `labels` may hold pandas's `index` and `columns`."""
    import pandas

    return pandas.DataFrame(data, **labels)
