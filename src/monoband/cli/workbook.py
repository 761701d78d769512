"""Finding the wanted columns in an Excel or OpenDocument workbook."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, is_zipfile

import openpyxl
import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from monoband.cli.cells import Cells, count_found, find_columns, listing, plain
from monoband.cli.layout import ROWS_BEFORE_HEADER, Body
from monoband.cli.limits import check_bytes, check_shape
from monoband.tables.totals import check_no_total

# The parts of a workbook's archive to search, and what to search for.
FORMULA = r"xl/worksheets/.*\.xml", rb"</(\w+:)?f>"
RECALCULATION = r"xl/workbook\.xml", rb'fullCalcOnLoad="(1|true)"'
ROWS_MERGED = r"content\.xml", rb'number-rows-spanned="(?!1")'


class Header(NamedTuple):
    sheet: str
    row: int
    names: list[str]


def read_workbook(path: Path, names: Sequence[str], title: str | None, *, is_ods: bool) -> Cells:
    if is_zipfile(path):
        with ZipFile(path) as archive:
            check_bytes(sum(part.file_size for part in archive.infolist()), "the unpacked workbook")
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        header = _find_header(book, names, title)
        sheet = book.get_sheet_by_name(header.sheet, load_merged_cells=not is_ods)
    positions = find_columns(names, header.names)
    rows = {row: values for row, values in _rows(sheet) if row > header.row}
    if _holds(path, *FORMULA):
        _check_formulas(path, rows, header, positions)
    if not is_ods:
        _fill_merged(rows, sheet.merged_cell_ranges)
    body = Body(header.names)
    rows = {row: values for row, values in rows.items() if body.keeps(row, _as_text(values))}
    if not rows:
        raise ValueError("the table has a header but no rows")
    check_shape(len(rows), len(names))
    whole = pd.DataFrame(rows.values(), list(rows), dtype=object)
    table = whole[positions].set_axis(names, axis=1)
    # A workbook stores a repeated label once.
    characters = sum(len(value) for value in table.to_numpy().flat if isinstance(value, str))
    check_bytes(characters, "the text in the columns in use")
    # calamine cannot tell where the merged cells of this format are.
    if is_ods and table.isna().any(axis=None) and _holds(path, *ROWS_MERGED):
        raise ValueError("an empty cell may be part of a merged one; save the workbook as .xlsx")
    check_no_total(whole.drop(columns=positions))
    return Cells(table)


def _titles(book: CalamineWorkbook, title: str | None) -> list[str]:
    if title is None:
        return [
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        ]
    if named := [name for name in book.sheet_names if plain(name) == plain(title)]:
        return named
    raise ValueError(
        f"the workbook has no sheet {title!r}; its sheets are {listing(book.sheet_names)}"
    )


def _find_header(book: CalamineWorkbook, names: Sequence[str], title: str | None) -> Header:
    """Return the first row that holds all the names, on the one sheet that has such a row."""
    candidates = [
        Header(own, row, _as_text(values))
        for own in _titles(book, title)
        for row, values in islice(
            _rows(book.get_sheet_by_name(own, load_merged_cells=False)), ROWS_BEFORE_HEADER
        )
    ]
    if not candidates:
        raise ValueError("the table is empty")
    complete = [each for each in candidates if count_found(names, each.names) == len(names)]
    if len(titles := list(dict.fromkeys(each.sheet for each in complete))) > 1:
        raise ValueError(
            f"the sheets {listing(titles)} all have the columns; pick one with --sheet"
        )
    return max(candidates, key=lambda each: (count_found(names, each.names), any(each.names[1:])))


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    """Yield the number and the values of each row that is not blank."""
    if sheet.start is None:
        return
    for row, cells in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True), start=1):
        if cells.count(None) < len(cells):
            yield row, [None] * sheet.start[1] + [_as_value(cell) for cell in cells]


def _fill_merged(rows: dict[int, list[Any]], ranges: Sequence[Any]) -> None:
    """Give a merged cell's value to its whole range, unless it is a note alone in its row."""
    for (top, left), (bottom, right) in ranges:
        first = rows.get(top + 1, [])
        if left < len(first) and (left == right or len(first) - first.count(None) > 1):
            for values in filter(None, map(rows.get, range(top + 1, bottom + 2))):
                values[left : right + 1] = [first[left]] * len(values[left : right + 1])


def _as_value(cell: object) -> object:
    """Return a whole number as an int, a date as its midnight, and an error as its text."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    if type(cell) is date:
        return datetime.combine(cell, time())
    return cell.value if isinstance(cell, CellError) else cell


def _as_text(values: list[Any]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values]


def _holds(path: Path, parts: str, pattern: bytes) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if re.fullmatch(parts, name)]
        return any(re.search(pattern, archive.read(name)) for name in names)


def _check_formulas(path: Path, rows: dict[int, Any], header: Header, positions: list[int]) -> None:
    """Refuse a formula that was never worked out, for which its writer stored nothing or 0."""
    is_stale = _holds(path, *RECALCULATION)
    # calamine does not say which cells hold formulas.
    with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True)) as book:
        written = book[header.sheet]
        written.reset_dimensions()  # some programs record too small a range
        below = written.iter_rows(header.row + 1, max_col=max(positions) + 1)
        for row, cells in enumerate(below, start=header.row + 1):
            for at in positions:
                value = rows[row][at] if row in rows else None
                if cells[at].data_type == "f" and (value is None or (is_stale and value == 0)):
                    raise ValueError(
                        f"column {header.names[at]!r} has a formula with no saved result in row "
                        f"{row}; recalculate the workbook in a spreadsheet, and save it"
                    )
