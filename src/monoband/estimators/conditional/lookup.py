"""Which z-score an observation has, read off a fine chart over the whole range of the data."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from monoband.arrays import Floats, Integers
from monoband.grids.among import spread_among
from monoband.grids.grid import Axis
from monoband.grids.interpolation import Position, blend, locate
from monoband.smoothing.kernel import Smoother

Z_SCORES = np.linspace(-3.5, 3.5, 281)
PROBABILITIES = ndtr(Z_SCORES)
POINTS_PER_EXPOSURE = {1: 81, 2: 21}  # by the number of continuous exposures


def chart_axes(smoother: Smoother) -> list[Floats]:
    """Return observed values of each exposure, so that none lies in a gap, and all its levels."""
    axes, count = [], POINTS_PER_EXPOSURE.get(sum(smoother.is_continuous), 0)
    for values, is_continuous in zip(smoother.exposures, smoother.is_continuous, strict=True):
        points = np.unique(values)
        if is_continuous:  # the second and the last but one keep an atom apart from the rest
            ends = np.append(points[:2], points[-2:])
            points = np.union1d(spread_among(values, count, to_the_ends=True), ends)
        axes.append(points)
    return axes


def extend_tails(chart: Floats, sizes: Floats) -> Floats:
    """Carry each window's quantiles beyond its last outcomes, at their slope shortly before.

    It is at least the slope over the whole window, so that ties at an end leave a score finite.
    """
    extended = chart.copy()
    for quantiles, size in zip(extended, sizes, strict=True):
        limit = min(-ndtri(0.5 / max(size, 2)), Z_SCORES[-1])
        ends = np.array([0.5 - limit, 1.5 - limit, limit - 1.5, limit - 0.5])
        slopes = np.diff(np.interp(ends, Z_SCORES, quantiles))[np.where(Z_SCORES < 0, 0, 2)]
        slopes = np.maximum(
            slopes, np.diff(np.interp([-limit, limit], Z_SCORES, quantiles)) / (2 * limit)
        )
        within = Z_SCORES.clip(-limit, limit)
        quantiles[:] = np.interp(within, Z_SCORES, quantiles) + slopes * (Z_SCORES - within)
    return extended


def read_quantiles(
    chart: Floats, axes: Sequence[Floats], columns: Sequence[Floats] | Floats, probabilities: Floats
) -> Floats:
    """Return probabilities × rows: the chart's quantiles at each row's exposures."""
    positions = _locate([*axes, Z_SCORES], [*columns, ndtri(probabilities)])
    start, fraction = positions.pop()
    return blend(chart, [*positions, Position(start[:, None], fraction[:, None])])


def read_z_scores(
    chart: Floats, axes: Sequence[Floats], columns: Sequence[Floats], outcomes: Floats
) -> Floats:
    """Return the z-score whose quantile each outcome is, or NaN where the chart has none.

    A new value often lies just beyond the fitted ones, so the chart goes on for one of its steps.
    """
    positions, is_beyond = _locate(axes, columns), np.zeros(len(outcomes), bool)
    for points, values in zip(axes, columns, strict=True):
        step = np.ptp(points) / len(points)
        is_beyond |= (values < points[0] - step) | (values > points[-1] + step)

    def quantile(number: Integers) -> Floats:
        return blend(chart, [*positions, Position(number, np.zeros(len(number)))])

    below = _bisect(quantile, outcomes)
    low, high = quantile(below), quantile(below + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        fraction = (outcomes - low) / (high - low)
    # A value that many rows share keeps the probabilities up to about midway to the next.
    fraction = np.where(outcomes == low, np.where(high > low, 0.5, np.inf), fraction)
    return np.where(is_beyond, np.nan, Z_SCORES[below] + fraction * (Z_SCORES[1] - Z_SCORES[0]))


def _locate(axes: Sequence[Floats], columns: Sequence[Floats]) -> list[Position]:
    return [
        locate(Axis("", pd.Index(points)), values, "linear", "clamp")
        for points, values in zip(axes, columns, strict=True)
    ]


def _bisect(quantile: Callable[[Integers], Floats], outcomes: Floats) -> Integers:
    """Return the last z-score of the chart that each outcome reaches, but never the very last."""
    below = np.zeros(len(outcomes), int)
    above = below + len(Z_SCORES) - 1
    while (is_open := above - below > 1).any():
        middle = (below + above) // 2
        is_reached = quantile(middle) <= outcomes
        below = np.where(is_open & is_reached, middle, below)
        above = np.where(is_open & ~is_reached, middle, above)
    return below
