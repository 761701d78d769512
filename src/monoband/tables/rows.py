"""The complete rows of a table, and how new rows are read in the same way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.limits import check_weight_ratio
from monoband.tables.dtypes import as_frame, settle
from monoband.tables.factors import as_factor, distinct_labels, is_numeric, numbers
from monoband.tables.ties import onto, settle_ties
from monoband.tables.totals import check_no_total


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that have a value in every column that a model needs."""

    table: pd.DataFrame  # with settled dtypes and ties, and the data's own row labels
    positions: Integers  # of these rows in the data
    labels: pd.Index  # of all rows of the data
    narrow_floats: Mapping[str, np.dtype]  # the types that such columns had in the data
    missing: Mapping[str, int]  # for each column that has gaps, how many
    fitted: "Rows | None" = None  # in a prediction, the rows that the model was fitted to
    weights: Floats | None = None  # sampling weights, with mean 1
    clusters: Integers | None = None  # each row's, by the order of their labels
    weightless: int = 0  # how many of the dropped rows were complete, but had no weight

    def __len__(self) -> int:
        return len(self.table)

    @property
    def dropped(self) -> int:
        return len(self.labels) - len(self)

    def note(self) -> str:
        note = f"Rows used: {len(self):,}"
        if self.clusters is not None:
            note += f", in {self.clusters.max() + 1:,} clusters"
        note += f"; dropped for missing values: {self.dropped - self.weightless:,}"
        if self.missing:
            counts = (f"{count:,} in {name}" for name, count in self.missing.items())
            note += f" ({', '.join(counts)})"
        return note + f"; for a weight of zero: {self.weightless:,}" * bool(self.weightless)

    @property
    def tie_breakers(self) -> list[np.ndarray]:
        """The sort keys that make the order of tied rows independent of their order in the data."""
        return [each for each in (self.clusters, self.weights) if each is not None]

    def is_numeric(self, name: str) -> bool:
        return is_numeric(self.table[name])

    def numbers(self, name: str) -> Floats:
        return numbers(self.table[name])

    def factor(self, name: str) -> pd.Series:
        """Return a column as a Categorical of the levels that occur in the fit."""
        return as_factor(self.table[name], distinct_labels((self.fitted or self).table[name]))

    def onto_values(self, name: str, points: Floats) -> Floats:
        """Return the sorted points, each replaced by the column's value that it ties with."""
        if name not in self.narrow_floats:
            return np.unique(onto(self.numbers(name), points))
        values, narrow = np.unique(self.numbers(name)), self.narrow_floats[name]
        with np.errstate(over="ignore"):
            stored, wanted = values.astype(narrow), points.astype(narrow)
        nearest = np.minimum(np.searchsorted(stored, wanted), len(stored) - 1)
        return np.unique(np.where(stored[nearest] == wanted, values[nearest], points))

    def read_alike(self, data: Any, without: str | None = None) -> "Rows":
        """Return the complete rows of new data, which may lack one column, in the fit's types."""
        needed = [name for name in self.table.columns if name != without]
        rows = _complete_rows(as_frame(data), needed)
        table = rows.table.copy(deep=False)
        for name in needed:
            table[name] = _in_type_of(self.table[name], table[name])
        return replace(rows, table=table, fitted=self)

    def among_all(self, values: Floats) -> pd.Series:
        """Return a value for each row of the data, NaN for those that were dropped."""
        everywhere = np.full(len(self.labels), np.nan)
        everywhere[self.positions] = values
        return pd.Series(everywhere, self.labels)


def take_rows(
    data: Any,
    *roles: Iterable[str],
    sample_weight: str | None = None,
    cluster: str | list[str] | None = None,
) -> Rows:
    """Return the rows of a pandas or Polars table that have a value in each column of each role.

    A role, such as the outcome or the covariates, lists columns that no other role may have. The
    columns of the sampling design may have a role too.
    """
    data = as_frame(data)
    modelled = [name for role in roles for name in _distinct(role)]
    if len(set(modelled)) < len(modelled):
        repeated = next(name for name in modelled if modelled.count(name) > 1)
        raise ValueError(f"column {repeated!r} is used in more than one role")
    grouping = cluster if isinstance(cluster, list) else [] if cluster is None else [cluster]
    design = grouping if sample_weight is None else [sample_weight, *grouping]
    needed = list(_distinct([*modelled, *design]))
    rows = _with_ties_settled(_complete_rows(data, needed))
    check_no_total(data)
    if not len(rows):
        for name in needed:
            if settle(data[name]).isna().all():
                raise ValueError(f"column {name!r} has no values")
        raise ValueError(f"no row has a value in all of {', '.join(map(repr, needed))}")
    if sample_weight is not None:
        rows = _weighted(rows, sample_weight)
    if grouping:
        codes = pd.DataFrame({name: rows.factor(name).array.codes for name in grouping})
        rows = replace(rows, clusters=codes.groupby(list(codes)).ngroup().to_numpy())
    return replace(rows, table=rows.table[modelled]) if design else rows


def _with_ties_settled(rows: Rows) -> Rows:
    table = rows.table.copy(deep=False)
    for name, column in table.items():
        if column.dtype.kind == "f":
            values = column.to_numpy()
            if (settled := settle_ties(values)) is not values:
                table[name] = settled
    return replace(rows, table=table)


def _weighted(rows: Rows, name: str) -> Rows:
    weights = rows.numbers(name)
    if (negative := weights < 0).any():
        row = rows.table.index[negative.argmax()]
        raise ValueError(f"the sampling weight {name!r} is negative in row {row}")
    if not (kept := weights > 0).any():
        raise ValueError(f"the sampling weight {name!r} is zero in every row")
    check_weight_ratio(weights)
    weights = weights[kept] / weights.max()
    return replace(
        rows,
        table=rows.table[kept],
        positions=rows.positions[kept],
        weights=weights / weights.mean(),
        weightless=int((~kept).sum()),
    )


def check_columns(data: pd.DataFrame, names: Iterable[str]) -> None:
    for name in names:
        if name not in data.columns:
            raise ValueError(f"the data have no column {name!r}")
        if not isinstance(data.columns.get_loc(name), int):
            raise ValueError(f"the data have more than one column {name!r}")


def column_names(given: Any) -> list[str]:
    """Return a list of names, given one name or several."""
    return list(given) if pd.api.types.is_list_like(given) else [given]


def _distinct(names: Iterable[str]) -> Iterable[str]:
    for name in (names := list(names)):
        if not pd.api.types.is_hashable(name):
            raise ValueError(f"give the name of a column, not a {type(name).__name__}")
    return dict.fromkeys(names)


def _complete_rows(data: pd.DataFrame, names: Sequence[str]) -> Rows:
    check_columns(data, names)
    columns, narrow_floats, missing, complete = [], {}, {}, np.ones(len(data), bool)
    for name in names:
        given = data[name]
        if (dtype := getattr(given.dtype, "numpy_dtype", given.dtype)) in (np.float16, np.float32):
            narrow_floats[name] = dtype
        columns.append(settle(given))
        if (gaps := pd.isna(columns[-1].array)).any():
            missing[name] = int(gaps.sum())
            complete &= ~gaps
    positions, labels = np.flatnonzero(complete), data.index
    if len(positions) < len(data):
        columns, labels = [settle(column.take(positions)) for column in columns], labels[positions]
    for name, column in zip(names, columns, strict=True):
        if column.dtype.kind == "f" and (infinite := np.isinf(column.to_numpy())).any():
            raise ValueError(f"column {name!r} is infinite in row {labels[infinite.argmax()]}")
    table = pd.DataFrame(dict(enumerate(column.array for column in columns)), labels)
    table.columns = pd.Index(names, dtype=object, tupleize_cols=False)
    return Rows(table, positions, data.index, narrow_floats, missing)


def _in_type_of(fitted: pd.Series, column: pd.Series) -> Any:
    """Return a column of new data in the type that it had in the fit, if its values allow."""
    if isinstance(fitted.dtype, pd.CategoricalDtype):
        return as_factor(column, fitted.dtype).array
    if not is_numeric(fitted):
        return settle(column.astype(object) if column.dtype == "category" else column).array
    values = onto(numbers(fitted), numbers(column))
    with np.errstate(invalid="ignore"):
        narrowed = values.astype(fitted.dtype)
    return narrowed if (narrowed == values).all() else values
