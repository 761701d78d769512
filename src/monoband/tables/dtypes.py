"""The many types that a column can have, brought down to a few."""

import sys
import unicodedata
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from monoband.arrays import Floats
from monoband.tables.ties import onto, settle_points


class ArrowTable(Protocol):
    """Polars' DataFrame or Arrow's Table, named so that Polars need not be installed."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


Table: TypeAlias = pd.DataFrame | ArrowTable | Mapping[str, Any]


def as_pandas(values: Any) -> Any:
    """Return a Polars or Arrow table, or a Polars Series, in pandas; anything else as it is."""
    polars = sys.modules.get("polars")  # whoever has one of its frames has imported it
    if polars and isinstance(values, polars.Series):
        return as_pandas(values.to_frame()).iloc[:, 0]
    if polars and isinstance(values, polars.DataFrame):
        wide = [name for name, dtype in values.schema.items() if str(dtype).endswith("Int128")]
        values = values.cast(
            dict.fromkeys(wide, polars.Float64)
        ).to_arrow()  # which has no such type
    return values.to_pandas(types_mapper=pd.ArrowDtype) if isinstance(values, pa.Table) else values


def as_frame(data: Any) -> pd.DataFrame:
    frame = pd.DataFrame(dict(data)) if isinstance(data, Mapping) else as_pandas(data)
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"data must be a DataFrame or a dict of columns, not {type(data).__name__}")
    return frame


def settle(column: pd.Series) -> pd.Series:
    """Return the column as float64, int64, bool, times, a Categorical, or objects such as text.

    `isna` then finds every missing value. Whole numbers and booleans that have one are nullable,
    so that settling them again, once such rows are gone, gives back their type.
    """
    dtype = column.dtype
    if isinstance(dtype, np.dtype) and dtype.name in ("float64", "int64", "bool"):
        return column
    if isinstance(dtype, pd.CategoricalDtype):
        return _settle_categories(column)
    if isinstance(dtype, pd.SparseDtype):
        return settle(column.sparse.to_dense())
    if isinstance(dtype, pd.ArrowDtype) and dtype.kind not in "biuf":
        return settle(_from_arrow(column))
    if dtype.kind == "f":
        narrow = column.to_numpy(getattr(dtype, "numpy_dtype", dtype), na_value=np.nan)
        return pd.Series(widen(narrow), column.index, name=column.name)
    if dtype.kind == "b":
        return column.astype("boolean" if column.hasnans else bool)
    if dtype.kind == "u" and dtype.itemsize == 8 and (column >= 2**63).any():
        return column.astype(float)
    if dtype.kind in "iu":
        return column.astype("Int64" if column.hasnans else "int64")
    if isinstance(dtype, pd.StringDtype):
        is_plain = all(map(str.isascii, column.dropna().unique()))
        return column if is_plain else column.map(composed).astype(dtype)
    return column if dtype.kind in "mM" else _settle_objects(column.astype(object))


def settle_labels(labels: Any, name: Any = None, *, among: pd.Index | None = None) -> pd.Index:
    """Return an axis's points in `settle`'s types. One that ties with one of `among` becomes it."""
    if isinstance(labels, pd.MultiIndex):
        return labels
    column = settle(pd.Series(as_pandas(labels)))
    name = column.name if name is None else name
    if among is not None and column.dtype.kind == "f" and among.dtype.kind in "iuf":
        return pd.Index(onto(among.to_numpy(float), column.to_numpy()), name=name)
    return pd.Index(column, name=name)


def widen(values: Floats) -> Floats:
    """Return the values in double precision, short decimals as typed: 0.1, not 0.100000001."""
    exact = values.astype(float, copy=False)
    if values.itemsize >= exact.itemsize:
        return exact
    with np.errstate(all="ignore"):
        places = np.finfo(values.dtype).precision - 1 - np.floor(np.log10(np.abs(exact)))
        scale = 10.0 ** np.clip(places, 0, 22)
        typed = np.rint(exact * scale) / scale
        return np.where(typed.astype(values.dtype) == values, typed, exact)


def composed(label: Any) -> Any:
    """Return the label with one spelling of each accented letter, of which Unicode has two."""
    return unicodedata.normalize("NFC", label) if isinstance(label, str) else label


def _from_arrow(column: pd.Series) -> pd.Series:
    values = pa.array(column)
    if pa.types.is_dictionary(kind := values.type):  # Polars's indices are unsigned, pandas's not
        values = values.cast(pa.dictionary(pa.int64(), kind.value_type, kind.ordered))
    values = values.to_pandas().set_axis(column.index).rename(column.name)
    if values.dtype == "category" and not values.cat.ordered:  # and so in order of appearance
        return values.cat.reorder_categories(values.cat.categories.sort_values())
    return values


def _settle_categories(column: pd.Series) -> pd.Series:
    labels = settle(pd.Series(column.cat.categories))
    if labels.dtype.kind == "f" and np.isfinite(labels).all():
        labels = pd.Series(settle_points(labels.to_numpy()))
    codes, categories = pd.factorize(labels)
    merged = np.append(codes, -1)[column.cat.codes]  # the code -1 marks a missing value
    values = pd.Categorical.from_codes(merged, categories, column.cat.ordered)
    return pd.Series(values, column.index, name=column.name)


def _settle_objects(column: pd.Series) -> pd.Series:
    present = column.dropna()
    types = set(map(type, present))

    def all_are(*kinds: type) -> bool:
        return all(issubclass(each, kinds) for each in types)

    if all_are(bool, np.bool_):
        return settle(column.astype("boolean"))
    if all_are(Integral) and max(map(abs, present)) < 2**63:
        return settle(column.astype("Int64"))
    if all_are(Real, Decimal, np.bool_):
        return column.where(column.notna(), np.nan).astype(float)
    if all_are(date):
        return pd.to_datetime(column, utc=any(getattr(each, "tzinfo", None) for each in present))
    if all(isinstance(label, str) and label.isascii() for label in present):
        return column
    return column.map(composed).astype(object)
