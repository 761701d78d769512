"""The component-wise order on a lattice. NaN marks a missing cell; the order passes through it."""

from collections.abc import Callable, Sequence

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.isotonic.inputs import Direction


def running_maximum(values: Floats, directions: Sequence[Direction]) -> Floats:
    """Return the largest value at or before each cell in the order, or NaN if there is none."""
    for axis, direction in enumerate(directions):
        if direction:
            values = np.fmax.accumulate(values, axis)
        elif direction is not None:
            values = np.flip(np.fmax.accumulate(np.flip(values, axis), axis), axis)
    return values


def running_minimum(values: Floats, directions: Sequence[Direction]) -> Floats:
    """Return the smallest value at or after each cell in the order, or NaN if there is none."""
    return -running_maximum(-values, [None if way is None else not way for way in directions])


def count_violations(values: Floats, axis: int, increasing: bool = True) -> int:
    """Count the neighbouring pairs along `axis` that are out of order, skipping holes."""
    lines = values.swapaxes(axis, -1)
    earlier, later = lines[..., :-1], lines[..., 1:]
    if np.isnan(values).any():
        last_seen = np.where(np.isnan(earlier), 0, np.arange(earlier.shape[-1]))
        earlier = np.take_along_axis(earlier, np.maximum.accumulate(last_seen, -1), -1)
    return int(np.count_nonzero(earlier > later if increasing else earlier < later))


def out_of_order(stack: Floats) -> Flags:
    """Say which of a stack of arrays fail to increase along every axis."""
    within = tuple(range(1, stack.ndim))
    if np.isnan(stack).any():
        highest = running_maximum(stack, [None] + [True] * len(within))
        return np.logical_or.reduce(stack < highest, within)
    falls = np.zeros(len(stack), np.bool_)
    for axis in within:
        lines = stack.swapaxes(axis, -1)
        falls |= (lines[..., :-1] > lines[..., 1:]).any(within)
        if falls.all():
            break
    return falls


def map_increasing(
    correct: Callable[..., Floats], directions: Sequence[Direction], *arrays: Floats
) -> Floats:
    """Apply a correction for arrays that increase along every axis to any mix of directions.

    Decreasing axes are flipped, and the slices along the unordered axes are stacked along a new
    first axis. `correct` gets one such stack for each of `arrays`, and must not write to them.
    """
    shape = arrays[0].shape
    ordered = [axis for axis, way in enumerate(directions) if way is not None and shape[axis] > 1]
    if not ordered:
        return arrays[0].copy()
    axes = [axis for axis in range(len(shape)) if axis not in ordered] + ordered
    flips = tuple(slice(None, None, -1 if way is False else 1) for way in directions)
    slice_shape = [shape[axis] for axis in ordered]
    stacks = [array[flips].transpose(axes).reshape(-1, *slice_shape) for array in arrays]
    corrected = correct_where_needed(correct, *stacks).reshape([shape[axis] for axis in axes])
    return corrected.transpose([axes.index(axis) for axis in range(len(shape))])[flips]


def correct_where_needed(correct: Callable[..., Floats], stack: Floats, *others: Floats) -> Floats:
    """Correct the arrays of a stack that are out of order. The rest come back to the last bit."""
    needed = out_of_order(stack)
    if needed.all():
        return correct(stack, *others)
    result = stack.copy()
    if needed.any():
        result[needed] = correct(stack[needed], *(other[needed] for other in others))
    return result
