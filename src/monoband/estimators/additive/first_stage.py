"""Stage one: profile nonlinear least squares, with the curves as splines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares

from monoband.arrays import Floats
from monoband.estimators.additive.parametric import OfBeta, Parametric
from monoband.estimators.additive.splines import DEGREE, SplineDesign, spline_design
from monoband.progress import batches

CRITERIA = {
    "bic": lambda rss, n, size: n * math.log(rss / n) + size * math.log(n),
    "gcv": lambda rss, n, size: n * rss / (n - size) ** 2,
}
# A combination of gradients is not identified if the splines leave less than this share of it.
IDENTIFIED = 1e-6


@dataclass(frozen=True)
class FirstStage:
    splines: SplineDesign
    interior_knots: int
    beta: Floats
    gradient: Floats  # G, the Jacobian of g at beta
    coefficients: Floats  # of the splines, the intercept first
    residuals: Floats

    @property
    def size(self) -> int:
        return len(self.coefficients) + len(self.beta)

    @property
    def sigma(self) -> float:
        return math.sqrt(self.residuals @ self.residuals / (len(self.residuals) - self.size))

    @cached_property
    def design(self) -> Floats:
        """D = [Z, G]."""
        return np.hstack([self.splines.matrix, self.gradient])

    @cached_property
    def solver(self) -> Floats:
        """A = (DᵀD)⁻¹Dᵀ, which takes the errors to the errors of all coefficients."""
        free = self.splines.residual(self.gradient)
        length = np.linalg.norm(free, axis=0)
        for_beta = np.linalg.pinv(free / length) / length[:, None]
        whitening = self.splines.whitening
        for_splines = whitening @ whitening.T @ self.splines.matrix.T
        for_splines -= self.splines.solve(self.gradient) @ for_beta
        return np.vstack([for_splines, for_beta])

    @cached_property
    def leverage(self) -> Floats:
        return np.einsum("ij,ji->i", self.design, self.solver)

    @property
    def inflated_residuals(self) -> Floats:
        """The leave-one-out residuals of the HC3 sandwich."""
        return self.residuals / (1 - self.leverage)

    def covariance(self, sandwich: bool) -> Floats:
        errors = self.inflated_residuals if sandwich else self.sigma
        influence = self.solver[len(self.coefficients) :] * errors
        return influence @ influence.T

    def influence(self, smoother: Floats, curve: int) -> Floats:
        """L(S): to first order, S applied to a curve's pseudo-responses has the noise L(S) ε."""
        through_others = smoother @ self.design
        through_others[:, self.splines.blocks[curve]] = 0
        return smoother - through_others @ self.solver


class Candidate(NamedTuple):
    score: float
    stage: FirstStage


def fit_first_stage(
    y: Floats, u: Floats, model: Parametric, g: OfBeta, jacobian: OfBeta, knots: int | str
) -> FirstStage:
    """Fit each knot count in turn, starting from the last β, and keep the best."""
    n, beta = len(y), model.start
    best = None
    counts = _knot_counts(knots, n, len(u), len(beta))
    for batch in batches(len(counts), 1, "choosing knots"):
        splines = spline_design(u, counts[batch.start])
        if splines is None:
            continue
        beta = _profile(y, splines, g, jacobian, beta, model.linear)
        partial = y - g(beta)
        coefficients = splines.solve(partial)
        residuals = partial - splines.matrix @ coefficients
        stage = FirstStage(
            splines, counts[batch.start], beta, jacobian(beta), coefficients, residuals
        )
        if best is None:
            _check_identified(stage, model.names)
        if stage.sigma <= 1e-10 * y.std():
            raise ValueError("the model fits the outcome exactly, so there is no error to estimate")
        score = CRITERIA.get(str(knots), CRITERIA["bic"])(residuals @ residuals, n, stage.size)
        if best is None or score < best.score:
            best = Candidate(score, stage)
    if best is None:
        raise ValueError(
            "the curves are not identified: one smooth column is a function of the others, or "
            "has too few distinct values for the knots"
        )
    _check_identified(best.stage, model.names)
    return best.stage


def _knot_counts(knots: int | str, n: int, curves: int, parameters: int) -> Sequence[int]:
    knots = int(knots) if isinstance(knots, np.integer) else knots
    if knots not in CRITERIA and (not isinstance(knots, int) or knots < 0):
        raise ValueError(f"knots must be 'bic', 'gcv' or a whole number, not {knots!r}")
    fewest = knots if isinstance(knots, int) else 1
    if n < (needed := 2 * (1 + curves * (fewest + DEGREE) + parameters)):
        raise ValueError(f"too few rows: {n} are complete, and this model needs at least {needed}")
    if isinstance(knots, int):
        return [knots]
    most = min(math.ceil(2 * n**0.2), (n // 4 - 1 - parameters) // curves - DEGREE)
    return range(1, max(1, most) + 1)


def _profile(
    y: Floats, splines: SplineDesign, g: OfBeta, jacobian: OfBeta, start: Floats, linear: bool
) -> Floats:
    """Minimise what the splines leave of y - g(β)."""
    if linear:
        free = splines.residual(jacobian(start))
        length = np.maximum(np.linalg.norm(free, axis=0), np.finfo(float).tiny)
        return np.linalg.lstsq(free / length, splines.residual(y))[0] / length

    def slope(beta: Floats) -> Floats:
        if not np.isfinite(gradient := jacobian(beta)).all():
            raise ValueError(f"the Jacobian of g is NaN or infinite at beta = {beta.tolist()}")
        return -splines.residual(gradient)

    def residuals(beta: Floats) -> Floats:
        values = g(beta)
        # MINPACK steps back from a huge residual, but not from an undefined one.
        return splines.residual(y - values) if np.isfinite(values).all() else np.full(len(y), 1e150)

    with np.errstate(all="ignore"):
        solution = least_squares(
            residuals, start, slope, method="lm", x_scale="jac", ftol=1e-10, xtol=1e-9, gtol=1e-8
        )
    if not solution.success:
        raise ValueError(
            f"the fit did not converge in {solution.nfev} steps and stopped at beta = "
            f"{solution.x.tolist()}; try other starting values or a simpler g"
        )
    return solution.x


def _check_identified(stage: FirstStage, names: list[str]) -> None:
    if not names:
        return
    length = np.maximum(np.linalg.norm(stage.gradient, axis=0), np.finfo(float).tiny)
    _, shares, directions = np.linalg.svd(
        stage.splines.residual(stage.gradient / length), full_matrices=False
    )
    involved = (np.abs(directions[shares < IDENTIFIED]) > 0.01).any(axis=0)
    if involved.any():
        raise ValueError(
            f"beta is not identified at {stage.beta.round(6).tolist()}: the effect of "
            f"{', '.join(np.array(names)[involved])} is nil, or cannot be told from the "
            "intercept, the curves or another parameter"
        )
