"""The fitted first stage, and how the errors reach its coefficients."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.additive.clusters import left_out_residuals
from monoband.inference.critical import pointwise_value, student
from monoband.inference.influence import Influence
from monoband.inference.units import Index, Units
from monoband.smoothing.penalized import SplineFit
from monoband.smoothing.polynomial import LocalPolynomial
from monoband.smoothing.splines import SplineDesign


@dataclass(frozen=True)
class FirstStage:
    splines: SplineDesign
    interior_knots: int
    names: list[str]
    beta: Floats
    gradient: Floats  # G, the parametric part's Jacobian at beta, less its mean
    coefficients: Floats  # of the splines, the intercept first
    residuals: Floats
    units: Units

    @property
    def size(self) -> int:
        return len(self.coefficients) + len(self.beta)

    @property
    def sigma(self) -> float:
        return math.sqrt(self.residuals @ self.residuals / (len(self.residuals) - self.size))

    @cached_property
    def design(self) -> Floats:
        """The design matrix D = [Z, G] of the splines and the gradient."""
        return np.hstack([self.splines.matrix, self.gradient])

    @cached_property
    def solver(self) -> Floats:
        """The matrix A = (DᵀD)⁻¹Dᵀ, which takes the errors to the errors of all coefficients."""
        free = self.splines.residual(self.gradient)
        length = np.linalg.norm(free, axis=0)
        for_beta = np.linalg.pinv(free / length) / length[:, None]
        whitening, splines = self.splines.whitening, len(self.coefficients)
        # The splines get their own least squares, less what the error of β takes from them.
        solver = np.vstack([-self.splines.solve(self.gradient), np.eye(len(for_beta))]) @ for_beta
        solver[:splines] += whitening @ whitening.T @ self.design[:, :splines].T
        return solver

    @cached_property
    def leverage(self) -> Floats:
        return np.einsum("ij,ji->i", self.design, self.solver)

    @property
    def inflated_residuals(self) -> Floats:
        """Each row's residual had it, or its cluster, been left out, as in the HC3 sandwich."""
        return self._left_out[0]

    @cached_property
    def _left_out(self) -> tuple[Floats, Flags]:
        if self.units.codes is None:
            return self.residuals / (1 - self.leverage), np.zeros(self.size, bool)
        return left_out_residuals(self.design, self.solver, self.residuals, self.units.codes)

    @property
    def constant_errors(self) -> Floats:
        return np.broadcast_to(self.sigma, len(self.residuals))

    def covariance(self, sandwich: bool) -> Floats:
        """Return the covariance of β. It is NaN for a parameter that rests on one cluster."""
        for_beta = self.solver[len(self.coefficients) :]
        if not sandwich:
            return self.sigma**2 * (for_beta @ for_beta.T)
        influence = self.units.sums((for_beta * self.inflated_residuals).T)
        influence[:, self._left_out[1][len(self.coefficients) :]] = np.nan
        return influence.T @ influence

    def design_effect(self, curve: int) -> float:
        """Return the factor, at least 1, by which clustering raises a curve's variance."""
        if not self.units.are_clusters:
            return 1.0
        scores = self.design[:, self.splines.blocks[curve]] * self.residuals[:, None]
        return max(1.0, (self.units.sums(scores) ** 2).sum() / (scores**2).sum())

    def critical_value(self, level: float) -> float:
        """Return a pointwise interval's: normal, or Student's on the clusters less one."""
        degrees = np.array(self.units.count - 1) if self.units.are_clusters else None
        return float(student(pointwise_value(level), degrees))


class Noise(NamedTuple):
    """The error of a smoother S of one curve's pseudo-responses, through both stages.

    To first order it is L(S) ε. That matrix has an entry for each grid point and row, and so is
    formed for some rows at a time.
    """

    fit: LocalPolynomial | SplineFit  # whose weights are S
    through_others: Floats  # SD, without the curve's own columns
    stage: FirstStage
    errors: Floats  # each row's standard deviation, or its residual

    def at(self, rows: Index = slice(None)) -> Floats:
        """Return the columns of L(S) for some rows, each times that row's error."""
        noise = self.fit.smoother(rows)
        noise -= self.through_others @ self.stage.solver[:, rows]
        noise *= self.errors[rows]
        return noise

    def applied_to(self, values: Floats) -> Floats:
        """Return L(S) @ values."""
        return self.fit.applied_to(values) - self.through_others @ (self.stage.solver @ values)

    def influence(self) -> Influence:
        shape = 1, len(self.through_others)
        return Influence(lambda rows: self.at(rows).T[:, None], shape, self.stage.units)

    def deviation(self) -> Floats:
        """Return the standard deviation at each grid point."""
        return np.sqrt(self.influence().variance()[0])

    def covariance(self) -> Floats:
        """Return a spline's covariance for independent rows, without forming L(S)."""
        assert isinstance(self.fit, SplineFit)
        basis, solver = self.fit.basis.scaled(self.errors), self.stage.solver * self.errors
        cross = basis.transposed_times(solver.T)
        loadings = np.hstack([self.fit.from_sums, -self.through_others])
        return (
            loadings @ np.block([[basis.gram(), cross], [cross.T, solver @ solver.T]]) @ loadings.T
        )
