"""Placing arrays, Series and DataFrames on a grid, and giving results back in the same form."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.bands.grid import Axis, Grid
from monoband.bands.labels import find_total, listed_order, natural_order, stated_order
from monoband.isotonic.inputs import Direction, Increasing, check_directions

Directions = Increasing | Mapping[str, Direction]
Orders = Mapping[str, Sequence[Hashable]]

# A long table may expand to this many cells, or to this many per row if that is more.
MAX_EXPANDED_CELLS = 1_000_000
MAX_CELLS_PER_ROW = 10


@dataclass(frozen=True, eq=False)
class Layout:
    """Where each entry of the user's input lies on the grid."""

    grid: Grid
    cells: Integers  # flat grid positions, in the shape of the input
    labels: tuple[pd.Index, ...]  # the input's index and columns, if it has any

    def align(self, values: Any, name: str) -> Any:
        """Another input's entries in the order of the estimate's: by label if both have labels."""
        if self.labels and isinstance(values, pd.Series | pd.DataFrame):
            for number, (own, wanted) in enumerate(zip(values.axes, self.labels, strict=False)):
                if own.equals(wanted):
                    continue
                if len(own) != len(wanted) or own.has_duplicates or not wanted.isin(own).all():
                    raise ValueError(f"{name} and the estimate have different labels")
                values = values.take(own.get_indexer(wanted), axis=number)
        if np.shape(values) != self.cells.shape:
            raise ValueError(
                f"{name} has shape {np.shape(values)}, but the estimate {self.cells.shape}"
            )
        return values

    def to_grid(self, values: Floats) -> Floats:
        placed = np.full(self.grid.shape, np.nan)
        placed.ravel()[self.cells] = values
        return placed

    def from_grid(self, values: Floats) -> Any:
        entries = values.ravel()[self.cells]
        if not self.labels:
            return entries
        return (pd.Series if entries.ndim == 1 else pd.DataFrame)(entries, *self.labels)


def lay_out(estimate: Any, grid: Any, increasing: Directions, orders: Orders) -> Layout:
    """Work out the grid from `grid` if given, or else from the estimate's own labels."""
    shape = np.shape(estimate)
    labels = tuple(estimate.axes) if isinstance(estimate, pd.Series | pd.DataFrame) else ()
    if grid is None:
        grid = list(labels) or [np.arange(length) for length in shape]
    coordinates = _named_coordinates(grid, len(shape))
    long = len(shape) == 1
    lengths = tuple(len(values) for values in coordinates.values())
    if lengths != (shape * len(lengths) if long else shape):
        raise ValueError(f"the grid's axes have lengths {lengths}, but the estimate {shape}")
    if labels and isinstance(grid, pd.Series | pd.DataFrame) and not grid.index.equals(labels[0]):
        raise ValueError("the grid and the estimate have different row labels")
    names = list(coordinates)
    _check_names(orders, names)
    if isinstance(increasing, Mapping):
        _check_names(increasing, names)
        increasing = [increasing.get(name, True) for name in names]

    axes = []
    for name, direction in zip(names, check_directions(increasing, len(names)), strict=True):
        others = [coordinates[other] for other in names if long and other != name]
        points = _points(name, coordinates[name], others, orders.get(name), direction)
        axes.append(Axis(name, points, direction))
    size = math.prod(len(axis.points) for axis in axes)
    if long and size > max(MAX_EXPANDED_CELLS, MAX_CELLS_PER_ROW * shape[0]):
        raise ValueError(
            f"{shape[0]:,} rows would expand to a grid of {size:,} cells; "
            "the points look scattered, so round or bin them to a grid first"
        )
    lattice = Grid(tuple(axes))
    positions = [axis.points.get_indexer(coordinates[axis.name]) for axis in axes]
    cells = np.ravel_multi_index(positions if long else np.ix_(*positions), lattice.shape)
    if (repeats := np.bincount(cells.ravel())).max() > 1:
        raise ValueError(
            f"the grid point {lattice.describe_cell(repeats.argmax())} is given {repeats.max()} "
            "times; add the axis that tells these rows apart, or pool them first"
        )
    return Layout(lattice, np.asarray(cells), labels)


def _named_coordinates(grid: Any, dimensions: int) -> dict[str, pd.Index]:
    """The values along each axis or, for a long table, in each of its coordinate columns."""
    if isinstance(grid, Mapping | pd.DataFrame):
        indexes = [pd.Index(values, name=name) for name, values in grid.items()]
    elif not pd.api.types.is_list_like(grid) or len(grid) == 0:
        raise ValueError(f"grid must hold the points of each axis, not {grid!r}")
    elif pd.api.types.is_list_like(next(iter(grid))) and not isinstance(grid, pd.Index):
        indexes = [each if isinstance(each, pd.Index) else pd.Index(each) for each in grid]
    else:
        indexes = [grid if isinstance(grid, pd.Index) else pd.Index(grid)]
    if dimensions == 1 and isinstance(indexes[0], pd.MultiIndex):
        indexes = [indexes[0].get_level_values(level) for level in range(indexes[0].nlevels)]
    coordinates = {}
    for number, values in enumerate(indexes, start=1):
        default = "x" if len(indexes) == 1 else f"x{number}"
        name = default if values.name is None else str(values.name)
        if isinstance(values, pd.MultiIndex):
            raise ValueError("a wide table takes one level of labels per side; stack it first")
        if name in coordinates:
            raise ValueError(f"two axes are named {name!r}")
        if values.hasnans or values.isin([np.inf, -np.inf]).any():
            raise ValueError(f"the axis {name!r} has a missing or infinite point")
        coordinates[name] = values
    return coordinates


def _points(
    name: str,
    values: pd.Index,
    others: list[pd.Index],
    order: Sequence[Hashable] | None,
    direction: Direction,
) -> pd.Index:
    if order is not None:
        return stated_order(name, values, order)
    if direction is not None and (total := find_total(values)):
        raise ValueError(
            f"the axis {name!r} has the label {total!r}, which looks like a margin; "
            "remove it, or set the order to keep it"
        )
    if (points := natural_order(values)) is not None:
        return points
    if direction is None or not others:
        return pd.Index(values.unique().tolist())
    lines = pd.Series(values.tolist()).groupby(others, observed=True).unique()
    return listed_order(name, map(list, lines))


def _check_names(given: Mapping[str, Any], names: list[str]) -> None:
    for name in given:
        if name not in names:
            raise ValueError(f"there is no axis {name!r}; the axes are {', '.join(names)}")
