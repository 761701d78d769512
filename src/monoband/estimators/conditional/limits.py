"""The limits of each band for the conditional CDF, as grid points × thresholds."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.estimators.conditional.bootstrap import (
    bootstrap,
    resample_counts,
    sufficient_precision,
)
from monoband.estimators.conditional.score import score_band
from monoband.estimators.conditional.smoother import Smoother, cumulate, leverage
from monoband.inference.critical import critical_value

# The score band's centre is a local quadratic fit at this multiple of the bandwidth.
CENTRE_WIDENING = 1.25


class Limits(NamedTuple):
    lower: Floats | None = None
    upper: Floats | None = None
    centre: Floats | None = None
    critical_value: float = math.nan
    degenerate_resamples: int = 0
    deviation: Floats | None = None  # of the resampled estimates


def score_limits(
    smoother: Smoother,
    weights: Floats,
    rows_below: Integers,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> Limits:
    """A band around a local quadratic fit, whose bias is of smaller order than its noise.

    Where the data cannot carry a quadratic, the local linear `weights` stand in.
    """
    supported = ~np.isnan(weights[0])
    quadratic = replace(smoother, quadratic=True, widening=CENTRE_WIDENING).weights()
    np.copyto(quadratic, weights, where=~(supported & (leverage(quadratic) <= 1)))
    centre = cumulate(quadratic, rows_below)
    lower, upper = np.full((2, *centre.shape), np.nan)
    kept = quadratic if supported.all() else quadratic.compress(supported, axis=1)
    lower[supported], upper[supported], critical = score_band(
        centre[supported], kept, level, draws, rng
    )
    return Limits(lower, upper, centre, critical)


def bootstrap_limits(
    smoother: Smoother,
    estimate: Floats,
    effective_size: Floats,
    rows_below: Integers,
    band: str,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> Limits:
    """The paper's band, as wide as the resamples vary, or one of fixed width."""
    counts = resample_counts(smoother.rows, draws, rng)
    resampled = bootstrap(
        smoother, rows_below, estimate, counts, sufficient_precision(estimate, effective_size)
    )
    studentized = band == "studentized"
    critical = critical_value(resampled.studentized if studentized else resampled.absolute, level)
    margin = critical * (resampled.deviation if studentized else 1)
    lower, upper = estimate - margin, estimate + margin
    return Limits(lower, upper, None, critical, resampled.degenerate, resampled.deviation)
