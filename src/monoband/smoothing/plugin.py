"""The direct plug-in bandwidth of Ruppert, Sheather and Wand (1995).

The tuning constants are the documented defaults of R's `KernSmooth::dpill`.
"""

from __future__ import annotations  # so that help() shows the types by their short names

import math

import numpy as np
from numpy.typing import ArrayLike

from monoband.arrays import Flags, Floats, align, labels_of, real_array
from monoband.errors import FitError
from monoband.smoothing.binned import bin_linearly, linear_fit_terms, squared_curvature
from monoband.smoothing.quartics import QUARTIC_TERMS, fit_quartics

TRIMMED_SHARE = 0.01
BINS = 401
EDGE_SHARE = 0.05
MOST_BLOCKS = 5
ROWS_PER_BLOCK = 20

_ROOT_PI = math.sqrt(math.pi)
_VARIANCE_CONSTANT = 4 * (1 / 2 + 2 * math.sqrt(2) - 4 * math.sqrt(3) / 3) / math.sqrt(2 * math.pi)


def plugin_bandwidth(x: ArrayLike, y: ArrayLike) -> float:
    """Choose the bandwidth for a local linear regression of `y` on `x`, by the direct plug-in rule.

    Its tuning constants are the defaults of R's `KernSmooth::dpill`.

    Parameters
    ----------
    x : array_like
        The predictor, with no missing values.
    y : array_like
        The response, of the same length. Two Series are matched by label.

    Returns
    -------
    float
        The standard deviation of a Gaussian kernel, in the units of `x`.

    Raises
    ------
    FitError
        If there is no such bandwidth, as for a constant `y`.

    References
    ----------
    Ruppert, D., Sheather, S. J. and Wand, M. P. (1995). An effective bandwidth selector for local
    least squares regression. *Journal of the American Statistical Association* 90, 1257–1270.

    Examples
    --------
    >>> import monoband as mb
    >>> import numpy as np
    >>> rng = np.random.default_rng(1)
    >>> x = rng.uniform(0, 10, 500)
    >>> round(mb.plugin_bandwidth(x, np.sin(x) + rng.normal(0, 0.3, 500)), 1)
    0.3
    """
    x, y = real_array(x, "x"), real_array(align(y, labels_of(x), "x and y"), "y")
    if x.ndim != 1 or x.shape != y.shape:
        raise ValueError(f"x and y must be vectors of one length, not {x.shape} and {y.shape}")
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise ValueError("x and y must hold no missing or infinite values")
    order = np.lexsort((y, x))
    bandwidth = plugin_bandwidths(x[order], y[None, order])[0]
    if np.isnan(bandwidth):
        raise FitError(
            "the plug-in bandwidth does not exist: y is constant, separated by x or free of "
            "noise, or x has too few distinct values or too wide a gap"
        )
    return float(bandwidth)


def plugin_bandwidths(x: Floats, responses: Floats | Flags) -> Floats:
    """Return a bandwidth for each row of `responses`, or NaN if it has none. `x` is sorted."""
    bandwidths = np.full(len(responses), np.nan)
    trimmed = int(TRIMMED_SHARE * len(x))
    kept = slice(trimmed, len(x) - trimmed)
    x, responses = x[kept], responses[:, kept]
    # A constant response never changes along x, and a separated one changes once.
    varied = np.count_nonzero(responses[:, 1:] != responses[:, :-1], axis=1) > 1
    if len(np.unique(x)) > QUARTIC_TERMS and varied.any():
        span = x[-1] - x[0]
        y = responses[varied].astype(float)
        y -= y.mean(axis=1, keepdims=True)
        y /= np.abs(y).max(axis=1, keepdims=True)
        with np.errstate(divide="ignore", invalid="ignore"):
            bandwidths[varied] = span * _on_unit_interval((x - x[0]) / span, y)
    return np.where(np.isfinite(bandwidths) & (bandwidths > 0), bandwidths, np.nan)


def _on_unit_interval(x: Floats, y: Floats) -> Floats:
    n, per_unit, edge = len(x), BINS - 1, int(EDGE_SHARE * BINS)
    squares = np.einsum("ij,ij->i", y, y)
    rough_variance, theta24 = _blocked_quartics(x, y, squares)
    counts, sums = bin_linearly(x, np.ones((1, n)), BINS)[0], bin_linearly(x, y, BINS)

    def in_bins(bandwidths: Floats) -> Floats:
        """Convert bandwidths to bins. One that failed becomes too narrow, and so fails again."""
        return np.where(np.isfinite(bandwidths) & (bandwidths > 0), bandwidths * per_unit, 0.1)

    constant = np.where(theta24 < 0, 3 / (8 * _ROOT_PI), 15 / (16 * _ROOT_PI))
    pilot = (constant * rough_variance / (np.abs(theta24) * n)) ** (1 / 7)
    theta22 = squared_curvature(counts, sums, in_bins(pilot), edge, BINS - edge) * per_unit**4 / n

    for_variance = (_VARIANCE_CONSTANT * (rough_variance / (theta22 * n)) ** 2) ** (1 / 9)
    explained, degrees = linear_fit_terms(counts, sums, in_bins(for_variance))
    variance = (squares - explained) / (n - degrees)
    return (variance / (2 * _ROOT_PI * theta22 * n)) ** (1 / 5)


def _blocked_quartics(x: Floats, y: Floats, squares: Floats) -> tuple[Floats, Floats]:
    """Return the error variance and the mean of m″m⁗, from the quartics that Mallows' Cp picks."""
    n = len(x)
    blocks = np.arange(1, max(1, min(n // ROWS_PER_BLOCK, MOST_BLOCKS)) + 1)
    explained, theta24 = fit_quartics(x, y, len(blocks))
    possible = ~np.isnan(explained[:, 0])
    if not possible.any():
        return explained[0], theta24[0]
    blocks, rss, theta24 = blocks[possible], squares - explained[possible], theta24[possible]
    variance = rss / (n - QUARTIC_TERMS * blocks[:, None])
    cp = rss / variance[-1] - (n - 2 * QUARTIC_TERMS * blocks[:, None])
    best = cp.argmin(axis=0), np.arange(len(y))
    noisy = rss[best] > 1e-10 * squares
    return np.where(noisy, variance[best], np.nan), theta24[best]
