"""Exact isotonic regression in two dimensions, by splitting blocks along staircases.

The cells whose fit exceeds any given level form the upper set with the largest sum of weighted
residuals about that level. So a block is split at its mean until no upper set gains, and then
the mean is its fit. A block holds one span of columns in each of its rows, and an upper set is
a staircase: one cut per row, never further right than the cut in the row before.

Columns are indexed by unsigned integers, which spares every access a check for negative ones.
"""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled, inlined, run_interruptibly


class Block(NamedTuple):
    """Rows `first` to `last` - 1, whose fit is known to lie between `floor` and `ceiling`."""

    first: int
    last: int
    floor: float
    ceiling: float


def project_matrices(stack: Floats, weights: Floats | None) -> Floats:
    """Project each of a stack of matrices onto those that increase along both axes.

    May overwrite `stack`.
    """
    fit = np.ascontiguousarray(stack)
    matrices, rows, columns = fit.shape
    all_rows = fit.reshape(-1, columns)
    masses: Floats
    if weights is None:
        masses, edges = np.ones((1, columns)), _slab_edges(all_rows, rows)
    else:
        masses = np.array(weights, order="C").reshape(-1, columns)
        edges = rows * np.arange(matrices + 1)
    # Allocating within the kernel would make it much slower to compile.
    limits, improves = np.empty((3, len(all_rows)), np.uint32), np.empty(all_rows.shape, bool)
    work = *limits, improves, np.empty(columns), np.empty((columns, 3))
    run_interruptibly(_split_blocks, all_rows, masses, edges, *work, size=fit.size)
    if len(edges) > matrices + 1:
        _repair_rounding(fit)
    return fit


@compiled
def _slab_edges(values: Floats, height: int) -> Integers:
    """Return the row boundaries across which every column is in order, or a new matrix starts.

    With equal weights the fits on the two sides of such an edge are in order too, so nearly
    monotone input falls apart into thin slabs that are fitted alone.
    """
    rows, columns = values.shape
    edges = np.zeros(rows + 1, np.int64)
    highest = np.empty((height, columns))  # by column, up to the end of each slab of a matrix
    finished = 0
    for top in range(0, rows, height):
        slabs = 0
        for row in range(top, top + height):
            before = slabs
            while slabs > 0 and _any_below(values[row], highest[slabs - 1]):
                slabs -= 1
            for column in range(columns):
                earlier = highest[before - 1, column] if before else -np.inf
                highest[slabs, column] = max(earlier, values[row, column])
            slabs += 1
            edges[finished + slabs] = row + 1
        finished += slabs
    return edges[: finished + 1]


@inlined
def _any_below(row: Floats, limits: Floats) -> bool:
    count = 0
    for column in range(row.size):
        count += row[column] < limits[column]
    return count > 0


@compiled
def _repair_rounding(fit: Floats) -> None:
    """Restore the order between slabs, whose separately rounded means can reverse a tie."""
    for matrix in fit:
        for row in range(1, matrix.shape[0]):
            for column in range(matrix.shape[1]):
                matrix[row, column] = max(matrix[row, column], matrix[row - 1, column])


@compiled
def _split_blocks(
    values: Floats,
    weights: Floats,
    edges: Integers,
    start: Integers,
    cut: Integers,
    stop: Integers,
    improves: Flags,
    surplus: Floats,
    pools: Floats,
    cancelled: Flags,
) -> None:
    """Replace the values by their fit, slab by slab. One row of weights stands for all rows.

    Pending blocks are disjoint, so none is overwritten before its turn.
    """
    rows, columns = values.shape
    pending = [Block(edges[k], edges[k + 1], -np.inf, np.inf) for k in range(len(edges) - 1)]
    spans = [(np.uint32(0), np.uint32(columns))] * rows
    while len(pending) and not cancelled[0]:
        block = pending.pop()
        for row in range(block.last - 1, block.first - 1, -1):
            start[row], stop[row] = spans.pop()
        if block.last == block.first + 1:
            _pool_row(values, weights, block, start[block.first], stop[block.first], pools)
            continue
        level = _mean(values, weights, block, start, stop)
        _sweep(values, weights, level, block, start, stop, surplus, improves)
        if _trace_cuts(improves, block, start, stop, cut):
            below = Block(block.first, block.last, block.floor, level)
            above = Block(block.first, block.last, level, block.ceiling)
            _push_pieces(below, start, cut, pending, spans)
            _push_pieces(above, cut, stop, pending, spans)
        else:
            for row in range(block.first, block.last):
                for column in range(start[row], stop[row]):
                    values[row, column] = level


@inlined
def _weight(weights: Floats, row: int, column: int | np.uint32) -> float:
    return weights[min(row, len(weights) - 1), column]


@inlined
def _clamp(value: float, block: Block) -> float:
    """Return the nearest value within the block's bounds, so rounding cannot break the order."""
    return min(max(value, block.floor), block.ceiling)


@inlined
def _pool_row(
    values: Floats, weights: Floats, block: Block, start: int, stop: int, pools: Floats
) -> None:
    """Fit a block of one row by pooling adjacent violators. A pool is (mean, mass, end)."""
    row, count = block.first, 0
    for column in range(start, stop):
        mean, mass = values[row, column], _weight(weights, row, column)
        while count > 0 and pools[count - 1, 0] > mean:
            count -= 1
            mean, mass = _pool(mean, mass, pools[count, 0], pools[count, 1])
        pools[count, 0], pools[count, 1], pools[count, 2] = mean, mass, column + 1
        count += 1
    pool = 0
    for column in range(start, stop):
        pool += column == pools[pool, 2]
        values[row, column] = _clamp(pools[pool, 0], block)


@inlined
def _pool(mean: float, mass: float, other_mean: float, other_mass: float) -> tuple[float, float]:
    """Return the mean and the mass of two pools together."""
    if mass < other_mass:  # the lighter mean may be far larger than the result, and cost digits
        mean, mass, other_mean, other_mass = other_mean, other_mass, mean, mass
    total = mass + other_mass
    return mean + (other_mean - mean) * (other_mass / total) if total > 0 else mean, total


@inlined
def _mean(values: Floats, weights: Floats, block: Block, start: Integers, stop: Integers) -> float:
    """Return the block's mean, summed about its first value so that equal values keep theirs.

    If that was far from the mean it cost digits, which a second pass recovers.
    """
    mean = _clamp(values[block.first, start[block.first]], block)
    for _ in range(2):
        total, mass = 0.0, 0.0
        for row in range(block.first, block.last):
            for column in range(start[row], stop[row]):
                weight = _weight(weights, row, column)
                total += weight * (values[row, column] - mean)
                mass += weight
        shift = total / mass if mass > 0 else 0.0
        mean += shift
        if abs(shift) <= abs(mean) / 2:
            break
    return _clamp(mean, block)


@inlined
def _sweep(
    values: Floats,
    weights: Floats,
    level: float,
    block: Block,
    start: Integers,
    stop: Integers,
    surplus: Floats,
    improves: Flags,
) -> None:
    """Find the best staircase by dynamic programming over the rows.

    After a row, `surplus[j]` is what the best staircase gains if its cut in that row may be at
    column j, and not only beyond it. `improves[row, j]` says whether that is anything. Totals
    are never formed, since one huge residual would swamp all the others.
    """
    column: int | np.uint32
    for column in range(start[block.last - 1], stop[block.first]):
        surplus[column] = 0.0
    for row in range(block.first, block.last):
        for column in range(start[row], stop[row]):
            surplus[column] += _weight(weights, row, column) * (values[row, column] - level)
        shortfall, end = 0.0, stop[row]  # of a cut at this column, against the best beyond it
        for step in range(end - start[row]):
            column = np.uint32(end - 1 - step)
            balance = shortfall + surplus[column]
            improves[row, column] = balance > 0
            shortfall = balance if balance < 0 else 0.0
            surplus[column] = balance - shortfall


@inlined
def _trace_cuts(
    improves: Flags, block: Block, start: Integers, stop: Integers, cut: Integers
) -> bool:
    """Read the best staircase back into `cut`, and say whether it has cells on both sides."""
    column = 0
    any_below = any_above = False
    for row in range(block.last - 1, block.first - 1, -1):
        column = max(column, start[row])
        while column < stop[row] and not improves[row, column]:
            column += 1
        cut[row] = column
        any_below |= column > start[row]
        any_above |= column < stop[row]
    return any_below and any_above


@inlined
def _push_pieces(
    side: Block,
    start: Integers,
    stop: Integers,
    pending: list[Block],
    spans: list[tuple[np.uint32, np.uint32]],
) -> None:
    """Queue the connected pieces of one side of a cut."""
    first = side.first
    while first < side.last:
        last = first + 1
        if start[first] < stop[first]:
            while last < side.last and start[last] < stop[last] and stop[last] > start[last - 1]:
                last += 1
            pending.append(Block(first, last, side.floor, side.ceiling))
            for row in range(first, last):
                spans.append((start[row], stop[row]))
        first = last
