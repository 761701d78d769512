"""Writing a table in the format that a file's extension names."""

import math
import re
from pathlib import Path
from typing import IO, Any

import pandas as pd

from monoband.cli.reading import split_extension

DELIMITERS = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": ",", ".dat": ",", ".out": ","}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SHEET_ROWS = 1_048_576
METHODS_WIDTH = 120  # in characters
UNFIT_FOR_A_CELL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|\A.{32768}", re.DOTALL)


def check_format(path: Path, rows: int = 0) -> None:
    compression, extension = split_extension(path)
    # The endings of fit_0.95 and tmp.Xq3k9ZpL0a name no format.
    names_a_format = re.fullmatch(r"\.(?!\d+$)[a-z\d]{1,8}", extension)
    known = [*DELIMITERS] if compression else [*DELIMITERS, ".xlsx", ".parquet"]
    if names_a_format and extension not in known:
        raise ValueError(
            f"cannot write {path}: tables are written as .csv or .tsv, either with .gz, .bz2 "
            "or .xz if wanted, or as .xlsx or .parquet"
        )
    if extension == ".xlsx" and rows >= SHEET_ROWS:
        raise ValueError(
            f"{rows:,} rows and a header do not fit in a sheet of {path}; write .parquet or .csv"
        )


def write_table(table: pd.DataFrame, file: IO[bytes], path: Path, methods: str = "") -> None:
    check_format(path, len(table))
    compression, extension = split_extension(path)
    if extension == ".parquet":
        table.to_parquet(file, index=False)
    elif extension == ".xlsx":
        _write_workbook(table, file, methods)
    else:
        # A gzip header would otherwise record the time, and the name of the scratch file.
        options = {
            ".gz": {"method": "gzip", "mtime": 0, "filename": ""},
            ".bz2": "bz2",
            ".xz": "xz",
        }
        write_text(table, file, DELIMITERS.get(extension, ","), options.get(compression))


def write_text(
    table: pd.DataFrame, file: IO[Any], delimiter: str = ",", compression: object = None
) -> None:
    safe = table.copy(deep=False)
    for name in table.select_dtypes(exclude=["number", "bool", "datetime"]):
        safe[name] = table[name].astype(object).map(_as_text)
    safe.rename(columns=_as_text).to_csv(
        file, sep=delimiter, index=False, lineterminator="\n", compression=compression
    )


def _as_text(value: object) -> object:
    """Return a label with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _write_workbook(table: pd.DataFrame, file: IO[bytes], methods: str) -> None:
    """Write row by row, since pandas would hold every cell and write =1+1 as a formula."""
    import openpyxl  # slow to import

    def cell(sheet: Any, value: Any) -> Any:
        if pd.isna(value):
            return None
        # A sheet has no type for infinity, or for a time with a zone.
        has_zone = getattr(value, "tzinfo", None) is not None
        if isinstance(value, str) or value in (math.inf, -math.inf) or has_zone:
            value = openpyxl.cell.WriteOnlyCell(sheet, str(value))
            value.data_type = "s"
        return value

    for labels in [
        table.columns,
        *(table[name].unique() for name in table.select_dtypes(exclude="number")),
    ]:
        for label in labels:
            if UNFIT_FOR_A_CELL.search(str(label)):
                raise ValueError(f"a workbook cannot hold the label {str(label)[:40]!r}")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("monoband")
    sheet.append([cell(sheet, name) for name in table.columns])
    for row in table.itertuples(index=False, name=None):
        sheet.append([cell(sheet, value) for value in row])
    if methods:
        sheet = book.create_sheet("methods")
        sheet.column_dimensions["A"].width = METHODS_WIDTH
        paragraph = cell(sheet, UNFIT_FOR_A_CELL.sub(" ", methods))
        paragraph.alignment = openpyxl.styles.Alignment(wrap_text=True, vertical="top")
        sheet.append([paragraph])
    book.save(file)
