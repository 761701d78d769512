"""Reading a settled column as numbers, or as the levels of a factor."""

import pandas as pd

from monoband.arrays import Floats

FEW_LEVELS = 10


class NotAFactor(ValueError):
    """Text that looks like a quantity. Making it a Categorical says that it is a factor."""


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "biuf"


def numbers(column: pd.Series) -> Floats:
    """Return the column as floats. Categories that are numbers count as those numbers."""
    categorical = isinstance(column.dtype, pd.CategoricalDtype)
    if is_numeric(column.cat.categories if categorical else column) or column.empty:
        return column.to_numpy(float)
    if column.dtype.kind in "mM":
        found = "dates or times; turn them into days, say"
    else:
        words = column[pd.to_numeric(column.astype(str), errors="coerce").isna()]
        odd = words if len(words) else column
        found = f"{odd.iloc[0]!r} in row {odd.index[0]}"
    raise ValueError(f"column {column.name!r} must hold numbers, but has {found}")


def distinct_labels(column: pd.Series) -> pd.CategoricalDtype:
    """Return the labels that occur: in the order of a Categorical, and otherwise sorted."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.remove_unused_categories().dtype
    try:
        labels = pd.Categorical(column).categories
    except TypeError:
        raise ValueError(f"column {column.name!r} holds neither numbers nor labels") from None
    if labels.dtype == object and (alike := labels.map(str).duplicated()).any():
        raise ValueError(
            f"column {column.name!r} has {labels[alike][0]} both as a number and as text"
        )
    return pd.CategoricalDtype(labels)


def as_factor(column: pd.Series, levels: pd.CategoricalDtype) -> pd.Series:
    codes, labels = pd.factorize(column)
    known = {level: code for code, level in enumerate(levels.categories)}
    for label in labels.tolist():
        if label not in known:
            raise ValueError(
                f"column {column.name!r} has {label!r}, which is not among the fit's levels: "
                f"{listing(levels.categories)}"
            )
    codes = pd.Index([known[label] for label in labels.tolist()], dtype=int)[codes]
    return pd.Series(pd.Categorical.from_codes(codes, dtype=levels), column.index, name=column.name)


def check_factor(column: pd.Series, most_levels: int) -> None:
    """Refuse as a factor what has too many levels, or is more likely a quantity."""
    levels = distinct_labels(column).categories
    if len(levels) > most_levels or len(levels) == len(column) > FEW_LEVELS:
        raise ValueError(
            f"column {column.name!r} has {len(levels):,} distinct values in {len(column):,} rows, "
            f"too many for a factor (at most {most_levels})"
        )
    if len(levels) <= FEW_LEVELS or is_numeric(column) or column.dtype == "category":
        return
    if column.dtype.kind in "mM" or levels.astype(str).str.fullmatch(r"[-+\d.,/: ]+").mean() > 0.9:
        raise NotAFactor(
            f"column {column.name!r} holds dates or numbers as text, such as {str(levels[0])!r}; "
            "turn it into numbers or, if it is a factor, into a Categorical"
        )


def listing(labels: pd.Index) -> str:
    return ", ".join(map(repr, labels[:FEW_LEVELS].tolist())) + ", ..." * (len(labels) > FEW_LEVELS)
