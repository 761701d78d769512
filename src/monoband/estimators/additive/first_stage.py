"""The fitted first stage, and how the errors reach its coefficients."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Floats
from monoband.estimators.additive.splines import SplineDesign


@dataclass(frozen=True)
class FirstStage:
    splines: SplineDesign
    interior_knots: int
    names: list[str]
    beta: Floats
    gradient: Floats  # G, the parametric part's Jacobian at beta, less its mean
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
