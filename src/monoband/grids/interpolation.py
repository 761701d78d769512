"""Monotone interpolation of a corrected band between its grid points."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from monoband.arrays import Floats, Integers
from monoband.grids.grid import Axis, Band, Grid, show
from monoband.isotonic.order import running_maximum, running_minimum
from monoband.tables.dtypes import settle_labels

Interpolation = Literal["linear", "nearest", "step"]
Outside = Literal["raise", "clamp"]


class Position(NamedTuple):
    """Along one axis, the grid point at or before each value and the way gone to the next."""

    start: Integers
    fraction: Floats


def interpolate(
    grid: Grid,
    band: Band,
    coordinates: Sequence[ArrayLike],
    method: Interpolation,
    outside: Outside,
) -> Band:
    for name, given, allowed in [("method", method, Interpolation), ("outside", outside, Outside)]:
        if given not in get_args(allowed):
            raise ValueError(f"{name} must be one of {get_args(allowed)}, not {given!r}")
    if len(coordinates) != len(grid.axes):
        raise ValueError(f"give one coordinate for each of {', '.join(grid.names)}")
    points = np.broadcast_arrays(*coordinates)
    readings = [
        _positions(axis, values.ravel(), method, outside)
        for axis, values in zip(grid.axes, points, strict=True)
    ]

    def read_off(values: Floats) -> Floats:
        blended = np.array([blend(values, list(each)) for each in product(*readings)])
        if (unknown := np.isnan(blended).any(axis=0)).any():
            point = ", ".join(show(each.flat[unknown.argmax()]) for each in points)
            raise ValueError(
                f"the value at ({point}) depends on a missing cell "
                "that has no known cell on one side in the order"
            )
        return blended.reshape(len(blended), *points[0].shape)

    estimates, lowers, uppers = _bridge_holes(grid, band).map(read_off)
    return Band(
        estimates[0, ...],
        None if lowers is None else lowers.min(axis=0),
        None if uppers is None else uppers.max(axis=0),
    )


def _positions(
    axis: Axis, values: NDArray[np.generic], method: Interpolation, outside: Outside
) -> list[Position]:
    """Return the positions to read. Beside an atom these are the next point's, then the atom's."""
    position = locate(axis, values, method, outside)
    if not axis.atoms or len(axis.points) < 2:
        return [position]
    start, between = locate(axis, values, "linear", outside)
    is_atom = axis.points.isin(axis.atoms)
    follows, precedes = is_atom[start], is_atom[start + (between > 0)]
    is_beside = (between > 0) & (follows | precedes)
    fraction = np.where(is_beside, 0, position.fraction)
    return [
        Position(np.where(is_beside, start + step, position.start), fraction)
        for step in (follows, ~follows)
    ]


def locate(
    axis: Axis, values: NDArray[np.generic], method: Interpolation, outside: Outside
) -> Position:
    values = settle_labels(values, among=axis.points).to_numpy()
    if not axis.is_continuous:
        index = axis.points.get_indexer(values)
        if (index < 0).any():
            raise ValueError(f"{axis.name} has no level {show(values[index < 0][0])!r}")
        return Position(index, np.zeros(len(index)))
    points = axis.points
    wanted = pd.Index(values, dtype=points.dtype if points.dtype.kind in "mM" else float)
    if wanted.hasnans:
        raise ValueError(f"a value of {axis.name} is missing")
    beyond = (wanted < points[0]) | (wanted > points[-1])
    if outside == "raise" and beyond.any():
        raise ValueError(
            f"{axis.name} = {show(wanted[beyond][0])} is outside the grid, which runs from "
            f"{show(points[0])} to {show(points[-1])}; pass outside='clamp' for the end value"
        )
    index = np.maximum(points.searchsorted(wanted, side="right") - 1, 0)
    fraction = np.zeros(len(index))
    between = ~beyond & (index < len(points) - 1) & (method != "step" and not axis.steps)
    left, right = points[index[between]], points[index[between] + 1]
    fraction[between] = (wanted[between] - left) / (right - left)
    if method == "nearest":
        return Position(index + (fraction >= 0.5), np.zeros(len(index)))
    return Position(index, fraction)


def blend(values: Floats, positions: list[Position], corner: tuple[Integers, ...] = ()) -> Floats:
    """Return the multilinear interpolant. It is exact where flat, and skips weightless cells."""
    if len(corner) == len(positions):
        return values[corner]
    index, fraction = positions[len(corner)]
    left = blend(values, positions, (*corner, index))
    if not fraction.any():
        return left
    right = blend(values, positions, (*corner, index + (fraction > 0)))
    return np.clip(
        left + fraction * (right - left), np.minimum(left, right), np.maximum(left, right)
    )


def _bridge_holes(grid: Grid, band: Band) -> Band:
    """Return the band with each hole given the limits that the order implies, and a midpoint."""
    if not any(part is not None and np.isnan(part).any() for part in band):
        return band
    below = band.map(lambda values: running_maximum(values, grid.directions))
    above = band.map(lambda values: running_minimum(values, grid.directions))
    return Band(below.estimate / 2 + above.estimate / 2, below.lower, above.upper)
