"""Making numbers equal where only rounding sets them apart, as it does 6.3 − 6.0 and 0.3."""

import numpy as np

from monoband.arrays import Floats

# A difference keeps the rounding error of its terms, which may be a million times its own size.
SHARE_OF_SCALE = 1e-9
SHARE_OF_VALUE = 1e-14
LARGEST_SCALE = 1000
# One size is clearly of another order than a second if it is this many times as large.
CLEAR_GAP = 100


def settle_ties(values: Floats) -> Floats:
    """Return the values with those that differ only by rounding made equal, as short decimals.

    A value that ties with no other stays as it is, unless the whole column holds short decimals.
    """
    distinct = np.unique(values)
    if not distinct.size:
        return values
    tolerance = _tolerance(distinct)
    firsts = np.flatnonzero(np.diff(distinct, prepend=-np.inf) > tolerance)
    sizes = np.diff(firsts, append=len(distinct))
    centres, allowed = distinct[firsts + sizes // 2], tolerance[firsts]
    decimals = _rounded(centres, CLEAR_GAP * allowed)
    is_decimal = np.abs(decimals - centres) <= allowed
    is_decimal &= (sizes > 1) | (decimals == 0) | is_decimal.all()
    # Values that are merely dense can form a chain of small gaps, which is no tie.
    is_tie = distinct[firsts + sizes - 1] - distinct[firsts] <= allowed
    settled = np.where(
        is_tie.repeat(sizes), np.where(is_decimal, decimals, centres).repeat(sizes), distinct
    )
    return values if (settled == distinct).all() else settled[np.searchsorted(distinct, values)]


def settle_points(points: Floats) -> Floats:
    """Return the points with near ties made exact, or unchanged if no two of them tie."""
    settled = settle_ties(points)
    has_ties = settled is not points and len(np.unique(settled)) < len(np.unique(points))
    return settled if has_ties else points


def onto(values: Floats, points: Floats) -> Floats:
    """Return the points, each replaced by any value from which it differs only by rounding."""
    distinct = np.unique(values)
    above = np.minimum(np.searchsorted(distinct, points), len(distinct) - 1)
    below = np.maximum(above - 1, 0)
    nearest = np.where(points - distinct[below] < distinct[above] - points, below, above)
    is_tied = np.abs(points - distinct[nearest]) <= _tolerance(distinct)[nearest]
    return np.where(is_tied, distinct[nearest], points)


def _tolerance(distinct: Floats) -> Floats:
    """Return how far rounding may have moved each of a column's sorted, distinct values."""
    sizes, quarter = np.abs(distinct), (len(distinct) + 1) // 4
    # The largest value would be the natural scale, but it may be an outlier or a far origin.
    scale = max(min(sizes.max(), 1), distinct[-1 - quarter] - distinct[quarter])
    absolute = SHARE_OF_SCALE * min(scale, LARGEST_SCALE)
    if _spans_decades(distinct, absolute):
        absolute = 0
    return np.maximum(SHARE_OF_VALUE * sizes, absolute).clip(max=0.25)  # whole numbers stay apart


def _spans_decades(distinct: Floats, tolerance: float) -> bool:
    """Return whether the values near zero are real, as small p-values are.

    Rounding errors around zero have either sign, or stand beside true zeros and are of one size.
    """
    small = distinct[(distinct > 0) & (distinct <= CLEAR_GAP * tolerance)]
    if not small.size or distinct[0] < 0:
        return False
    return bool(distinct[0] > 0 or small[-1] >= CLEAR_GAP * small[0])


def _rounded(values: Floats, steps: Floats) -> Floats:
    """Round each value to the first power of ten that is at least its step, and at most 1."""
    # Powers of ten are exact up to 1e22, so the result is the number that its digits denote.
    scale = 10.0 ** np.floor(-np.log10(steps.clip(1e-22, 1)))
    return np.where(steps < 1e-22, values, np.rint(values * scale) / scale) + 0.0
