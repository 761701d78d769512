"""Centred cubic B-splines for each curve, on the unit interval."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.interpolate import BSpline
from scipy.linalg import solve_triangular

from monoband.arrays import Floats

DEGREE = 3


@dataclass(frozen=True)
class SplineDesign:
    """Z = [1, Z₁, ..., Zₚ]. Each curve's first function is dropped and the rest are centred."""

    matrix: Floats
    blocks: list[slice]  # each curve's columns
    knots: list[Floats]
    means: Floats
    whitening: Floats  # W, for which ZW has orthonormal columns

    def solve(self, values: Floats) -> Floats:
        """Least-squares coefficients."""
        return self.whitening @ (self.whitening.T @ (self.matrix.T @ values))

    def residual(self, values: Floats) -> Floats:
        return values - self.matrix @ self.solve(values)

    def curve(self, number: int, coefficients: Floats) -> BSpline:
        block = self.blocks[number]
        own = coefficients[block]
        # B-splines sum to one, so centring shifts every coefficient alike.
        return BSpline(self.knots[number], np.r_[0, own] - self.means[block] @ own, DEGREE)


def spline_design(u: Floats, interior_knots: int) -> SplineDesign | None:
    """The design for `u` (curves × rows), with knots at quantiles; None if it is singular."""
    levels = np.arange(1, interior_knots + 1) / (interior_knots + 1)
    knots = [
        np.array([0.0] * DEGREE + sorted({0.0, *quantiles, 1.0}) + [1.0] * DEGREE)
        for quantiles in np.quantile(u, levels, axis=1).T
    ]
    edges = np.cumsum([1, *(len(t) - DEGREE - 2 for t in knots)])
    blocks = [slice(start, stop) for start, stop in pairwise(edges)]
    matrix = np.ones((u.shape[1], edges[-1]))
    for values, t, block in zip(u, knots, blocks, strict=True):
        matrix[:, block] = BSpline.construct_fast(t, np.eye(len(t) - DEGREE - 1), DEGREE)(values)[
            :, 1:
        ]
    means = matrix.mean(axis=0)
    means[0] = 0
    matrix -= means
    # B-splines are well conditioned, so Cholesky's factor serves as the R of a QR factorisation.
    gram = matrix.T @ matrix
    length = np.sqrt(np.diag(gram))
    if not length.all() or np.linalg.eigvalsh(gram / np.outer(length, length))[0] < 1e-9:
        return None
    whitening = solve_triangular(np.linalg.cholesky(gram).T, np.eye(len(gram)))
    return SplineDesign(matrix, blocks, knots, means, whitening)
