"""Reading and writing result files."""

import os
from pathlib import Path

import pandas as pd

from monoband.writing import replacing

# Every other column of a table of replicates is a number.
LABELS = ("scenario", "method", "variant", "status")


def write_table(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    with replacing(path) as scratch:
        if scratch.suffix == ".parquet":
            table.to_parquet(scratch, index=False)
        else:
            table.to_csv(scratch, index=False)


def write_text(text: str, path: str | os.PathLike[str]) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def read_table(path: str | os.PathLike[str]) -> pd.DataFrame:
    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(
        path,
        dtype=dict.fromkeys(LABELS, str),
        keep_default_na=False,
        na_values="",
        float_precision="round_trip",
    )
