"""The test of a trend over the arms, on their curves at a few points."""

import numpy as np
from scipy.linalg import block_diag

from monoband.grids.grid import Axis, Grid
from monoband.inference.estimate import Estimate
from monoband.inference.trend import check_trend

MOST_POINTS = 20


def check_ordering(grid: Grid, arms: Estimate) -> None:
    """Test the curves at points that are evenly spread in probability, from tail to tail.

    The test averages them over all points, which is close to a rank test, and over ever fewer,
    which finds curves that cross or that part only in one tail.
    """
    known = np.flatnonzero(~np.isnan(arms.values).all(axis=0))
    pooled = np.nanmean(arms.values[:, known], axis=0).clip(0, 1)
    wanted = np.linspace(pooled.min(), pooled.max(), MOST_POINTS)
    chosen = np.unique(np.abs(pooled - wanted[:, None]).argmin(axis=1))
    points, pooled = known[chosen], pooled[chosen]
    covariance = arms.inflated.covariance(points)

    # An arm with few events by chance has too small a variance, so it gets the pooled one, as in a
    # score test. What poor overlap leaves unknown counts as a further error.
    event_weights, unknown, degrees = (
        np.broadcast_to(each, grid.shape)[:, points]
        for each in (arms.event_weights, arms.below + arms.above, arms.degrees)
    )
    own = arms.values[:, points].clip(0, 1)
    shortfall = (pooled * (1 - pooled) - own * (1 - own)).clip(0) * event_weights
    further = np.nan_to_num(np.sqrt(shortfall) + unknown)
    covariance += block_diag(*(np.outer(each, each) for each in further))
    levels, outcome = grid.axes
    tested = Grid((levels, Axis(outcome.name, outcome.points[points], None)))
    check_trend(tested, arms.values[:, points], covariance, degrees.clip(1))
