"""The default second stage: a penalized spline, and a rougher one for the centre of its band."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.sparse import csr_array

from monoband.arrays import Floats, Integers
from monoband.estimators.additive.first_stage import FirstStage
from monoband.progress import batches
from monoband.smoothing.atom import is_apart
from monoband.smoothing.basis import Spline
from monoband.smoothing.lepski import (
    RATIO,
    UNDERSMOOTHING,
    first_uncontradicted,
    gaussian_weights,
    usable_rungs,
)
from monoband.smoothing.penalized import Averaged, PenalizedSplines, SplineFit

# The likelihood takes a faint bend for a line, so no rung is wider than this × n^(-1/3), the rate
# for a curve with kinks. It was chosen on the random family in the study `calibration`.
WIDEST = 0.9
RUNGS = 10
BLOCK_ENTRIES = 12_000  # which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class SplineStage:
    u: Floats
    pseudo_responses: Floats
    grid: Floats
    stage: FirstStage
    design_effect: float  # the factor by which clustering raises this curve's variance

    def estimate(self, derivative: int = 0) -> SplineFit:
        """Return the fit on the grid, with the penalty averaged over its restricted likelihood."""
        loadings = self._splines.loadings(self.grid, derivative) if derivative else self._on_grid
        return self._splines.fit(loadings * self._averaged.gains)

    @cached_property
    def spline(self) -> Spline:
        return Spline.of(self._splines.knots, self._coefficients)

    def centre(self, at: Floats) -> tuple[SplineFit, Floats]:
        """Return the undersmoothed fit, and the size of its bias under the penalty's own prior.

        That is Wahba's allowance. It is small among the data, and grows in a gap.
        """
        splines, bandwidths = self._splines, np.interp(at, *self._bandwidths)
        weights = splines.loadings(at) * splines.gains(bandwidths)
        variance = self.design_effect * np.interp(at, *self._variances)
        bias = np.sqrt(variance * np.vecdot(weights**2, splines.penalties(bandwidths)))
        return splines.fit(weights), bias

    @cached_property
    def errors(self) -> Floats:
        """Each row's error SD.

        Single residuals would tie each standard error to the noise in the estimate beside it, which
        costs coverage when the errors are skewed.
        """
        return np.sqrt(self._variances[1])[self._distinct[1]]

    @property
    def degrees(self) -> float:
        """The degrees of freedom of a local variance, for tails somewhat heavier than normal."""
        return self._neighbours / 2

    @property
    def _neighbours(self) -> int:
        return int(len(self.u) ** 0.8)

    @cached_property
    def _distinct(self) -> tuple[Floats, Integers, Integers]:
        return np.unique(self.u, return_inverse=True, return_counts=True)

    @cached_property
    def _variances(self) -> tuple[Floats, Floats]:
        """The distinct values of the column, and the mean squared residual of the nearest rows."""
        values, value, counts = self._distinct
        squares = self._residuals**2 / (1 - self.stage.leverage)
        in_order = (np.bincount(value, squares) / counts).repeat(counts)
        smooth = uniform_filter1d(in_order, self._neighbours)
        return values, (np.add.reduceat(smooth, counts.cumsum() - counts) / counts).clip(0)

    @cached_property
    def _splines(self) -> PenalizedSplines:
        return PenalizedSplines.of(self.u, self.pseudo_responses)

    @cached_property
    def _on_grid(self) -> Floats:
        return self._splines.loadings(self.grid)

    @cached_property
    def _averaged(self) -> Averaged:
        return self._splines.averaged((len(self.u) - self.stage.size) / self.design_effect)

    @property
    def _coefficients(self) -> Floats:
        return self._splines.directions @ (self._averaged.gains * self._splines.sums)

    @cached_property
    def _residuals(self) -> Floats:
        return self.pseudo_responses - self._splines.basis.times(self._coefficients)

    @cached_property
    def _bandwidths(self) -> tuple[Floats, Floats]:
        """The grid points, and the bandwidth that Lepski's rule gives at each.

        Where nothing contradicts the first rung, the centre has the likelihood's own bandwidth.
        """
        splines, is_spread = self._splines, ~is_apart(self.grid)
        points, loadings = self.grid[is_spread], self._on_grid[is_spread]
        size = len(self.u) / self.design_effect
        widest = min(self._averaged.bandwidth / RATIO**UNDERSMOOTHING, WIDEST * size ** (-1 / 3))
        gains = splines.gains(widest * RATIO ** np.arange(RUNGS))
        fits = loadings @ (gains * splines.sums).T
        is_usable = usable_rungs(loadings**2 @ (gains**2 * (1 - splines.penalised)).T)
        of_sums, covariance = self._covariance(), np.empty((len(points), RUNGS, RUNGS))
        for batch in batches(len(points), BLOCK_ENTRIES // gains.size, "smoothing"):
            weights = loadings[batch, None] * gains
            loaded = (weights.reshape(-1, len(of_sums)) @ of_sums).reshape(weights.shape)
            covariance[batch] = loaded @ weights.mT
        rungs = first_uncontradicted((fits[:, :, None] - fits[:, None]) ** 2, covariance, is_usable)
        nearby = gaussian_weights(np.arange(len(points), dtype=float), len(points))
        chosen = nearby @ rungs / nearby.sum(axis=1) + UNDERSMOOTHING
        return points, widest * RATIO ** np.minimum(chosen, is_usable[:, 1:].sum(axis=1))

    def _covariance(self) -> Floats:
        """Return the covariance of the splines' sums, with a cluster's rows as exchangeable."""
        units, scaled = self.stage.units, self._splines.basis.scaled(self.errors)
        covariance = scaled.gram()
        if units.are_clusters:
            alike = (sums := csr_array(units.sums(scaled.sparse()))).T @ sums
            covariance += units.correlation(self._residuals) * (alike.toarray() - covariance)
        return self._splines.directions.T @ covariance @ self._splines.directions
