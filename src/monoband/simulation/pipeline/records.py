"""The record of what made a result, which travels with it and decides whether it is current."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from monoband.writing import replacing

RECORDS = Path("results/records")
_IN_PARQUET = b"monoband"

Record = dict[str, Any]


def key_of(record: Any) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:12]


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


def write_chunk(table: Any, record: Record, path: str) -> None:
    """Data sets and fits hold their record in their Parquet metadata."""
    columns = pa.Table.from_pandas(table, preserve_index=False)
    metadata = columns.schema.metadata | {_IN_PARQUET: json.dumps(record)}
    with replacing(path) as scratch:
        pq.write_table(columns.replace_schema_metadata(metadata), scratch)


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
