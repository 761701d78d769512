"""What the readers share: how a column is found by its name, and what they return."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

TEXT = pd.ArrowDtype(pa.large_string())


class Cells(NamedTuple):
    """The columns in use, indexed by the row numbers that messages give."""

    table: pd.DataFrame
    delimiter: str | None = None
    typed: bool = False  # whether the format gives each column a type, so that text is just text
    order_lost: Collection[str] = ()  # columns that were ordered in a way that the file omits


def numbered(table: pd.DataFrame, order_lost: Collection[str] = ()) -> Cells:
    """Return the cells of a format with typed columns, with the rows numbered from 1."""
    if table.empty:
        raise ValueError("the table has a header but no rows")
    return Cells(table.set_axis(range(1, len(table) + 1)), typed=True, order_lost=order_lost)


def plain(name: str) -> str:
    """Return a header without its differences of case and spacing."""
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold()


def count_found(names: Sequence[str], header: Sequence[str]) -> int:
    own = set(map(plain, header))
    return sum(plain(name) in own for name in names)


def find_columns(names: Sequence[str], header: Sequence[str]) -> list[int]:
    positions = [_position(name, header) for name in names]
    for name, position in zip(names, positions, strict=True):
        if positions.count(position) > 1:
            raise ValueError(f"column {name!r} is used in more than one role")
    return positions


def listing(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:30] if name)
    return f"{shown}, ..." if len(names) > 30 else shown


def _position(name: str, header: Sequence[str]) -> int:
    matches = [at for at, own in enumerate(header) if own == name]
    matches = matches or [at for at, own in enumerate(header) if plain(own) == plain(name)]
    if len(matches) > 1:
        raise ValueError(f"the table has more than one column {name!r}")
    if not matches:
        raise ValueError(f"the table has no column {name!r}; its columns are {listing(header)}")
    return matches[0]
