"""Pointwise intervals for the mean outcome at any rows."""

from collections.abc import Sequence

import numpy as np

from monoband.arrays import Floats
from monoband.estimators.additive.parametric import Parametric
from monoband.estimators.additive.second_stage import Curve, with_atoms
from monoband.inference.influence import Influence
from monoband.inference.proportions import effective_sizes, likelihood_limits
from monoband.inference.units import Index, Units
from monoband.limits import check_memory
from monoband.progress import batches
from monoband.tables.rows import Rows

BLOCK_ENTRIES = 1_000_000


class Means:
    """The joint law of the intercept, β, and the centre of each curve's band at some points."""

    def __init__(
        self, sample: Rows, parametric: Parametric, curves: Sequence[Curve], *, are_risks: bool
    ) -> None:
        stage = self.stage = curves[0].stage
        self.parametric, self.scales = parametric, {each.name: each.scale for each in curves}
        self.mean_gradient = parametric.gradient(sample, stage.beta).mean(axis=0)
        self.points = [with_atoms(curve.landmarks, curve.grid) for curve in curves]
        size = 1 + len(stage.beta) + sum(map(len, self.points))
        check_memory(
            (4 + are_risks) * size**2,
            f"intervals from {len(curves)} curves and {len(stage.beta):,} terms",
        )
        fits, biases = zip(
            *(c.penalized.centre(at) for c, at in zip(curves, self.points, strict=True)),
            strict=True,
        )
        self.centres, self.biases = np.hstack([fit.estimate for fit in fits]), np.hstack(biases)
        ones, own = np.ones(len(sample)), np.r_[0, len(stage.coefficients) : stage.size]
        noises = [curve.noise(fit, ones) for curve, fit in zip(curves, fits, strict=True)]

        def covariance(errors: Floats, units: Units) -> Floats:
            def influence(rows: Index) -> Floats:
                parts = [stage.solver[:, rows][own], *(each.at(rows) for each in noises)]
                return (np.vstack(parts) * errors[rows]).T[:, None]

            return Influence(influence, (1, size), units).covariance()

        self.covariance = covariance(stage.inflated_residuals, stage.units)
        self.unit_covariance = covariance(ones, Units(len(sample))) if are_risks else None

    def limits(self, rows: Rows, level: float) -> tuple[Floats, Floats]:
        """Return each row's limits. In the gap beside an atom, they span those of its two sides."""
        own, at_atom = [], []
        for name, scale in self.scales.items():
            own.append(scale.to_unit(rows.numbers(name)))
            at_atom.append(scale.to_unit(scale.across_gaps(rows.numbers(name))))
        places = [own] if np.array_equal(own, at_atom) else [own, at_atom]
        lowers, uppers = zip(*(self._limits_at(rows, u, level) for u in places), strict=True)
        return np.min(lowers, axis=0), np.max(uppers, axis=0)

    def _limits_at(self, rows: Rows, u: list[Floats], level: float) -> tuple[Floats, Floats]:
        """Return limits at these places on the curves; NaN if a parameter rests on one cluster."""
        stage, multiple = self.stage, self.stage.critical_value(level)
        centre = stage.coefficients[0] + self.parametric.value(rows, stage.beta)
        gradient = self.parametric.gradient(rows, stage.beta) - self.mean_gradient
        variance, unit_variance = np.empty((2, len(rows)))
        for batch in batches(len(rows), BLOCK_ENTRIES // len(self.covariance), "intervals"):
            weights = np.hstack(
                [_interpolation(x[batch], at) for x, at in zip(u, self.points, strict=True)]
            )
            centre[batch] += weights @ self.centres
            loadings = np.column_stack([np.ones(len(weights)), gradient[batch], weights])
            variance[batch] = np.vecdot(loadings @ self.covariance, loadings).clip(0)
            variance[batch] += weights @ self.biases**2
            if self.unit_covariance is not None:
                unit_variance[batch] = np.vecdot(loadings @ self.unit_covariance, loadings)
        if np.isnan(stage.covariance(sandwich=True)).any():
            return np.full(len(rows), np.nan), np.full(len(rows), np.nan)
        if self.unit_covariance is None:
            return centre - multiple * np.sqrt(variance), centre + multiple * np.sqrt(variance)
        # A sandwich collapses where events are few, so a risk gets binomial limits.
        sizes = effective_sizes(centre, variance, unit_variance)
        return likelihood_limits(centre, sizes, np.array(multiple))


def _interpolation(u: Floats, points: Floats) -> Floats:
    """Return the weights of linear interpolation, as rows × points."""
    position = np.interp(u, points, np.arange(len(points)))
    return (1 - np.abs(position[:, None] - np.arange(len(points)))).clip(0)
