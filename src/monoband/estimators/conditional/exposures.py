"""Each exposure's grid, from the options that a user gave for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.estimators.fit import Levels, Trend, trend_direction
from monoband.estimators.options import grid_points
from monoband.grids.among import grid_among
from monoband.grids.grid import Axis, show
from monoband.smoothing.atom import find_atoms
from monoband.smoothing.warp import Warp, choose_warp
from monoband.tables.dtypes import settle_labels
from monoband.tables.factors import check_factor, is_numeric, listing, numbers
from monoband.tables.rows import Rows

# Unless it is given a bandwidth, a numeric exposure with no more values than this is discrete.
MOST_NUMERIC_LEVELS = 10
MOST_LEVELS = 200
GRID_STEPS = {1: 20, 2: 8}  # by the number of continuous exposures


class Exposure(NamedTuple):
    """Its values and grid points are on the scale of the `warp`, or the numbers of its `levels`."""

    axis: Axis
    values: Floats
    points: Floats
    levels: pd.Index | None = None
    warp: Warp = Warp()

    @property
    def is_continuous(self) -> bool:
        return self.levels is None

    @property
    def atoms(self) -> tuple[float, ...]:
        return tuple(self.warp.forward(np.array(self.axis.atoms)))

    def read(self, rows: Rows, name: str) -> Floats:
        """Return the values of other rows."""
        if self.levels is None:
            return self.warp.forward(rows.numbers(name))
        labels = settle_labels(rows.table[name].to_numpy(), among=self.levels)
        if (numbered := self.levels.get_indexer(labels)).min() < 0:
            raise ValueError(f"{name} has no level {show(labels[numbered.argmin()])!r}")
        return numbered.astype(float)


def plan_exposures(
    rows: Rows, names: Sequence[str], at: Any, trend: Any, bandwidths: list[Any], *, adapts: bool
) -> list[Exposure]:
    """Return each exposure with its grid. With `adapts`, long tails and atoms are looked for."""
    table = rows.table
    grids, trends = per_exposure(at, names, "at", depth=1), per_exposure(trend, names, "trend")
    smooth = [
        given is not None
        or (is_numeric(table[name]) and table[name].nunique() > MOST_NUMERIC_LEVELS)
        for name, given in zip(names, bandwidths, strict=True)
    ]
    return [
        _continuous(table[name], grids[k], trends[k], sum(smooth), rows.clusters, adapts)
        if smooth[k]
        else _discrete(table[name], grids[k], trends[k])
        for k, name in enumerate(names)
    ]


def per_exposure(option: Any, names: Sequence[str], label: str, depth: int = 0) -> list[Any]:
    """Return an option for each exposure, from a dict, a list of them, or one for all.

    `depth` is 1 if one exposure's value is itself a list.
    """
    if isinstance(option, Mapping):
        if unknown := set(option) - set(names):
            raise ValueError(f"{label} names {unknown.pop()!r}, which is not an exposure")
        return [option.get(name) for name in names]
    is_list = pd.api.types.is_list_like
    if not is_list(option) or (depth and not any(map(is_list, option))):
        return [option] * len(names)
    if len(option) != len(names):
        raise ValueError(f"{label} has {len(option)} entries for {len(names)} exposures")
    return list(option)


def _discrete(column: pd.Series, at: Any, trend: Trend) -> Exposure:
    check_factor(column, MOST_LEVELS)
    axis = Levels.of(column).axis(trend_direction(trend))
    levels = axis.points
    if at is not None:
        wanted = settle_labels(at, among=levels)
        if wanted.empty or not wanted.isin(levels).all():
            raise ValueError(
                f"at must list levels of the discrete exposure {column.name!r} "
                f"({listing(levels)}); to smooth between numbers, give a bandwidth"
            )
        axis = replace(axis, points=levels[levels.isin(wanted)])
    values, points = (levels.get_indexer(each).astype(float) for each in (column, axis.points))
    return Exposure(axis, values, points, levels)


def _continuous(
    column: pd.Series, at: Any, trend: Trend, among: int, clusters: Integers | None, adapts: bool
) -> Exposure:
    x = numbers(column)
    atoms = find_atoms(x, clusters) if adapts else ()
    spread = x[~np.isin(x, atoms)]
    warp = choose_warp(spread) if adapts else Warp()
    if at is None:
        at = [
            *atoms,
            *grid_among(spread, GRID_STEPS[among], warp.forward(spread) if warp else None),
        ]
    points = grid_points(at, "at")
    axis = Axis(str(column.name), pd.Index(points), trend_direction(trend), atoms=atoms)
    return Exposure(axis, warp.forward(x), warp.forward(points), None, warp)
