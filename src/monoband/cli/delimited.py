"""Finding the wanted columns in delimited text, as R, a spreadsheet or a person saved it.

Arrow reads the blocks that hold nothing but data. It knows no line numbers and lets a stray quote
swallow the rows below, so the other blocks are read row by row with the csv module.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TextIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from monoband.cli.cells import Cells, count_found, find_columns
from monoband.cli.layout import COMMENT, FOOTER, LETTER, ROWS_BEFORE_HEADER, Body
from monoband.cli.limits import check_shape
from monoband.tables.totals import SUMMARY_ROWS, check_no_total

DELIMITERS = ",;\t| "
BLOCK = 250_000  # characters; the first block settles the layout
LONGEST_RECORD = 4_000_000


class Record(NamedTuple):
    row: int
    line: str
    cells: list[str]
    delimiter: str
    last_row: int  # a later one if a quoted field has line breaks


def read_delimited(file: TextIO, names: Sequence[str]) -> Cells:
    """Return the named columns, which alone are kept as the file is read in blocks."""
    csv.field_size_limit(LONGEST_RECORD)
    header = _find_header(file, names)
    positions = find_columns(names, header.cells)
    table, body, shift = _read_body(file, header, positions)
    if others := [at - shift for at in body.columns_with_totals() if at - shift not in positions]:
        check_no_total(_read_body(file, header, others)[0])
    return Cells(table.set_axis(names, axis=1), header.delimiter)


def _read_body(
    file: TextIO, header: Record, positions: list[int]
) -> tuple[pd.DataFrame, Body, int]:
    """Return these columns, what was seen of the rows, and 1 if the rows have names or else 0."""
    body = Body(header.cells)
    parts: list[pa.Table] = []
    rows: list[pd.Index] = []
    row, pending, shift = header.last_row + 1, "", 0
    for block in _blocks(file, skip=header.last_row):
        may_be_plain = parts and not pending and not body.footer_row
        pending += block
        text = _with_standard_quotes(pending, header.delimiter)
        if may_be_plain and (part := _read_plain(header, positions, shift, text)):
            parts.append(part)
            rows.append(pd.RangeIndex(row, row + len(part)))
            last_lines = text.rsplit("\n", SUMMARY_ROWS + 1)[:-1][-SUMMARY_ROWS:]
            body.latest.extend(each.cells for each in _records(last_lines, 0, header.delimiter))
            row, pending = row + len(part), ""
        else:
            records, lines = _read_records(text, row, header, body)
            row, pending = row + lines, pending.split("\n", lines)[-1]
            if records:
                shift = shift if parts else int(_has_row_names(records, header))
                parts.append(_as_table(records, header, positions, shift))
                span = range(records[0].row, records[-1].row + 1)  # which takes no memory
                rows.append(
                    pd.Index(span if len(span) == len(records) else [each.row for each in records])
                )
        check_shape(row - header.last_row - 1, len(positions))
    if pending:
        raise _stray_quote(row)
    if not parts:
        raise ValueError("the table has a header but no rows")
    table = pa.concat_tables(parts).to_pandas(types_mapper=pd.ArrowDtype)
    return table.set_axis(rows[0].append(rows[1:])), body, shift


def _blocks(file: TextIO, skip: int = 0) -> Iterator[str]:
    """Yield whole lines, without the byte-order mark that each of several joined files brings."""
    file.seek(0)
    for _ in range(skip):
        file.readline()
    while block := file.read(BLOCK):
        if len(rest := file.readline(LONGEST_RECORD)) == LONGEST_RECORD:
            raise ValueError(f"the table has a line of over {LONGEST_RECORD:,} characters")
        if "\0" in (block := (block + rest).replace("\ufeff", "")):
            raise UnicodeError
        yield block if block.endswith("\n") else f"{block}\n"


def _with_standard_quotes(text: str, delimiter: str) -> str:
    """Return the text without spaces around quoted fields, and with "" for R's \\"."""
    if '"' not in text or not pc.match_substring_regex(text, r'[\\ ]"|" ').as_py():
        return text

    def standard(field: re.Match[str]) -> str:
        is_escaped = '"' in field[1].replace('""', "")
        return '"' + (field[1].replace('\\"', '""') if is_escaped else field[1]) + field[2].strip()

    padding = "" if delimiter == " " else " *"
    # A field with \" on one line, or else one with "", or else one with \" on several lines.
    inner = r'[^"\n]*(?:(?<=\\)"[^"\n]*)*|[^"]*(?:""[^"]*)*|[^"]*(?:(?<=\\)"[^"]*)*'
    end = rf'"{padding}(?= *[{delimiter}\n])|\Z'
    return re.sub(rf'(?<![^{delimiter}\n]){padding}"({inner})({end})', standard, text)


def _find_header(file: TextIO, names: Sequence[str]) -> Record:
    """Return the first line that holds all the names, which also settles the delimiter."""
    opening = next(_blocks(file), "")
    candidates = []
    for delimiter in DELIMITERS:
        lines = io.StringIO(_with_standard_quotes(opening, delimiter)).readlines()
        filled = (at for at, line in enumerate(lines) if line.strip(f'{DELIMITERS}"\n'))
        for at in islice(filled, ROWS_BEFORE_HEADER):
            with suppress(csv.Error):  # a title may have any quotes
                candidates.append(next(_records(lines[at:], at + 1, delimiter)))
    if not candidates:
        raise ValueError("the table is empty")

    def merit(header: Record) -> tuple[int, bool, bool, bool]:
        """Rank comments and spaces last, since a title may well mention the columns."""
        return (
            count_found(names, header.cells),
            header.delimiter != " ",
            not header.line.startswith(COMMENT),
            len(header.cells) > 1,
        )

    return max(candidates, key=merit)


def _records(lines: list[str], first_row: int, delimiter: str) -> Iterator[Record]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 0
    for cells in reader:
        if delimiter == " " and lines[reader.line_num - 1].endswith(" \n"):
            cells.pop()  # spaces at the end only line up the columns
        cells = [cell.strip() for cell in cells]
        last_row = first_row + reader.line_num - 1
        yield Record(first_row + start, lines[start], cells, delimiter, last_row)
        start = reader.line_num


def _read_records(text: str, row: int, header: Record, body: Body) -> tuple[list[Record], int]:
    """Return the rows of data up to any quote that stays open, and how many lines that took."""
    lines = io.StringIO(text).readlines()
    records, done = [], 0
    while done < len(lines):
        try:
            for record in _records(lines[done:], row + done, header.delimiter):
                done = record.last_row - row + 1
                is_note = _is_note(record, header, body)
                if body.keeps(record.row, [record.line.lstrip('" ')] if is_note else record.cells):
                    records.append(record)
        except csv.Error as error:
            if not body.keeps(row + done, [lines[done]]):  # a note may have any quotes
                done += 1
            elif "end of data" in str(error):
                break
            else:
                raise _stray_quote(row + done) from None
    return records, done


def _is_note(record: Record, header: Record, body: Body) -> bool:
    """Return whether a record is a note in which the delimiters are punctuation."""
    first = record.line if header.delimiter == " " else "".join(record.cells[:1])
    is_marked = bool(first.lstrip().startswith(COMMENT) or FOOTER.match(first.lstrip()))
    if not (is_marked or body.footer_row):
        return False
    if header.delimiter == " ":
        return is_marked or bool(re.search(f"{LETTER}:|(?:{LETTER}+ ){{3}}", record.line))
    punctuation = f"{header.delimiter} "
    is_spaced = punctuation in re.sub('"[^"]*("|$)', "", record.line)
    is_misshapen = not _width(header) <= len(record.cells) <= len(header.cells) + 1
    return (is_spaced and punctuation not in header.line) or (is_marked and is_misshapen)


def _read_plain(header: Record, positions: list[int], shift: int, text: str) -> pa.Table | None:
    """Return the columns in use if each line is a row of data with all its fields, or else None."""
    delimiter, name = header.delimiter, re.escape(next(filter(None, header.cells)))
    if delimiter == " " and "  " in f" {text}".replace("\n", " "):  # lined-up columns
        if '"' in text:
            return None
        text = re.sub("  +", " ", text).replace("\n ", "\n").replace(" \n", "\n").lstrip(" ")
    content = pa.scalar(f"\n{text}")
    no_data = rf'\n[{delimiter}"\pZ\pC]*(?:\n|{COMMENT}|{FOOTER.pattern}|{name}\W)'
    well_quoted = rf'^(?:(?:"(?:[^"\n]|"")*"|[^"{delimiter}\n]*)[{delimiter}\n])*$'
    if pc.match_substring_regex(content, no_data).as_py():
        return None
    if '"' in text and not pc.match_substring_regex(content, well_quoted).as_py():
        return None
    fields = [str(at) for at in range(len(header.cells) + shift)]
    wanted = dict.fromkeys((fields[at + shift] for at in positions), pa.large_string())
    try:
        return arrow_csv.read_csv(
            pa.py_buffer(text.encode()),
            arrow_csv.ReadOptions(column_names=fields, use_threads=False),
            arrow_csv.ParseOptions(delimiter=delimiter),
            arrow_csv.ConvertOptions(column_types=wanted, include_columns=list(wanted)),
        )
    except pa.ArrowInvalid:
        return None


def _has_row_names(records: list[Record], header: Record) -> bool:
    """Return whether the rows start with names that have no header, as from R's write.table."""
    count = len(header.cells)

    def is_longer(record: Record) -> bool:
        """Return whether it has one field more, which if empty may show only as a spare space."""
        has_gaps = header.delimiter == " " and "  " not in header.line and record.line[0] != " "
        spaces = re.sub('"[^"]*"', "", record.line).count(" ")
        return len(record.cells) == count + 1 or (has_gaps and spaces == count)

    longer = list(filter(is_longer, records))
    if len(longer) < len(records) / 2:
        return False
    are_quoted = all(record.line.lstrip().startswith('"') for record in longer)
    if not are_quoted and len({record.cells[0] for record in longer}) < len(longer):
        return False
    ends_in_a_value = any(_goes_on(record, count) for record in longer)
    if ends_in_a_value and (are_quoted or not _may_be_split(longer, header.delimiter)):
        return True
    raise ValueError(
        f"row {longer[0].row} has {count + 1} fields and the header {count}, so either it starts "
        "with a row name or it has a spare delimiter; give the row names a header, or remove the "
        "delimiter (in R, write with row.names = FALSE)"
    )


def _may_be_split(records: list[Record], delimiter: str) -> bool:
    """Return whether an extra field could come from a decimal comma, or a label of two words."""
    if delimiter != " ":
        return delimiter == ","
    are_numbered = all(each.cells[0] == str(at) for at, each in enumerate(records, start=1))
    return not are_numbered and all(re.search(f"{LETTER} +{LETTER}", each.line) for each in records)


def _as_table(records: list[Record], header: Record, positions: list[int], shift: int) -> pa.Table:
    fewest, most = _width(header) + shift, len(header.cells) + shift
    for record in records:
        if len(record.cells) < fewest or _goes_on(record, most):
            raise ValueError(
                f"row {record.row} has {len(record.cells)} fields, but the header has "
                f"{len(header.cells)}" + " and the other rows also have a row name" * shift
            )
        record.cells.extend([""] * (most - len(record.cells)))
    columns = {str(at + shift): [each.cells[at + shift] for each in records] for at in positions}
    return pa.table(columns, pa.schema(dict.fromkeys(columns, pa.large_string())))


def _goes_on(record: Record, count: int) -> bool:
    """Return whether it has more than so many fields, apart from spare delimiters at its end."""
    spare = record.cells[count:]
    return bool(spare) and (any(spare) or record.line.endswith('"\n'))


def _width(header: Record) -> int:
    """Return how many fields a row needs: all but the nameless ones at the end."""
    return max(number for number, name in enumerate(header.cells, start=1) if name)


def _stray_quote(row: int) -> ValueError:
    return ValueError(f"row {row} has a quotation mark out of place")
