"""Taking the columns that an estimator needs out of a DataFrame."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Flags, Floats
from monoband.isotonic.inputs import real_array

# The largest working array holds one entry per row and grid point: 2 GB at this limit.
MAX_ENTRIES = 250_000_000
FEW_LEVELS = 10


def complete_rows(data: pd.DataFrame, names: Sequence[str]) -> Flags:
    """Which rows have a value in every named column."""
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"data must be a pandas DataFrame, not {type(data).__name__}")
    complete = np.ones(len(data), bool)
    for name in names:
        if (count := list(data.columns).count(name)) != 1:
            raise ValueError(f"the data have {'more than one' if count else 'no'} column {name!r}")
        present = data[name].notna().to_numpy()
        if not present.any():
            raise ValueError(f"column {name!r} has no values")
        complete &= present
    if not complete.any():
        raise ValueError(f"no row has a value in all of {', '.join(map(repr, names))}")
    return complete


def check_roles(names: Iterable[str]) -> None:
    listed = list(names)
    for name in listed:
        if listed.count(name) > 1:
            raise ValueError(f"column {name!r} is used in more than one role")


def check_flags(**flags: object) -> None:
    for name, flag in flags.items():
        if not isinstance(flag, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {flag!r}")


def check_factor(column: pd.Series, most_levels: int) -> None:
    """Refuse as a factor what has too many levels, or is more likely a quantity."""
    levels = pd.Series(column.unique())
    if len(levels) > most_levels or len(levels) == len(column) > FEW_LEVELS:
        raise ValueError(
            f"column {column.name!r} is not numeric and has {len(levels):,} distinct values in "
            f"{len(column):,} rows, too many for a factor (at most {most_levels})"
        )
    if len(levels) <= FEW_LEVELS or isinstance(column.dtype, pd.CategoricalDtype):
        return
    if column.dtype.kind in "mM" or levels.astype(str).str.fullmatch(r"[-+\d.,/: ]+").mean() > 0.9:
        raise ValueError(
            f"column {column.name!r} holds dates or numbers as text, such as {str(levels[0])!r}; "
            "turn it into numbers or, if it is a factor, into a Categorical (on the command line, "
            "with --order)"
        )


def is_numeric(column: pd.Series) -> bool:
    return column.infer_objects().dtype.kind in "biuf"


def numbers(column: pd.Series) -> Floats:
    """A column without missing values as finite floats."""
    if not is_numeric(column):
        text = column[pd.to_numeric(column.astype(object), errors="coerce").isna()]
        found = f"{text.iloc[0]!r} in row {text.index[0]}" if len(text) else column.dtype.name
        raise ValueError(f"column {column.name!r} must hold numbers, but has {found}")
    values = column.to_numpy(float)
    if (infinite := np.isinf(values)).any():
        raise ValueError(f"column {column.name!r} is infinite in row {column.index[infinite][0]}")
    return values


def grid_points(points: ArrayLike, name: str) -> Floats:
    """A user's grid as sorted, distinct numbers."""
    values = np.atleast_1d(real_array(points, name))
    if values.ndim != 1 or values.size == 0 or not np.isfinite(values).all():
        raise ValueError(f"{name} must be a list of one or more finite numbers")
    return np.unique(values)


def check_workload(rows: int, points: int) -> None:
    if rows * points > MAX_ENTRIES:
        raise ValueError(
            f"{rows:,} rows times {points:,} grid points is over the limit of {MAX_ENTRIES:,}; "
            "use a coarser grid"
        )


def rows_note(used: int, dropped: int) -> str:
    return f"Rows used: {used:,}; dropped for missing values: {dropped:,}"
