"""pandas is slow to load, so it waits until a table is asked for."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame as DataFrame
else:
    DataFrame = Any


def data_frame(data: Any, **labels: Any) -> DataFrame:
    import pandas

    return pandas.DataFrame(data, **labels)
