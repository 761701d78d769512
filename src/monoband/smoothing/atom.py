"""A value at one end of a column that is a level of its own, such as a dose of zero."""

import math

import numpy as np

from monoband.arrays import Flags, Floats

ATOM_SHARE = 0.1
# With the other rows on the unit interval, an atom's lie at ± this, out of any kernel's reach.
APART = 1e12


def find_atom(x: Floats) -> float:
    """The end with a tenth of the rows, and three times as many as any other value; or NaN."""
    values, counts = np.unique(x, return_counts=True)
    end = 0 if counts[0] >= counts[-1] else -1
    crowded = counts[end] >= max(ATOM_SHARE * len(x), 3 * np.delete(counts, end).max())
    return float(values[end]) if crowded else math.nan


def is_apart(u: Floats) -> Flags:
    return np.abs(u) == APART
