"""The distribution function of weighted outcomes, and its quantiles."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from monoband.arrays import Flags, Floats

# Keeps rounding from moving a quantile where the distribution function is exactly p.
ROUNDING = 1e-12


class Distribution(NamedTuple):
    """A weighted empirical distribution function, made monotone since weights can be negative."""

    values: Floats
    cumulative: Floats
    is_tied: Flags

    @classmethod
    def of(cls, outcomes: Floats, weights: Floats) -> "Distribution":
        values, position, counts = np.unique(outcomes, return_inverse=True, return_counts=True)
        steps = np.bincount(position, weights / weights.sum())
        sizes = np.bincount(position, np.abs(weights))
        cumulative = isotonic_regression(steps.cumsum(), weights=sizes).x.clip(0, 1)
        cumulative[-1] = 1
        return cls(values, cumulative, counts > 1)

    def first_reaching(self, probabilities: Floats) -> Floats:
        """Return the sample quantiles, which are infinite beyond 0 and 1."""
        position = np.searchsorted(self.cumulative, probabilities - ROUNDING)
        found = np.append(self.values, np.inf)[position]
        return np.where(probabilities > 0, found, -np.inf)

    def mid_quantiles(self, probabilities: Floats) -> Floats:
        """Return Parzen's quantiles, which lie between the values of a count or rounded outcome."""
        middles = self.cumulative - np.diff(self.cumulative, prepend=0) / 2
        return np.interp(probabilities, middles, self.values)

    def smooth_quantiles(self, probabilities: Floats, size: float) -> Floats:
        """Return the mean of the quantiles within a standard error of p, which moves without jumps.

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
        # A tied value keeps all of its probabilities, and no mean reaches across one.
        plain, walls = (
            self.first_reaching(position),
            np.r_[-np.inf, self.values[self.is_tied], np.inf],
        )
        floor = walls[np.searchsorted(walls, plain, "right") - 1]
        return mean.clip(*self.first_reaching(ends)).clip(
            floor, walls[np.searchsorted(walls, plain)]
        )
