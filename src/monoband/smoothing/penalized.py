"""Cubic splines on the unit interval with a penalty on their curvature, of any size."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from monoband.arrays import Floats, Integers
from monoband.grids.among import spread_among
from monoband.smoothing.atom import is_apart
from monoband.smoothing.basis import DEGREE, Basis, Spline

# These set only how fine a curve can be, and how finely the likelihood is averaged.
MOST_SEGMENTS, SEGMENTS_PER_CUBE_ROOT = 400, 7
BANDWIDTHS = np.geomspace(1e-4, 0.6, 50)
# A bandwidth is a share of the range, but at most of this many times that of the central 90%.
MOST_RANGE = 2
# The eigenproblem is well conditioned for a penalty of about this bandwidth.
REFERENCE = 0.03
# A direction with less than this share in the data is unseen.
NEGLIGIBLE = 1e-10


class SplineFit(NamedTuple):
    """Its estimate at some points is `from_sums` @ Bᵀy, for the basis B."""

    basis: Basis
    from_sums: Floats
    estimate: Floats

    def smoother(self, rows: slice | Integers = slice(None)) -> Floats:
        """Return the weights that give the estimate, as points × observations."""
        first, heights, functions = self.basis
        return Basis(first[rows], heights[rows], functions).times(self.from_sums.T).T

    def applied_to(self, values: Floats) -> Floats:
        return self.from_sums @ self.basis.transposed_times(values)


class Averaged(NamedTuple):
    gains: Floats
    bandwidth: float  # the geometric mean


class PenalizedSplines(NamedTuple):
    """All fits to one response, in directions where the squares and the penalty are both diagonal.

    A fit multiplies the `sums` by its gains. Its penalty is given as a bandwidth h: for evenly
    spread rows it acts as a kernel of that width (Silverman, 1984). Rows that lie apart get a level
    of their own, with no penalty.
    """

    basis: Basis
    knots: Floats
    directions: Floats
    penalised: Floats  # each direction's share in the penalty; the rest is in the squares
    sums: Floats
    squares: float  # of the response

    @classmethod
    def of(cls, u: Floats, y: Floats) -> "PenalizedSplines":
        spread = u[~is_apart(u)]
        segments = min(SEGMENTS_PER_CUBE_ROOT * len(u) ** (1 / 3), MOST_SEGMENTS)
        inner = spread_among(spread, int(segments) + 1, to_the_ends=True)[1:-1]
        knots = np.concatenate([np.zeros(DEGREE + 1), inner, np.ones(DEGREE + 1)])
        basis = Basis.at(u[None], [knots])
        extent = min(MOST_RANGE * float(np.ptp(np.quantile(spread, [0.05, 0.95]))), 1) or 1
        bends = _curvatures(knots, basis.functions)
        bends *= np.sqrt(len(u) * REFERENCE**4 * extent**3)
        # SciPy could do this in one call, but its threads would then compete with NumPy's.
        whitening = np.linalg.inv(np.linalg.cholesky(basis.gram() + bends.T @ bends)).T
        penalised, rotation = np.linalg.eigh((white := bends @ whitening).T @ white)
        directions = whitening @ rotation
        # A line and the levels apart are free, whatever the rounding says.
        penalised = penalised.clip(1e-16, 1) * (np.arange(len(penalised)) >= np.ptp(bends.shape))
        return cls(
            basis,
            knots,
            directions,
            penalised,
            basis.transposed_times(y) @ directions,
            float(y @ y),
        )

    def penalties(self, bandwidths: Floats) -> Floats:
        """Return the penalty on each direction, as a further axis."""
        return (bandwidths[..., None] / REFERENCE) ** 4 * self.penalised

    def gains(self, bandwidths: Floats) -> Floats:
        return 1 / (1 - self.penalised + self.penalties(bandwidths))

    def averaged(self, degrees: float) -> Averaged:
        """Average the fits by their restricted likelihood, with `degrees` left for the errors.

        Each penalty also comes to the power 3/2, where it acts as one on third differences would.
        """
        seen = (1 - self.penalised).clip(NEGLIGIBLE)
        odds = self.penalties(BANDWIDTHS) / seen
        odds = np.vstack([odds, odds * np.sqrt(odds)])
        gains, is_shrunk = 1 / (seen * (1 + odds)), (self.penalised > 0) & (seen > NEGLIGIBLE)
        residual = (self.squares - gains @ self.sums**2).clip(1e-14 * self.squares + 1e-300)
        complexity = np.log1p(1 / odds[:, is_shrunk]).sum(axis=1)
        shares = softmax(-(degrees * np.log(residual) + complexity) / 2)
        return Averaged(shares @ gains, float(np.exp(shares @ np.log(np.tile(BANDWIDTHS, 2)))))

    def loadings(self, at: Floats, derivative: int = 0) -> Floats:
        """Return points × directions: the value of each direction's spline."""
        return Spline.of(self.knots, self.directions)(at, derivative)

    def fit(self, weights: Floats) -> SplineFit:
        """Return the fit whose `weights` are loadings times gains, which may vary by point."""
        return SplineFit(self.basis, weights @ self.directions.T, weights @ self.sums)


def _curvatures(knots: Floats, functions: int) -> Floats:
    """Return what turns coefficients into terms whose squares add up to about ∫f″²."""
    slopes = np.diff(np.eye(functions)[DEGREE + 1 - len(knots) :], axis=0)
    slopes *= 3 / (knots[4:-1] - knots[1:-4])[:, None]
    spans = (knots[4:-2] - knots[2:-4])[:, None] / 2
    return np.diff(slopes, axis=0) / np.sqrt(spans)
