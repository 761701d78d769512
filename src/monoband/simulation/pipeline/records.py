"""The record of what made a result, which travels with it and decides whether it is current."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from monoband.writing import replacing

RECORDS = Path("results/records")
_IN_PARQUET = b"monoband"

Record = dict[str, Any]


def key_of(record: Any) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:12]


def record_of(job: str) -> str:
    """The path of the record of the job with this name."""
    return f"{RECORDS}/{job}.json"


def file_digests(paths: Iterable[str]) -> dict[str, str]:
    digests = {}
    for path in paths:
        with Path(path).open("rb") as file:
            digests[path] = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return digests


def write_text(text: str, path: str | Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def as_yaml(record: Record) -> str:
    unshared = json.loads(json.dumps(record))  # so that no block is written as an alias
    return yaml.safe_dump(unshared, sort_keys=False, default_flow_style=None, allow_unicode=True)


def write_chunk(table: pd.DataFrame, record: Record, path: str) -> None:
    """Data sets and fits hold their record in their Parquet metadata."""
    # Parquet forgets a factor's unused levels, and any that are not text. So they go there too.
    factors = {name: column.cat for name, column in table.select_dtypes("category").items()}
    as_text = {name: factor.rename_categories(str) for name, factor in factors.items()}
    columns = pa.Table.from_pandas(table.assign(**as_text), preserve_index=False)
    metadata = columns.schema.metadata | {_IN_PARQUET: json.dumps(record)}
    for name, factor in factors.items():
        levels = pa.ipc.serialize_pandas(pd.DataFrame({name: factor.categories}))
        metadata[f"levels of {name}".encode()] = b64encode(levels.to_pybytes())
    with replacing(path) as scratch:
        pq.write_table(columns.replace_schema_metadata(metadata), scratch)


def read_chunk(path: str) -> pd.DataFrame:
    columns = pq.read_table(path)
    table = columns.to_pandas()
    for name, column in table.select_dtypes("category").items():
        stored = b64decode(columns.schema.metadata[f"levels of {name}".encode()])
        levels = pd.Index(pa.ipc.deserialize_pandas(stored)[name].array)
        table[name] = column.cat.set_categories(list(map(str, levels))).cat.rename_categories(
            levels
        )
    return table


def read_record(path: str | Path) -> Record | None:
    """That in a chunk, or in a file of results/records. None if it is absent or damaged."""
    try:
        if Path(path).suffix == ".parquet":
            return json.loads(pq.read_schema(path).metadata[_IN_PARQUET])
        return json.loads(Path(path).read_bytes())
    except (OSError, ValueError, LookupError, TypeError):
        return None


def intact_record(path: str | Path) -> Record | None:
    """A record from results/records, if its outputs are still those that it was written for."""
    if (record := read_record(path)) is None:
        return None
    exist = all(Path(output).is_file() for output in record["outputs"])
    return record if exist and file_digests(record["outputs"]) == record["outputs"] else None
