"""A value at one end of a column that is a level of its own, such as a dose of zero."""

import math

import numpy as np

from monoband.arrays import Flags, Floats, Integers

FEWEST_ROWS, NEXT_VALUES = 10, 3
# With the other rows on the unit interval, an atom's lie at ± this, out of any kernel's reach.
APART = 1e12


def find_atom(x: Floats, clusters: Integers | None) -> float:
    """An end whose rows far outnumber those of each value near it; or NaN.

    A cluster's rows at one value count once, so that one large cluster is no atom.
    """
    if clusters is not None:
        x = np.unique(np.column_stack([x, clusters]), axis=0)[:, 0]
    values, counts = np.unique(x, return_counts=True)
    ends = [(values[0], counts), (values[-1], counts[::-1])]
    for value, inward in sorted(ends, key=lambda end: -end[1][0]):
        beside = inward[1 : 1 + NEXT_VALUES].max()
        if inward[0] >= max(min(FEWEST_ROWS, len(x) / 10), 2 * beside + 3 * math.sqrt(beside)):
            return float(value)
    return math.nan


def is_apart(u: Floats) -> Flags:
    return np.abs(u) == APART
