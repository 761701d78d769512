"""Study 2's estimator as the paper writes it, on statsmodels. Every run holds the library to it.

The study `choices` uses its bootstrap too, with other bins or another band.
"""

import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import WLS

from monoband.arrays import Floats
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.inference.critical import critical_value
from monoband.simulation import FitError, Row, Settings
from studies.paper.agreement import largest_gap

# Two ways to solve a regression whose relative determinant is smaller differ by their rounding.
SINGULAR = 1e-6


def local_linear(data: pd.DataFrame, point: float, thresholds: Floats, bandwidth: float) -> Floats:
    """Return θ(y | a) at one a: the intercept of a weighted regression of 1(Y ≤ y) on A − a."""
    u = (data["a"].to_numpy() - point) / bandwidth
    below = (data[["y"]].to_numpy() <= thresholds).astype(float)
    model = WLS(below, np.c_[u**0, u], weights=np.exp(-u * u / 2)).fit()
    if not model.condition_number**-2 > SINGULAR:
        raise FitError(f"the regression at a = {point:.3g} is all but singular")
    return model.params[0]


def kernel_terms(a: Floats, points: Floats, bandwidth: float, reach: float = np.inf) -> Floats:
    """Return 3 × points × rows: the kernel of u = (A − a) / h, times 1, u and u²."""
    u = (a - points[:, None]) / bandwidth
    return np.exp(-u * u / 2) * (np.abs(u) <= reach) * np.array([u**0, u, u * u])


def resample_counts(rows: int, draws: int, rng: np.random.Generator) -> Floats:
    """Return how often each row is drawn, as rows × resamples. The library draws the same."""
    drawn = rng.integers(rows, size=(draws, rows), dtype=np.uint32)
    return np.array([np.bincount(each, minlength=rows) for each in drawn], float).T


def bootstrap(terms: Floats, rows_below: np.ndarray, counts: Floats) -> Floats:
    """Return the same intercept as points × thresholds × resamples, or NaN if it is undetermined.

    It is (S₂T₀ − S₁T₁) / (S₀S₂ − S₁²). Sₖ sums the k-th term over a resample, and Tₖ over its
    rows with Y ≤ y. Rows are sorted by Y, and `counts` says how often each is in each resample.
    """
    s0, s1, s2 = terms @ counts
    with np.errstate(divide="ignore", invalid="ignore"):
        determinant = np.where(s0 * s2 - s1**2 > SINGULAR * s0 * s2, s0 * s2 - s1**2, np.nan)
        of_t0, of_t1 = s2 / determinant, s1 / determinant
    surfaces = np.empty((len(s0), len(rows_below), counts.shape[1]), counts.dtype)
    t, start = np.zeros((2, *s0.shape), counts.dtype), 0
    for number, stop in enumerate(rows_below):
        t += terms[:2, :, start:stop] @ counts[start:stop]
        surfaces[:, number], start = of_t0 * t[0] - of_t1 * t[1], stop
    return surfaces


def studentized(estimate: Floats, resampled: Floats, least: float) -> tuple[Floats, Floats]:
    """Return each cell's SD, and each resample's largest |θ* − θ| / SD over SDs above `least`."""
    deviation = resampled.std(axis=-1, ddof=1)
    errors = np.abs(resampled - estimate.astype(resampled.dtype)[..., None])
    errors /= np.where(deviation > least, deviation, np.inf)[..., None]
    return deviation, np.fmax.reduce(errors.reshape(-1, errors.shape[-1]), axis=0)


def check(
    fits: dict[str, ConditionalCDF],
    data: pd.DataFrame,
    rng: np.random.Generator,
    settings: Settings,
) -> Row:
    """Compare the estimate, and the band θ ± c × SD from the very same resamples."""
    fit, data = fits["d=2"], data.sort_values("y", kind="stable")
    (points, thresholds), bandwidth = (
        (axis.points.to_numpy() for axis in fit.grid.axes),
        fit.bandwidths["a"],
    )
    estimate = np.array([local_linear(data, point, thresholds, bandwidth) for point in points])
    found = {"estimate_gap": largest_gap("estimate", fit.before.estimate, estimate)}
    if settings["band"] == "studentized":
        counts = resample_counts(len(data), settings["draws"], rng)
        rows_below, parts = np.searchsorted(data["y"], thresholds, "right"), []
        for some in np.array_split(range(len(points)), len(points) // 10 + 1):  # to spare memory
            terms = kernel_terms(data["a"].to_numpy(), points[some], bandwidth)
            parts.append(studentized(estimate[some], bootstrap(terms, rows_below, counts), 1e-10))
        deviations, maxima = zip(*parts, strict=True)
        if np.isnan(np.vstack(deviations)).any():  # as in very small samples
            return found
        margin = critical_value(np.max(maxima, axis=0), settings["level"]) * np.vstack(deviations)
        found["band_gap"] = largest_gap("band", fit.before.widths() / 2, margin, 1e-3)
    return found
