"""The component-wise order on a lattice. NaN marks a missing cell; the order passes through it."""

from collections.abc import Callable, Sequence

import numpy as np

from monoband.arrays import Floats
from monoband.isotonic.inputs import Direction


def running_maximum(values: Floats, directions: Sequence[Direction]) -> Floats:
    """At each cell, the largest value at or before it in the order; NaN if there is none."""
    for axis, direction in enumerate(directions):
        if direction:
            values = np.fmax.accumulate(values, axis)
        elif direction is not None:
            values = np.flip(np.fmax.accumulate(np.flip(values, axis), axis), axis)
    return values


def running_minimum(values: Floats, directions: Sequence[Direction]) -> Floats:
    """At each cell, the smallest value at or after it in the order; NaN if there is none."""
    return -running_maximum(-values, [None if way is None else not way for way in directions])


def count_violations(values: Floats, axis: int, increasing: bool = True) -> int:
    """The number of neighbouring pairs along `axis` that are out of order, skipping holes."""
    lines = values.swapaxes(axis, -1)
    earlier, later = lines[..., :-1], lines[..., 1:]
    if np.isnan(values).any():
        last_seen = np.where(np.isnan(earlier), 0, np.arange(earlier.shape[-1]))
        earlier = np.take_along_axis(earlier, np.maximum.accumulate(last_seen, -1), -1)
    return int(np.count_nonzero(earlier > later if increasing else earlier < later))


def map_increasing(
    correct: Callable[..., Floats], directions: Sequence[Direction], *arrays: Floats
) -> Floats:
    """Apply a correction for arrays that increase along every axis to any mix of directions.

    Decreasing axes are flipped. Each slice along the unordered axes is corrected on its own.
    """
    shape = arrays[0].shape
    ordered = [axis for axis, way in enumerate(directions) if way is not None and shape[axis] > 1]
    if not ordered:
        return arrays[0].copy()
    free = [axis for axis in range(len(shape)) if axis not in ordered]
    flips = tuple(slice(None, None, -1 if way is False else 1) for way in directions)
    if not free:
        return correct(*(array[flips] for array in arrays))[flips]
    result = np.empty(shape)
    target, *sources = (array[flips].transpose(free + ordered) for array in (result, *arrays))
    for index in np.ndindex(target.shape[: len(free)]):
        target[index] = correct(*(source[index] for source in sources))
    return result
