"""Each exposure's grid and bandwidth."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.conditional.bandwidth import mean_plugin, robust_plugin
from monoband.estimators.conditional.smoother import Exposure
from monoband.estimators.fit import Levels, Trend, trend_direction
from monoband.estimators.options import grid_points
from monoband.grids.grid import Axis
from monoband.smoothing.warp import Warp, choose_warp
from monoband.tables.dtypes import settle_labels
from monoband.tables.factors import check_factor, is_numeric, listing, numbers

# Unless it is given a bandwidth, a numeric exposure with no more values than this is discrete.
MOST_NUMERIC_LEVELS = 10
MOST_LEVELS = 200
POINTS_PER_EXPOSURE = {1: 25, 2: 12}  # by the number of continuous exposures
ATOM_SHARE = 0.1


class Prepared(NamedTuple):
    exposure: Exposure
    note: str
    skipped_thresholds: int = 0


class Discrete(NamedTuple):
    axis: Axis
    column: pd.Series

    def prepare(self, y: Floats, thresholds: Floats) -> Prepared:
        codes = self.axis.points.get_indexer(self.column).astype(float)
        exposure = Exposure(codes, np.arange(len(self.axis.points), dtype=float), None)
        return Prepared(exposure, f"{self.axis.name} is discrete, with a distribution per level")


class Continuous(NamedTuple):
    axis: Axis
    x: Floats
    bandwidth: float | str | None
    warp: Warp
    atom: float
    among: int  # how many of the exposures are continuous

    def prepare(self, y: Floats, thresholds: Floats) -> Prepared:
        """Choose the bandwidth, which takes time, and so waits until the grid has been accepted."""
        x, warp, spread = self.x, self.warp, self.x != self.atom
        if self.bandwidth is None:
            bandwidth, skipped = robust_plugin(warp.forward(x[spread]), y[spread], self.among)
        elif self.bandwidth == "mean-plugin":
            bandwidth, skipped = mean_plugin(x, y, thresholds)
        else:
            bandwidth, skipped = float(self.bandwidth), 0
        note = f"Bandwidth for {self.axis.name}: {bandwidth:.4g}"
        if warp:
            note += " at the median, and wider in its long tail"
        if not spread.all():
            note += f"; the {(~spread).sum():,} rows at {self.atom:g} are a level of their own"
        points, (atom,) = map(warp.forward, (self.axis.points.to_numpy(), np.array([self.atom])))
        return Prepared(Exposure(warp.forward(x), points, bandwidth, atom), note, skipped)


def plan_exposures(
    table: pd.DataFrame, names: Sequence[str], at: Any, trend: Any, bandwidth: Any
) -> list[Discrete | Continuous]:
    grids, trends = _per_exposure(at, names, "at", depth=1), _per_exposure(trend, names, "trend")
    bandwidths = _per_exposure(bandwidth, names, "bandwidth")
    smooth = [
        _is_continuous(table[name], given) for name, given in zip(names, bandwidths, strict=True)
    ]
    return [
        _continuous(table[name], grids[k], trends[k], bandwidths[k], sum(smooth))
        if smooth[k]
        else _discrete(table[name], grids[k], trends[k])
        for k, name in enumerate(names)
    ]


def _per_exposure(option: Any, names: Sequence[str], label: str, depth: int = 0) -> list[Any]:
    """An option for each exposure, from a dict, a list with an entry for each, or one for all.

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


def _is_continuous(column: pd.Series, bandwidth: Any) -> bool:
    if bandwidth is not None:
        return True
    return is_numeric(column) and column.nunique() > MOST_NUMERIC_LEVELS


def _discrete(column: pd.Series, at: Any, trend: Trend) -> Discrete:
    check_factor(column, MOST_LEVELS)
    axis = Levels.of(column).axis(trend_direction(trend))
    if at is None:
        return Discrete(axis, column)
    wanted = settle_labels(at)
    if wanted.empty or not wanted.isin(axis.points).all():
        raise ValueError(
            f"at must list levels of the discrete exposure {column.name!r} "
            f"({listing(axis.points)}); to smooth between numbers, give a bandwidth"
        )
    return Discrete(replace(axis, points=axis.points[axis.points.isin(wanted)]), column)


def _continuous(column: pd.Series, at: Any, trend: Trend, bandwidth: Any, among: int) -> Continuous:
    """A given bandwidth applies as it is. The default one adapts to a long tail or an atom."""
    is_positive = isinstance(bandwidth, Real) and 0 < float(bandwidth) < np.inf
    if not is_positive and bandwidth not in (None, "mean-plugin"):
        raise ValueError(f"bandwidth must be a positive number or 'mean-plugin', not {bandwidth!r}")
    x = numbers(column)
    atom = _atom(x) if bandwidth is None else math.nan
    warp = choose_warp(x[x != atom]) if bandwidth is None else Warp()
    if at is None:
        first, last = np.quantile(x, 0.1, method="lower"), np.quantile(x, 0.9, method="higher")
        at = warp.even_grid(float(first), float(last), POINTS_PER_EXPOSURE[among])
    axis = Axis(str(column.name), pd.Index(grid_points(at, "at")), trend_direction(trend))
    return Continuous(axis, x, bandwidth, warp, atom, among)


def _atom(x: Floats) -> float:
    """An end of the range that holds many of the rows, such as a dose of zero; else NaN."""
    values, counts = np.unique(x, return_counts=True)
    end = 0 if counts[0] >= counts[-1] else -1
    crowded = counts[end] >= max(ATOM_SHARE * len(x), 3 * np.delete(counts, end).max())
    return float(values[end]) if crowded else math.nan
