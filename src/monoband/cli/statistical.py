"""Taking the wanted columns from the files of Stata, SPSS and SAS."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat

from monoband.cli.cells import TEXT, Cells, find_columns, numbered
from monoband.cli.limits import check_bytes, check_shape
from monoband.cli.numerals import without_codes

READERS: dict[str, Any] = {
    ".dta": pyreadstat.read_dta,
    ".sav": pyreadstat.read_sav,
    ".zsav": pyreadstat.read_sav,
    ".sas7bdat": pyreadstat.read_sas7bdat,
    ".xpt": pyreadstat.read_xport,
}
CELLS_AT_ONCE = 2_000_000
STATA_PERIODS = {"%tw": 52, "%tm": 12, "%tq": 4, "%th": 2}  # in a year, counted from 1960


def read_statistical(
    path: Path,
    names: Sequence[str],
    numeric: Collection[str],
    extension: str,
    encoding: str,
    missing: Collection[str],
) -> Cells:
    """Return the named columns, as factors if each value has a label and the role allows."""
    # By default, a file is taken at its word about its encoding.
    read = partial(READERS[extension], path, encoding=None if encoding == "utf-8-sig" else encoding)
    _, about = read(metadataonly=True)
    check_shape(about.number_rows or 0, len(names))  # not every file records it
    wanted = [about.column_names[at] for at in find_columns(names, about.column_names)]
    formats = {own: about.original_variable_types[own] or "" for own in wanted}
    storage = {"string": TEXT, "float": "float32"}
    kinds = about.readstat_variable_types
    dtypes = {own: storage[kinds[own]] for own in wanted if kinds[own] in storage}
    parts: list[pd.DataFrame] = []
    rows = text_size = rows_at_once = 0
    while not parts or len(parts[-1]) == rows_at_once:
        # The parts start small, since a file may store a long text once for all its rows.
        rows_at_once = min(100 + rows, CELLS_AT_ONCE // len(names))
        part, _ = read(
            usecols=wanted,
            row_offset=rows,
            row_limit=rows_at_once,
            dates_as_pandas_datetime=True,
            extra_date_formats=[
                each for each in formats.values() if each.startswith(("%td", "%d"))
            ],
            extra_datetime_formats=[each for each in formats.values() if each[:3] == "%tc"],
        )
        # Whole numbers come as objects if one is missing, and any column does if all are.
        part = part.infer_objects().dropna(axis=1, how="all")
        for own in part.select_dtypes(exclude=["datetime"]).columns.intersection(list(dtypes)):
            part[own] = part[own].astype(dtypes[own])
            text_size += part[own].str.len().sum() if dtypes[own] == TEXT else 0
        parts.append(part)
        rows += len(part)
        check_bytes(text_size, "the text in the columns in use")
        check_shape(rows, len(names))
    table = pd.concat(parts, ignore_index=True).reindex(columns=wanted)
    del parts
    for name, own in zip(names, wanted, strict=True):
        if per_year := STATA_PERIODS.get(formats[own][:3]):
            table[own] = _first_days(table[own].astype(float), per_year)
        elif pd.api.types.infer_dtype(table[own]) == "time":  # which would wrap at 24 hours
            seconds, _ = read(usecols=[own], disable_datetime_conversion=True)
            table[own] = pd.to_timedelta(seconds[own], unit="s")
        elif name not in numeric and (labels := about.variable_value_labels.get(own)):
            table[own] = _labelled(table[own], labels, missing)
    return numbered(table.set_axis(names, axis=1))


def _first_days(periods: pd.Series, per_year: int) -> pd.Series:
    years, within = divmod(periods.dropna(), per_year)
    months, days = (0, 7 * within) if per_year == 52 else (within * 12 // per_year, 0)
    starts = pd.DataFrame({"year": 1960 + years, "month": 1 + months, "day": 1})
    return pd.to_datetime(starts) + pd.to_timedelta(days, unit="D")


def _labelled(codes: pd.Series, labels: dict[Any, str], missing: Collection[str]) -> pd.Series:
    """Return the codes' labels if each has one, ordered by the codes if those are numbers."""
    is_text = codes.dtype == TEXT
    codes = codes.mask(codes.isin(list(missing))) if is_text else without_codes(codes, missing)
    if not labels.keys() >= set(used := codes.dropna().unique()):
        return codes
    levels = list(dict.fromkeys(labels[code] for code in sorted(used)))
    return codes.map(labels).astype(TEXT if is_text else pd.CategoricalDtype(levels, ordered=True))
