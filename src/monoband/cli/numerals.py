"""Numbers written as text, with a decimal point or comma, and no guess where it could be either."""

from collections.abc import Collection
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

# These could be labels, and mean missing only among numbers.
MISSING_NUMBER = [".", "-", "–", "—", "na", "null", "n.a."]
GROUPING = " '’\xa0\u202f"


def _pattern(mark: str, grouping: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping}{GROUPING}]\d{{3}})+)"
    return rf"^[-+−]?(?:(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?|(?i:inf))$"


PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


def without_gaps(text: pd.Series) -> pd.Series:
    return text[~text.str.lower().isin(MISSING_NUMBER)]


def without_codes(values: pd.Series, missing: Collection[str]) -> pd.Series:
    """Return the values with NaN for each missing code, however it is written: -99 or -99.0."""
    codes = pd.to_numeric(pd.Series(list(missing)), errors="coerce").dropna()
    if values.dtype.kind == "f":  # in the column's own precision
        codes = codes.astype(values.dtype)
    return values.mask(values.isin(codes)) if len(codes) and values.dtype.kind != "b" else values


def is_number(text: pd.Series, mark: str) -> pd.Series:
    return text.str.contains(PATTERNS[mark]).astype(bool)


def readings(text: pd.Series) -> dict[str, pd.Series]:
    """Return the entries as numbers, under each decimal mark that makes numbers of them all."""
    found = {mark: _read(text, mark) for mark in PATTERNS}
    return {mark: values for mark, values in found.items() if values is not None}


def check_not_in_doubt(text: pd.Series, delimiter: str | None) -> None:
    """Refuse 1,250 as ambiguous, and 1.250 too if semicolons or a 750 suggest thousands."""
    text = without_gaps(text)
    doubtful = "[,.]" if delimiter == ";" or text.str.contains(r"^\d{3}$").any() else ","
    if len(unclear := text[text.str.contains(doubtful)]):
        raise ValueError(
            f"column {text.name!r} has {unclear.iloc[0]!r} in row {unclear.index[0]}, which "
            "could be a decimal or thousands; pass --decimal point or --decimal comma"
        )


def _read(text: pd.Series, mark: str) -> pd.Series | None:
    """Return the entries as numbers with this decimal mark, or None if some entry is not one."""
    if not is_number(without_gaps(text.head(1000)), mark).all():
        return None
    if mark == "point" or not text.str.contains(".", regex=False).any():
        with suppress(pa.ArrowInvalid):
            return _plain_numbers(text if mark == "point" else text.str.replace(",", "."))
    if not is_number(text := without_gaps(text), mark).all():
        return None
    grouping = "," if mark == "point" else "."
    text = text.str.replace(f"[{grouping}{GROUPING}]", "", regex=True)
    return _as_floats(text.str.replace(",", ".").str.replace("−", "-"))


def _plain_numbers(text: pd.Series) -> pd.Series:
    """Return the numbers as Arrow reads them, in a fraction of the time that the patterns take."""
    if not np.isfinite(values := _as_floats(text)).all():  # from words such as "infinity"
        raise pa.ArrowInvalid
    return values


def _as_floats(text: pd.Series) -> pd.Series:
    return pd.Series(np.asarray(pa.array(text).cast(pa.float64())), text.index, name=text.name)
