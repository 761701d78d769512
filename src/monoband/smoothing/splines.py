"""Centred cubic B-splines for each curve, on the unit interval."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from monoband.arrays import Floats
from monoband.smoothing.atom import is_apart, places_apart
from monoband.smoothing.basis import ORDER, Basis, Spline

# The design is singular if its correlation matrix has an eigenvalue below this.
SINGULAR = 1e-9


@dataclass(frozen=True)
class SplineDesign:
    """Z = [1, Z₁, ..., Zₚ]. Each curve's first function is dropped and the rest are centred."""

    basis: Basis  # B, with all functions as they are
    centring: Floats  # C, for which Z = BC
    blocks: list[slice]  # each curve's columns
    knots: list[Floats]
    means: Floats
    whitening: Floats  # W, for which ZW has orthonormal columns
    orthonormal: Floats  # CW

    @property
    def matrix(self) -> Floats:
        return self.basis.times(self.centring)

    def fitted(self, coefficients: Floats) -> Floats:
        """Return Z @ coefficients, without forming Z."""
        return self.basis.times(self.centring @ coefficients)

    def solve(self, values: Floats) -> Floats:
        """Return the least-squares coefficients."""
        return self.whitening @ (self.orthonormal.T @ self.basis.transposed_times(values))

    def residual(self, values: Floats) -> Floats:
        coordinates = self.orthonormal.T @ self.basis.transposed_times(values)
        return values - self.basis.times(self.orthonormal @ coordinates)

    def curve(self, number: int, coefficients: Floats) -> Spline:
        block = self.blocks[number]
        own = coefficients[block]
        # B-splines sum to one, so centring shifts every coefficient alike.
        centred = np.append(0, own) - self.means[block] @ own
        return Spline.of(self.knots[number], centred)


def spline_design(u: Floats, interior_knots: int) -> SplineDesign | None:
    """Return the design for `u`, curves × rows, with knots at quantiles; None if it is singular."""
    knots = [_knots(values[~is_apart(values)], interior_knots) for values in u]
    sizes = [len(places_apart(x)) + len(own) - ORDER - 1 for x, own in zip(u, knots, strict=True)]
    blocks = [slice(start, stop) for start, stop in pairwise(accumulate(sizes, initial=1))]
    basis = Basis.at(u, knots)
    products = basis.gram()
    # A curve's B-splines sum to one, so the first curve's also give the intercept.
    ones = slice(0, blocks[0].stop)
    centring = np.zeros((basis.functions, blocks[-1].stop))
    for number, block in enumerate(blocks):
        np.fill_diagonal(centring[block.start + number : block.stop + number, block], 1)
    means = products[ones].sum(axis=0) @ centring / u.shape[1]
    centring[ones] -= means
    centring[ones, 0] = 1
    # B-splines are well conditioned, so Cholesky's factor serves as the R of a QR factorisation.
    gram = centring.T @ products @ centring
    _, is_singular = dpotrf(gram - SINGULAR * np.diag(gram.diagonal()))
    if is_singular:
        return None
    whitening, _ = dtrtri(dpotrf(gram)[0])
    return SplineDesign(basis, centring, blocks, knots, means, whitening, centring @ whitening)


def _knots(values: Floats, interior: int) -> Floats:
    """Return the distinct quantiles and the repeated ends. `np.quantile` would be much slower."""
    ordered, quantiles = np.sort(values), set()
    for number in range(1, interior + 1):
        below, remainder = divmod(number * (len(values) - 1), interior + 1)
        step = ordered[below + 1] - ordered[below]
        quantiles.add(ordered[below] + step * remainder / (interior + 1))
    return np.array([0.0] * ORDER + sorted(q for q in quantiles if 0 < q < 1) + [1.0] * ORDER)
