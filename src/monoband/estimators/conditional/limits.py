"""The limits of each band for the conditional CDF, as grid points × thresholds."""

import math
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats
from monoband.estimators.conditional.bootstrap import (
    bootstrap,
    resample_counts,
    sufficient_precision,
)
from monoband.estimators.conditional.score import (
    from_sandwiches,
    from_uniform_outcomes,
    score_interval,
)
from monoband.estimators.conditional.smoother import leverage
from monoband.estimators.conditional.windows import Smoothed, Windows
from monoband.inference.allowances import Allowances
from monoband.inference.band import Simultaneous, scale_of


class Limits(NamedTuple):
    lower: Floats | None = None
    upper: Floats | None = None
    centre: Floats | None = None
    critical_value: float = math.nan
    degenerate_resamples: int = 0
    deviation: Floats | None = None  # of the resampled estimates
    reach: Floats | None = None  # of the score band at each grid point: c² × the variance


def sandwich_deviation(windows: Windows, fit: Smoothed) -> Floats:
    deviation = np.full(fit.estimate.shape, np.nan)
    deviation[fit.supported] = [each.spread()[0] for each in fit.sandwiches]
    return math.sqrt(windows.units.correction) * deviation


def score_limits(
    windows: Windows,
    fit: Smoothed,
    thresholds: Floats,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> Limits:
    """A band around a local quadratic fit, stretched where need be to hold the estimate."""
    centre = fit if windows.smoother.quadratic else windows.for_band.smooth(thresholds)
    supported = fit.supported & centre.supported
    kept = centre.weights if supported.all() else centre.weights.compress(supported, axis=1)
    if windows.has_design:
        wanted = supported[centre.supported]
        sandwiches = [each for each, keep in zip(centre.sandwiches, wanted, strict=True) if keep]
        variance, critical = from_sandwiches(
            sandwiches, leverage(kept), windows.units, level, draws, rng
        )
    else:
        variance, critical = from_uniform_outcomes(kept, thresholds.shape[-1], level, draws, rng)
    reach = np.full(len(supported), np.nan)
    reach[supported] = critical**2 * variance * windows.overfitting(leverage(kept))
    middle = np.where(supported[:, None], centre.estimate, np.nan)
    lower, upper = score_interval(middle, reach)
    lower, upper = np.minimum(lower, fit.estimate), np.maximum(upper, fit.estimate)
    return Limits(lower, upper, middle, float(np.median(critical)), reach=reach)


def bootstrap_limits(
    windows: Windows,
    fit: Smoothed,
    thresholds: Floats,
    band: str,
    level: float,
    draws: int,
    rng: np.random.Generator,
) -> Limits:
    """The paper's band, as wide as the resamples vary, or one of fixed width."""
    units, rows_below = windows.units, np.searchsorted(windows.outcomes, thresholds, "right")
    counts = resample_counts(units.count, draws, rng)
    precision = sufficient_precision(fit.estimate, 1 / leverage(units.sums(fit.weights)))
    by_row = counts if units.codes is None else counts[units.codes]
    resampled = bootstrap(windows.smoother, rows_below, fit.estimate, by_row, precision)
    simultaneous = Simultaneous(
        resampled.deviation,
        scale_of(resampled.deviation, band),
        (resampled.studentized if band == "studentized" else resampled.absolute)[None],
        Allowances(np.array(units.count - 1) if units.are_clusters else None),
    )
    _, lower, upper = simultaneous.band(fit.estimate, level)
    critical = simultaneous.critical_values(level, joint=True).item()
    return Limits(lower, upper, None, critical, resampled.degenerate, resampled.deviation)
