"""Finding the wanted columns in delimited text, as R, a spreadsheet or a person saved it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple, TextIO

import pandas as pd

from monoband.cli.cells import (
    COMMENT,
    FOOTER,
    ROWS_BEFORE_HEADER,
    TEXT,
    Cells,
    count_found,
    find_columns,
)
from monoband.cli.limits import check_shape
from monoband.cli.records import outline

DELIMITERS = ",;\t| "
LETTER = "[A-Za-zÀ-\uffff]"  # Arrow's \w knows only ASCII
BLOCK = 1_000_000  # characters; the first block settles the layout


class Header(NamedTuple):
    delimiter: str
    line: int
    text: str
    names: list[str]

    @property
    def width(self) -> int:
        """Without the nameless fields at the end, which a row may leave out."""
        return max(number for number, name in enumerate(self.names, start=1) if name)


def read_delimited(file: TextIO, names: Sequence[str]) -> Cells:
    """Go through the file in blocks, and keep only the named columns."""
    _check_text(file, len(names))
    header = _find_header(file, names)
    positions = find_columns(names, header.names)
    blocks = _data_rows(outline(_blocks(file), header.delimiter), header)
    if (opening := next(blocks, None)) is None:
        raise ValueError("the table has a header but no rows")
    shift = int(_has_row_names(opening, header))
    columns = []
    for rows in chain([opening], blocks):
        _check_rows(rows, header, shift)
        columns.append(_parse(rows, header.delimiter, [at + shift for at in positions]))
    return Cells(pd.concat(columns).set_axis(names, axis=1), header.delimiter)


def _blocks(file: TextIO) -> Iterator[str]:
    file.seek(0)
    return iter(partial(file.read, BLOCK), "")


def _check_text(file: TextIO, columns_in_use: int) -> None:
    """A quick first pass, so that a refusal does not wait for the parser."""
    lines = 0
    for block in _blocks(file):
        if "\0" in block:  # pandas would cut the field short there
            raise UnicodeError
        lines += block.count("\n")
        check_shape(lines - 1, columns_in_use)


def _find_header(file: TextIO, names: Sequence[str]) -> Header:
    """The header is the first line that holds all the names, which also settles the delimiter."""
    opening = next(_blocks(file), "\n")
    candidates = []
    for delimiter in DELIMITERS:
        records = next(outline([opening], delimiter))
        for line, text in records["text"].head(ROWS_BEFORE_HEADER).items():
            with suppress(csv.Error):  # a field too long to be a name
                fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
                candidates.append(Header(delimiter, line, text, [own.strip() for own in fields]))
    if not candidates:
        raise ValueError("the table is empty")

    def merit(header: Header) -> tuple[int, bool, bool, bool]:
        """Comments and spaces come last, since a title may well mention the columns."""
        return (
            count_found(names, header.names),
            header.delimiter != " ",
            not header.text.startswith(COMMENT),
            len(header.names) > 1,
        )

    return max(candidates, key=merit)


def _data_rows(blocks: Iterable[pd.DataFrame], header: Header) -> Iterator[pd.DataFrame]:
    """The records below the header, without comments, repeats of the header, and a footer."""
    footer = None
    for rows in blocks:
        is_header = rows["text"].str.lstrip("\ufeff") == header.text
        rows = rows[(rows.index > header.line) & ~is_header]
        is_prose = _is_prose(rows, header)
        is_misshapen = ~rows["fields"].between(header.width, len(header.names) + 1)
        remarks = rows["text"][is_prose | is_misshapen]
        if header.delimiter != " ":  # there, quotes mark a label
            remarks = remarks.str.lstrip('"')
        rows = rows.drop(remarks.index[remarks.str.startswith(COMMENT)])
        footer = footer or next(iter(remarks.index[remarks.str.match(FOOTER)]), None)
        if footer:
            rows, below = rows.loc[: footer - 1], rows.loc[footer + 1 :]
            wording = f"{LETTER}:|(?:{LETTER}+ ){{3}}" if header.delimiter == " " else LETTER
            is_note = is_prose[below.index] & below["text"].str.contains(wording).astype(bool)
            if not is_note.all():
                raise ValueError(
                    f"row {below.index[~is_note][0]} looks like data, but is below the note in "
                    f"row {footer}; remove the note"
                )
        if len(rows):
            yield rows


def _is_prose(rows: pd.DataFrame, header: Header) -> pd.Series:
    """Whether any delimiters in a record could be the punctuation of a sentence."""
    if header.delimiter == " ":
        return pd.Series(True, rows.index)
    punctuation = f"{header.delimiter} "
    is_spaced = rows["skeleton"].str.contains(punctuation, regex=False).astype(bool)
    return (rows["filled"] == 1) | (is_spaced & (punctuation not in header.text))


def _has_row_names(rows: pd.DataFrame, header: Header) -> bool:
    """R's write.table gives each row a name, and the names no header."""
    count = len(header.names)
    is_longer = rows["fields"] == count + 1
    if header.delimiter == " ":  # there, an empty field shows only as a spare space
        has_gap = (rows["skeleton"].str.count(" ") == count) & ~rows["skeleton"].str.startswith(" ")
        is_longer |= has_gap.astype(bool) & ("  " not in header.text)
    is_longer &= ~rows["stray_quote"]
    if is_longer.mean() < 0.5:
        return False
    longer = rows[is_longer]
    are_quoted = longer["text"].str.startswith('"').all()
    firsts = _parse(longer, header.delimiter, [0])[0]
    if not (are_quoted or firsts.is_unique):
        return False
    ends_in_a_value = (longer["filled"] > count).any()
    if ends_in_a_value and (are_quoted or not _may_be_split(longer, firsts, header.delimiter)):
        return True
    raise ValueError(
        f"row {longer.index[0]} has {count + 1} fields and the header {count}, so either it starts "
        "with a row name or it has a spare delimiter; give the row names a header, or remove the "
        "delimiter (in R, write with row.names = FALSE)"
    )


def _may_be_split(rows: pd.DataFrame, firsts: pd.Series, delimiter: str) -> bool:
    """Whether an extra field could come from a decimal comma, or from a label of two words."""
    if delimiter != " ":
        return delimiter == ","
    are_row_numbers = firsts.tolist() == [str(number + 1) for number in range(len(firsts))]
    return not are_row_numbers and rows["skeleton"].str.contains(f"{LETTER} +{LETTER}").all()


def _check_rows(rows: pd.DataFrame, header: Header, shift: int) -> None:
    is_short = rows["fields"] - shift < header.width
    is_long = rows["filled"] - shift > len(header.names)
    for row in rows[rows["stray_quote"] | is_short | is_long].head(1).itertuples():
        if row.stray_quote:
            raise ValueError(f"row {row.Index} has a quotation mark out of place")
        raise ValueError(
            f"row {row.Index} has {row.fields} fields, but the header has {len(header.names)}"
            + " and the other rows also have a row name" * shift
        )


def _parse(rows: pd.DataFrame, delimiter: str, positions: list[int]) -> pd.DataFrame:
    table = pd.read_csv(
        io.StringIO("\n".join(rows["text"].to_numpy(object))),
        sep=delimiter,
        names=range(rows["fields"].max()),
        usecols=positions,
        dtype=object,
        na_filter=False,
        skipinitialspace=True,
        low_memory=False,
    )
    cells = table[positions].astype(TEXT).set_axis(rows.index)
    return cells.apply(lambda column: column.str.replace("\r", "\n", regex=False))
