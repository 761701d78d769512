"""A cubic P-spline on the unit interval (Eilers and Marx, 1996), as smooth as the data suggest."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.special import softmax

from monoband.arrays import Floats, Integers
from monoband.progress import batches
from monoband.smoothing.basis import DEGREE, Basis, Spline
from monoband.smoothing.polynomial import BLOCK_ENTRIES

FEWEST_SEGMENTS, MOST_SEGMENTS = 10, 60
PENALTIES = 40
# A direction with less than this share in the penalty is free, and with less in the data, unseen.
NEGLIGIBLE = 1e-10


class PenalizedSpline(NamedTuple):
    """Its estimate at some points is `from_sums` @ Bᵀy, for the basis B."""

    basis: Basis
    from_sums: Floats
    spline: Spline
    estimate: Floats

    def smoother(self, rows: slice | Integers = slice(None)) -> Floats:
        """Points × observations: the weights that give the estimate."""
        first, heights, functions = self.basis
        return Basis(first[rows], heights[rows], functions).times(self.from_sums.T).T

    def blocks(self) -> Iterable[slice]:
        return batches(len(self.basis.first), BLOCK_ENTRIES // len(self.estimate), "smoothing")

    def applied_to(self, values: Floats) -> Floats:
        return self.from_sums @ self.basis.transposed_times(values)


def penalized_spline(u: Floats, y: Floats, at: Floats, variance: float) -> PenalizedSpline:
    """`variance` is the errors'. Rows that lie apart get a level of their own, with no penalty."""
    segments = int(np.clip(4 * len(u) ** 0.25, FEWEST_SEGMENTS, MOST_SEGMENTS))
    knots = np.arange(-DEGREE, segments + DEGREE + 1) / segments
    basis = Basis.at(u[None], [knots])
    bends = np.diff(np.eye(basis.functions)[-segments - DEGREE :], 2, axis=0)
    penalty, gram = len(u) / segments * bends.T @ bends, basis.gram()
    # In these directions the penalty and the sum of squares are both diagonal.
    penalised, directions = eigh(penalty, gram + penalty)
    sums = basis.transposed_times(y)
    gains = _gains(1 - penalised, penalised, (directions.T @ sums) ** 2 / variance)
    solver = directions * gains @ directions.T
    from_sums = Spline.of(knots, solver)(at)
    return PenalizedSpline(basis, from_sums, Spline.of(knots, solver @ sums), from_sums @ sums)


def _gains(seen: Floats, penalised: Floats, squares: Floats) -> Floats:
    """1 / (seen + λ penalised), averaged over λ by its restricted likelihood."""
    is_shrunk = (penalised > NEGLIGIBLE) & (seen > NEGLIGIBLE)
    # From a fit that is hardly penalised to one that is hardly bent, evenly in log λ.
    ratios = np.append(seen[is_shrunk] / penalised[is_shrunk], 1)
    penalties = np.geomspace(ratios.min() / 10, ratios.max() * 100, PENALTIES)[:, None]
    gains = 1 / (seen + penalties * penalised)
    shrinkage = (penalties * penalised * gains)[:, is_shrunk]
    log_likelihood = (np.log(shrinkage) + (squares * gains)[:, is_shrunk]).sum(axis=1) / 2
    return softmax(log_likelihood) @ gains
