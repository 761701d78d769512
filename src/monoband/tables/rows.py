"""The complete rows of a table, and how new rows are read in the same way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.tables.dtypes import as_frame, settle
from monoband.tables.factors import as_factor, distinct_labels, is_numeric, numbers


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that have a value in every column that a model needs."""

    table: pd.DataFrame  # with settled dtypes, and the data's own row labels
    needed: tuple[str, ...]
    has_all_columns: bool
    positions: Integers  # of these rows in the data
    labels: pd.Index  # of all rows of the data
    narrow_floats: Mapping[str, np.dtype]  # the types that such columns had in the data
    fitted: "Rows | None" = None  # in a prediction, the rows that the model was fitted to

    def __len__(self) -> int:
        return len(self.table)

    @property
    def dropped(self) -> int:
        return len(self.labels) - len(self)

    def note(self) -> str:
        return f"Rows used: {len(self):,}; dropped for missing values: {self.dropped:,}"

    def is_numeric(self, name: str) -> bool:
        return is_numeric(self.table[name])

    def numbers(self, name: str) -> Floats:
        return numbers(self.table[name])

    def factor(self, name: str) -> pd.Series:
        """A column as a Categorical of the levels that occur in the fit."""
        return as_factor(self.table[name], distinct_labels((self.fitted or self).table[name]))

    def onto_values(self, name: str, points: Floats) -> Floats:
        """Move each point that equals a value, as far as the column's type can tell, onto it."""
        if name not in self.narrow_floats:
            return points
        values, narrow = np.unique(self.numbers(name)), self.narrow_floats[name]
        with np.errstate(over="ignore"):
            stored, wanted = values.astype(narrow), points.astype(narrow)
        nearest = np.minimum(np.searchsorted(stored, wanted), len(stored) - 1)
        return np.unique(np.where(stored[nearest] == wanted, values[nearest], points))

    def alike(self, data: Any, without: str) -> "Rows":
        """The complete rows of other data, which need no outcome, read as these rows were."""
        needed = [name for name in self.needed if name != without]
        rows = _complete_rows(as_frame(data), needed, self.has_all_columns)
        table = rows.table.copy(deep=False)
        for name in needed:
            table[name] = _like(self.table[name], table[name])
        return replace(rows, table=table, fitted=self)

    def spread(self, values: Floats) -> pd.Series:
        """A value for each row of the data, NaN for those that were dropped."""
        everywhere = np.full(len(self.labels), np.nan)
        everywhere[self.positions] = values
        return pd.Series(everywhere, self.labels)


def take_rows(data: Any, *roles: Iterable[str], all_columns: bool = False) -> Rows:
    """The rows of a pandas or Polars table that have a value in each column of each role.

    A role, such as the outcome or the covariates, lists columns that no other role may have.
    With `all_columns` the other columns come along, and drop no row.
    """
    data = as_frame(data)
    needed = [name for role in roles for name in _distinct(role)]
    if len(set(needed)) < len(needed):
        repeated = next(name for name in needed if needed.count(name) > 1)
        raise ValueError(f"column {repeated!r} is used in more than one role")
    rows = _complete_rows(data, needed, all_columns)
    if not len(rows):
        for name in needed:
            if settle(data[name]).isna().all():
                raise ValueError(f"column {name!r} has no values")
        raise ValueError(f"no row has a value in all of {', '.join(map(repr, needed))}")
    return rows


def check_columns(data: pd.DataFrame, names: Iterable[str]) -> None:
    for name in names:
        if name not in data.columns:
            raise ValueError(f"the data have no column {name!r}")
        if not isinstance(data.columns.get_loc(name), int):
            raise ValueError(f"the data have more than one column {name!r}")


def column_names(given: Any) -> list[str]:
    """From one name, or a list of them."""
    return list(given) if pd.api.types.is_list_like(given) else [given]


def _distinct(names: Iterable[str]) -> Iterable[str]:
    for name in (names := list(names)):
        if not pd.api.types.is_hashable(name):
            raise ValueError(f"give the name of a column, not a {type(name).__name__}")
    return dict.fromkeys(names)


def _complete_rows(data: pd.DataFrame, needed: Sequence[str], all_columns: bool) -> Rows:
    check_columns(data, needed)
    names = data.columns if all_columns else pd.Index(needed, dtype=object, tupleize_cols=False)
    given = [column for _, column in data.items()] if all_columns else list(map(data.get, needed))
    types = {column.name: getattr(column.dtype, "numpy_dtype", column.dtype) for column in given}
    narrow = {name: dtype for name, dtype in types.items() if dtype in (np.float16, np.float32)}
    columns = [settle(column) for column in given]
    complete = np.ones(len(data), bool)
    for name in needed:
        complete &= pd.notna(columns[names.get_loc(name)].array)
    if not complete.all():
        columns = [settle(column[complete]) for column in columns]
    table = pd.DataFrame({at: each.array for at, each in enumerate(columns)})
    table.index, table.columns = data.index[complete], names
    for name in needed:
        if table[name].dtype.kind == "f" and np.isinf(values := table[name].to_numpy()).any():
            row = table.index[np.isinf(values).argmax()]
            raise ValueError(f"column {name!r} is infinite in row {row}")
    return Rows(table, tuple(needed), all_columns, np.flatnonzero(complete), data.index, narrow)


def _like(fitted: pd.Series, column: pd.Series) -> Any:
    if isinstance(fitted.dtype, pd.CategoricalDtype):
        return as_factor(column, fitted.dtype).array
    if not is_numeric(fitted):
        return settle(column.astype(object)).array
    values = numbers(column)
    with np.errstate(invalid="ignore"):
        narrowed = values.astype(fitted.dtype)
    return narrowed if (narrowed == values).all() else values
