"""Local polynomials up to cubics in one variable, with the Epanechnikov kernel."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled, inlined
from monoband.progress import batches
from monoband.smoothing.local import invert_moments

BLOCK_ENTRIES = 32_000


class LocalPolynomial(NamedTuple):
    """The fits at the points `at`. Their values are NaN where a window is too sparse."""

    x: Floats
    at: Floats
    bandwidth: Floats  # at each point
    moments: Floats  # points × powers up to 6: Σ K(u) uᵏ for u = (x - point) / bandwidth
    intercept: Floats  # points × 4: the cubic in u that, times K(u), weights an observation
    coefficients: Floats  # points × terms: of the Taylor polynomial, in the units of x

    @property
    def estimate(self) -> Floats:
        return self.coefficients[:, 0]

    def smoother(self, rows: slice | Integers = slice(None)) -> Floats:
        """Return the weights that give the estimate, as points × observations."""
        return _kernel_times_cubic(self.x[rows], self.at, self.bandwidth, self.intercept)

    def blocks(self) -> Iterable[slice]:
        """Return blocks of the observations, whose weights stay in the processor's cache."""
        return batches(len(self.x), BLOCK_ENTRIES // len(self.at), "smoothing")

    def applied_to(self, values: Floats) -> Floats:
        """Return the estimate for other responses, which may have several columns."""
        return np.asarray(sum(self.smoother(rows) @ values[rows] for rows in self.blocks()))

    def applied_to_power(self, power: int) -> Floats:
        """Return each point's estimate for the responses (x - point) ** power, up to the third."""
        weighted = self.intercept * self.moments[:, power : power + 4]
        return weighted.sum(axis=1) * self.bandwidth**power


def local_polynomial(
    x: Floats, y: Floats, at: Floats, bandwidth: Floats | float, degree: int, term: int = 0
) -> LocalPolynomial:
    """Return the local fits. With `term` = 1, their estimate and weights are the slope's."""
    bandwidth = np.full(len(at), bandwidth, float)
    x, y, at = (np.require(values, float, ["C", "W"]) for values in (x, y, at))
    moments, responses = _power_sums(x, y, at, bandwidth)
    powers = np.arange(degree + 1)
    units = bandwidth[:, None] ** powers
    inverse = invert_moments(moments[:, powers[:, None] + powers])
    coefficients = np.einsum("pij,pj->pi", inverse, responses[:, powers]) / units
    intercept = np.zeros((len(at), 4))
    intercept[:, : degree + 1] = inverse[:, term] / units[:, [term]]
    return LocalPolynomial(x, at, bandwidth, moments, intercept, coefficients[:, term:])


@inlined
def _epanechnikov(u: float) -> float:
    return 0.75 * max(1 - u * u, 0.0)


@compiled
def _power_sums(x: Floats, y: Floats, at: Floats, bandwidth: Floats) -> tuple[Floats, Floats]:
    """Return Σ K(u) uᵏ for k up to 6 and Σ K(u) uᵏ y for k up to 3, at each point."""
    moments, responses = np.empty((len(at), 7)), np.empty((len(at), 4))
    for point in range(len(at)):
        per_unit = 1 / bandwidth[point]
        s0 = s1 = s2 = s3 = s4 = s5 = s6 = t0 = t1 = t2 = t3 = 0.0
        for row in range(len(x)):
            u = (x[row] - at[point]) * per_unit
            k0 = _epanechnikov(u)
            k1, k2, k3 = k0 * u, k0 * u**2, k0 * u**3
            s0, s1, s2, s3 = s0 + k0, s1 + k1, s2 + k2, s3 + k3
            s4, s5, s6 = s4 + k3 * u, s5 + k3 * u**2, s6 + k3 * u**3
            t0, t1, t2, t3 = t0 + k0 * y[row], t1 + k1 * y[row], t2 + k2 * y[row], t3 + k3 * y[row]
        moments[point] = s0, s1, s2, s3, s4, s5, s6
        responses[point] = t0, t1, t2, t3
    return moments, responses


@compiled
def _kernel_times_cubic(x: Floats, at: Floats, bandwidth: Floats, cubic: Floats) -> Floats:
    weights = np.empty((len(at), len(x)))
    for point in range(len(at)):
        per_unit = 1 / bandwidth[point]
        c0, c1, c2, c3 = cubic[point]
        for row in range(len(x)):
            u = (x[row] - at[point]) * per_unit
            weights[point, row] = _epanechnikov(u) * (c0 + u * (c1 + u * (c2 + u * c3)))
    return weights
