"""Lepski's rule, by which both smoothers choose how much to smooth at each place.

Fits lie on a ladder, from the smoothest down. The rule takes the first that no later one
contradicts. Its bias can be as large as its noise, so a band is built some rungs further down.
"""

import numpy as np

from monoband.arrays import Flags, Floats, Integers

# These were chosen on the random families in the study `calibration`.
TOLERANCE = 2.75  # standard errors by which two fits may differ
UNDERSMOOTHING = 2  # rungs, which halve the bandwidth
NEIGHBOURHOOD = 1.5  # grid points over which the chosen rungs are averaged, as a kernel's SD
FEWEST_ROWS = 4  # that the narrowest fit must be worth

# Each rung's bandwidth is this share of the one above. It sets only how finely the rule chooses.
RATIO = 0.7


def usable_rungs(variance: Floats) -> Flags:
    """Say which rungs rest on enough rows, from variances in units of one row's."""
    return np.logical_and.accumulate(variance <= 1 / FEWEST_ROWS, axis=1)


def first_uncontradicted(squared_changes: Floats, covariance: Floats, is_usable: Flags) -> Integers:
    """Return the chosen rung at each place, which is the last usable one if no other will do.

    The first two arguments are places × rungs × rungs. Entry [j, k] of `squared_changes` is for
    going from rung j to rung k, in the units in which `covariance` is that of the fits.
    """
    variance = np.einsum("pjj->pj", covariance)
    of_change = variance[:, :, None] + variance[:, None] - 2 * covariance
    # Two rungs can give the very same fit, and rounding must not tell them apart.
    contradicts = squared_changes > TOLERANCE**2 * np.maximum(of_change, 1e-6 * variance[:, None])
    return np.triu(contradicts & is_usable[:, None], 1).any(axis=2).argmin(axis=1)


def gaussian_weights(positions: Floats, count: int, width: float = NEIGHBOURHOOD) -> Floats:
    """Return the weights that places give to grid points, with positions counted in grid points."""
    return np.exp(-(((positions[:, None] - np.arange(count)) / width) ** 2) / 2)
