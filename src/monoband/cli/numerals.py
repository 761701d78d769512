"""Numbers written as text, with a decimal point or comma, and no guess where it could be either."""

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


def is_number(text: pd.Series, mark: str) -> pd.Series:
    return text.str.contains(PATTERNS[mark]).astype(bool)


def possible_marks(text: pd.Series) -> set[str]:
    """The decimal marks under which every entry is a number."""
    entries = without_gaps(text)
    return {mark for mark in PATTERNS if is_number(entries, mark).all()}


def to_numbers(text: pd.Series, marks: set[str], delimiter: str | None) -> pd.Series:
    text = without_gaps(text)
    if len(marks) > 1:
        # 1.250 is taken as a decimal unless semicolons, or a 750 beside it, suggest otherwise.
        doubtful = "[,.]" if delimiter == ";" or text.str.contains(r"^\d{3}$").any() else ","
        if len(unclear := text[text.str.contains(doubtful)]):
            raise ValueError(
                f"column {text.name!r} has {unclear.iloc[0]!r} in row {unclear.index[0]}, which "
                "could be a decimal or thousands; pass --decimal point or --decimal comma"
            )
    mark, grouping = ".," if "point" in marks else ",."
    text = text.str.replace(f"[{grouping}{GROUPING}]", "", regex=True)
    text = text.str.replace(mark, ".", regex=False).str.replace("−", "-", regex=False)
    return pd.Series(pa.array(text).cast(pa.float64()).to_numpy(zero_copy_only=False), text.index)
