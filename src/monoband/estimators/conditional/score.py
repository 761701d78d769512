"""The default band: a score band with a distribution-free critical value.

An estimated standard error collapses where few outcomes lie beyond a threshold. A score band,
like Wilson's interval, needs none: it keeps each probability p that lies within c standard
errors of the estimate, the standard error being the one that p itself implies.

Given the exposures, F(Y | exposure) is uniform whatever F is. So c is simulated by applying the
same weights to uniform outcomes, which keeps the discreteness and skewness of a small sample.
With sampling weights or clusters that is not so, and the variance and c come from a sandwich.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.conditional.sandwich import Sandwich, draw_errors
from monoband.estimators.conditional.smoother import leverage
from monoband.inference.allowances import Allowances
from monoband.inference.band import Simultaneous
from monoband.inference.critical import critical_value
from monoband.inference.influence import degrees_of_freedom
from monoband.inference.units import Units
from monoband.progress import batches

# Added to p(1 - p). Without it, skewness and smoothing bias in the tails would decide c.
PADDING = 0.25
# Simulated outcomes in a batch, which then take 200 MB.
MOST_OUTCOMES = 50_000_000
# Where fewer clusters carry the weight, their spread says nothing, and the band holds every p.
FEWEST_EFFECTIVE_CLUSTERS, UNINFORMATIVE = 2.5, 1e6


def score_interval(centre: Floats, k: Floats) -> tuple[Floats, Floats]:
    """The roots in p of (centre - p)² = k (p(1 - p) + PADDING), with a k for each grid point."""
    k, observed = k[:, None], np.clip(centre, 0, 1)
    middle = (observed + k / 2) / (1 + k)
    half_width = np.sqrt(k * (observed * (1 - observed) + k / 4 + PADDING * (1 + k))) / (1 + k)
    return middle - half_width, middle + half_width


def from_uniform_outcomes(
    weights: Floats, thresholds: int, level: float, draws: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each grid point's variance relative to one observation's, and c.

    `weights` (observations × grid points) are those that gave the centre.
    """
    variance = leverage(weights)
    # Evenly spread probabilities are the least correlated, so they give the largest c.
    steps = thresholds + 1
    p = np.arange(1, steps) / steps
    precision = 1 / np.sqrt(np.outer(p * (1 - p) + PADDING, variance))
    maxima = np.empty(draws)
    # A batch's tallies stay in the processor's cache.
    at_once = min(100_000 // precision.size, MOST_OUTCOMES // len(weights))
    for batch in batches(draws, at_once, "simulating the band"):
        outcomes = rng.integers(steps, size=(len(weights), len(maxima[batch])), dtype=np.uint32)
        _largest_scores(weights, outcomes, p, precision, maxima[batch])
    return variance, np.array(critical_value(maxima, level))


def from_sandwiches(
    sandwiches: Sequence[Sandwich],
    independent: Floats,
    units: Units,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """The same for weighted or clustered rows, with a c for each grid point.

    `independent` is each point's variance for independent rows, which is the least that it gets.
    """
    inflated = [each.inflated() for each in sandwiches]
    deviation, degrees = np.empty((len(inflated), len(inflated[0].estimate))), []
    for point, each in enumerate(inflated):
        deviation[point], contributions = each.spread()
        degrees.append(degrees_of_freedom(contributions))
    p = np.array([each.estimate for each in sandwiches]).clip(0, 1)
    pooled = (deviation**2).sum(axis=1) / (p * (1 - p)).sum(axis=1).clip(1e-3)
    variance = np.maximum(pooled, independent)
    scale = np.sqrt(variance[:, None] * (p * (1 - p) + PADDING))
    drawn = draw_errors(inflated, deviation, draws, rng)
    maxima = np.hstack([batch.maxima(scale) for batch in drawn])
    # Twice the cautious count, since neither pooling nor the floor lets a variance collapse.
    allowances = Allowances(2 * np.array(degrees)[:, None])
    simultaneous = Simultaneous(deviation, scale, maxima, allowances)
    critical = simultaneous.critical_values(level, joint=True)[:, 0]
    if units.are_clusters:
        clusters = np.array([1 / (each.shares**2).sum() for each in sandwiches])
        variance[clusters < FEWEST_EFFECTIVE_CLUSTERS] = UNINFORMATIVE
    # Where no outcome lies on one side of any threshold, nothing varies in the draws.
    return variance, np.maximum(critical, ndtri((1 + level) / 2) / np.sqrt(1 + 4 * PADDING))


@compiled
def _largest_scores(
    weights: Floats, outcomes: Integers, p: Floats, precision: Floats, maxima: Floats
) -> None:
    """Smooth each column of `outcomes`, which are uniform on 0, ..., len(p)."""
    rows, points = weights.shape
    tallies = np.zeros((len(maxima), len(p) + 1, points))
    for row in range(rows):
        for draw in range(len(maxima)):
            outcome = outcomes[row, draw]
            for point in range(points):
                tallies[draw, outcome, point] += weights[row, point]
    for draw in range(len(maxima)):
        estimate, largest = np.zeros(points), np.zeros(points)
        for step in range(len(p)):
            for point in range(points):
                estimate[point] += tallies[draw, step, point]
                score = abs(estimate[point] - p[step]) * precision[step, point]
                largest[point] = np.maximum(largest[point], score)
        maxima[draw] = largest.max()
