"""A g that the user wrote in Python: which columns it reads, and in what form it gets them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.tables.dtypes import settle

Function = Callable[[pd.DataFrame, Floats], Any]


@dataclass(frozen=True)
class UserFunction:
    function: Function

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (cloudpickle.dumps(self.function),)  # pickle alone refuses a lambda

    def __call__(self, table: pd.DataFrame, beta: Floats) -> Floats:
        """It gets copies, so that it cannot alter what the next call gets."""
        return np.asarray(self.function(table.copy(deep=False), beta.copy()), dtype=float)

    def table_for(self, table: pd.DataFrame, beta: Floats) -> pd.DataFrame:
        """Whole numbers become floats, whose powers cannot overflow, unless they are indices."""
        whole = [name for name, dtype in table.dtypes.items() if dtype.kind == "i"]
        floats = table.astype(dict.fromkeys(whole, float))
        try:
            with np.errstate(all="ignore"):
                self(floats, beta)
        except (IndexError, TypeError):
            return table
        return floats

    def columns_read(self, data: pd.DataFrame, beta: Floats) -> list[str]:
        """A function does not say what it reads, so see which columns it misses when renamed."""
        columns = [settle(_filled(settle(column))).array for _, column in data.items()]
        table = pd.DataFrame(dict(enumerate(columns)), data.index).set_axis(data.columns, axis=1)
        table = self.table_for(table, beta)
        with np.errstate(all="ignore"):
            expected = self(table, beta)

        def among(names: list[str]) -> list[str]:
            hidden = table.rename(columns={name: f"\0{at}" for at, name in enumerate(names)})
            try:
                with np.errstate(all="ignore"):
                    if np.array_equal(self(hidden, beta), expected, equal_nan=True):
                        return []
            except Exception:  # however it fails, it worked with these columns
                pass
            half = len(names) // 2
            return among(names[:half]) + among(names[half:]) if half else names

        return among(data.columns.unique().tolist())


def _filled(column: pd.Series) -> pd.Series:
    """With one of its values in place of each missing one."""
    present = column.notna().to_numpy()
    return column.iloc[np.where(present, np.arange(len(column)), present.argmax())]


def _unpickled(function: bytes) -> UserFunction:
    return UserFunction(cloudpickle.loads(function))
