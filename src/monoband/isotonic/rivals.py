"""Two other monotone corrections (Westling, van der Laan and Carone, section 1.3)."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from monoband.arrays import Floats
from monoband.isotonic.inputs import Direction
from monoband.isotonic.order import map_increasing, running_maximum, running_minimum

# Each further axis multiplies the number of orders: 6 axes have 720.
MAX_REARRANGED_AXES = 6


def rearrange(values: Floats, directions: Sequence[Direction]) -> Floats:
    """Sort along each ordered axis in turn, and average over all orders of the axes."""
    if np.isnan(values).any():
        raise ValueError("rearrangement cannot handle missing cells; use method='projection'")
    axes = sum(way is not None and n > 1 for way, n in zip(directions, values.shape, strict=True))
    if axes > MAX_REARRANGED_AXES:
        raise ValueError(
            f"rearrangement takes at most {MAX_REARRANGED_AXES} ordered axes, not {axes}"
        )
    return map_increasing(_mean_of_sorts, directions, values)


def envelope(values: Floats, directions: Sequence[Direction]) -> Floats:
    """Return the mean of the running maximum from below and the running minimum from above."""
    middle = running_maximum(values, directions) / 2 + running_minimum(values, directions) / 2
    return np.where(np.isnan(values), np.nan, middle)


def _mean_of_sorts(stack: Floats) -> Floats:
    orders = list(permutations(range(1, stack.ndim)))
    mean = np.zeros(stack.shape)
    for order in orders:
        ordered = stack
        for axis in order:
            ordered = np.sort(ordered, axis)
        mean += ordered / len(orders)
    return mean
