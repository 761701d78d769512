"""The distribution function of residuals, which is read once for every row and threshold."""

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled

# So many steps stay in the processor's cache. The weighted residuals make up for the coarseness.
MOST_STEPS, BINS_PER_VALUE = 8192, 2
# How many values are compared with a point, from the start of its bin.
LOOK_AHEAD = 4


class EmpiricalCDF:
    """Equal bins nearly always save the search, so the time does not grow with the sample."""

    def __init__(self, values: Floats, weights: Floats) -> None:
        order, count = np.argsort(values), min(len(values), MOST_STEPS)
        kept = np.arange(1, count + 1) * len(values) // count - 1
        steps = values[order[kept]]
        self.padded = np.concatenate([[-np.inf], steps, np.full(LOOK_AHEAD, np.inf)])
        self.shares = np.append(0, np.cumsum(weights[order])[kept] / weights.sum())
        edges = np.linspace(steps[0], steps[-1], BINS_PER_VALUE * count + 1)
        self.below_edge = np.searchsorted(self.padded[1:], edges).astype(np.uint32)

    def __call__(self, points: Floats) -> Floats:
        shares = _shares_up_to(points.ravel(), self.padded, self.shares, self.below_edge)
        return shares.reshape(points.shape)


@compiled
def _shares_up_to(points: Floats, padded: Floats, by_count: Floats, below_edge: Integers) -> Floats:
    size, bins = len(padded) - 1 - LOOK_AHEAD, len(below_edge) - 1
    lowest, highest = padded[1], padded[size]
    shares = np.empty(len(points))
    for index, point in enumerate(points):
        if not lowest <= point < highest:
            shares[index] = point >= highest
            continue
        position = (point - lowest) / (highest - lowest) * bins
        count = start = np.int64(below_edge[int(position) if position < bins else bins])
        for step in range(1, LOOK_AHEAD + 1):
            count += padded[start + step] <= point
        if not padded[count] <= point < padded[count + 1]:  # the bin is crowded
            count = np.searchsorted(padded, point, "right") - 1
        shares[index] = by_count[count]
    return shares
