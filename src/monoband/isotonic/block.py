"""The relaxed isotonic estimator of Fokianos, Leucht and Neumann (2020).

The projection at a cell is a max-min of averages over upper and lower sets. This takes boxes
alone, for which the max-min and the min-max differ, and gives the mean of the two.
"""

import math
from collections.abc import Sequence

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled, inlined
from monoband.isotonic.inputs import Direction, check_weights
from monoband.isotonic.order import map_increasing
from monoband.isotonic.projection import project

# The work is the square of the cells that share an order. This many take a few seconds.
MAX_BLOCK_CELLS = 30_000


def block(values: Floats, weights: Floats | None, directions: Sequence[Direction]) -> Floats:
    """Return the block estimate. NaN marks a missing cell, which stays missing."""
    is_known = ~np.isnan(values)
    masses = check_weights(is_known * 1.0 if weights is None else weights, values)
    assert masses is not None
    if not masses[is_known].all():
        raise ValueError("the block estimator needs positive weights; make such cells missing")
    lengths = [n for way, n in zip(directions, values.shape, strict=True) if way is not None]
    if sum(n > 1 for n in lengths) <= 1:  # on a line, every such set is a box
        return project(values, weights=weights, increasing=list(directions), nan_policy="omit")
    if (size := math.sqrt(values.size * math.prod(lengths))) > MAX_BLOCK_CELLS:
        raise ValueError(
            f"the block estimator takes at most {MAX_BLOCK_CELLS:,} cells, and this grid is as "
            f"much work as {size:,.0f}; use a coarser grid, or method='projection'"
        )
    masses /= masses.max()  # so that their sum cannot overflow
    return map_increasing(_mean_of_both, directions, values, masses / masses.sum())


def _mean_of_both(stack: Floats, weights: Floats) -> Floats:
    result, shape = np.empty(stack.shape), np.array(stack.shape[1:])
    for number, (values, masses) in enumerate(zip(stack, weights, strict=True)):
        totals, masses = np.nan_to_num(values * masses).ravel(), masses.flatten()
        lower = _max_min(totals, masses, shape)
        # Turning every axis round, and the sign, makes the min-max a max-min.
        upper = -_max_min(-totals[::-1], masses[::-1].copy(), shape)[::-1]
        result[number] = (lower / 2 + upper / 2).reshape(values.shape) + 0 * values
    return result


@compiled
def _max_min(totals: Floats, weights: Floats, shape: Integers) -> Floats:
    """Return each cell's largest, over first corners, of the least mean of a box that holds it."""
    best = np.full(len(totals), -np.inf)
    sums, masses, cells = (
        np.empty(len(totals)),
        np.empty(len(totals)),
        np.empty(len(totals), np.int64),
    )
    extent: Integers = np.empty(len(shape), np.int64)
    for corner in range(len(totals)):
        size = _cells_from(corner, shape, extent, cells)
        for k in range(size):
            sums[k], masses[k] = totals[cells[k]], weights[cells[k]]
        step = size
        for length in extent:
            step //= length
            for start in range(0, size, step * length):
                for k in range(start + step, start + step * length):
                    sums[k] += sums[k - step]
                    masses[k] += masses[k - step]
        for k in range(size):
            sums[k] = sums[k] / masses[k] if masses[k] > 0 else 0.0
        step = size
        for length in extent:
            step //= length
            for start in range(0, size, step * length):
                for k in range(start + step * (length - 1) - 1, start - 1, -1):
                    sums[k] = min(sums[k], sums[k + step])
        for k in range(size):
            best[cells[k]] = max(best[cells[k]], sums[k])
    return best


@inlined
def _cells_from(corner: int, shape: Integers, extent: Integers, cells: Integers) -> int:
    """List the cells at or after `corner` on every axis, fill in their `extent`, and count them."""
    cells[0], size, stride = corner, 1, 1
    for axis in range(len(shape) - 1, -1, -1):
        extent[axis] = shape[axis] - corner // stride % shape[axis]
        for k in range(size, size * extent[axis]):
            cells[k] = cells[k - size] + stride
        size, stride = size * extent[axis], stride * shape[axis]
    return size
