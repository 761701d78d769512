"""Taking the wanted columns from a Parquet file, or from a folder of them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from monoband.cli.cells import TEXT, Cells, find_columns, numbered
from monoband.cli.limits import check_bytes, check_shape

ROWS_AT_ONCE = 10_000


def read_parquet(path: Path, names: Sequence[str]) -> Cells:
    dataset = ds.dataset(path, format="parquet", partitioning="hive")
    check_bytes(sum(Path(file).stat().st_size for file in dataset.files), str(path))
    check_shape(rows := dataset.count_rows(), len(names))
    schema = dataset.schema
    # Only in its notes does pandas keep an evenly spaced index, or what a number stands for.
    notes = schema.pandas_metadata or {}
    ranges = {
        str(index["name"]): values
        for index in notes.get("index_columns", [])
        if isinstance(index, dict) and index["name"] not in [None, *schema.names]
        # The notes outlive a filter, and then say nothing of which rows are left.
        if len(values := range(index["start"], index["stop"], index["step"])) == rows
    }
    column_notes = {each["name"]: each for each in notes.get("columns", [])}
    header = [*schema.names, *ranges]
    wanted = [header[at] for at in find_columns(names, header)]
    columns, order_lost, text_size = {}, [], 0
    for name, own in zip(names, wanted, strict=True):
        if own in ranges:
            columns[name] = pd.Series(ranges[own])
            continue
        if pa.types.is_nested(kind := schema.field(own).type) or "binary" in str(kind):
            raise ValueError(f"column {name!r} holds {kind}, not numbers or labels")
        is_partition = any(f"/{own}=" in file for file in dataset.files)
        for part in [] if is_partition else dataset.get_fragments():
            if own not in part.physical_schema.names:
                raise ValueError(f"{part.path} has no column {own!r}")
        chunks = []
        for batch in dataset.to_batches(
            {own: ds.field(own)}, batch_size=ROWS_AT_ONCE, batch_readahead=1, use_threads=False
        ):
            chunks.append(batch.column(0))
            if "string" in str(kind):  # a repeated label is stored once
                text_size += _text_size(chunks[-1])
                check_bytes(text_size, "the text in the columns in use")
        stored, note = pa.chunked_array(chunks, kind), column_notes.get(own, {})
        if kind == pa.string() and is_partition:
            with suppress(pa.ArrowInvalid):  # in folders' names, Arrow reads only whole numbers
                numbers = stored.cast(pa.float64())
                stored = numbers if len(numbers.unique()) == len(stored.unique()) else stored
        columns[name] = _as_noted(_from_arrow(stored), note)
        # Parquet keeps the order of categories only if they are text, and in each file its own.
        is_ordered = (note.get("metadata") or {}).get("ordered")
        if is_ordered and not (pa.types.is_dictionary(kind) and _share_labels(chunks)):
            order_lost.append(name)
    return numbered(pd.DataFrame(columns, copy=False), order_lost)


def _share_labels(chunks: list[pa.DictionaryArray]) -> bool:
    return all(chunk.dictionary.equals(chunks[0].dictionary) for chunk in chunks if len(chunk))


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


def _as_noted(column: pd.Series, note: dict[str, Any]) -> pd.Series:
    """Return the column as pandas' notes describe it: categories, or periods' first days."""
    stored_as = note.get("numpy_type", "")
    if note.get("pandas_type") == "categorical" and stored_as.startswith("int"):
        return column.astype("category")
    if column.dtype == "category" and not column.cat.ordered:  # and so in order of appearance
        return column.cat.reorder_categories(column.cat.categories.sort_values())
    if not stored_as.startswith("period"):
        return column
    ordinals, frequency = column.dropna().astype(int), stored_as[len("period[") : -1]
    periods = pd.PeriodIndex.from_ordinals(ordinals.to_numpy(), freq=frequency)
    return pd.Series(periods.to_timestamp(), ordinals.index).reindex(column.index)
