"""Rows that sum up the others, as a spreadsheet or a pivot table adds them."""

import re

import pandas as pd

SUMMARY_ROWS = 5  # as in a table that ends with its mean, SD, minimum, maximum and count
_TOTAL = re.compile(
    r"(?i)((grand |sub)?totals?( .+)?|sum|all|overall|mean|median|average|(ins)?gesamt|summe)"
    r"( ?\(.*\))?:?"
)


def is_total(label: object) -> bool:
    return isinstance(label, str) and bool(_TOTAL.fullmatch(label.strip()))


def check_no_total(table: pd.DataFrame) -> None:
    """Refuse a first or closing row that is labelled as a total, in any column or in the index.

    A word that other rows have too, as "total" beside "partial", is a label like the others. So is
    one that the user has put in order.
    """
    if len(table) < 2:
        return
    ends = [0, *range(len(table))[-SUMMARY_ROWS:]]
    columns = [table.iloc[:, at] for at, dtype in enumerate(table.dtypes) if dtype.kind in "OU"]
    for column in [*columns, *map(table.index.get_level_values, range(table.index.nlevels))]:
        if column.dtype.kind not in "OU" or getattr(column.dtype, "ordered", False):
            continue
        for at, label in zip(ends, column.array[ends], strict=True):
            if is_total(label) and column.isin([label]).sum() == 1:
                raise ValueError(
                    f"the table has {label!r} in row {table.index[at]}, which seems to sum up the "
                    "other rows; remove that row or, if it is one like them, change its label"
                )
