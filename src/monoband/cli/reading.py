"""Finding the wanted columns in a delimited file, as R, a spreadsheet or a person saved it."""

import csv
import io
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

MAX_BYTES = 500_000_000
DELIMITERS = ",;\t| "
LINES_BEFORE_HEADER = 50


class Cells(NamedTuple):
    """The wanted columns as text, indexed by line number."""

    table: pd.DataFrame
    delimiter: str


def read_cells(path: Path, names: Sequence[str], encoding: str) -> Cells:
    """The header is the first line that holds all the names, which also settles the delimiter."""
    text = _read_text(path, encoding)
    delimiter, header_line, header = _find_header(text, names)
    positions = [_position(name, header) for name in names]
    for name, position in zip(names, positions, strict=True):
        if positions.count(position) > 1:
            raise ValueError(f"column {name!r} is used in more than one role")
    rows = {
        line: fields
        for line, fields in _records(text, delimiter, strict=True, after=header_line)
        if fields != header and not (fields[0].startswith("# ") and not any(fields[1:]))
    }
    if not rows:
        raise ValueError(f"{path} has a header but no rows")
    if _has_row_names(text, delimiter, header, rows):
        header, positions = ["", *header], [position + 1 for position in positions]
    width = max(number for number, name in enumerate(header, start=1) if name)
    for line, fields in rows.items():
        if len(fields) < width or any(fields[len(header) :]):
            raise ValueError(
                f"row {line} has {len(fields)} fields, but the header has {len(header)}"
            )
    columns = {
        name: [fields[at] for fields in rows.values()]
        for name, at in zip(names, positions, strict=True)
    }
    return Cells(pd.DataFrame(columns, list(rows), dtype=object), delimiter)


def plain(name: str) -> str:
    """A header without its differences of case and spacing."""
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold()


def _read_text(path: Path, encoding: str) -> str:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        too_large = path.is_file() and path.stat().st_size > MAX_BYTES
        if too_large or len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise ValueError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB")
    try:
        return content.decode(encoding)
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding.removesuffix('-sig').upper()} text; save it as CSV UTF-8, "
            "or name its encoding, such as --encoding cp1252 or --encoding utf-16"
        ) from None
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}") from None


def _records(
    text: str, delimiter: str, *, strict: bool = False, after: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, with their line numbers, from beyond line `after`."""
    lines = islice(io.StringIO(text, newline=None), after, None)
    # The reader is strict about quotes, so spaces after a closing one must go first.
    tidied = (
        re.sub(rf'" +(?=[{delimiter}\n]|$)', '"', line)
        if '" ' in line and delimiter != " "
        else line
        for line in lines
    )
    reader = csv.reader(tidied, delimiter=delimiter, skipinitialspace=True, strict=strict)
    start = after + 1
    try:
        for fields in reader:
            if any(stripped := [field.strip() for field in fields]):
                yield after + reader.line_num, stripped
            start = after + reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"row {start} has a quotation mark out of place ({error})") from None


def _find_header(text: str, names: Sequence[str]) -> tuple[str, int, list[str]]:
    wanted = {plain(name) for name in names}
    opening = text[:1_000_000]
    candidates = [
        (delimiter, line, fields)
        for delimiter in DELIMITERS
        for line, fields in islice(_records(opening, delimiter), LINES_BEFORE_HEADER)
    ]
    if not candidates:
        raise ValueError("the table is empty")

    def merit(candidate: tuple[str, int, list[str]]) -> tuple[int, bool, bool]:
        """Spaces come last, since a title may well mention the columns."""
        delimiter, _, fields = candidate
        return len(wanted & set(map(plain, fields))), delimiter != " ", len(fields) > 1

    return max(candidates, key=merit)


def _position(name: str, header: list[str]) -> int:
    matches = [at for at, own in enumerate(header) if own == name]
    matches = matches or [at for at, own in enumerate(header) if plain(own) == plain(name)]
    if len(matches) > 1:
        raise ValueError(f"the table has more than one column {name!r}")
    if not matches:
        shown = ", ".join(repr(own[:40]) for own in header[:30] if own) + ", ..." * (
            len(header) > 30
        )
        raise ValueError(f"the table has no column {name!r}; its columns are {shown}")
    return matches[0]


def _has_row_names(
    text: str, delimiter: str, header: list[str], rows: dict[int, list[str]]
) -> bool:
    """R's write.table gives each row a name, and the names no header."""
    if any(len(fields) != len(header) + 1 for fields in rows.values()):
        return False
    if not any(fields[-1] for fields in rows.values()):  # a delimiter at the end of each line
        return False
    # Between commas, the extra field could as well come from a decimal comma. R quotes its names.
    return delimiter != "," or text.rstrip().splitlines()[-1].startswith('"')
