"""Stage two: the spline-backfitted local linear estimate of one curve, on the unit interval."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import BSpline

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.additive.first_stage import FirstStage
from monoband.smoothing.polynomial import LocalPolynomial, local_polynomial

WIDEST = 0.3
NEIGHBOURS = 10
DISTINCT_NEIGHBOURS = 4


@dataclass(frozen=True)
class Curve:
    name: str
    number: int
    u: Floats
    grid: Floats
    spline: BSpline  # the first stage's estimate
    pseudo_responses: Floats
    bandwidth: float

    def fit(self, degree: int, widening: float = 1.0) -> LocalPolynomial:
        """A local polynomial through the pseudo-responses, at a multiple of the bandwidth."""
        fit = local_polynomial(
            self.u, self.pseudo_responses, self.grid, self.bandwidth * widening, degree
        )
        if np.isnan(fit.estimate).any():
            raise FitError(
                f"some windows hold too few distinct values of {self.name!r}; use a wider bandwidth"
            )
        return fit

    @cached_property
    def local_linear(self) -> LocalPolynomial:
        return self.fit(1)


def backfit(
    name: str, number: int, u: Floats, grid: Floats, stage: FirstStage, bandwidth: float | None
) -> Curve:
    spline = stage.splines.curve(number, stage.coefficients)
    if bandwidth is None:
        bandwidth = _plugin_bandwidth(u, grid, spline, stage, number)
    return Curve(name, number, u, grid, spline, spline(u) + stage.residuals, bandwidth)


def _plugin_bandwidth(
    u: Floats, grid: Floats, spline: BSpline, stage: FirstStage, number: int
) -> float:
    """The asymptotically optimal one for the spline's curvature, kept within workable limits."""
    variance, neighbours = stage.sigma**2, np.sort(u)
    if stage.units.codes is not None:
        variance *= stage.design_effect(number)
        # A cluster's rows at one value are one neighbour.
        neighbours = np.unique(np.column_stack([u, stage.units.codes]), axis=0)[:, 0]
    roughness = (spline(u[(u >= grid[0]) & (u <= grid[-1])], 2) ** 2).sum()
    optimal = (15 * variance * np.ptp(grid) / roughness) ** 0.2 if roughness else WIDEST
    reach = max(
        _reach(neighbours, grid, NEIGHBOURS), _reach(np.unique(u), grid, DISTINCT_NEIGHBOURS)
    )
    return float(max(min(optimal, WIDEST), 1.001 * reach))


def _reach(ordered: Floats, grid: Floats, rank: int) -> float:
    """The largest distance from a grid point to its rank-th nearest value."""
    far = np.full(rank, np.inf)
    padded = np.concatenate([far, ordered, far])
    around = padded[np.searchsorted(ordered, grid)[:, None] + np.arange(2 * rank)]
    return float(np.sort(np.abs(around - grid[:, None]))[:, rank - 1].max())
