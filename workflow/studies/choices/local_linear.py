"""Study 2's reference bootstrap, with bins or with another band."""

import numpy as np
import pandas as pd

from monoband import Correction
from monoband.arrays import Floats
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value
from monoband.simulation import FitError, Settings
from studies.conditional.fit import fit_surface
from studies.conditional.reference import bootstrap, kernel_terms, resample_counts, studentized

# R's KernSmooth has this many bins by default, and cuts its kernel at this many bandwidths.
BINS, REACH = 401, 4
# Single precision leaves only rounding error in a smaller spread.
ROUNDING = 1e-6


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, Correction]:
    ours, choice = fit_surface(data, ["a"], rng, {**settings, "band": None}), settings["choice"]
    data = data.sort_values("y")
    counts = np.column_stack(
        [np.ones(len(data)), resample_counts(len(data), settings["draws"], rng)]
    )
    points, thresholds = (axis.points.to_numpy() for axis in ours.grid.axes)
    terms = _terms(data["a"].to_numpy(), points, ours.bandwidths["a"], choice)
    rows_below = np.searchsorted(data["y"], thresholds, "right")
    surfaces = bootstrap(terms.astype(np.float32), rows_below, counts.astype(np.float32, "C"))
    if not np.isfinite(surfaces[..., 0]).all():
        raise FitError("the estimate is undetermined at some exposures")
    if choice == "spread only":
        surfaces[~_has_spread(data, ours)] = np.nan
    centre, resampled = surfaces[..., 0].astype(float), surfaces[..., 1:]
    # A resample with no fit at some exposure is left out.
    resampled = resampled.compress(np.isfinite(resampled[~np.isnan(centre)]).all(axis=0), axis=-1)
    limits = percentile_limits if choice == "percentile" else _studentized_limits
    band = Band(centre, *limits(centre, resampled, settings["level"]))
    return {"d=2": Correction(ours.grid, band)}


def _terms(a: Floats, points: Floats, bandwidth: float, choice: str | None) -> Floats:
    """Return the kernel's terms. A binned row is shared by the two bins beside it."""
    if choice not in ("binned", "binned on the grid"):
        # Beyond ten bandwidths, single precision would slow down to no purpose.
        return kernel_terms(a, points, bandwidth, 10)
    bins = np.linspace(a.min(), a.max(), BINS) if choice == "binned" else points
    position = np.interp(a, bins, np.arange(len(bins)))
    left = np.minimum(position.astype(int), len(bins) - 2)
    terms, share = kernel_terms(bins, points, bandwidth, REACH), position - left
    shared = (1 - share) * terms[..., left] + share * terms[..., left + 1]
    return shared * ((bins[0] <= a) & (a <= bins[-1]))


def _has_spread(data: pd.DataFrame, ours: ConditionalCDF) -> np.ndarray:
    """Whether outcomes within the cut kernel's reach lie on both sides of each threshold."""
    points, thresholds = (axis.points.to_numpy() for axis in ours.grid.axes)
    is_near = np.abs(data["a"].to_numpy() - points[:, None]) <= REACH * ours.bandwidths["a"]
    y = np.where(is_near, data["y"].to_numpy(), np.nan)
    low, high = np.fmin.reduce(y, axis=1), np.fmax.reduce(y, axis=1)
    return (low[:, None] <= thresholds) & (thresholds < high[:, None])


def _studentized_limits(centre: Floats, resampled: Floats, level: float) -> tuple[Floats, Floats]:
    deviation, maxima = studentized(centre, resampled, ROUNDING)
    margin = critical_value(maxima, level) * deviation
    return centre - margin, centre + margin


def percentile_limits(_: Floats, resampled: Floats, level: float) -> tuple[Floats, Floats]:
    """The pointwise percentiles, stretched about the median until they hold that share of surfaces.

    Moving to more extreme percentiles would take many thousands of resamples.
    """
    ordered, tail = np.sort(resampled, axis=-1), (1 - level) / 2
    ranks = np.round(np.array([tail, 0.5, 1 - tail]) * (ordered.shape[-1] - 1)).astype(int)
    low, median, high = (ordered[..., [rank]] for rank in ranks)
    below, above = _inverse(median - low), _inverse(high - median)
    stretches = np.maximum((median - resampled) * below, (resampled - median) * above)
    stretch = critical_value(np.fmax.reduce(stretches, axis=(0, 1)), level)
    lower, upper = (median + stretch * (each - median) for each in (low, high))
    return lower[..., 0].astype(float), upper[..., 0].astype(float)


def _inverse(spread: Floats) -> Floats:
    return 1 / np.where(spread > ROUNDING, spread, np.inf)
