"""Data sets stacked in one Arrow table, and taken apart again with the types that they had."""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from monoband.tables.dtypes import as_frame
from monoband.tables.factors import listing

Arrays: TypeAlias = dict[str, np.ndarray]
DataSet: TypeAlias = pd.DataFrame | Arrays
Layout: TypeAlias = dict[Any, Any]  # the type of each column

_ARRAYS = b"arrays"


def as_data_set(drawn: Any) -> DataSet:
    if not isinstance(drawn, (dict, Mapping)):  # the first is far quicker to test for
        return as_frame(drawn)
    arrays = {name: _as_array(name, values) for name, values in drawn.items()}
    if len(lengths := {each.shape[:1] for each in arrays.values()}) != 1 or () in lengths:
        shapes = ", ".join(f"{name!r} has shape {each.shape}" for name, each in arrays.items())
        raise ValueError(f"generate() must return equally long arrays, but {shapes or 'gave none'}")
    return arrays


def _as_array(name: str, values: Any) -> np.ndarray:
    array = np.array(values)
    is_plain = type(values) is np.ndarray or not (
        isinstance(values, np.ma.MaskedArray) or getattr(values, "dtype", None) == "category"
    )
    is_text = array.dtype.kind == "O" and all(isinstance(each, str | None) for each in array.flat)
    if not (is_plain and (array.dtype.kind in "biufUMm" or is_text)):
        raise TypeError(
            f"{name!r} must be a plain array of real numbers, booleans, dates or text. Use NaN "
            "for a missing number, and a DataFrame for a Categorical"
        )
    return array


def rows_in(data: DataSet) -> int:
    return len(next(iter(data.values())) if isinstance(data, dict) else data)


def layout_of(data: DataSet) -> Layout:
    """Return each column's type. That of text leaves out its width, which may vary."""
    if not isinstance(data, dict):
        return dict(zip(data.columns, data.dtypes, strict=True))
    return {
        name: (np.dtype(str) if each.dtype.kind == "U" else each.dtype, *each.shape[1:])
        for name, each in data.items()
    }


def check_alike(first: Layout, other: Layout) -> None:
    """Refuse what one table would have to fill in or convert."""
    if list(first) != list(other):
        names = " and ".join(listing(pd.Index(each)) for each in (list(other), list(first)))
        raise ValueError(f"this and replicate 1 have different columns, {names}")
    for name, own in other.items():
        if isinstance(own, pd.CategoricalDtype) and own != first[name]:
            raise ValueError(
                f"this and replicate 1 have different levels in column {name!r}; list them all, "
                "with pd.Categorical(values, categories=...)"
            )
        if own != first[name]:
            raise ValueError(
                f"this and replicate 1 have different types in column {name!r}, {own} and "
                f"{first[name]}"
            )


def stack(drawn: list[DataSet], replicates: range) -> pa.Table:
    """Return one table, with each data set's number in `replicate`."""
    lengths = list(map(rows_in, drawn))
    is_named = all(isinstance(name, str) and name != "replicate" for name in drawn[0])
    if not (is_named and all(lengths)):
        raise ValueError("a data set needs a row, and text for column names, but not 'replicate'")
    table = _stack_arrays(drawn) if isinstance(drawn[0], dict) else _stack_frames(drawn)
    return table.add_column(0, "replicate", pa.array(np.repeat(replicates, lengths)))


class Stacked:
    """The data sets of one table. Each that is taken out is a copy, for a method to change."""

    def __init__(self, table: pa.Table) -> None:
        self._numbers, columns = table["replicate"].to_numpy(), table.drop_columns("replicate")
        types = json.loads(table.schema.metadata.get(_ARRAYS, "{}"))
        self._all = _unstack_arrays(columns, types) if types else _unstack_frame(columns)
        self._texts = {name: own for name, (*_, own) in types.items() if own}

    def rows(self, replicates: range) -> Iterator[slice]:
        numbers = np.arange(replicates.start, replicates.stop + 1)
        edges = self._numbers.searchsorted(numbers).tolist()
        return map(slice, edges[:-1], edges[1:])

    def take(self, rows: slice) -> DataSet:
        if isinstance(self._all, dict):
            arrays = {name: values[rows].copy() for name, values in self._all.items()}
            for name, own in self._texts.items():
                position = self._numbers[rows][0] - self._numbers[0]
                arrays[name] = arrays[name].astype(own[position])
            return arrays
        frame = self._all.iloc[rows].copy()
        frame.index = pd.RangeIndex(len(frame))
        return frame


def flattened(data: DataSet) -> pd.DataFrame:
    """Return a data set as a frame. The columns of a matrix x become x[0], x[1] and so on."""
    if not isinstance(data, dict):
        return data
    return pd.DataFrame({
        name + "".join(f"[{place}]" for place in at): values[:, *at]
        for name, values in data.items()
        for at in np.ndindex(values.shape[1:])
    })  # fmt: skip


def _stack_arrays(drawn: list[Any]) -> pa.Table:
    columns, types = {}, {}
    for name in drawn[0]:
        values = np.concatenate([data[name] for data in drawn])
        # Each data set's text has a width of its own, which limits what a method can assign to it.
        own = [data[name].dtype.str for data in drawn] if values.dtype.kind == "U" else []
        types[name] = values.dtype.str, values.shape[1:], own
        flat = values.ravel()
        columns[name] = pa.array(flat.view(int) if flat.dtype.kind in "Mm" else flat)
        if values.ndim > 1:
            width = math.prod(values.shape[1:])
            columns[name] = pa.FixedSizeListArray.from_arrays(columns[name], width)
    return pa.table(columns, metadata={_ARRAYS: json.dumps(types)})


def _unstack_arrays(table: pa.Table, types: dict[str, Any]) -> Arrays:
    arrays = {}
    for name, (dtype, shape, _) in types.items():
        column = table[name].combine_chunks().flatten() if shape else table[name]
        arrays[name] = np.asarray(column).astype(dtype, copy=False).reshape(-1, *shape)
    return arrays


def _stack_frames(drawn: list[Any]) -> pa.Table:
    frame = pd.concat(drawn, ignore_index=True)
    # Parquet forgets a factor's unused levels, and any that are not text. So they go in its notes.
    factors = {name: column.cat for name, column in frame.select_dtypes("category").items()}
    as_text = {name: factor.rename_categories(str) for name, factor in factors.items()}
    table = pa.Table.from_pandas(frame.assign(**as_text), preserve_index=False)
    notes = dict(table.schema.metadata)
    for name, factor in factors.items():
        levels = pa.ipc.serialize_pandas(pd.DataFrame({name: factor.categories}))
        notes[f"levels of {name}".encode()] = b64encode(levels.to_pybytes())
    return table.replace_schema_metadata(notes)


def _unstack_frame(table: pa.Table) -> pd.DataFrame:
    frame = table.to_pandas()
    for name, column in frame.select_dtypes("category").items():
        stored = b64decode(table.schema.metadata[f"levels of {name}".encode()])
        levels = pd.Index(pa.ipc.deserialize_pandas(stored)[name].array)
        as_text = column.cat.set_categories(list(map(str, levels)))
        frame[name] = as_text.cat.rename_categories(levels)
    return frame
