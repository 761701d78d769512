"""Deciding which columns are numbers and which are labels, and refusing what is neither."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from monoband.cli.cells import TEXT, Cells
from monoband.cli.limits import check_labels
from monoband.cli.numerals import (
    PATTERNS,
    check_not_in_doubt,
    is_number,
    readings,
    without_codes,
    without_gaps,
)
from monoband.estimators.adjustment.answers import HAPPENED, NOT_HAPPENED
from monoband.grids.labels import OrderNeeded, natural_order, stated_order
from monoband.tables.dtypes import composed
from monoband.tables.totals import check_no_total

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"}
SPREADSHEET_ERROR = r"#(?:DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)"
TRUTH = {"true": True, "false": False}
MOST_MIXED_LABELS = 20
INVISIBLE = "[\xad\u200b-\u200f\u2060\ufeff]"  # as in text that is pasted from the web
LABELS = pd.StringDtype("pyarrow")


def interpret(
    cells: Cells,
    numeric: Collection[str],
    orders: Mapping[str, Sequence[str]],
    decimal: str | None,
    identifiers: Collection[str] = (),
    missing: Collection[str] | None = None,
) -> pd.DataFrame:
    """Return the table with each column as numbers, labels or the type that its file gave it.

    `numeric` columns must be numbers, and those in `orders` and `identifiers` are labels.
    `missing` replaces the usual words for a missing value, and may name numbers too.
    """
    stated = {"", *(missing or ())}
    usual = MISSING if missing is None else stated
    columns, undecided = {}, {}
    for name, column in cells.table.items():
        if name in cells.order_lost and name not in (*numeric, *orders, *identifiers):
            raise OrderNeeded(f"the file does not keep the order of the categories of {name!r}")
        if column.dtype == object:
            column = _common_type(column, usual)
        if column.dtype == "category" and name in numeric:
            column = column.astype(TEXT if _has_text_levels(column) else float)
        is_label = cells.typed and name not in numeric
        words = stated if is_label else usual
        if name in orders:
            text = _composed(_text(column, words - set(orders[name])))
            levels = stated_order(name, pd.Index(text.unique().tolist()), orders[name])
            columns[name] = text.astype(pd.CategoricalDtype(levels, ordered=True))
        elif column.dtype not in (TEXT, object):
            columns[name] = _stored(column, stated, must_be_numbers=name in numeric)
        elif is_label or name in identifiers:
            columns[name] = _labels(_text(column, words))
        else:
            undecided[name] = column
    found = {name: readings(_written(column, usual)) for name, column in undecided.items()}
    # A column such as 1,250 and 2,500 follows those that show which mark the file uses.
    shown = {next(iter(marks)) for marks in found.values() if len(marks) == 1}
    for name, column in undecided.items():
        by_mark = found.pop(name)
        marks = [mark for mark in by_mark if decimal in (None, mark)]
        if len(marks) > 1 and len(shown) == 1:
            marks = list(shown)
        elif len(marks) > 1 and not by_mark["point"].equals(by_mark["comma"]):
            check_not_in_doubt(_written(column, usual), cells.delimiter)
        if marks:
            codes = {code.replace(",", ".") for code in stated} if marks[0] == "comma" else stated
            columns[name] = without_codes(_numbers(column, by_mark[marks[0]]), codes)
        else:
            columns[name] = _words(column, usual, name in numeric or bool(by_mark), decimal)
    rows = cells.table.index
    table = pd.DataFrame({name: columns[name].reindex(rows) for name in cells.table}, copy=False)
    check_no_total(table)
    return table


def _common_type(cells: pd.Series, missing: Collection[str]) -> pd.Series:
    """Return a workbook's dates or truth values in their type, and times as ordered labels."""
    present = cells[cells.notna() & ~cells.isin(missing)]
    kind = pd.api.types.infer_dtype(present)
    if kind in ("time", "timedelta"):
        levels = pd.CategoricalDtype([str(each) for each in sorted(set(present))], ordered=True)
        return present.map(str).astype(levels)
    dtype = {"datetime": "datetime64[us]", "boolean": "boolean"}.get(kind)
    return present.astype(dtype) if dtype else cells


def _is_stored_number(cells: pd.Series) -> pd.Series:
    return cells.map(type).isin([int, float])


def _written(column: pd.Series, missing: Collection[str]) -> pd.Series:
    """Return the entries that someone wrote as text, and so in some country's notation."""
    return _text(column[~_is_stored_number(column)] if column.dtype == object else column, missing)


def _text(column: pd.Series, missing: Collection[str]) -> pd.Series:
    """Return the entries that are present, as text without padding."""
    column = column.dropna()
    if column.dtype.kind == "f":  # as 2, not 2.0
        column = pd.Series(
            pa.array(column).cast(pa.large_string()), column.index, TEXT, column.name
        )
    elif column.dtype.kind == "b":
        column = column.map({True: "TRUE", False: "FALSE"})
    text = (column if column.dtype == TEXT else column.astype(str).astype(TEXT)).str.strip()
    return text[~is_missing] if (is_missing := text.isin(list(missing))).any() else text


def _stored(column: pd.Series, missing: Collection[str], *, must_be_numbers: bool) -> pd.Series:
    """Return a column in the type that its file gave it, without its missing codes."""
    if must_be_numbers and column.dtype.kind not in "biuf":
        raise ValueError(f"column {column.name!r} holds dates or times, where numbers are expected")
    if column.dtype == "category" and _has_text_levels(column):
        used = column.cat.remove_unused_categories().cat.categories.to_series(name=column.name)
        levels = _composed(_text(used, missing)).astype(object)
        return column.map(levels).astype(pd.CategoricalDtype(levels.unique(), column.cat.ordered))
    column = without_codes(column, missing)
    return _finite(column) if column.dtype.kind == "f" else column


def _has_text_levels(column: pd.Series) -> bool:
    return column.cat.categories.inferred_type == "string"


def _finite(values: pd.Series) -> pd.Series:
    if len(infinite := values.index[np.isinf(values)]):
        raise ValueError(f"column {values.name!r} is infinite in row {infinite[0]}")
    return values


def _numbers(column: pd.Series, written: pd.Series) -> pd.Series:
    """Return the written numbers with those that a workbook stores, as integers if all are."""
    if column.dtype == object:
        written = written.combine_first(column[_is_stored_number(column)].astype(float))
    values = _finite(written.rename(column.name))
    are_whole = (values == np.trunc(values)).all() and (values.abs() < 2**53).all()
    return values.astype("Int64") if are_whole else values


def _words(
    column: pd.Series, missing: Collection[str], must_be_numbers: bool, decimal: str | None
) -> pd.Series:
    """Return truth values or labels, from text that is not all numbers."""
    text = _text(column, missing)
    distinct = text.drop_duplicates()
    words = set(distinct.str.lower())
    if words <= TRUTH.keys():
        return (text.str.lower() == "true").astype("boolean")
    if must_be_numbers and len(words) == 2 and words & HAPPENED and words & NOT_HAPPENED:
        return text.str.lower().isin(list(HAPPENED)).astype("boolean")
    numerals = max(
        (is_number(distinct, mark) for mark in ([decimal] if decimal else PATTERNS)), key=np.sum
    )
    if column.dtype == object:
        numerals |= _is_stored_number(column[distinct.index])
    if must_be_numbers or (numerals.any() and not _are_classes(distinct)):
        odd = distinct[~numerals]
        odd = odd if without_gaps(odd).empty else without_gaps(odd)
        raise (ValueError if must_be_numbers else OrderNeeded)(
            f"column {text.name!r} has {odd.iloc[0][:80]!r} in row {odd.index[0]}, "
            "where a number is expected"
        )
    return _labels(text)


def _labels(text: pd.Series) -> pd.Series:
    """Return the text as labels, unless one is an error or another spelling of a second."""
    text = _composed(text)
    distinct = text.drop_duplicates()
    if len(errors := distinct[distinct.str.fullmatch(SPREADSHEET_ERROR)]):
        raise ValueError(
            f"column {text.name!r} has the error {errors.iloc[0]!r} in row {errors.index[0]}"
        )
    folded = distinct.str.normalize("NFKC").str.lower().str.replace(INVISIBLE, "", regex=True)
    folded = folded.str.replace(r"\s+", " ", regex=True).str.rstrip(".")
    if len(respelt := distinct[folded.duplicated()]):
        raise OrderNeeded(
            f"column {text.name!r} has {respelt.iloc[0]!r} in row {respelt.index[0]}, and the "
            "same label in another case or spacing, or with a full stop; spell them alike"
        )
    return text.astype(LABELS)


def _composed(text: pd.Series) -> pd.Series:
    """Return the labels with one spelling of each accented letter, of which Unicode has two."""
    codes, labels = pd.factorize(text)
    check_labels(len(labels), text.name)
    spelt_alike = pa.array(map(composed, labels), pa.large_string())
    return pd.Series(spelt_alike.take(codes), text.index, TEXT, text.name)


def _are_classes(labels: pd.Series) -> bool:
    """Return whether labels that include plain numbers are a scale such as 0, 1, 2-4, 5+."""
    return (
        len(labels) <= MOST_MIXED_LABELS
        and labels.str.contains(r"^[<>≤≥]?=? ?[\d.]+(?: ?[-–] ?[\d.]+| ?\+)?$").all()
        and natural_order(pd.Index(labels.tolist())) is not None
    )
