"""A g that the user wrote in Python: which columns it reads, and in what form it gets them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd

from monoband.arrays import Floats, align
from monoband.estimators.additive.differences import Differences, OfBeta
from monoband.formulas.transforms import MAX_LEVELS
from monoband.tables.dtypes import settle
from monoband.tables.rows import Rows

Function = Callable[[pd.DataFrame, Floats], Any]


@dataclass(frozen=True)
class UserFunction:
    function: Function
    start: Floats
    layout: pd.Index  # the data's columns. Those that it does not read are kept as empty ones.
    name: str = "g"
    shape: tuple[int, ...] = ()  # of its value for one row

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it with cloudpickle, since pickle alone refuses a lambda."""
        return _unpickled, (cloudpickle.dumps(vars(self)),)

    def on(self, rows: Rows) -> OfBeta:
        """Return its values at these rows, as a function of β."""
        table, shape = self._table(rows.table), (len(rows), *self.shape)

        def of_beta(beta: Floats) -> Floats:
            if rows.fitted is not None:
                self._check_new_rows(rows, rows.fitted, beta)
            try:
                values = self._call(table, beta)
            except (ArithmeticError, ValueError):  # such as math.log's, where NumPy gives NaN
                if np.array_equal(beta, self.start):
                    raise
                return np.full(shape, np.nan)
            if values.shape != shape:
                raise ValueError(
                    f"{self.name} must return an array of shape {shape}, not {values.shape}"
                )
            return values

        return of_beta

    def differences_on(self, rows: Rows) -> OfBeta:
        """Return its central differences at these rows, as a function of β."""
        fitted = rows if rows.fitted is None else rows.fitted
        spread = fitted.numbers(fitted.table.columns[0]).std()  # the outcome's
        if rows is fitted:
            return Differences(self.on(rows), self.start, spread)
        # A step is sized by how far it moves the rows apart, which a few new ones cannot show.
        old, new = self.on(fitted), self.on(rows)
        both = Differences(lambda beta: np.append(old(beta), new(beta)), self.start, spread)
        return lambda beta: both(beta)[len(fitted) :]

    def columns_read(self, data: pd.DataFrame) -> list[str]:
        """Return the columns that it reads, which are those that it cannot do without."""
        columns = [settle(_filled(settle(column))).array for _, column in data.items()]
        table = pd.DataFrame(dict(enumerate(columns)), data.index).set_axis(data.columns, axis=1)
        table = self._table(table)
        self._call(table, self.start)  # so that the user sees their own error
        expected = self._trial(table)

        def among(names: list[str]) -> list[str]:
            hidden = table.copy(deep=False)
            hidden[names] = np.nan
            hidden = hidden.rename(columns={name: f"\0{at}" for at, name in enumerate(names)})
            if _agree(self._trial(hidden), expected):
                return []
            half = len(names) // 2
            return among(names[:half]) + among(names[half:]) if half else names

        return among(data.columns.unique().tolist())

    def _table(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the table as the function gets it, with the columns of the data.

        Integers may be indices or labels, so they become floats only if they could overflow.
        """
        table = table if table.columns.equals(self.layout) else table.reindex(columns=self.layout)
        table = table if table.index.is_unique else table.reset_index(drop=True)
        whole = [name for name, dtype in table.dtypes.items() if dtype.kind == "i"]

        def keeping(kept: list[str], dtype: type) -> pd.DataFrame:
            return table.astype({name: dtype if name in kept else float for name in whole})

        def are_safe(kept: list[str]) -> bool:
            return _agree(
                self._trial(keeping(kept, np.int32)), self._trial(keeping(kept, np.int64))
            )

        if not whole or are_safe(whole):
            return table
        kept: list[str] = []
        for name in whole:
            kept += [name] if are_safe([*kept, name]) else []
        mixed = keeping(kept, np.int64)
        return table if self._trial(mixed) is None else mixed

    def _check_new_rows(self, rows: Rows, fitted: Rows, beta: Floats) -> None:
        for name, column in rows.table.items():
            # Text that seldom repeats is no factor, but perhaps a key or a date that g looks up.
            levels = fitted.table[name].nunique()
            if column.dtype.kind == "O" and levels <= min(MAX_LEVELS, len(fitted) // 2):
                rows.factor(name)  # which refuses a new level
        old, at_fit = fitted.table[rows.table.columns], replace(self, start=beta)
        if old.equals(rows.table):
            return
        alone = at_fit._trial(self._table(rows.table))
        together = at_fit._trial(self._table(pd.concat([old, rows.table], ignore_index=True)))
        if alone is None or together is None:
            return
        if not np.allclose(together[len(old) :], alone, rtol=1e-9, atol=0, equal_nan=True):
            raise ValueError(
                "g's value in a row depends on the other rows, as through a mean or the codes of "
                "a factor, so it cannot predict for new ones; make that column before the fit"
            )

    def _call(self, table: pd.DataFrame, beta: Floats) -> Floats:
        """Return its values. It gets copies, so that it cannot alter what the next call gets."""
        with np.errstate(all="ignore"):
            values = self.function(table.copy(deep=False), beta.copy())
        # Labels say where each value belongs, unless g has started them anew, as a merge does.
        if isinstance(values, pd.Series | pd.DataFrame) and len(values) == len(table):
            labels = values.index
            if not labels.equals(pd.RangeIndex(len(labels))):
                values = values.droplevel(list(range(labels.nlevels - table.index.nlevels)))
                values = align(values, [table.index], f"the result of {self.name} and the data")
        return np.asarray(values, dtype=float)

    def _trial(self, table: pd.DataFrame) -> Floats | None:
        """Return its values at the start and beside it, or None if it fails on this table."""
        try:
            values = self._call(table, self.start)
        except Exception:  # however it fails, this is not a table that it works with
            return None
        with suppress(Exception):  # a zero or a tie at the start would hide a term
            unlike = np.sqrt(np.arange(len(self.start)) + 2)
            shift = unlike * np.where(self.start == 0, 1e-3, 1e-6 * self.start)
            beside = self._call(table, self.start + shift)
            return np.column_stack([values, beside])
        return values


def _agree(first: Floats | None, second: Floats | None) -> bool:
    return first is not None and second is not None and np.array_equal(first, second, True)


def _filled(column: pd.Series) -> pd.Series:
    """Return the column with one of its values in place of each missing one."""
    present = column.notna().to_numpy()
    return column.iloc[np.where(present, np.arange(len(column)), present.argmax())]


def _unpickled(fields: bytes) -> UserFunction:
    return UserFunction(**cloudpickle.loads(fields))
