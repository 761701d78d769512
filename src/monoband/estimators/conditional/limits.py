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
from monoband.estimators.conditional.sandwich import Sandwich
from monoband.estimators.conditional.score import (
    from_sandwich,
    from_uniform_outcomes,
    score_interval,
)
from monoband.estimators.conditional.smoother import Smoother, cumulate, leverage
from monoband.inference.allowances import Allowances
from monoband.inference.band import Simultaneous, scale_of
from monoband.inference.units import Units

# The score band's centre is a local quadratic fit at this multiple of the bandwidth.
CENTRE_WIDENING = 1.25


class Limits(NamedTuple):
    lower: Floats | None = None
    upper: Floats | None = None
    centre: Floats | None = None
    critical_value: float = math.nan
    degenerate_resamples: int = 0
    deviation: Floats | None = None  # of the resampled estimates


class LocalFit(NamedTuple):
    """The local linear estimate, NaN at unsupported grid points. Rows are sorted by outcome."""

    smoother: Smoother
    weights: Floats  # rows × grid points
    rows_below: Integers
    estimate: Floats
    units: Units

    @property
    def has_design(self) -> bool:
        return self.units.are_clusters or self.smoother.sample_weights is not None

    def standard_error(self) -> Floats:
        deviation, _ = Sandwich(self.weights, self.estimate, self.rows_below, self.units).spread()
        return math.sqrt(self.units.correction) * np.where(
            np.isnan(self.estimate), np.nan, deviation
        )


def score_limits(fit: LocalFit, level: float, draws: int, rng: np.random.Generator) -> Limits:
    """A band around a local quadratic fit, whose bias is of smaller order than its noise.

    Where the data cannot carry a quadratic, the local linear weights stand in.
    """
    supported = ~np.isnan(fit.weights[0])
    quadratic = replace(fit.smoother, quadratic=True, widening=CENTRE_WIDENING).weights()
    np.copyto(quadratic, fit.weights, where=~(supported & (leverage(quadratic) <= 1)))
    centre = cumulate(quadratic, fit.rows_below)
    lower, upper = np.full((2, *centre.shape), np.nan)
    kept = quadratic if supported.all() else quadratic.compress(supported, axis=1)
    if fit.has_design:
        sandwich = Sandwich(kept, centre[supported], fit.rows_below, fit.units)
        variance, critical = from_sandwich(sandwich, level, draws, rng)
    else:
        variance, critical = from_uniform_outcomes(kept, centre.shape[1], level, draws, rng)
    lower[supported], upper[supported] = score_interval(centre[supported], critical**2 * variance)
    return Limits(lower, upper, centre, float(np.median(critical)))


def bootstrap_limits(
    fit: LocalFit, band: str, level: float, draws: int, rng: np.random.Generator
) -> Limits:
    """The paper's band, as wide as the resamples vary, or one of fixed width."""
    units = fit.units
    counts = resample_counts(units.count, draws, rng)
    precision = sufficient_precision(fit.estimate, 1 / leverage(units.sums(fit.weights)))
    by_row = counts if units.codes is None else counts[units.codes]
    resampled = bootstrap(fit.smoother, fit.rows_below, fit.estimate, by_row, precision)
    simultaneous = Simultaneous(
        resampled.deviation,
        scale_of(resampled.deviation, band),
        (resampled.studentized if band == "studentized" else resampled.absolute)[None],
        Allowances(np.array(units.count - 1) if units.are_clusters else None),
    )
    _, lower, upper = simultaneous.band(fit.estimate, level)
    critical = simultaneous.critical_values(level, joint=True).item()
    return Limits(lower, upper, None, critical, resampled.degenerate, resampled.deviation)
