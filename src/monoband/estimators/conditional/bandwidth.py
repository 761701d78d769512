"""Bandwidths for the conditional CDF, from the plug-in rule at several thresholds."""

import numpy as np

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.progress import batches
from monoband.smoothing.plugin import plugin_bandwidths

DECILES = np.arange(1, 10) / 10
# The default stays within these multiples of the normal reference bandwidth.
NARROWEST, WIDEST = 0.25, 1.5


def mean_plugin(x: Floats, y: Floats, thresholds: Floats) -> tuple[float, int]:
    """The paper's rule, the mean over the thresholds, and how many had no plug-in bandwidth."""
    bandwidths = _at_thresholds(x, y, thresholds)
    if np.isnan(bandwidths).all():
        raise FitError("the plug-in bandwidth exists at none of the thresholds")
    return float(np.nanmean(bandwidths)), int(np.isnan(bandwidths).sum())


def robust_plugin(x: Floats, y: Floats, continuous_exposures: int) -> tuple[float, int]:
    """The median over the outcome's deciles, and how many had no plug-in bandwidth.

    If all fail, it is the normal reference bandwidth. With two continuous exposures each has its
    own, moved from the rate n^(-1/5) to n^(-1/6).
    """
    quartile_spread = np.subtract(*np.quantile(x, [0.75, 0.25])) / 1.349
    reference = 1.06 * min(x.std(), quartile_spread or np.inf) * len(x) ** -0.2
    bandwidths = _at_thresholds(x, y, np.unique(np.quantile(y, DECILES, method="inverted_cdf")))
    found = bandwidths[~np.isnan(bandwidths)]
    median = np.median(found) if len(found) else reference
    rate = len(x) ** (1 / 5 - 1 / (4 + continuous_exposures))
    return float(rate * np.clip(median, NARROWEST * reference, WIDEST * reference)), len(
        bandwidths
    ) - len(found)


def _at_thresholds(x: Floats, y: Floats, thresholds: Floats) -> Floats:
    # Tied exposures go in a fixed, scrambled order of their outcomes. The data's own order would
    # make the answer depend on it, and sorted outcomes would feign a trend within each tie.
    by_outcome = np.lexsort((y, x))
    scramble = np.arange(len(x)) * ((np.sqrt(5) - 1) / 2) % 1
    order = by_outcome[np.lexsort((scramble, x[by_outcome]))]
    x, y = x[order], y[order]
    return np.concatenate([
        plugin_bandwidths(x, y <= thresholds[batch, None])
        for batch in batches(len(thresholds), 2_000_000 // len(x), "bandwidth")
    ])  # fmt: skip
