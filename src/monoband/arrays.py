"""The array types that the package passes around, and how users' arrays become them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from monoband.limits import check_size

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]
Seed = int | np.random.SeedSequence | np.random.Generator | None


def real_array(values: ArrayLike, name: str, *, is_grid: bool = True) -> Floats:
    """Return double-precision numbers, with NaN for whatever is missing or masked."""
    try:
        array = np.ma.asanyarray(values) if isinstance(values, list | tuple) else values
        array = np.asanyarray(array)
    except ValueError:
        raise ValueError(f"{name} must be a rectangular array of numbers") from None
    if is_grid:
        check_size(array.size)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype.name}")
    if hasattr(values, "isna") and array.dtype == object:  # pandas has markers of its own
        array = np.where(values.isna(), np.nan, array)
    try:
        return np.asarray(np.ma.filled(array.astype(float, copy=False), np.nan))
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None


def labels_of(values: Any) -> Sequence[Any]:
    """Return the index of a pandas Series, the index and columns of a DataFrame, or nothing."""
    return getattr(values, "axes", ())


def with_levels_of(labels: Any, other: Any) -> Any:
    """Return a MultiIndex with its levels in the other's order, if they have the same names."""
    names = set(labels.names)
    are_same = names == set(other.names) and len(names - {None}) == labels.nlevels == other.nlevels
    return labels.reorder_levels(other.names) if are_same and labels.nlevels > 1 else labels


def align(values: Any, labels: Sequence[Any], pair: str) -> Any:
    """Return labelled values in the order of `labels`. `pair` names both sides, for an error."""
    for axis, (own, wanted) in enumerate(zip(labels_of(values), labels, strict=False)):
        own = with_levels_of(own, wanted)
        if own.equals(wanted):
            continue
        repeated = own.has_duplicates or wanted.has_duplicates
        if len(own) != len(wanted) or repeated or not wanted.isin(own).all():
            raise ValueError(f"{pair} have different labels")
        values = values.take(own.get_indexer(wanted), axis=axis)
    return values


def evenly(count: int, most: int) -> Integers:
    """Return all positions up to `count`, or `most` of them from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
