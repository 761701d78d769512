"""The fitted first stage, and how the errors reach its coefficients."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.additive.clusters import left_out_residuals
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
        """D = [Z, G]."""
        return np.hstack([self.splines.matrix, self.gradient])

    @cached_property
    def solver(self) -> Floats:
        """A = (DᵀD)⁻¹Dᵀ, which takes the errors to the errors of all coefficients."""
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
        """Those of the HC3 sandwich, with each row left out, or each cluster."""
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
        """NaN for a parameter that rests on one cluster, such as that cluster's own level."""
        for_beta = self.solver[len(self.coefficients) :]
        if not sandwich:
            return self.sigma**2 * (for_beta @ for_beta.T)
        influence = self.units.sums((for_beta * self.inflated_residuals).T)
        influence[:, self._left_out[1][len(self.coefficients) :]] = np.nan
        return influence.T @ influence

    def design_effect(self, curve: int) -> float:
        """How many times as noisy a curve's own splines are for the clustering, and at least 1."""
        scores = self.design[:, self.splines.blocks[curve]] * self.residuals[:, None]
        return max(1.0, (self.units.sums(scores) ** 2).sum() / (scores**2).sum())

    def influence(self, fit: LocalPolynomial | SplineFit, curve: int) -> "CurveInfluence":
        through_others = fit.applied_to(self.design)
        through_others[:, self.splines.blocks[curve]] = 0
        return CurveInfluence(fit, through_others, self.solver, self.units)


class CurveInfluence(NamedTuple):
    """L(S): to first order, S applied to a curve's pseudo-responses has the noise L(S) ε.

    It has an entry for each grid point and row, and so is formed for some rows at a time.
    """

    fit: LocalPolynomial | SplineFit  # whose weights are S
    through_others: Floats  # SD, without the curve's own columns
    solver: Floats
    units: Units

    def at(self, rows: Index = slice(None)) -> Floats:
        influence = self.fit.smoother(rows)
        influence -= self.through_others @ self.solver[:, rows]
        return influence

    def applied_to(self, values: Floats) -> Floats:
        return self.fit.applied_to(values) - self.through_others @ (self.solver @ values)

    def covariance(self, errors: Floats) -> Floats:
        """Return that of a spline's noise for independent rows, without forming L(S)."""
        assert isinstance(self.fit, SplineFit)
        basis, solver = self.fit.basis.scaled(errors), self.solver * errors
        cross = basis.transposed_times(solver.T)
        loadings = np.hstack([self.fit.from_sums, -self.through_others])
        return (
            loadings @ np.block([[basis.gram(), cross], [cross.T, solver @ solver.T]]) @ loadings.T
        )

    def deviation(self, errors: Floats) -> Floats:
        """Of the noise at each grid point, if `errors` are the rows' SDs or their residuals."""
        if not self.units.are_clusters:
            return np.sqrt(
                sum(self.at(rows) ** 2 @ errors[rows] ** 2 for rows in self.fit.blocks())
            )

        def noise(rows: Index) -> Floats:
            return (self.at(rows) * errors[rows]).T[:, None]

        return np.sqrt(Influence(noise, (1, len(self.through_others)), self.units).variance()[0])
