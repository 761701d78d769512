"""The default band: a score band with a distribution-free critical value.

An estimated standard error collapses where few outcomes lie beyond a threshold. A score band,
like Wilson's interval, needs none: it keeps each probability p that lies within c standard
errors of the estimate, the standard error being the one that p itself implies.

Given the exposures, F(Y | exposure) is uniform whatever F is. So c is simulated by applying the
same weights to uniform outcomes, which keeps the discreteness and skewness of a small sample.
"""

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.conditional.smoother import leverage
from monoband.inference.critical import critical_value
from monoband.progress import batches

# Added to p(1 - p). Without it, skewness and smoothing bias in the tails would decide c.
PADDING = 0.25
# Simulated outcomes in a batch, which then take 200 MB.
MOST_OUTCOMES = 50_000_000


def score_band(
    centre: Floats, weights: Floats, level: float, draws: int, rng: np.random.Generator
) -> tuple[Floats, Floats, float]:
    """The lower and upper limits around `centre` (grid points × thresholds), and c.

    `weights` (observations × grid points) are those that gave the centre.
    """
    variance = leverage(weights)
    # Evenly spread probabilities are the least correlated, so they give the largest c.
    steps = centre.shape[1] + 1
    p = np.arange(1, steps) / steps
    precision = 1 / np.sqrt(np.outer(p * (1 - p) + PADDING, variance))
    maxima = np.empty(draws)
    # A batch's tallies stay in the processor's cache.
    at_once = min(100_000 // centre.size, MOST_OUTCOMES // len(weights))
    for batch in batches(draws, at_once, "simulating the band"):
        outcomes = rng.integers(steps, size=(len(weights), len(maxima[batch])), dtype=np.uint32)
        _largest_scores(weights, outcomes, p, precision, maxima[batch])
    critical = critical_value(maxima, level)

    # The limits are the roots in p of (centre - p)² = k (p(1 - p) + PADDING).
    k, observed = critical**2 * variance[:, None], np.clip(centre, 0, 1)
    middle = (observed + k / 2) / (1 + k)
    half_width = np.sqrt(k * (observed * (1 - observed) + k / 4 + PADDING * (1 + k))) / (1 + k)
    return middle - half_width, middle + half_width, critical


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
