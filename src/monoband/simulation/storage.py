"""Reading and writing result files."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from monoband.simulation.summaries import factor_columns
from monoband.writing import replacing

LABELS = ("scenario", "method", "variant", "status", "warning", "reference", "curve")
# A leading apostrophe keeps a spreadsheet from running such a label as a formula.
_FORMULA = r"('*[-=+@\t\r])"

File = str | os.PathLike[str]


def write_table(table: pd.DataFrame, path: File) -> None:
    labels = table[_label_columns(table)].select_dtypes(exclude="number")
    texts = {name: column.astype(object).map(_guarded) for name, column in labels.items()}
    with replacing(path) as scratch:
        table.assign(**texts).to_csv(scratch, index=False, lineterminator="\n")


def write_in_parts(parts: Iterable[pa.Table], path: File) -> None:
    """Write one long table from parts with the same columns, several times as fast as pandas."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        for number, part in enumerate(parts):
            columns = {name: part[name] for name in part.column_names}
            for name in _label_columns(columns):
                if any(map(_is_formula, columns[name].unique().to_pylist())):
                    columns[name] = pc.replace_substring_regex(part[name], f"^{_FORMULA}", r"'\1")
            csv.write_csv(pa.table(columns), file, csv.WriteOptions(include_header=not number))


def read_replicates(path: File, factors: Mapping[str, type] | None = None) -> pd.DataFrame:
    """Return replicates.csv, read with its known types, since to guess them takes much memory."""
    known: dict[str, type] = dict.fromkeys(pd.read_csv(path, nrows=0).columns, float)
    known |= dict.fromkeys(LABELS, str)
    known |= {"n": int, "replicate": int, "warnings": int, **(factors or {})}
    types = {name: pa.from_numpy_dtype(kind) for name, kind in known.items()}
    table = csv.read_csv(
        path,
        csv.ReadOptions(use_threads=False),
        csv.ParseOptions(newlines_in_values=True),
        csv.ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True),
    )
    return _unguarded(table.to_pandas(split_blocks=True, self_destruct=True))


def read_table(path: File, text: Iterable[str] = ()) -> pd.DataFrame:
    """Read any table under results/.

    Parameters
    ----------
    path : path
        A CSV or Parquet file that the workflow wrote.
    text : list of str
        Factors whose levels are text, though they may look like numbers.

    Returns
    -------
    DataFrame
        With its labels as they were given, even one such as "NA" or "-1".
    """
    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    types = dict.fromkeys([*LABELS, *text], str)
    table = pd.read_csv(path, dtype=types, keep_default_na=False, na_values="", low_memory=False)
    return _unguarded(table)


def _label_columns(names: Collection[str]) -> list[str]:
    return [name for name in dict.fromkeys([*LABELS, *factor_columns(names)]) if name in names]


def _is_formula(label: object) -> bool:
    return isinstance(label, str) and bool(re.match(_FORMULA, label))


def _guarded(label: object) -> object:
    return f"'{label}" if _is_formula(label) else label


def _unguarded(table: pd.DataFrame) -> pd.DataFrame:
    for name in _label_columns(table):
        if any(map(_is_formula, table[name].unique())):
            table[name] = table[name].str.replace(f"^'{_FORMULA}", r"\1", regex=True)
    return table
