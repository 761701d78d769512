"""Pointwise intervals for the mean outcome at any rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from monoband.arrays import Floats
from monoband.estimators.additive.parametric import Parametric
from monoband.estimators.additive.scale import Scale
from monoband.estimators.additive.second_stage import Curve, with_atoms
from monoband.inference.influence import Influence
from monoband.inference.units import Index, Units
from monoband.limits import check_memory
from monoband.progress import batches
from monoband.tables.rows import Rows

BLOCK_ENTRIES = 1_000_000


def interval_multiple(units: Units, level: float) -> float:
    """Of a standard error: normal, or Student's on the clusters less one."""
    upper = (1 + level) / 2
    return float(stdtrit(units.count - 1, upper) if units.are_clusters else ndtri(upper))


class Means(NamedTuple):
    """The joint law of the intercept, β, and the centre of each curve's band at some points."""

    parametric: Parametric
    curves: Sequence[Curve]
    scales: Sequence[Scale]
    mean_gradient: Floats
    points: list[Floats]
    centres: Floats  # all curves', one after another
    biases: Floats  # that the intervals allow for
    covariance: Floats

    @classmethod
    def of(
        cls,
        sample: Rows,
        parametric: Parametric,
        curves: Sequence[Curve],
        scales: Sequence[Scale],
    ) -> "Means":
        stage = curves[0].stage
        points = [with_atoms(curve.landmarks, curve.grid) for curve in curves]
        size = 1 + len(stage.beta) + sum(map(len, points))
        check_memory(
            4 * size**2, f"intervals from {len(curves)} curves and {len(stage.beta):,} terms"
        )
        fits, biases = zip(
            *(c.penalized.centre(at) for c, at in zip(curves, points, strict=True)), strict=True
        )
        influences = [stage.influence(fit, number) for number, fit in enumerate(fits)]
        own = np.r_[0, len(stage.coefficients) : stage.size]

        def noise(rows: Index) -> Floats:
            parts = [stage.solver[:, rows][own], *(each.at(rows) for each in influences)]
            return (np.vstack(parts) * stage.inflated_residuals[rows]).T[:, None]

        return cls(
            parametric,
            curves,
            scales,
            parametric.gradient(sample, stage.beta).mean(axis=0),
            points,
            np.concatenate([fit.estimate for fit in fits]),
            np.concatenate(biases),
            Influence(noise, (1, size), stage.units).covariance(),
        )

    def limits(self, rows: Rows, level: float) -> tuple[Floats, Floats]:
        """In the gap beside an atom, they span the intervals of its two sides."""
        own, at_atom = [], []
        for curve, scale in zip(self.curves, self.scales, strict=True):
            values = rows.numbers(curve.name)
            own.append(scale.to_unit(values))
            at_atom.append(scale.to_unit(scale.across_gaps(values)))
        places = [own] if np.array_equal(own, at_atom) else [own, at_atom]
        lowers, uppers = zip(*(self._limits_at(rows, u, level) for u in places), strict=True)
        return np.min(lowers, axis=0), np.max(uppers, axis=0)

    def _limits_at(self, rows: Rows, u: list[Floats], level: float) -> tuple[Floats, Floats]:
        """NaN if a parameter rests on one cluster, whose error the residuals cannot show."""
        stage = self.curves[0].stage
        centre = stage.coefficients[0] + self.parametric.value(rows, stage.beta)
        gradient = self.parametric.gradient(rows, stage.beta) - self.mean_gradient
        variance = np.empty(len(rows))
        for batch in batches(len(rows), BLOCK_ENTRIES // len(self.covariance), "intervals"):
            shares = np.hstack(
                [_shares(x[batch], at) for x, at in zip(u, self.points, strict=True)]
            )
            centre[batch] += shares @ self.centres
            loadings = np.column_stack([np.ones(len(shares)), gradient[batch], shares])
            variance[batch] = np.vecdot(loadings @ self.covariance, loadings)
            variance[batch] += shares @ self.biases**2
        if np.isnan(stage.covariance(sandwich=True)).any():
            variance.fill(np.nan)
        margin = interval_multiple(stage.units, level) * np.sqrt(variance.clip(0))
        return centre - margin, centre + margin


def _shares(u: Floats, points: Floats) -> Floats:
    """Rows × points: the weights of linear interpolation."""
    position = np.interp(u, points, np.arange(len(points)))
    return (1 - np.abs(position[:, None] - np.arange(len(points)))).clip(0)
