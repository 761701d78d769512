"""Each exposure's grid and bandwidth."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.bands.grid import Axis, show
from monoband.estimators.columns import check_factor, grid_points, is_numeric, numbers
from monoband.estimators.conditional.bandwidth import mean_plugin, robust_plugin
from monoband.estimators.conditional.smoother import Exposure
from monoband.estimators.distribution import Trend, cdf_direction, exposure_levels
from monoband.smoothing.warp import Warp, choose_warp

# Unless it is given a bandwidth, a numeric exposure with no more values than this is discrete.
MOST_NUMERIC_LEVELS = 10
MOST_LEVELS = 200
POINTS_PER_EXPOSURE = {1: 25, 2: 12}  # by the number of continuous exposures
ATOM_SHARE = 0.1


class Prepared(NamedTuple):
    axis: Axis
    exposure: Exposure
    note: str
    skipped_thresholds: int = 0


def prepare_exposures(
    rows: pd.DataFrame,
    names: Sequence[str],
    at: Any,
    trend: Any,
    bandwidth: Any,
    y: Floats,
    thresholds: Floats,
) -> list[Prepared]:
    grids, trends = _per_exposure(at, names, "at", depth=1), _per_exposure(trend, names, "trend")
    bandwidths = _per_exposure(bandwidth, names, "bandwidth")
    smooth = [
        _is_continuous(rows[name], given) for name, given in zip(names, bandwidths, strict=True)
    ]
    return [
        _continuous(rows[name], grids[k], trends[k], bandwidths[k], y, thresholds, sum(smooth))
        if smooth[k]
        else _discrete(rows[name], grids[k], trends[k])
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


def _discrete(column: pd.Series, at: Any, trend: Trend) -> Prepared:
    check_factor(column, MOST_LEVELS)
    levels = exposure_levels(column, trend)
    if at is not None:
        wanted = pd.Index(np.atleast_1d(at))
        if wanted.empty or not wanted.isin(levels).all():
            raise ValueError(
                f"at must list levels of the discrete exposure {column.name!r} "
                f"({', '.join(map(show, levels))}); to smooth between numbers, give a bandwidth"
            )
        levels = levels[levels.isin(wanted)]
    codes = levels.get_indexer(column).astype(float)
    axis = Axis(str(column.name), levels, cdf_direction(trend))
    exposure = Exposure(codes, np.arange(len(levels), dtype=float), None)
    return Prepared(axis, exposure, f"{column.name} is discrete, with a distribution per level")


def _continuous(
    column: pd.Series,
    at: Any,
    trend: Trend,
    bandwidth: Any,
    y: Floats,
    thresholds: Floats,
    continuous: int,
) -> Prepared:
    """A given bandwidth applies as it is. The default one adapts to a long tail or an atom."""
    x, skipped = numbers(column), 0
    atom = _atom(x) if bandwidth is None else math.nan
    spread = x != atom
    warp = choose_warp(x[spread]) if bandwidth is None else Warp()
    if at is None:
        first, last = np.quantile(x, 0.1, method="lower"), np.quantile(x, 0.9, method="higher")
        at = warp.even_grid(float(first), float(last), POINTS_PER_EXPOSURE[continuous])
    points = grid_points(at, "at")
    if bandwidth is None:
        bandwidth, skipped = robust_plugin(warp.forward(x[spread]), y[spread], continuous)
    elif bandwidth == "mean-plugin":
        bandwidth, skipped = mean_plugin(x, y, thresholds)
    elif isinstance(bandwidth, str) or not 0 < bandwidth < np.inf:
        raise ValueError(f"bandwidth must be a positive number or 'mean-plugin', not {bandwidth!r}")
    note = f"Bandwidth for {column.name}: {bandwidth:.4g}"
    note += " at the median, and wider in its long tail" if warp else ""
    note += (
        f"; the {(~spread).sum():,} rows at {atom:g} are a level of their own"
        if not spread.all()
        else ""
    )
    values, grid, (apart,) = (warp.forward(each) for each in (x, points, np.array([atom])))
    axis = Axis(str(column.name), pd.Index(points), cdf_direction(trend))
    return Prepared(axis, Exposure(values, grid, float(bandwidth), apart), note, skipped)


def _atom(x: Floats) -> float:
    """An end of the range that holds many of the rows, such as a dose of zero; else NaN."""
    values, counts = np.unique(x, return_counts=True)
    end = 0 if counts[0] >= counts[-1] else -1
    crowded = counts[end] >= max(ATOM_SHARE * len(x), 3 * np.delete(counts, end).max())
    return float(values[end]) if crowded else math.nan
