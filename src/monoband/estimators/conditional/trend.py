"""What a trend along the exposures is tested on: the distribution function at a few quantiles."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from monoband.arrays import Floats, evenly
from monoband.estimators.conditional.bandwidth import PADDING
from monoband.estimators.conditional.sample import Sample
from monoband.grids.grid import Axis, Grid
from monoband.inference.trend import MOST_TESTED, check_trend
from monoband.smoothing.kernel import cumulate

# The mean over these is close to a rank test, and each alone finds curves that cross.
PROBABILITIES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])


def check_trends(sample: Sample, grid: Grid, weights: Floats) -> None:
    """Refuse a trend that the data contradict. `weights` has a row for each grid point."""
    *across, outcome = grid.axes
    if all(axis.increasing is None for axis in across):
        return
    kept = [evenly(len(axis.points), MOST_TESTED // len(across) ** 2) for axis in across]
    weights = weights[np.ravel_multi_index(np.ix_(*kept), grid.shape[:-1]).ravel()]
    y = sample.outcomes
    thresholds = np.unique(np.quantile(y, PROBABILITIES, method="lower"))
    if thresholds[-1] == y[-1] > y[0]:  # where F is 1, so the mass there shows only from below
        thresholds = np.union1d(thresholds[:-1], sample.values[-2])
    shares = cumulate(weights, np.searchsorted(y, thresholds, "right"))
    weights = np.nan_to_num(weights)
    covariance = sample.influence(
        sample.inflated(weights), np.nan_to_num(shares), sample.at_or_below(thresholds)
    ).covariance()
    # Far in a tail, what little bias a smoother has would be many standard errors.
    covariance += PADDING * np.kron(weights @ weights.T, np.eye(len(thresholds)))
    axes = [replace(axis, points=axis.points[at]) for axis, at in zip(across, kept, strict=True)]
    tested = Grid((*axes, Axis(outcome.name, pd.Index(thresholds), None)))
    degrees = sample.units.count - 1 if sample.units.are_clusters else math.inf
    check_trend(tested, shares.reshape(tested.shape), covariance, degrees)
