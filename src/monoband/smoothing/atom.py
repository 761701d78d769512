"""A value at one end of a column that is a level of its own, such as a dose of zero."""

import math

import numpy as np

from monoband.arrays import Flags, Floats

ATOM_SHARE, NEXT_VALUES = 0.1, 3
# With the other rows on the unit interval, an atom's lie at ± this, out of any kernel's reach.
APART = 1e12


def find_atom(x: Floats) -> float:
    """An end with a tenth of the rows, and over twice as many as each value near it; or NaN."""
    values, counts = np.unique(x, return_counts=True)
    ends = [(values[0], counts), (values[-1], counts[::-1])]
    for value, inward in sorted(ends, key=lambda end: -end[1][0]):
        if inward[0] >= max(ATOM_SHARE * len(x), 2 * inward[1 : 1 + NEXT_VALUES].max() + 1):
            return float(value)
    return math.nan


def is_apart(u: Floats) -> Flags:
    return np.abs(u) == APART
