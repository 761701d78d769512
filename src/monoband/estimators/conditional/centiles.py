"""Quantiles straight from each window's outcomes, and so free of any grid of thresholds."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression
from scipy.special import bdtrik, ndtri, stdtrit

from monoband.arrays import Floats
from monoband.estimators.conditional.score import FEWEST_EFFECTIVE_CLUSTERS, PADDING
from monoband.estimators.conditional.windows import Window, Windows

# Keeps rounding from moving a quantile where the distribution function is exactly p.
ROUNDING = 1e-12


class Distribution(NamedTuple):
    """A window's distribution function, projected onto the monotone ones."""

    values: Floats
    cumulative: Floats

    @classmethod
    def of(cls, window: Window) -> "Distribution":
        values, position = np.unique(window.outcomes, return_inverse=True)
        steps = np.bincount(position, window.weights)
        sizes = np.bincount(position, np.abs(window.weights)).clip(ROUNDING)
        cumulative = isotonic_regression(steps.cumsum(), weights=sizes).x.clip(0, 1)
        cumulative[-1] = 1
        return cls(values, cumulative)

    def first_reaching(self, probabilities: Floats) -> Floats:
        """Infinite beyond 0 and 1."""
        position = np.searchsorted(self.cumulative, probabilities - ROUNDING)
        found = np.append(self.values, np.inf)[position]
        return np.where(probabilities > 0, found, -np.inf)

    def smooth_quantiles(self, probabilities: Floats, size: float, masses: Floats) -> Floats:
        """The mean of the quantiles within a standard error of p, which moves without jumps.

        As with the plotting position i / (n + 1), p is the expected share of new outcomes below.
        """
        tail = np.minimum(probabilities, 1 - probabilities)
        tail = np.maximum(tail - (0.5 - tail) / size, tail / 2)
        half_width = np.minimum(np.sqrt(tail * (1 - tail) / size), tail / 2)
        position = np.where(probabilities < 0.5, tail, 1 - tail)
        ends = np.array([position - half_width, position + half_width])
        middle = self.first_reaching(np.array(0.5))
        knots = np.append(0, self.cumulative)
        areas = np.append(0, np.cumsum(np.diff(knots) * (self.values - middle)))
        mean = middle + np.diff(np.interp(ends, knots, areas), axis=0)[0] / (2 * half_width)
        # A mass keeps all of its probabilities, and no mean reaches across one.
        plain, walls = self.first_reaching(position), np.r_[-np.inf, masses, np.inf]
        floor = walls[np.searchsorted(walls, plain, "right") - 1]
        return mean.clip(*self.first_reaching(ends)).clip(
            floor, walls[np.searchsorted(walls, plain)]
        )


def estimate_quantiles(
    windows: Windows, probabilities: Floats, masses: Floats
) -> tuple[Floats, Floats]:
    """Grid points × probabilities, and each point's effective size. NaN if it is unsupported."""
    quantiles = np.full((windows.smoother.size, len(probabilities)), np.nan)
    sizes = np.full(len(quantiles), np.nan)
    for window in windows:
        distribution, size = Distribution.of(window), window.effective_size
        sizes[window.point] = size
        quantiles[window.point] = (
            distribution.smooth_quantiles(probabilities, size, masses)
            if windows.smoother.is_continuous
            else distribution.first_reaching(probabilities)
        )
    return quantiles, sizes


def simultaneous_limits(windows: Windows, probabilities: Floats, reach: Floats) -> Floats:
    """The outcomes at which the score band holds the probability."""

    def margins(window: Window, _: Distribution) -> tuple[Floats, Floats]:
        margin = np.sqrt(reach[window.point] * (probabilities * (1 - probabilities) + PADDING))
        return probabilities - margin, probabilities + margin

    return _limits(windows, len(probabilities), margins)


def pointwise_limits(windows: Windows, probabilities: Floats, level: float) -> Floats:
    """The classical interval between two order statistics, at the window's effective size."""
    # Unequal weights smooth the binomial's steps, and so its limits lie midway up a step.
    is_count = not windows.smoother.is_continuous and not windows.has_design
    midway, each_side = 0.0 if is_count else 0.5, (1 - level) / 2

    def least_share(size: Floats, p: Floats) -> Floats:
        is_bounded = (1 - p) ** size < each_side
        count = bdtrik(each_side, np.where(is_bounded, size, np.nan), p) + midway
        return np.where(is_bounded, count / size, -1)

    def shares(window: Window, distribution: Distribution) -> tuple[Floats, Floats]:
        variance = np.full(len(probabilities), 1 / window.effective_size)
        if windows.has_design:
            at = distribution.first_reaching(probabilities)
            variance = _with_design(windows, window, at, variance, each_side)
        size = 1 / (variance * windows.overfitting(1 / window.effective_size))
        return least_share(size, probabilities), 1 - least_share(size, 1 - probabilities)

    return _limits(windows, len(probabilities), shares)


def _with_design(
    windows: Windows, window: Window, at: Floats, independent: Floats, each_side: float
) -> Floats:
    """The sandwich variance at each quantile (Woodruff's), relative to one observation's."""
    sandwich = windows.sandwich(window, at)
    p, (deviation, _) = sandwich.estimate.clip(0, 1), sandwich.inflated().spread()
    variance = np.maximum(deviation**2 / (p * (1 - p)).clip(ROUNDING), independent)
    if not windows.units.are_clusters:
        return variance
    if (clusters := 1 / (sandwich.shares**2).sum()) < FEWEST_EFFECTIVE_CLUSTERS:
        return np.full(len(at), 1 / ROUNDING)
    return variance * (stdtrit(clusters - 1, each_side) / ndtri(each_side)) ** 2


def _limits(
    windows: Windows, count: int, shares: Callable[[Window, Distribution], tuple[Floats, Floats]]
) -> Floats:
    """2 × grid points × probabilities: where each distribution function lies between two shares."""
    limits = np.full((2, windows.smoother.size, count), np.nan)
    for window in windows:
        least, most = shares(window, distribution := Distribution.of(window))
        limits[:, window.point] = distribution.first_reaching(
            np.array([least, most + 2 * ROUNDING])
        )
    return limits
