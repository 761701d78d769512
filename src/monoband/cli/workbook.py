"""Finding the wanted columns in an Excel workbook."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice, zip_longest
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import openpyxl
import pandas as pd

from monoband.cli.cells import (
    COMMENT,
    FOOTER,
    ROWS_BEFORE_HEADER,
    Cells,
    count_found,
    find_columns,
    listing,
    plain,
)
from monoband.cli.limits import check_bytes, check_shape


class Header(NamedTuple):
    sheet: Any
    row: int
    names: list[str]


def read_workbook(file: IO[bytes], names: Sequence[str], sheet_name: str | None) -> Cells:
    """Row by row, since pandas would hold every column and take #DIV/0! for a missing value."""
    check_bytes(sum(part.file_size for part in ZipFile(file).infolist()), "the unpacked workbook")
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
        header = _find_header(_sheets(book.worksheets, sheet_name), names)
        positions = find_columns(names, header.names)
        rows, characters, in_footer = {}, 0, False
        for number, row in _rows(header.sheet):
            filled = [value for value in row if value is not None]
            if len(filled) == 1 and isinstance(filled[0], str):
                in_footer |= number > header.row and bool(re.match(FOOTER, filled[0]))
                if in_footer or filled[0].startswith(COMMENT):
                    continue
            in_footer = False
            if number <= header.row or _is_header(row, header):
                continue
            rows[number] = [row[at] if at < len(row) else None for at in positions]
            # A workbook stores a repeated label once.
            characters += sum(len(value) for value in rows[number] if isinstance(value, str))
            check_bytes(characters, "the text in the columns in use")
            check_shape(len(rows), len(names))
    if not rows:
        raise ValueError("the table has a header but no rows")
    return Cells(pd.DataFrame(rows.values(), list(rows), names, dtype=object))


def _sheets(sheets: list[Any], name: str | None) -> list[Any]:
    if name is None:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if named := [sheet for sheet in sheets if plain(sheet.title) == plain(name)]:
        return named
    titles = listing([sheet.title for sheet in sheets])
    raise ValueError(f"the workbook has no sheet {name!r}; its sheets are {titles}")


def _find_header(sheets: list[Any], names: Sequence[str]) -> Header:
    """The first row that holds all the names, on the one sheet that has such a row."""
    candidates = [
        Header(sheet, number, [_as_name(value) for value in row])
        for sheet in sheets
        for number, row in islice(_rows(sheet), ROWS_BEFORE_HEADER)
    ]
    if not candidates:
        raise ValueError("the table is empty")
    complete = [each for each in candidates if count_found(names, each.names) == len(names)]
    if len(titles := list(dict.fromkeys(each.sheet.title for each in complete))) > 1:
        raise ValueError(
            f"the sheets {listing(titles)} all have the columns; pick one with --sheet"
        )
    return max(candidates, key=lambda each: (count_found(names, each.names), any(each.names[1:])))


def _rows(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    """The rows that are not blank, with their numbers."""
    sheet.reset_dimensions()  # some programs record too small a range
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if any(map(_as_name, row)):
            yield number, row


def _is_header(row: Sequence[Any], header: Header) -> bool:
    return all(
        _as_name(value) == name for value, name in zip_longest(row, header.names, fillvalue="")
    )


def _as_name(value: object) -> str:
    return "" if value is None else str(value).strip()
