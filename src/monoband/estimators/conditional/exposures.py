"""Each exposure's grid and bandwidth."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.bands.grid import Axis, show
from monoband.estimators.columns import grid_points, is_numeric, numbers
from monoband.estimators.conditional.bandwidth import mean_plugin, robust_plugin
from monoband.estimators.conditional.smoother import Exposure
from monoband.estimators.distribution import Trend, cdf_direction, exposure_levels

# Unless it is given a bandwidth, a numeric exposure with no more values than this is discrete.
MOST_NUMERIC_LEVELS = 10
MOST_LEVELS = 200
POINTS_PER_EXPOSURE = {1: 25, 2: 12}  # by the number of continuous exposures


def per_exposure(option: Any, names: Sequence[str], label: str, depth: int = 0) -> list[Any]:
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


def is_continuous(column: pd.Series, bandwidth: Any) -> bool:
    if bandwidth is not None:
        return True
    return is_numeric(column) and column.nunique() > MOST_NUMERIC_LEVELS


def discrete_exposure(column: pd.Series, at: Any, trend: Trend) -> tuple[Axis, Exposure]:
    if (count := column.nunique()) > MOST_LEVELS:
        raise ValueError(
            f"the exposure {column.name!r} is not numeric and has {count:,} levels; "
            f"the limit is {MOST_LEVELS}"
        )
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
    return axis, Exposure(codes, np.arange(len(levels), dtype=float), None)


def continuous_exposure(
    column: pd.Series,
    at: Any,
    trend: Trend,
    bandwidth: Any,
    y: Floats,
    thresholds: Floats,
    continuous: int,
) -> tuple[Axis, Exposure, int]:
    """Also returns how many thresholds the bandwidth rule had to skip."""
    x, skipped = numbers(column), 0
    if at is None:
        ends = np.quantile(x, 0.1, method="lower"), np.quantile(x, 0.9, method="higher")
        at = np.linspace(*ends, POINTS_PER_EXPOSURE[continuous])
    points = grid_points(at, "at")
    if bandwidth is None:
        bandwidth, skipped = robust_plugin(x, y, continuous)
    elif bandwidth == "mean-plugin":
        bandwidth, skipped = mean_plugin(x, y, thresholds)
    elif isinstance(bandwidth, str) or not 0 < bandwidth < np.inf:
        raise ValueError(f"bandwidth must be a positive number or 'mean-plugin', not {bandwidth!r}")
    axis = Axis(str(column.name), pd.Index(points), cdf_direction(trend))
    return axis, Exposure(x, points, float(bandwidth)), skipped
