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
from monoband.compiling import compiled, inlined


class Block(NamedTuple):
    """Rows `first` to `last` - 1, whose fit is known to lie between `floor` and `ceiling`."""

    first: int
    last: int
    floor: float
    ceiling: float


def project_matrix(values: Floats, weights: Floats | None) -> Floats:
    """Project onto matrices that increase along both axes. May overwrite `values`."""
    fit = np.ascontiguousarray(values)
    if weights is not None:
        _split_blocks(fit, np.array(weights, order="C"), np.array([0, len(fit)]))
        return fit
    edges = _slab_edges(fit)
    _split_blocks(fit, np.ones((1, fit.shape[1])), edges)
    if len(edges) > 2:
        _repair_rounding(fit)
    return fit


@compiled
def _slab_edges(values: Floats) -> Integers:
    """The row boundaries across which every column is already in order.

    With equal weights the fits on the two sides of such an edge are in order too, so nearly
    monotone input falls apart into thin slabs that are fitted alone.
    """
    rows, columns = values.shape
    edges = np.zeros(rows + 1, np.int64)
    highest = np.empty(values.shape)  # by column, up to the end of each slab
    slabs = 0
    for row in range(rows):
        before = slabs
        while slabs > 0 and _any_below(values[row], highest[slabs - 1]):
            slabs -= 1
        for column in range(columns):
            earlier = highest[before - 1, column] if before else -np.inf
            highest[slabs, column] = max(earlier, values[row, column])
        slabs += 1
        edges[slabs] = row + 1
    return edges[: slabs + 1]


@inlined
def _any_below(row: Floats, limits: Floats) -> bool:
    count = 0
    for column in range(row.size):
        count += row[column] < limits[column]
    return count > 0


@compiled
def _repair_rounding(fit: Floats) -> None:
    """Slabs round their means separately, which can reverse a tie between them."""
    for row in range(1, fit.shape[0]):
        for column in range(fit.shape[1]):
            fit[row, column] = max(fit[row, column], fit[row - 1, column])


@compiled
def _split_blocks(values: Floats, weights: Floats, edges: Integers) -> None:
    """Replace the values by their fit, slab by slab. One row of weights stands for all rows.

    Pending blocks are disjoint, so none is overwritten before its turn.
    """
    rows, columns = values.shape
    start = np.empty(rows, np.uint32)
    cut, stop = start.copy(), start.copy()
    gain = np.empty(columns + 1)
    improves = np.empty(values.shape, np.bool_)
    pools = np.empty((columns, 3))
    pending = [Block(edges[k], edges[k + 1], -np.inf, np.inf) for k in range(len(edges) - 1)]
    spans = [(np.uint32(0), np.uint32(columns)) for _ in range(rows)]
    while pending:
        block = pending.pop()
        for row in range(block.last - 1, block.first - 1, -1):
            start[row], stop[row] = spans.pop()
        if block.last == block.first + 1:
            _pool_row(values, weights, block, start[block.first], stop[block.first], pools)
            continue
        level = _mean(values, weights, block, start, stop)
        _sweep(values, weights, level, block, start, stop, gain, improves)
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
    """Means are clamped to their block's bounds, so that rounding cannot break the order."""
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
            mass += pools[count, 1]
            if mass > 0:
                mean += (pools[count, 0] - mean) * (pools[count, 1] / mass)
        pools[count, 0], pools[count, 1], pools[count, 2] = mean, mass, column + 1
        count += 1
    pool = 0
    for column in range(start, stop):
        pool += column == pools[pool, 2]
        values[row, column] = _clamp(pools[pool, 0], block)


@inlined
def _mean(values: Floats, weights: Floats, block: Block, start: Integers, stop: Integers) -> float:
    reference = values[block.first, start[block.first]]
    total, mass = 0.0, 0.0
    for row in range(block.first, block.last):
        for column in range(start[row], stop[row]):
            weight = _weight(weights, row, column)
            total += weight * (values[row, column] - reference)
            mass += weight
    return _clamp(reference + total / mass if mass > 0 else reference, block)


@inlined
def _sweep(
    values: Floats,
    weights: Floats,
    level: float,
    block: Block,
    start: Integers,
    stop: Integers,
    gain: Floats,
    improves: Flags,
) -> None:
    """Find the best staircase by dynamic programming over the rows.

    After a row, `gain[j]` is the largest residual sum of a staircase whose cut in that row is at
    column j or beyond, and `improves[row, j]` says whether cutting at j beats all later cuts.
    """
    known_from = stop[block.first]
    column: int | np.uint32
    gain[known_from] = 0.0
    for row in range(block.first, block.last):
        inherited = gain[known_from]
        for column in range(start[row], known_from):
            gain[column] = inherited
        best, tail, end = gain[stop[row]], 0.0, stop[row]
        for step in range(end - start[row]):
            column = np.uint32(end - 1 - step)
            tail += _weight(weights, row, column) * (values[row, column] - level)
            candidate = tail + gain[column]
            improves[row, column] = candidate > best
            best = candidate if candidate > best else best
            gain[column] = best
        known_from = start[row]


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
