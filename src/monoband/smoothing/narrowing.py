"""Where a curve bends too sharply for its bandwidth, as at a hinge, by how much to narrow it.

A smooth curve's local quadratic fit hardly changes when the window is doubled. At a kink it does,
by about the bias of the narrower fit, and that bias ÷ the noise goes as the bandwidth to the 3/2.
"""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats
from monoband.smoothing.binned import bin_linearly
from monoband.smoothing.local import LocalDesign, gaussian

BINS, BINS_PER_KNOT = 201, 4
NARROWEST = 0.35
# Away from a bend, the bandwidth grows back by at most this share of the distance.
RECOVERY = 0.25


class Narrowing(NamedTuple):
    """A factor for the bandwidth at each place; by default, 1 everywhere."""

    knots: Floats = np.zeros(1)
    factors: Floats = np.ones(1)

    def at(self, x: Floats) -> Floats:
        return np.interp(x, self.knots, self.factors)


def find_narrowing(
    x: Floats, y: Floats, squared_errors: Floats, bandwidth: float, tolerated: float
) -> Narrowing:
    """Where Gaussian kernels of that SD and of twice it differ by over `tolerated` standard errors.

    `squared_errors` estimate the variance of each y.
    """
    order = np.argsort(x, kind="stable")
    low, span = x[order[0]], np.ptp(x)
    tallied = np.array([np.ones(len(x)), y - y.mean(), squared_errors])[:, order]
    counts, sums, squares = bin_linearly((x[order] - low) / span, tallied, BINS)
    places = low + span * np.linspace(0, 1, BINS)
    knots = places[::BINS_PER_KNOT]
    places, counts, sums, squares = (each[counts > 0] for each in (places, counts, sums, squares))
    offsets = (places - knots[:, None]) / bandwidth

    def quadratic_weights(u: Floats) -> Floats:
        return LocalDesign(gaussian(u) * counts, np.stack([u**0, u, u * u], axis=1)).weights()

    change = (quadratic_weights(offsets / 2) - quadratic_weights(offsets)) / counts
    nearby = gaussian((places - places[:, None]) / (2 * bandwidth))
    variance = counts * (nearby @ squares) / (nearby @ counts)
    with np.errstate(divide="ignore", invalid="ignore"):
        excess = np.abs(change @ sums) / np.sqrt(change**2 @ variance) / tolerated
    factors = np.fmax(excess, 1) ** (-2 / 3)
    distances = np.abs(knots - knots[:, None]) / bandwidth
    return Narrowing(knots, (factors.clip(NARROWEST) + RECOVERY * distances).min(axis=1))
