"""Turning a table's text into numbers and labels, without guessing where it is ambiguous."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from monoband.bands.labels import natural_order, stated_order
from monoband.cli.reading import Cells

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "<NA>"}
# These could be labels, and mean missing only among numbers.
MISSING_NUMBER = {".", "-", "–", "—", "na", "null", "n.a."}
TRUTH = {"true": True, "false": False}
MOST_MIXED_LABELS = 20


def _number_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping} '’\xa0\u202f]\d{{3}})+)"
    return re.compile(
        rf"[-+−]?(?:(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?|inf)",
        re.IGNORECASE | re.ASCII,
    )


PATTERNS = {"point": _number_pattern(".", ","), "comma": _number_pattern(",", ".")}


def interpret(
    cells: Cells, numeric: Collection[str], orders: Mapping[str, Sequence[str]], decimal: str | None
) -> pd.DataFrame:
    """Columns in `numeric` must be numbers, those in `orders` are labels, others may be either."""
    texts = {
        name: column[~column.isin(MISSING - set(orders.get(name, ())))]
        for name, column in cells.table.items()
    }
    marks = {name: _possible_marks(column) for name, column in texts.items() if name not in orders}
    # A column such as 1,250 and 2,500 follows those that show which mark the file uses.
    shown = {next(iter(possible)) for possible in marks.values() if len(possible) == 1}
    columns = {}
    for name, column in texts.items():
        if name in orders:
            levels = stated_order(name, pd.Index(column), orders[name])
            columns[name] = column.astype(pd.CategoricalDtype(levels, ordered=True))
        elif possible := marks[name] & ({decimal} if decimal else set(PATTERNS)):
            columns[name] = _numbers(
                column,
                possible if len(possible) == 1 or len(shown) != 1 else shown,
                cells.delimiter,
            )
        else:
            columns[name] = _labels(
                column, must_be_numbers=name in numeric or bool(marks[name]), decimal=decimal
            )
    return pd.DataFrame(columns).reindex(cells.table.index)


def _without_gaps(column: pd.Series) -> pd.Series:
    return column[~column.str.lower().isin(MISSING_NUMBER)]


def _possible_marks(column: pd.Series) -> set[str]:
    """The decimal marks under which every entry is a number."""
    entries = _without_gaps(column).unique()
    return {mark for mark, pattern in PATTERNS.items() if all(map(pattern.fullmatch, entries))}


def _numbers(column: pd.Series, marks: set[str], delimiter: str) -> pd.Series:
    column = _without_gaps(column)
    # 1.250 is taken as a decimal unless semicolons, or a 750 beside it, suggest otherwise.
    doubtful = "[,.]" if delimiter == ";" or column.str.fullmatch(r"\d{3}").any() else ","
    if len(marks) > 1 and len(unclear := column[column.str.contains(doubtful)]):
        raise ValueError(
            f"column {column.name!r} has {unclear.iloc[0]!r} in row {unclear.index[0]}, which "
            "could be a decimal or thousands; pass --decimal point or --decimal comma"
        )
    mark, grouping = ".," if "point" in marks else ",."
    table = str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(f"{grouping} '’\xa0\u202f"))
    values = pd.Series([float(entry.translate(table)) for entry in column], column.index, float)
    if len(infinite := column[np.isinf(values)]):
        raise ValueError(f"column {column.name!r} is infinite in row {infinite.index[0]}")
    whole = (values == values.round()).all() and (values.abs() < 2**53).all()
    return values.astype(int) if whole else values


def _labels(column: pd.Series, *, must_be_numbers: bool, decimal: str | None) -> pd.Series:
    folded = column.str.casefold()
    if folded.isin(TRUTH).all():
        return folded.map(TRUTH).astype("boolean")
    distinct = pd.Index(column.unique())
    matches = [
        np.array([bool(PATTERNS[mark].fullmatch(entry)) for entry in distinct])
        for mark in ([decimal] if decimal else PATTERNS)
    ]
    is_number = max(matches, key=np.sum)
    if must_be_numbers or (is_number.any() and not _are_classes(distinct)):
        odd = column[column.isin(distinct[~is_number])]
        odd = odd if _without_gaps(odd).empty else _without_gaps(odd)
        advice = "" if must_be_numbers else "; if the entries are labels, list them with --order"
        raise ValueError(
            f"column {column.name!r} has {odd.iloc[0]!r} in row {odd.index[0]}, "
            f"where a number is expected{advice}"
        )
    respelt = column[column != column.groupby(folded).transform("first")]
    if len(respelt):
        raise ValueError(
            f"column {column.name!r} has {respelt.iloc[0]!r} in row {respelt.index[0]}, and the "
            "same label in another case; spell them alike, or list both with --order"
        )
    return column


def _are_classes(labels: pd.Index) -> bool:
    """Whether labels that include plain numbers are a scale such as 0, 1, 2-4, 5+."""
    form = re.compile(r"[<>≤≥]?=? ?[\d.]+(?: ?[-–] ?[\d.]+| ?\+)?")
    return (
        len(labels) <= MOST_MIXED_LABELS
        and all(map(form.fullmatch, labels))
        and natural_order(labels) is not None
    )
