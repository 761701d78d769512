"""Nonlinear least squares that says whether it has found a minimum.

A solver stops when its steps get small, which they also do on a plateau, at a kink, or for a
parameter far from its origin. So the point where it stops is examined on the one scale that no
origin or unit affects: that of the standard errors.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import leastsq, minimize

from monoband.arrays import Floats
from monoband.estimators.additive.differences import OfBeta

MOST_ROUNDS = 6
ROUGH = 1e-6  # a share of the sum of squares
# These three are in standard errors.
NEARLY_STRAIGHT = 0.1
NEGLIGIBLE_STEP = 1e-3
PROBE = 1e-2
SINGULAR = 1e-11


class Solution(NamedTuple):
    beta: Floats
    is_minimum: bool


def search(residuals: OfBeta, jacobian: OfBeta, start: Floats) -> Solution:
    """Return the better of two descents. `residuals` may be NaN out of bounds, but not at `start`.

    The solver's full steps can leap over a pole, as to a negative ED50, and end in a poor local
    minimum. So the second descent first goes only halfway.
    """
    with np.errstate(all="ignore"):
        starts = start, _halfway(residuals, jacobian, start)
        direct, staged = (descend(residuals, jacobian, each, ROUGH) for each in starts)
        ratio = np.linalg.norm(residuals(staged)) / np.linalg.norm(residuals(direct))
    return find_minimum(residuals, jacobian, staged if ratio < 1 - ROUGH else direct)


def follow(residuals: OfBeta, jacobian: OfBeta, minimum: Floats) -> Floats:
    """Return roughly where a minimum has moved after a small change of the problem."""
    with np.errstate(all="ignore"):
        here, slopes = residuals(minimum), jacobian(minimum)
        lengths = np.linalg.norm(slopes, axis=0)
        step = np.linalg.lstsq(slopes / lengths, -here)[0] / lengths
        curved = residuals(minimum + step) - here - slopes @ step
        if curved @ curved < NEARLY_STRAIGHT**2 * (here @ here) / len(here):
            return minimum + step
        return descend(residuals, jacobian, minimum, ROUGH)


def find_minimum(residuals: OfBeta, jacobian: OfBeta, start: Floats) -> Solution:
    """Descend until neither a Gauss–Newton step nor a short move along an axis would gain."""
    beta = start
    with np.errstate(all="ignore"):
        for _ in range(MOST_ROUNDS):
            origin, beta = beta, descend(residuals, jacobian, beta)
            around = _Neighbourhood(residuals, jacobian, beta)
            if not around.is_regular:
                if np.array_equal(beta, origin):
                    break
                continue
            move = min(around.probes, key=around.rise)
            if around.rise(move) >= 0:
                if around.newton_step <= NEGLIGIBLE_STEP:
                    return Solution(beta, True)
                if not around.is_nearly_linear():  # as when a parameter runs off to infinity
                    continue
                # A kink, as in a broken line, stops the solver, and the minimum may lie on it.
                move = around.simplex_search()
                if around.rise(move) > -(NEGLIGIBLE_STEP**2):
                    return Solution(beta, True)
            beta = around.beta_at(move)
    return Solution(beta, False)


def descend(residuals: OfBeta, jacobian: OfBeta, start: Floats, tolerance: float = 1e-10) -> Floats:
    """Run Levenberg–Marquardt until the sum of squares falls by a share under `tolerance`.

    MINPACK judges a step against the size of what it solves for, so that is β - start.
    """
    scale = np.abs(residuals(start)).max() or 1.0

    def scaled(shift: Floats) -> Floats:
        values = residuals(start + shift) / scale
        # MINPACK steps back from a huge residual, but not from an undefined one.
        return values if np.abs(values).max() < 1e100 else np.full(len(values), 1e100)

    def slope(shift: Floats) -> Floats:
        slopes = jacobian(start + shift) / scale
        return np.where(np.isfinite(slopes), slopes, 0)

    # The full output, because without it SciPy warns where `find_minimum` is the judge.
    shift, *_ = leastsq(
        scaled, 0 * start, Dfun=slope, full_output=True, ftol=tolerance, xtol=1e-13, gtol=1e-8
    )
    return start + shift


def _halfway(residuals: OfBeta, jacobian: OfBeta, start: Floats) -> Floats:
    """Return β after fitting the parameters that enter linearly, and then half of what is left."""
    beta, left = start, residuals(start)
    for number, axis in enumerate(np.eye(len(start))):
        slope = jacobian(beta)[:, number]
        step = -(slope @ left) / (slope @ slope)
        if np.isfinite(step):
            moved = residuals(beta + step * axis)
            if np.linalg.norm(moved - left - step * slope) < 1e-3 * np.linalg.norm(step * slope):
                beta, left = beta + step * axis, moved
    return descend(lambda beta: residuals(beta) - left / 2, jacobian, beta, tolerance=0.5)


class _Neighbourhood:
    """The sum of squares around β, in coordinates whose unit is one standard error."""

    def __init__(self, residuals: OfBeta, jacobian: OfBeta, beta: Floats) -> None:
        self.residuals, self.beta, self.here = residuals, beta, residuals(beta)
        self.sigma = math.sqrt(self.here @ self.here / len(self.here))
        slopes = jacobian(beta)
        lengths = np.linalg.norm(slopes, axis=0)
        self.is_regular = all(0 < size < math.inf for size in (*lengths, self.sigma))
        if self.is_regular:
            fits, shares, mixtures = np.linalg.svd(slopes / lengths, full_matrices=False)
            self.is_regular = shares[-1] > SINGULAR
            self.units = self.sigma * mixtures / shares[:, None] / lengths
            self.newton_step = np.linalg.norm(self.here @ fits) / self.sigma
        self.probes = PROBE * np.vstack([np.eye(len(beta)), -np.eye(len(beta))])

    def beta_at(self, move: Floats) -> Floats:
        return self.beta + move @ self.units

    def rise(self, move: Floats) -> float:
        """Return how far a move raises the sum of squares, in units of the error variance."""
        there = self.residuals(self.beta_at(move))
        rise = float((there - self.here) @ (there + self.here)) / self.sigma**2
        return math.inf if math.isnan(rise) else rise

    def is_nearly_linear(self) -> bool:
        """Say whether short moves change the fit about as much as the Jacobian predicts."""
        fits = (self.residuals(self.beta_at(move)) for move in self.probes)
        changes = (np.linalg.norm(fit - self.here) / (PROBE * self.sigma) for fit in fits)
        return all(0.2 < change < 5 for change in changes)

    def simplex_search(self) -> Floats:
        simplex = np.vstack([0 * self.beta, 10 * self.probes[: len(self.beta)]])
        options = {"initial_simplex": simplex, "xatol": 1e-5, "fatol": 1e-9, "adaptive": True}
        return minimize(self.rise, simplex[0], method="Nelder-Mead", options=options).x
