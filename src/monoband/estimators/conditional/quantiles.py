"""Quantiles with their intervals, as windows × probabilities. Unsupported windows are NaN."""

import numpy as np
from scipy.special import ndtr

from monoband.arrays import Floats
from monoband.estimators.conditional.band import BIAS, correlations
from monoband.estimators.conditional.centiles import Centiles, Window
from monoband.estimators.conditional.distribution import ROUNDING, Distribution
from monoband.estimators.conditional.sample import Sample
from monoband.grids.grid import Band
from monoband.inference.critical import pointwise_value, student
from monoband.inference.proportions import critical_value_of_cdfs, least_share


def estimate_quantiles(
    centiles: Centiles, centres: Floats, probabilities: Floats
) -> tuple[Floats, Floats]:
    """Return the estimates, and each window's effective size."""
    estimate = np.full((len(centres), len(probabilities)), np.nan)
    sizes = np.full(len(centres), np.nan)
    for position, window in centiles.windows(centres):
        sizes[position] = window.effective_size
        estimate[position] = _estimate(centiles, window, window.distribution(), probabilities)
    return estimate, sizes


def with_intervals(
    centiles: Centiles, centres: Floats, probabilities: Floats, level: float, simultaneous: bool
) -> tuple[Band, Floats]:
    """Return the estimates with their limits, and each window's effective size.

    `centres` has the shape of the grid, then the exposures.
    """
    shape, centres = centres.shape[:-1], centres.reshape(-1, centres.shape[-1])
    windows = dict(sorted(centiles.windows(centres)))
    sizes = np.full(len(centres), np.nan)
    sizes[list(windows)] = [each.effective_size for each in windows.values()]
    critical = pointwise_value(level)
    if simultaneous and windows:
        weights = np.array([each.weights for each in windows.values()])
        neighbours = correlations(weights, ~np.isnan(sizes.reshape(shape)))
        critical = critical_value_of_cdfs(
            np.tile(probabilities, (len(weights), 1)), neighbours, level
        )
    band = np.full((3, len(centres), len(probabilities)), np.nan)
    for position, window in windows.items():
        distribution = window.distribution()
        band[0, position] = _estimate(centiles, window, distribution, probabilities)
        band[1:, position] = _limits(
            centiles.sample, window, distribution, probabilities, critical, simultaneous
        )
    return Band(*band.reshape(3, *shape, -1)), sizes.reshape(shape)


def _estimate(
    centiles: Centiles, window: Window, distribution: Distribution, probabilities: Floats
) -> Floats:
    if not centiles.guides:
        return distribution.first_reaching(probabilities)
    smooth = distribution.smooth_quantiles(probabilities, window.effective_size)
    return smooth.clip(*centiles.sample.outcomes[[0, -1]])


def _limits(
    sample: Sample,
    window: Window,
    distribution: Distribution,
    probabilities: Floats,
    critical: float,
    simultaneous: bool,
) -> Floats:
    """Return the classical interval between two order statistics, at an effective size.

    With weights or clusters that comes from the variance at the quantile, as in Woodruff (1952).
    Simultaneous intervals have the band's allowances for continuity and for bias.
    """
    quantiles, (outcomes, weights) = distribution.first_reaching(probabilities), window
    shares = weights @ (outcomes[:, None] <= quantiles) if sample.has_design else probabilities
    sizes, degrees = sample.precision(
        weights[None], shares[None], lambda rows: outcomes[rows, None, None] <= quantiles
    )
    # Unequal weights smooth the binomial's steps, and so its limits lie midway up a step.
    is_count = not sample.has_design and not any(sample.smoother.is_continuous)
    midway, bias = (
        (0.0 if is_count or simultaneous else 0.5),
        BIAS * (simultaneous and not is_count),
    )
    tail = ndtr(-student(critical, degrees))
    least, rest = (
        (least_share(p, sizes, tail, midway) - bias / np.sqrt(sizes))[0]
        for p in (probabilities, 1 - probabilities)
    )
    return distribution.first_reaching(np.array([least, 1 - rest + 2 * ROUNDING]))
