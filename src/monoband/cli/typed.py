"""Taking the wanted columns from formats that give each column a type: Parquet and Stata."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pandas.errors import CategoricalConversionWarning

from monoband.cli.cells import TEXT, Cells, find_columns
from monoband.cli.limits import check_bytes, check_shape

CELLS_AT_ONCE = 1_000_000
ROWS_AT_ONCE = 10_000


def read_parquet(file: IO[bytes], names: Sequence[str]) -> Cells:
    parquet = pq.ParquetFile(file)
    check_shape(parquet.metadata.num_rows, len(names))
    schema = parquet.schema_arrow
    # Only in its notes does pandas keep an evenly spaced index, or what a number stands for.
    notes = schema.pandas_metadata or {}
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in notes.get("index_columns", [])
        if isinstance(index, dict) and index["name"] not in [None, *schema.names]
    }
    column_notes = {each["name"]: each for each in notes.get("columns", [])}
    header = [*schema.names, *ranges]
    wanted = [header[at] for at in find_columns(names, header)]
    columns, text_size = {}, 0
    for name, own in zip(names, wanted, strict=True):
        if own in ranges:
            columns[name] = pd.Series(ranges[own])
            continue
        if pa.types.is_nested(kind := schema.field(own).type) or "binary" in str(kind):
            raise ValueError(f"column {name!r} holds {kind}, not numbers or labels")
        chunks = []
        for batch in parquet.iter_batches(ROWS_AT_ONCE, columns=[own], use_threads=False):
            chunks.append(batch.column(own))
            if "string" in str(kind):  # a repeated label is stored once
                text_size += _text_size(chunks[-1])
                check_bytes(text_size, "the text in the columns in use")
        column = _from_arrow(pa.chunked_array(chunks, kind))
        columns[name] = _as_noted(column, column_notes[own]) if own in column_notes else column
    return _numbered(pd.DataFrame(columns, copy=False))


def read_stata(file: IO[bytes], names: Sequence[str], numeric: Collection[str]) -> Cells:
    """A column is a factor if each value has a label, unless its role calls for numbers."""
    with pd.read_stata(file, iterator=True) as reader:
        header = list(reader.variable_labels())
        has_labels = bool(reader.value_labels())
    own = dict(zip(names, (header[at] for at in find_columns(names, header)), strict=True))
    rows_at_once = min(ROWS_AT_ONCE, CELLS_AT_ONCE // len(header))

    def chunks(columns: Sequence[str], *, labelled: bool) -> Iterator[pd.DataFrame]:
        file.seek(0)
        with pd.read_stata(
            file,
            columns=[own[name] for name in columns],
            convert_categoricals=labelled,
            chunksize=rows_at_once,
        ) as reader:
            yield from (chunk.set_axis(columns, axis=1) for chunk in reader)

    parts, text_size = [], 0
    for chunk in chunks(names, labelled=False):
        texts = chunk.select_dtypes(exclude=["number", "datetime"])
        parts.append(chunk.astype(dict.fromkeys(texts, TEXT)))
        text_size += sum(parts[-1][name].str.len().sum() for name in texts)
        check_bytes(text_size, "the text in the columns in use")
        check_shape(chunk.index[-1] + 1, len(names))
    table = pd.concat(parts) if parts else pd.DataFrame()
    del parts
    coded = [name for name in table.select_dtypes("number") if name not in numeric]
    if has_labels and coded:
        for name, labels in _value_labels(table, chunks(coded, labelled=True)).items():
            levels = pd.CategoricalDtype([labels[code] for code in sorted(labels)], ordered=True)
            table[name] = table[name].map(labels).astype(levels)
    return _numbered(table)


def _value_labels(
    codes: pd.DataFrame, labelled: Iterator[pd.DataFrame]
) -> dict[str, dict[float, str]]:
    """pandas gives either codes or labels, so pair them up row by row."""
    found: dict[str, dict[float, str]] = {}
    partly_labelled = set()
    with warnings.catch_warnings(action="ignore", category=CategoricalConversionWarning):
        for chunk in labelled:
            for name, column in chunk.select_dtypes("category").items():
                firsts = codes[name].loc[chunk.index].dropna().drop_duplicates()
                labels = column[firsts.index]
                if all(isinstance(label, str) for label in labels):
                    found.setdefault(name, {}).update(zip(firsts, labels, strict=True))
                else:
                    partly_labelled.add(name)
    return {name: labels for name, labels in found.items() if name not in partly_labelled}


def _text_size(chunk: pa.Array) -> int:
    if pa.types.is_dictionary(chunk.type):  # each batch has its own copy of the labels
        return chunk.dictionary.nbytes
    return pc.sum(pc.binary_length(chunk.cast(pa.large_string()))).as_py() or 0


def _from_arrow(values: pa.ChunkedArray) -> pd.Series:
    if isinstance(values.type, pa.BaseExtensionType):  # known or not, by what has been imported
        values = values.cast(values.type.storage_type)
    if pa.types.is_decimal(values.type):  # by way of text, which rounds correctly
        values = values.cast(pa.string()).cast(pa.float64())
    if str(values.type) in ("string", "large_string", "string_view", "null"):
        return pd.Series(values.cast(pa.large_string()), dtype=TEXT)
    return values.to_pandas(date_as_object=False, types_mapper={pa.bool_(): pd.BooleanDtype()}.get)


def _as_noted(column: pd.Series, note: dict[str, str]) -> pd.Series:
    """Restore categories, and periods as their first days."""
    if note["pandas_type"] == "categorical":
        return column.astype("category")
    if not note["numpy_type"].startswith("period"):
        return column
    ordinals, frequency = column.dropna().astype(int), note["numpy_type"][len("period[") : -1]
    periods = pd.PeriodIndex.from_ordinals(ordinals.to_numpy(), freq=frequency)
    return pd.Series(periods.to_timestamp(), ordinals.index).reindex(column.index)


def _numbered(table: pd.DataFrame) -> Cells:
    if table.empty:
        raise ValueError("the table has a header but no rows")
    table.index = pd.RangeIndex(1, len(table) + 1)
    return Cells(table, typed=True)
