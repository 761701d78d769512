"""The limits of each band for the conditional CDF, as grid points × thresholds."""

import math
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers, evenly
from monoband.estimators.conditional.bootstrap import (
    bootstrap,
    resample_counts,
    sufficient_precision,
)
from monoband.estimators.conditional.sample import Sample
from monoband.inference.band import Simultaneous, scale_of
from monoband.inference.critical import student
from monoband.inference.proportions import critical_value_of_cdfs, likelihood_limits
from monoband.smoothing.kernel import Windows, cumulate

# Each limit moves out by this ÷ √(effective size), for the bias that the bandwidth leaves. It was
# chosen on the random family in the study `calibration`.
BIAS = 0.09
# The effective size changes slowly along the outcome, so it is found at only so many thresholds.
SIZES_FOUND = 33


class Limits(NamedTuple):
    lower: Floats | None = None
    upper: Floats | None = None
    centre: Floats | None = None
    critical_value: float = math.nan
    degenerate_resamples: int = 0
    deviation: Floats | None = None  # of the resampled estimates


def score_limits(
    sample: Sample, weights: Floats, thresholds: Floats, is_supported: Flags, level: float
) -> Limits:
    """Return the probabilities that a binomial test at a common level does not reject.

    `weights` are those of a local quadratic at the grid points that `is_supported` marks.
    """
    y = sample.outcomes
    centre = cumulate(weights, np.searchsorted(y, thresholds, "right"))
    some = evenly(len(thresholds), SIZES_FOUND)
    sizes, degrees = sample.precision(
        weights, centre[:, some], sample.at_or_below(thresholds[some])
    )
    sizes = sizes[:, np.abs(np.arange(len(thresholds))[:, None] - some).argmin(axis=1)]
    # Beyond its outcomes a distribution function hardly varies, and adds no independent tests.
    least = np.vecdot(weights, weights)[:, None].clip(max=1) / 2
    probabilities = np.maximum.accumulate(centre.clip(least, 1 - least), axis=1)
    critical = critical_value_of_cdfs(probabilities, correlations(weights, is_supported), level)
    lower, upper = likelihood_limits(centre, sizes, student(critical, degrees))
    # A whole half event for continuity also absorbs the bias where a steep curve is all but 0 or 1.
    bias = 0.5 / sizes + BIAS / np.sqrt(sizes)
    limits = np.full((3, is_supported.size, len(thresholds)), np.nan)
    limits[:, is_supported.ravel()] = (lower - bias).clip(0), (upper + bias).clip(max=1), centre
    return Limits(limits[0], limits[1], limits[2], critical)


def correlations(weights: Floats, is_supported: Flags) -> list[Floats]:
    """Return, for each axis, each supported fit's correlation with the one before it, or 0."""
    lengths = np.linalg.norm(weights, axis=1)
    numbers = np.where(is_supported, is_supported.cumsum().reshape(is_supported.shape) - 1, -1)
    found = []
    for axis in range(numbers.ndim):
        before = np.delete(np.insert(numbers, 0, -1, axis), -1, axis)[is_supported]
        products = [own @ weights[other] for own, other in zip(weights, before, strict=True)]
        correlation = np.array(products) / (lengths * lengths[before])
        found.append((before >= 0) * correlation.round(15))  # which is 0 across a wide gap
    return found


def bootstrap_limits(
    sample: Sample,
    windows: Windows,
    weights: Floats,
    estimate: Floats,
    rows_below: Integers,
    band: str,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> Limits:
    """Return the paper's band, as wide as the resamples vary, or one of fixed width."""
    units, of_units = sample.units, sample.units.sums(weights.T).T
    counts = resample_counts(units.count, draws, rng)
    precision = sufficient_precision(estimate, 1 / np.vecdot(of_units, of_units))
    by_row = counts if units.codes is None else counts[units.codes]
    resampled = bootstrap(sample.smoother, windows, rows_below, estimate, by_row, precision)
    simultaneous = Simultaneous(
        scale_of(resampled.deviation, band),
        (resampled.studentized if band == "studentized" else resampled.absolute)[None],
        np.array(units.count - 1) if units.are_clusters else None,
    )
    _, lower, upper = simultaneous.band(estimate, level)
    critical = simultaneous.critical_values(level, joint=True).item()
    return Limits(lower, upper, None, critical, resampled.degenerate, resampled.deviation)
