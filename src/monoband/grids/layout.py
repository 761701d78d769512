"""Placing arrays, Series and DataFrames on a grid, and giving results back in the same form."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers, align, labels_of, real_array
from monoband.grids.grid import Axis, Grid, by_axis
from monoband.grids.labels import axis_order, natural_order, stated_order
from monoband.isotonic.inputs import Direction, Increasing, check_directions
from monoband.tables.dtypes import as_pandas, settle_labels
from monoband.tables.ties import settle_points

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

    @property
    def is_column(self) -> bool:
        return self.cells.shape[1:] in ((), (1,))

    def align(self, values: Any, name: str) -> Any:
        """Return another input's entries in the estimate's order, by label if both have labels."""
        values = as_pandas(values)
        if (
            self.is_column
            and np.shape(values)[1:] in ((), (1,))
            and np.size(values) == self.cells.size
        ):
            # Here a frame's one header names what it holds, and is no point of the grid.
            column = align(values, self.labels[:1], f"{name} and the estimate")
            return real_array(column, name).reshape(self.cells.shape)
        values = align(values, self.labels, f"{name} and the estimate")
        if np.shape(values) != self.cells.shape:
            raise ValueError(
                f"{name} has shape {np.shape(values)}, but the estimate {self.cells.shape}"
            )
        return values

    def to_grid(self, values: Floats) -> Floats:
        placed = np.full(self.grid.shape, np.nan)
        placed.ravel()[self.cells] = values
        return placed

    def find_repeat(self) -> str | None:
        """Describe the grid point that is given most often, if any is given twice."""
        counts = np.bincount(self.cells.ravel())
        if counts.max() == 1:
            return None
        point = self.grid.describe_cell(counts.argmax())
        return f"the grid point {point} is given {counts.max()} times"

    def pool(self, values: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Return the weighted mean and the total weight of the known values at each grid point."""
        known, size = ~np.isnan(values), math.prod(self.grid.shape)
        cells, values, weights = self.cells[known], values[known], weights[known]
        totals = np.bincount(cells, weights, size).astype(float)
        weights = np.where(totals[cells] > 0, weights, 1)  # a weightless point still has a mean
        sums = np.bincount(cells, weights, size)
        means = np.where(
            sums > 0, np.bincount(cells, values * (weights / sums[cells]), size), np.nan
        )
        return means.reshape(self.grid.shape), totals.reshape(self.grid.shape)

    def from_grid(self, values: Floats) -> Any:
        entries = values.ravel()[self.cells]
        if not self.labels:
            return entries
        return (pd.Series if entries.ndim == 1 else pd.DataFrame)(entries, *self.labels)


def lay_out(estimate: Any, grid: Any, increasing: Directions, orders: Orders) -> Layout:
    """Work out the grid from `grid` if given, or else from the estimate's own labels."""
    shape, labels, grid = np.shape(estimate), tuple(labels_of(estimate)), as_pandas(grid)
    is_column = len(shape) == 1 or (len(labels) == 2 and shape[1] == 1)
    if grid is None:
        is_column &= len(labels) < 2 or labels[1].name is None  # a pivot names its columns
        grid = list(labels[: 1 if is_column else 2]) or [np.arange(length) for length in shape]
    elif labels and is_column:
        for column in grid.values() if isinstance(grid, Mapping) else [grid]:
            _check_same_rows(column, labels[0])
    coordinates = _named_coordinates(grid, 1 if is_column else len(shape))
    lengths = tuple(len(values) for values in coordinates.values())
    long = is_column and set(lengths) == {shape[0]}
    if not long and lengths != shape:
        raise ValueError(f"the grid's axes have lengths {lengths}, but the estimate {shape}")
    names = list(coordinates)
    orders = by_axis(orders, names)
    if isinstance(increasing, Mapping):
        increasing = list((dict.fromkeys(names, True) | by_axis(increasing, names)).values())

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
    return Layout(lattice, np.reshape(cells, shape), labels)


def _named_coordinates(grid: Any, dimensions: int) -> dict[str, pd.Index]:
    """Return the values along each axis or, for a long table, in each coordinate column."""
    if isinstance(grid, Mapping | pd.DataFrame):
        indexes = [settle_labels(values, name) for name, values in grid.items()]
    elif not pd.api.types.is_list_like(grid) or len(grid) == 0:
        raise ValueError(f"grid must hold the points of each axis, not {grid!r}")
    elif pd.api.types.is_list_like(next(iter(grid))) and not isinstance(grid, pd.Index):
        indexes = [settle_labels(each) for each in grid]
    else:
        indexes = [settle_labels(grid)]
    if dimensions == 1 and isinstance(indexes[0], pd.MultiIndex):
        indexes = [
            settle_labels(column)
            for column in map(indexes[0].get_level_values, range(indexes[0].nlevels))
        ]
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
        if values.dtype.kind == "f":
            values = pd.Index(settle_points(values.to_numpy()), name=values.name)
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
    if direction is not None:
        return axis_order(name, values, others)
    points = natural_order(values)
    return pd.Index(values.unique().tolist()) if points is None else points


def _check_same_rows(coordinates: Any, rows: pd.Index) -> None:
    if isinstance(coordinates, pd.Series | pd.DataFrame) and not coordinates.index.equals(rows):
        raise ValueError("the grid and the estimate have different row labels")
